package timeline

import (
	"slices"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// History is what a run keeps in order to go back: checkpoints, the tape and the journal of its saves. It holds them to a budget.
type History struct {
	stops
	tape      *replay.Tape
	journal   vfs.Journal
	console   *game.Console
	budget    int
	retention retention
	tapeRead  bool // whether the tape was read from a recording, and so does not count
}

// Before returns the latest moment with a checkpoint that is earlier than the given one, or 0.
func (h *History) Before(moment int64) int64 {
	if s := h.best(place{moment - 1, never}); s != nil {
		return s.moment
	}
	return 0
}

// Earliest is the first moment that the game can go back to.
func (h *History) Earliest() int64 {
	if h.tape.IsWhole() || len(h.list) == 0 {
		return 0
	}
	return h.list[0].moment
}

// Bytes is about how much memory it takes, less the objects that only it keeps alive.
func (h *History) Bytes() int { return h.game.HistoryBytes() + h.logBytes() }

// logBytes is the part that only dropping the oldest history frees.
func (h *History) logBytes() int {
	if h.tapeRead {
		return 0
	}
	return h.tape.Bytes() + h.journal.Bytes()
}

// keepIfDue makes a checkpoint at the rest that begins a moment, if the last is long ago or the game has been changed.
func (h *History) keepIfDue(moment int64) {
	if last := h.best(place{moment, never}); last == nil || h.pinNext || h.game.Time.Tick()-last.tick >= stopInterval {
		h.keep(moment, false)
	}
}

// keep returns the stop of the rest that the game is at, made anew if need be or if asked. It is nil where there can be none.
func (h *History) keep(moment int64, anew bool) *stop {
	if !h.game.CanRewindHere() {
		return nil
	}
	i, edited := h.after(moment), h.pinNext
	if i > 0 && h.list[i-1].moment == moment {
		if !anew && !edited {
			return h.list[i-1]
		}
		edited = edited || h.list[i-1].edited
		i--
		h.remove(i, i+1)
	}
	here := &stop{h.game.Checkpoint(), place{moment, h.game.Time.Tick()}, h.tape.Mark(), edited}
	h.list, h.pinNext = slices.Insert(h.list, i, here), false
	h.meetBudget(here)
	h.limitRetained(here)
	return here
}

func (h *History) meetBudget(here *stop) {
	for h.Bytes() > h.budget && len(h.list) > 2 {
		logIsLarge := h.logBytes() > h.budget/2
		if !logIsLarge && h.thin(here) {
			continue
		}
		if h.list[0] == here || !logIsLarge && h.list[1] == here {
			return
		}
		if h.dropFirst(); logIsLarge {
			h.dropLogBefore(h.list[0])
		}
	}
}

func (h *History) dropLogBefore(first *stop) {
	if h.tape.IsWhole() {
		h.console.Warn("the run's inputs have outgrown the memory for history, so its start is dropped and it can no longer be saved; see --history")
	}
	h.tape.DropBefore(first.mark.Frame)
	h.journal.DropBefore(first.moment)
}

// startFor returns the stop from which to play on to a place, or nil if only a restart leads there.
func (h *History) startFor(to place) *stop {
	from := h.best(to)
	if from == nil && len(h.list) > 0 && (!h.tape.IsWhole() || to.moment == never && h.hasStart()) {
		return h.list[0] // nothing lies before it but the loading, or what has been dropped
	}
	return from
}
