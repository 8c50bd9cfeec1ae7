package game

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/base/meter"
	"github.com/gamehost/gamehost/internal/base/random"
	"github.com/gamehost/gamehost/internal/device/event"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/statewalk"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/sys/system"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/loop"
	"github.com/gamehost/gamehost/luabind"
)

// Game is a game from its conf.lua to its end or restart. It belongs to one goroutine.
type Game struct {
	*luabind.Runtime

	// A Tool may set these in Begin.

	// Loader, if set, compiles the game's files.
	Loader Loader
	// Profiler, if set, is told when the host calls the game.
	Profiler *vm.Profiler
	// Advise, if set, may add to an error where it is raised.
	Advise func(vm.Call, *vm.Error)
	// Report is told of each error that stops the game. At first it prints to the console.
	Report func(*vm.Error)
	// Apology, if set, is what the error screen shows in place of the error and its source.
	Apology Apology
	// ReportFault, if set, keeps the stack of a fault in gamehost, and says where it is.
	ReportFault func(message, stack string) string
	// Rescuer, if set, takes the place of love.errorhandler.
	Rescuer Rescuer
	// AtRest, if set, is called between any two ticks, when the tools have heard of the tick or the frame,
	// and on arrival at a checkpoint. It may return what an Observer's methods may.
	AtRest func() error
	// BeforeQuit, if set, is called when the game is about to hear that it is to quit.
	BeforeQuit func()
	// Ending, if set, is given the game's own quit. It returns that, or the error of a Rewind.
	Ending func(end error) error
	// MoreState, if set, adds to what State covers.
	MoreState statewalk.Stateful

	// Ended is what ended the game, for a Tool's End: a *driver.Quit, a *vm.Error or another error.
	Ended error

	setup     *Setup
	script    script
	state     *statewalk.Walk
	hooks     hooks `state:"-"`
	failure   failure
	own       ownLoop
	history   history
	lastDraw  lastDraw
	muted     *atomic.Bool
	leaving   atomic.Bool // whether it has heard that it is to quit, and has not refused
	windingUp atomic.Bool
	stuck     atomic.Bool // whether it has been interrupted for not quitting

	// pendingFault is a fault that could not end the game where it was met.
	pendingFault atomic.Pointer[vm.Fault]
}

// Loader compiles one of the game's files.
type Loader interface {
	Load(source []byte, name string) (vm.Value, error)
}

func (s *Session) newGame() *Game {
	d, warn := s.driver, s.Console.Warn
	g := &Game{setup: &s.Setup, Report: s.Console.Fail, muted: &s.muted}
	var speaker audio.Speaker
	if s.Speaker != nil {
		speaker = s.Speaker()
	}
	files := s.Files
	files.Outside, files.Rewinds = d.Outside, s.Rewinds
	services := luabind.Services{
		Files:     vfs.New(files),
		Graphics:  graphics.New(d.Screen, graphics.Options{OnDemand: d.Headless, ReadBack: g.readBack, KeepsUnseen: d.Screen.Enabled, Warn: warn}),
		Audio:     audio.NewMixer(audio.Options{Speaker: speaker, Simulated: s.SimulatedAudio, Pulled: s.PulledAudio, Warn: warn}),
		Threads:   thread.NewGroup(),
		GoModules: s.GoModules,
		Input:     input.NewState(),
		Window:    window.New(d.Device, d.Outside),
		System:    system.New(d.Device, s.Isolated, warn),
		Random:    random.NewGenerators(),
		Meter:     meter.New(),
		Driver:    d,
		Time:      d.Time,
		Outside:   d.Outside,
		Warn:      warn,
		Rewinds:   s.Rewinds,
		Faulted:   g.threadFaulted,
		Main:      s.Files.Game.Main,
	}
	services.Window.Resized = func(width, height int, scale float64) {
		services.Graphics.Window.SetMSAA(services.Window.Mode().MSAA)
		services.Graphics.Window.Resize(width, height, scale)
		services.Input.Mouse.Width, services.Input.Mouse.Height = float64(width), float64(height)
	}
	services.Events = event.NewQueue(services.Input, func(e input.Event) {
		if e.Kind == input.Resize && services.Window.IsOpen() {
			services.Window.Resize(e.X, e.Y)
		}
	})
	services.LuaOptions, services.ThreadOptions = s.luaOptions()
	d.Load(services.Events)
	g.Runtime = luabind.New(services, g)
	return g
}

// play is the game's whole life.
func (g *Game) play() (restart bool, err error) {
	end := g.carryOn(g.start())
	switch {
	case errors.Is(end, ErrRestart):
		_ = g.leave() // an error in love.quit has been reported, and need not stop the restart
		return true, nil
	case errors.Is(end, ErrLeave):
		end = g.leave()
	}
	g.Ended = end
	if restart, err = outcome(end); g.Rescuer == nil && isScriptError(err) {
		restart = g.Driver.Attended() && g.showError()
	}
	return restart, err
}

// start runs conf.lua and the main script, and then a loop.
func (g *Game) start() error {
	c, err := g.configure()
	if err != nil {
		return err
	}
	if g.setup.Loop != nil {
		g.setup.Loop(&c.loop)
	}
	if err := g.Driver.Configure(funnel.Record(g.Outside, "loop", c.loop)); err != nil {
		return err
	}
	if err := g.apply(c); err != nil {
		return err
	}
	if err := g.runMain(); err != nil {
		return err
	}
	if g.hasOwnLoop() {
		if c.setsLoop || g.flagsSetLoop() {
			g.Warn(driver.OwnLoopWarning)
		}
		return g.runOwnLoop()
	}
	if _, err := g.run(g.script.load); err != nil {
		return err
	}
	return g.Driver.Run(callbacks{g})
}

// flagsSetLoop reports whether the setup names a loop mode or rate, even the usual one.
func (g *Game) flagsSetLoop() bool {
	var blank loop.Config
	if g.setup.Loop != nil {
		g.setup.Loop(&blank)
	}
	return blank.Mode != "" || blank.Rate != 0 || blank.Threaded
}

// simulate lets what runs beside the game keep up with its ticks.
func (g *Game) simulate(step time.Duration, simulated bool) {
	if simulated && !g.Outside.Replaying() {
		g.Threads.Settle(step)
	}
	g.Audio.Advance(step)
}

// KeepDevices leaves the devices as the next start expects to find them.
func (g *Game) KeepDevices() {
	for _, joystick := range g.Input.Joysticks.Connected {
		g.Driver.Source.Inbox.Post(joystick.Arrival())
	}
	g.Window.Reset()
}

// threadGrace is how long a game that has quit waits for busy threads, which may be saving what it sent them last.
const threadGrace = time.Second

func (g *Game) close() error {
	if g.setup.QuitGrace > 0 && !g.setup.StopCloses && !g.stuck.Load() { // a page that is closing has no such time
		g.settleSaves()
		g.Threads.Settle(threadGrace)
	}
	g.Threads.Close()
	g.Audio.Close()
	g.Lua.Close()
	return g.Files.Close()
}
