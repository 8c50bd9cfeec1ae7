package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/gametest"
)

const (
	watchInterval = 25 * time.Millisecond
	// stopTime is how long a script that has been interrupted may take to stop, before its game is given up.
	stopTime = time.Second
	// busyAllowance is how many times longer a hang may have to last on a machine that gives it little processor time.
	busyAllowance = 6
	// maxOverrun is how many ticks a game's own loop may run past its order without a place for a checkpoint.
	maxOverrun = 600
)

var (
	errQuit         = errors.New("the game quit")
	errOver         = errors.New("the search is over")
	errNoCheckpoint = errors.New("the game's love.run presents its frames from inside a call of the host's, so it cannot be rewound")
)

// rig is a sandboxed game that plays only while its owner waits in play. Between two plays the owner may use it.
type rig struct {
	game.BaseTool
	game    *game.Game
	counter *counter
	places  *placeLog
	// start is the first checkpoint, and startTick its tick. There is a picture by then.
	start     *game.Checkpoint
	startTick int64
	// gone is set once the game can play no more.
	gone bool

	search  *search
	harness *gametest.Harness // nil if there are no invariants
	loaded  bool
	opening int64 // the tick at which a test would begin
	order   order
	ticks   int64 // since the last stop

	orders chan order
	stops  chan error
	ended  chan error
	cancel context.CancelFunc
	closed <-chan struct{}
	watch  *time.Ticker
	lua    atomic.Pointer[vm.State]
	rests  atomic.Int64
	halted atomic.Bool
}

// order is a stretch to play.
type order struct {
	from   *game.Checkpoint // nil to carry on, which a game that has ended cannot
	events input.Script
	until  int64
}

// newRig loads the game and plays its first tick. The error is one of play's.
func newRig(ctx context.Context, s *search) (*rig, error) {
	life, cancel := context.WithCancel(context.Background())
	r := &rig{
		search: s, order: order{until: 1}, watch: time.NewTicker(watchInterval), cancel: cancel, closed: life.Done(),
		orders: make(chan order), stops: make(chan error), ended: make(chan error, 1),
	}
	setup := s.setup.Sandboxed()
	setup.Rewinds, setup.Once, setup.Tools = true, true, append(setup.Tools, r)
	go func() { r.ended <- game.RunHeadless(life, setup) }()
	if err := r.wait(ctx, loadTime); err != nil {
		return r, err
	}
	r.start, r.startTick = r.game.Checkpoint(), r.tick()
	return r, nil
}

func (r *rig) tick() int64 { return r.game.Time.Tick() }

// play returns nil if the game got to the order's last tick, and otherwise errQuit, a *fault, errOver
// if ctx has ended, or what keeps the game from running. A tick that outlasts tickLimit is a hang.
func (r *rig) play(ctx context.Context, o order, tickLimit time.Duration) error {
	if r.gone || ctx.Err() != nil {
		return errOver
	}
	r.halted.Store(false)
	r.orders <- o
	return r.wait(ctx, tickLimit)
}

func (r *rig) wait(ctx context.Context, tickLimit time.Duration) error {
	rests, since, interrupted := r.rests.Load(), time.Now(), false
	var worked float64 // by the process, when the tick under way was first seen
	for {
		select {
		case stop := <-r.stops:
			r.game.Lua.CancelInterrupt()
			return r.explain(stop, interrupted)
		case end := <-r.ended:
			if r.gone = true; interrupted {
				return r.explain(end, true)
			} else if game.Quitted(end) {
				return errQuit
			}
			return end
		case <-r.watch.C:
		}
		r.halted.Store(ctx.Err() != nil)
		worked = cmp.Or(worked, vm.ProcessTime())
		switch stalled, lua := time.Since(since), r.lua.Load(); {
		case r.rests.Load() != rests:
			rests, since, worked = r.rests.Load(), time.Now(), 0
		case interrupted && stalled > stopTime: // it waits for something, such as a channel
			r.cancel()
		case !interrupted && lua != nil && stalled > tickLimit && (tickLimit != r.search.Hang || r.hadItsTime(stalled, vm.ProcessTime()-worked)):
			interrupted, since = true, time.Now()
			lua.Interrupt(game.StuckMessage)
		case errors.Is(ctx.Err(), context.Canceled):
			r.close()
			return errOver
		}
	}
}

// hadItsTime keeps a slow tick on a busy machine from being reported as a hang. The seconds are of all workers' processor time.
func (r *rig) hadItsTime(stalled time.Duration, seconds float64) bool {
	limit, workers := r.search.Hang, min(r.search.Jobs, runtime.GOMAXPROCS(0))
	return stalled > busyAllowance*limit || seconds > limit.Seconds()*float64(workers)/2
}

func (r *rig) explain(stop error, interrupted bool) error {
	failure, failed := errors.AsType[*vm.Error](stop)
	broken, breaks := errors.AsType[*gametest.Broken](stop)
	switch {
	case interrupted && (failed || r.gone):
		return faultOfHang(failure, r.counter.busiest(), r.search.Hang)
	case failed:
		return faultOfError(failure)
	case breaks:
		return faultOfInvariant(broken)
	}
	return stop
}

func (r *rig) close() {
	if r.cancel(); !r.gone {
		<-r.ended //nolint:errcheck // how a game that was told to leave did so is of no interest
	}
	r.gone = true
	r.watch.Stop()
}

// The rest runs on the game's goroutine.

// Begin implements game.Tool.
func (r *rig) Begin(g *game.Game) {
	r.game, r.counter, r.places = g, newCounter(g.Lua.Cover(), r.search.tally), followPlaces(g)
	if len(r.search.invariants) > 0 {
		r.harness = gametest.NewHarness(g)
	}
	g.Report, g.Rescuer, g.AtRest = func(*vm.Error) {}, r, r.atRest
	g.Ending = func(error) error { return r.stop(errQuit) }
	g.Graphics.Hide(true)
	r.lua.Store(g.Lua)
}

func (r *rig) atRest() error {
	r.rests.Add(1)
	r.counter.scan()
	if !r.loaded {
		if r.loaded, r.opening = true, r.tick(); r.harness != nil {
			if err := r.harness.Declare(r.search.invariants); err != nil {
				return r.stop(fmt.Errorf("cannot read the invariants: %s", err.Error()))
			}
		}
	}
	switch left := r.order.until - r.tick(); {
	case r.halted.Load():
		return r.stop(errOver)
	case left < -maxOverrun:
		return r.stop(errNoCheckpoint)
	case left <= 0 && r.game.CanRewindHere() && !r.game.Driver.InFrame():
		return r.stop(nil)
	case left == 1:
		r.places.begin()
	}
	return nil
}

// Ticked implements game.Tool.
func (r *rig) Ticked() error {
	if r.ticks++; r.harness == nil || !r.loaded {
		return nil
	}
	if err := r.harness.Check(); err != nil {
		return r.stop(err)
	}
	return nil
}

// Close implements game.Tool.
func (r *rig) Close() error {
	if r.counter != nil {
		r.counter.addToTally()
	}
	return nil
}

// Rescue implements game.Rescuer.
func (r *rig) Rescue(failure *vm.Error) game.Recovery {
	if errors.Is(r.stop(failure), game.ErrLeave) {
		return game.GiveUp
	}
	return game.Resume
}

// stop hands the game to the owner until the next order.
func (r *rig) stop(why error) error {
	r.places.end()
	r.search.ticks.Add(r.ticks)
	r.ticks = 0
	select {
	case r.stops <- why:
	case <-r.closed:
		return game.ErrLeave
	}
	select {
	case r.order = <-r.orders:
	case <-r.closed:
		return game.ErrLeave
	}
	r.counter.scan() // what ran up to an error is no news about the next stretch
	r.counter.take()
	if r.game.Driver.Source.Script = r.order.events; r.order.from != nil {
		return r.game.Rewind(r.order.from)
	}
	if r.order.until-r.tick() == 1 {
		r.places.begin()
	}
	return nil
}
