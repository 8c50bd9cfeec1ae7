package game

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
)

// Session is one run of a game, across its restarts.
type Session struct {
	Setup
	driver  *driver.Driver
	current atomic.Pointer[Game]
	muted   atomic.Bool
}

// NewSession prepares a run in a window, real or not.
func NewSession(setup Setup, device window.Device) *Session {
	s := &Session{Setup: setup}
	s.Tools = append([]Tool{&saving{}}, s.Tools...)
	pacing := setup.Pacing
	pacing.Device, pacing.Warn = device, s.Console.Warn
	pacing.Simulate = func(step time.Duration, simulated bool) { s.current.Load().simulate(step, simulated) }
	for _, tool := range s.Tools {
		pacing.Observers = append(pacing.Observers, tool)
	}
	s.driver = driver.New(pacing)
	return s
}

// RunHeadless is Run with no window.
func RunHeadless(ctx context.Context, setup Setup) error {
	return NewSession(setup, window.NewHeadless(setup.Console.Warn)).Run(ctx)
}

// play runs the game, and again for as long as it asks for a restart.
func (s *Session) play() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.faulted(cause)
		}
		err = s.first(err, s.CloseTools())
	}()
	for {
		g := s.begin()
		restart, err := g.play()
		g.leaving.Store(true)
		if !restart || s.Once || s.driver.Finished() {
			for _, tool := range s.Tools {
				err = s.first(err, tool.End(g))
			}
			return s.first(err, g.close())
		}
		g.KeepDevices()
		if err := g.close(); err != nil {
			s.Console.Warn(err.Error())
		}
		if s.Restarting != nil {
			s.Restarting(s.driver)
		}
	}
}

// first returns the earlier error if there is one, and then warns of the later, which may be a save or a file that is lost.
func (s *Session) first(earlier, later error) error {
	if earlier != nil && later != nil {
		s.Console.Warn(later.Error())
	}
	return cmp.Or(earlier, later)
}

func (s *Session) begin() *Game {
	g := s.newGame()
	s.current.Store(g)
	for _, tool := range s.Tools {
		tool.Begin(g)
	}
	if s.driver.AtRest = nil; g.AtRest != nil {
		s.driver.AtRest = func() error { return g.rest(true) }
	}
	return g
}

// Inspect gives look a headless game in which only the host's own Lua has run.
func Inspect(setup Setup, look func(*Game) error) error {
	g := NewSession(setup, window.NewHeadless(setup.Console.Warn)).begin()
	err := g.boot()
	if err == nil {
		err = look(g)
	}
	return errors.Join(err, g.close())
}

// ReadConf runs conf.lua and no other script, and gives look the window's title and the table.
func ReadConf(ctx context.Context, setup Setup, look func(title string, t vm.Table) error) error {
	s := NewSession(setup, window.NewHeadless(setup.Console.Warn))
	g := s.begin()
	done := make(chan error, 1)
	go func() {
		found, err := g.configure()
		if err != nil {
			err = Failf("cannot read the game's settings: %v", err)
		} else {
			err = look(found.title, found.table)
		}
		done <- errors.Join(err, g.close())
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		s.interrupt(StuckMessage)
		return context.Cause(ctx)
	}
}
