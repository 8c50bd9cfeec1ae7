package machine

import "github.com/gamehost/gamehost/internal/lua/value"

// runCompiled runs the executor, and does for it the commonest things that need a call of Go: those of
// libraries and bindings, and allocations. It is quicker than step because it keeps hold of the
// executor's place. It ends with one step, or where the machine has to choose a tier again.
func (m *Machine) runCompiled(t *Thread, f *Frame) {
	i := (*instruction)(f.Fn.Proto.Compiled).skip(f.PC * int32(instructionSize))
	for {
		m.runs += 1 << 32
		f, i = m.execute(f, i)
		code, depth, slot := f.Fn.Proto.Compiled, t.Depth, int(f.Base)+int(i.a)/slotSize
		switch i.op {
		case opCall, opCallAll, opTailCall:
			if !m.isPlainNative(t, t.Stack[slot]) {
				m.step(t)
				return
			}
			f.PC = i.x
			m.count()
			m.callNative(t, slot, t.countFrom(slot+1, int32(int16(i.b))), int32(int16(i.c)))
		case opNewTable:
			f.PC++
			t.Stack[slot] = m.Heap.Build((*value.Template)(i.k.Ref), t.Stack[f.Base:]).Value()
			continue
		case opNewCell:
			t.Stack[slot] = m.Heap.NewCell(t.Stack[slot]).Register()
			continue
		case opClosure:
			t.Stack[slot] = m.closure(f.Fn, i.x, t.Stack[f.Base:]).Value()
			continue
		case opConcat:
			f.PC++
			m.concatenate(t, f, int(f.Base+i.x))
		case opSetField, opSetFieldK, opSetIndex, opSetIndexK, opSetKey, opSetKeyK, opGetIndex, opSetGlobal, opSetGlobalK:
			m.step(t) // which goes on to the next instruction, or calls a metamethod
		default:
			m.step(t)
			return
		}
		if m.Thread != t || t.Depth != depth || m.tracing || m.returned {
			return
		}
		if f = t.Innermost(); f.Fn.Proto.Compiled != code { // a breakpoint has been set
			return
		}
	}
}

func (m *Machine) isPlainNative(t *Thread, callee Value) bool {
	return callee.Bits == value.FunctionBits && (*Function)(callee.Ref).Native != nil &&
		t.Depth < t.frameRoom && len(m.intercepts) == 0 && !m.hook.active
}

// callNative is call for what isPlainNative, from Lua. Games do little else so often.
func (m *Machine) callNative(t *Thread, slot, args int, want int32) {
	fn, f := (*Function)(t.Stack[slot].Ref), &t.frames[t.Depth]
	f.Fn, f.PC, f.Base, f.Varargs, f.results, f.want, f.after = fn, 0, int32(slot+1), 0, int32(slot), want, afterNothing
	t.Depth++
	t.Top = slot + 1 + args
	switch count := fn.Native.Call(t, slot+1); {
	case count >= 0 && want == 0:
		t.Depth--
	case count > 0 && want == 1:
		t.Depth--
		t.Stack[slot] = t.Stack[t.Top-count]
	case count >= 0:
		t.leave(count)
	default:
		m.conclude(t, count)
	}
}
