package stepper

import (
	"math"

	"github.com/ByteArena/box2d"
)

const (
	// margin is more than rounding can add to a distance within farthest of the origin. In meters.
	margin   = 1e-4
	farthest = 1e6
)

// apart reports whether the cores of a contact's shapes are surely more than a distance from each
// other: now, or if swept, all along their paths. It is much cheaper than the port's exact answers.
func (c *Contact) apart(distance float64, swept bool) bool {
	var bufferA, bufferB [2]box2d.B2Vec2
	a, b := c.shapeA.vertices(c.M_indexA, &bufferA), c.shapeB.vertices(c.M_indexB, &bufferB)
	atA, atB := &c.bodyA.M_xf, &c.bodyB.M_xf
	if !(extent(c.bodyA, a)+extent(c.bodyB, b) < farthest) {
		return false
	}

	// In a's frame: b's corners, and where b was at the start, relative to where it is.
	var placed [box2d.B2_maxPolygonVertices]box2d.B2Vec2
	relative := box2d.B2TransformMulT(*atA, *atB)
	for i, corner := range b {
		placed[i] = box2d.B2TransformVec2Mul(relative, corner)
	}
	var back box2d.B2Vec2
	distance += margin
	if swept {
		pathA, pathB := &c.bodyA.M_sweep, &c.bodyB.M_sweep
		back = box2d.B2RotVec2MulT(atA.Q, box2d.B2Vec2Sub(box2d.B2Vec2Sub(pathB.C0, pathB.C), box2d.B2Vec2Sub(pathA.C0, pathA.C)))
		distance += swing(pathA, a) + swing(pathB, b)
	}
	separates := func(axis box2d.B2Vec2) bool {
		high, low := math.Inf(-1), math.Inf(1)
		for _, corner := range a {
			high = max(high, box2d.B2Vec2Dot(axis, corner))
		}
		for _, corner := range placed[:len(b)] {
			low = min(low, box2d.B2Vec2Dot(axis, corner))
		}
		gap := low + min(box2d.B2Vec2Dot(axis, back), 0) - high
		return gap > 0 && gap*gap > distance*distance*axis.LengthSquared()
	}

	// Any axis will do if it separates them. The likely ones are the last normal, and the faces that look at the other shape.
	if m := &c.manifold; m.Type == box2d.B2Manifold_Type.E_faceA && separates(m.LocalNormal) ||
		m.Type == box2d.B2Manifold_Type.E_faceB && separates(box2d.B2RotVec2Mul(relative.Q, m.LocalNormal).OperatorNegate()) {
		return true
	}
	if len(a) == 1 {
		return separates(box2d.B2Vec2Sub(placed[0], a[0]))
	}
	previous := a[len(a)-1]
	for _, corner := range a {
		if out := box2d.B2Vec2Sub(previous, corner).Skew(); box2d.B2Vec2Dot(out, box2d.B2Vec2Sub(placed[0], corner)) > 0 && separates(out) {
			return true
		}
		previous = corner
	}
	previous = placed[len(b)-1]
	for _, corner := range placed[:len(b)] {
		if in := box2d.B2Vec2Sub(corner, previous).Skew(); box2d.B2Vec2Dot(in, box2d.B2Vec2Sub(corner, a[0])) > 0 && separates(in) {
			return true
		}
		previous = corner
	}
	return false
}

// swing bounds how far turning moves any corner along a path.
func swing(path *box2d.B2Sweep, corners []box2d.B2Vec2) float64 {
	const rounding = 1e-14 // of the angle, which the port wraps
	turn := math.Abs(path.A-path.A0) + rounding*math.Abs(path.A)
	if turn == 0 {
		return 0
	}
	var reach float64
	for _, corner := range corners {
		reach = max(reach, box2d.B2Vec2DistanceSquared(corner, path.LocalCenter))
	}
	return turn * math.Sqrt(reach)
}

// extent is roughly the size of the numbers that place a shape.
func extent(b *box2d.B2Body, corners []box2d.B2Vec2) float64 {
	size := func(v box2d.B2Vec2) float64 { return math.Abs(v.X) + math.Abs(v.Y) }
	return size(b.M_xf.P) + size(b.M_sweep.C0) + size(corners[0]) + size(corners[len(corners)-1])
}
