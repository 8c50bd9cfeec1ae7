package vm

import (
	"cmp"
	"io"
	"os"
	"time"
	"weak"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/gopher"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// Options is all that a State learns of the machine. A nil field means the real thing.
type Options struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Now is the time of os.time and os.date, in the zone that counts as local.
	Now func() time.Time
	// Zone is asked for the local time at a moment, which it is given in the location of Now. The real thing is ZoneOf.
	Zone func(moment time.Time) Zone
	// Clock is os.clock. The real thing is the processor time that the process has used.
	Clock func() float64
	// Getenv is os.getenv.
	Getenv func(name string) (value string, found bool)
	// System is the files and commands of the standard library. Nil means none.
	System System
	// Memory sees the kilobytes that collectgarbage("count") is about to report, and may replace them.
	Memory func(kilobytes float64) float64
	// Includes is asked whether a script is to see a named change that old recordings were made without. Nil means yes.
	Includes func(change string) bool

	// NoJIT leaves all code to gopher-lua's interpreter.
	NoJIT bool
	// HotAfter, unless zero, is how many calls and passes of loops make a function go to the executor.
	HotAfter int
	// UnsignedSums makes + and - lose the sign of zero, as they did for version 1 recordings.
	UnsignedSums bool
}

func (o Options) withDefaults() Options {
	if o.Stdin == nil {
		o.Stdin = os.Stdin
	}
	if o.Stdout == nil {
		o.Stdout = os.Stdout
	}
	if o.Stderr == nil {
		o.Stderr = os.Stderr
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Zone == nil {
		o.Zone = ZoneOf
	}
	if o.Clock == nil {
		o.Clock = ProcessTime
	}
	if o.Getenv == nil {
		o.Getenv = os.LookupEnv
	}
	if o.System == nil {
		o.System = noSystem{}
	}
	if o.Memory == nil {
		o.Memory = func(kilobytes float64) float64 { return kilobytes }
	}
	if o.Includes == nil {
		o.Includes = func(string) bool { return true }
	}
	return o
}

// State is one Lua universe with the standard library open. Only Interrupt may be called
// while another goroutine uses it.
type State struct {
	// LastResort, if set, is asked for a module that a chunk requires in vain, where no script could
	// catch the error. Its answer, nil for none, is not kept in package.loaded.
	LastResort func(module, chunk string) Value

	m                 *machine.Machine
	c                 *CWorld // nil until OpenCData
	options           Options
	globals, registry Table
	builtIns          []*machine.Function // which tostring numbers
	results           []Value             // of the last Call
	scratch           []byte              // for building a string without calling Lua meanwhile
	lastMark          uint32              // of a walk

	libraryState
	rewinding rewinding
	chunks    []weak.Pointer[bytecode.Chunk] // of files, for a Debugger
	debugger  *Debugger
	coverage  *Coverage
	onClose   func()
	closing   bool
}

// libraryState is what scripts can observe that is in no object. A checkpoint copies it.
type libraryState struct {
	random    generator
	addresses addresses
	collector collector
}

// New opens a State.
func New(options Options) *State {
	m := machine.New()
	m.Interpreter, m.UnsignedSums = gopher.New(m), options.UnsignedSums
	if m.HotAfter = cmp.Or(options.HotAfter, machine.DefaultHeat); options.NoJIT {
		m.HotAfter = machine.Never
	}
	s := &State{m: m, options: options.withDefaults(), globals: Table{m.Main.Env}}
	s.registry, m.Heap.OnUse = s.NewTable(0, 0), s.touched
	s.SeedRandom(0)
	watchHeap(heapWatch{weak.Make(s), memory.Limit})
	s.registry.SetField(loadedKey, s.NewTable(0, 0).Value())
	for _, open := range []func(*State){
		openBase, openPackage, openCoroutine, openTable, openIO, openOS, openString, openMath, openDebug, openBit, openUTF8,
	} {
		open(s)
	}
	s.markIntrinsics()
	s.listBuiltIns()
	return s
}

// Close runs the finalizers that remain. Files need no flushing, since writes are not buffered.
func (s *State) Close() {
	s.closing = true
	s.report(s.finalize(s.collector.takeDue(func(Value) bool { return true })))
	if s.onClose != nil {
		s.onClose()
	}
}

// Closing reports whether Close has been called.
func (s *State) Closing() bool { return s.closing }

// OnClose sets what Close calls last.
func (s *State) OnClose(closed func()) { s.onClose = closed }

// LuaGeneratorState changes whenever math.random or math.randomseed is called.
func (s *State) LuaGeneratorState() [4]uint64 { return s.random }

// Globals is _G.
func (s *State) Globals() Table { return s.globals }

// Registry is the table of debug.getregistry.
func (s *State) Registry() Table { return s.registry }

// environment is that of new chunks: the globals, unless setfenv(0) changed it.
func (s *State) environment() Table { return Table{s.m.Thread.Env} }

// NewTable makes a table with room for that many list items and named fields.
func (s *State) NewTable(items, fields int) Table { return Table{s.m.Heap.NewTable(items, fields)} }

// NewFunction wraps fn for Lua. A checkpoint does not cover the variables of a Go closure.
func (s *State) NewFunction(fn Func) Value { return s.holding(s.native(fn)) }

// NewUserdata wraps a Go value. The zero Table gives it no metatable.
func (s *State) NewUserdata(payload any, meta Table) Value {
	return wrap(s.m.Heap.NewUserdata(payload, meta.t).Value())
}

// LightUserdata makes a userdata that equals, also as a table key, any other with the same id.
func (s *State) LightUserdata(id int) Value { return wrap(value.Light(id)) }

// LightID is the inverse of LightUserdata.
func (s *State) LightID(v Value) (id int, ok bool) { return v.raw().AsLight() }

// Parameters reports how many parameters a Lua function names, and whether it takes "...".
func Parameters(function Value) (count int, variadic bool) {
	fn := function.function()
	return int(fn.Proto.Params), fn.Proto.Variadic || fn.Native != nil
}

// library lists functions in the order that pairs will show them.
type library []struct {
	name string
	fn   Func
}

func (s *State) fill(t Table, functions library) Table {
	for _, f := range functions {
		t.SetField(f.name, s.NewFunction(f.fn))
	}
	return t
}

// register makes a library both a global and a loaded module.
func (s *State) register(name string, functions library) Table {
	t := s.fill(s.NewTable(0, len(functions)), functions)
	s.globals.SetField(name, t.Value())
	s.registryTable(loadedKey).SetField(name, t.Value())
	return t
}

// registryTable returns a table of the registry, and makes it anew if a script removed it.
func (s *State) registryTable(key string) Table {
	t, ok := AsTable(s.registry.Field(key))
	if !ok {
		t = s.NewTable(0, 0)
		s.registry.SetField(key, t.Value())
	}
	return t
}
