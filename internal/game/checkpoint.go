package game

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/base/copier"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind"
)

// The state has three keepers. Lua's heap has an undo log. Go's objects are copied when the game first
// touches them after a checkpoint, and what has changed goes into that log. Pixels stay with the renderer.

// Checkpoint is all of a game's state at one rest. Checkpoints form a tree, and each costs what has
// changed since the one before. They end with their Game.
type Checkpoint struct {
	lua    *vm.Checkpoint
	pixels *graphics.Saved // nil in one that is made Aside
}

// history is a Game's side of its checkpoints.
type history struct {
	objects *copier.Copier // nil until the first
	target  *Checkpoint    // of a Rewind that is under way
	resting bool           // whether all that the game will do next is in its state
	aside   bool
}

// errRewind unwinds the loop and the script for a Rewind.
var errRewind = errors.New("the game is going to a checkpoint")

// outsidePackages hold what a checkpoint leaves alone, or saves by other means.
var outsidePackages = []string{
	"internal/backend", "internal/game", "internal/gfx/smooth", "internal/gfx/software", "internal/lua", "internal/run/driver",
	"internal/sys/enet", "internal/sys/thread", "internal/tools", "luabind/internal/bind", "luabind/internal/threadlog",
}

// isState reports whether a checkpoint covers what lies behind a pointer to a struct type.
func isState(t reflect.Type) bool {
	module := strings.TrimSuffix(reflect.TypeFor[Game]().PkgPath(), "internal/game")
	name, ours := strings.CutPrefix(t.PkgPath(), module)
	if !ours {
		return strings.HasSuffix(name, "/box2d")
	}
	return t == reflect.TypeFor[luabind.Proxy]() || !slices.ContainsFunc(outsidePackages, func(p string) bool { return strings.HasPrefix(name, p) })
}

// CanRewindHere reports whether a Checkpoint made now will do for Rewind. That is so in AtRest,
// unless a game's own loop presents its frame from inside a call of the host's, such as table.sort.
func (g *Game) CanRewindHere() bool { return g.history.resting }

// Checkpoint marks the present state. It needs Setup.Rewinds. One that is made where CanRewindHere is
// false will only do for Restore.
func (g *Game) Checkpoint() *Checkpoint {
	if g.history.objects == nil {
		g.history.objects = copier.New(isState)
		g.SaveWith(g.history.objects)
	}
	g.endEpoch()
	c := &Checkpoint{lua: g.Lua.Checkpoint()}
	if !g.history.aside {
		c.pixels = g.Graphics.Textures.Save()
	}
	g.beginEpoch()
	return c
}

// Restore brings back a checkpoint without leaving the call that is under way, so it must have been made
// during that call, or else both must be at rest. It leaves the speaker detached; see Rejoin.
func (g *Game) Restore(c *Checkpoint) {
	g.Audio.Detach()
	g.endEpoch()
	g.Lua.Restore(c.lua)
	g.beginEpoch()
	if c.pixels != nil {
		g.Graphics.Textures.Restore(c.pixels)
	}
	g.Window.Rejoin()
}

// Rewind is Restore from anywhere: a Tool returns its error, or a Rescuer Resume. AtRest is called on arrival.
func (g *Game) Rewind(c *Checkpoint) error {
	g.history.target = c
	return errRewind
}

// Forget gives up a checkpoint, and frees what only it needed.
func (g *Game) Forget(c *Checkpoint) {
	g.Lua.Forget(c.lua)
	if c.pixels != nil {
		g.Graphics.Textures.Forget(c.pixels)
	}
}

// HistoryBytes is about how much memory all checkpoints take.
func (g *Game) HistoryBytes() int {
	return g.Lua.CheckpointBytes() + int(g.Graphics.Textures.SavedBytes())
}

func (g *Game) beginEpoch() {
	touch := g.history.objects.Touch
	g.VisitServices(touch)
	g.Driver.VisitState(touch)
	touch(&g.own)
	touch(&g.lastDraw)
	touch(&g.failure)
}

// Touch comes before a Tool changes an object that it did not get from a Lua value just now.
func (g *Game) Touch(pointer any) {
	if g.history.objects != nil {
		g.history.objects.Touch(pointer)
	}
}

func (g *Game) endEpoch() { g.Lua.Remember(&g.history, objectChanges{g.history.objects.Cut()}) }

// objectChanges is what one epoch did to Go's objects, as an entry of Lua's log.
type objectChanges struct{ *copier.Changes }

// Absorb implements undo.Absorber.
func (c objectChanges) Absorb(later undo.Saved) { c.Changes.Absorb(later.(objectChanges).Changes) }

// rest calls AtRest.
func (g *Game) rest(whole bool) error {
	g.history.resting = whole
	defer func() { g.history.resting = false }()
	return g.AtRest()
}

// arrive finishes a Rewind, and plays on.
func (g *Game) arrive() error {
	target := g.history.target
	g.history.target, g.script.ending = nil, nil
	g.leaving.Store(false)
	g.Lua.CancelInterrupt()
	g.Lua.SetDrawing(false)
	g.quitWasAsked()
	if g.Restore(target); g.Driver.GameOwnsLoop() {
		return g.follow(nil, vm.ErrSuspended)
	}
	return g.Driver.Resume()
}

// Rejoin ties a game whose answers have come from a recording to the machine again.
func (g *Game) Rejoin() {
	g.Driver.Rejoin()
	g.Window.Rejoin()
	g.StartReplayedThreads()
}
