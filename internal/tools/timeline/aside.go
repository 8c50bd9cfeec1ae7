package timeline

import (
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// Aside runs the Lua of a tool, such as a watch expression, so that neither the game nor its tape is any different for it.
type Aside struct {
	game    *game.Game
	tape    *replay.Tape
	running bool
	undo    *game.Checkpoint // takes back a redraw
}

// Running reports whether the Lua that is running is a tool's, and not the game's own doing.
func (a *Aside) Running() bool { return a.running }

// Hold calls extra, whose questions to the funnel get the latest answers.
func (a *Aside) Hold(extra func()) { a.tape.Hold(extra) }

// Muted is Hold for Lua, which prints nothing and changes nothing on the machine.
func (a *Aside) Muted(extra func()) {
	defer a.enter(true)()
	a.tape.Hold(extra)
}

// Look is Muted, and also takes back what look did to the game's state.
func (a *Aside) Look(look func()) { a.Muted(func() { a.game.Look(look) }) }

// aloud runs Lua that is heard, and that at the present reaches the machine.
func (a *Aside) aloud(run func()) {
	defer a.enter(false)()
	if a.tape.Playing() {
		a.tape.Hold(run)
	} else {
		run()
	}
}

func (a *Aside) enter(muted bool) (leave func()) {
	wasRunning, wasMuted := a.running, a.game.Mute(muted)
	a.running = true
	return func() {
		a.game.Mute(wasMuted)
		a.running = wasRunning
	}
}

// redraw has a game at rest draw once more. What that does to its state stands until undoRedraw.
func (a *Aside) redraw(muted bool) (err error) {
	g := a.game
	if g.Driver.GameOwnsLoop() {
		return nil
	}
	a.undoRedraw()
	a.undo = g.Checkpoint()
	a.Muted(func() {
		g.Mute(muted)
		err = g.DrawStill()
	})
	if err != nil {
		a.undoRedraw()
	}
	return err
}

func (a *Aside) undoRedraw() {
	if a.undo != nil {
		a.game.Restore(a.undo)
	}
	a.forgetRedraw()
}

// forgetRedraw is for a game that is about to be rewound anyway.
func (a *Aside) forgetRedraw() {
	if a.undo != nil {
		a.game.Forget(a.undo)
		a.undo = nil
	}
}
