package solver

import (
	"math"

	"github.com/ByteArena/box2d"
)

// hinge is a revolute joint during a step.
type hinge struct {
	pair
	armA, armB vec       // from the centres of mass to the pin
	yields     symmetric // the speed at which an impulse parts the pin
	impulse    vec
	driven     bool
	limit      uint8 // one of the port's B2LimitState

	localA, localB vec // the arms, in the bodies' frames
	inertia        float64

	motorSpeed, motorImpulse, maxMotorImpulse float64

	reference, stop float64 // the angle that counts as 0, and that of the limit that holds
	limitImpulse    float64
	coupling        vec // the speed at which an angular impulse parts the pin
}

func (h *hinge) limited() bool { return h.limit != box2d.B2LimitState.E_inactiveLimit }

func (s *Solver) startHinge(h *hinge, raw *box2d.B2RevoluteJoint) {
	h.pair = makePair(raw.M_bodyA, raw.M_bodyB)
	bodyA, bodyB := &s.bodies[h.a], &s.bodies[h.b]
	h.localA, h.localB = vec(raw.M_localAnchorA).sub(bodyA.localCenter), vec(raw.M_localAnchorB).sub(bodyB.localCenter)
	armA, armB := h.localA.turned(bodyA.rotation), h.localB.turned(bodyB.rotation)
	h.armA, h.armB, h.inertia = armA, armB, reciprocal(h.iA+h.iB)
	h.yields = makeSymmetric(
		h.mA+h.mB+armA.Y*armA.Y*h.iA+armB.Y*armB.Y*h.iB,
		-armA.Y*armA.X*h.iA-armB.Y*armB.X*h.iB,
		h.mA+h.mB+armA.X*armA.X*h.iA+armB.X*armB.X*h.iB)
	h.coupling = vec{-armA.Y*h.iA - armB.Y*h.iB, armA.X*h.iA + armB.X*h.iB}

	turns := h.iA+h.iB != 0
	h.limit, h.limitImpulse, h.motorImpulse = box2d.B2LimitState.E_inactiveLimit, raw.M_impulse.Z, 0
	if raw.M_enableLimit && turns {
		h.findLimit(raw, bodyB.angle-bodyA.angle-raw.M_referenceAngle)
	}
	if h.driven = raw.M_enableMotor && turns; h.driven {
		h.motorSpeed, h.motorImpulse, h.maxMotorImpulse = raw.M_motorSpeed, raw.M_motorImpulse, s.data.Step.Dt*raw.M_maxMotorTorque
		h.driven = h.limit != box2d.B2LimitState.E_equalLimits
	}

	carried := s.data.Step.DtRatio
	h.impulse = vec{raw.M_impulse.X, raw.M_impulse.Y}.times(carried)
	h.limitImpulse *= carried
	h.motorImpulse *= carried
	s.setVelocity(h.a, s.velocity(h.a).minus(h.impulse.times(h.mA), h.iA*(armA.cross(h.impulse)+h.motorImpulse+h.limitImpulse)))
	s.setVelocity(h.b, s.velocity(h.b).plus(h.impulse.times(h.mB), h.iB*(armB.cross(h.impulse)+h.motorImpulse+h.limitImpulse)))
}

// findLimit sees which limit holds at an angle. Only one that held before keeps its impulse.
func (h *hinge) findLimit(raw *box2d.B2RevoluteJoint, angle float64) {
	h.reference, h.stop = raw.M_referenceAngle, raw.M_lowerAngle
	switch {
	case math.Abs(raw.M_upperAngle-raw.M_lowerAngle) < 2*box2d.B2_angularSlop:
		h.limit = box2d.B2LimitState.E_equalLimits
		return
	case angle <= raw.M_lowerAngle:
		h.limit = box2d.B2LimitState.E_atLowerLimit
	case angle >= raw.M_upperAngle:
		h.limit, h.stop = box2d.B2LimitState.E_atUpperLimit, raw.M_upperAngle
	}
	if !h.limited() || h.limit != raw.M_limitState {
		h.limitImpulse = 0
	}
}

func (h *hinge) store(raw *box2d.B2RevoluteJoint) {
	raw.M_impulse = box2d.B2Vec3{X: h.impulse.X, Y: h.impulse.Y, Z: h.limitImpulse}
	raw.M_motorImpulse, raw.M_limitState = h.motorImpulse, h.limit
}

func (s *Solver) solveHinge(h *hinge) {
	a, b := s.velocity(h.a), s.velocity(h.b)
	if h.driven {
		total := within(h.motorImpulse-h.inertia*(b.angular-a.angular-h.motorSpeed), h.maxMotorImpulse)
		a.angular -= h.iA * (total - h.motorImpulse)
		b.angular += h.iB * (total - h.motorImpulse)
		h.motorImpulse = total
	}
	drift := parting(a, b, h.armA, h.armB)
	if h.limited() {
		impulse, twist := h.hold(drift, b.angular-a.angular)
		s.setVelocity(h.a, a.minus(impulse.times(h.mA), h.iA*(h.armA.cross(impulse)+twist)))
		s.setVelocity(h.b, b.plus(impulse.times(h.mB), h.iB*(h.armB.cross(impulse)+twist)))
		return
	}
	impulse := h.yields.solve(drift.neg())
	h.impulse = h.impulse.add(impulse)
	s.setVelocity(h.a, a.pulled(h.mA, h.iA, h.armA, impulse))
	s.setVelocity(h.b, b.pushed(h.mB, h.iB, h.armB, impulse))
}

// hold finds the impulses that stop both the pin's drift and the turning, unless the limit would have to pull.
func (h *hinge) hold(drift vec, turning float64) (impulse vec, twist float64) {
	all := box2d.B2Mat33{
		Ex: box2d.B2Vec3{X: h.yields.xx, Y: h.yields.xy, Z: h.coupling.X},
		Ey: box2d.B2Vec3{X: h.yields.xy, Y: h.yields.yy, Z: h.coupling.Y},
		Ez: box2d.B2Vec3{X: h.coupling.X, Y: h.coupling.Y, Z: h.iA + h.iB},
	}.Solve33(box2d.B2Vec3{X: drift.X, Y: drift.Y, Z: turning})
	impulse, twist = vec{-all.X, -all.Y}, -all.Z

	total := h.limitImpulse + twist
	if total < 0 && h.limit == box2d.B2LimitState.E_atLowerLimit || total > 0 && h.limit == box2d.B2LimitState.E_atUpperLimit {
		impulse, twist, total = h.yields.solve(drift.neg().add(h.coupling.times(h.limitImpulse))), -h.limitImpulse, 0
	}
	h.impulse, h.limitImpulse = h.impulse.add(impulse), total
	return impulse, twist
}

// alignHinge turns the bodies back within the limit, brings the pin together, and reports whether both were near enough.
func (s *Solver) alignHinge(h *hinge) bool {
	a, b := s.position(h.a), s.position(h.b)
	var excess float64
	if h.limited() {
		var correction float64
		correction, excess = h.overshoot(b.angular - a.angular - h.reference - h.stop)
		twist := -h.inertia * correction
		a.angular -= h.iA * twist
		b.angular += h.iB * twist
	}

	armA, armB := h.localA.turned(s.bodies[h.a].turn(a.angular)), h.localB.turned(s.bodies[h.b].turn(b.angular))
	gap := span(a, b, armA, armB)
	push := makeSymmetric(
		h.mA+h.mB+h.iA*armA.Y*armA.Y+h.iB*armB.Y*armB.Y,
		-h.iA*armA.X*armA.Y-h.iB*armB.X*armB.Y,
		h.mA+h.mB+h.iA*armA.X*armA.X+h.iB*armB.X*armB.X).solve(gap).neg()
	s.setPosition(h.a, a.pulled(h.mA, h.iA, armA, push))
	s.setPosition(h.b, b.pushed(h.mB, h.iB, armB, push))
	return gap.length() <= box2d.B2_linearSlop && excess <= box2d.B2_angularSlop
}

// overshoot takes the angle from the limit that holds, and returns how much to undo now and how far it is out.
func (h *hinge) overshoot(angle float64) (correction, excess float64) {
	const most, slop = box2d.B2_maxAngularCorrection, box2d.B2_angularSlop
	switch h.limit {
	case box2d.B2LimitState.E_atLowerLimit:
		return clamp(angle+slop, -most, 0), -angle
	case box2d.B2LimitState.E_atUpperLimit:
		return clamp(angle-slop, 0, most), angle
	default:
		correction = within(angle, most)
		return correction, math.Abs(correction)
	}
}
