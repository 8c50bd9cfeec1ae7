package vm

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// addresses numbers objects in the order in which they are first shown, so that what tostring
// gives is the same in every run.
type addresses struct {
	drawing bool
	// How many were first shown outside and inside drawing.
	updated, drawn uint32
}

// Addresses look like those of LuaJIT on a 64-bit machine.
const (
	firstAddress      = 0x7f00_0000_0000
	firstDrawnAddress = 0x7e00_0000_0000
	firstTextAddress  = 0x7d00_0000_0000
	addressStep       = 0x10
	drawnBit          = 1 << 31 // of the number in an object's header
)

// SetDrawing makes objects that tostring shows for the first time take their addresses from a
// separate counter, so that how often a game draws does not change the addresses that it sees in
// updates.
func (s *State) SetDrawing(drawing bool) {
	if s.addresses.drawing = drawing; s.c != nil {
		s.c.Drawing = drawing
	}
}

// Address is the "0x..." that tostring shows for a table, function, userdata or coroutine.
func (s *State) Address(object Value) string { return fmt.Sprintf("0x%08x", s.addressOf(object)) }

// stringAddress is the same for equal strings, which in LuaJIT are one object.
func stringAddress(text string) string {
	return fmt.Sprintf("0x%08x", firstTextAddress+uint64(crc32.ChecksumIEEE([]byte(text)))*addressStep)
}

func (s *State) addressOf(object Value) uint64 {
	if o := AsCData(object); o != nil {
		return s.c.Address(o.Pointer)
	}
	header, a := object.raw().Header(), &s.addresses
	if header == nil {
		id, _ := object.raw().AsLight()
		return uint64(id)
	}
	if header.Address == 0 {
		if undo.Keep(&s.m.Heap.Log, &header.Address); a.drawing {
			a.drawn = a.drawn%(drawnBit-1) + 1
			header.Address = a.drawn | drawnBit
		} else {
			a.updated = a.updated%(drawnBit-1) + 1
			header.Address = a.updated
		}
	}
	if header.Address >= drawnBit {
		return firstDrawnAddress + uint64(header.Address-drawnBit)*addressStep
	}
	return firstAddress + uint64(header.Address)*addressStep
}

func baseTostring(c Call) int {
	v := c.value(1)
	if method := c.s.metamethod(v, eventTostring); !IsNil(method) {
		return c.then(finish, method, v)
	}
	return c.returns(c.s.tostring(v))
}

// tostring is Lua's, and so gives whatever __tostring returns.
func (s *State) tostring(v Value) Value {
	if method := s.metamethod(v, eventTostring); !IsNil(method) {
		return s.call(method, v)
	}
	switch v.kind() {
	case value.KindString:
		return v
	case value.KindNumber:
		return s.finish(s.appendText(s.scratch[:0], v))
	}
	return String(s.plainText(v))
}

// plainText is tostring without the metamethod.
func (s *State) plainText(v Value) string {
	if text, ok := ToString(v); ok {
		return text
	}
	if flag, ok := AsBool(v); ok {
		return strconv.FormatBool(flag)
	}
	if IsNil(v) {
		return "nil"
	}
	if IsFunction(v) {
		if i := slices.Index(s.builtIns, v.function()); i >= 0 && s.options.Includes("numbered built-ins") {
			return fmt.Sprintf("function: builtin#%d", i+1)
		}
	}
	return TypeName(v) + ": " + s.Address(v)
}

// listBuiltIns notes the functions that LuaJIT shows by a number in place of an address. Libraries know LuaJIT by that.
func (s *State) listBuiltIns() {
	for _, name := range []string{"_G", "coroutine", "table", "io", "os", "string", "math", "debug", "bit"} {
		library, _ := AsTable(s.globals.Field(name))
		for key, v := range library.All {
			if member, _ := AsString(key); IsFunction(v) && member != "require" && member != "module" {
				s.builtIns = append(s.builtIns, v.function())
			}
		}
	}
}
