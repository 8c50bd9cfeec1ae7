// Package lovephysics binds love.physics. It converts between the game's pixels and the meters of
// package physics.
package lovephysics

import (
	"math"

	"github.com/gamehost/gamehost/internal/base/meter"
	"github.com/gamehost/gamehost/internal/run/gametime"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/physics"
)

// Module is what these bindings can reach.
type Module struct {
	Meter *meter.Meter
	Time  *gametime.Time

	// caller is the call into a world that is in progress. Contact callbacks run on its stack, which
	// may be a coroutine's.
	caller bind.Call
}

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	r.Module("physics", bind.Functions{
		"getMeter":    m.physicsGetMeter,
		"setMeter":    m.physicsSetMeter,
		"getDistance": m.physicsGetDistance,
	})
	m.openWorld(r)
	m.openBody(r)
	m.openShapes(r)
	m.openFixture(r)
	m.openContact(r)
	m.openJointConstructors(r)
	m.openJoints(r)
}

func (m *Module) physicsGetMeter(c bind.Call) int { return c.PushNumbers(math.Trunc(m.Meter.Pixels())) }

func (m *Module) physicsSetMeter(c bind.Call) int {
	c.Check(m.Meter.Set(c.Number(1)))
	return 0
}

func (m *Module) physicsGetDistance(c bind.Call) int {
	gap, a, b := fixtureClass.Check(c, 1).Distance(fixtureClass.Check(c, 2))
	return m.pushScaled(c, perMeter, gap, a.X, a.Y, b.X, b.Y)
}

// dimension is how many lengths a quantity contains, and so how often the meter scales it.
type dimension int

const (
	unscaled       dimension = iota // masses, angles, ratios
	perMeter                        // lengths, speeds, forces, impulses
	perSquareMeter                  // torques, inertias, angular impulses
)

func (m *Module) scaleOf(d dimension) float64 {
	switch d {
	case perMeter:
		return m.Meter.Pixels()
	case perSquareMeter:
		return m.Meter.Pixels() * m.Meter.Pixels()
	default:
		return 1
	}
}

// scaled returns argument i in the units of package physics.
func (m *Module) scaled(c bind.Call, d dimension, i int) float64 {
	return c.Number(i) / m.scaleOf(d)
}

// meters returns arguments i and i+1 as a point or vector.
func (m *Module) meters(c bind.Call, i int) physics.Vec {
	return physics.Vec{X: c.Number(i) / m.Meter.Pixels(), Y: c.Number(i+1) / m.Meter.Pixels()}
}

func (m *Module) optMeters(c bind.Call, i int) physics.Vec {
	return physics.Vec{X: c.OptNumber(i, 0) / m.Meter.Pixels(), Y: c.OptNumber(i+1, 0) / m.Meter.Pixels()}
}

// pose returns the arguments x, y and angle from i on.
func (m *Module) pose(c bind.Call, i int) physics.Pose {
	return physics.Pose{Position: m.meters(c, i), Angle: c.Number(i + 2)}
}

// pushScaled pushes values of package physics in the game's units.
func (m *Module) pushScaled(c bind.Call, d dimension, values ...float64) int {
	scale := m.scaleOf(d)
	for _, v := range values {
		c.PushNumber(snap(float64(v * scale)))
	}
	return len(values)
}

func (m *Module) pushPixels(c bind.Call, points ...physics.Vec) int {
	scale := m.Meter.Pixels()
	for _, p := range points {
		c.PushNumber(snap(float64(p.X * scale)))
		c.PushNumber(snap(float64(p.Y * scale)))
	}
	return 2 * len(points)
}

// snap takes a number for the float32 that it is within rounding of, if there is one. Dividing by the
// meter and multiplying again can turn 31 into 30.999999999999996, which math.floor would show.
func snap(v float64) float64 {
	const spareBits, mostSteps = 1<<29 - 1, 4 // what a float64 has beyond a float32, and how far rounding goes in it
	if (math.Float64bits(v)+mostSteps)&spareBits > 2*mostSteps {
		return v
	}
	if short := float64(float32(v)); math.Abs(short-v) <= math.Abs(v)*0x1p-51 {
		return short
	}
	return v
}

func (m *Module) pushPose(c bind.Call, p physics.Pose) int {
	return m.pushPixels(c, p.Position) + c.PushNumbers(p.Angle)
}

func (m *Module) pushMass(c bind.Call, mass physics.Mass, inertia dimension) int {
	return m.pushPixels(c, mass.Center) + c.PushNumbers(mass.Mass) + m.pushScaled(c, inertia, mass.Inertia)
}

func getScaled[T any](m *Module, of bind.Receiver[T], d dimension, get func(T) float64) bind.Func {
	return func(c bind.Call) int { return m.pushScaled(c, d, get(of.Self(c))) }
}

func getPixels[T any](m *Module, of bind.Receiver[T], get func(T) physics.Vec) bind.Func {
	return func(c bind.Call) int { return m.pushPixels(c, get(of.Self(c))) }
}

func getPixelPair[T any](m *Module, of bind.Receiver[T], get func(T) (a, b physics.Vec)) bind.Func {
	return func(c bind.Call) int {
		a, b := get(of.Self(c))
		return m.pushPixels(c, a, b)
	}
}

func setPixels[T any](m *Module, of bind.Receiver[T], set func(T, physics.Vec) error) bind.Func {
	return func(c bind.Call) int {
		c.Check(set(of.Self(c), m.meters(c, of.FirstArg())))
		return 0
	}
}
