package timeline

import "github.com/gamehost/gamehost/internal/base/memory"

// minRetained keeps a small budget from mistaking the ups and downs of the heap for history.
const minRetained = 32 << 20

// retention measures the objects that only checkpoints keep alive. A checkpoint counts what it has saved, but
// that may be one pointer to a large object which the game has dropped, and only the collector can tell.
//
// Each field is about how much of the uncounted memory would be left after giving up checkpoints in one way.
type retention struct {
	// thinned includes dropped objects that changed during their life: thinning hands on the changes, and so keeps them.
	thinned int
	dropped int
}

// uncounted is the memory that is alive beside the saved changes: the game's own, and what they retain.
func (h *History) uncounted() int {
	return int(memory.Live()) + int(h.game.Graphics.Textures.Bytes()) - h.game.Lua.CheckpointBytes() - h.logBytes()
}

// limitRetained gives up half of the checkpoints once they may retain the rest of the budget, or half of it.
// If memory grows by half as much again in spite of thinning, it is the oldest that go.
func (h *History) limitRetained(here *stop) {
	r, now := &h.retention, h.uncounted()
	if r.dropped == 0 {
		*r = retention{now, now}
	}
	r.thinned, r.dropped = min(r.thinned, now), min(r.dropped, now)
	switch room := max(h.budget-h.Bytes(), h.budget/2, minRetained); {
	case now-r.dropped > room*3/2:
		h.dropOlderHalf(here)
		r.dropped = h.remainder(now)
		r.thinned = r.dropped
	case now-r.thinned > room:
		h.thinByHalf(here)
		r.thinned = h.remainder(now)
	}
}

// remainder follows the loss of half of the checkpoints. The other half is taken to retain as much as that has freed.
func (h *History) remainder(before int) int {
	h.game.Graphics.Textures.Collect()
	after := h.uncounted()
	return max(after-max(before-after, 0), 1)
}

func (h *History) thinByHalf(here *stop) {
	for range len(h.list) / 2 {
		h.thin(here)
	}
}

// dropOlderHalf halves the time that the checkpoints before here cover.
func (h *History) dropOlderHalf(here *stop) {
	for middle := (h.list[0].tick + here.tick) / 2; h.list[0] != here && h.list[0].tick <= middle; {
		h.dropFirst()
	}
}
