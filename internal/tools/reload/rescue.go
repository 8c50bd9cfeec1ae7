package reload

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// awaitFix looks after a game that stands at an error, until a save may have mended it.
func (w *watcher) awaitFix(failure *vm.Error) {
	names := w.saved()
	// A file that the game has not loaded may be the one that it missed, but a log is no fix.
	mayFix := slices.ContainsFunc(names, func(name string) bool {
		return path.Ext(name) == ".lua" || strings.Contains(failure.Message, path.Base(name))
	})
	// A game that never got through a tick has no state worth keeping, and may need its love.load.
	if mayFix && w.game.Time.Tick() <= w.loaded+1 {
		fmt.Fprintln(w.console, "gamehost: restarted")
		w.line.Restart()
		return
	}
	w.pending = append(w.pending, names...)
	if len(names) == 0 {
		return
	}
	var changed bool
	var refusal error
	w.line.ToolLua.Look(func() { changed, refusal = w.try(w.pending) })
	if refusal == nil {
		if changed || mayFix {
			w.line.CarryOn()
		}
		return
	}
	shown := &vm.Error{Message: refusal.Error()}
	if inLua, ok := errors.AsType[*vm.Error](refusal); ok {
		shown.Chunk, shown.Line = inLua.Chunk, inLua.Line
	}
	w.panel.ShowRefusal(shown)
}

// try loads files to see whether they can be. One that fails gets a second chance after the others.
func (w *watcher) try(names []string) (changed bool, refusal error) {
	w.scripts.ForgetFailures()
	var failed []string
	for _, name := range names {
		done, err := w.load(name)
		if changed = changed || done.changed; err != nil {
			failed = append(failed, name)
		}
	}
	for _, name := range failed {
		if _, err := w.load(name); err != nil {
			w.tellKept(name, err)
			return changed, err
		}
	}
	return changed, nil
}
