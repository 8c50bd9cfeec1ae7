package host_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/loop"
)

func replayHeadless(t testing.TB, game *host.Game, recording string) result {
	var stdout, stderr lockedBuffer
	err := game.Replay(t.Context(), recording, host.ReplayOptions{Headless: true, Stdout: &stdout, Stderr: &stderr})
	return result{stdout: stdout.String(), stderr: stderr.String(), err: err}
}

func openScene(t testing.TB) *host.Game {
	game, err := host.Open("testdata/replay/scene")
	must(t, err)
	return game
}

func TestEveryKindOfLoopReplays(t *testing.T) {
	scene := readText(t, "testdata/replay/scene/main.lua")
	const ownLoop = `local usual = love.run function love.run() return usual() end `
	const restarts = `if not love.filesystem.getInfo("runs.txt") then love.event.quit("restart") end `
	const hooks = `for module, name in pairs({[love.graphics] = "present", [love.event] = "poll"}) do
		local usual = module[name]
		module[name] = function() calls = (calls or 0) + 1 return usual() end
	end `
	fast := func(c *loop.Config) { c.Rate, c.MaxFPS = 1000, 700 }
	for name, c := range map[string]struct {
		main    string
		options host.Options
	}{
		"simulated":  {scene, host.Options{FrameTimes: tempFile(t, raggedFrames)}},
		"real clock": {scene, host.Options{Realtime: true, Loop: fast}},
		"threaded":   {scene, host.Options{Realtime: true, Loop: func(c *loop.Config) { fast(c); threaded(c) }}},
		"variable":   {scene, host.Options{Realtime: true, Loop: func(c *loop.Config) { fast(c); variable(c) }}},
		"own loop":   {ownLoop + scene, host.Options{Realtime: true, Loop: fast}},
		"hooks":      {hooks + scene, host.Options{Realtime: true, Loop: fast}},
		"restart":    {restarts + scene, host.Options{}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, o := gameOf(t, "main.lua", c.main), c.options
			o.Ticks, o.Input, o.Record = 130, tempFile(t, walkerInput), filepath.Join(t.TempDir(), "play.rec")
			played := playHeadless(t, game, o)
			must(t, played.err)
			if got := replayHeadless(t, game, o.Record); got.err != nil || got.stdout != played.stdout || !strings.Contains(got.stderr, "as recorded") {
				t.Errorf("%v\n%s%swant %s", got.err, got.stdout, got.stderr, played.stdout)
			}
		})
	}
}

func TestAReplaySeesTheRecordedSavesAndWritesNone(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	game, o := openScene(t), host.Options{Ticks: 5, SaveDir: t.TempDir(), Record: filepath.Join(t.TempDir(), "play.rec")}
	must(t, os.WriteFile(filepath.Join(o.SaveDir, "runs.txt"), []byte("xxxx"), 0o644))
	must(t, playHeadless(t, game, o).err)
	got := replayHeadless(t, game, o.Record)
	written, err := os.ReadDir(os.Getenv("XDG_DATA_HOME"))
	if errors.Join(err, got.err) != nil || !strings.Contains(got.stdout, "run 5,") || len(written) > 0 {
		t.Errorf("%v, %v, %q, and %v was written", err, got.err, got.stdout, written)
	}
}

func TestAnErrorInTheGameReplays(t *testing.T) {
	game := gameOf(t, "main.lua", `function love.update() assert(love.math.random() > 0.02, "at tick " .. love.loop.getTick()) end`)
	o := host.Options{Record: filepath.Join(t.TempDir(), "play.rec")}
	want := playHeadless(t, game, o).err
	if got := replayHeadless(t, game, o.Record).err; got == nil || got.Error() != want.Error() {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheHashSeesEveryKindOfState(t *testing.T) {
	for name, main := range map[string]string{
		"a global":          `x = %d`,
		"an upvalue":        `local x = {{%d}} function love.update() return x end`,
		"a library's field": `string.mine = %d`,
		"an object key":     `t = {[{%d}] = true}`,
		"a metatable":       `t = setmetatable({}, {n = %d})`,
		"a coroutine":       `co = coroutine.wrap(function() local x = %d coroutine.yield() end) co()`,
		"math.random":       `math.randomseed(%d)`,
		"love.math.random":  `love.math.setRandomSeed(%d)`,
		"a generator":       `g = love.math.newRandomGenerator(%d)`,
		"a body":            `w = love.physics.newWorld() love.physics.newBody(w, %d, 0)`,
		"user data":         `w = love.physics.newWorld() love.physics.newBody(w):setUserData({%d})`,
	} {
		o := host.Options{Ticks: 1, Record: filepath.Join(t.TempDir(), "play.rec")}
		must(t, playHeadless(t, gameOf(t, "main.lua", fmt.Sprintf(main, 1)), o).err)
		if got := replayHeadless(t, gameOf(t, "main.lua", fmt.Sprintf(main, 1)+" -- a remark"), o.Record); got.err != nil {
			t.Errorf("%s, unchanged: %v", name, got.err)
		}
		if _, differs := errors.AsType[*host.Failure](replayHeadless(t, gameOf(t, "main.lua", fmt.Sprintf(main, 2)), o.Record).err); !differs {
			t.Errorf("a change to %s went unnoticed", name)
		}
	}
}

func TestVerify(t *testing.T) {
	for main, want := range map[string]string{
		`x = 0 function love.update() x = x + 1 end function love.draw(a) shown = {x + a, love.timer.getDelta()} end`:     "",
		`function love.draw() love.graphics.print(tostring({})) end function love.update() name = tostring({}) end`:       "",
		`t = {} function love.update() t[love.loop.getTick() .. ""] = 1 end function love.draw() t.drawn = true end`:      "",
		`player = {x = 0} function love.draw(a) player.x = player.x + 1 end`:                                              "tick 2: player.x is 3 at 60 Hz, 5 at 144 Hz",
		`trail = {} function love.draw(a) table.insert(trail, 0) end`:                                                     "tick 2: trail[4] is nil at 60 Hz, 0 at 144 Hz",
		`function love.draw() love.graphics.translate(love.math.random(), 0) end`:                                         "love.draw takes random numbers from love.math.random",
		`function love.update() x = math.random() end function love.draw(a) math.random() end`:                            "love.draw takes random numbers from math.random",
		`x = 0 love.loop.setMode("variable") function love.update(dt) x = x + dt end`:                                     "the variable loop",
		`w = love.physics.newWorld(0, 9) love.physics.newBody(w, 0, 0, "dynamic") function love.draw() w:update(0.1) end`: "w (a body's y) is",
		`f = love.physics.newFixture(love.physics.newBody(love.physics.newWorld()), love.physics.newCircleShape(3))
		 function love.draw(a) f:setFriction(f:getFriction() + 1) end`: "f (Fixture:getFriction) is",
		`function love.draw(a) love.thread.getChannel("log"):push(1) end`:                                                             `the channel "log" (the count of its values) is`,
		`c = love.math.newBezierCurve(0, 0, 9, 9) function love.draw(a) c:translate(1, 0) end`:                                        "c (control point 1) is",
		`d = love.image.newImageData(9, 9) function love.draw(a) d:setPixel(0, 0, d:getPixel(0, 0) + 0.01, 0, 0) end`:                 "d (its content) is",
		`function love.draw(a) love.filesystem.append("drawn", "x") end`:                                                              `the save drawn is "xxx" at 60 Hz`,
		`function love.draw(a) love.physics.setMeter(love.physics.getMeter() + 1) end`:                                                "love.physics.getMeter is",
		`q = love.graphics.newQuad(0, 0, 1, 1, 9, 9) function love.draw(a) q:setViewport(a, 0, 1, 1) end`:                             "",
		`x, cachedAt = 0, 0 function love.update() x = x + 1 end function love.draw() if x - cachedAt >= 3 then cachedAt = x end end`: "cachedAt is",
		`function love.update() fps = love.timer.getFPS() end`:                                                                        "keeps what love.timer.getFPS",
		`function love.update() at = love.loop.getRealTime() end function love.draw() end`:                                            "keeps what love.loop.getRealTime",
		`n = 0 function love.draw(a) n = n + 1 love.graphics.print(love.timer.getFPS()) end`:                                          "how often the game drew",
	} {
		_, err := gameOf(t, "main.lua", main).Verify(t.Context(), host.VerifyOptions{Ticks: 40})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", main, err, want)
		}
	}
}
