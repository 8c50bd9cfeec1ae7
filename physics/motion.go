package physics

import (
	"cmp"

	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// LinearVelocity is that of the centre of mass.
func (b *Body) LinearVelocity() Vec { return Vec(b.raw.M_linearVelocity) }

// SetLinearVelocity wakes a body that it sets moving. A static body stays still.
func (b *Body) SetLinearVelocity(v Vec) error {
	if err := finite("linear velocity", v.X, v.Y); err != nil || b.Type() == Static {
		return err
	}
	if v != (Vec{}) {
		stepper.Wake(b.raw)
	}
	b.raw.M_linearVelocity = v.raw()
	return nil
}

// AngularVelocity is in radians a second.
func (b *Body) AngularVelocity() float64 { return b.raw.M_angularVelocity }

// SetAngularVelocity wakes a body that it sets turning. A static body stays still.
func (b *Body) SetAngularVelocity(v float64) error {
	if err := finite("angular velocity", v); err != nil || b.Type() == Static {
		return err
	}
	if v != 0 {
		stepper.Wake(b.raw)
	}
	b.raw.M_angularVelocity = v
	return nil
}

// VelocityAt is the velocity of the part of the body that is at a point in the world.
func (b *Body) VelocityAt(point Vec) Vec {
	return Vec(b.raw.GetLinearVelocityFromWorldPoint(point.raw()))
}

// LinearDamping is the rate at which the body slows by itself.
func (b *Body) LinearDamping() float64 { return b.raw.M_linearDamping }

// SetLinearDamping sets LinearDamping.
func (b *Body) SetLinearDamping(rate float64) error {
	return assign(&b.raw.M_linearDamping, "linear damping", rate)
}

// AngularDamping is the rate at which the body's turning slows by itself.
func (b *Body) AngularDamping() float64 { return b.raw.M_angularDamping }

// SetAngularDamping sets AngularDamping.
func (b *Body) SetAngularDamping(rate float64) error {
	return assign(&b.raw.M_angularDamping, "angular damping", rate)
}

// GravityScale multiplies the world's gravity for this body.
func (b *Body) GravityScale() float64 { return b.raw.M_gravityScale }

// SetGravityScale sets GravityScale.
func (b *Body) SetGravityScale(scale float64) error {
	return assign(&b.raw.M_gravityScale, "gravity scale", scale)
}

// ApplyForce pushes at a point in the world for the next step. Like the other three, it affects
// only a dynamic body, and a sleeping one only if told to wake it.
func (b *Body) ApplyForce(force, point Vec, wake bool) error {
	if err := cmp.Or(finite("force", force.X, force.Y), finite("the point", point.X, point.Y)); err != nil {
		return err
	}
	b.raw.ApplyForce(force.raw(), point.raw(), wake)
	b.world.sim.NoteForce()
	return nil
}

// ApplyTorque twists the body for the next step.
func (b *Body) ApplyTorque(torque float64, wake bool) error {
	if err := finite("torque", torque); err != nil {
		return err
	}
	b.raw.ApplyTorque(torque, wake)
	b.world.sim.NoteForce()
	return nil
}

// ApplyLinearImpulse strikes the body at a point in the world, changing its velocity at once.
func (b *Body) ApplyLinearImpulse(impulse, point Vec, wake bool) error {
	if err := cmp.Or(finite("impulse", impulse.X, impulse.Y), finite("the point", point.X, point.Y)); err != nil {
		return err
	}
	b.raw.ApplyLinearImpulse(impulse.raw(), point.raw(), wake)
	return nil
}

// ApplyAngularImpulse changes the body's angular velocity at once.
func (b *Body) ApplyAngularImpulse(impulse float64, wake bool) error {
	if err := finite("angular impulse", impulse); err != nil {
		return err
	}
	b.raw.ApplyAngularImpulse(impulse, wake)
	return nil
}
