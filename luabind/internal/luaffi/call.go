package luaffi

import (
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/c/libc"
	"github.com/gamehost/gamehost/internal/lua/c/native"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// function is what the owners of our own Code blocks have in common. It implements native.Callable.
type function struct{ t *ctype.Type }

func (function) WillChange()              {}
func (function) Steady() bool             { return true }
func (f function) Signature() *ctype.Type { return f.t }

// builtIn is one of libc's or PhysFS's.
type builtIn struct {
	function
	name string
	run  libc.Function
}

func newBuiltIn(t *ctype.Type, name string, run libc.Function) *cdata.Object {
	return &cdata.Object{Type: t, Pointer: cmem.Pointer{Block: cmem.NewCode(&builtIn{function{t}, name, run})}}
}

func (m *Module) cdataCall(c bind.Call) int {
	o, event := cdataArg(c), "__call"
	if o.IsType() {
		event = "__new"
	} else if o.Type.Pointee().Kind == ctype.Func {
		return m.callFunction(c, m.Deref(*o))
	}
	if method := m.metamethod(o.Type, event); !vm.IsNil(method) {
		return pass(c, method)
	} else if o.IsType() {
		return m.ffiNew(c)
	}
	return c.Errorf("'%s' is not callable", o.Type.Pointee())
}

func (m *Module) callFunction(c bind.Call, f cdata.Object) int {
	m.CollectIfOverdue(c.Call)
	t, args := f.Type.Pointee(), make([]cdata.Object, c.Top()-1)
	if len(args) < len(t.Params) || len(args) > len(t.Params) && !t.Variadic {
		c.Errorf("wrong number of arguments for function call")
	}
	for i := range args {
		v, ok := c.Arg(i+2), false
		to := m.promoted(v)
		if i < len(t.Params) {
			to = t.Params[i]
		}
		if args[i], ok = m.convert(to, v, false); !ok {
			c.ArgError(i+1, m.cannotConvert(to, v))
		} else if cdata.InMemory(to) {
			args[i] = *m.Clone(args[i])
		}
	}
	switch result := m.invoke(f, args...); {
	case result.Type.Kind == ctype.Void:
		return 0
	case result.Type.IsAggregate():
		return c.PushValues(m.owned(&result))
	default:
		return c.PushValues(m.toLua(result))
	}
}

// promoted returns the type that a value has as an extra argument of a variadic function.
func (m *Module) promoted(v vm.Value) *ctype.Type {
	o := vm.AsCData(v)
	if o == nil {
		switch vm.TypeName(v) {
		case "number":
			return ctype.Float64
		case "boolean":
			return ctype.Int32
		}
		return ctype.ConstPointer
	}
	switch t := o.Type.Target(); {
	case t.Scalar == ctype.F32:
		return ctype.Float64
	case t.IsInteger() && t.Size < 4:
		return ctype.Int32
	case t.IsNumber() || t.Kind == ctype.Pointer:
		return t
	case t.Kind == ctype.Array:
		return m.Types.PointerTo(t.Elem)
	default:
		return m.Types.PointerTo(t)
	}
}

// invoke calls any function. It is given what C code passed, which need not be what the function declares.
func (m *Module) invoke(f cdata.Object, args ...cdata.Object) cdata.Object {
	f.Pointer = m.Resolve(f.Pointer)
	t := f.Type.Pointee()
	if t.Kind != ctype.Func {
		m.Failf("'%s' is not callable", t)
	}
	switch owner := f.Block.Owner().(type) {
	case *callback:
		if f.Block.Kind == cmem.Code {
			return m.as(t.Elem, m.callBack(owner, args))
		}
	case *builtIn:
		return m.as(t.Elem, owner.run(libc.Call{Process: &m.libc, Name: owner.name, Args: args}))
	case native.Symbol:
		return m.callNative(f, args)
	}
	switch {
	case f.IsNull():
		m.Failf("attempt to call a NULL pointer")
	case m.Native == nil || !cmem.IsNative(f.Pointer):
		m.Failf("attempt to call a pointer that leads to no function, or to a callback that was freed")
	}
	return m.callNative(f, args)
}

func (m *Module) callNative(f cdata.Object, args []cdata.Object) cdata.Object {
	if !m.lua.Closing() || !m.Outside.Replaying() {
		return m.link.Call(f, args)
	}
	// The last finalizers run after a recording has ended, and nothing can depend on them.
	result := f.Type.Pointee().Elem
	if cdata.InMemory(result) {
		return *m.New(result, max(result.Size, 0))
	}
	return cdata.Object{Type: result}
}

// as casts a value that C code passes on.
func (m *Module) as(t *ctype.Type, o cdata.Object) cdata.Object {
	switch {
	case t.Kind == ctype.Void:
		return cdata.Object{Type: t}
	case o.Type.Kind == ctype.Void:
		o = cdata.Integer(ctype.Int64, 0)
	case o.Type.Plain == t.Plain:
		return o
	}
	converted, ok := m.Convert(t, o, true)
	if !ok {
		m.Failf("cannot convert '%s' to '%s'", o.Type, t)
	}
	return converted
}

func (m *Module) nativeHeap(name string, args ...cdata.Object) cdata.Object {
	t, err := m.Types.Parse(map[string]string{"free": "void (void *)", "realloc": "void *(void *, size_t)"}[name])
	if err != nil {
		m.Failf("%v", err)
	}
	return m.callNative(*native.Function(t, native.Symbol{Name: name}), args)
}
