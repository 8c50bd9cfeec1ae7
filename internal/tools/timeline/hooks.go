package timeline

import (
	"time"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// hooks is the side of a Timeline that the game calls, as a game.Tool and at each rest. It carries out what the user has asked for.
type hooks struct{ *Timeline }

// Begin implements game.Tool.
func (t hooks) Begin(g *game.Game) {
	t.game, t.arrival, t.midway = g, nil, true
	t.History.stops, t.ToolLua.game, t.ToolLua.undo = stops{game: g, since: t.moment}, g, nil
	g.AtRest, g.Ending, g.Driver.Source.Taken = t.rest, t.quitting, t.noteTaken
	if t.review != nil {
		t.review.Follow(g)
	}
	g.Graphics.Textures.MakeRoom = t.History.dropFirst
	t.watchErrors()
	t.setOutput()
}

// Frame implements game.Tool.
func (t hooks) Frame() error {
	t.tape.Frame()
	if t.review != nil {
		return t.review.frame()
	}
	return t.recorder.frame(t.game.Time.Tick())
}

// Ticked implements game.Tool.
func (t hooks) Ticked() error {
	tick := t.game.Time.Tick()
	if tick%replay.HashInterval != 0 {
		return nil
	}
	if same := t.tape.Check(tick, recording.Hash(t.game)); t.review != nil {
		return t.review.checked(same)
	}
	return nil
}

// End implements game.Tool.
func (t hooks) End(g *game.Game) error {
	if g.State() == nil {
		return nil
	}
	if t.review != nil {
		t.review.conclude(t.devices.closing || g.Driver.StopCalled())
		return nil
	}
	return t.recorder.finish(g, func() ending { return t.ending(true) })
}

// Close implements game.Tool.
func (t hooks) Close() error { return t.recorder.close() }

func (t hooks) rest() error {
	t.midway = false
	defer func() { t.midway = true }()
	t.jumped = t.arrival != nil
	if s := t.arrival; s != nil {
		t.arrival, t.moment = nil, s.moment
		t.tape.Seek(s.mark)
	} else if t.moment++; t.InPast() && t.History.pinnedAt(t.moment) != nil {
		return t.rewind(t.History.pinnedAt(t.moment))
	}
	t.restTick = t.game.Time.Tick()
	t.fault.passed(t.moment)
	t.settle()
	t.History.keepIfDue(t.moment)
	for _, follow := range t.Followers {
		follow()
	}
	var err error
	t.game.Driver.Steering.Hold(func() { err = t.wait() })
	if err == nil {
		t.playOn()
	}
	return err
}

// wait returns when the game is to play on.
func (t hooks) wait() error {
	for d := t.game.Driver; ; {
		if err := t.pursue(); err != nil {
			return err
		}
		if t.goal != nil && time.Since(t.attended) < seekingInterval || !t.InPast() && d.InFrame() && t.goal == nil && !t.paused {
			return nil
		}
		if err := t.Attend(); err != nil {
			return err
		}
		if err := t.obey(); err != nil {
			return err
		}
		switch {
		case t.goal != nil && t.goal.fresh:
		case t.goal != nil || t.steps > 0 || t.deliver || !t.paused && !t.IsOver():
			return nil
		case !t.InPast() && (d.StopCalled() || d.Source.Waiting(input.Quit) || d.Source.Waiting(input.Resize)):
			t.deliver = true
			return nil
		default:
			t.paused = true
			t.game.Audio.Silence()
			t.pacer.Reset()
			time.Sleep(IdleInterval)
		}
	}
}

// obey acts on what the Attendants have asked for.
func (t hooks) obey() error {
	switch {
	case t.restart == afresh:
		t.ToolLua.undoRedraw()
		return game.ErrRestart
	case t.restart == replaying:
		return &driver.Quit{Restart: true}
	case t.InPast() && (t.devices.closing || t.game.Driver.StopCalled()):
		return t.leavePast()
	}
	t.settle()
	return nil
}

func (t hooks) playOn() {
	g := t.game
	t.ToolLua.undoRedraw()
	if t.goal == nil && t.BeforePlayingOn != nil {
		t.BeforePlayingOn()
		t.settle()
	}
	switch {
	case t.steps > 0:
		t.steps--
		g.Driver.Steering.Step()
	case t.deliver:
		g.Driver.Steering.Deliver()
	case t.InPast() && t.goal == nil && t.Speed > 0:
		t.pacer.Wait(g, t.Speed)
	}
	t.deliver = false
	t.setOutput()
}

// restarting is called between two starts of the game, which may also be the game's own doing.
func (t hooks) restarting(d *driver.Driver) {
	kind := t.restart
	switch t.restart = noRestart; kind {
	case noRestart:
		return
	case afresh:
		t.tape.Erase()
		t.History.journal.DropBefore(never)
		t.recorder.renew()
		t.end, t.hasTail, t.diverged, t.heard = place{}, false, false, 0
		t.devices.past = nil
	case replaying:
		t.tape.Seek(replay.Mark{})
	}
	t.moment, t.restTick, t.limit, t.fault = 0, 0, never, fault{}
	t.pacer.Reset()
	d.Reset(kind == afresh)
}

// quitting keeps a game that quits in the past from ending the run.
func (t hooks) quitting(end error) error {
	if quit, _ := end.(*driver.Quit); !t.InPast() || quit.Restart || t.review != nil && !t.options.Stays || t.moment == 0 { //nolint:errorlint // it is given bare
		return end
	}
	t.limit = t.moment
	return t.Jump(t.moment)
}

// leavePast ends the run from the present if it can, so that it is the newest state which love.quit saves.
func (t hooks) leavePast() error {
	if t.game.Driver.StopCalled() {
		t.game.WindUp()
	}
	if t.History.present == nil {
		return game.ErrLeave
	}
	t.game.Driver.Source.Inbox.Post(t.devices.takeClosing()...)
	t.goal = nil
	return t.rewind(t.History.present)
}

// intercept keeps what the user does from a game in the past, or at an error.
func (t hooks) intercept(e input.Event) bool {
	t.devices.follow(e)
	if t.Intercept != nil && t.Intercept(e) {
		return true
	}
	if !t.InPast() && t.fault.shown == nil {
		return false
	}
	t.devices.withhold(e, t.end.moment)
	return true
}

func (t hooks) noteTaken(events []input.Event) {
	if !t.InPast() {
		t.devices.noteTaken(events, t.moment)
	}
}
