package host_test

import (
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
)

func TestAnErrorInConfLuaCountsOnlyBeforeLoveConfIsDefined(t *testing.T) {
	t.Parallel()
	const (
		defines = "function love.conf(t) t.window.width = 320 end\n"
		fails   = "local os = love.system.getOS()\n"
		main    = "print(love.graphics.getWidth())"
	)
	late := playHeadless(t, gameOf(t, "conf.lua", defines+fails, "main.lua", main), host.Options{Ticks: 1})
	if late.err != nil || late.stdout != "320\n" || !strings.Contains(late.stderr, "conf.lua:2: attempt to index") {
		t.Errorf("after love.conf: %v\n%s%s", late.err, late.stdout, late.stderr)
	}
	early := playHeadless(t, gameOf(t, "conf.lua", fails+defines, "main.lua", main), host.Options{Ticks: 1})
	if early.err == nil || early.stdout != "" || !strings.HasPrefix(early.stderr, "conf.lua:1: attempt to index") {
		t.Errorf("before love.conf: %v\n%s%s", early.err, early.stdout, early.stderr)
	}
}

func TestTheTablesOfConfLuaMayInherit(t *testing.T) {
	t.Parallel()
	const conf = `function love.conf(t)
		t.window = setmetatable({ width = 320 }, { __index = t.window })
		t.modules = setmetatable({}, { __index = function(_, name) return name ~= "physics" end })
		getmetatable(t.window).__index.height = 200
	end`
	got := playHeadless(t, gameOf(t, "conf.lua", conf, "main.lua", "print(love.physics, love.graphics.getDimensions())"), host.Options{Ticks: 1})
	if got.err != nil || got.stdout != "nil\t320\t200\n" {
		t.Errorf("%v\n%s%s", got.err, got.stdout, got.stderr)
	}
}

// The expected lines are LÖVE 11.4's.
func TestConfLuaMayReplaceModulesAndHandlers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ conf, main, want string }{
		"handlers": {
			`function love.createhandlers() love.handlers = { own = print } end`,
			`print(love.handlers.own == print, love.handlers.mousepressed)`, "true\tnil\n",
		},
		"handlers without events": {
			`function love.createhandlers() print("called") end function love.conf(t) t.modules.event = false end`,
			`print(love.event)`, "nil\n",
		},
		"a loader": {
			`local open = package.preload["love.math"]
			package.preload["love.math"] = function(name) local module = open(name) module.tau = 6 return module end`,
			`print(love.math.tau)`, "6\n",
		},
		"a module": {
			`love.math = setmetatable({ tau = 6 }, { __index = require("love.math") })`,
			`print(love.math.tau, love.math.random(1))`, "6\t1\n",
		},
		"a stub": {`love.audio = { stub = true } package.loaded["love.audio"] = love.audio`, `print(love.audio.stub)`, "true\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := playHeadless(t, gameOf(t, "conf.lua", c.conf, "main.lua", c.main), host.Options{Ticks: 1})
			if got.err != nil || got.stdout != c.want {
				t.Errorf("want %q: %v\n%s%s", c.want, got.err, got.stdout, got.stderr)
			}
		})
	}
}
