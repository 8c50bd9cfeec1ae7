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
