package game

import "github.com/gamehost/gamehost/internal/lua/vm"

// Trial is a stretch of a tool's own Lua that can be taken back, even in the middle of one of the game's calls.
// It ends with Undo or Keep, before that call goes on.
type Trial struct {
	game   *Game
	before *Checkpoint
	locals []savedLocal // of the calls under way, which no checkpoint covers
}

type savedLocal struct {
	vm.Local
	was vm.Value
}

// BeginTrial marks the state that Undo brings back.
func (g *Game) BeginTrial() *Trial {
	t := &Trial{game: g, before: g.Checkpoint()}
	for _, frame := range g.Lua.Stack() {
		for _, local := range frame.Locals() {
			t.locals = append(t.locals, savedLocal{local, local.Get()})
		}
	}
	return t
}

// Undo takes the trial back. Like Restore, it leaves the speaker detached.
func (t *Trial) Undo() {
	for _, local := range t.locals {
		if !vm.Same(local.Get(), local.was) {
			local.Set(local.was)
		}
	}
	t.game.Restore(t.before)
	t.game.Forget(t.before)
}

// Keep lets what the trial did stand.
func (t *Trial) Keep() { t.game.Forget(t.before) }

// Look calls look, unheard, and leaves no trace of it in the game's state.
func (g *Game) Look(look func()) {
	attached := !g.Audio.Detached()
	g.Audio.Detach()
	trial := g.BeginTrial()
	look()
	if trial.Undo(); attached {
		g.Audio.Resync()
	}
}
