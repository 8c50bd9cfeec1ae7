package solver

import "github.com/ByteArena/box2d"

// pair is the two bodies of a constraint.
type pair struct {
	a, b           int32
	mA, iA, mB, iB float64 // inverse masses and inertias
}

func makePair(a, b *box2d.B2Body) pair {
	return pair{int32(a.M_islandIndex), int32(b.M_islandIndex), a.M_invMass, a.M_invI, b.M_invMass, b.M_invI}
}

// yield is the speed that a unit impulse along a direction gives to two points, relative to each other.
func (p *pair) yield(armA, armB, direction vec) float64 {
	a, b := armA.cross(direction), armB.cross(direction)
	return p.mA + p.mB + p.iA*a*a + p.iB*b*b
}

// state is a position and an angle, or their rates of change. Its methods spell their sums out
// where the compiler would otherwise not inline them.
type state struct {
	linear  vec
	angular float64
}

func (s state) plus(linear vec, angular float64) state {
	return state{s.linear.add(linear), s.angular + angular}
}

func (s state) minus(linear vec, angular float64) state {
	return state{s.linear.sub(linear), s.angular - angular}
}

// pushed is a body's state after an impulse at the end of an arm, and pulled after the opposite one.
func (s state) pushed(m, i float64, arm, by vec) state {
	return state{vec{s.linear.X + m*by.X, s.linear.Y + m*by.Y}, s.angular + i*(arm.X*by.Y-arm.Y*by.X)}
}

func (s state) pulled(m, i float64, arm, by vec) state {
	return state{vec{s.linear.X - m*by.X, s.linear.Y - m*by.Y}, s.angular - i*(arm.X*by.Y-arm.Y*by.X)}
}

// span leads from the end of an arm of a to that of an arm of b.
func span(a, b state, armA, armB vec) vec { return b.linear.add(armB).sub(a.linear).sub(armA) }

// parting is the velocity of the end of an arm of b, relative to that of an arm of a.
func parting(a, b state, armA, armB vec) vec {
	return vec{
		b.linear.X - b.angular*armB.Y - a.linear.X + a.angular*armA.Y,
		b.linear.Y + b.angular*armB.X - a.linear.Y - a.angular*armA.X,
	}
}
