package vm

import (
	"path"
	"slices"
	"weak"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
)

// Debugger stops scripts for a tool. Scripts cannot tell, and checkpoints do not cover it.
//
// Its hooks run on the script's goroutine, and may block. While one runs none is called, so it may use
// Stack, Evaluate, Call and checkpoints. To stop the script it can Interrupt it.
type Debugger struct {
	// OnBreakpoint is called before a line that has a breakpoint. Other lines run at full speed.
	OnBreakpoint func(file string, line int)
	// OnLine is called before every line of the game's Lua while SetStepping is on, and before OnBreakpoint.
	OnLine func(file string, line int)
	// OnWatch is called after the instruction that changed a watched field.
	OnWatch func(watch *Watch, old Value)

	s           *State
	breakpoints map[string][]int // by FileKey
	watches     []*Watch
}

// Debugger returns the one Debugger of the state.
func (s *State) Debugger() *Debugger {
	if s.debugger == nil {
		d := &Debugger{s: s, breakpoints: map[string][]int{}}
		s.debugger, s.m.Debugger = d, machine.Debugger{
			Trap:    func() { d.tell(d.OnBreakpoint) },
			Line:    func() { d.tell(d.OnLine) },
			Written: d.compareWatches,
		}
	}
	return s.debugger
}

func (d *Debugger) tell(hook func(file string, line int)) {
	if f := d.s.m.Thread.Innermost(); hook != nil && RunsGame(f) {
		line, _ := f.Fn.Proto.StopAt(int32(f.Position()))
		hook(f.Fn.Proto.Chunk.File(), line)
	}
}

// SetStepping turns the calls of OnLine on or off. While they are on, scripts are over ten times slower.
func (d *Debugger) SetStepping(on bool) { d.s.m.SetStepping(on) }

// Pause makes the running script call OnLine soon, as if SetStepping had been turned on. Any goroutine may call it.
func (d *Debugger) Pause() { d.s.m.Pause() }

// SetBreakpoints replaces those of a file, whether it is loaded now or later. Only BreakLines have any effect.
func (d *Debugger) SetBreakpoints(file string, lines []int) {
	d.breakpoints[FileKey(file)] = slices.Clone(lines)
	for _, pointer := range d.s.chunks {
		if chunk := pointer.Value(); chunk != nil && FileKey(chunk.File()) == FileKey(file) {
			d.setTraps(chunk)
		}
	}
}

func (d *Debugger) setTraps(chunk *bytecode.Chunk) {
	lines := d.breakpoints[FileKey(chunk.File())]
	for _, proto := range chunk.Protos {
		for _, stop := range proto.Stops {
			d.s.m.SetTrap(proto, stop.PC, slices.Contains(lines, int(stop.Line)))
		}
	}
}

func (s *State) addChunk(chunk *bytecode.Chunk) {
	if len(s.chunks) == cap(s.chunks) {
		s.chunks = slices.DeleteFunc(s.chunks, func(p weak.Pointer[bytecode.Chunk]) bool { return p.Value() == nil })
		s.chunks = slices.Grow(s.chunks, len(s.chunks))
	}
	if s.chunks = append(s.chunks, weak.Make(chunk)); s.debugger != nil {
		s.debugger.setTraps(chunk)
	}
}

// BreakLines returns, in order, the lines of a source that a breakpoint can be on: those where a statement
// begins, and the ends of its functions. The error is an *Error.
func BreakLines(source []byte, file string) (lines []int, err error) {
	chunk, err := plainCompiler.prototype(string(source), "@"+file)
	if err != nil {
		return nil, err
	}
	for _, proto := range chunk.Chunk.Protos {
		for _, stop := range proto.Stops {
			lines = append(lines, int(stop.Line))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), nil
}

// Watch is a field of a table that the Debugger is watching.
type Watch struct {
	Table Table
	Key   Value
	last  Value
}

// Watch starts watching a field. Only writes to that table are slower for it.
func (d *Debugger) Watch(table Table, key Value) *Watch {
	w := &Watch{table, key, table.Get(key)}
	d.watches = append(d.watches, w)
	d.s.m.Heap.Watch(table.t)
	return w
}

// Unwatch ends that.
func (d *Debugger) Unwatch(w *Watch) {
	d.watches = slices.DeleteFunc(slices.Clone(d.watches), func(other *Watch) bool { return other == w })
	if !slices.ContainsFunc(d.watches, func(other *Watch) bool { return other.Table == w.Table }) {
		d.s.m.Heap.Unwatch(w.Table.t)
	}
}

func (d *Debugger) compareWatches() {
	for _, w := range d.watches {
		old, now := w.last, w.Table.Get(w.Key)
		if w.last = now; !Same(old, now) && (Same(old, old) || Same(now, now)) && d.OnWatch != nil {
			d.OnWatch(w, old)
		}
	}
}

// restored keeps a Restore from counting as a change.
func (d *Debugger) restored() {
	for _, w := range d.watches {
		w.last = w.Table.Get(w.Key)
	}
}

// FileKey is the same for "./a.lua" and "a.lua".
func FileKey(name string) string { return path.Join("/", name) }
