package lovephysics

import (
	"iter"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/physics"
)

// physicsRecord is what the Tag of a physics object holds, once Lua has seen the object.
type physicsRecord struct {
	owner    *bind.Registry
	kept     any // the class's slot for the Lua value
	userData vm.Value
	hooks    *worldHooks // only a world's
}

func recordIn(tag *any) *physicsRecord {
	if *tag == nil {
		*tag = &physicsRecord{userData: vm.Nil}
	}
	return (*tag).(*physicsRecord)
}

// visitRecord visits the Lua value and user data of the object with this tag.
func visitRecord(tag any, visit func(vm.Value)) {
	record, ok := tag.(*physicsRecord)
	if !ok {
		return
	}
	if p, ok := record.kept.(*bind.Proxy); ok {
		visit(p.Value())
	}
	visit(record.userData)
}

// physicsClass is a class whose objects keep one Lua value, and raise when used after destroy.
type physicsClass[T any] struct {
	*bind.Class[T]
	noun      string
	tag       func(T) *any
	destroyed func(T) bool
}

func newPhysicsClass[T any](name, noun string, tag func(T) *any, destroyed func(T) bool) *physicsClass[T] {
	slot := func(object T) *any { return &recordIn(tag(object)).kept }
	return &physicsClass[T]{bind.NewClass[T](name).KeptIn(slot), noun, tag, destroyed}
}

// subclass describes a subtype, which shares the Go type.
func (k *physicsClass[T]) subclass(name string) *physicsClass[T] {
	sub := *k
	sub.Class = k.Subclass(name)
	return &sub
}

// keeping says what an object keeps alive until it is destroyed.
func (k *physicsClass[T]) keeping(held func(T, func(vm.Value))) *physicsClass[T] {
	k.Holding(func(object T, visit func(vm.Value)) {
		if !k.destroyed(object) {
			held(object, visit)
		}
	})
	return k
}

func (k *physicsClass[T]) withState(state func(T, func(string, vm.Value))) *physicsClass[T] {
	k.WithState(state)
	return k
}

func (k *physicsClass[T]) record(object T) *physicsRecord { return recordIn(k.tag(object)) }

// check returns argument i. Every method starts with it, so it does its work in one call.
func (k *physicsClass[T]) check(c bind.Call, i int, mayBeDestroyed bool) T {
	object, ok := k.Test(c, i)
	if !ok {
		k.Class.Check(c, i) // raises
	}
	if recordIn(k.tag(object)).owner != c.Registry() {
		c.Errorf("A physics %s can be used only in the thread that made it.", k.noun)
	}
	if !mayBeDestroyed && k.destroyed(object) {
		c.Errorf("Attempt to use destroyed %s.", k.noun)
	}
	return object
}

func (k *physicsClass[T]) Check(c bind.Call, i int) T { return k.check(c, i, false) }

func (k *physicsClass[T]) Self(c bind.Call) T { return k.check(c, 1, false) }

func (k *physicsClass[T]) Value(c bind.Call, object T) vm.Value {
	if record := k.record(object); record.owner == nil {
		record.owner = c.Registry()
	}
	return k.Class.Value(c.Registry(), object)
}

func (k *physicsClass[T]) Push(c bind.Call, object T) int { return c.PushValues(k.Value(c, object)) }

func (k *physicsClass[T]) isDestroyed(c bind.Call) int {
	return c.PushBool(k.destroyed(k.check(c, 1, true)))
}

func (k *physicsClass[T]) getUserData(c bind.Call) int {
	return c.PushValues(k.record(k.Self(c)).userData)
}

func (k *physicsClass[T]) setUserData(c bind.Call) int {
	k.record(k.Self(c)).userData = c.Arg(2)
	return 0
}

// getObjects binds a method that returns a new table of objects.
func getObjects[T, Item any](of bind.Receiver[T], items func(T) iter.Seq[Item], toLua func(bind.Call, Item) vm.Value) bind.Func {
	return func(c bind.Call) int {
		list := c.Lua().NewTable(0, 0)
		for item := range items(of.Self(c)) {
			list.Append(toLua(c, item))
		}
		return c.PushValues(list.Value())
	}
}

// callingBack marks a binding during which a world may call its contact callbacks.
func (m *Module) callingBack(b bind.Func) bind.Func {
	return func(c bind.Call) int {
		outer := m.caller
		m.caller = c
		defer func() { m.caller = outer }()
		return b(c)
	}
}

// A world keeps all that is in it alive, and each of those keeps its world.
var (
	worldClass = newPhysicsClass("World", "world",
		func(w *physics.World) *any { return &w.Tag }, (*physics.World).Destroyed).
		keeping(visitWorld).withState(worldState)
	bodyClass = newPhysicsClass("Body", "body",
		func(b *physics.Body) *any { return &b.Tag }, (*physics.Body).Destroyed).keeping(visitWorldOf)
	fixtureClass = newPhysicsClass("Fixture", "fixture",
		func(f *physics.Fixture) *any { return &f.Tag }, (*physics.Fixture).Destroyed).
		keeping(func(f *physics.Fixture, visit func(vm.Value)) { visitWorldOf(f.Body(), visit) })
	jointClass = newPhysicsClass("Joint", "joint",
		func(j *physics.Joint) *any { return &j.Tag }, (*physics.Joint).Destroyed).
		keeping(func(j *physics.Joint, visit func(vm.Value)) {
			body, _ := j.Bodies()
			visitWorldOf(body, visit)
		})
	contactClass = newPhysicsClass("Contact", "contact",
		func(c *physics.Contact) *any { return &c.Tag }, (*physics.Contact).Destroyed).
		keeping(func(c *physics.Contact, visit func(vm.Value)) {
			fixture, _ := c.Fixtures()
			visitWorldOf(fixture.Body(), visit)
		})
	shapeClass = newPhysicsClass("Shape", "shape",
		func(s *physics.Shape) *any { return &s.Tag }, func(*physics.Shape) bool { return false })
)

func visitWorldOf(b *physics.Body, visit func(vm.Value)) { visitRecord(b.World().Tag, visit) }

func visitWorld(w *physics.World, visit func(vm.Value)) {
	recordIn(&w.Tag).hooks.visit(visit)
	for body := range w.Bodies() {
		visitRecord(body.Tag, visit)
		for fixture := range body.Fixtures() {
			visitRecord(fixture.Tag, visit)
			visitRecord(fixture.Shape().Tag, visit)
		}
	}
	for joint := range w.Joints() {
		visitRecord(joint.Tag, visit)
	}
}
