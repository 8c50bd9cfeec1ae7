package game

import (
	"cmp"
	"errors"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
)

// ownLoop is what the host knows of a game's love.run.
type ownLoop struct {
	frame  vm.Value  // what it returned
	ending bool      // whether it had to end when that was last called
	quit   quitWatch `state:"-"`
	// accepted is the quit that the host has agreed to for a loop that left it to love.handlers.
	accepted *driver.Quit
}

// hasOwnLoop reports whether the game has replaced love.run.
func (g *Game) hasOwnLoop() bool {
	run := g.Love.Field("run")
	return !vm.Same(run, g.script.defaultRun) && !vm.IsNil(run)
}

// runOwnLoop calls love.run, and then the function that it returns until that returns something.
func (g *Game) runOwnLoop() error {
	g.Driver.HandOver()
	return g.follow(g.run(g.Love.Field("run")))
}

// resumeOwnLoop is runOwnLoop after an error.
func (g *Game) resumeOwnLoop() error {
	if !vm.IsNil(g.own.frame) {
		g.Driver.HandOver()
		return g.repeat(g.own.frame)
	}
	// The error unwound a love.run that never returns. It has to be called again, but not love.load.
	var end func()
	end = g.Lua.Intercept(g.Love.Field("load"), func() (skip bool) { end(); return true })
	defer end()
	return g.runOwnLoop()
}

func (g *Game) repeat(frame vm.Value) error {
	g.own.frame = frame
	return g.follow(g.runFrame())
}

func (g *Game) runFrame() ([]vm.Value, error) {
	g.own.ending = g.Driver.Ending()
	return g.run(g.own.frame)
}

// follow goes on from what a call of love.run, or of the function that it returned, has given.
func (g *Game) follow(results []vm.Value, err error) error {
	for {
		switch {
		case errors.Is(err, vm.ErrSuspended):
			if err := g.rest(true); err != nil {
				g.Lua.Abandon()
				return &driver.Halt{Err: err}
			}
			results, err = g.resume()
			continue
		case err != nil:
			return err
		case vm.IsNil(g.own.frame):
			if len(results) == 0 || !vm.IsFunction(results[0]) {
				return cmp.Or(g.own.accepted, quitWith(results))
			}
			g.own.frame = results[0]
		case len(results) > 0 && vm.Truthy(results[0]):
			return quitWith(results)
		case g.own.ending && !g.Driver.MayLinger(): // a whole frame has passed since a quit that it may not refuse
			return g.endIgnoredQuit()
		default:
			g.Driver.NoticeStop()
		}
		results, err = g.runFrame()
	}
}

// WillPump implements luabind.Game. A loop that comes round for more events is not on its way out.
func (g *Game) WillPump(c vm.Call) {
	switch {
	case !g.Driver.GameOwnsLoop():
	case g.Driver.Lingering():
		g.End(c, g.endIgnoredQuit())
	case !g.Driver.Ending():
		g.leaving.Store(false)
	}
}

// presenter is the game as the driver needs it in the middle of a call from Lua.
type presenter struct{ callbacks }

// Present leaves errors to the script's caller, where a pcall may be waiting for them.
func (p presenter) Present() error { return p.Graphics.Present() }

// PresentFromScript implements luabind.Game.
func (g *Game) PresentFromScript(c vm.Call) int {
	if g.hooks.presenting { // the host's loop counts and paces this frame
		g.hooks.presented = true
		return raise(c, g.Graphics.Present())
	}
	err := g.Driver.Present(presenter{callbacks{g}})
	if err == nil && g.AtRest != nil && g.Driver.GameOwnsLoop() && !g.Driver.Ending() {
		if c.CanSuspend() {
			return c.Suspend()
		}
		if err = g.rest(false); err != nil {
			err = &driver.Halt{Err: err}
		}
	}
	return g.afterFrame(c, err)
}

func (g *Game) hostShow(c vm.Call) int {
	return g.afterFrame(c, g.Driver.Show(presenter{callbacks{g}}))
}

func (g *Game) afterFrame(c vm.Call, err error) int {
	if errors.Is(err, driver.ErrIgnoredQuit) {
		g.End(c, g.endIgnoredQuit())
	}
	if _, ends := errors.AsType[*driver.Halt](err); ends {
		g.End(c, err)
	}
	return raise(c, err)
}

func (g *Game) endIgnoredQuit() error {
	if g.failure.handled {
		return &driver.Quit{Status: 1}
	}
	if g.own.accepted != nil {
		return g.own.accepted
	}
	if !g.quitWasAsked() {
		if err := g.leave(); err != nil {
			return err
		}
	}
	return &driver.Quit{}
}
