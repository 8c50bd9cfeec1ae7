package luabind

import (
	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/base/meter"
	"github.com/gamehost/gamehost/internal/base/random"
	"github.com/gamehost/gamehost/internal/device/event"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/run/gametime"
	"github.com/gamehost/gamehost/internal/sys/stdio"
	"github.com/gamehost/gamehost/internal/sys/system"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/loop"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovenet"
	"github.com/gamehost/gamehost/luabind/internal/lovethread"
	"github.com/gamehost/gamehost/luabind/internal/threadlog"
)

// Services are the parts of a game that bindings act on. Each module is given only those that it needs.
type Services struct {
	Files    *vfs.FS
	Audio    *audio.Mixer
	Graphics *graphics.Context
	Threads  *thread.Group
	Events   *event.Queue
	Time     *gametime.Time
	Driver   *driver.Driver
	Input    *input.State
	Window   *window.Window
	System   *system.System
	Random   *random.Generators
	Meter    *meter.Meter
	Outside  funnel.Funnel
	// Warn tells the user of something that the game plays on without. It drops repeats, and
	// may be called from any goroutine.
	Warn func(message string)
	// Rewinds says that the game may be put back to a checkpoint.
	Rewinds bool
	// Faulted is told of a fault of the host in a thread, on that thread's goroutine.
	Faulted func(*vm.Fault)
	// Main is the game's main script.
	Main string
	// GoModules are those of a program that embeds the game, by module and function.
	GoModules map[string]map[string]func(args []any) ([]any, error)
	// LuaOptions configures the game's own state, and ThreadOptions that of each love.thread.
	LuaOptions, ThreadOptions vm.Options

	// luaJIT is whether there are ffi, jit, string.buffer and enet. A version 1 recording was made without them.
	luaJIT bool
	cSpace *cmem.Space
}

// Game is what bindings ask of the game's life. A thread has none.
type Game interface {
	lovenet.Game
	// Compile turns one of the game's files into a function.
	Compile(source []byte, name string) (vm.Value, error)
	// PresentFromScript is love.graphics.present.
	PresentFromScript(c vm.Call) int
	// WillPump is called when a script asks for new events.
	WillPump(c vm.Call)
	// PolledQuit is called when a script takes a quit event from the queue.
	PolledQuit()
	// End stops the script, past any pcall, and makes the host's call into it return why.
	End(c vm.Call, why error) int
}

// Runtime is one Lua state with the love table in it. It belongs to one goroutine.
type Runtime struct {
	Services
	Lua  *vm.State
	Love vm.Table
	// Stdio serves the io and os libraries.
	Stdio *stdio.System

	registry  *bind.Registry
	modules   modules
	threadLog *threadlog.Log // of the game, in every runtime
}

// New makes the runtime of a game, in which only love.filesystem and love.data are exposed so far.
func New(services Services, game Game) *Runtime {
	services.luaJIT = funnel.Ask(services.Outside, "has LuaJIT's modules", false, func() bool { return true })
	services.cSpace = new(cmem.Space)
	r := newRuntime(services)
	r.threadLog = threadlog.New(r.Outside, r.Rewinds, r.registry, func() *bind.Registry { return r.threadRuntime(nil).Registry() })
	r.modules.thread.Log = r.threadLog
	r.wireMain(game)
	r.open(true)
	return r
}

func newRuntime(services Services) *Runtime {
	options := services.LuaOptions
	machine := stdio.New(stdio.Options{
		Files: services.Files, Outside: services.Outside, Stdout: options.Stdout, Stderr: options.Stderr, Warn: services.Warn,
	})
	options.System, options.Getenv, options.Stdin = machine, machine.Getenv, machine.Input(options.Stdin)
	options.Includes = services.Outside.Includes
	registry := bind.NewRegistry(vm.New(options), services.Warn)
	registry.Includes = services.Outside.Includes
	r := &Runtime{Services: services, Lua: registry.Lua, Love: registry.Love, Stdio: machine, registry: registry}
	r.wireShared()
	return r
}

func (r *Runtime) open(main bool) {
	r.openLove()
	r.openModules(main)
	r.Expose("filesystem")
	r.Expose("data")
}

// spawn makes the runtime of a love.thread. Call it on the goroutine that owns r.
func (r *Runtime) spawn() *lovethread.Module { return r.threadRuntime(r.threadLog) }

// threadRuntime is spawn for a state that tells log, if there is one, what it makes.
func (r *Runtime) threadRuntime(log *threadlog.Log) *lovethread.Module {
	services := r.Services
	services.LuaOptions, services.Outside = r.ThreadOptions, r.Outside.Untapped()
	services.Files = r.Files.ForThread()
	services.Graphics, services.Driver, services.Input, services.Window = nil, nil, nil, nil
	services.Time = gametime.New(loop.NewRealClock(), services.Outside)
	services.Random, services.Meter, services.Main = r.Random.ForThread(), meter.New(), ""
	spawned := newRuntime(services)
	spawned.threadLog = r.threadLog
	spawned.modules.playAsVersion1(r.modules.sound.Version1)
	if journal := log.NewJournal(services.Files); journal != nil {
		spawned.modules.thread.Journal, spawned.registry.Wrap = journal, journal.Wrap
	}
	spawned.open(false)
	spawned.Expose("thread")
	return &spawned.modules.thread
}

// Expose puts a module, named as in conf.lua, in the love table.
func (r *Runtime) Expose(name string) { r.registry.Expose(name) }

// SetLoaded leaves package.loaded as if require had run a module that returned result.
func (r *Runtime) SetLoaded(module string, result vm.Value) {
	loaded := r.registry.PackageTable("loaded")
	if vm.IsNil(result) {
		result = loaded.Field(module)
	}
	if vm.IsNil(result) || !r.Outside.Includes("the result of main.lua") {
		result = vm.Bool(true)
	}
	loaded.SetField(module, result)
}

// EventValues returns the name of an event and the arguments of its handler.
func (r *Runtime) EventValues(e event.Event) []vm.Value { return r.modules.event.Values(e) }
