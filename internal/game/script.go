package game

import (
	"cmp"
	"embed"
	"errors"
	"strings"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
)

//go:embed boot/*.lua
var bootFiles embed.FS

// script is the host's hold on the game's callbacks.
type script struct {
	// These come from boot/callbacks.lua and boot/conf.lua.
	configure, setIcon, load, update, draw, handle, refusesQuit, defaultRun vm.Value

	present vm.Value
	onError func(vm.Call, *vm.Error) // Game.raised, made once
	calls   int64
	ending  error // why a binding ended the game
}

// boot runs the part of the host that is written in Lua.
func (g *Game) boot() error {
	g.setArgs()
	// A game that wraps love.run can reach this table, so its fields and their order are in the state hash.
	host := g.Lua.NewTable(0, 0)
	host.SetField("attended", g.Lua.NewFunction(g.hostAttended))
	host.SetField("errorScreen", g.Lua.NewFunction(g.hostErrorScreen))
	host.SetField("quit", g.Lua.NewFunction(g.handlerQuit))
	host.SetField("show", g.Lua.NewFunction(g.hostShow))
	host.SetField("warn", g.Lua.NewFunction(func(c vm.Call) int { g.Warn(c.Text(1)); return 0 }))
	host.SetField("window", g.Modules()["window"].Value())
	for _, name := range []string{"arg", "callbacks", "conf", "errorscreen", "messagebox"} {
		source, err := bootFiles.ReadFile("boot/" + name + ".lua")
		if err != nil {
			return err
		}
		chunk, err := g.Lua.Load(source, vm.HostChunk+" "+name+"]")
		if err != nil {
			return err
		}
		if _, err := g.Lua.Call(chunk, host.Value(), eventNames()); err != nil {
			return err
		}
	}
	g.script = script{
		configure: host.Field("configure"), setIcon: host.Field("setIcon"), load: host.Field("load"),
		update: host.Field("update"), draw: host.Field("draw"), handle: host.Field("handle"),
		refusesQuit: host.Field("refusesQuit"), defaultRun: g.Love.Field("run"),
		present: g.Lua.NewFunction(func(c vm.Call) int { return raise(c, g.Graphics.Present()) }),
		onError: g.raised,
	}
	g.hooks = newHooks(g.Modules())
	// LÖVE runs its loop in a coroutine, and resumes that at once.
	g.Lua.IgnoreOutermostYield(func() bool { return g.Outside.Includes("yields from callbacks") })
	if !g.Outside.Includes("deep coroutines") {
		g.Lua.LimitCoroutines(8000)
	}
	g.state = g.newStateWalk()
	return nil
}

// eventNames lists the events whose handlers only call the game's callback.
func eventNames() vm.Value {
	var names []string
	for _, kind := range input.Kinds() {
		if kind != input.Quit && kind != input.LowMemory {
			names = append(names, string(kind))
		}
	}
	return vm.String(strings.Join(names, " "))
}

// setArgs fills the global arg as LÖVE does: the game's path, unless it is fused, and then its arguments.
func (g *Game) setArgs() {
	table := g.Lua.NewTable(len(g.setup.Args)+1, 2)
	table.Set(vm.Number(-2), vm.String("gamehost"))
	table.Set(vm.Number(-1), vm.String("embedded boot.lua"))
	if !g.Files.IsFused() {
		table.Append(vm.String(g.setup.Path))
	}
	for _, arg := range g.setup.Args {
		table.Append(vm.String(arg))
	}
	g.Lua.Globals().SetField("arg", table.Value())
}

func (g *Game) runMain() error {
	g.Time.Step()
	_, err := g.run(g.Lua.NewFunction(func(c vm.Call) int {
		source, err := g.Files.Read(g.Main)
		raise(c, err)
		chunk, err := g.Compile(source, g.Main)
		if err != nil {
			c.Throw(err)
		}
		name := strings.TrimSuffix(g.Main, ".lua")
		c.Push(chunk)
		c.Push(vm.String(name))
		c.Invoke(1, 1)
		g.SetLoaded(name, c.Pop())
		return 0
	}))
	return err
}

// raise makes err, if there is one, a Lua error.
func raise(c vm.Call, err error) int {
	if err != nil {
		c.Errorf("%w", err)
	}
	return 0
}

// Compile implements luabind.Game.
func (g *Game) Compile(source []byte, name string) (vm.Value, error) {
	if g.Loader != nil {
		return g.Loader.Load(source, name)
	}
	return g.Lua.Load(source, "@"+name)
}

// run calls into the game. The error is a *driver.Quit, what End was given, or a *vm.Error that has been reported.
func (g *Game) run(fn vm.Value, args ...vm.Value) ([]vm.Value, error) {
	g.Time.BeginCallback()
	g.script.calls++
	g.Profiler.Enter()
	results, err := g.Lua.CallWith(g.script.onError, fn, args...)
	g.Profiler.Leave()
	return g.ran(results, err)
}

// resume is the rest of a run that was suspended.
func (g *Game) resume() ([]vm.Value, error) {
	g.script.calls++
	g.Profiler.Enter()
	results, err := g.Lua.Continue(g.script.onError)
	g.Profiler.Leave()
	return g.ran(results, err)
}

func (g *Game) ran(results []vm.Value, err error) ([]vm.Value, error) {
	g.passOnFault(err)
	if err == nil {
		return results, nil
	}
	if exit, ok := errors.AsType[*vm.Exit](err); ok {
		return nil, cmp.Or[error](g.script.ending, &driver.Quit{Status: exit.Code})
	}
	return nil, err
}

// Calls counts those that the host has made into the game's Lua. Going back does not lower it.
func (g *Game) Calls() int64 { return g.script.calls }

// Abort is End for a hook of the debugger's, or for Report. It does not return.
func (g *Game) Abort(why error) { g.End(vm.Call{}, why) }

// End implements luabind.Game.
func (g *Game) End(c vm.Call, why error) int {
	g.script.ending = why
	return c.Exit(0)
}
