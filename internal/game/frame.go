package game

import (
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/loop"
)

// callbacks is a Game as the driver calls it. The errors are those of Game.run.
type callbacks struct{ *Game }

// lastDraw lets each tick begin with the transformation that a draw leaves, as every update in LÖVE
// does. Without it, what one tick translates would add up in the next only when no frame came between.
type lastDraw struct {
	transform   graphics.Transform
	tickedSince bool
}

// Dispatch hands the waiting events to love.handlers.
func (g callbacks) Dispatch() error {
	if g.lastDraw.tickedSince && g.Window.IsOpen() && !g.Outside.Predates(2) {
		g.Graphics.Transform = g.lastDraw.transform
	}
	if g.replaced(&g.hooks.pump) {
		if _, err := g.run(g.hooks.pump.current()); err != nil {
			return err
		}
	}
	if g.replaced(&g.hooks.poll) {
		return g.pollReplaced(g.handle)
	}
	for e, ok := g.Events.Poll(); ok; e, ok = g.Events.Poll() {
		if err := g.handle(g.EventValues(e)); err != nil {
			return err
		}
	}
	return nil
}

// handle takes the name of an event and its arguments.
func (g callbacks) handle(event []vm.Value) error {
	if name, _ := vm.AsString(event[0]); name == string(input.Quit) {
		if err := g.askToQuit(event[1:]); err != nil {
			return err
		}
	}
	_, err := g.run(g.script.handle, event...)
	return err
}

// Update calls love.update.
func (g callbacks) Update(dt float64) error {
	if g.lastDraw == (lastDraw{}) { // nothing has been drawn yet
		g.lastDraw.transform.Origin()
	}
	_, err := g.run(g.script.update, vm.Number(dt))
	g.lastDraw.tickedSince = true
	return err
}

// Draw clears the screen and calls love.draw, if there is a window.
func (g callbacks) Draw(alpha float64) error {
	if !g.Window.IsOpen() {
		return nil
	}
	if g.leavesAlphaToSmoothing() {
		alpha = 1
	}
	g.Lua.SetDrawing(true)
	err := g.beginFrame()
	if err == nil {
		_, err = g.run(g.script.draw, vm.Number(alpha))
	}
	g.Lua.SetDrawing(false)
	g.lastDraw = lastDraw{transform: g.Graphics.Transform}
	return err
}

// Present shows what has been drawn. The renderer waits for each frame, so no replacement can leave one out.
func (g callbacks) Present() error {
	if g.Window.IsOpen() && g.replaced(&g.hooks.present) {
		if shown, err := g.presentReplaced(); shown || err != nil {
			return err
		}
	}
	_, err := g.run(g.script.present)
	return err
}

// Leave calls love.quit, whose answer does not count.
func (g callbacks) Leave() error { return g.leave() }

// SeesAlpha reports whether love.draw takes an argument, unless that is left to smoothing.
func (g callbacks) SeesAlpha() bool {
	named, variadic := g.drawParameters()
	return named > 0 || variadic && !g.leavesAlphaToSmoothing()
}

func (g callbacks) drawParameters() (named int, variadic bool) {
	if draw := g.Love.Field("draw"); vm.IsFunction(draw) {
		return vm.Parameters(draw)
	}
	return 0, false
}

// leavesAlphaToSmoothing is true, under smoothing, of a love.draw that takes only "...", as a state library's does.
// It gets an alpha of 1, so that the blend is right whether or not a function behind it interpolates.
func (g callbacks) leavesAlphaToSmoothing() bool {
	config := g.Driver.Config()
	if !config.Smooth || config.Draw == loop.DrawFrame || g.Time.UsesAlpha() || g.Outside.Predates(2) {
		return false
	}
	named, variadic := g.drawParameters()
	return named == 0 && variadic
}

// Sweep clears weak tables.
func (g callbacks) Sweep() { g.Lua.Sweep() }

// DrawStill draws once with an alpha and a delta of 0, which counts as no frame. It does nothing
// unless the host runs the loop.
func (g *Game) DrawStill() error { return g.Driver.DrawStill(callbacks{g}) }

// DrawExtra is DrawStill with any alpha.
func (g *Game) DrawExtra(alpha float64) error { return g.Driver.DrawExtra(callbacks{g}, alpha) }
