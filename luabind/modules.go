package luabind

import (
	"cmp"
	"io"
	"os"
	"time"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/gomodule"
	"github.com/gamehost/gamehost/luabind/internal/loveaudio"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
	"github.com/gamehost/gamehost/luabind/internal/loveevent"
	"github.com/gamehost/gamehost/luabind/internal/lovefont"
	"github.com/gamehost/gamehost/luabind/internal/lovefs"
	"github.com/gamehost/gamehost/luabind/internal/lovegraphics"
	"github.com/gamehost/gamehost/luabind/internal/loveimage"
	"github.com/gamehost/gamehost/luabind/internal/lovejoystick"
	"github.com/gamehost/gamehost/luabind/internal/lovekeyboard"
	"github.com/gamehost/gamehost/luabind/internal/loveloop"
	"github.com/gamehost/gamehost/luabind/internal/lovemath"
	"github.com/gamehost/gamehost/luabind/internal/lovemouse"
	"github.com/gamehost/gamehost/luabind/internal/lovenet"
	"github.com/gamehost/gamehost/luabind/internal/lovephysics"
	"github.com/gamehost/gamehost/luabind/internal/lovesound"
	"github.com/gamehost/gamehost/luabind/internal/lovesystem"
	"github.com/gamehost/gamehost/luabind/internal/lovethread"
	"github.com/gamehost/gamehost/luabind/internal/lovetimer"
	"github.com/gamehost/gamehost/luabind/internal/lovetouch"
	"github.com/gamehost/gamehost/luabind/internal/lovevideo"
	"github.com/gamehost/gamehost/luabind/internal/lovewindow"
	"github.com/gamehost/gamehost/luabind/internal/luabuffer"
	"github.com/gamehost/gamehost/luabind/internal/luaenet"
	"github.com/gamehost/gamehost/luabind/internal/luaffi"
	"github.com/gamehost/gamehost/luabind/internal/luajit"
	"github.com/gamehost/gamehost/luabind/internal/luasocket"
)

// modules are the bindings of one Lua state.
type modules struct {
	filesystem lovefs.Module
	thread     lovethread.Module
	sound      lovesound.Module
	audio      loveaudio.Module
	video      lovevideo.Module
	image      loveimage.Module
	font       lovefont.Module
	math       lovemath.Module
	physics    lovephysics.Module
	timer      lovetimer.Module
	event      loveevent.Module
	system     lovesystem.Module
	socket     luasocket.Module
	enet       luaenet.Module
	ffi        luaffi.Module
	buffer     luabuffer.Module
	jit        luajit.Module

	// These drive the window or read its devices, which a thread must not.
	keyboard lovekeyboard.Module
	mouse    lovemouse.Module
	touch    lovetouch.Module
	joystick lovejoystick.Module
	window   lovewindow.Module
	graphics lovegraphics.Module
	loop     loveloop.Module
	net      lovenet.Module
}

// wireShared gives the modules that a thread has too what they need there.
func (r *Runtime) wireShared() {
	m := &r.modules
	compile := func(source []byte, name string) (vm.Value, error) { return r.Lua.Load(source, "@"+name) }
	m.filesystem = lovefs.Module{Files: r.Files, Outside: r.Outside, Compile: compile}
	m.thread = lovethread.Module{Threads: r.Threads, Events: r.Events, Filesystem: &m.filesystem, Outside: r.Outside, Spawn: r.spawn, Faulted: r.Faulted}
	m.sound = lovesound.Module{Filesystem: &m.filesystem}
	m.audio = loveaudio.Module{Audio: r.Audio, Sounds: &m.sound, ThreadsAbsent: m.thread.Absent, Outside: r.Outside}
	m.video = lovevideo.Module{Filesystem: &m.filesystem, Audio: &m.audio, Time: r.Time}
	m.image = loveimage.Module{Filesystem: &m.filesystem}
	m.font = lovefont.Module{Filesystem: &m.filesystem, Images: &m.image, DPIScale: func() float64 { return 1 }}
	m.math = lovemath.Module{Random: r.Random}
	m.physics = lovephysics.Module{Meter: r.Meter, Time: r.Time}
	m.timer = lovetimer.Module{Time: r.Time, Sleep: func(d time.Duration) { m.thread.Task().Sleep(d) }}
	m.event = loveevent.Module{Events: r.Events, Thread: &m.thread}
	m.system = lovesystem.Module{System: r.System, Outside: r.Outside}
	m.socket = luasocket.Module{Thread: &m.thread, Outside: r.Outside, Now: r.LuaOptions.Now}
	m.enet = luaenet.Module{Thread: &m.thread, Outside: r.Outside}
	m.ffi = luaffi.Module{Outside: r.Outside, Files: r.Files, Stdout: cmp.Or[io.Writer](r.LuaOptions.Stdout, os.Stdout), Space: r.cSpace}
	m.buffer = luabuffer.Module{FFI: &m.ffi}
	m.playAsVersion1(r.Outside.Predates(2))
}

// playAsVersion1 has files open, or fail to, as they did when recordings of that version were made.
func (m *modules) playAsVersion1(on bool) {
	m.sound.Version1, m.font.Version1, m.image.Version1 = on, on, on
}

// wireMain adds what only the game's own state has.
func (r *Runtime) wireMain(game Game) {
	m := &r.modules
	m.filesystem.Compile = game.Compile
	m.font.DPIScale = r.Graphics.Window.DPIScale
	m.timer.Driver, m.timer.Sleep = r.Driver, r.Driver.Sleep
	m.event.Driver, m.event.WillPump, m.event.PolledQuit = r.Driver, game.WillPump, game.PolledQuit
	m.event.Filesystem, m.event.Joysticks = &m.filesystem, &m.joystick

	m.keyboard = lovekeyboard.Module{Input: r.Input, Window: r.Window}
	m.mouse = lovemouse.Module{Input: r.Input, Window: r.Window, Images: &m.image}
	m.touch = lovetouch.Module{Input: r.Input}
	m.joystick = lovejoystick.Module{Input: r.Input, Window: r.Window, Time: r.Time, Filesystem: &m.filesystem, Outside: r.Outside}
	m.window = lovewindow.Module{Window: r.Window, Input: r.Input, Graphics: r.Graphics, End: game.End}
	m.graphics = lovegraphics.Module{
		Graphics: r.Graphics, Screen: r.Driver.Screen, Window: r.Window, Filesystem: &m.filesystem, Images: &m.image, Fonts: &m.font,
		Videos: &m.video, Outside: r.Outside, Particles: r.Random.Particles, Present: game.PresentFromScript,
	}
	m.loop = loveloop.Module{Driver: r.Driver, Time: r.Time, Outside: r.Outside}
	m.net = lovenet.Module{Input: r.Input, Outside: r.Outside, Game: game, Joystick: m.joystick.JoystickValue}
}

type moduleEntry struct {
	name     string
	open     func(*bind.Registry)
	mainOnly bool
}

// list is in the order that pairs shows to a game.
func (m *modules) list() []moduleEntry {
	return []moduleEntry{
		{"data", lovedata.Open, false},
		{"filesystem", m.filesystem.Open, false},
		{"thread", m.thread.Open, false},
		{"sound", m.sound.Open, false},
		{"audio", m.audio.Open, false},
		{"image", m.image.Open, false},
		{"font", m.font.Open, false},
		{"math", m.math.Open, false},
		{"physics", m.physics.Open, false},
		{"timer", m.timer.Open, false},
		{"event", m.event.Open, false},
		{"system", m.system.Open, false},
		{"video", m.video.Open, false},
		{"keyboard", m.keyboard.Open, true},
		{"mouse", m.mouse.Open, true},
		{"touch", m.touch.Open, true},
		{"joystick", m.joystick.Open, true},
		{"window", m.window.Open, true},
		{"graphics", m.graphics.Open, true},
		{"loop", m.loop.Open, true},
	}
}

// openModules builds every module. A script sees one once it is required or exposed.
func (r *Runtime) openModules(main bool) {
	for _, entry := range r.modules.list() {
		if main || !entry.mainOnly {
			entry.open(r.registry)
		} else {
			r.closeOff(entry.name)
		}
		r.registry.Preload("love."+entry.name, func(c bind.Call) int { return c.PushValues(r.registry.Expose(entry.name).Value()) })
	}
	r.modules.socket.Open(r.registry)
	if r.luaJIT {
		r.openLuaJIT(main)
	} else {
		luaffi.OpenStandIn(r.registry, r.Outside, r.Main)
	}
	r.registry.BuildTypes()
}

// openLuaJIT adds what a version 1 recording was made without.
func (r *Runtime) openLuaJIT(main bool) {
	m, system, arch := &r.modules, luaffi.OS(r.Outside), luaffi.Arch(r.Outside)
	m.ffi.Thread = !main
	m.ffi.Open(r.registry, system, arch)
	m.jit.Open(r.registry, system, arch)
	m.buffer.Open(r.registry)
	m.enet.Open(r.registry)
	r.openInternals()
	if main {
		m.net.Open(r.registry)
		gomodule.Open(r.registry, r.Outside, r.GoModules)
	}
}

// closeOff makes a module that a thread can require but not call.
func (r *Runtime) closeOff(name string) {
	meta := r.Lua.NewTable(0, 1)
	r.registry.Fill(meta, bind.Functions{"__index": func(c bind.Call) int {
		return c.Errorf("love.%s.%s cannot be used in a thread", name, c.Text(2))
	}})
	r.registry.Module(name, nil).SetMetatable(meta)
}
