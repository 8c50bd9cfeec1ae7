package vm

import (
	"unsafe"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// CData makes a value of the type "cdata", whose identity is the pointer. Every operator on one goes to
// the metatable of OpenCData; == and < do so whatever the other operand is, even nil.
func CData(object *cdata.Object) Value {
	return wrap(value.Value{Bits: value.CDataBits, Ref: unsafe.Pointer(object)})
}

// AsCData is the inverse of CData, or gives nil.
func AsCData(v Value) *cdata.Object {
	if v.raw().Bits != value.CDataBits {
		return nil
	}
	return (*cdata.Object)(v.ref)
}

// CWorld is the C data of a State. Checkpoints, hashes and sweeps cover it.
type CWorld struct {
	cdata.Context
	s *State
	// kept has the metatable of each metatype by the type's ID, and whatever Keep was given.
	kept Table
}

// COwner is a cmem.Owner whose block needs its address for as long as a Lua value lives.
type COwner interface{ Value() Value }

// OpenCData gives the State C data, with that metatable, and literals such as 1LL. Of the module's
// functions, the executor knows new and istype.
func (s *State) OpenCData(context cdata.Context, meta, module Table) *CWorld {
	s.c, s.m.TypeMeta[value.KindCData] = &CWorld{context, s, s.NewTable(0, 0)}, meta.t
	context.Fail = func(message string) { s.m.Fail("%s", message) }
	for _, method := range meta.All {
		if IsFunction(method) {
			method.function().Native.Unlisted = true
		}
	}
	module.Field("new").function().Intrinsic = machine.CNew
	module.Field("istype").function().Intrinsic = machine.CIsType
	return s.c
}

// Metatype returns the metatable of a type, or the zero Table.
func (w *CWorld) Metatype(t *ctype.Type) Table { return Table{w.kept.At(t.Plain.ID).table()} }

// SetMetatype gives a type its metatable.
func (w *CWorld) SetMetatype(t *ctype.Type, meta Table) {
	w.kept.SetAt(t.Plain.ID, meta.Value())
	w.Prepare(t)
}

// Keep makes a value part of the state, and keeps it alive, for as long as it is under that key.
func (w *CWorld) Keep(key *cdata.Object, v Value) { w.kept.Set(CData(key), v) }

// Kept is the inverse of Keep.
func (w *CWorld) Kept(key *cdata.Object) Value { return w.kept.Get(CData(key)) }

// IsProvisional reports whether the result of the running __index goes into a local that may be assigned before it is used.
func (w *CWorld) IsProvisional(c Call) bool {
	caller := c.t.Caller()
	return caller.IsLua() && caller.Fn.Proto.IsProvisional(caller.Position())
}

// Call runs a callback from inside a Func, and returns its first result. An error unwinds as a panic.
func (w *CWorld) Call(fn Value, args ...Value) Value { return w.s.call(fn, args...) }

// Prepare makes later accesses to values of a type, and to what they point to, fast.
func (w *CWorld) Prepare(t *ctype.Type) {
	t = t.Pointee()
	w.s.m.PrepareCData(t, w.Metatype(t).t)
}

// Made makes it fast to make more values of a type.
func (w *CWorld) Made(t *ctype.Type) {
	if t.Kind == ctype.Struct {
		w.Prepare(t)
		w.s.m.ExpectMore(t)
	}
}

// Named makes it fast to use a string that always names that type.
func (w *CWorld) Named(name Value, t *ctype.Type) { w.s.m.NameCType(name.raw(), t) }

// SetFinalizer is that of the State, with no search for an earlier one where there cannot be any.
func (w *CWorld) SetFinalizer(object *cdata.Object, fn Value) {
	const weight = 256
	if b := object.Block; b == nil || b.Finalized {
		w.s.SetFinalizer(CData(object), fn)
	} else if !IsNil(fn) {
		b.Finalized = true
		w.s.addFinalizable(finalizable{CData(object), fn})
	}
	w.Weigh(weight)
}

// CollectIfOverdue sweeps if much memory waits for that, as LuaJIT may at any allocation.
func (w *CWorld) CollectIfOverdue(c Call) {
	if w.Overdue() && !w.Drawing && !w.s.collector.stopped {
		c.collect()
	}
}

func cLiteral(n syntax.CNumber) value.Value {
	if n.Complex {
		return CData(cdata.Imaginary(n.Imaginary)).raw()
	}
	return box64(n.Integer, n.Unsigned).raw()
}

func box64(bits uint64, unsigned bool) Value {
	if unsigned {
		return CData(new(cdata.Integer(ctype.Uint64, int64(bits))))
	}
	return CData(new(cdata.Integer(ctype.Int64, int64(bits))))
}

// cNumber returns the number in C data, if it has one.
func (s *State) cNumber(v Value) (cdata.Object, bool) {
	if o := AsCData(v); o != nil {
		n := s.c.Value(o)
		if n.Type.Kind == ctype.Complex {
			n = s.c.Part(n, 0)
		}
		return n, n.Type.IsNumber() && n.Block == nil
	}
	return cdata.Object{}, false
}

func (w *CWorld) needsSweep() bool { return w != nil && (w.HasAddresses() || w.Overdue()) }

// sweep takes the addresses from the blocks that a finished walk has not reached.
func (w *CWorld) sweep(reached *walk) {
	if !w.needsSweep() {
		return
	}
	sweep := w.NewSweep()
	for object := range reached.cdata {
		sweep.Reach(w.Resolve((*cdata.Object)(object).Pointer).Block)
	}
	sweep.Finish(func(owner cmem.Owner) bool {
		held, ok := owner.(COwner)
		return ok && reached.reached(held.Value())
	})
}

// AllKept is the table of the metatypes and of what Keep was given, or nil while it is empty, as in a game with no C data.
func (w *CWorld) AllKept() Value {
	if w != nil {
		for range w.kept.All {
			return w.kept.Value()
		}
	}
	return Nil
}
