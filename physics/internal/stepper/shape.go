package stepper

import (
	"math"
	"slices"
	"sync"

	"github.com/ByteArena/box2d"
)

// Shape is one of the port's four shapes with correct bounds: the port subtracts the skin of a
// polygon or an edge from the upper corner instead of adding it. Every fixture must have one.
type Shape struct {
	box2d.B2ShapeInterface
	// Common is the kind and radius of the shape above, readable without copying all of it.
	Common *box2d.B2Shape
}

// NewShape wraps a pointer to one of the port's shapes.
func NewShape(raw box2d.B2ShapeInterface) *Shape {
	s := &Shape{B2ShapeInterface: raw}
	switch raw := raw.(type) {
	case *box2d.B2CircleShape:
		s.Common = &raw.B2Shape
	case *box2d.B2PolygonShape:
		s.Common = &raw.B2Shape
	case *box2d.B2EdgeShape:
		s.Common = &raw.B2Shape
	case *box2d.B2ChainShape:
		s.Common = &raw.B2Shape
	}
	return s
}

// ShapeOf returns a fixture's shape.
func ShapeOf(f *box2d.B2Fixture) *Shape { return f.M_shape.(*Shape) }

// Clone returns a *Shape too. It is a copy, except of a polygon, which never changes.
func (s *Shape) Clone() box2d.B2ShapeInterface {
	if s.Common.M_type == box2d.B2Shape_Type.E_polygon {
		return s
	}
	return NewShape(s.B2ShapeInterface.Clone())
}

// Share returns a polygon that a recent fixture has, if it is the same as s, or else s. Crates and tiles
// that share one leave more of the processor's cache for the rest.
func (w *World) Share(s *Shape) *Shape {
	polygon, ok := s.B2ShapeInterface.(*box2d.B2PolygonShape)
	if !ok {
		return s
	}
	for _, known := range w.polygons {
		if known != nil && samePolygon(known.B2ShapeInterface.(*box2d.B2PolygonShape), polygon) {
			return known
		}
	}
	copy(w.polygons[1:], w.polygons[:])
	w.polygons[0] = s
	return s
}

func samePolygon(a, b *box2d.B2PolygonShape) bool {
	same := func(a, b box2d.B2Vec2) bool { // which == is not, for the two zeros
		return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
	}
	return a.M_count == b.M_count && same(a.M_centroid, b.M_centroid) &&
		slices.EqualFunc(a.M_vertices[:], b.M_vertices[:], same) && slices.EqualFunc(a.M_normals[:], b.M_normals[:], same)
}

// ComputeAABB is Bounds, as the port calls it.
func (s *Shape) ComputeAABB(box *box2d.B2AABB, at box2d.B2Transform, child int) {
	*box = s.Bounds(at, child)
}

// Bounds returns the box around one child of the shape.
func (s *Shape) Bounds(at box2d.B2Transform, child int) box2d.B2AABB {
	var buffer [2]box2d.B2Vec2
	vertices := s.vertices(child, &buffer)
	lower := box2d.B2TransformVec2Mul(at, vertices[0])
	upper := lower
	for _, v := range vertices[1:] {
		v = box2d.B2TransformVec2Mul(at, v)
		lower.X, lower.Y = min(lower.X, v.X), min(lower.Y, v.Y)
		upper.X, upper.Y = max(upper.X, v.X), max(upper.Y, v.Y)
	}
	skin := box2d.B2Vec2{X: s.Common.M_radius, Y: s.Common.M_radius}
	if s.Common.M_type == box2d.B2Shape_Type.E_chain {
		skin = box2d.B2Vec2{} // as in LÖVE's Box2D
	}
	return box2d.B2AABB{LowerBound: box2d.B2Vec2Sub(lower, skin), UpperBound: box2d.B2Vec2Add(upper, skin)}
}

// Cast is the port's RayCast, with one copy of the shape fewer, and with an output that need not be allocated.
func (s *Shape) Cast(output *box2d.B2RayCastOutput, input box2d.B2RayCastInput, at box2d.B2Transform, child int) bool {
	switch raw := s.B2ShapeInterface.(type) {
	case *box2d.B2CircleShape:
		return raw.RayCast(output, input, at, child)
	case *box2d.B2PolygonShape:
		return raw.RayCast(output, input, at, child)
	case *box2d.B2EdgeShape:
		return raw.RayCast(output, input, at, child)
	default:
		return raw.(*box2d.B2ChainShape).RayCast(output, input, at, child)
	}
}

// vertices returns the corners of one child, in buffer if the shape keeps no slice of them.
func (s *Shape) vertices(child int, buffer *[2]box2d.B2Vec2) []box2d.B2Vec2 {
	switch raw := s.B2ShapeInterface.(type) {
	case *box2d.B2CircleShape:
		buffer[0] = raw.M_p
		return buffer[:1]
	case *box2d.B2PolygonShape:
		return raw.M_vertices[:raw.M_count]
	case *box2d.B2EdgeShape:
		buffer[0], buffer[1] = raw.M_vertex1, raw.M_vertex2
		return buffer[:]
	default:
		return raw.(*box2d.B2ChainShape).M_vertices[child : child+2]
	}
}

func (s *Shape) describe(proxy *box2d.B2DistanceProxy, child int) {
	proxy.M_vertices = s.vertices(child, &proxy.M_buffer)
	proxy.M_count, proxy.M_radius = len(proxy.M_vertices), s.Common.M_radius
}

// counters guards the port's global statistics, which B2Distance and B2TimeOfImpact write.
// No result depends on them.
var counters sync.Mutex

// Distance finds the nearest points of one child of each fixture.
func Distance(a *box2d.B2Fixture, childA int, b *box2d.B2Fixture, childB int) box2d.B2DistanceOutput {
	input := box2d.B2DistanceInput{TransformA: a.M_body.M_xf, TransformB: b.M_body.M_xf, UseRadii: true}
	ShapeOf(a).describe(&input.ProxyA, childA)
	ShapeOf(b).describe(&input.ProxyB, childB)

	var output box2d.B2DistanceOutput
	counters.Lock()
	defer counters.Unlock()
	box2d.B2Distance(&output, &box2d.B2SimplexCache{}, &input)
	return output
}
