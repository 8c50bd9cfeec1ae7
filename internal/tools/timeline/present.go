package timeline

import (
	"fmt"

	"github.com/gamehost/gamehost/internal/device/input"
)

// settle moves the end of the tape along with the present, and brings a game that has reached it back to life.
func (t *Timeline) settle() {
	switch {
	case !t.InPast():
	case t.review != nil:
		if t.review.staysAt(t.game.Time.Tick()) {
			t.limit = min(t.limit, t.moment)
		}
		return
	case t.moment < t.end.moment || t.moment == t.end.moment && t.hasTail && !t.diverged:
		return
	case t.moment == t.end.moment && t.hasTail:
		t.takeBackSaves()
		t.rejoin(t.devices.tail)
	default:
		t.rejoin(nil)
	}
	if t.end.moment != t.moment {
		t.devices.tail = t.devices.tail[:0]
	}
	t.end, t.hasTail = place{t.moment, t.game.Time.Tick()}, false
	t.History.journal.SetMoment(t.moment)
}

// TakeControl makes where the game is the present. What came after it is dropped, saves included.
func (t *Timeline) TakeControl() {
	g := t.game
	if t.midway || !t.InPast() {
		return
	}
	t.ToolLua.undoRedraw()
	if t.review != nil {
		t.review, t.History.tapeRead, g.Driver.Ticks, g.Driver.Frames = nil, false, 0, 0
		t.tape.Header.Ticks, t.tape.Header.Frames, t.tape.Header.Crash, t.tape.Header.Unfinished = 0, 0, false, false
		if err := g.Files.AdoptReplayed(); err != nil {
			g.Warn(err.Error())
		}
	}
	if g.Threads.Used() {
		g.Warn("threads do not go back: they and their channels carry on from where they were")
	}
	t.takeBackSaves()
	t.goal, t.fault = nil, fault{}
	t.rejoin(nil)
	t.Pause(false)
	t.settle()
}

// Reclaim goes live between two rests, where a debugger left the present.
func (t *Timeline) Reclaim() {
	if t.InPast() && t.review == nil {
		t.rejoin(nil)
		t.hasTail = false
		t.setOutput()
	}
}

func (t *Timeline) takeBackSaves() {
	backup, err := t.game.Files.TakeBack(t.moment)
	if err != nil {
		t.game.Warn(err.Error())
	}
	if backup != "" {
		fmt.Fprintf(t.console, "gamehost: the saves are as they were at tick %d; the later ones are in %s\n", t.game.Time.Tick(), backup)
	}
}

// rejoin lets the machine answer again. The game hears first of what its devices have done meanwhile.
func (t *Timeline) rejoin(again []input.Event) {
	g := t.game
	if t.moment < t.end.moment {
		t.recorder.stale = true
	}
	t.History.dropAfter(t.moment)
	t.tape.Branch(g.Time.Tick())
	t.History.present, t.diverged, t.limit = nil, false, never
	g.Driver.Source.Inbox.Post(t.devices.catchUp(g.Input, t.moment, again)...)
	t.devices.tail = nil
	g.Rejoin()
}

// LastResize is the latest that the window has had, or the zero Event.
func (t *Timeline) LastResize() input.Event { return t.devices.lastResize() }
