// Package loveevent binds love.event, and turns events into the arguments of their handlers.
package loveevent

import (
	"github.com/gamehost/gamehost/internal/device/event"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovefs"
	"github.com/gamehost/gamehost/luabind/internal/lovejoystick"
	"github.com/gamehost/gamehost/luabind/internal/lovethread"
	"github.com/gamehost/gamehost/luabind/internal/message"
)

// Module is what these bindings can reach.
type Module struct {
	Events *event.Queue
	// Driver is nil in a thread, which can only push.
	Driver     *driver.Driver
	Filesystem *lovefs.Module
	Joysticks  *lovejoystick.Module
	Thread     *lovethread.Module
	// WillPump is called when a script asks for new events.
	WillPump func(vm.Call)
	// PolledQuit is called when a script takes a quit event from the queue.
	PolledQuit func()

	registry *bind.Registry
}

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	m.registry = r
	r.Module("event", bind.Functions{"push": m.eventPush, "quit": m.eventQuit})
	if m.Driver == nil {
		r.RefuseInThread("event", "pump", "poll", "poll_i", "wait", "clear")
		return
	}
	next := r.Function(m.eventNext)
	r.Module("event", bind.Functions{
		"pump":  m.eventPump,
		"poll":  func(c bind.Call) int { return c.PushValues(next) },
		"wait":  m.eventWait,
		"clear": func(bind.Call) int { m.Events.Clear(); return 0 },
	}).SetField("poll_i", next)
}

// eventPump also stands for the end of a frame in a game's own loop, which need never present one.
func (m *Module) eventPump(c bind.Call) int {
	if m.Driver.GameOwnsLoop() {
		_ = m.Filesystem.Files.Settle() // what fails is tried again, and reported, at exit
	}
	m.WillPump(c.Call)
	m.Driver.Pump()
	return 0
}

func (m *Module) eventPush(c bind.Call) int {
	c.Check(m.Thread.PushEvent(c.Text(1), message.Args(c, 2)...))
	return c.PushBool(true)
}

func (m *Module) eventQuit(c bind.Call) int {
	c.Check(m.Thread.PushEvent(string(input.Quit), message.Arg(c, 1)))
	return c.PushBool(true)
}

func (m *Module) eventNext(c bind.Call) int {
	e, ok := m.Events.Poll()
	if !ok {
		return 0
	}
	if e.Name == string(input.Quit) {
		m.PolledQuit()
	}
	return c.PushValues(m.Values(e)...)
}

func (m *Module) eventWait(c bind.Call) int {
	for {
		m.eventPump(c)
		if results := m.eventNext(c); results > 0 || !m.Driver.Idle() {
			return results
		}
	}
}

// Values returns the name of an event and the arguments of its handler.
func (m *Module) Values(e event.Event) []vm.Value {
	values := append([]vm.Value{vm.String(e.Name)}, message.AllToLua(m.registry, e.Args)...)
	for arg := range e.Device.Args {
		if arg.Type != input.StatusArg || arg.Number != 0 {
			values = append(values, m.deviceValue(arg))
		}
	}
	return values
}

func (m *Module) deviceValue(arg input.Arg) vm.Value {
	switch arg.Type {
	case input.TextArg:
		return vm.String(arg.Text)
	case input.FlagArg:
		return vm.Bool(arg.Flag)
	case input.TouchArg:
		return m.registry.Lua.LightUserdata(int(arg.Number))
	case input.JoystickArg:
		return m.Joysticks.JoystickValue(int(arg.Number))
	case input.FileArg:
		return m.Filesystem.DroppedFile(arg.Text)
	case input.DirectoryArg:
		m.Filesystem.Files.Drop(arg.Text)
		return vm.String(arg.Text)
	}
	return vm.Number(arg.Number)
}
