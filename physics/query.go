package physics

import (
	"errors"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// usualFinds is room on the stack for what a search finds; more only costs an allocation.
const usualFinds = 64

// Query visits the fixtures whose padded bounding boxes overlap a box, a chain once for each such
// edge, until visit returns false. The box may be infinite, and visit may change the world.
func (w *World) Query(box Box, visit func(*Fixture) bool) error {
	if err := notNaN("the box", box.Min.X, box.Min.Y, box.Max.X, box.Max.Y); err != nil {
		return err
	}
	var room [usualFinds]*box2d.B2FixtureProxy
	for _, proxy := range w.sim.ProxiesIn(room[:0], box2d.B2AABB{LowerBound: box.Min.raw(), UpperBound: box.Max.raw()}) {
		if present(proxy) && !visit(fixtureOf(proxy.Fixture)) {
			break
		}
	}
	return nil
}

// RayCast visits the fixtures that a line enters, in no useful order. What visit returns steers it:
// 0 stops, a negative number ignores the hit, and any other is the fraction of the line to go on
// with. It may change the world.
func (w *World) RayCast(from, to Vec, visit func(*Fixture, Hit) float64) error {
	ray := Ray{From: from, To: to, MaxFraction: 1}
	if err := ray.check(); err != nil {
		return err
	}
	if from == to {
		return errors.New("the ray has no length: it starts and ends at the same point")
	}
	var room [usualFinds]*box2d.B2FixtureProxy
	for _, proxy := range w.sim.ProxiesAlong(room[:0], from.raw(), to.raw()) {
		if !present(proxy) {
			continue
		}
		f := proxy.Fixture
		hit, ok := cast(stepper.ShapeOf(f), ray, f.M_body.M_xf, proxy.ChildIndex)
		if !ok {
			continue
		}
		if fraction := visit(fixtureOf(f), hit); fraction == 0 {
			break
		} else if fraction > 0 {
			ray.MaxFraction = fraction
		}
	}
	return nil
}

// present reports whether an earlier visit has neither destroyed nor deactivated a proxy's fixture.
func present(proxy *box2d.B2FixtureProxy) bool { return proxy.Fixture.M_proxyCount > 0 }
