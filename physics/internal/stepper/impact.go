package stepper

import (
	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/assertion"
)

// lastImpact is the latest share of a step at which an impact is still worth a sub-step.
const lastImpact = 1 - 10*0x1p-23

// sweptContact is one whose paths are checked. Its time is kept beside it, so that a search need not look into most.
type sweptContact struct {
	contact *Contact
	impact  float64 // as a share of the step, or 0 if it is not known
}

// solveImpacts stops fast bodies from passing through things: it takes the impacts that the step
// skipped over in order of time, and replays the rest of the step from each.
func (w *World) solveImpacts(step box2d.B2TimeStep) error {
	if w.bulletsChanged {
		w.forgetSwept()
	}
	for {
		for _, c := range w.contacts[w.considered:] {
			w.considerSwept(c)
		}
		w.considered = len(w.contacts)

		first, when := w.firstImpact()
		if first == nil {
			return nil
		}
		dt := (1 - when) * step.Dt
		w.solver.Reset(box2d.B2TimeStep{Dt: dt, Inv_dt: 1 / dt, VelocityIterations: step.VelocityIterations})
		if !w.gatherImpact(first, when) {
			continue
		}
		if err := w.replay(); err != nil {
			return err
		}
		if err := w.findContacts(); err != nil {
			return err
		}
	}
}

// considerSwept lists a contact among the few that are searched for impacts in this step, if it is one.
func (w *World) considerSwept(c *Contact) {
	c.inIsland, c.impactKnown = false, false
	if continuous(c.bodyA, c.bodyB) {
		c.M_toiCount = 0
		w.swept = append(w.swept, sweptContact{contact: c})
	}
}

func (w *World) forgetImpact(c *Contact) {
	if c.impactKnown {
		c.impactKnown, w.swept[c.sweptAt].impact = false, 0
	}
}

func (w *World) forgetSwept() {
	clear(w.swept)
	w.swept, w.considered, w.bulletsChanged = w.swept[:0], 0, false
}

// SetBullet says whether a body's path is checked against dynamic bodies too.
func (w *World) SetBullet(b *box2d.B2Body, bullet bool) {
	b.SetBullet(bullet)
	w.bulletsChanged = true
}

// continuous reports whether the paths of two bodies are checked, and not only where they end.
func continuous(a, b *box2d.B2Body) bool {
	return !isDynamic(a) || !isDynamic(b) || isBullet(a) || isBullet(b)
}

func (w *World) firstImpact() (first *Contact, when float64) {
	when = lastImpact
	for i := len(w.swept) - 1; i >= 0; i-- {
		swept := &w.swept[i]
		c := swept.contact
		if swept.impact >= when && swept.impact > 0 || !c.enabled() || c.M_toiCount > box2d.B2_maxSubSteps {
			continue
		}
		if !c.impactKnown {
			if c.sensor || !isMoving(c.bodyA) && !isMoving(c.bodyB) {
				continue
			}
			swept.impact, c.impactKnown, c.sweptAt = w.timeOfImpact(c), true, int32(i)
		}
		if swept.impact < when {
			first, when = c, swept.impact
		}
	}
	return first, when
}

// timeOfImpact returns the share of the step at which the two shapes meet, or 1.
func (w *World) timeOfImpact(c *Contact) float64 {
	a, b := &c.bodyA.M_sweep, &c.bodyB.M_sweep
	start := max(a.Alpha0, b.Alpha0)
	if a.Alpha0 < start {
		a.Advance(start)
	} else if b.Alpha0 < start {
		b.Advance(start)
	}

	// The port lets shapes sink in a little, so most that rest on each other are still apart.
	const slop = box2d.B2_linearSlop
	if c.apart(max(slop, c.shapeA.Common.M_radius+c.shapeB.Common.M_radius-3*slop)+slop/4, true) {
		return 1
	}

	input := &w.impacts
	input.SweepA, input.SweepB, input.TMax = *a, *b, 1
	c.shapeA.describe(&input.ProxyA, c.M_indexA)
	c.shapeB.describe(&input.ProxyB, c.M_indexB)
	var output box2d.B2TOIOutput
	counters.Lock()
	defer counters.Unlock()
	if !assertion.Try(func() { box2d.B2TimeOfImpact(&output, input) }) || output.State != box2d.B2TOIOutput_State.E_touching {
		return 1
	}
	return min(start+(1-start)*output.T, 1)
}

func (is *island) addBody(b *box2d.B2Body) {
	joinIsland(b)
	is.bodies = append(is.bodies, b)
}

func (is *island) addContact(c *Contact) {
	c.inIsland = true
	is.contacts = append(is.contacts, c)
}

// gatherImpact takes the two bodies back to the time of their impact, and fills the island with
// them and what they touch then. It reports false, and moves nothing, if they turn out not to collide.
func (w *World) gatherImpact(c *Contact, when float64) bool {
	a, b := c.bodyA, c.bodyB
	w.untidy = true
	w.forgetImpact(c)
	c.M_toiCount++
	if !w.collidesAt(c, when, a, b) {
		c.SetEnabled(false)
		return false
	}
	c.wakeBodies()

	is := &w.island
	is.reset()
	is.addBody(a)
	is.addBody(b)
	is.addContact(c)
	for _, body := range [...]*box2d.B2Body{a, b} {
		if isDynamic(body) {
			w.gatherNeighbours(body, when)
		}
	}
	return true
}

func (w *World) gatherNeighbours(body *box2d.B2Body, when float64) {
	is := &w.island
	for edge := body.M_contactList; edge != nil && len(is.contacts) < box2d.B2_maxTOIContacts; edge = edge.Next {
		c, other := edge.Contact.(*Contact), edge.Other
		switch {
		case c.inIsland || c.sensor || !continuous(body, other):
		case inIsland(other):
			if w.collidesAt(c, when) {
				is.addContact(c)
			}
		case w.collidesAt(c, when, other):
			is.addContact(c)
			is.addBody(other)
			if !isStatic(other) {
				Wake(other)
			}
		}
	}
}

// collidesAt updates a contact with up to two bodies taken back to a time, and leaves them there
// only if it then pushes.
func (w *World) collidesAt(c *Contact, when float64, bodies ...*box2d.B2Body) bool {
	var paths [2]box2d.B2Sweep
	for i, b := range bodies {
		paths[i] = b.M_sweep
		b.Advance(when)
	}
	w.updateContact(c)
	if c.enabled() && c.touching() && c.manifold.PointCount > 0 {
		return true
	}
	for i, b := range bodies {
		b.M_sweep = paths[i]
		b.SynchronizeTransform()
	}
	return false
}

// replay solves the island of an impact for the rest of the step.
func (w *World) replay() error {
	s := &w.solver
	for _, b := range w.island.bodies {
		s.AddBody(b)
	}
	w.island.addContacts(s)
	s.SolveImpact()
	stable := s.Store(0)

	for _, b := range w.island.bodies {
		leaveIsland(b)
		if !isDynamic(b) {
			continue
		}
		w.sweepProxies(b)
		for edge := b.M_contactList; edge != nil; edge = edge.Next {
			c := edge.Contact.(*Contact)
			c.inIsland = false
			w.forgetImpact(c)
		}
	}
	if !stable {
		return ErrUnstable
	}
	w.island.report(s, w.listener)
	return nil
}
