package explore

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// The most moves in a row that find no new code, in a branch and in a walk.
	branchMoves = 12
	walkMoves   = 80
	// longWalkTicks is the longest that one game is played on, over many turns.
	longWalkTicks = 20_000
	// probes is how many keys are tapped in turn at one visit to a position.
	probes = 16
)

// strategy is a way to spend a turn. Each has a share of the time, and a turn that finds new code is free.
type strategy struct {
	share  time.Duration
	choose func(*worker) *position // nil if its pool is empty
	play   func(*worker, context.Context, *position) error
	spent  time.Duration // divided by the share
}

func newStrategies() []*strategy {
	code := func(w *worker) *position { return w.code.choose(w.moves.Rand) }
	values := func(w *worker) *position { return w.values.choose() }
	unprobed := func(w *worker) *position { return w.values.unprobed(len(w.moves.keys.every)) }
	modes := func(w *worker) *position { return w.modes.choose() }
	return []*strategy{
		{share: 8, choose: (*worker).longWalkStart, play: (*worker).longWalk},
		{share: 6, choose: code, play: (*worker).walk},
		{share: 2, choose: code, play: (*worker).branch},
		{share: 2, choose: code, play: (*worker).probe},
		{share: 2, choose: values, play: (*worker).walk},
		{share: 2, choose: values, play: (*worker).branch},
		{share: 3, choose: unprobed, play: (*worker).probe},
		{share: 1, choose: modes, play: (*worker).branch},
	}
}

func (w *worker) takeTurn(ctx context.Context) error {
	s := slices.MinFunc(w.strategies, func(a, b *strategy) int { return cmp.Compare(a.spent, b.spent) })
	from, began, discoveries := s.choose(w), time.Now(), w.discoveries
	if from == nil {
		from = w.code.choose(w.moves.Rand)
	}
	w.moves.longWait = int(float64(w.ticks.Load()) / float64(w.Jobs) / (10 * (w.elapsed().Seconds() + 1))) // a tenth of a second's worth
	err := s.play(w, ctx, from)
	if err != nil {
		w.moves.keys.endedGame()
	}
	if w.discoveries == discoveries {
		s.spent += time.Since(began) / s.share
	} else {
		from.tries.Store(0)
	}
	return err
}

// walk plays on and on, as a player would, and spends no time on values.
func (w *worker) walk(ctx context.Context, p *position) error {
	return w.move(ctx, p, walkMoves, false)
}

func (w *worker) longWalkStart() *position {
	if w.longWalkAt == nil && w.moves.IntN(2) == 0 {
		return w.root
	}
	return w.longWalkAt
}

// longWalk is a walk that goes on from the last one, since some of a game comes only with time.
func (w *worker) longWalk(ctx context.Context, p *position) error {
	const retries = 4 // on average, of a stretch in which the game ends
	last := w.longWalkAt
	if last == nil {
		w.longWalkEnd = p.tick + int64(w.moves.IntN(1+w.moves.IntN(longWalkTicks)))
	}
	err := w.walk(ctx, p)
	switch {
	case err != nil && w.moves.IntN(retries) > 0:
		return err
	case err == nil && w.rig.tick() < w.longWalkEnd:
		w.longWalkAt = w.keep()
	default:
		w.longWalkAt = nil
	}
	w.forget(last)
	return err
}

// branch makes a few moves, and looks at the values after each.
func (w *worker) branch(ctx context.Context, p *position) error {
	return w.move(ctx, p, branchMoves, true)
}

func (w *worker) move(ctx context.Context, p *position, most int, looks bool) error {
	from, err := w.reach(ctx, p)
	tick, scene, moves := p.tick, p.scene, 1+w.moves.IntN(1+w.moves.IntN(most))
	for left := moves; left > 0 && err == nil; left-- {
		events, until := w.moves.next(tick, scene)
		discoveries := w.discoveries
		if err = w.step(ctx, order{from, events, until}, looks); err != nil {
			break
		}
		if from, tick, scene = nil, w.rig.tick(), w.rig.places.scene(); w.discoveries > discoveries {
			left = moves + 1
		}
	}
	return err
}

// probe taps the next few keys, each from the position itself. That is cheap, and random moves could miss one for a long time.
func (w *worker) probe(ctx context.Context, p *position) error {
	if int(p.probed.Load()) >= len(w.moves.keys.every) {
		return w.branch(ctx, p)
	}
	for range probes {
		i := int(p.probed.Add(1)) - 1
		if i >= len(w.moves.keys.every) {
			break
		}
		from, err := w.reach(ctx, p) // each time, since a step may have needed the checkpoint's memory
		if err != nil {
			return err
		}
		events, until := w.moves.tapAfter(p.tick, w.moves.keys.every[i])
		if err := w.step(ctx, order{from, events, until}, true); err != nil {
			return err
		}
	}
	return nil
}
