package solver

import (
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/assertion"
)

const (
	// batchSize is enough bodies to keep the processor busy, and few enough to stay in its cache.
	batchSize = 192
	// impactIterations is how often Box2D tries to separate two bodies at an impact.
	impactIterations = 20
)

// Solver holds a batch of islands. After Reset, add the bodies of an island, then its contacts and
// joints in the order that they are to be solved in, and call EndIsland. Then Solve, and Store each.
// It keeps nothing from one batch to the next but its memory.
type Solver struct {
	data    box2d.B2SolverData // the step, positions and velocities, in the form that the port's joints take
	bodies  []body
	sources []*box2d.B2Body

	contacts  []contact
	overlaps  []overlap
	manifolds []*box2d.B2Manifold
	joints    []joint
	hinges    []hinge
	rods      []rod

	islands []island
	open    mark // where the island that is being added starts

	contactOrder, jointOrder schedule
}

// mark is a place in the solver's lists.
type mark struct{ bodies, contacts, joints int }

type island struct {
	from, to mark
	refused  bool // by the port
	settled  bool // it has no overlap or stretched joint left
	strained bool // it had one in this iteration
}

// extend lengthens a list by one element, which keeps what was there before.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = slices.Grow(*list, 1)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// Reset empties the solver for a step.
func (s *Solver) Reset(step box2d.B2TimeStep) {
	// Cleared, so that the spare room keeps no destroyed object alive.
	clear(s.sources)
	clear(s.manifolds)
	clear(s.joints)
	s.data.Step, s.data.Positions, s.data.Velocities = step, s.data.Positions[:0], s.data.Velocities[:0]
	s.bodies, s.sources = s.bodies[:0], s.sources[:0]
	s.contacts, s.overlaps, s.manifolds = s.contacts[:0], s.overlaps[:0], s.manifolds[:0]
	s.joints, s.hinges, s.rods = s.joints[:0], s.hinges[:0], s.rods[:0]
	s.islands, s.open = s.islands[:0], mark{}
}

// Full reports whether more islands would make the batch no faster.
func (s *Solver) Full() bool { return len(s.bodies) >= batchSize }

// Islands is the number of islands in the batch.
func (s *Solver) Islands() int { return len(s.islands) }

// EndIsland applies forces and last step's impulses to what has been added since the last island.
func (s *Solver) EndIsland(gravity box2d.B2Vec2) {
	s.accelerate(vec(gravity))
	s.aimContacts(s.open.contacts)
	for i := s.open.contacts; i < len(s.contacts); i++ {
		s.warmContact(&s.contacts[i])
	}
	s.closeIsland(len(s.joints) > s.open.joints && !assertion.Try(s.startJoints))
}

func (s *Solver) closeIsland(refused bool) {
	end := mark{len(s.bodies), len(s.contacts), len(s.joints)}
	s.islands = append(s.islands, island{from: s.open, to: end, refused: refused})
	s.open = end
}

// Solve takes the step.
func (s *Solver) Solve() {
	s.scheduleContacts()
	s.scheduleJoints()
	for range s.data.Step.VelocityIterations {
		s.solveJoints()
		s.solveContacts()
	}
	s.storeImpulses()
	s.storeJoints()

	s.move()
	for range s.data.Step.PositionIterations {
		s.separateContacts(box2d.B2_baumgarte, -3*box2d.B2_linearSlop)
		s.alignJoints()
		if s.settle() {
			break
		}
	}
}

// settle ends an iteration on positions, and reports whether no island needs another.
func (s *Solver) settle() (all bool) {
	all = true
	for i := range s.islands {
		is := &s.islands[i]
		is.settled, is.strained = !is.strained, false
		all = all && is.settled
	}
	return all
}

// SolveImpact takes the place of EndIsland and Solve for one island with no joints. It separates the
// first two bodies, restarts their paths there, and moves on.
func (s *Solver) SolveImpact() {
	for i := range s.overlaps {
		o := &s.overlaps[i]
		if o.a > 1 {
			o.mA, o.iA = 0, 0
		}
		if o.b > 1 {
			o.mB, o.iB = 0, 0
		}
	}
	s.closeIsland(false)
	s.scheduleContacts()
	for range impactIterations {
		s.separateContacts(box2d.B2_toiBaugarte, -1.5*box2d.B2_linearSlop)
		if s.settle() {
			break
		}
	}
	for i, b := range s.sources[:2] {
		b.M_sweep.C0, b.M_sweep.A0 = s.data.Positions[i].C, s.data.Positions[i].A
	}
	s.aimContacts(0)
	s.scheduleContacts() // again, since a contact may have lost a point
	for range s.data.Step.VelocityIterations {
		s.solveContacts()
	}
	s.move()
}

// Store gives the bodies of an island their new places. If its numbers overflowed it stops them
// where they were instead, and reports false.
func (s *Solver) Store(island int) bool {
	is := &s.islands[island]
	if is.refused || !s.inRange(is) {
		s.halt(is)
		return false
	}
	s.storeBodies(is)
	return true
}

// Bodies lists the bodies of an island, a static one perhaps several times.
func (s *Solver) Bodies(island int) []*box2d.B2Body {
	is := &s.islands[island]
	return s.sources[is.from.bodies:is.to.bodies]
}

// Settled reports whether an island was left with no overlap or stretched joint.
func (s *Solver) Settled(island int) bool {
	return s.islands[island].settled && !s.islands[island].refused
}

// halt stops the bodies and forgets every impulse that the next step would start from.
func (s *Solver) halt(is *island) {
	for i := is.from.bodies; i < is.to.bodies; i++ {
		b := s.sources[i]
		b.M_linearVelocity, b.M_angularVelocity = box2d.B2Vec2{}, 0
		b.M_sweep.C0, b.M_sweep.A0 = b.M_sweep.C, b.M_sweep.A
		b.M_islandIndex = i // a later island may have taken a static body
		s.data.Positions[i], s.data.Velocities[i] = box2d.B2Position{C: b.M_sweep.C, A: b.M_sweep.A}, box2d.B2Velocity{}
	}
	for _, m := range s.manifolds[is.from.contacts:is.to.contacts] {
		for i := range m.Points {
			m.Points[i].NormalImpulse, m.Points[i].TangentImpulse = 0, 0
		}
	}
	// A joint drops its impulses when it starts a step cold.
	cold := s.data
	cold.Step = box2d.B2TimeStep{Dt: 1, Inv_dt: 1}
	for _, j := range s.joints[is.from.joints:is.to.joints] {
		j.raw.InitVelocityConstraints(cold)
	}
}
