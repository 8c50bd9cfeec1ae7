package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/gamehost/gamehost/host"
)

const inspected = `
local world = love.physics.newWorld(0, 100)
local body = love.physics.newBody(world, 0, 0, "dynamic")
love.physics.newFixture(body, love.physics.newCircleShape(5))
local calls, longest = 0, 0
function love.keypressed(key) print(key) end
love.keyreleased = love.keypressed
function love.update(dt)
  world:update(dt)
  longest = math.max(longest, dt)
  assert(not love.keyboard.isDown("f3", "f4", "f6", "f7"))
end
function love.draw()
  love.graphics.circle("fill", body:getX(), body:getY(), 5)
  local stats = love.graphics.getStats()
  calls = math.max(calls, stats.drawcalls + stats.fonts + stats.canvases + stats.images)
end
function love.quit() print(body:getY(), calls, longest < 0.25, love.loop.getMode()) end`

const steering = `2 keypressed f4
2 keyreleased f4
3 keypressed a
5 keypressed f6
6 keypressed f7
7 keypressed f7
8 keypressed f3
9 keypressed f6
12 keypressed f8
14 keyreleased a`

func TestTheOverlayLeavesNoTrace(t *testing.T) {
	game, options := gameOf(t, "main.lua", inspected), host.Options{Ticks: 20, Seed: new(int64(1))}
	var replays []result
	for _, input := range []string{"3 keypressed a\n14 keyreleased a", steering} {
		options.Input, options.Record = tempFile(t, input), filepath.Join(t.TempDir(), "run.rec")
		options.Debug, options.Realtime, options.Loop = input == steering, input == steering, oneTickAFrame
		played := playHeadless(t, game, options)
		must(t, played.err)
		replayed := replayHeadless(t, game, options.Record)
		if replayed.err != nil || replayed.stdout != played.stdout {
			t.Errorf("played %q, and replayed %q: %v", played.stdout, replayed.stdout, replayed.err)
		}
		replays = append(replays, replayed)
	}
	if plain, steered := replays[0], replays[1]; plain.stdout != steered.stdout || plain.stderr != steered.stderr {
		t.Errorf("without the overlay:\n%s%swith it:\n%s%s", plain.stdout, plain.stderr, steered.stdout, steered.stderr)
	}
}

func TestASteeredRunReplaysInEveryLoop(t *testing.T) {
	for name, run := range map[string]string{"variable": "", "fixed": ownLoops["the variable loop"], "own": ownLoops["a returned frame"]} {
		game, recording := gameOf(t, "main.lua", inspected+" "+run), filepath.Join(t.TempDir(), "run.rec")
		played := playHeadless(t, game, host.Options{
			Ticks: 20, Debug: true, Realtime: true, Loop: oneTickAFrame, Record: recording, Input: tempFile(t, steering+"\n16 keypressed f9"),
		})
		must(t, played.err)
		if name != "own" && !strings.HasSuffix(played.stdout, name+"\n") {
			t.Errorf("F9 did not swap to %s: %s", name, played.stdout)
		}
		if replayed := replayHeadless(t, game, recording); replayed.err != nil || replayed.stdout != played.stdout {
			t.Errorf("%s: played %q, and replayed %q: %v", name, played.stdout, replayed.stdout, replayed.err)
		}
	}
}

func TestAPausedGameTicksOnlyWhenItIsStepped(t *testing.T) {
	for name, run := range ownLoops {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := watched(t, host.Options{Input: tempFile(t, "1 keypressed f6\n9 keypressed f7\n9 keypressed f7\n9 keypressed f7")}, "main.lua", counter+run)
			d.expect(`^old\t1\t3$`)
			time.Sleep(200 * time.Millisecond)
			// A game's own loop has run its first tick by the time it can be paused.
			if ticks := strings.Count(d.printed(), "old"); ticks > 3+strings.Count(run, "function love.run") {
				t.Errorf("three steps ran %d ticks", ticks)
			}
			must(t, d.stop())
		})
	}
}

func TestAProfileNamesFunctionsAndLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lua.prof")
	game := gameOf(t, "main.lua", `local work = require("work")
		function love.update() coroutine.wrap(work.run)() end`,
		"work.lua", `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
		local M = {}
		function M.run()
		  fib(20)
		  love.data.hash("sha512", ("x"):rep(1e6))
		end
		return M`)
	must(t, playHeadless(t, game, host.Options{Ticks: 20, Profile: path}).err)
	file, err := os.ReadFile(path)
	must(t, err)
	parsed, err := profile.ParseData(file)
	must(t, err)
	stacks := map[string]bool{}
	for _, sample := range parsed.Sample {
		var frames []string
		for _, at := range sample.Location {
			frames = append(frames, fmt.Sprintf("%s %s:%d", at.Line[0].Function.Name, at.Line[0].Function.Filename, at.Line[0].Line))
		}
		stacks[strings.Join(slices.Compact(frames), " < ")] = true
	}
	for _, want := range []string{
		"fib work.lua:1 < M.run work.lua:4 < love.update main.lua:2",
		"love.data.hash :0 < M.run work.lua:5 < love.update main.lua:2",
	} {
		if !stacks[want] {
			t.Errorf("no sample of %s in %v", want, stacks)
		}
	}
}

func TestEscapeQuitsAPausedGame(t *testing.T) {
	for _, source := range []string{
		`function love.keypressed(key) if key == "escape" then love.event.quit() end end`,
		`function love.update() if love.keyboard.isDown("escape") then love.event.quit() end end`,
	} {
		game := gameOf(t, "main.lua", source+` function love.quit() print(love.loop.getTick() <= 5) end`)
		played := playHeadless(t, game, host.Options{Debug: true, Input: tempFile(t, "5 keypressed f6\n5 keypressed escape")})
		if played.err != nil || played.stdout != "true\n" {
			t.Errorf("%s: printed %q: %v", source, played.stdout, played.err)
		}
	}
}
