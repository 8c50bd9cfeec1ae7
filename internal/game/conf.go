package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/loop"
)

// confError is a wrong value in conf.lua.
type confError struct{ err error }

func (e *confError) Error() string { return "conf.lua: " + e.err.Error() }

// conf is what love.conf made of its table.
type conf struct {
	loop     loop.Config
	setsLoop bool // whether the game named a mode or a rate, even the usual one
	title    string
	table    vm.Table
}

// configure boots and runs conf.lua, if there is one. The error is a *confError, or as for run.
func (g *Game) configure() (conf, error) {
	if err := g.Files.SetIdentity(g.setup.Files.Game.Name, true); err != nil {
		return conf{}, err
	}
	g.seed()
	if err := g.boot(); err != nil {
		return conf{}, err
	}
	fallback := g.Lua.NewTable(0, len(loopSettings))
	defaults := loop.DefaultConfig()
	for _, setting := range loopSettings {
		fallback.SetField(setting.name, setting.get(defaults))
	}
	// The defaults sit behind the table, so that it holds only what the game assigns.
	settings, meta := g.Lua.NewTable(0, 0), g.Lua.NewTable(0, 1)
	meta.SetField("__index", fallback.Value())
	settings.SetMetatable(meta)
	ship := vm.Nil
	if !g.Outside.Predates(2) { // a game may keep its table, which is then part of the recorded state
		ship = g.Lua.NewTable(0, 0).Value()
	}
	results, err := g.run(g.script.configure, settings.Value(), ship)
	if err != nil {
		return conf{}, err
	}
	c := conf{loop: defaults}
	c.table, _ = vm.AsTable(results[0])
	c.title, _ = vm.ToString(results[1])
	if err := readLoopSettings(c.table.Field("loop"), &c.loop); err != nil {
		return c, &confError{err}
	}
	c.setsLoop = c.loop.Mode != defaults.Mode || c.loop.Rate != defaults.Rate || c.loop.Threaded ||
		!vm.IsNil(settings.Field("mode"))
	return c, nil
}

// apply loads the modules, opens the window and chooses the save directory, as conf asks.
func (g *Game) apply(c conf) error {
	modules, ok := vm.AsTable(c.table.Field("modules"))
	if !ok {
		return &confError{fmt.Errorf("t.modules is %s; expected a table", vm.Describe(c.table.Field("modules")))}
	}
	if !g.Outside.Predates(2) {
		g.Expose("net")
	}
	wanted, err := g.ReadModules(modules)
	if err != nil {
		return &confError{fmt.Errorf("t.modules: %w", err)}
	}
	if err := g.loadModules(wanted); err != nil {
		return err
	}
	version, _ := vm.ToString(c.table.Field("version"))
	g.CheckVersion(version)
	if vm.Truthy(c.table.Field("gammacorrect")) && !g.Outside.Predates(2) {
		g.Graphics.Window.EnableGamma()
	}
	identity, ok := vm.ToString(c.table.Field("identity"))
	if !ok {
		identity = g.Files.Identity()
	}
	if err := g.Files.SetIdentity(identity, vm.Truthy(c.table.Field("appendidentity"))); err != nil {
		return &confError{fmt.Errorf("t.identity: %w", err)}
	}
	if flags, ok := vm.AsTable(c.table.Field("window")); ok && slices.Contains(wanted, "window") {
		return g.openConfWindow(c.title, flags)
	}
	return nil
}

// loadModules goes through require and love.createhandlers as LÖVE does, because conf.lua may have put a module,
// a loader or handlers of its own there.
func (g *Game) loadModules(names []string) error {
	if !g.Outside.Includes("modules and handlers from conf.lua") {
		for _, name := range names {
			g.Expose(name)
		}
		return nil
	}
	for _, name := range names {
		if name == "loop" { // a require of the game's own knows only LÖVE's modules
			g.Expose(name)
		} else if _, err := g.run(g.Lua.Globals().Field("require"), vm.String("love."+name)); err != nil {
			return err
		}
	}
	if !vm.Truthy(g.Love.Field("event")) {
		return nil
	}
	_, err := g.run(g.Love.Field("createhandlers"))
	return err
}

func (g *Game) openConfWindow(title string, flags vm.Table) error {
	mode := window.DefaultMode()
	icon, err := g.ReadWindowSettings(flags, &mode)
	if err != nil {
		return &confError{fmt.Errorf("t.window.%w", err)}
	}
	g.Window.SetTitle(title)
	if err := g.Window.SetMode(mode); errors.Is(err, window.ErrNoDisplay) {
		return err
	} else if err != nil {
		return &confError{fmt.Errorf("t.window: %w", err)}
	}
	if vm.Truthy(icon) {
		_, err := g.run(g.script.setIcon, icon)
		return err
	}
	return nil
}
