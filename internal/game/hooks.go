package game

import (
	"slices"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// LÖVE's loop is Lua, and looks up each function that it calls. Libraries rely on that: they replace
// love.graphics.present to draw over every frame, or love.event.poll to add input. The host's loop does
// those steps in Go, so it has to notice a replacement and call that.

// step is a function that LÖVE's loop calls in each frame.
type step struct {
	module   vm.Table
	name     string
	original vm.Value
}

func (s step) current() vm.Value { return s.module.Field(s.name) }

// hooks are the steps that a game may replace.
type hooks struct {
	pump, poll, origin, background, clear, present step

	// presenting is set while the replacement of present runs, and presented once that has called the original.
	presenting, presented bool
}

func newHooks(modules map[string]vm.Table) hooks {
	find := func(module, name string) step { return step{modules[module], name, modules[module].Field(name)} }
	return hooks{
		pump: find("event", "pump"), poll: find("event", "poll"),
		origin: find("graphics", "origin"), background: find("graphics", "getBackgroundColor"),
		clear: find("graphics", "clear"), present: find("graphics", "present"),
	}
}

// replaced reports whether the game has put something of its own in the place of any of the steps.
func (g *Game) replaced(steps ...*step) bool {
	for _, s := range steps {
		if !vm.Same(s.current(), s.original) {
			return g.Outside.Includes("replaced steps of the loop")
		}
	}
	return false
}

// pollReplaced gives handle each event from the game's own love.event.poll.
func (g *Game) pollReplaced(handle func(event []vm.Value) error) error {
	results, err := g.run(g.hooks.poll.current())
	if err != nil {
		return err
	}
	var loop [3]vm.Value // as a for statement has them
	for i := range loop {
		if loop[i] = vm.Nil; i < len(results) {
			loop[i] = results[i]
		}
	}
	for {
		event, err := g.run(loop[0], loop[1], loop[2])
		if err != nil || len(event) == 0 || vm.IsNil(event[0]) {
			return err
		}
		loop[2] = event[0]
		if err := handle(slices.Clone(event)); err != nil { // results last only until the next call
			return err
		}
	}
}

// beginFrame resets the transformation and clears the screen.
func (g *Game) beginFrame() error {
	h := &g.hooks
	if !g.replaced(&h.origin, &h.background, &h.clear) {
		g.Graphics.BeginFrame()
		return nil
	}
	if _, err := g.run(h.origin.current()); err != nil {
		return err
	}
	color, err := g.run(h.background.current())
	if err == nil {
		_, err = g.run(h.clear.current(), color...)
	}
	return err
}

// presentReplaced calls the game's own love.graphics.present, and reports whether that showed the frame.
func (g *Game) presentReplaced() (shown bool, err error) {
	h := &g.hooks
	h.presenting, h.presented = true, false
	g.Lua.SetDrawing(true)
	_, err = g.run(h.present.current())
	g.Lua.SetDrawing(false)
	h.presenting = false
	return h.presented, err
}
