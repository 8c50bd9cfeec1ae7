// Package lovetimer binds love.timer.
package lovetimer

import (
	"time"

	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/run/gametime"
	"github.com/gamehost/gamehost/loop"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// Module is what these bindings can reach.
type Module struct {
	Time *gametime.Time
	// Driver is nil in a thread, which has no frames.
	Driver *driver.Driver
	Sleep  func(time.Duration)
}

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	gameTime := bind.Service(m.Time)
	loopDriver := bind.Service(m.Driver)
	r.Module("timer", bind.Functions{
		"getTime":  bind.GetNumber(gameTime, (*gametime.Time).Now),
		"getDelta": bind.GetNumber(gameTime, (*gametime.Time).Delta),
		"step":     bind.GetNumber(gameTime, (*gametime.Time).Step),
		"sleep":    m.timerSleep,
	})
	if m.Driver == nil {
		r.RefuseInThread("timer", "getFPS", "getAverageDelta")
		return
	}
	r.Module("timer", bind.Functions{
		"getFPS":          bind.GetNumber(loopDriver, (*driver.Driver).FPS),
		"getAverageDelta": bind.GetNumber(loopDriver, (*driver.Driver).AverageDelta),
	})
}

func (m *Module) timerSleep(c bind.Call) int {
	if seconds := c.Number(1); seconds > 0 {
		m.Sleep(loop.Seconds(seconds))
	}
	return 0
}
