package solver

import "github.com/ByteArena/box2d"

// joint is one of the port's joints, and who solves it.
type joint struct {
	raw    box2d.B2JointInterface
	a, b   int32
	c, d   int32 // the bodies that a gear also moves; a and b for other joints
	island int32
	kind   jointKind
	index  int32 // in hinges or rods
}

type jointKind int32

const (
	byPort jointKind = iota
	byHinge
	byRod
)

// AddJoint adds a joint between two bodies of the open island. It leaves out one that has nothing
// to act on, and would make the port fail.
func (s *Solver) AddJoint(raw box2d.B2JointInterface, a, b *box2d.B2Body) {
	c, d := a, b
	switch raw := raw.(type) {
	case *box2d.B2MouseJoint:
		if !isDynamic(raw.M_bodyB) {
			return
		}
	case *box2d.B2GearJoint:
		// A gear also moves the far bodies of its two joints, by their places in the island. With a
		// joint destroyed or a body inactive, those places would be some other body's.
		if c, d = raw.M_bodyC, raw.M_bodyD; !s.holds(c) || !s.holds(d) {
			return
		}
	}
	j := extend(&s.joints)
	j.raw, j.island, j.kind = raw, int32(len(s.islands)), byPort
	j.a, j.b, j.c, j.d = int32(a.M_islandIndex), int32(b.M_islandIndex), int32(c.M_islandIndex), int32(d.M_islandIndex)
}

// startJoints prepares the joints of the open island for a step.
func (s *Solver) startJoints() {
	for i := s.open.joints; i < len(s.joints); i++ {
		switch j := &s.joints[i]; raw := j.raw.(type) {
		case *box2d.B2RevoluteJoint:
			j.kind, j.index = byHinge, int32(len(s.hinges))
			s.startHinge(extend(&s.hinges), raw)
		case *box2d.B2DistanceJoint:
			j.kind, j.index = byRod, int32(len(s.rods))
			s.startRod(extend(&s.rods), raw)
		case *box2d.B2MotorJoint:
			s.startMotor(raw)
		default:
			raw.InitVelocityConstraints(s.data)
		}
	}
}

// startMotor corrects the port, which puts a motor's offset in the lever arm and so spins a free
// body A. LÖVE's Box2D counts it only in the error.
func (s *Solver) startMotor(motor *box2d.B2MotorJoint) {
	offset := motor.M_linearOffset
	motor.M_linearOffset = box2d.B2Vec2{}
	motor.InitVelocityConstraints(s.data)
	motor.M_linearOffset = offset
	turned := vec(offset).turned(s.bodies[motor.M_indexA].rotation)
	motor.M_linearError = box2d.B2Vec2(vec(motor.M_linearError).sub(turned))
}

func (s *Solver) scheduleJoints() {
	s.jointOrder.reset(s.bodies)
	for i := range s.joints {
		j := &s.joints[i]
		a, b, c, d := &s.bodies[j.a], &s.bodies[j.b], &s.bodies[j.c], &s.bodies[j.d]
		a.level = max(a.level, c.level, d.level)
		s.jointOrder.add(a, b, int32(j.kind)%variants)
		c.level, d.level = a.level, a.level
	}
	s.jointOrder.sort()
}

// solveJoints is one iteration on velocities.
func (s *Solver) solveJoints() {
	for _, i := range s.jointOrder.order {
		switch j := &s.joints[i]; {
		case j.kind == byHinge:
			s.solveHinge(&s.hinges[j.index])
		case j.kind == byRod:
			s.solveRod(&s.rods[j.index])
		case !s.islands[j.island].refused:
			j.raw.SolveVelocityConstraints(s.data)
		}
	}
}

// alignJoints is one iteration on positions.
func (s *Solver) alignJoints() {
	for _, i := range s.jointOrder.order {
		j := &s.joints[i]
		is, aligned := &s.islands[j.island], true
		switch {
		case is.settled || is.refused:
		case j.kind == byHinge:
			aligned = s.alignHinge(&s.hinges[j.index])
		case j.kind == byRod:
			aligned = s.alignRod(&s.rods[j.index])
		default:
			aligned = j.raw.SolvePositionConstraints(s.data)
		}
		if !aligned {
			is.strained = true
		}
	}
}

// storeJoints leaves the impulses in the port's joints, for the next step to start from.
func (s *Solver) storeJoints() {
	for i := range s.joints {
		switch j := &s.joints[i]; j.kind {
		case byHinge:
			s.hinges[j.index].store(j.raw.(*box2d.B2RevoluteJoint))
		case byRod:
			s.rods[j.index].store(j.raw.(*box2d.B2DistanceJoint))
		}
	}
}
