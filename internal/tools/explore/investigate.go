package explore

import (
	"context"
	"errors"
	"time"

	"github.com/gamehost/gamehost/internal/device/input"
)

const (
	// leastShrinking is the time for shrinking one input, unless a quarter of the search's is more.
	leastShrinking = 10 * time.Second
	// slack is how many ticks later than before a fault may come in a shrunk input.
	slack = 30
)

// investigate shrinks the input of a fault that is new, and reports it if a fresh game has it too. It
// finishes that even if the search's time is up. If ctx ends, what it has is reported untried.
func (w *worker) investigate(ctx context.Context, f *fault, events input.Script, tick int64) error {
	if !w.findings.claim(f) {
		if f.kind == hang { // which the search would otherwise spend its time waiting for
			w.tickLimit = max(w.tickLimit/2, watchInterval)
		}
		return nil
	}
	found := trial{events, tick}.trimmed()
	if f.kind == hang && !w.rig.gone && !w.stillHangs(ctx, f, found) {
		w.tickLimit = min(4*w.tickLimit, w.Hang)
		return w.findings.settle(f, nil)
	}
	shrinking, cancel := context.WithTimeout(ctx, max(leastShrinking, w.Time/4))
	defer cancel()
	shrunk := (&shrinker{rig: w.rig, fault: f, tickLimit: w.tickLimit, best: found}).shrink(shrinking)
	for _, t := range []trial{shrunk, found} {
		fresh, err := newRig(ctx, w.search)
		var again *fault
		if err == nil {
			t, again = fresh.try(ctx, nil, fresh.startTick, f, t, w.Hang)
		}
		switch {
		case again != nil:
			defer fresh.close()
			return w.report(fresh, again, t.events, t.tick)
		case ctx.Err() != nil:
			fresh.close()
			return errors.Join(w.report(fresh, f, t.events, t.tick), errOver)
		}
		fresh.close()
	}
	if f.kind == hang {
		w.tickLimit = w.Hang
	}
	return w.findings.settle(f, nil)
}

// stillHangs gives a suspected tick more time. Only the fresh game gives it all.
func (w *worker) stillHangs(ctx context.Context, f *fault, t trial) bool {
	from, tick := w.rig.start, w.rig.startTick
	if near := w.checkpoints[w.at]; near != nil {
		from, tick = near, w.at.tick
	}
	_, again := w.rig.try(ctx, from, tick, f, t, min(4*w.tickLimit, w.Hang))
	return again != nil
}
