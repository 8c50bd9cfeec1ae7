package lovewindow

import (
	"errors"

	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// fullscreenTypes stand for whether the fullscreen is exclusive.
var fullscreenTypes = bind.NewEnum("fullscreen type", map[string]bool{"desktop": false, "exclusive": true})

func (m *Module) openWindowMode(r *bind.Registry) {
	r.Module("window", bind.Functions{
		"getMode":       m.windowGetMode,
		"setMode":       m.windowSetMode,
		"updateMode":    m.windowUpdateMode,
		"getFullscreen": m.windowGetFullscreen,
		"setFullscreen": m.windowSetFullscreen,
		"getVSync":      func(c bind.Call) int { return c.PushInts(m.Window.Mode().VSync) },
		"setVSync":      m.windowSetVSync,
		"setPosition":   m.windowSetPosition,
	})
}

// checkDisplay ends the game if there is no display, since no script can make up for that.
func (m *Module) checkDisplay(c bind.Call, err error) {
	if errors.Is(err, window.ErrNoDisplay) {
		m.End(c.Call, err)
	}
	c.Check(err)
}

func (m *Module) refuseCanvas(c bind.Call, function string) {
	if m.Graphics.Target.Current().Canvas != nil {
		c.Errorf("love.window.%s cannot be called while a Canvas is active in love.graphics.", function)
	}
}

func (m *Module) applyMode(c bind.Call, mode window.Mode) int {
	m.checkDisplay(c, m.Window.SetMode(mode))
	return c.PushBool(true)
}

func (m *Module) windowSetMode(c bind.Call) int {
	mode := window.DefaultMode()
	mode.Width, mode.Height = c.Int(1), c.Int(2)
	m.settingsArg(c, 3, &mode)
	m.refuseCanvas(c, "setMode")
	return m.applyMode(c, mode)
}

func (m *Module) windowUpdateMode(c bind.Call) int {
	mode := m.Window.Requested()
	if c.IsTable(1) {
		m.settingsArg(c, 1, &mode)
	} else {
		mode.Width, mode.Height = c.Int(1), c.Int(2)
		m.settingsArg(c, 3, &mode)
	}
	m.refuseCanvas(c, "setMode")
	return m.applyMode(c, mode)
}

func (m *Module) windowGetMode(c bind.Call) int {
	mode, status := m.Window.Mode(), m.Window.Status()
	mode.Fullscreen = m.Window.Fullscreen()
	flags, given := vm.AsTable(c.Arg(1))
	if !given {
		flags = c.Lua().NewTable(0, len(settings))
	}
	for _, s := range settings {
		flags.SetField(s.name, s.get(&mode, status))
	}
	return c.PushInts(mode.Width, mode.Height) + c.PushValues(flags.Value())
}

func (m *Module) windowGetFullscreen(c bind.Call) int {
	return c.PushBool(m.Window.Fullscreen()) + fullscreenTypes.Push(c, m.Window.Mode().Exclusive)
}

// changeMode changes part of the mode of a window that is open, and pushes whether it is.
func (m *Module) changeMode(c bind.Call, change func(*window.Mode)) int {
	mode := m.Window.Requested()
	change(&mode)
	if !m.Window.IsOpen() {
		return c.PushBool(false)
	}
	if m.Graphics.Target.Current().Canvas != nil && !c.Lenient() {
		m.refuseCanvas(c, "setMode")
	}
	return m.applyMode(c, mode)
}

func (m *Module) windowSetFullscreen(c bind.Call) int {
	m.refuseCanvas(c, "setFullscreen")
	return m.changeMode(c, func(mode *window.Mode) {
		mode.Fullscreen, mode.Exclusive = c.Boolean(1), fullscreenTypes.Opt(c, 2, mode.Exclusive)
	})
}

func (m *Module) windowSetVSync(c bind.Call) int {
	m.changeMode(c, func(mode *window.Mode) { mode.VSync = vsyncValue(c.Arg(1), mode.VSync) })
	return 0
}

func (m *Module) windowSetPosition(c bind.Call) int {
	m.changeMode(c, func(mode *window.Mode) {
		mode.Placed, mode.X, mode.Y, mode.Monitor = true, c.Int(1), c.Int(2), c.OptInt(3, mode.Monitor+1)-1
	})
	return 0
}
