package physics

import (
	"cmp"
	"errors"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/assertion"
)

// Mass is zero unless the body is dynamic.
func (b *Body) Mass() Mass {
	return Mass{Center: Vec(b.raw.M_sweep.LocalCenter), Mass: b.raw.M_mass, Inertia: b.raw.GetInertia()}
}

// WorldCenter is where the centre of mass is.
func (b *Body) WorldCenter() Vec { return Vec(b.raw.M_sweep.C) }

// SetMass overrides what the fixtures give a dynamic body, until one is added or removed. A mass
// that is not positive becomes 1, and with such an inertia the body does not turn.
func (b *Body) SetMass(m Mass) error {
	err := cmp.Or(
		b.world.allows("change a body's mass", b.destroyed),
		finite("the center of mass", m.Center.X, m.Center.Y), finite("mass", m.Mass), finite("inertia", m.Inertia))
	if err != nil {
		return err
	}
	before := *b.raw
	data := box2d.B2MassData{Center: m.Center.raw(), Mass: m.Mass, I: m.Inertia}
	if !assertion.Try(func() { b.raw.SetMassData(&data) }) {
		*b.raw = before
		return errors.New("inertia is measured about the body's origin, so it must exceed the mass times " +
			"the squared distance to the center of mass")
	}
	return nil
}

// ResetMass works the mass out from the fixtures again.
func (b *Body) ResetMass() { b.reweigh(b.raw.ResetMassData) }

// FixedRotation reports whether nothing can turn the body.
func (b *Body) FixedRotation() bool { return b.raw.IsFixedRotation() }

// SetFixedRotation resets the mass and stops the body turning, if it changes anything.
func (b *Body) SetFixedRotation(fixed bool) {
	b.reweigh(func() { b.raw.SetFixedRotation(fixed) })
}

// reweigh runs a function of the port that ends in ResetMassData. That panics half-way if a speck
// lies so far from the origin that its inertia is lost in rounding; such a body does not turn.
func (b *Body) reweigh(change func()) {
	if assertion.Try(change) {
		return
	}
	flags := b.raw.M_flags
	b.raw.M_flags |= box2d.B2Body_Flags.E_fixedRotationFlag
	b.raw.ResetMassData()
	b.raw.M_flags = flags
}
