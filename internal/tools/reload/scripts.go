package reload

import (
	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind"
	"github.com/gamehost/gamehost/physics"
)

// adoptWorld lets an edit of the gravity given to newWorld keep the bodies.
func adoptWorld(fresh, live vm.Value) func() {
	next, isWorld := luabind.ObjectIn[*physics.World](fresh)
	world, isLive := luabind.ObjectIn[*physics.World](live)
	if !isWorld || !isLive || world.Destroyed() || next.Destroyed() || next.BodyCount() > 0 {
		return nil
	}
	return func() {
		_ = world.SetGravity(next.Gravity()) // newWorld has accepted it
		world.SetSleepingAllowed(next.SleepingAllowed())
		for body := range world.Bodies() {
			body.SetAwake(true)
		}
	}
}

// reloaded is what load did.
type reloaded struct {
	changed bool // false if the game has not loaded the file, or has the same text already
	reloader.Result
}

// load brings the game up to date with a script or an asset. After an error the game is as it was.
func (w *watcher) load(name string) (done reloaded, err error) {
	if !w.scripts.Knows(name) {
		done.changed, err = w.assets.reload(name)
		return done, err
	}
	source, err := w.game.Files.Read(name)
	if done.changed = err == nil && w.scripts.Differs(source, name); done.changed {
		done.Result, err = w.scripts.Reload(source, name)
	}
	return done, err
}
