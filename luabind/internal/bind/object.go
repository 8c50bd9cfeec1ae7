package bind

import (
	"hash/crc32"
	"maps"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Proxy is the payload of every userdata that stands for a Go object.
type Proxy struct {
	kind      *Kind
	object    any // nil once released
	owner     *Registry
	value     vm.Value
	travelled bool
	exposed   bool   // see Expose
	born      uint32 // the epoch of the undo log
	// History is what a recording knows of the object. It goes along to other threads.
	History any
}

// Held implements vm.Holder.
func (p *Proxy) Held(visit func(vm.Value)) {
	if p.kind.held != nil && p.object != nil {
		p.kind.held(p.object, visit)
	}
}

// Volatile implements statewalk.Volatile.
func (p *Proxy) Volatile() bool { return p.kind.held != nil || p.kind.state != nil }

// ProxyOf returns the proxy in v, if v stands for a Go object.
func ProxyOf(v vm.Value) (*Proxy, bool) {
	p, ok := vm.Payload(v).(*Proxy)
	return p, ok
}

// Object is the Go object, or nil once it has been released.
func (p *Proxy) Object() any { return p.object }

// TypeName is what Object:type gives.
func (p *Proxy) TypeName() string { return p.kind.name }

// Value is the userdata in the Lua state that owns it.
func (p *Proxy) Value() vm.Value { return p.value }

// VisitState implements statewalk.Stateful.
func (p *Proxy) VisitState(part func(string, vm.Value)) {
	part("type", vm.String(p.kind.name))
	if p.kind.state != nil && p.object != nil {
		p.kind.state(p.object, part)
	}
	if data, ok := p.object.(hasBytes); ok && p.kind.bytesCount && p.owner.Pointers != nil && !p.travelled {
		part("checksum", vm.Number(crc32.ChecksumIEEE(data.Bytes())))
	}
	if more := p.owner.MoreState; more != nil {
		more(p, part)
	}
}

// Shared is an object on its way between threads.
type Shared struct {
	object any
	origin *Proxy
}

// Share makes the object fit to be sent. It reports false if it has been released.
func (p *Proxy) Share() (Shared, bool) {
	p.travelled = true
	p.Expose()
	return Shared{p.object, p}, p.object != nil
}

// Object is the Go object.
func (s Shared) Object() any { return s.object }

// Origin is the proxy that was sent. Other threads may read only its History and TypeName.
func (s Shared) Origin() *Proxy { return s.origin }

// Owns reports whether the proxy is of this Lua state.
func (r *Registry) Owns(p *Proxy) bool { return p.owner == r }

// Adopt gives a shared object a Lua value. Back in the state that sent it, it is the same value
// again, so that it still works as a key.
func (r *Registry) Adopt(shared Shared) vm.Value {
	if origin := shared.origin; origin.owner == r && origin.object != nil {
		return origin.value
	}
	p := r.NewProxy(shared.origin.kind, shared.object)
	p.History, p.travelled = shared.origin.History, true
	return p.value
}

// NewProxy makes a new Lua value for an object.
func (r *Registry) NewProxy(k *Kind, object any) *Proxy {
	p := &Proxy{kind: k, object: object, owner: r, born: r.Lua.UndoLog().Epoch}
	if p.value = r.Lua.NewUserdata(p, r.Metatable(k)); r.Made != nil {
		r.Made(p)
	}
	return p
}

// Metatable returns the table of a type's methods. As in LÖVE it is its own __index and is
// registered under the type's name, which libraries rely on to add methods.
func (r *Registry) Metatable(k *Kind) vm.Table {
	meta, ok := r.metatables[k]
	if ok {
		return meta
	}
	methods := Functions{
		"type":       objectType,
		"typeOf":     objectTypeOf,
		"release":    Release,
		"__eq":       objectEqual,
		"__tostring": objectToString,
	}
	r.inherit(methods, k)
	meta = r.Lua.NewTable(0, len(methods)+1)
	meta.SetField("__index", meta.Value())
	r.Fill(meta, r.wrapped(k.name+":", methods))
	r.metatables[k] = meta
	r.Lua.Registry().SetField(k.name, meta.Value())
	return meta
}

func (r *Registry) inherit(methods Functions, k *Kind) {
	for _, parent := range k.parents {
		r.inherit(methods, parent)
	}
	maps.Copy(methods, r.methods[k])
}

// Proxy returns argument i, which must be a LÖVE object.
func (c Call) Proxy(i int) *Proxy {
	p, ok := vm.Payload(c.Arg(i)).(*Proxy)
	if !ok {
		c.TypeError(i, "Object")
	}
	return p
}

func objectType(c Call) int { return c.PushText(c.Proxy(1).kind.name) }

func objectTypeOf(c Call) int {
	k, name := c.Proxy(1).kind, c.Text(2)
	return c.PushBool(name == "Object" || k.named(name))
}

func (k *Kind) named(name string) bool {
	for _, parent := range k.parents {
		if parent.named(name) {
			return true
		}
	}
	return k.name == name
}

// Release is Object:release.
func Release(c Call) int {
	p := c.Proxy(1)
	object := p.object
	if object != nil && p.kind.released != nil {
		p.kind.released(object)
	}
	if data, ok := object.(hasBytes); ok && p.owner.Pointers != nil {
		p.owner.Pointers.Revoke(p, data.Bytes())
	}
	p.object = nil
	return c.PushBool(object != nil)
}

func objectEqual(c Call) int {
	a, aOK := ProxyOf(c.Arg(1))
	b, bOK := ProxyOf(c.Arg(2))
	return c.PushBool(aOK && bOK && a.object != nil && a.object == b.object)
}

func objectToString(c Call) int {
	p := c.Proxy(1)
	return c.PushText(p.kind.name + ": " + c.Lua().Address(p.value))
}
