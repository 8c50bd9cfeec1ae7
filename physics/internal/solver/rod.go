package solver

import (
	"math"

	"github.com/ByteArena/box2d"
)

// rod is a distance joint during a step.
type rod struct {
	pair
	armA, armB, direction vec
	mass, impulse         float64
	softness, bias        float64 // of a spring

	localA, localB vec // the arms, in the bodies' frames
	length         float64
	spring         bool
}

func (s *Solver) startRod(r *rod, raw *box2d.B2DistanceJoint) {
	r.pair, r.length, r.spring = makePair(raw.M_bodyA, raw.M_bodyB), raw.M_length, raw.M_frequencyHz > 0
	bodyA, bodyB := &s.bodies[r.a], &s.bodies[r.b]
	r.localA, r.localB = vec(raw.M_localAnchorA).sub(bodyA.localCenter), vec(raw.M_localAnchorB).sub(bodyB.localCenter)
	r.armA, r.armB = r.localA.turned(bodyA.rotation), r.localB.turned(bodyB.rotation)

	direction, length := span(s.position(r.a), s.position(r.b), r.armA, r.armB).unit()
	if !(length > box2d.B2_linearSlop) {
		direction = vec{}
	}
	leverA, leverB := r.armA.cross(direction), r.armB.cross(direction)
	yield := r.mA + r.iA*leverA*leverA + r.mB + r.iB*leverB*leverB
	r.direction, r.mass, r.softness, r.bias = direction, inverse(yield), 0, 0
	if r.spring {
		dt, rate := s.data.Step.Dt, 2*math.Pi*raw.M_frequencyHz
		damping, stiffness := 2*r.mass*raw.M_dampingRatio*rate, r.mass*rate*rate
		r.softness = inverse(dt * (damping + dt*stiffness))
		r.mass, r.bias = inverse(yield+r.softness), (length-r.length)*dt*stiffness*r.softness
	}

	r.impulse = raw.M_impulse * s.data.Step.DtRatio
	impulse := direction.times(r.impulse)
	s.setVelocity(r.a, s.velocity(r.a).pulled(r.mA, r.iA, r.armA, impulse))
	s.setVelocity(r.b, s.velocity(r.b).pushed(r.mB, r.iB, r.armB, impulse))
}

func (r *rod) store(raw *box2d.B2DistanceJoint) {
	raw.M_impulse, raw.M_u = r.impulse, box2d.B2Vec2(r.direction)
}

func (s *Solver) solveRod(r *rod) {
	a, b := s.velocity(r.a), s.velocity(r.b)
	speed := r.direction.dot(b.linear.add(r.armB.spun(b.angular)).sub(a.linear.add(r.armA.spun(a.angular))))
	size := -r.mass * (speed + r.bias + r.softness*r.impulse)
	r.impulse += size
	impulse := r.direction.times(size)
	s.setVelocity(r.a, a.pulled(r.mA, r.iA, r.armA, impulse))
	s.setVelocity(r.b, b.pushed(r.mB, r.iB, r.armB, impulse))
}

// alignRod restores the length of a rod that is no spring, and reports whether it was near enough.
func (s *Solver) alignRod(r *rod) bool {
	if r.spring {
		return true
	}
	a, b := s.position(r.a), s.position(r.b)
	armA, armB := r.localA.turned(s.bodies[r.a].turn(a.angular)), r.localB.turned(s.bodies[r.b].turn(b.angular))
	direction, length := span(a, b, armA, armB).unit()
	stretch := within(length-r.length, box2d.B2_maxLinearCorrection)
	push := direction.times(-r.mass * stretch)
	s.setPosition(r.a, a.pulled(r.mA, r.iA, armA, push))
	s.setPosition(r.b, b.pushed(r.mB, r.iB, armB, push))
	return math.Abs(stretch) < box2d.B2_linearSlop
}
