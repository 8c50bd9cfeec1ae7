package lovephysics

import (
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/physics"
)

func (m *Module) openWorld(r *bind.Registry) {
	type world = physics.World
	k := worldClass
	bodies := getObjects(k, (*world).Bodies, bodyClass.Value)
	joints := getObjects(k, (*world).Joints, jointValue)
	contacts := getObjects(k, (*world).Contacts, contactClass.Value)

	r.Module("physics", bind.Functions{"newWorld": m.physicsNewWorld})
	k.Define(r, bind.Functions{
		"update":             m.callingBack(m.worldUpdate),
		"destroy":            m.callingBack(bind.Action(k, (*world).Destroy)),
		"release":            m.callingBack(worldRelease),
		"isDestroyed":        k.isDestroyed,
		"isLocked":           bind.GetBool(k, (*world).Locked),
		"getGravity":         getPixels(m, k, (*world).Gravity),
		"setGravity":         setPixels(m, k, (*world).SetGravity),
		"translateOrigin":    setPixels(m, k, (*world).TranslateOrigin),
		"isSleepingAllowed":  bind.GetBool(k, (*world).SleepingAllowed),
		"setSleepingAllowed": bind.SetBool(k, (*world).SetSleepingAllowed),
		"getBodyCount":       bind.GetNumber(k, (*world).BodyCount),
		"getJointCount":      bind.GetNumber(k, (*world).JointCount),
		"getContactCount":    bind.GetNumber(k, (*world).ContactCount),
		"getBodies":          bodies,
		"getBodyList":        bodies,
		"getJoints":          joints,
		"getJointList":       joints,
		"getContacts":        contacts,
		"getContactList":     contacts,
		"getCallbacks":       worldGetCallbacks,
		"setCallbacks":       m.worldSetCallbacks,
		"getContactFilter":   worldGetContactFilter,
		"setContactFilter":   m.worldSetContactFilter,
		"queryBoundingBox":   m.worldQueryBoundingBox,
		"rayCast":            m.worldRayCast,
	})
}

func (m *Module) physicsNewWorld(c bind.Call) int {
	world, err := physics.NewWorld(m.optMeters(c, 1))
	c.Check(err)
	world.SetSleepingAllowed(c.OptBool(3, true))
	worldClass.record(world).hooks = &worldHooks{vm.Nil, vm.Nil, vm.Nil, vm.Nil, vm.Nil}
	return worldClass.Push(c, world)
}

func (m *Module) worldUpdate(c bind.Call) int {
	world, step := worldClass.Self(c), physics.NewStep(c.Number(2), m.Time.Tick())
	if c.Has(3) {
		step.VelocityIterations, step.PositionIterations = bind.NumberArg[int](c, 3), bind.NumberArg[int](c, 4)
	}
	c.Check(world.Update(step))
	return 0
}

// worldRelease ends the world, as in LÖVE, where nothing but its Lua value refers to one.
func worldRelease(c bind.Call) int {
	if _, usable := worldClass.From(c.Arg(1)); usable {
		worldClass.check(c, 1, true).Destroy()
	}
	return bind.Release(c)
}

// worldHooks are the Lua functions that a world calls. One that is not set is nil.
type worldHooks struct {
	begin, end, preSolve, postSolve, filter vm.Value
}

func (h *worldHooks) visit(visit func(vm.Value)) {
	for _, fn := range [...]vm.Value{h.begin, h.end, h.preSolve, h.postSolve, h.filter} {
		visit(fn)
	}
}

func optHook(c bind.Call, i int) vm.Value {
	if !c.Has(i) {
		return vm.Nil
	}
	return c.Function(i)
}

func worldGetCallbacks(c bind.Call) int {
	h := worldClass.record(worldClass.Self(c)).hooks
	return c.PushValues(h.begin, h.end, h.preSolve, h.postSolve)
}

func (m *Module) worldSetCallbacks(c bind.Call) int {
	world := worldClass.Self(c)
	h, callbacks := worldClass.record(world).hooks, &world.Callbacks
	h.begin, h.end, h.preSolve, h.postSolve = optHook(c, 2), optHook(c, 3), optHook(c, 4), optHook(c, 5)
	callbacks.BeginContact = m.contactCallback(h.begin)
	callbacks.EndContact = m.contactCallback(h.end)
	callbacks.PreSolve = m.contactCallback(h.preSolve)
	callbacks.PostSolve = m.impulseCallback(h.postSolve)
	return 0
}

func (m *Module) contactCallback(fn vm.Value) func(*physics.Contact) {
	if vm.IsNil(fn) {
		return nil
	}
	report := m.impulseCallback(fn)
	return func(contact *physics.Contact) { report(contact, nil) }
}

func (m *Module) impulseCallback(fn vm.Value) func(*physics.Contact, []physics.Impulse) {
	if vm.IsNil(fn) {
		return nil
	}
	return func(contact *physics.Contact, impulses []physics.Impulse) {
		c := m.caller
		c.Push(fn)
		a, b := contact.Fixtures()
		args := pushFixtures(c, a, b) + contactClass.Push(c, contact)
		for _, impulse := range impulses {
			args += m.pushScaled(c, perMeter, impulse.Normal, impulse.Tangent)
		}
		c.Invoke(args, 0)
	}
}

func worldGetContactFilter(c bind.Call) int {
	return c.PushValues(worldClass.record(worldClass.Self(c)).hooks.filter)
}

func (m *Module) worldSetContactFilter(c bind.Call) int {
	world, fn := worldClass.Self(c), optHook(c, 2)
	worldClass.record(world).hooks.filter = fn
	world.Callbacks.Filter = m.filterCallback(fn)
	return 0
}

func (m *Module) filterCallback(fn vm.Value) func(a, b *physics.Fixture) bool {
	if vm.IsNil(fn) {
		return nil
	}
	return func(a, b *physics.Fixture) bool {
		c := m.caller
		c.Push(fn)
		c.Invoke(pushFixtures(c, a, b), 1)
		return vm.Truthy(c.Pop())
	}
}

func (m *Module) worldQueryBoundingBox(c bind.Call) int {
	world, box, fn := worldClass.Self(c), physics.Box{Min: m.meters(c, 2), Max: m.meters(c, 4)}, c.Function(6)
	c.Check(world.Query(box, func(fixture *physics.Fixture) bool {
		c.Push(fn)
		c.Invoke(fixtureClass.Push(c, fixture), 1)
		return vm.Truthy(c.Pop())
	}))
	return 0
}

func (m *Module) worldRayCast(c bind.Call) int {
	world, from, to, fn := worldClass.Self(c), m.meters(c, 2), m.meters(c, 4), c.Function(6)
	c.Check(world.RayCast(from, to, func(fixture *physics.Fixture, hit physics.Hit) float64 {
		c.Push(fn)
		c.Invoke(fixtureClass.Push(c, fixture)+m.pushPixels(c, hit.Point)+pushHit(c, hit, true), 1)
		fraction, ok := vm.ToNumber(c.Pop())
		if !ok {
			c.Errorf("Raycast callback didn't return a number! Return 1 to go on, 0 to stop, or the fraction to find the nearest hit.")
		}
		return fraction
	}))
	return 0
}
