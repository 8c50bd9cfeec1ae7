package physics

import (
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// doomed is the destruction that waits for a step or another removal to end.
type doomed struct {
	bodies   []*Body
	fixtures []*Fixture
	joints   []*Joint
	world    bool
}

// hold runs something that may reach a callback, and then the destruction asked for meanwhile.
// If a callback panics, that destruction waits for the next call.
func (w *World) hold(fn func()) {
	w.busy++
	defer func() { w.busy-- }()
	fn()
	if w.busy == 1 {
		w.reap()
	}
}

// reap destroys in LÖVE's order. Each removal may call EndContact, which may doom more.
func (w *World) reap() {
	for d := &w.doomed; ; {
		switch {
		case len(d.bodies) > 0:
			removeFirst(&d.bodies)
		case len(d.fixtures) > 0:
			removeFirst(&d.fixtures)
		case len(d.joints) > 0:
			removeFirst(&d.joints)
		case d.world:
			w.remove()
		default:
			return
		}
	}
}

// removeFirst takes an object off the queue only once it is gone, so that a removal cut short by a
// panic is finished later.
func removeFirst[T interface {
	Destroyed() bool
	remove()
}](queue *[]T) {
	if first := (*queue)[0]; !first.Destroyed() {
		first.remove()
	}
	clear((*queue)[:1])
	*queue = (*queue)[1:]
}

// Destroy destroys the world and all that is in it, calling no callback. Inside a callback it
// waits, like Body.Destroy.
func (w *World) Destroy() {
	w.hold(func() { w.doomed.world = !w.Destroyed() })
}

// Destroyed reports whether the world is gone.
func (w *World) Destroyed() bool { return w.sim == nil }

func (w *World) remove() {
	w.Callbacks = Callbacks{}
	for _, b := range slices.Collect(w.Bodies()) {
		b.remove()
	}
	w.sim, w.ground, w.doomed = nil, nil, doomed{}
}

// Destroy destroys the body with its fixtures and joints, and ends its contacts. Inside a contact
// callback it waits until the call that led to the callback is about to return.
func (b *Body) Destroy() {
	w := b.world
	w.hold(func() { w.doomed.bodies = append(w.doomed.bodies, b) })
}

// Destroyed reports whether the body is gone.
func (b *Body) Destroyed() bool { return b.destroyed }

func (b *Body) remove() {
	// The joints go last, because EndContact may make more.
	b.world.sim.EndContacts(b.raw, nil)
	for _, j := range slices.Collect(b.Joints()) {
		j.remove()
	}
	for f := range b.Fixtures() {
		f.retire()
	}
	b.world.sim.DestroyBody(b.raw)
	b.destroyed = true
}

// Destroy destroys the fixture and ends its contacts. Inside a callback it waits, like Body.Destroy.
func (f *Fixture) Destroy() {
	w := f.body.world
	w.hold(func() { w.doomed.fixtures = append(w.doomed.fixtures, f) })
}

// Destroyed reports whether the fixture is gone.
func (f *Fixture) Destroyed() bool { return f.destroyed }

func (f *Fixture) remove() {
	f.body.world.sim.EndContacts(f.body.raw, f.raw)
	f.retire()
	f.body.reweigh(func() { f.body.raw.DestroyFixture(f.raw) })
}

// retire hands the port a stand-in shape to destroy, since the real one may still be in use.
func (f *Fixture) retire() {
	f.destroyed = true
	f.raw.M_shape = box2d.NewB2CircleShape()
}

// Destroy destroys the joint and wakes its bodies. Inside a callback it waits, like Body.Destroy.
func (j *Joint) Destroy() {
	w := j.world
	w.hold(func() { w.doomed.joints = append(w.doomed.joints, j) })
}

// Destroyed reports whether the joint is gone.
func (j *Joint) Destroyed() bool { return j.destroyed }

func (j *Joint) remove() {
	j.world.sim.DestroyJoint(j.raw)
	j.destroyed = true
	j.raw.SetPrev(nil)
	j.raw.SetNext(nil)
}

// Destroyed reports whether the contact is gone, as it is once EndContact has returned.
func (c *Contact) Destroyed() bool { return c.raw.Gone() || c.raw.Owner != c }

// forget ends the life of a contact's Contact. If the two fixtures touch again they get a new one.
func forget(c *stepper.Contact) { c.Owner = nil }
