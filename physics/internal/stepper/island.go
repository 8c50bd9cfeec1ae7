package stepper

import (
	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/solver"
)

// These values of M_islandIndex are no place in the solver.
const (
	waiting   = -1 // the body has been reached, and is not yet added
	destroyed = -2
)

// island is a group of bodies that push or pull on each other, while it is being found.
type island struct {
	stack    []*box2d.B2Body
	bodies   []*box2d.B2Body
	contacts []*Contact
	joints   []jointEnd
	impulses []solver.Impulse
}

// jointEnd is a joint as one of its bodies sees it.
type jointEnd struct {
	body *box2d.B2Body
	edge *box2d.B2JointEdge
}

func (is *island) reset() {
	// Cleared, so that the spare room keeps no destroyed object alive.
	clear(is.bodies)
	clear(is.contacts)
	clear(is.joints)
	is.bodies, is.contacts, is.joints = is.bodies[:0], is.contacts[:0], is.joints[:0]
}

// gather gives the solver all that seed reaches. The order is Box2D's, since the result depends on it.
func (is *island) gather(seed *box2d.B2Body, s *solver.Solver) {
	is.reset()
	is.reach(seed)
	for len(is.stack) > 0 {
		last := len(is.stack) - 1
		b := is.stack[last]
		is.stack[last], is.stack = nil, is.stack[:last]
		is.bodies = append(is.bodies, b)
		s.AddBody(b)
		Wake(b)
		if isStatic(b) {
			continue
		}
		for edge := b.M_contactList; edge != nil; edge = edge.Next {
			if c := edge.Contact.(*Contact); c.pushes() && !searched(edge.Other) {
				is.contacts = append(is.contacts, c)
				is.reach(edge.Other)
			}
		}
		for edge := b.M_jointList; edge != nil; edge = edge.Next {
			if isActive(edge.Other) && !searched(edge.Other) {
				is.joints = append(is.joints, jointEnd{b, edge})
				is.reach(edge.Other)
			}
		}
	}

	is.addContacts(s)
	for _, j := range is.joints {
		s.AddJoint(j.edge.Joint, j.body, j.edge.Other)
	}
	for _, b := range is.bodies {
		if isStatic(b) {
			leaveIsland(b) // it may border other islands
		}
	}
}

func (is *island) reach(b *box2d.B2Body) {
	if !inIsland(b) {
		joinIsland(b)
		b.M_islandIndex = waiting
		is.stack = append(is.stack, b)
	}
}

// searched reports whether a body's contacts and joints have been gathered in this step.
func searched(b *box2d.B2Body) bool { return inIsland(b) && b.M_islandIndex != waiting && !isStatic(b) }

func (is *island) addContacts(s *solver.Solver) {
	for _, c := range is.contacts {
		s.AddContact(&c.B2Contact, c.bodyA, c.bodyB, c.shapeA.Common.M_radius, c.shapeB.Common.M_radius)
	}
}

// report tells the listener the impulses of an island that has the solver to itself.
func (is *island) report(s *solver.Solver, listener Listener) {
	for i, c := range is.contacts {
		is.impulses = s.AppendImpulses(is.impulses[:0], i)
		listener.PostSolve(c, is.impulses)
	}
}
