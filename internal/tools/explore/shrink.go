package explore

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
)

// trial is an input, and a tick by which it has led to a fault.
type trial struct {
	events input.Script
	tick   int64
}

// trimmed leaves out the events that come too late to matter.
func (t trial) trimmed() trial {
	t.events = slices.DeleteFunc(slices.Clone(t.events), func(s input.Scripted) bool { return s.Tick > t.tick })
	return t
}

// after returns the events that are still to come at a tick.
func (t trial) after(tick int64) input.Script {
	return slices.DeleteFunc(slices.Clone(t.events), func(s input.Scripted) bool { return s.Tick <= tick })
}

// try plays a trial on from a checkpoint of that tick. The fault is nil unless it ends in the wanted one.
func (r *rig) try(ctx context.Context, from *game.Checkpoint, tick int64, wanted *fault, t trial, tickLimit time.Duration) (trial, *fault) {
	got, failed := errors.AsType[*fault](r.play(ctx, order{from, t.after(tick), t.tick + slack}, tickLimit))
	if !failed || !got.is(wanted) {
		return t, nil
	}
	return trial{t.events, r.tick() + 1}.trimmed(), got
}

// shrinker takes out of an input what its fault does not need: ever smaller runs of events, and then ticks.
type shrinker struct {
	rig       *rig
	fault     *fault
	tickLimit time.Duration
	best      trial

	// A checkpoint of the best trial, which spares playing what comes before a change.
	mark     *game.Checkpoint
	markTick int64
}

// shrink returns the best that it has when ctx ends.
func (s *shrinker) shrink(ctx context.Context) trial {
	defer s.dropMark()
	for before := (trial{}); ctx.Err() == nil && (len(before.events) != len(s.best.events) || before.tick != s.best.tick); {
		before = s.best
		for size := len(s.best.events); size > 0; size /= 2 {
			for first := 0; first < len(s.best.events) && ctx.Err() == nil; {
				if !s.removeEvents(ctx, first, min(first+size, len(s.best.events))) {
					first += size
				}
			}
		}
		for i := 0; i < len(s.best.events) && ctx.Err() == nil; i++ {
			s.removeTicks(ctx, i)
		}
	}
	return s.best
}

// removeEvents tries without those events and the time that they took, and then without only the events.
func (s *shrinker) removeEvents(ctx context.Context, first, end int) bool {
	events, changed := s.best.events, s.best.events[first].Tick
	if end < len(events) && events[end].Tick > changed {
		gone := changed - events[end].Tick
		if s.accept(ctx, changed, trial{slices.Concat(events[:first], events[end:].After(gone)), s.best.tick + gone}) {
			return true
		}
	}
	return s.accept(ctx, changed, trial{slices.Concat(events[:first], events[end:]), s.best.tick})
}

// removeTicks shortens the wait before an event.
func (s *shrinker) removeTicks(ctx context.Context, i int) {
	earliest := s.rig.startTick + 1
	if i > 0 {
		earliest = s.best.events[i-1].Tick + 1
	}
	for cut := s.best.events[i].Tick - earliest; cut > 0 && i < len(s.best.events); {
		events := s.best.events
		if !s.accept(ctx, earliest, trial{slices.Concat(events[:i], events[i:].After(-cut)), s.best.tick - cut}) {
			cut /= 2
		} else if i < len(s.best.events) {
			cut = min(cut, s.best.events[i].Tick-earliest)
		}
	}
}

// accept makes a trial the best if it has the fault. Up to the tick that is changed, it is the same as the best.
func (s *shrinker) accept(ctx context.Context, changed int64, t trial) bool {
	if t.events = playable(t.events); !s.moveMark(ctx, changed-1) {
		return false
	}
	t, got := s.rig.try(ctx, s.mark, s.markTick, s.fault, t, s.tickLimit)
	if got != nil {
		s.best = t
	}
	return got != nil
}

func (s *shrinker) moveMark(ctx context.Context, tick int64) bool {
	if s.mark == nil || s.markTick > tick {
		s.dropMark()
		s.mark, s.markTick = s.rig.start, s.rig.startTick
	}
	if s.markTick < tick {
		if s.rig.play(ctx, order{s.mark, s.best.after(s.markTick), tick}, s.tickLimit) != nil {
			return false
		}
		if s.rig.tick() == tick { // a frame may have several
			s.dropMark()
			s.mark, s.markTick = s.rig.game.Checkpoint(), tick
		}
	}
	return true
}

func (s *shrinker) dropMark() {
	if s.mark != nil && s.mark != s.rig.start && !s.rig.gone {
		s.rig.game.Forget(s.mark)
	}
	s.mark = nil
}

// playable leaves out what no device sends: a release of what is up, and a press of what is down.
func playable(events input.Script) input.Script {
	type control struct {
		device, name  string
		number, index int
	}
	down := map[control]bool{}
	return slices.DeleteFunc(events, func(s input.Scripted) bool {
		e := s.Event
		device, presses := strings.CutSuffix(string(e.Kind), "pressed")
		device, releases := strings.CutSuffix(device, "released")
		if e.Kind == input.TouchMoved {
			device = "touch"
		}
		c := control{device, e.Name, e.Device, e.Index}
		switch {
		case e.Kind == input.TouchMoved || e.Kind == input.KeyPressed && e.On:
			return !down[c]
		case !presses && !releases:
			return false
		}
		was := down[c]
		down[c] = presses
		return was == presses
	})
}
