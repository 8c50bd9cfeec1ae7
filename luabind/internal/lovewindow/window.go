// Package lovewindow binds love.window.
package lovewindow

import (
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/loveimage"
)

// Module is what these bindings can reach.
type Module struct {
	Window   *window.Window
	Input    *input.State
	Graphics *graphics.Context
	// End stops the game, past any pcall.
	End func(c vm.Call, why error) int

	icon vm.Value
}

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	gameWindow := bind.Service(m.Window)
	m.icon = vm.Nil
	r.Module("window", bind.Functions{
		"isOpen":                 bind.GetBool(gameWindow, (*window.Window).IsOpen),
		"close":                  bind.Action(gameWindow, (*window.Window).Close),
		"getTitle":               bind.GetText(gameWindow, (*window.Window).Title),
		"setTitle":               bind.SetText(gameWindow, (*window.Window).SetTitle),
		"getIcon":                func(c bind.Call) int { return c.PushValues(m.icon) },
		"setIcon":                m.windowSetIcon,
		"hasFocus":               func(c bind.Call) int { return c.PushBool(m.Window.IsOpen() && m.Input.Focused) },
		"hasMouseFocus":          func(c bind.Call) int { return c.PushBool(m.Window.IsOpen() && m.Input.MouseFocused) },
		"isVisible":              func(c bind.Call) int { return c.PushBool(m.Window.IsOpen() && m.Input.Visible) },
		"isMaximized":            func(c bind.Call) int { return c.PushBool(m.Window.Status().Maximized) },
		"isMinimized":            func(c bind.Call) int { return c.PushBool(m.Window.Status().Minimized) },
		"maximize":               m.windowRequest(window.Maximize),
		"minimize":               m.windowRequest(window.Minimize),
		"restore":                m.windowRequest(window.Restore),
		"requestAttention":       m.windowRequest(window.DrawAttention),
		"getPosition":            func(c bind.Call) int { s := m.Window.Status(); return c.PushInts(s.X, s.Y, s.Monitor+1) },
		"getSafeArea":            func(c bind.Call) int { w, h := m.Window.Size(); return c.PushInts(0, 0, w, h) },
		"getDPIScale":            bind.GetNumber(gameWindow, (*window.Window).Scale),
		"getNativeDPIScale":      bind.GetNumber(gameWindow, (*window.Window).NativeScale),
		"toPixels":               func(c bind.Call) int { return pushTimes(c, m.Window.Scale()) },
		"fromPixels":             func(c bind.Call) int { return pushTimes(c, 1/m.Window.Scale()) },
		"getDisplayCount":        func(c bind.Call) int { return c.PushInts(len(m.monitors(c))) },
		"getDisplayName":         m.windowGetDisplayName,
		"getDesktopDimensions":   func(c bind.Call) int { monitor := m.monitor(c); return c.PushInts(monitor.Width, monitor.Height) },
		"getDisplayOrientation":  m.windowGetDisplayOrientation,
		"getFullscreenModes":     m.windowGetFullscreenModes,
		"isDisplaySleepEnabled":  bind.GetBool(gameWindow, (*window.Window).MaySleep),
		"setDisplaySleepEnabled": func(c bind.Call) int { m.Window.LetSleep(c.Boolean(1)); return 0 },
	})
	m.openWindowMode(r)
}

func (m *Module) windowRequest(request window.Request) bind.Func {
	gameWindow := bind.Service(m.Window)
	return bind.Action(gameWindow, func(w *window.Window) { w.Device.Ask(request) })
}

func (m *Module) windowSetIcon(c bind.Call) int {
	m.Window.Device.SetIcon(loveimage.ImageDataClass.Check(c, 1).Clone().NRGBA())
	m.icon = c.Arg(1)
	return c.PushBool(true)
}

func pushTimes(c bind.Call, factor float64) int {
	if c.Has(2) {
		return c.PushNumbers(c.Number(1)*factor, c.Number(2)*factor)
	}
	return c.PushNumbers(c.Number(1) * factor)
}

func (m *Module) monitors(c bind.Call) []window.Monitor {
	monitors, err := m.Window.Monitors()
	m.checkDisplay(c, err)
	return monitors
}

// monitor returns the one that the first argument counts from 1, or else the window's. A wrong number gives one of no size.
func (m *Module) monitor(c bind.Call) window.Monitor {
	return bind.ItemOr(m.monitors(c), c.OptInt(1, m.Window.Mode().Monitor+1), window.Monitor{})
}

func (m *Module) windowGetDisplayName(c bind.Call) int {
	monitor := m.monitor(c)
	if monitor.Width == 0 {
		c.Errorf("Invalid display index: %d", c.Int(1))
	}
	return c.PushText(monitor.Name)
}

func (m *Module) windowGetDisplayOrientation(c bind.Call) int {
	switch monitor := m.monitor(c); {
	case monitor.Width == 0:
		return c.PushText("unknown")
	case monitor.Width < monitor.Height:
		return c.PushText("portrait")
	}
	return c.PushText("landscape")
}

func (m *Module) windowGetFullscreenModes(c bind.Call) int {
	return bind.PushList(c, m.monitor(c).FullscreenSizes(), func(size [2]int) vm.Value {
		mode := c.Lua().NewTable(0, 2)
		mode.SetField("width", vm.Number(size[0]))
		mode.SetField("height", vm.Number(size[1]))
		return mode.Value()
	})
}
