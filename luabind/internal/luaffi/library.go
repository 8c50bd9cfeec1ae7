package luaffi

import (
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/c/libc"
	"github.com/gamehost/gamehost/internal/lua/c/native"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

const libraryMetatable = "ffi library"

// library is ffi.C, or what ffi.load returns.
type library struct {
	native.Library
	// found has the functions that have been looked up, and pointers to the variables. Nothing need keep it alive.
	found vm.Table `state:"-"`
}

func (m *Module) newLibrary(named native.Library) vm.Value {
	meta, _ := vm.AsTable(m.lua.Registry().Field(libraryMetatable))
	return m.lua.NewUserdata(&library{named, m.lua.NewTable(0, 0)}, meta)
}

func (m *Module) ffiLoad(c bind.Call) int {
	named := native.Library{Name: c.Text(1), Global: c.Truthy(2)}
	if named.Name == "" {
		c.ArgError(1, "the name of a library is empty")
	}
	if !m.isLove(named) {
		c.Check(m.link.Open(named))
	}
	return c.PushValues(m.newLibrary(named))
}

// symbol returns the declaration of the name in argument 2, and unless it is a constant's, what it stands for.
func (m *Module) symbol(c bind.Call) (*ctype.Symbol, *cdata.Object) {
	in, ok := vm.Payload(c.Arg(1)).(*library)
	if !ok {
		c.TypeError(1, "C library")
	}
	symbol := m.Types.Symbol(c.Text(2))
	if symbol == nil || symbol.Kind == ctype.TypedefSymbol {
		c.Errorf("missing declaration for symbol '%s'", c.Text(2))
	}
	found := vm.AsCData(in.found.Get(c.Arg(2)))
	if found == nil && symbol.Kind != ctype.ConstantSymbol {
		found = m.find(c, native.Symbol{Library: in.Library, Name: symbol.Link}, symbol.Type)
		in.found.Set(c.Arg(2), vm.CData(found))
	}
	return symbol, found
}

// find prefers our own functions to those of the system's C library.
func (m *Module) find(c bind.Call, symbol native.Symbol, t *ctype.Type) *cdata.Object {
	if m.ofLove(symbol) {
		run := m.findPhysFS(symbol.Name)
		if run == nil || t.Kind != ctype.Func {
			c.Refuse("LÖVE's own symbol '" + symbol.Name + "'")
		}
		return newBuiltIn(t, symbol.Name, run)
	}
	if symbol.Library == (native.Library{}) {
		if run := libc.Find(symbol.Name); run != nil && t.Kind == ctype.Func {
			return newBuiltIn(t, symbol.Name, run)
		} else if symbol.Name == "errno" && t.Kind != ctype.Func {
			return &cdata.Object{Type: t, Pointer: m.libc.Errno}
		}
	}
	address, err := m.link.Find(symbol)
	if c.Check(err); t.Kind == ctype.Func {
		return native.Function(t, symbol)
	}
	return &cdata.Object{Type: t, Pointer: address}
}

func (m *Module) libraryIndex(c bind.Call) int {
	switch symbol, found := m.symbol(c); symbol.Kind {
	case ctype.ConstantSymbol:
		return c.PushInts(int(symbol.Value))
	case ctype.VariableSymbol:
		return c.PushValues(m.toLua(m.Get(found.Type, found.Pointer)))
	default:
		return pushC(c, found)
	}
}

func (m *Module) libraryNewIndex(c bind.Call) int {
	symbol, found := m.symbol(c)
	if symbol.Kind != ctype.VariableSymbol || symbol.Type.HasConst() {
		c.Errorf("attempt to write to constant location")
	}
	m.store(found.Type, found.Pointer, c.Arg(3))
	return 0
}
