package timeline

import (
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// ToolLua runs the Lua of a tool, such as a watch expression, so that neither the game nor its tape is any different for it.
type ToolLua struct {
	game    *game.Game
	tape    *replay.Tape
	running bool
	undo    *game.Checkpoint // takes back a redraw
}

// Running reports whether the Lua that is running is a tool's, and not the game's own doing.
func (l *ToolLua) Running() bool { return l.running }

// Hold calls extra, whose questions to the funnel get the latest answers.
func (l *ToolLua) Hold(extra func()) { l.tape.Hold(extra) }

// Muted is Hold for Lua, which prints nothing and changes nothing on the machine.
func (l *ToolLua) Muted(extra func()) {
	defer l.enter(true)()
	l.tape.Hold(extra)
}

// Look is Muted, and also takes back what look did to the game's state.
func (l *ToolLua) Look(look func()) { l.Muted(func() { l.game.Look(look) }) }

// aloud runs Lua that is heard, and that at the present reaches the machine.
func (l *ToolLua) aloud(run func()) {
	defer l.enter(false)()
	if l.tape.Playing() {
		l.tape.Hold(run)
	} else {
		run()
	}
}

func (l *ToolLua) enter(muted bool) (leave func()) {
	wasRunning, wasMuted := l.running, l.game.Mute(muted)
	l.running = true
	return func() {
		l.game.Mute(wasMuted)
		l.running = wasRunning
	}
}

// redraw has a game at rest draw once more. What that does to its state stands until undoRedraw.
func (l *ToolLua) redraw(muted bool) (err error) {
	g := l.game
	if g.Driver.GameOwnsLoop() {
		return nil
	}
	l.undoRedraw()
	l.undo = g.Checkpoint()
	l.Muted(func() {
		g.Mute(muted)
		err = g.DrawStill()
	})
	if err != nil {
		l.undoRedraw()
	}
	return err
}

func (l *ToolLua) undoRedraw() {
	if l.undo != nil {
		l.game.Restore(l.undo)
	}
	l.forgetRedraw()
}

// forgetRedraw is for a game that is about to be rewound anyway.
func (l *ToolLua) forgetRedraw() {
	if l.undo != nil {
		l.game.Forget(l.undo)
		l.undo = nil
	}
}
