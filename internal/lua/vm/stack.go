package vm

import (
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
)

// Frame is a call that is under way. It is valid until the script goes on.
type Frame struct {
	Place
	// Coroutine is the one that the call is in, or nil on the main thread.
	Coroutine Value
	// IsHost is true of a function that is written in Go, or in Lua that is not the game's.
	IsHost bool

	s     *State
	t     *machine.Thread
	index int
}

// Stack returns the calls that are under way, innermost first: those of the running coroutine, then those
// of the one that resumed it, and so on. If none is, it returns those of the suspended Call.
func (s *State) Stack() (frames []Frame) {
	main, t := s.m.Parked()
	if main == nil || s.m.Main.Depth > 0 {
		main, t = s.m.Main, s.m.Thread
	}
	for ; t != s.m.Main; t = t.Resumer {
		frames = s.appendFrames(frames, t, wrap(t.Value()))
	}
	return s.appendFrames(frames, main, Nil)
}

// Depth is the length of Stack while a script runs, at less cost.
func (s *State) Depth() (depth int) {
	for t := s.m.Thread; t != nil; t = t.Resumer {
		depth += t.Depth
	}
	return depth
}

// Coroutine is the one that is running, or nil on the main thread.
func (s *State) Coroutine() Value {
	if s.m.Thread == s.m.Main {
		return Nil
	}
	return wrap(s.m.Thread.Value())
}

// StackOf returns the status and the calls of one coroutine. The status is empty for another kind of value.
func (s *State) StackOf(coroutine Value) (status string, frames []Frame) {
	co := coroutine.thread()
	if co == nil {
		return "", nil
	}
	return co.Status.String(), s.appendFrames(nil, co, coroutine)
}

func (s *State) appendFrames(frames []Frame, t *machine.Thread, coroutine Value) []Frame {
	for index := t.Depth - 1; index >= 0; index-- {
		frames = append(frames, Frame{placeOf(t, index), coroutine, !RunsGame(t.Frame(index)), s, t, index})
	}
	return frames
}

func (f Frame) frame() *machine.Frame { return f.t.Frame(f.index) }

// Environment is the table of its globals.
func (f Frame) Environment() Table { return Table{f.frame().Fn.Env} }

// Varargs are the values of "...".
func (f Frame) Varargs() (values []Value) {
	for _, v := range f.t.VarargsOf(f.frame()) {
		values = append(values, wrap(v.Clean()))
	}
	return values
}

// Local is a variable of a Frame.
type Local struct {
	Name string
	Get  func() Value
	Set  func(Value)
}

// Locals returns those in scope, in the order of the source. A later one hides an earlier one of its name.
func (f Frame) Locals() (locals []Local) {
	for register, name := range f.frame().Fn.Proto.LocalsAt(f.frame().Position()) {
		if !bytecode.IsHidden(name) {
			locals = append(locals, Local{
				name,
				func() Value { return wrap(f.t.Local(f.frame(), register)) },
				func(v Value) { f.s.m.SetLocal(f.t, f.frame(), register, v.raw()) },
			})
		}
	}
	return locals
}

// Upvalues returns the locals of enclosing functions that this one uses.
func (f Frame) Upvalues() (upvalues []Local) {
	fn := f.frame().Fn
	for i, name := range fn.Proto.UpvalueNames() {
		if cell := fn.Upvalues[i]; !bytecode.IsHidden(name) {
			upvalues = append(upvalues, Local{
				name,
				func() Value { return wrap(cell.Value) },
				func(v Value) { f.s.m.Heap.SetCell(cell, v.raw()) },
			})
		}
	}
	return upvalues
}

// Evaluate runs an expression or statements whose free names are the variables, of which the last of a
// name counts, or else fields of env. The results and the error are as for Call.
func (s *State) Evaluate(source string, variables []Local, env Table, varargs ...Value) ([]Value, error) {
	const name = "=(evaluated)"
	fn, err := s.load("return "+source, name)
	if err != nil || strings.TrimSpace(source) == "" {
		if fn, err = s.load(source, name); err != nil {
			return nil, err
		}
	}
	find := func(key Value) (Local, bool) {
		for _, variable := range slices.Backward(variables) {
			if text, _ := AsString(key); text == variable.Name {
				return variable, true
			}
		}
		return Local{}, false
	}
	scope, meta := s.NewTable(0, 0), s.NewTable(0, 0)
	scope.SetMetatable(s.fill(meta, library{
		{"__index", func(c Call) int {
			if variable, ok := find(c.Arg(2)); ok {
				return c.returns(variable.Get())
			}
			return c.returns(s.index(env.Value(), c.Arg(2)))
		}},
		{"__newindex", func(c Call) int {
			if variable, ok := find(c.Arg(2)); ok {
				variable.Set(c.Arg(3))
			} else {
				s.assign(env.Value(), c.Arg(2), c.Arg(3))
			}
			return 0
		}},
	}))
	fn.function().Env = scope.t
	defer func() { variables = nil }() // a closure that it made may outlive the frame
	return s.Call(fn, varargs...)
}

// HostChunk begins the name of each chunk of Lua that is the host's and not the game's.
const HostChunk = "=[gamehost"

// RunsGame reports whether a frame runs the game's own Lua.
func RunsGame(frame *machine.Frame) bool {
	return frame.IsLua() && !strings.HasPrefix(frame.Fn.Proto.Chunk.Name, HostChunk)
}
