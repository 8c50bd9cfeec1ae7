package debugger

import (
	"slices"

	"github.com/gamehost/gamehost/internal/tools/values"
)

// edit is a change that was made between two rests. The timeline has it from the next rest on, and
// within its moment it has to be made again at each replay.
type edit struct {
	finder
	frame  int
	source string
	made   bool // whether the game is past it
}

func (d *Debugger) noteEdit(frame int, source string) {
	d.watches.resync(d)
	if !d.line.InPast() {
		d.frontier = nil
	}
	d.edits = slices.DeleteFunc(d.edits, func(e *edit) bool { return e.moment > d.here.moment || e.moment == d.here.moment && !e.made })
	if d.line.Midway() {
		d.edits = append(d.edits, &edit{finder: finder{position: d.here, seen: d.here.nth + 1}, frame: frame, source: source, made: true})
	}
}

func (e *edit) redo(d *Debugger) {
	e.made = true
	if scope, err := scopeAmong(d.game, values.Stack(d.game, nil), e.frame); err == nil {
		d.line.ToolLua.Muted(func() { _, _ = scope.Evaluate(e.source) }) // it has been run in this very state before
		d.watches.resync(d)
	}
}
