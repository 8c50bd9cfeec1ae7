package physics

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// BodyType says what moves a body.
type BodyType uint8

// The types of body, with Box2D's numbers.
const (
	Static    BodyType = iota // nothing
	Kinematic                 // only its own velocity
	Dynamic                   // forces, joints and collisions too
)

func (t BodyType) check() error {
	if t > Dynamic {
		return fmt.Errorf("%d is not a type of body", t)
	}
	return nil
}

// Body is a rigid thing with a position and a velocity. Its fixtures give it shape and mass.
type Body struct {
	// Tag is the caller's own.
	Tag any

	world     *World
	raw       *box2d.B2Body
	previous  Pose // before the first step of the world's last tick
	destroyed bool
}

func bodyOf(raw *box2d.B2Body) *Body { return raw.M_userData.(*Body) }

// NewBody adds a body with no fixtures.
func (w *World) NewBody(position Vec, kind BodyType) (*Body, error) {
	pose := Pose{Position: position}
	if err := cmp.Or(w.allows("create a body", w.Destroyed()), pose.check(), kind.check()); err != nil {
		return nil, err
	}
	b := &Body{world: w, previous: pose}
	def := box2d.MakeB2BodyDef()
	def.Position, def.Type, def.UserData = position.raw(), uint8(kind), b
	b.raw = w.sim.CreateBody(&def)
	return b, nil
}

// World returns the world that the body is in.
func (b *Body) World() *World { return b.world }

// Type says what moves the body.
func (b *Body) Type() BodyType { return BodyType(b.raw.M_type) }

// SetType ends the body's contacts; the next step finds the ones that still apply.
func (b *Body) SetType(kind BodyType) error {
	if err := cmp.Or(b.world.allows("change a body's type", b.destroyed), kind.check()); err != nil {
		return err
	}
	if kind == b.Type() {
		return nil
	}
	for f := range b.Fixtures() {
		if err := f.shape.checkSolid(kind, f.Density()); err != nil {
			return err
		}
	}

	raw := b.raw
	raw.M_type = uint8(kind)
	b.ResetMass()
	raw.M_force, raw.M_torque = box2d.B2Vec2{}, 0
	if kind == Static {
		raw.M_linearVelocity, raw.M_angularVelocity = box2d.B2Vec2{}, 0
		raw.SynchronizeFixtures()
	}
	stepper.Wake(raw)
	b.world.hold(b.endContacts)
	return nil
}

// Active reports whether the body takes part in the world. One that does not keeps its fixtures
// and joints, but does not move, collide or show in queries.
func (b *Body) Active() bool { return b.raw.IsActive() }

// SetActive ends the contacts of a body that it deactivates.
func (b *Body) SetActive(active bool) error {
	if err := b.world.allows("activate or deactivate a body", b.destroyed); err != nil {
		return err
	}
	b.world.hold(func() {
		if !active {
			b.endContacts()
		}
		b.raw.SetActive(active)
		b.world.sim.CollectMoves()
	})
	return nil
}

// endContacts ends the body's contacts, and has the next step look for the ones that still apply.
func (b *Body) endContacts() {
	for f := range b.Fixtures() {
		for _, proxy := range f.raw.M_proxies[:f.raw.M_proxyCount] {
			b.world.sim.M_contactManager.M_broadPhase.TouchProxy(proxy.ProxyId)
		}
	}
	b.world.sim.CollectMoves()
	b.world.sim.EndContacts(b.raw, nil)
}

// Awake reports whether the body is being simulated.
func (b *Body) Awake() bool { return b.raw.IsAwake() }

// SetAwake stops a body that it puts to sleep.
func (b *Body) SetAwake(awake bool) {
	if awake {
		stepper.Wake(b.raw)
	} else {
		b.raw.SetAwake(false)
	}
}

// SleepingAllowed reports whether the body may sleep when at rest.
func (b *Body) SleepingAllowed() bool { return b.raw.IsSleepingAllowed() }

// SetSleepingAllowed wakes the body when it forbids sleep.
func (b *Body) SetSleepingAllowed(allowed bool) { b.raw.SetSleepingAllowed(allowed) }

// Bullet reports whether the body's path is checked against dynamic bodies too.
func (b *Body) Bullet() bool { return b.raw.IsBullet() }

// SetBullet keeps a fast body from passing through dynamic ones. None passes through the others.
func (b *Body) SetBullet(bullet bool) { b.world.sim.SetBullet(b.raw, bullet) }

// Fixtures lists the body's fixtures.
func (b *Body) Fixtures() iter.Seq[*Fixture] {
	return func(yield func(*Fixture) bool) {
		for f := b.raw.M_fixtureList; f != nil; f = f.M_next {
			if !yield(fixtureOf(f)) {
				return
			}
		}
	}
}

// Joints lists the joints attached to the body.
func (b *Body) Joints() iter.Seq[*Joint] {
	return func(yield func(*Joint) bool) {
		for edge := b.raw.M_jointList; edge != nil; edge = edge.Next {
			if !yield(jointOf(edge.Joint)) {
				return
			}
		}
	}
}

// Contacts lists the contacts of the body's fixtures.
func (b *Body) Contacts() iter.Seq[*Contact] {
	return func(yield func(*Contact) bool) {
		for edge := b.raw.M_contactList; edge != nil; edge = edge.Next {
			if !yield(contactOf(edge.Contact.(*stepper.Contact))) {
				return
			}
		}
	}
}

// Touching reports whether a fixture of the body touches one of other.
func (b *Body) Touching(other *Body) bool {
	for edge := b.raw.M_contactList; edge != nil; edge = edge.Next {
		if edge.Other == other.raw && edge.Contact.IsTouching() {
			return true
		}
	}
	return false
}
