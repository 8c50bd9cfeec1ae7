package timeline

import (
	"github.com/gamehost/gamehost/internal/run/driver"
)

// goal is the first rest at or after a moment, or after a tick.
type goal struct {
	place
	fresh bool // whether it has yet to choose where to start from
}

// SeekTo pauses the game after a tick. At Last or beyond that is the present, or the error that ends the run.
func (t *Timeline) SeekTo(tick int64) {
	if t.review != nil && !t.options.Stays {
		tick = min(tick, t.Last()-1) // its last tick would close the window
	} else if tick >= t.Last() {
		tick = never
	}
	t.Pause(true)
	t.goal = &goal{place{never, max(tick, 0)}, true}
}

// SeekBy is SeekTo, by some ticks from where the game is or is going.
func (t *Timeline) SeekBy(ticks int64) { t.SeekTo(t.Target() + ticks) }

// Target is the tick that a seek is on its way to, or else Tick.
func (t *Timeline) Target() int64 {
	if t.goal == nil {
		return t.Tick()
	}
	return min(t.goal.tick, t.Last())
}

// Seeking reports whether the game is on its way somewhere.
func (t *Timeline) Seeking() bool { return t.goal != nil }

// Jump sends the game to the start of a moment. From between two rests, end the script with the error.
func (t *Timeline) Jump(moment int64) error {
	t.goal = &goal{place{moment, never}, true}
	if !t.midway || t.fault.shown != nil {
		return nil
	}
	if !t.InPast() {
		t.hasTail, t.heard = true, t.moment+1
	}
	return t.pursue()
}

// Scan makes the game play on unseen and unheard until Arrive, or the present.
func (t *Timeline) Scan() {
	t.goal = &goal{place: place{never, never}}
	t.setOutput()
}

// Arrive ends a seek or a Scan where the game is.
func (t *Timeline) Arrive() {
	t.goal = nil
	t.pacer.Reset()
	t.setOutput()
}

// pursue takes the next step to the goal. Its error is that of a Rewind or a restart.
func (t *Timeline) pursue() error {
	to := t.goal
	if to == nil {
		return nil
	}
	if to.fresh {
		if err := t.depart(to); err != nil {
			return err
		}
	}
	if t.moment >= to.moment || t.game.Time.Tick() >= to.tick || !t.InPast() || t.IsOver() {
		t.Arrive()
		t.History.keep(t.moment, false)
		if t.paused && !t.midway && t.game.Driver.Undrawn() {
			_ = t.ToolLua.redraw(true) // an error has been reported, and comes again if a recorded frame has it
		}
	}
	return nil
}

// depart goes to the best checkpoint for a goal, unless playing on from here is better.
func (t *Timeline) depart(to *goal) error {
	to.fresh = false
	behind := t.midway || t.moment >= to.moment || t.game.Time.Tick() > to.tick
	if behind && !t.InPast() && !t.midway {
		t.ToolLua.undoRedraw()
		t.History.present = t.History.keep(t.moment, true)
	}
	switch from := t.History.startFor(to.place); {
	case from != nil && (behind || from.moment > t.moment):
		return t.rewind(from)
	case behind && t.tape.IsWhole():
		t.restart = replaying
		return &driver.Quit{Restart: true}
	}
	return nil
}

func (t *Timeline) rewind(to *stop) error {
	t.ToolLua.forgetRedraw()
	t.arrival, t.fault.shown = to, nil
	t.game.Audio.Silence()
	return t.game.Rewind(to.Checkpoint)
}

// IsOver reports whether the past has nothing further to play.
func (t *Timeline) IsOver() bool { return t.InPast() && t.moment >= t.limit }
