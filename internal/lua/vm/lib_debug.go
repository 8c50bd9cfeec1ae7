package vm

import (
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
)

func openDebug(s *State) {
	s.register("debug", library{
		{"traceback", debugTraceback},
		{"getinfo", debugGetinfo},
		{"getlocal", debugGetlocal},
		{"setlocal", debugSetlocal},
		{"getupvalue", debugGetupvalue},
		{"setupvalue", debugSetupvalue},
		{"upvalueid", debugUpvalueid},
		{"upvaluejoin", debugUpvaluejoin},
		{"getmetatable", func(c Call) int { return c.returns(s.Metatable(c.value(1)).Value()) }},
		{"setmetatable", debugSetmetatable},
		{"getfenv", debugGetfenv},
		{"setfenv", debugSetfenv},
		{"getregistry", func(c Call) int { return c.returns(s.registry.Value()) }},
		{"gethook", debugGethook},
		{"sethook", debugSethook},
		{"debug", func(c Call) int { return c.Errorf("debug.debug is not offered") }},
	})
}

// inspected returns the thread that an optional first argument names, and the index of the next.
func (c Call) inspected() (t *machine.Thread, next int) {
	if co := c.Arg(1).thread(); co != nil {
		return co, 2
	}
	return c.t, 1
}

func debugTraceback(c Call) int {
	t, arg := c.inspected()
	message, ok := ToString(c.Arg(arg))
	if ok {
		message += "\n"
	} else if arg <= c.Top() {
		return c.returns(c.Arg(arg))
	}
	level := 0
	if t == c.t {
		level = 1
	}
	return c.returnsText(message + t.Traceback(t.Level(c.optIndex(arg+1, level))))
}

func debugGetinfo(c Call) int {
	t, arg := c.inspected()
	fn, index := c.Arg(arg).function(), -1
	if fn == nil {
		if _, ok := ToNumber(c.Arg(arg)); !ok {
			c.ArgError(arg, "function or level expected")
		}
		if index = t.Level(c.index(arg)); index < 0 {
			return c.returns(Nil)
		}
		fn = t.Frame(index).Fn
	}
	info := c.s.NewTable(0, 0)
	for _, option := range c.optText(arg+1, "flnSu") {
		switch option {
		case 'S':
			describeSource(info, fn)
		case 'l':
			info.SetField("currentline", Number(t.Frame(index).Line()))
		case 'u':
			count, variadic := Parameters(wrap(fn.Value()))
			info.SetField("nups", Number(len(fn.Proto.Upvalues)))
			info.SetField("nparams", Number(count))
			info.SetField("isvararg", Bool(variadic))
		case 'n':
			kind, name := t.CalledAs(index)
			if info.SetField("namewhat", String(kind)); kind != "" {
				info.SetField("name", String(name))
			}
		case 'f':
			info.SetField("func", wrap(fn.Value()))
		case 'L':
			info.SetField("activelines", c.s.activeLines(fn))
		default:
			c.ArgError(arg+1, "invalid option")
		}
	}
	return c.returns(info.Value())
}

func describeSource(info Table, fn *machine.Function) {
	source, what, first, last := "=[C]", "C", -1, -1
	if fn.Native == nil {
		source, what = fn.Proto.Chunk.Name, "Lua"
		if first, last = fn.Proto.FirstLine, fn.Proto.LastLine; first == 0 {
			what = "main"
		}
	}
	info.SetField("source", String(source))
	info.SetField("short_src", String(chunkLabel(source)))
	info.SetField("what", String(what))
	info.SetField("linedefined", Number(first))
	info.SetField("lastlinedefined", Number(last))
}

func (s *State) activeLines(fn *machine.Function) Value {
	if fn.Native != nil {
		return Nil
	}
	lines := s.NewTable(0, 0)
	for _, i := range fn.Proto.Code {
		if i.IsWritten() {
			lines.SetAt(int(i.Line), Bool(true))
		}
	}
	return lines.Value()
}

// varargName is the name of each value of "...". They have negative indices, and lie below a frame's registers.
const varargName = "(*vararg)"

// local finds the variable that a level and an index name. The name is empty if there is none.
func (c Call) local(t *machine.Thread, arg int) (name string, frame *machine.Frame, register int) {
	frame, register = t.Frame(t.Level(c.index(arg))), c.index(arg+1)-1
	if frame == nil {
		c.ArgError(arg, "level out of range")
	}
	if nth := -register - 1; nth >= 1 && nth <= int(frame.Varargs) && c.s.options.Includes("varargs as locals") {
		return varargName, frame, nth - 1 - int(frame.Varargs)
	}
	name, _ = frame.Fn.Proto.LocalName(frame.Position(), register)
	return name, frame, register
}

func debugGetlocal(c Call) int {
	t, arg := c.inspected()
	if fn := c.Arg(arg).function(); fn != nil {
		if i := c.index(arg + 1); i >= 1 && i <= int(fn.Proto.Params) {
			return c.returnsText(fn.Proto.Locals[i-1].Name)
		}
	} else if name, frame, register := c.local(t, arg); name != "" {
		v := t.Local(frame, register)
		if _, traversing := v.AsCounter(); traversing {
			v = c.s.m.NextFunction.Value()
		}
		return c.returns(String(name), wrap(v))
	}
	return c.returns(Nil)
}

func debugSetlocal(c Call) int {
	t, arg := c.inspected()
	name, frame, register := c.local(t, arg)
	if name == "" || name != varargName && bytecode.IsHidden(name) {
		return c.returns(Nil)
	}
	c.s.m.SetLocal(t, frame, register, c.value(arg+2).raw())
	return c.returnsText(name)
}

// upvalue finds the one that a function and an index name. What a Go function holds does not count.
func (c Call) upvalue(arg int) (fn *machine.Function, index int, ok bool) {
	fn, index = c.Function(arg).function(), c.index(arg+1)-1
	return fn, index, index >= 0 && index < len(fn.Proto.Upvalues)
}

func (c Call) existingUpvalue(arg int) (fn *machine.Function, index int) {
	fn, index, ok := c.upvalue(arg)
	if !ok {
		c.ArgError(arg+1, "index out of range")
	}
	return fn, index
}

func debugGetupvalue(c Call) int {
	fn, i, ok := c.upvalue(1)
	if !ok {
		return 0
	}
	return c.returns(String(fn.Proto.Upvalues[i].Name), wrap(fn.Upvalues[i].Value))
}

func debugSetupvalue(c Call) int {
	fn, i, ok := c.upvalue(1)
	v := c.value(3)
	if !ok {
		return 0
	}
	c.s.m.Heap.SetCell(fn.Upvalues[i], v.raw())
	return c.returnsText(fn.Proto.Upvalues[i].Name)
}

func debugUpvalueid(c Call) int {
	fn, i := c.existingUpvalue(1)
	return c.returns(wrap(fn.Upvalues[i].Light()))
}

func debugUpvaluejoin(c Call) int {
	fn, i := c.existingUpvalue(1)
	other, j := c.existingUpvalue(3)
	c.s.m.TouchFunction(fn)
	fn.Upvalues = slices.Clone(fn.Upvalues)
	fn.Upvalues[i] = other.Upvalues[j]
	return 0
}

func debugSetmetatable(c Call) int {
	c.s.m.SetMetatable(c.value(1).raw(), c.tableOrNil(2))
	return c.returns(Bool(true))
}

func debugGetfenv(c Call) int {
	var env *value.Table
	switch v := c.value(1); {
	case v.function() != nil:
		env = v.function().Env
	case v.thread() != nil:
		env = v.thread().Env
	case v.userdata() != nil:
		if env = v.userdata().Env; env == nil {
			env = c.t.Env
		}
	}
	return c.returns(Table{env}.Value())
}

func debugSetfenv(c Call) int {
	switch v, env := c.Arg(1), c.Table(2).t; {
	case v.function() != nil:
		c.s.setEnvironment(v.function(), env)
	case v.thread() != nil:
		c.s.m.TouchThread(v.thread())
		v.thread().Env = env
	case v.userdata() != nil:
		v.userdata().Change()
		v.userdata().Env = env
	default:
		c.Errorf("'setfenv' cannot change environment of given object")
	}
	return c.returns(c.Arg(1))
}

func (s *State) setEnvironment(fn *machine.Function, env *value.Table) {
	s.m.TouchFunction(fn)
	fn.Env = env
}

// debugSethook ignores a thread: as in LuaJIT, one hook serves them all.
func debugSethook(c Call) int {
	var hook machine.Hook
	if _, arg := c.inspected(); c.Has(arg) {
		mask := c.Text(arg + 1)
		hook = machine.Hook{
			Calls: strings.Contains(mask, "c"), Returns: strings.Contains(mask, "r"), Lines: strings.Contains(mask, "l"),
			Count: max(c.optIndex(arg+2, 0), 0),
		}
		if fn := c.Function(arg).function(); hook != (machine.Hook{}) {
			hook.Function = fn
		}
	}
	c.s.m.SetHook(hook)
	return 0
}

func debugGethook(c Call) int {
	hook, fn, mask := c.s.m.Hook(), Nil, ""
	if hook.Function != nil {
		fn = wrap(hook.Function.Value())
	}
	for i, on := range []bool{hook.Calls, hook.Returns, hook.Lines} {
		if on {
			mask += "crl"[i : i+1]
		}
	}
	return c.returns(fn, String(mask), Number(hook.Count))
}
