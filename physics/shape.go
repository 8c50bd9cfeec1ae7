package physics

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/assertion"
	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// ShapeType is one of the four kinds of shape.
type ShapeType uint8

// The kinds of shape, with Box2D's numbers.
const (
	Circle ShapeType = iota
	Edge
	Polygon
	Chain
)

// Shape is an outline in a body's frame. A method meant for other kinds of shape panics.
type Shape struct {
	// Tag is the caller's own.
	Tag any

	raw *stepper.Shape
}

func newShape(raw box2d.B2ShapeInterface) *Shape { return &Shape{raw: stepper.NewShape(raw)} }

func rawPoints(points []Vec) ([]box2d.B2Vec2, error) {
	list := make([]box2d.B2Vec2, len(points))
	for i, p := range points {
		if err := finite("a vertex", p.X, p.Y); err != nil {
			return nil, err
		}
		list[i] = p.raw()
	}
	return list, nil
}

// NewCircle returns a circle.
func NewCircle(center Vec, radius float64) (*Shape, error) {
	s := newShape(box2d.NewB2CircleShape())
	if err := cmp.Or(s.SetCenter(center), s.SetRadius(radius)); err != nil {
		return nil, err
	}
	return s, nil
}

// NewRectangle returns a polygon of four corners around a centre. One with no area is legal, as map
// editors make them, but cannot give a body mass.
func NewRectangle(center Pose, width, height float64) (*Shape, error) {
	if err := cmp.Or(center.check(), finite("width", width), finite("height", height)); err != nil {
		return nil, err
	}
	raw := box2d.NewB2PolygonShape()
	raw.SetAsBoxFromCenterAndAngle(width/2, height/2, center.Position.raw(), center.Angle)
	return newShape(raw), nil
}

// NewPolygon returns the convex hull of three to eight points.
func NewPolygon(points []Vec) (*Shape, error) {
	const fewest, most = 3, box2d.B2_maxPolygonVertices
	switch {
	case len(points) < fewest:
		return nil, fmt.Errorf("a polygon needs a minimum of %d vertices, got %d", fewest, len(points))
	case len(points) > most:
		return nil, fmt.Errorf("a polygon may have a maximum of %d vertices, got %d; use several fixtures, or a chain", most, len(points))
	}
	vertices, err := rawPoints(points)
	if err != nil {
		return nil, err
	}
	raw := box2d.NewB2PolygonShape()
	if s := newShape(raw); assertion.Try(func() { raw.Set(vertices, len(vertices)) }) && s.hasArea() {
		return s, nil
	}
	return nil, errors.New("the polygon is degenerate: its vertices lie on one line or too close together, so it has no area")
}

// NewEdge returns a line segment, which has no mass and does not collide with other lines.
func NewEdge(from, to Vec) (*Shape, error) {
	ends, err := rawPoints([]Vec{from, to})
	if err != nil {
		return nil, err
	}
	raw := box2d.NewB2EdgeShape()
	raw.Set(ends[0], ends[1])
	return newShape(raw), nil
}

// NewChain returns edges joined end to end. A loop also joins the last point to the first.
func NewChain(points []Vec, loop bool) (*Shape, error) {
	fewest := 2
	if loop {
		fewest = 3
	}
	if len(points) < fewest {
		return nil, fmt.Errorf("this chain needs a minimum of %d vertices, got %d", fewest, len(points))
	}
	vertices, err := rawPoints(points)
	if err == nil {
		err = checkLinks(vertices)
	}
	if err != nil {
		return nil, err
	}
	raw := box2d.MakeB2ChainShape()
	if loop {
		raw.CreateLoop(vertices, len(vertices))
	} else {
		raw.CreateChain(vertices, len(vertices))
	}
	return newShape(&raw), nil
}

func checkLinks(vertices []box2d.B2Vec2) error {
	for i := 1; i < len(vertices); i++ {
		if box2d.B2Vec2DistanceSquared(vertices[i-1], vertices[i]) <= box2d.B2_linearSlop*box2d.B2_linearSlop {
			return fmt.Errorf("vertex %d of the chain is too close to the one before it", i+1)
		}
	}
	return nil
}

// Type returns the kind of shape.
func (s *Shape) Type() ShapeType { return ShapeType(s.raw.Common.M_type) }

// Radius is a circle's, or else the thickness of the skin that Box2D puts around a shape.
func (s *Shape) Radius() float64 { return s.raw.Common.M_radius }

// SetRadius resizes a circle.
func (s *Shape) SetRadius(radius float64) error {
	return assign(&s.circle().M_radius, "radius", radius)
}

// Center is a circle's centre.
func (s *Shape) Center() Vec { return Vec(s.circle().M_p) }

// SetCenter moves a circle.
func (s *Shape) SetCenter(center Vec) error {
	if err := finite("the center", center.X, center.Y); err != nil {
		return err
	}
	s.circle().M_p = center.raw()
	return nil
}

func (s *Shape) circle() *box2d.B2CircleShape { return s.raw.B2ShapeInterface.(*box2d.B2CircleShape) }
func (s *Shape) chain() *box2d.B2ChainShape   { return s.raw.B2ShapeInterface.(*box2d.B2ChainShape) }
func (s *Shape) polygon() *box2d.B2PolygonShape {
	return s.raw.B2ShapeInterface.(*box2d.B2PolygonShape)
}

// Convex reports whether a polygon is convex and wound as Box2D needs.
func (s *Shape) Convex() bool { return s.polygon().Validate() }

// VertexCount is the number of corners of a polygon, edge or chain. A loop's first comes again last.
func (s *Shape) VertexCount() int { return len(s.vertices()) }

// Vertex returns a corner, counted from 0.
func (s *Shape) Vertex(i int) (Vec, error) {
	vertices := s.vertices()
	if i < 0 || i >= len(vertices) {
		return Vec{}, fmt.Errorf("index out of bounds: the shape has %d vertices", len(vertices))
	}
	return Vec(vertices[i]), nil
}

// Vertices lists the corners.
func (s *Shape) Vertices() iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		for _, v := range s.vertices() {
			if !yield(Vec(v)) {
				return
			}
		}
	}
}

func (s *Shape) vertices() []box2d.B2Vec2 {
	switch raw := s.raw.B2ShapeInterface.(type) {
	case *box2d.B2PolygonShape:
		return raw.M_vertices[:raw.M_count]
	case *box2d.B2EdgeShape:
		return []box2d.B2Vec2{raw.M_vertex1, raw.M_vertex2}
	default:
		return s.chain().M_vertices
	}
}

// End is one end of an edge or a chain.
type End uint8

// The two ends.
const (
	Previous End = iota
	Next
)

// Ghost returns the vertex that is imagined beyond an end, so that bodies slide on to the next
// shape without catching.
func (s *Shape) Ghost(end End) (vertex Vec, ok bool) {
	v, has := s.ghost(end)
	return Vec(*v), *has
}

// SetGhost sets that vertex, or removes it if given nil.
func (s *Shape) SetGhost(end End, vertex *Vec) error {
	v, has := s.ghost(end)
	if vertex != nil {
		if err := finite("a vertex", vertex.X, vertex.Y); err != nil {
			return err
		}
		*v = vertex.raw()
	}
	*has = vertex != nil
	return nil
}

func (s *Shape) ghost(end End) (*box2d.B2Vec2, *bool) {
	edge, isEdge := s.raw.B2ShapeInterface.(*box2d.B2EdgeShape)
	switch {
	case isEdge && end == Previous:
		return &edge.M_vertex0, &edge.M_hasVertex0
	case isEdge:
		return &edge.M_vertex3, &edge.M_hasVertex3
	case end == Previous:
		return &s.chain().M_prevVertex, &s.chain().M_hasPrevVertex
	default:
		return &s.chain().M_nextVertex, &s.chain().M_hasNextVertex
	}
}

// ChildCount is the number of a chain's edges, and 1 for other shapes.
func (s *Shape) ChildCount() int { return s.raw.GetChildCount() }

// ChildEdge returns a copy of one edge of a chain, counted from 0.
func (s *Shape) ChildEdge(child int) (*Shape, error) {
	if err := s.checkChild(child); err != nil {
		return nil, err
	}
	edge := box2d.NewB2EdgeShape()
	s.chain().GetChildEdge(edge, child)
	return newShape(edge), nil
}

// checkChild accepts any number for a shape that has no use for it, as Box2D does.
func (s *Shape) checkChild(child int) error {
	if s.Type() == Chain && (child < 0 || child >= s.ChildCount()) {
		return fmt.Errorf("index out of bounds: the chain has %d edges", s.ChildCount())
	}
	return nil
}
