package host_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/loop"
)

// desk is a folder whose game plays headless under Watch while a test edits it.
type desk struct {
	testing.TB
	dir    string
	output lockedBuffer // both streams
	read   int
	stop   func() error
}

// oneTickAFrame is for tests that press the overlay's keys. Those act between frames, of which a busy machine has few.
func oneTickAFrame(c *loop.Config) { c.MaxFrame = time.Millisecond }

func watched(t testing.TB, options host.Options, namesAndContents ...string) *desk {
	d := &desk{TB: t, dir: t.TempDir()}
	for i := 0; i < len(namesAndContents); i += 2 {
		d.save(namesAndContents[i], namesAndContents[i+1])
	}
	game, err := host.Open(d.dir)
	must(t, err)
	options.Watch, options.Headless, options.Realtime, options.SaveDir = true, true, true, t.TempDir()
	options.Stdout, options.Stderr = &d.output, &d.output
	if options.Input != "" {
		options.Loop = oneTickAFrame
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- game.Run(ctx, options) }()
	d.stop = sync.OnceValue(func() error { cancel(); return <-ended })
	t.Cleanup(func() { _ = d.stop() })
	return d
}

func (d *desk) save(name, content string) {
	path := filepath.Join(d.dir, name)
	must(d, os.MkdirAll(filepath.Dir(path), 0o777))
	must(d, os.WriteFile(path, []byte(content), 0o666))
}

// edit saves by rename, as many editors do.
func (d *desk) edit(name, old, next string) {
	d.Helper()
	path := filepath.Join(d.dir, name)
	text := readText(d, path)
	if !strings.Contains(text, old) {
		d.Fatalf("%s has no %q", name, old)
	}
	d.save(name+".tmp", strings.Replace(text, old, next, 1))
	must(d, os.Rename(path+".tmp", path))
}

func (d *desk) printed() string {
	d.output.mu.Lock()
	defer d.output.mu.Unlock()
	return d.output.String()
}

// expect reads on to a match of the pattern, and returns its first group as a number.
func (d *desk) expect(pattern string) (number int) {
	d.Helper()
	wanted := regexp.MustCompile("(?m)" + pattern)
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		unread := d.printed()[d.read:]
		if at := wanted.FindStringSubmatchIndex(unread); at != nil {
			if d.read += at[1]; len(at) > 2 {
				number, _ = strconv.Atoi(unread[at[2]:at[3]])
			}
			return number
		}
	}
	all := d.printed()
	d.Fatalf("no %q in the output, which ends:\n%s", pattern, all[max(len(all)-1000, 0):])
	return 0
}

func (d *desk) expectTimes(text string, want int) {
	d.Helper()
	if got := strings.Count(d.printed(), text); got != want {
		d.Errorf("%q was printed %d times, want %d", text, got, want)
	}
}

const counter = `
local STEP = 1
local count = 0
function love.load() print("loading") end
function love.update()
  count = count + 1
  print("old", STEP, count)
end
function love.draw() end
`

var ownLoops = map[string]string{
	"the host's loop":   "",
	"a returned frame":  "local usual = love.run function love.run() return usual() end",
	"a blocking loop":   "function love.run() love.load() while true do love.update() love.draw() love.graphics.present() end end",
	"the variable loop": "love.loop.setMode('variable')",
}

func TestASaveChangesTheCodeAndKeepsTheState(t *testing.T) {
	for name, run := range ownLoops {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := watched(t, host.Options{}, "main.lua", counter+run)
			d.expect(`^old\t1\t5$`)
			d.save("main.lua", strings.NewReplacer("STEP = 1", "STEP = 2", `"old"`, `"new"`).Replace(counter)+run)
			if count := d.expect(`^gamehost: reloaded main.lua\nnew\t2\t(\d+)$`); count <= 5 {
				t.Errorf("the count went back to %d", count)
			}
			d.edit("main.lua", `"new"`, `"broken" end`)
			d.expect(`^gamehost: kept the old main.lua: main.lua:7: .*\nnew\t2`)
			d.edit("main.lua", `"broken" end`, `"mended"`)
			d.expect(`^mended\t2`)
			d.expectTimes("loading", 1)
			must(t, d.stop())
		})
	}
}

func TestAGameResumesOnceItsErrorIsFixed(t *testing.T) {
	for name, run := range ownLoops {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := watched(t, host.Options{}, "main.lua", counter+run)
			d.expect(`^old\t1\t5$`)
			d.edit("main.lua", "draw() end", "draw() love.graphics.push() love.graphics.setCanvas(love.graphics.newCanvas()) error(count .. \"\") end")
			count := d.expect(`^main.lua:9: (\d+)$|^\d+$`)
			d.edit("main.lua", "error(count", "error((")
			d.expect("kept the old main.lua")
			d.save("main.lua", strings.Replace(counter, "draw() end", "draw() assert(love.graphics.getStackDepth() == 0) end", 1)+run)
			if next := d.expect(`^old\t1\t(\d+)$`); count > 0 && next != count || next <= 5 {
				t.Errorf("it failed at %d and resumed at %d", count, next)
			}
			d.expect(`^old.*\nold`)
			d.expectTimes("loading", 1)
			must(t, d.stop())
		})
	}
}

func TestAPausedGameIsDrawnAgainOnceItsErrorIsFixed(t *testing.T) {
	d := watched(t, host.Options{Input: tempFile(t, "4 keypressed f6")}, "main.lua", counter)
	d.expect(`^old\t1\t3$`)
	d.edit("main.lua", "draw() end", "draw() error('no') end")
	d.expect("main.lua:9: no")
	d.edit("main.lua", "error('no')", "print('drawn', count)")
	d.expect(`^drawn\t3$`)
}

func TestASaveFreesAGameFromAnEndlessLoop(t *testing.T) {
	for name, after := range map[string]string{"in a callback": "count + 1", "at the top level": "STEP = 1"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := watched(t, host.Options{}, "main.lua", counter)
			d.expect(`^old\t1\t5$`)
			d.edit("main.lua", after, after+" print('looping') while true do end")
			d.expect("^looping")
			d.save("main.lua", strings.Replace(counter, "old", "new", 1))
			d.expect(`main.lua:\d: the script was stuck here`)
			if count := d.expect(`^new\t1\t(\d+)$`); count <= 5 {
				t.Errorf("the count went back to %d", count)
			}
			must(t, d.stop())
		})
	}
}

func TestASaveDoesNotStopAGameThatIsOnlyWaiting(t *testing.T) {
	t.Parallel()
	d := watched(t, host.Options{}, "main.lua", `print("waiting") love.thread.newChannel():demand(3.25) for _ = 1, 2 do end`+counter)
	d.expect("^waiting")
	d.edit("main.lua", "old", "new")
	d.expect(`^new\t1`)
	d.expectTimes("stuck", 0)
}

func TestAGameThatCannotStartDoesSoOnceItIsFixed(t *testing.T) {
	for _, c := range []struct{ file, broken, fixed, message string }{
		{"main.lua", "x = = 1", counter, "main.lua:1: unexpected symbol"},
		{"main.lua", "function love.load() error('no') end", counter, "main.lua:1: no"},
		{"conf.lua", "function love.conf(t) t.loop.mode = 1 end", "-- nothing", "conf.lua: t.loop.mode"},
		{"conf.lua", "error('no')", "-- nothing", "conf.lua:1: no"},
	} {
		d := watched(t, host.Options{}, "main.lua", counter, c.file, c.broken)
		d.expect(c.message)
		d.save(c.file, c.fixed)
		d.expect(`^loading\nold\t1\t1$`)
	}
}

func TestAnErrorThatIsNeverFixedIsTheResult(t *testing.T) {
	d := watched(t, host.Options{}, "main.lua", "function love.update() error('no') end")
	d.expect("main.lua:1: no")
	if _, failed := errors.AsType[*host.ScriptError](d.stop()); !failed {
		t.Errorf("the run ended with %v", d.stop())
	}
}

var classGame = []string{
	"main.lua", `local Ship = require("things.ships.ship")
		function love.load() ship = Ship:new() end
		function love.update() ship:fly() end`,
	"class.lua", `local Base = {} Base.__index = Base
		function Base:extend() local c = setmetatable({}, self) c.__index = c return c end
		function Base:new() return setmetatable({miles = 0}, self) end
		return Base`,
	"things/ships/ship.lua", `local Ship = require("class"):extend()
		function Ship:fly() self.miles = self.miles + 1 print("old", self.miles) end
		return Ship`,
}

func TestLiveObjectsGetTheirClassesNewMethods(t *testing.T) {
	d := watched(t, host.Options{}, classGame...)
	d.expect(`^old\t5$`)
	d.edit("things/ships/ship.lua", `print("old", self.miles) end`, `self:log() end function Ship:log() print("new", self.miles) end`)
	if miles := d.expect(`^new\t(\d+)$`); miles <= 5 {
		t.Errorf("the ship went back to %d", miles)
	}
}

func TestAModuleInANewFolderIsWatched(t *testing.T) {
	d := watched(t, host.Options{}, "main.lua", counter)
	d.expect(`^old\t1\t5$`)
	d.edit("main.lua", `"old"`, `require("new.deep.word")()`)
	d.expect("module 'new.deep.word' not found")
	d.save("new/deep/word.lua", "error('not yet')")
	d.expect("word.lua:1: not yet")
	d.save("new/deep/word.lua", "return function() return 'first' end")
	d.expect(`^first\t`)
	d.edit("new/deep/word.lua", "first", "second")
	d.expect(`^second\t`)
	d.expectTimes("loading", 1)
}

func TestARefusedFileIsTriedAgainAfterAnother(t *testing.T) {
	d := watched(t, host.Options{}, "main.lua", "local sizes = require('sizes')"+counter, "sizes.lua", "return {}")
	d.expect(`^old\t1\t2$`)
	d.edit("main.lua", "STEP = 1", "STEP = sizes.step * 2")
	d.expect("kept the old main.lua")
	d.save("sizes.lua", "return {step = 4}")
	d.expect(`^old\t8\t`)
}

func TestEditingTheGravityKeepsTheWorld(t *testing.T) {
	d := watched(t, host.Options{}, "main.lua", `local GRAVITY = 30
		local world = love.physics.newWorld(0, GRAVITY)
		local ground = love.physics.newBody(world)
		function love.load() love.physics.newBody(world) end
		function love.update() print(world:getBodyCount(), world:getGravity()) end`)
	d.expect(`^2\t0\t30$`)
	d.edit("main.lua", "30", "60")
	d.expect(`^2\t0\t60$`)
}

func TestF5Restarts(t *testing.T) {
	d := watched(t, host.Options{Input: tempFile(t, "4 keypressed f5")}, "main.lua", counter)
	d.expect(`^old\t1\t3\nloading\nold\t1\t1$`)
}

func blankPNG(t testing.TB, width int) string {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewRGBA(image.Rect(0, 0, width, 4))))
	return file.String()
}

func TestAssetsReloadInPlace(t *testing.T) {
	const shader = "uniform float a; vec4 effect(vec4 c, Image t, vec2 u, vec2 s) { return c * a; }"
	const sounds = "../internal/audio/sound/testdata/"
	d := watched(t, host.Options{Loop: func(c *loop.Config) { c.Rate = 100 }},
		"art/a.png", blankPNG(t, 2), "s.glsl", shader, "a.mp3", readText(t, sounds+"mono_8k.mp3"),
		"f.ttf", string(goregular.TTF), "main.lua", `
		local g = love.graphics
		local picture, font, source = g.newImage("art/a.png"), g.newFont("f.ttf", 20), love.audio.newSource("a.mp3", "static"):clone()
		local named, read, text = g.newShader("s.glsl"), g.newShader((love.filesystem.read("s.glsl"))), g.newText(font, "iiii")
		picture:setFilter("nearest")
		function love.draw() g.draw(picture) g.draw(text) end
		function love.update()
		  print(picture:getWidth(), (picture:getFilter()), named:hasUniform("b") and read:hasUniform("b"), source:getChannelCount(),
		    font:getWidth("i") == font:getWidth("m") and text:getWidth() == font:getWidth("mmmm"))
		end`)
	d.expect(`^2\tnearest\tfalse\t1\tfalse$`)
	d.save("art/a.png", "not a picture")
	d.expect(`kept the old art/a.png: .*\n2\t`)
	d.save("art/a.png", blankPNG(t, 9))
	d.save("s.glsl", "uniform float b;"+strings.Replace(shader, "c * a", "c * a * b", 1))
	d.save("a.mp3", readText(t, sounds+"stereo_24k.mp3"))
	d.save("f.ttf", string(gomono.TTF))
	d.expect(`^9\tnearest\ttrue\t2\ttrue$`)
}

func TestAnImageReloadsByWayOfItsImageData(t *testing.T) {
	d := watched(t, host.Options{}, "a.png", blankPNG(t, 2), "main.lua", `
		local g, canvas = love.graphics, love.graphics.newCanvas(1, 1)
		local keyed, painted = love.image.newImageData("a.png"), love.image.newImageData(love.filesystem.newFileData("a.png"))
		local plain = g.newImage(painted)
		keyed:mapPixel(function() return 1, 0, 0, 1 end)
		painted:setPixel(0, 0, 1, 1, 1, 1)
		keyed, painted = g.newImage(keyed), g.newImage(painted)
		function love.update()
		  canvas:renderTo(function() g.clear() g.draw(keyed) end)
		  print(plain:getWidth(), keyed:getWidth(), painted:getWidth(), (canvas:newImageData():getPixel(0, 0)))
		end`)
	d.expect(`^2\t2\t2\t1$`)
	d.save("a.png", blankPNG(t, 9))
	d.expect(`an image of a.png stays as it was`)
	d.expect(`^9\t9\t2\t1$`)
}

func TestAGameReloadsItsOwnData(t *testing.T) {
	d := watched(t, host.Options{}, "data/level.txt", "1", "main.lua", `
		local level = 1
		function love.reloaded(path) level = assert(tonumber((love.filesystem.read(path))), "no number") end
		function love.update() print("level " .. level) end`)
	d.expect(`^level 1$`)
	d.save("data/level.txt", "two")
	d.expect(`love.reloaded failed: main.lua:3: no number`)
	d.save("data/level.txt", "3")
	d.expect(`^level 3$`)
}

func TestTestsRunAgainAfterASave(t *testing.T) {
	d := &desk{TB: t, dir: t.TempDir()}
	d.save("main.lua", "answer = 1")
	d.save("a_test.lua", `test("answer", function(t) t.equal(answer, 2) end)`)
	game, err := host.Open(d.dir)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- game.Test(ctx, host.TestOptions{Watch: true, Stdout: &d.output, Stderr: &d.output}) }()
	d.expect(`1 of 1 test failed`)
	d.edit("main.lua", "1", "2")
	d.expect(`^1 test passed$`)
	cancel()
	must(t, <-ended)
}

// BenchmarkReload measures from a save to the first update that runs the new code.
func BenchmarkReload(b *testing.B) {
	for name, files := range map[string][]string{"one file": {"main.lua", counter}, "classes": classGame} {
		b.Run(name, func(b *testing.B) {
			d, word := watched(b, host.Options{}, files...), "old"
			d.expect("^old")
			var worst time.Duration
			for i := 0; b.Loop(); i++ {
				next, start := "v"+strconv.Itoa(i), time.Now()
				d.edit(files[len(files)-2], strconv.Quote(word), strconv.Quote(next))
				d.expect("^" + next + `\t`)
				word, worst = next, max(worst, time.Since(start))
			}
			b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
		})
	}
}

func TestACDeclarationCanBeAddedButNotChanged(t *testing.T) {
	d := watched(t, host.Options{}, "main.lua", `local ffi = require("ffi")
		ffi.cdef("typedef struct { double x; } P;")
		function love.update() print(ffi.sizeof("P"), (pcall(ffi.sizeof, "Q"))) end`)
	d.expect(`^8\tfalse$`)
	d.edit("main.lua", "} P;", "} P; typedef int Q;")
	d.expect(`^8\ttrue$`)
	d.edit("main.lua", "double x;", "double x, y;")
	d.expect(`kept the old main.lua: .*the C declaration of 'P' cannot change`)
}
