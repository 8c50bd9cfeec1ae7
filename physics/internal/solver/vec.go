package solver

import (
	"math"

	"github.com/ByteArena/box2d"
)

// vec is the port's vector, with operations that read from left to right.
type vec box2d.B2Vec2

func (a vec) add(b vec) vec       { return vec{a.X + b.X, a.Y + b.Y} }
func (a vec) sub(b vec) vec       { return vec{a.X - b.X, a.Y - b.Y} }
func (a vec) neg() vec            { return vec{-a.X, -a.Y} }
func (a vec) times(s float64) vec { return vec{s * a.X, s * a.Y} }
func (a vec) dot(b vec) float64   { return a.X*b.X + a.Y*b.Y }
func (a vec) cross(b vec) float64 { return a.X*b.Y - a.Y*b.X }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }

// tangent is a turned clockwise by a right angle.
func (a vec) tangent() vec { return vec{a.Y, -a.X} }

// spun is the velocity at the end of an arm that turns at a rate.
func (a vec) spun(rate float64) vec { return vec{-rate * a.Y, rate * a.X} }

func (a vec) turned(q box2d.B2Rot) vec { return vec{q.C*a.X - q.S*a.Y, q.S*a.X + q.C*a.Y} }

// unit returns a's direction and length. With no length, the direction is a itself.
func (a vec) unit() (vec, float64) {
	length := a.length()
	if length == 0 {
		return a, 0
	}
	return a.times(1 / length), length
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }

// within is clamp(v, -limit, limit). Its branches are usually predicted, and then what follows does not wait for it.
func within(v, limit float64) float64 {
	switch {
	case math.Abs(v) < limit:
		return v
	case v > limit:
		return math.Abs(limit)
	case v < -limit:
		return -limit
	}
	return max(-limit, min(v, limit))
}

// reciprocal turns an inverse mass into a mass, which is 0 where nothing can move.
func reciprocal(v float64) float64 {
	if v > 0 {
		return 1 / v
	}
	return 0
}

// inverse is 1/v, or 0 for 0.
func inverse(v float64) float64 {
	if v != 0 {
		return 1 / v
	}
	return 0
}

// symmetric is a 2 by 2 matrix, with the reciprocal of its determinant, or zero.
type symmetric struct{ xx, xy, yy, scale float64 }

func makeSymmetric(xx, xy, yy float64) symmetric {
	scale := xx*yy - xy*xy
	if scale != 0 {
		scale = 1 / scale
	}
	return symmetric{xx, xy, yy, scale}
}

// solve returns the vector that m maps to b.
func (m symmetric) solve(b vec) vec {
	return vec{m.yy*b.X - m.xy*b.Y, m.xx*b.Y - m.xy*b.X}.times(m.scale)
}
