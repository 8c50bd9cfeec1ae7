package timeline

import (
	"time"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// fault is the error that the run ends in, if it does.
type fault struct {
	place
	message string
	state   replay.Checkpoint // in which it was raised
	shown   *vm.Error         // while the game stands at it
	resume  bool
}

// passed forgets an error that the game has got beyond.
func (f *fault) passed(moment int64) {
	if f.message != "" && moment > f.moment {
		*f = fault{}
	}
}

// Failure is the error that the game stands at, or nil.
func (t *Timeline) Failure() *vm.Error { return t.fault.shown }

// ErrorTick is the tick of the error that the run ends in.
func (t *Timeline) ErrorTick() (tick int64, ok bool) { return t.fault.tick, t.fault.message != "" }

// Quit ends a run that stands at an error or in the past.
func (t *Timeline) Quit() { t.devices.closing = true }

// Closing reports whether that has been asked for, or the window closed there.
func (t *Timeline) Closing() bool { return t.devices.closing }

// CarryOn goes back to just before the error that the game stands at, and plays on from there.
func (t *Timeline) CarryOn() { t.fault.resume = true }

func (t *Timeline) watchErrors() {
	g := t.game
	report := g.Report
	g.Report = func(failure *vm.Error) {
		known := t.InPast() && t.fault.moment == t.moment && t.fault.message == failure.Message
		if !known {
			report(failure)
		}
		if !known && !t.ToolLua.running {
			t.noteFault(failure)
		}
	}
	if t.options.Stays {
		g.Rescuer = t
	}
}

func (t *Timeline) noteFault(failure *vm.Error) {
	g := t.game
	if t.fault.moment == t.moment && t.fault.message != "" && !t.InPast() {
		return // its handler has failed too
	}
	t.fault = fault{place: place{t.moment, t.restTick + 1}, message: failure.Message}
	if g.State() != nil && !t.InPast() {
		t.fault.state, t.hasTail, t.heard = stateOf(g), true, t.moment+1
		t.saveFault()
	}
}

// Rescue implements game.Rescuer.
func (t *Timeline) Rescue(failure *vm.Error) (next game.Recovery) {
	g := t.game
	t.fault.shown, t.goal = failure, nil
	t.setOutput()
	g.Audio.Silence()
	g.Driver.Steering.Hold(func() { next = t.waitAtFault() })
	t.fault.shown, t.fault.resume = nil, false
	return next
}

func (t *Timeline) waitAtFault() game.Recovery {
	for {
		if t.Attend() != nil || t.devices.closing || t.game.Driver.StopCalled() {
			return game.GiveUp
		}
		if t.fault.resume && t.restart == noRestart {
			if t.paused = false; t.History.best(place{t.moment, never}) == nil {
				t.BeforePlayingOn()
				t.fault = fault{}
				return game.Resume // its own loop has no rest to go back to
			}
			t.goal, t.diverged = &goal{place{t.moment, never}, true}, true
		}
		if to := t.goal; t.restart == noRestart && to != nil && (to.moment <= t.moment || to.tick < t.fault.tick) {
			if t.pursue() != nil && t.restart == noRestart {
				return game.Resume
			}
		}
		if t.restart != noRestart {
			return game.Restart
		}
		t.goal = nil
		time.Sleep(IdleInterval)
	}
}
