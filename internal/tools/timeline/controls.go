package timeline

import "github.com/gamehost/gamehost/internal/run/replay"

// controls are what the user has asked for, and the game has yet to do.
type controls struct {
	paused  bool
	steps   int // ticks to take at the present
	deliver bool
	goal    *goal
	restart restartKind
}

// Paused reports whether the game waits at each rest.
func (c *controls) Paused() bool { return c.paused }

// Pause makes it do so, or with false play on: from the tape in the past, and live at the present.
func (c *controls) Pause(paused bool) { c.paused, c.steps = paused, 0 }

// Step pauses the game after its next tick.
func (t *Timeline) Step() {
	if t.paused = true; t.InPast() || t.goal != nil {
		t.SeekBy(1)
	} else {
		t.steps++
	}
}

// Deliver lets a game that is paused at the present hear its events.
func (t *Timeline) Deliver() { t.deliver = !t.InPast() }

type restartKind int

const (
	noRestart restartKind = iota
	afresh
	replaying
)

// Restart starts the game again, as a new run. A recording plays from its start.
func (t *Timeline) Restart() {
	if t.restart, t.goal, t.paused = afresh, nil, false; t.review != nil {
		t.restart = replaying
	}
}

// Replay starts the game again from its files as they are now, and plays the same inputs up to where it is.
func (t *Timeline) Replay() {
	if !t.tape.IsWhole() {
		t.console.Warn(replay.ErrNotWhole.Error())
		return
	}
	t.restart, t.goal, t.diverged = replaying, &goal{place: place{t.moment, never}}, true
	if t.moment == 0 {
		t.Restart()
	}
	t.tape.DropChecks(0)
	if t.recorder.renew(); t.review != nil {
		t.review.StopComparing()
	}
}
