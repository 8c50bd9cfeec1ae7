package stepper

import "github.com/ByteArena/box2d"

func union(a, b box2d.B2AABB) box2d.B2AABB {
	return box2d.B2AABB{
		LowerBound: box2d.B2Vec2{X: min(a.LowerBound.X, b.LowerBound.X), Y: min(a.LowerBound.Y, b.LowerBound.Y)},
		UpperBound: box2d.B2Vec2{X: max(a.UpperBound.X, b.UpperBound.X), Y: max(a.UpperBound.Y, b.UpperBound.Y)},
	}
}

func overlap(a, b *box2d.B2AABB) bool {
	return a.LowerBound.X <= b.UpperBound.X && b.LowerBound.X <= a.UpperBound.X &&
		a.LowerBound.Y <= b.UpperBound.Y && b.LowerBound.Y <= a.UpperBound.Y
}

// overlapCount is overlap as 1 or 0, without branches: in a search of the tree they cannot be predicted.
func overlapCount(a, b *box2d.B2AABB) int {
	return count(a.LowerBound.X <= b.UpperBound.X) & count(b.LowerBound.X <= a.UpperBound.X) &
		count(a.LowerBound.Y <= b.UpperBound.Y) & count(b.LowerBound.Y <= a.UpperBound.Y)
}

func count(yes bool) (n int) {
	if yes {
		n = 1
	}
	return
}

func contains(outer, inner *box2d.B2AABB) bool {
	return outer.LowerBound.X <= inner.LowerBound.X && outer.LowerBound.Y <= inner.LowerBound.Y &&
		inner.UpperBound.X <= outer.UpperBound.X && inner.UpperBound.Y <= outer.UpperBound.Y
}

func perimeter(box box2d.B2AABB) float64 {
	return 2 * ((box.UpperBound.X - box.LowerBound.X) + (box.UpperBound.Y - box.LowerBound.Y))
}
