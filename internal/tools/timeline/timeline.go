// Package timeline lets a run go back and forth. It keeps the funnel's answers on a tape and a checkpoint
// now and then, and reaches any place by restoring an earlier checkpoint and playing on. It draws nothing
// and knows no key: the overlay and the debugger steer it.
//
// A rest is a point between two ticks, at which the game calls its AtRest.
// Places are counted in moments: the game loads during moment 0, and each rest begins the next. The game
// is at the present when its answers come from the machine, and otherwise in the past.
package timeline

import (
	"math"
	"time"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/replay"
)

const (
	// IdleInterval is how often a game that stands still is looked after.
	IdleInterval = 15 * time.Millisecond
	// seekingInterval is how often one that is seeking is.
	seekingInterval = 60 * time.Millisecond
	// never is a moment or a tick that no run reaches.
	never = math.MaxInt64
)

// Options are what differs between runs.
type Options struct {
	// Budget is the most bytes of history to keep.
	Budget int
	// Stays keeps the run open after an error, and at the end of a recording.
	Stays bool
	// Record, if set, names a file that is kept up to date with the run.
	Record string
	// Unrecordable says that something steers the game past the funnel, as a test does, so no file could replay the run.
	Unrecordable bool
}

// Timeline says where a run is, and takes it elsewhere. With Stays it is the game's Rescuer.
type Timeline struct {
	// Attendants are called at each rest, again and again while the game stands still, and now and then during a seek.
	Attendants []func() error
	// Followers are called once at each rest, whether the game is seeking or not.
	Followers []func()
	// Intercept, if set, sees each event first, and keeps those for which it is true.
	Intercept func(input.Event) bool
	// BeforePlayingOn, if set, is called at each rest that the game leaves other than to seek.
	BeforePlayingOn func()
	// Speed multiplies the pace at which the past is watched.
	Speed float64

	History History
	ToolLua ToolLua

	options  Options
	console  *game.Console
	tape     *replay.Tape
	game     *game.Game
	devices  devices
	recorder recorder
	review   *review // nil unless the tape is that of a recording, and the controls have not been taken
	fault    fault
	pacer    recording.Pacer
	attended time.Time // when the Attendants were last called

	position
	extent
	controls
}

// position is where the game is.
type position struct {
	moment   int64
	restTick int64 // at which the moment began
	midway   bool  // whether the game is between two rests
	jumped   bool  // whether the moment began at a checkpoint
	arrival  *stop // of the Rewind that is under way
}

// extent is how far the tape goes.
type extent struct {
	end      place // its last rest
	hasTail  bool  // whether it goes on from there, up to an error or a debugger's stop
	diverged bool  // whether the game has been changed since the tape's future was played
	limit    int64 // the moment in which the game quits, if it does so in the past
	heard    int64 // the first moment whose output has not been shown
}

type place struct{ moment, tick int64 }

// Attach gives a live run a timeline.
func Attach(setup *game.Setup, o Options) (*Timeline, error) {
	t := newTimeline(setup, replay.NewTape(recording.Describe(setup)), o)
	setup.Pacing.Outside.Tap = t.tape
	return t, t.recorder.follow(setup, o.Record)
}

func newTimeline(setup *game.Setup, tape *replay.Tape, o Options) *Timeline {
	t := &Timeline{Speed: 1, options: o, console: setup.Console, tape: tape, devices: newDevices(), extent: extent{limit: never}}
	t.History, t.ToolLua, t.recorder = History{tape: tape, console: setup.Console, budget: o.Budget}, ToolLua{tape: tape}, recorder{tape: tape}
	setup.Rewinds, setup.Files.Journal, setup.Restarting = true, &t.History.journal, hooks{t}.restarting
	setup.Pacing.Intercept, setup.Tools = hooks{t}.intercept, append(setup.Tools, hooks{t})
	return t
}

// Jumped reports whether this moment began with a checkpoint being restored.
func (p *position) Jumped() bool { return p.jumped }

// Midway reports whether the game is between two rests.
func (p *position) Midway() bool { return p.midway }

// Moment is the one that the game is in.
func (p *position) Moment() int64 { return p.moment }

// InPast reports whether the game's answers come from the tape.
func (t *Timeline) InPast() bool { return t.tape.Playing() }

// Tick is where the game is. An error counts as the tick after the last rest.
func (t *Timeline) Tick() int64 {
	if t.fault.shown != nil {
		return t.fault.tick
	}
	return t.game.Time.Tick()
}

// Last is the furthest tick that SeekTo can reach.
func (t *Timeline) Last() int64 {
	if t.hasTail {
		return t.end.tick + 1
	}
	return max(t.end.tick, t.Tick())
}

// Attend calls the Attendants once. A debugger that holds the game between two rests must, to keep its window alive.
func (t *Timeline) Attend() error {
	defer func() { t.attended = time.Now() }()
	t.game.Driver.Source.Listen()
	for _, attend := range t.Attendants {
		if err := attend(); err != nil {
			return err
		}
	}
	return nil
}

// setOutput lets through what the game has not shown yet, and what the user is watching.
func (t *Timeline) setOutput() {
	g, seeking := t.game, t.goal != nil
	g.Driver.Hurry(seeking)
	g.Graphics.Hide(seeking)
	g.Mute(t.InPast() && (seeking || t.moment < t.heard))
	if !seeking {
		t.heard = max(t.heard, t.moment+1)
	}
	if seeking || t.paused {
		g.Audio.Silence()
	} else {
		g.Audio.Resync()
	}
}
