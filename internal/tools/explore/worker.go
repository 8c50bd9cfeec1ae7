package explore

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
)

const (
	// poolSize is how many positions a worker keeps for their values, and again for their modes.
	poolSize = 400
	// firstTickLimit is how long a tick may take before it is suspected of hanging, until slower ones have been seen.
	firstTickLimit = 250 * time.Millisecond
	// startStretch is how many ticks of a start are played between two looks for something new.
	startStretch = 60
)

// worker searches with one game.
type worker struct {
	*search
	index     int
	rig       *rig
	moves     *mover
	watch     *valueWatch
	tickLimit time.Duration

	// Positions with a new value, and with a new combination of modes. There are too many to play in each worker's game.
	values, modes pool
	root          *position
	checkpoints   map[*position]*game.Checkpoint
	oldest        []*position // those that have a checkpoint, or had one
	longWalkAt    *position   // where the last long walk stopped, or nil
	longWalkEnd   int64
	strategies    []*strategy
	discoveries   int // how many positions with new code it has found

	// The branch under way: its last position, and what has been played since.
	at     *position
	played input.Script
}

func newWorker(s *search, index int) *worker {
	random := rand.New(rand.NewPCG(uint64(*s.setup.Seed), uint64(index)))
	return &worker{
		strategies: newStrategies(),
		search:     s, index: index, moves: newMover(random, s.words), watch: newValueWatch(&s.seen), tickLimit: min(firstTickLimit, s.Hang),
	}
}

// work returns errOver when the time is up.
func (w *worker) work(ctx context.Context) error {
	err := w.load(ctx)
	defer func() { w.rig.close() }()
	if f, ok := errors.AsType[*fault](err); ok { // no input is needed
		if !w.findings.claim(f) {
			return errOver
		}
		return w.report(w.rig, f, nil, w.rig.tick()+1)
	} else if errors.Is(err, errQuit) {
		return errors.New("the game quits before its first tick is over, so there is nothing to explore")
	} else if err != nil {
		return err
	}
	w.startClock()
	searching, cancel := context.WithTimeout(ctx, w.Time-w.elapsed())
	defer cancel()
	for next := w.index; err == nil; next += w.Jobs {
		if next < len(w.Starts) {
			err = w.follow(searching, w.Starts[next])
		} else {
			err = w.takeTurn(searching)
		}
		if f, ok := errors.AsType[*fault](err); ok {
			err = w.investigate(ctx, f, append(w.at.since(nil), w.played...), w.rig.tick()+1)
		} else if errors.Is(err, errQuit) {
			err = nil
		}
		if err == nil && w.rig.gone {
			err = w.load(searching)
		}
	}
	return err
}

// load starts the worker's game, or starts it anew.
func (w *worker) load(ctx context.Context) (err error) {
	if w.rig != nil {
		w.rig.close()
	}
	if w.rig, err = newRig(ctx, w.search); err != nil {
		return err
	}
	w.root = &position{tick: w.rig.startTick, scene: w.rig.places.scene()}
	w.checkpoints, w.oldest, w.values, w.modes = map[*position]*game.Checkpoint{}, nil, nil, nil
	w.longWalkAt, w.moves.lists = nil, listsOfKeys(w.rig.game.Lua)
	w.newCode()
	w.watch.look(w.rig.game)
	w.code.add(w.root)
	return nil
}

// reach returns a checkpoint of a position, after playing there if this game has none.
func (w *worker) reach(ctx context.Context, p *position) (*game.Checkpoint, error) {
	w.at, w.played = p, nil
	known := p
	for known.parent != nil && w.checkpoints[known] == nil {
		known = known.parent
	}
	from := w.checkpoints[known]
	if known.parent == nil {
		from = w.rig.start
	}
	if known == p {
		return from, nil
	}
	if err := w.rig.play(ctx, order{from, p.since(known), p.tick}, w.tickLimit); err != nil {
		return nil, err
	}
	return w.remember(p), nil
}

// follow plays one of the inputs that the user gave.
func (w *worker) follow(ctx context.Context, start input.Script) error {
	w.at, w.played = w.root, nil
	last, from := start.End(), w.rig.start
	start = slices.DeleteFunc(slices.Clone(start), func(s input.Scripted) bool { return s.Event.Kind == input.Quit })
	for i := range start {
		start[i].Tick = max(start[i].Tick, w.root.tick+1)
	}
	for tick := w.root.tick; tick < last; tick, from = w.rig.tick(), nil {
		until := min(tick+startStretch, last)
		due, _ := slices.BinarySearchFunc(start, until+1, func(s input.Scripted, tick int64) int { return int(s.Tick - tick) })
		if err := w.step(ctx, order{from, start[:due:due], until}, true); err != nil {
			return err
		}
		start = start[due:]
	}
	if from == nil {
		w.code.add(w.keep())
	}
	return nil
}

// countValues ranks a new count of visits to some code: as a value of a variable that has had this many.
const countValues = 40

// step plays an order, and keeps the position that it leads to if that has new code, or if it looks, new values.
func (w *worker) step(ctx context.Context, o order, looks bool) error {
	w.played = append(w.played, o.events...)
	if err := w.rig.play(ctx, o, w.tickLimit); err != nil {
		return err
	}
	var (
		changed  *variable
		newModes bool
	)
	if looks {
		var modes uint64
		changed, modes = w.watch.look(w.rig.game)
		newModes = w.seen.add(feature{of: modes})
	}
	newCode, newCount := w.newCode()
	if newCount && (changed == nil || changed.values > countValues) {
		changed = &variable{values: countValues}
	}
	switch {
	case newCode:
		w.code.add(w.keep())
		w.moves.keys.foundCode()
		w.discoveries++
	case changed != nil:
		kept := w.keep()
		kept.changed, kept.ordinal = changed, changed.values
		w.addTo(&w.values, kept)
	case newModes:
		w.addTo(&w.modes, w.keep())
	}
	return nil
}

// newCode reports whether the last stretch ran what no worker has run, or ran something more often.
func (w *worker) newCode() (code, count bool) {
	for _, f := range w.rig.counter.take() {
		if w.seen.add(f) {
			code, count = code || f.bucket == reached || f.bucket == notTaken, true
		}
	}
	return code, count
}

// keep makes a position of the present.
func (w *worker) keep() *position {
	w.at, w.played = &position{parent: w.at, events: w.played, tick: w.rig.tick(), scene: w.rig.places.scene()}, nil
	w.remember(w.at)
	return w.at
}

func (w *worker) addTo(p *pool, kept *position) {
	if *p = append(*p, kept); len(*p) > poolSize {
		w.forget(p.dropWorst())
	}
}

// remember makes the checkpoint of the present position, at the cost of the oldest if memory is short.
func (w *worker) remember(p *position) *game.Checkpoint {
	for len(w.oldest) > 0 && w.rig.game.HistoryBytes() > historyBytes/w.Jobs {
		w.forget(w.oldest[0])
		w.oldest = w.oldest[1:]
	}
	if len(w.oldest) > 2*len(w.checkpoints) {
		w.oldest = slices.DeleteFunc(w.oldest, func(old *position) bool { return w.checkpoints[old] == nil })
	}
	w.checkpoints[p], w.oldest = w.rig.game.Checkpoint(), append(w.oldest, p)
	return w.checkpoints[p]
}

func (w *worker) forget(p *position) {
	if checkpoint := w.checkpoints[p]; checkpoint != nil {
		if !w.rig.gone {
			w.rig.game.Forget(checkpoint)
		}
		delete(w.checkpoints, p)
	}
}
