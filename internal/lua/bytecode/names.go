package bytecode

import (
	"strings"

	"github.com/gamehost/gamehost/internal/lua/value"
)

var events = func() (names [Sample + 1]*value.String) {
	for op, name := range map[Op]string{
		GetGlobal: "__index", GetField: "__index", GetIndex: "__index", Method: "__index",
		SetGlobal: "__newindex", SetField: "__newindex", SetIndex: "__newindex",
		Add: "__add", Subtract: "__sub", Multiply: "__mul", Divide: "__div", Modulo: "__mod", Power: "__pow",
		Negate: "__unm", Length: "__len", Concat: "__concat", Equal: "__eq", Less: "__lt", LessEqual: "__le",
	} {
		names[op] = value.Intern(name)
	}
	return names
}()

// Event names the metamethod that the operation may call, or is nil.
func (op Op) Event() *value.String { return events[op] }

// LocalsAt yields the register and name of each local that is in scope at pc.
func (p *Proto) LocalsAt(pc int) func(yield func(register int, name string) bool) {
	return func(yield func(int, string) bool) {
		register := 0
		for _, local := range p.Locals {
			if local.Start <= pc && pc < local.End {
				if !yield(register, local.Name) {
					return
				}
				register++
			}
		}
	}
}

// LocalName names the local that occupies a register at pc.
func (p *Proto) LocalName(pc, register int) (string, bool) {
	for r, name := range p.LocalsAt(pc) {
		if r == register {
			return name, true
		}
	}
	return "", false
}

// CalleeName tells how the instruction at pc names the function that it calls. The kind is empty if it does not.
func (p *Proto) CalleeName(pc int) (kind, name string) {
	switch i := p.At(pc); {
	case i.Op == Call || i.Op == TailCall || i.Op == Iterate:
		return p.RegisterName(pc, i.A)
	case i.Op.Event() != nil:
		return "metamethod", i.Op.Event().Text
	}
	return "", ""
}

// RegisterName tells which variable a register holds at pc, from the instruction that last wrote it.
func (p *Proto) RegisterName(pc int, register Operand) (kind, name string) {
	if name, ok := p.LocalName(pc, int(register)); ok {
		return "local", name
	}
	switch i, pc := p.lastWrite(pc, register); i.Op {
	case Move, GetCell:
		return p.RegisterName(pc, i.B)
	case GetGlobal:
		return "global", p.name(i.C)
	case GetUpvalue:
		return "upvalue", p.Upvalues[i.B].Name
	case GetField:
		return "field", p.name(i.C)
	case Method:
		return "method", p.name(i.C)
	}
	return "", ""
}

func (p *Proto) name(constant Operand) string { return p.Constants[^constant].AsString().Text }

// lastWrite finds the nearest instruction before pc that sets a register, or gives a Nop.
func (p *Proto) lastWrite(pc int, register Operand) (*Instruction, int) {
	for pc--; pc >= 0; pc-- {
		switch i := &p.Code[pc]; i.Op {
		case SetCell, SetUpvalue, SetGlobal, SetField, SetIndex, SetList, Jump, Test, Equal, Less, LessEqual, Sample, Count:
		case Call, Vararg, LoadNil:
			if i.A <= register {
				return i, pc
			}
		default:
			if i.A == register {
				return i, pc
			}
		}
	}
	return &nop, 0
}

// IsHidden is true of the names of variables that the source does not declare.
func IsHidden(name string) bool { return strings.HasPrefix(name, "(") }

// UpvalueNames lists them in order.
func (p *Proto) UpvalueNames() (names []string) {
	for _, upvalue := range p.Upvalues {
		names = append(names, upvalue.Name)
	}
	return names
}
