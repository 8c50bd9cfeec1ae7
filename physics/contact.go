package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// Contact is two fixtures that touch, or are near enough that they soon may.
type Contact struct {
	// Tag is the caller's own.
	Tag any

	raw *stepper.Contact
}

func contactOf(raw *stepper.Contact) *Contact {
	if raw.Owner == nil {
		raw.Owner = &Contact{raw: raw}
	}
	return raw.Owner.(*Contact)
}

// Fixtures returns the two fixtures.
func (c *Contact) Fixtures() (a, b *Fixture) {
	return fixtureOf(c.raw.M_fixtureA), fixtureOf(c.raw.M_fixtureB)
}

// Children says which part of each fixture's shape is meant, from 0. Only a chain has several.
func (c *Contact) Children() (a, b int) { return c.raw.M_indexA, c.raw.M_indexB }

// Touching reports whether the shapes overlap.
func (c *Contact) Touching() bool { return c.raw.IsTouching() }

func (c *Contact) manifold() box2d.B2WorldManifold {
	var m box2d.B2WorldManifold
	c.raw.Locate(&m)
	return m
}

// Normal points from the first fixture to the second. It is zero if there are no Points.
func (c *Contact) Normal() Vec { return Vec(c.manifold().Normal) }

// Points returns the up to two places where the shapes touch. A sensor's contact has none.
func (c *Contact) Points() []Vec {
	m := c.manifold()
	return vecs(m.Points[:c.raw.GetManifold().PointCount])
}

// Enabled reports whether the contact will be solved.
func (c *Contact) Enabled() bool { return c.raw.IsEnabled() }

// SetEnabled holds for one step, so it belongs in PreSolve.
func (c *Contact) SetEnabled(enabled bool) { c.raw.SetEnabled(enabled) }

// Friction starts as the geometric mean of the fixtures' frictions.
func (c *Contact) Friction() float64 { return c.raw.M_friction }

// SetFriction holds for as long as the contact lasts.
func (c *Contact) SetFriction(friction float64) error {
	return assign(&c.raw.M_friction, "friction", friction)
}

// ResetFriction takes the friction from the fixtures again.
func (c *Contact) ResetFriction() { c.raw.ResetFriction() }

// Restitution starts as the greater of the fixtures' restitutions.
func (c *Contact) Restitution() float64 { return c.raw.M_restitution }

// SetRestitution holds for as long as the contact lasts.
func (c *Contact) SetRestitution(restitution float64) error {
	return assign(&c.raw.M_restitution, "restitution", restitution)
}

// ResetRestitution takes the restitution from the fixtures again.
func (c *Contact) ResetRestitution() { c.raw.ResetRestitution() }

// TangentSpeed is how fast friction tries to slide the surfaces past each other.
func (c *Contact) TangentSpeed() float64 { return c.raw.M_tangentSpeed }

// SetTangentSpeed makes the contact a conveyor belt.
func (c *Contact) SetTangentSpeed(speed float64) error {
	return assign(&c.raw.M_tangentSpeed, "tangent speed", speed)
}
