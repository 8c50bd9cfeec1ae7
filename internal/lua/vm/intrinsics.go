package vm

import "github.com/gamehost/gamehost/internal/lua/machine"

// intrinsics are the library functions that the machine knows, by module and name.
var intrinsics = map[string]map[string]machine.Intrinsic{
	"_G": {
		"type": machine.Type, "pairs": machine.Pairs, "ipairs": machine.Ipairs, "next": machine.Next,
		"select": machine.Select, "assert": machine.Assert, "pcall": machine.Pcall, "xpcall": machine.Xpcall,
		"setmetatable": machine.SetMetatable, "getmetatable": machine.GetMetatable,
	},
	"math": {
		"abs": machine.Abs, "floor": machine.Floor, "ceil": machine.Ceil, "sqrt": machine.Sqrt,
		"min": machine.Min, "max": machine.Max,
	},
	"table":  {"insert": machine.Insert},
	"string": {"byte": machine.Byte},
	"bit": {
		"band": machine.BitAnd, "bor": machine.BitOr, "bxor": machine.BitXor,
		"lshift": machine.ShiftLeft, "rshift": machine.ShiftRight,
	},
}

func (s *State) markIntrinsics() {
	s.m.NextItemFunction.Intrinsic = machine.NextItem
	for module, functions := range intrinsics {
		for name, intrinsic := range functions {
			Table{s.globals.Field(module).table()}.Field(name).function().Intrinsic = intrinsic
		}
	}
}
