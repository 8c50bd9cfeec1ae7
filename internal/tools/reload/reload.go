// Package reload brings a running game up to date with the files that its author saves, and waits for
// a fix when it fails. How one file's code is merged into a live state is the VM's business.
package reload

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/overlay"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
	"github.com/gamehost/gamehost/internal/tools/watch"
)

const confFile = "conf.lua"

// watcher is a game.Tool that acts when the game is at rest, or stands at an error.
type watcher struct {
	game.BaseTool
	files   fs.FS
	console *game.Console
	saves   *watch.Watcher
	line    *timeline.Timeline
	panel   *overlay.Overlay
	stop    context.CancelFunc
	running atomic.Pointer[vm.State] // for freeWhenStuck

	// These belong to the present start of the game.
	game     *game.Game
	scripts  *reloader.Reloader
	assets   *assetLog
	refused  map[string]error // the files whose last save could not be loaded
	pending  []string         // saved, and not loaded yet
	loadedIn map[string]int64 // the moment in which each was last reloaded
	loaded   int64            // the tick at which it began
}

// Attach adds reloading to a run that has the overlay.
func Attach(setup *game.Setup, line *timeline.Timeline, panel *overlay.Overlay) error {
	source := setup.Files.Game
	if info, err := os.Stat(source.Path); err != nil || !info.IsDir() {
		return fmt.Errorf("--watch needs a folder of files to watch, and %s is not one; unpack the archive first", setup.Path)
	}
	saves, err := watch.New(source.Path, setup.Console.Warn)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	w := &watcher{files: source.FS, console: setup.Console, saves: saves, line: line, panel: panel, stop: stop}
	go w.freeWhenStuck(ctx)
	line.Attendants, line.BeforePlayingOn, panel.Watching = append(line.Attendants, w.attend), w.catchUp, true
	setup.Tools = append(setup.Tools, w)
	return nil
}

func (w *watcher) Begin(g *game.Game) {
	w.game, w.scripts, w.assets = g, values.Scripts(g), newAssetLog(g)
	w.refused, w.pending, w.loadedIn, w.loaded = map[string]error{}, nil, map[string]int64{}, g.Time.Tick()
	w.scripts.Adopt = adoptWorld
	followMade(g, w.scripts)
	w.running.Store(g.Lua)
}

func (w *watcher) Close() error {
	w.stop()
	return w.saves.Close()
}

// saved leaves out empty files, since an editor may empty a file some time before it writes it.
func (w *watcher) saved() []string {
	return slices.DeleteFunc(w.saves.Saved(), func(name string) bool {
		info, err := fs.Stat(w.files, name)
		return err != nil || info.Size() == 0
	})
}

func (w *watcher) attend() error {
	switch failure := w.line.Failure(); {
	case failure != nil:
		w.awaitFix(failure)
	case !w.line.Seeking() && !w.line.Midway():
		w.scripts.Idle()
		if w.pending = append(w.pending, w.saved()...); len(w.pending) > 0 {
			w.catchUp()
		}
	}
	return nil
}

// catchUp loads the files that have been saved: just now, or later in the run than where the game is.
func (w *watcher) catchUp() {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(w.loadedIn)) {
		if w.loadedIn[name] > w.line.Moment() && !slices.Contains(w.pending, name) {
			names = append(names, name)
		}
	}
	if names, w.pending = append(names, w.pending...), nil; len(names) == 0 {
		return
	}
	w.line.Edit(func() bool {
		w.scripts.Idle()
		w.scripts.ForgetFailures()
		return w.reloadAll(names)
	})
	if !w.line.Paused() {
		return
	}
	if err := w.line.Redraw(); err != nil {
		w.panel.Banner = err.Error()
	}
}

func (w *watcher) tellKept(name string, why error) {
	fmt.Fprintf(w.console, "gamehost: kept the old %s: %s\n", name, strings.Join(strings.Fields(why.Error()), " "))
}

func (w *watcher) reloadAll(names []string) (changed bool) {
	for _, name := range names {
		delete(w.loadedIn, name)
		changed = w.reload(name) || changed
		if err := w.refused[name]; err != nil {
			w.tellKept(name, err)
		}
	}
	w.panel.Banner = ""
	for _, name := range slices.Sorted(maps.Keys(w.refused)) {
		// It may have needed what another file has now brought.
		if changed && !slices.Equal(names, []string{name}) {
			w.reload(name)
		}
		if err := w.refused[name]; err != nil {
			w.panel.Banner = fmt.Sprintf("Kept the old %s: %v", name, err)
		}
	}
	return changed
}

func (w *watcher) reload(name string) (changed bool) {
	if name == confFile {
		fmt.Fprintf(w.console, "gamehost: %s takes effect at the next start; F5 restarts, and F10 also replays\n", confFile)
		return false
	}
	done, err := w.load(name)
	if callback := w.game.Love.Field("reloaded"); err == nil && !vm.IsNil(callback) && (done.changed || !w.scripts.Knows(name)) {
		done.changed = true
		if _, err = w.game.Lua.Call(callback, vm.String(name)); err != nil {
			err = fmt.Errorf("love.reloaded failed: %w", err)
		}
	}
	if err != nil {
		w.refused[name] = err
		return false
	}
	switch {
	case done.Stale > 0:
		fmt.Fprintf(w.console, "gamehost: reloaded %s; %d closures lack a local that their new code uses, and keep the old\n", name, done.Stale)
	case done.changed || w.refused[name] != nil:
		fmt.Fprintf(w.console, "gamehost: reloaded %s\n", name)
	}
	for _, line := range done.Lingering {
		fmt.Fprintf(w.console, "gamehost: what line %d of the old %s did is not undone until a restart (F5)\n", line, name)
	}
	if delete(w.refused, name); done.changed {
		w.loadedIn[name] = w.line.Moment()
		w.line.Reloaded(name)
	}
	return done.changed
}
