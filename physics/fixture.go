package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// Fixture attaches a shape to a body, with a material and a say in what it collides with.
type Fixture struct {
	// Tag is the caller's own.
	Tag any

	body      *Body
	raw       *box2d.B2Fixture
	shape     Shape
	destroyed bool
}

func fixtureOf(raw *box2d.B2Fixture) *Fixture { return raw.M_userData.(*Fixture) }

// NewFixture attaches a copy of a shape, and resets the body's mass if the density is positive.
func (b *Body) NewFixture(shape *Shape, density float64) (*Fixture, error) {
	err := cmp.Or(
		b.world.allows("create a fixture", b.destroyed),
		notNegative("density", density), shape.checkSolid(b.Type(), density))
	if err == nil && shape.Type() == Chain {
		err = checkLinks(shape.vertices()) // a loop's closing link, which NewChain lets pass as LÖVE's does
	}
	if err != nil {
		return nil, err
	}

	f := &Fixture{body: b}
	def := box2d.MakeB2FixtureDef()
	def.Shape, def.UserData = b.world.sim.Share(shape.raw), f
	def.Filter = box2d.MakeB2Filter() // the port's default collides with nothing
	f.raw = b.raw.CreateFixtureFromDef(&def)
	f.raw.M_density = density
	f.shape.raw = stepper.ShapeOf(f.raw)
	if density > 0 {
		b.ResetMass()
	}
	b.world.sim.CollectMoves()
	return f, nil
}

// Body returns the body that the fixture is attached to.
func (f *Fixture) Body() *Body { return f.body }

// Shape returns the fixture's own copy of its shape. Changing it changes the fixture.
func (f *Fixture) Shape() *Shape { return &f.shape }

// Density is in kilograms a square meter.
func (f *Fixture) Density() float64 { return f.raw.M_density }

// SetDensity takes effect when the body's mass is next reset.
func (f *Fixture) SetDensity(density float64) error {
	if err := cmp.Or(notNegative("density", density), f.shape.checkSolid(f.body.Type(), density)); err != nil {
		return err
	}
	f.raw.M_density = density
	return nil
}

// Friction is usually from 0 to 1.
func (f *Fixture) Friction() float64 { return f.raw.M_friction }

// SetFriction leaves existing contacts as they are.
func (f *Fixture) SetFriction(friction float64) error {
	// A contact takes the square root of two frictions' product.
	if err := notNegative("friction", friction); err != nil {
		return err
	}
	f.raw.M_friction = friction
	return nil
}

// Restitution is the share of its speed that a bounce keeps.
func (f *Fixture) Restitution() float64 { return f.raw.M_restitution }

// SetRestitution leaves existing contacts as they are.
func (f *Fixture) SetRestitution(restitution float64) error {
	return assign(&f.raw.M_restitution, "restitution", restitution)
}

// Sensor reports whether the fixture only notices what overlaps it.
func (f *Fixture) Sensor() bool { return f.raw.M_isSensor }

// SetSensor wakes the body if it changes anything.
func (f *Fixture) SetSensor(sensor bool) {
	if sensor != f.raw.M_isSensor {
		stepper.SetSensor(f.raw, sensor)
		stepper.Wake(f.body.raw)
	}
}

// Filter says what a fixture collides with.
type Filter struct {
	// Two fixtures collide if each has one of the other's Categories in its Mask.
	Categories, Mask uint16
	// Two fixtures in one Group other than 0 always collide if it is positive, and never if negative.
	Group int16
}

// Filter starts as the first category, a full mask and no group.
func (f *Fixture) Filter() Filter {
	raw := f.raw.M_filter
	return Filter{Categories: raw.CategoryBits, Mask: raw.MaskBits, Group: raw.GroupIndex}
}

// SetFilter takes effect in the next step.
func (f *Fixture) SetFilter(filter Filter) {
	f.raw.SetFilterData(box2d.B2Filter{CategoryBits: filter.Categories, MaskBits: filter.Mask, GroupIndex: filter.Group})
	f.body.world.sim.CollectMoves()
}

// Bounds returns the box around the ground that one child, counted from 0, covered in the last step.
func (f *Fixture) Bounds(child int) (Box, error) {
	switch {
	case !f.body.Active():
		return Box{}, errors.New("a fixture of an inactive body has no bounding box")
	case child < 0 || child >= f.raw.M_proxyCount:
		return Box{}, fmt.Errorf("index out of bounds: the fixture has %d children", f.raw.M_proxyCount)
	}
	return boxOf(f.raw.M_proxies[child].Aabb), nil
}

// Distance returns the gap between two fixtures, and the nearest point of each. Of a chain it
// considers only the first edge.
func (f *Fixture) Distance(other *Fixture) (gap float64, here, there Vec) {
	found := stepper.Distance(f.raw, 0, other.raw, 0)
	return found.Distance, Vec(found.PointA), Vec(found.PointB)
}
