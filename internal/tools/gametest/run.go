package gametest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// stage is what a test needs of one start of the game.
type stage struct {
	rest     string            // what t.restart has packed, or "" for the test's own function
	recorded *replay.Recording // the recording that the game starts with
}

// testRun is the game.Tool that runs one stage of a test between a game's frames.
type testRun struct {
	game.BaseTool
	stage
	suite   *suite
	test    *test
	session *game.Session
	prelude *recording.Prelude
	inputs  func(recorded *replay.Recording) (*recording.Prelude, error)

	viewer *viewer // nil unless the test is shown

	game    *game.Game
	harness *Harness
	counted []*vm.Coverage // of each start
	progress

	// The result, which the first end of the test decides.
	decided  bool
	failure  error
	expected bool   // whether the test has accepted the way that the game ended
	next     *stage // that the test has asked for
}

// progress is how far a test has got. It goes back and forth with a timeline, as the test's Lua does.
type progress struct {
	begun   bool
	waitsAt string // the "file:line" at which the test last let the game run
	due     int64  // the tick that the test waits for
	replays bool   // whether it waits in t.replay
	over    bool
	events  input.Script // that it has yet to give to the game
}

// change must be called before the progress is changed.
func (r *testRun) change() { vm.Keep(r.game.Lua, &r.progress) }

// play returns why the test failed.
func (r *testRun) play(ctx context.Context, saves vfs.Store) (err error) {
	setup := r.suite.sandbox()
	setup.Stdout, setup.Files.Store, setup.Args, setup.Seed = &r.test.output, saves, r.test.args, cmp.Or(r.test.seed, setup.Seed)
	if r.recorded != nil {
		if r.prelude, err = recording.StartWith(&setup, r.recorded); err != nil {
			return err
		}
	}
	r.inputs = func(recorded *replay.Recording) (*recording.Prelude, error) {
		return recording.Inputs(ctx, r.suite.setup, recorded)
	}
	var device window.Device
	if setup.Tools = append(setup.Tools, r); r.suite.Window == nil {
		device = window.NewHeadless(setup.Console.Warn)
	} else if device, err = r.showIn(r.suite.Window, &setup); err != nil {
		return err
	}
	r.session = game.NewSession(setup, device)
	err = r.session.Run(ctx)
	switch {
	case r.failure != nil || r.expected || r.decided && r.viewer != nil:
		return r.failure
	case !game.Quitted(err):
		return gameError{err}
	case r.decided:
		return nil
	case r.viewer != nil && r.viewer.leaves:
		return errUnfinished
	}
	return errQuit
}

// Begin is called again if a recording restarts the game. The test then starts afresh, and waits for the rest of it.
func (r *testRun) Begin(g *game.Game) {
	if r.suite.tally != nil {
		r.counted = append(r.counted, g.Lua.Cover())
	}
	r.game, r.harness, r.begun, r.replays = g, NewHarness(g), false, false
	r.harness.offer("screenshot", r.suite.pictures.screenshot(g, r.test.file, &r.test.output))
	r.harness.offer("post", r.post)
	g.Driver.Source.Inner = r.takeEvents
	r.harness.offer("replay", r.replay)
	g.Report = func(*vm.Error) {} // it is reported as the test's result
}

// post returns what is wrong with the event, if anything.
func (r *testRun) post(c vm.Call) int {
	event, err := input.ParseEvent(c.Text(1))
	if err != nil {
		c.Push(vm.String(err.Error()))
		return 1
	}
	r.change()
	r.events = r.events.With(input.Script{{Tick: r.game.Time.Tick() + 1, Event: event}})
	return 0
}

func (r *testRun) takeEvents(tick int64) []input.Event {
	if len(r.events) == 0 || r.events[0].Tick > tick {
		return nil
	}
	r.change()
	return r.events.Due(tick, nil)
}

func (r *testRun) Frame() error {
	if !r.game.Driver.Playing() || r.over {
		return nil
	}
	if !r.begun {
		if err := r.begin(); err != nil {
			return r.finish(err)
		}
	}
	if r.prelude != nil && r.prelude.Over() {
		r.session.Once = true
	} else if r.prelude != nil && r.replays {
		return nil
	}
	if r.game.Time.Tick() < r.due {
		return nil
	}
	return r.proceed()
}

func (r *testRun) begin() error {
	others := slices.DeleteFunc(slices.Clone(r.suite.invariants), func(file string) bool { return file == r.test.file })
	if err := r.harness.Declare(append(others, r.test.file)); err != nil {
		return err
	}
	body := vm.Number(r.test.index)
	r.change()
	if r.begun = true; r.rest != "" {
		body = vm.String(r.rest)
	}
	_, err := r.harness.call("begin", body)
	return err
}

// proceed runs the test until it waits or is over.
func (r *testRun) proceed() error {
	r.change()
	results, err := r.harness.call("proceed")
	request, argument := text(results[0]), results[1]
	switch {
	case err != nil || request == "pass":
		return r.finish(err)
	case request == "fail":
		return r.finish(errors.New(text(argument)))
	case request == "record":
		return r.finish(nil)
	case request == "restart" && r.prelude != nil:
		return r.finish(fmt.Errorf("%s: a game that began with a recording has no saves to restart with; replay the file that \"gamehost inputs\" makes of it", text(results[2])))
	case request == "restart":
		r.next = &stage{rest: text(argument)}
		return r.finish(nil)
	}
	ticks, _ := vm.AsNumber(argument)
	r.due, r.replays, r.waitsAt = r.game.Time.Tick()+int64(ticks), request == "replay", text(results[2])
	return nil
}

func (r *testRun) finish(failure error) error {
	r.change()
	if r.over = true; !r.decided {
		r.decided, r.failure = true, failure
	}
	if r.viewer != nil && r.viewer.stay() {
		return nil
	}
	return game.ErrLeave
}

func (r *testRun) Ticked() error {
	if len(r.suite.invariants) == 0 || !r.begun || r.over {
		return nil
	}
	if err := r.harness.Check(); err != nil {
		return r.finish(fmt.Errorf("%w\n%s: the test was waiting here, at tick %d", err, r.waitsAt, r.game.Time.Tick()))
	}
	return nil
}

// Close adds what has run to the suite's coverage.
func (r *testRun) Close() error {
	for _, counted := range r.counted {
		for _, file := range counted.Files {
			r.suite.tally.Add(file)
		}
	}
	return nil
}

// End lets a test that expects the game's end go on, to look at what is left.
func (r *testRun) End(g *game.Game) error {
	if !r.begun || r.over || g.Driver.StopCalled() {
		return nil
	}
	var kind, detail vm.Value
	quit, quits := errors.AsType[*driver.Quit](g.Ended)
	switch failure, failed := errors.AsType[*vm.Error](g.Ended); {
	case failed:
		kind, detail = vm.String("error"), vm.String(failure.Message)
	case quits && quit.Restart:
		kind, detail = vm.String("quit"), vm.String("restart")
	case quits:
		kind, detail = vm.String("quit"), vm.Number(quit.Status)
	default:
		return nil
	}
	results, err := r.harness.call("gameOver", kind, detail)
	if r.expected = vm.Truthy(results[0]) || quits && r.atEndOfReplay(); r.expected {
		_ = r.proceed() // the game is leaving already
	}
	return err
}
