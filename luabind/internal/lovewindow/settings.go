package lovewindow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// setting is one field of the table that setMode takes and getMode gives.
type setting struct {
	name string
	get  func(*window.Mode, window.Status) vm.Value
	// set gets a value that is not nil, and returns what it expected if that is wrong.
	// It is nil for a setting that cannot be chosen.
	set func(*window.Mode, vm.Value) (expected string)
}

// settings are in the order that pairs shows to a game.
var settings = []setting{
	flag("borderless", func(m *window.Mode) *bool { return &m.Borderless }),
	flag("centered", func(m *window.Mode) *bool { return &m.Centered }),
	whole("depth", 0, func(m *window.Mode) *int { return &m.Depth }),
	place("display", 1, func(m *window.Mode) *int { return &m.Monitor }, func(s window.Status) int { return s.Monitor }),
	flag("fullscreen", func(m *window.Mode) *bool { return &m.Fullscreen }),
	{"fullscreentype",
		func(m *window.Mode, _ window.Status) vm.Value { return vm.String(fullscreenTypes.Name(m.Exclusive)) },
		setFullscreenType},
	flag("highdpi", func(m *window.Mode) *bool { return &m.HighDPI }),
	whole("minheight", 0, func(m *window.Mode) *int { return &m.MinHeight }),
	whole("minwidth", 0, func(m *window.Mode) *int { return &m.MinWidth }),
	whole("msaa", 0, func(m *window.Mode) *int { return &m.MSAA }),
	{name: "refreshrate", get: func(_ *window.Mode, s window.Status) vm.Value {
		return vm.Number(cmp.Or(s.RefreshRate, usualRefreshRate))
	}},
	flag("resizable", func(m *window.Mode) *bool { return &m.Resizable }),
	fixed("stencil", vm.Bool(true)),
	flag("usedpiscale", func(m *window.Mode) *bool { return &m.UseDPIScale }),
	{"vsync",
		func(m *window.Mode, _ window.Status) vm.Value { return vm.Number(m.VSync) },
		func(m *window.Mode, v vm.Value) string { m.VSync = vsyncValue(v, m.VSync); return "" }},
	place("x", 0, func(m *window.Mode) *int { return &m.X }, func(s window.Status) int { return s.X }),
	place("y", 0, func(m *window.Mode) *int { return &m.Y }, func(s window.Status) int { return s.Y }),
}

// sizeSettings are fields only in conf.lua; setMode takes them as arguments.
var sizeSettings = []setting{
	size("width", func(m *window.Mode) *int { return &m.Width }),
	size("height", func(m *window.Mode) *int { return &m.Height }),
}

func fixed(name string, value vm.Value) setting {
	return setting{name: name, get: func(*window.Mode, window.Status) vm.Value { return value }}
}

func flag(name string, of func(*window.Mode) *bool) setting {
	return setting{name,
		func(m *window.Mode, _ window.Status) vm.Value { return vm.Bool(*of(m)) },
		func(m *window.Mode, v vm.Value) string { *of(m) = vm.Truthy(v); return "" }}
}

// whole is a number that Lua counts from origin. As in LÖVE, any other value leaves it alone.
func whole(name string, origin int, of func(*window.Mode) *int) setting {
	return setting{name,
		func(m *window.Mode, _ window.Status) vm.Value { return vm.Number(*of(m) + origin) },
		func(m *window.Mode, v vm.Value) string {
			if number, ok := vm.ToNumber(v); ok {
				*of(m) = portable.Int(number) - origin
			}
			return ""
		}}
}

// size is whole for a side of the window, where LÖVE too refuses what is neither a number nor false.
func size(name string, of func(*window.Mode) *int) setting {
	s := whole(name, 0, of)
	set := s.set
	s.set = func(m *window.Mode, v vm.Value) string {
		if _, ok := vm.ToNumber(v); !ok && vm.Truthy(v) {
			return "a number"
		}
		return set(m, v)
	}
	return s
}

// place is whole for where the window is, which the player can change.
func place(name string, origin int, of func(*window.Mode) *int, now func(window.Status) int) setting {
	s := whole(name, origin, of)
	s.get = func(_ *window.Mode, status window.Status) vm.Value { return vm.Number(now(status) + origin) }
	return s
}

func setFullscreenType(m *window.Mode, v vm.Value) (expected string) {
	name, _ := vm.ToString(v)
	exclusive, ok := fullscreenTypes.Lookup(name)
	if m.Exclusive = exclusive; !ok {
		return `"desktop" or "exclusive"`
	}
	return ""
}

func vsyncValue(value vm.Value, otherwise int) int {
	switch number, isNumber := vm.ToNumber(value); {
	case isNumber:
		return portable.Int(number)
	case vm.IsNil(value):
		return otherwise
	case vm.Truthy(value):
		return 1
	}
	return 0
}

// usualRefreshRate stands for that of a monitor which does not tell. LÖVE's 0 for
// "unknown" is so rare on a real desktop that games divide by it.
const usualRefreshRate = 60

// ReadSettings sets in mode what the table names.
func (m *Module) ReadSettings(c bind.Call, table vm.Table, mode *window.Mode) error {
	for _, s := range slices.Concat(sizeSettings, settings) {
		if value := c.Setting(table, s.name); s.set != nil && !vm.IsNil(value) {
			if expected := s.set(mode, value); expected != "" {
				return fmt.Errorf("%s is %s; expected %s", s.name, vm.Describe(value), expected)
			}
		}
	}
	mode.Placed = !vm.IsNil(c.Setting(table, "x")) || !vm.IsNil(c.Setting(table, "y"))
	if mode.MSAA > 1 {
		mode.MSAA = display.Samples
	} else {
		mode.MSAA = 0
	}
	if m.Window.PlaysVersion1() {
		mode.MSAA, mode.Depth = 0, 0
	}
	return nil
}

// settingsArg is ReadSettings for the optional table at i, which may name nothing else.
func (m *Module) settingsArg(c bind.Call, i int, mode *window.Mode) {
	if !c.Has(i) {
		return
	}
	table := c.Table(i)
	for key := range table.All {
		if name, _ := vm.ToString(key); !slices.ContainsFunc(settings, func(s setting) bool { return s.name == name }) {
			c.Errorf("'%s' is not a valid window setting", name)
		}
	}
	c.Check(m.ReadSettings(c, table, mode))
}
