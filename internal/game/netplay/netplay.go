// Package netplay plays a game as one side of a match. It guesses the input that has not come, goes back when a
// guess was wrong, and lets only confirmed ticks print, save or quit. It knows nothing of how players meet.
//
// The game runs on a simulated clock and draws once a tick, so that it is a function of the match's terms, input and
// answers alone. A step is the way from one of its rests to the next, which is one tick unless it scales time.
package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/run/match"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/loop"
)

// Options are one player's.
type Options struct {
	Keys Keys
	// Record, if set, gets a recording of the confirmed ticks.
	Record io.Writer
	// Keep is given the recording of a match whose states differ, unless there is a Record, and says where it is.
	Keep func(recording []byte, player int) string
}

// Side is the game.Tool that plays a match.
type Side struct {
	Options
	// Farewell says who has ended the match by leaving it, if another player has.
	Farewell string

	match   *match.Match
	terms   match.Terms
	player  int
	console *game.Console
	game    *game.Game

	rollback
	pace    pace
	local   localInput
	effects effects
	pause   pause
	window  *sharedWindow

	reads    int  // of pixels, in this step
	stopping bool // whether the game has been told to end
	failed   bool // whether an error has ended it
}

// Attach makes a run one side of a Match that is ready. The run must use the device that is returned.
func Attach(setup *game.Setup, device window.Device, m *match.Match, o Options) (*Side, window.Device, error) {
	s := &Side{Options: o, match: m, console: setup.Console}
	s.terms, s.player = m.Terms()
	t, pacing := s.terms, &setup.Pacing
	setup.Seed, setup.Path, setup.Args, setup.Files.Game.Name, setup.Files.Fused = &t.Seed, t.Path, t.Args, t.Identity, t.Fused
	setup.Rewinds, setup.SimulatedAudio, setup.Isolated, setup.Stdin, setup.GoModules = true, true, true, strings.NewReader(""), nil

	_, simulated := pacing.Clock.(*loop.SimulatedClock)
	s.pace = pace{clock: loop.NewSimulatedClock(float64(loop.DefaultConfig().Rate)), flatOut: simulated && pacing.Headless}
	s.local = localInput{player: s.player, script: pacing.Script}
	pacing.Clock, pacing.FollowRate, pacing.Ticks, pacing.Frames, pacing.Script = s.pace.clock, true, t.Ticks, t.Frames, nil
	pacing.Outside, pacing.Intercept = funnel.Funnel{Tap: tap{s}, Sealed: true, Shared: true}, s.intercept

	if err := s.effects.attach(setup, s); err != nil {
		return nil, nil, err
	}
	setup.Restarting, setup.Tools = s.restarting, append(setup.Tools, s)
	s.window = newSharedWindow(device, s)
	return s, s.window, nil
}

// Begin implements game.Tool.
func (s *Side) Begin(g *game.Game) {
	s.game, s.stopping = g, s.stopping || s.failed
	g.AtRest, g.Ending = s.rest, s.ending
	g.Driver.Hurry(!s.failed)
	s.window.layer.Attach(g.Graphics)
	report := g.Report
	g.Report = func(failure *vm.Error) {
		if !s.certain() {
			g.Abort(s.goBack())
		}
		s.failed = true
		s.match.Finish(g.Time.Tick(), 0)
		g.Driver.Hurry(false)
		s.show(true)
		report(failure)
	}
}

// restarting keeps the joysticks, which the game that has ended hands to the next.
func (s *Side) restarting(d *driver.Driver) {
	s.stale = nil
	d.Source.Listen()
}

// ending lets the game quit only in a confirmed tick.
func (s *Side) ending(end error) error {
	if !s.certain() {
		return s.goBack()
	}
	return end
}

// Frame implements game.Tool.
func (s *Side) Frame() error {
	s.effects.tape.Frame()
	return nil
}

// Ticked implements game.Tool.
func (s *Side) Ticked() error {
	hash := recording.Hash(s.game)
	s.effects.hashes = append(s.effects.hashes, uint32(hash^hash>>32))
	if tick := s.game.Time.Tick(); tick%replay.HashInterval == 0 {
		s.effects.tape.Check(tick, recording.Hash(s.game))
	}
	return nil
}

// End implements game.Tool.
func (s *Side) End(g *game.Game) error {
	g.Graphics.Hide(false)
	settled := g.Files.Settle()
	s.effects.release(s.effects.mark(g))
	last := replay.Checkpoint{Tick: g.Time.Tick()}
	if g.State() != nil {
		last.Hash = g.State().Hash()
	}
	s.match.Finish(last.Tick, last.Hash)
	all := s.match.Settle()
	err := cmp.Or(settled, s.effects.endRecording(s.effects.copy, last))
	switch over := s.match.Over(); {
	case over == nil && all && !s.failed:
		fmt.Fprintf(s.console, "gamehost: the match ended after %d ticks in state %016x, the same for all\n", last.Tick, last.Hash)
	case over == nil:
	case over.Why == match.Differs:
		return errors.Join(game.Failf("player %d's state differs from the host's after tick %d; %s", over.Player, over.Tick, s.keep(last)), err)
	case over.Why == match.Left:
		s.sayFarewell(over.Player)
	default:
		return errors.Join(&game.Failure{Reason: over.Reason}, err)
	}
	return err
}

func (s *Side) sayFarewell(player int) {
	if player != s.player && s.Farewell == "" {
		s.Farewell = fmt.Sprintf("player %d has left the match", player)
		fmt.Fprintln(s.console, "gamehost:", s.Farewell)
	}
}

func (s *Side) keep(last replay.Checkpoint) string {
	if s.Record != nil {
		return "replay each player's recording to there"
	}
	file, err := s.effects.wholeRecording(s.effects.tape.Header, last)
	if err != nil {
		return fmt.Sprint("there is no recording: ", err)
	}
	return s.Keep(file, s.player)
}

// TakeCrash returns a recording that ends where an error is being raised. A state that is not sound is not looked at.
func (s *Side) TakeCrash(g *game.Game, sound bool) ([]byte, error) {
	header, last := s.effects.tape.Header, replay.Checkpoint{Tick: g.Time.Tick()}
	if header.Crash = true; sound && g.State() != nil {
		last.Hash = g.State().Hash()
	}
	return s.effects.wholeRecording(header, last)
}

// Close implements game.Tool. The game has closed its files by now.
func (s *Side) Close() error {
	if !s.guessing.Load() {
		s.effects.commit(s.effects.saves.Mark())
	}
	return s.effects.failure
}
