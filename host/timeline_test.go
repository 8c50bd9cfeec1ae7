package host_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
)

// pressing makes the lines of an input file. While a game stands still it takes the overlay's keys as they come.
func pressing(tick int, keys ...string) (lines string) {
	for _, key := range keys {
		if typed, ok := strings.CutPrefix(key, ">"); ok {
			lines += fmt.Sprintf("%d textinput %q\n", tick, typed)
			key = "return"
		}
		lines += fmt.Sprintf("%d keypressed %s\n%d keyreleased %s\n", tick, key, tick, key)
	}
	return lines
}

// later is a tick that no game here reaches, so its keys wait for a pause.
const later = 100000

const hiker = `
love.window.setMode(64, 64)
local x, tick, SPEED = 0, 0, 1
local walk = coroutine.wrap(function() for step = 1, math.huge do steps = step coroutine.yield() end end)
function love.load() end
function love.update()
  tick = tick + 1
  walk()
  if love.keyboard.isDown("d") then x = x + SPEED end
  if tick % 50 == 0 then print("at", tick, x) love.filesystem.write("save", tick) love.filesystem.append("log", tick .. " ") end
end
function love.draw() end
function love.quit() print("end", tick, steps, x, (love.filesystem.read("log"))) end
`

const pumping = "function love.run() love.load() while true do love.event.pump() for name in love.event.poll() do " +
	"if name == 'quit' then love.quit() return end end love.update() love.graphics.present() end end"

func steered(t *testing.T, main, script string, options host.Options) (result, string) {
	t.Helper()
	options.Debug, options.Input, options.SaveDir = true, tempFile(t, script), filepath.Join(t.TempDir(), "saves")
	r := playHeadless(t, gameOf(t, "main.lua", main), options)
	return r, options.SaveDir
}

func TestGoingBackAndWatchingChangesNothing(t *testing.T) {
	const walking = "20 keypressed d\n130 keyreleased d\n"
	for name, c := range map[string]struct {
		run     string
		options host.Options
	}{"fixed": {}, "slow frames": {options: host.Options{FrameRate: 17}}, "variable": {options: host.Options{Loop: variable}}, "own loop": {run: pumping}} {
		t.Run(name, func(t *testing.T) {
			c.options.Ticks = 200
			want, _ := steered(t, hiker+c.run, walking, c.options)
			c.options.Record = filepath.Join(t.TempDir(), "run.rec")
			script := walking + pressing(150, "f6") + pressing(later, "f2", "pageup", "left", "f1", ">tick", "f1", "right", "home", "pagedown", "space")
			got, _ := steered(t, hiker+c.run, script, c.options)
			if got.stdout != want.stdout || got.err != nil || !regexp.MustCompile(`^> tick\n8[6-9]\n$`).MatchString(got.stderr) {
				t.Errorf("got\n%s%s%v\nwant\n%s", got.stdout, got.stderr, got.err, want.stdout)
			}
			if r := replayHeadless(t, gameOf(t, "main.lua", hiker+c.run), c.options.Record); r.err != nil || r.stdout != want.stdout {
				t.Errorf("the recording gives %+v", r)
			}
		})
	}
}

func TestTakingTheControlsTakesBackSavesAndKeepsACopy(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "run.rec")
	script := "20 keypressed d\n130 keyreleased d\n" + pressing(161, "f6") + pressing(later, "f2", "pageup", "return")
	r, saves := steered(t, strings.Replace(hiker, "  walk()", "  walk() if tick > 110 and not love.keyboard.isDown('d') and x < 100 then love.event.quit() end", 1),
		script, host.Options{Record: recording})
	if want := "at\t50\t31\nat\t100\t81\nat\t150\t110\nat\t100\t80\nend\t111\t111\t80\t50 100 \n"; r.stdout != want || r.err != nil {
		t.Fatalf("got\n%s%s%v\nwant\n%s", r.stdout, r.stderr, r.err, want)
	}
	copies, _ := filepath.Glob(saves + "-before-rewind/*")
	if len(copies) != 1 || !strings.Contains(r.stderr, copies[0]) {
		t.Fatalf("the copies are %v, and it printed %s", copies, r.stderr)
	}
	if now, before := readText(t, filepath.Join(saves, "save")), readText(t, filepath.Join(copies[0], "save")); now != "100" || before != "150" {
		t.Errorf("the save is %s, and its copy %s", now, before)
	}
}

func TestASaveInThePastPlaysTheSameInputsUnderTheNewCode(t *testing.T) {
	d := &desk{TB: t, dir: t.TempDir()}
	recording := filepath.Join(t.TempDir(), "run.rec")
	output(t, hiker, host.Options{Ticks: 60, Input: tempFile(t, "10 keypressed d\n20 keyreleased d\n"), Record: recording})
	d.save("main.lua", strings.Replace(hiker, "  walk()", "  assert(tick < 15)", 1)) // which holds it in the past
	game, err := host.Open(d.dir)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- game.Replay(ctx, recording, host.ReplayOptions{Headless: true, Watch: true, NoCompare: true, Stdout: &d.output, Stderr: &d.output})
	}()
	defer func() { cancel(); must(t, <-ended) }()
	d.expect(`assertion failed`)
	d.save("main.lua", strings.Replace(hiker, "x + SPEED", "x + 100", 1))
	d.expect(`^gamehost: reloaded main.lua\nat\t50\t505$`)
}

func TestAFixCarriesOnFromBeforeAnErrorInACoroutine(t *testing.T) {
	const main = `
local scene = coroutine.wrap(function()
  for beat = 1, math.huge do
    if beat == 40 then act(beat) end
    coroutine.yield()
  end
end)
function act(beat) oops() love.filesystem.write("act", beat) print("acted", beat, pressed, (love.filesystem.read("act"))) end
function love.keypressed(key) pressed = key end
function love.update() scene() end`
	d := watched(t, host.Options{Input: tempFile(t, "40 keypressed j\n")}, "main.lua", main)
	d.expect(`main.lua:8: attempt to call`)
	d.expect(`^gamehost: the run is recorded in `)
	recording := regexp.MustCompile(`recorded in (.*)`).FindStringSubmatch(d.printed())[1]
	if r := replayHeadless(t, gameOf(t, "main.lua", main), recording); !strings.Contains(r.stderr, "to the error in state") {
		t.Errorf("its recording gives %+v", r)
	}
	d.edit("main.lua", "oops() ", "")
	d.expect(`^gamehost: reloaded main.lua\nacted\t40\tj\t40$`)
}

func TestTheConsoleSeesLocalsCompletesAndSets(t *testing.T) {
	script := pressing(11, "f6") + pressing(later, "f1", ">{x, tick, name = 'a'}", ">SPEED = 5", ">nothing.x", ">pin x") +
		fmt.Sprintf("%d textinput SPE\n", later) + pressing(later, "tab", "return", "up", "return", "f1", "f6")
	r, _ := steered(t, hiker, "5 keypressed d\n"+script, host.Options{Ticks: 20})
	const want = "> {x, tick, name = 'a'}\n{6, 10, name = \"a\"}\n> SPEED = 5\n> nothing.x\nattempt to index global 'nothing' (a nil value)\n> pin x\n> SPEED\n5\n> SPEED\n5\n"
	if r.stderr != want || !strings.HasPrefix(r.stdout, "end\t20\t20\t56\t") {
		t.Errorf("got\n%s%s", r.stdout, r.stderr)
	}
}

func TestOneKeySavesTheRunSoFar(t *testing.T) {
	r, saves := steered(t, hiker, "20 keypressed d\n"+pressing(130, "f12"), host.Options{Ticks: 200})
	files, _ := filepath.Glob(saves + "-recordings/run-*.rec")
	if len(files) != 1 || !strings.Contains(r.stderr, files[0]) {
		t.Fatalf("saved %v, and printed %s", files, r.stderr)
	}
	if r := replayHeadless(t, gameOf(t, "main.lua", hiker), files[0]); r.err != nil || !strings.Contains(r.stderr, "the last check, at tick 120, matched") {
		t.Errorf("%+v", r)
	}
}

func TestRestartAndReplayRunsTheSameInputsInANewGame(t *testing.T) {
	script := "10 keypressed d\n20 keyreleased d\n" + pressing(70, "f10")
	const levelled = `SPEED = tonumber((love.filesystem.read("level")))
local update = love.update
function love.update()
  update()
  while tick == 60 and love.filesystem.read("level") ~= "3" do end -- F10 must come after the test's save
end`
	d := watched(t, host.Options{Input: tempFile(t, script)}, "main.lua", hiker+levelled, "level", "1")
	d.expect(`^at\t50\t10$`)
	d.save("level", "3")
	d.expect(`^at\t100\t30$`)
	d.expectTimes("at\t50", 1)
}

func TestHistoryKeepsToItsBudget(t *testing.T) {
	const main = `love.window.setMode(64, 64)
local big, tick = {}, 0
function love.update() tick = tick + 1 for i = 1, 20000 do big[i] = tick end end
function love.quit() print(tick, big[1]) end`
	script := pressing(1500, "f6") + pressing(later, "f2", "home", "pagedown", "f1", ">big[7]", "f1", "end", "f6")
	if r, _ := steered(t, main, script, host.Options{Ticks: 1600, History: 2}); r.stdout != "1600\t1600\n" || r.stderr != "> big[7]\n60\n" {
		t.Error(r.stdout, r.stderr, r.err)
	}
}

func TestHistoryDoesNotHoldDataThatATickMakesAndDrops(t *testing.T) {
	const main = `local function megabytes() collectgarbage() return collectgarbage("count") / 1024 end
function love.update()
  if love.loop.getTick() ~= 5 then return end
  local start = megabytes()
  for _ = 1, 100 do love.image.newImageData(1000, 1000):getWidth() end
  print(megabytes() - start < 200)
end`
	if r, _ := steered(t, main, "", host.Options{Ticks: 6}); r.stdout != "true\n" {
		t.Errorf("400 MB were dropped: %+v", r)
	}
}

func TestObjectsThatOnlyHistoryHoldsLevelOff(t *testing.T) {
	for name, churn := range map[string]string{
		"strings":          `held = ("x"):rep(4e6) .. tick`,
		"canvases":         `held = love.graphics.newCanvas(1024, 1024)`,
		"data that change": `held = love.image.newImageData(1000, 1000) held:setPixel(0, 0, 1, 1, 1)`,
	} {
		main := `love.window.setMode(64, 64)
tick = 0
local function megabytes() collectgarbage() return collectgarbage("count") / 1024 + love.graphics.getStats().texturememory / 2^20 end
local start = megabytes()
function love.update()
  tick = tick + 1
  if tick % 30 == 0 then ` + churn + ` end
  if tick % 120 == 0 then megabytes() end -- history is measured at collections, whose pace would depend on what other tests left
end
function love.quit() print(tick, megabytes() - start) end`
		script := pressing(3000, "f6") + pressing(later, "f2", "pageup", "f1", ">tick", "f1", "end", "f6")
		r, _ := steered(t, main, script, host.Options{Ticks: 3001, History: 32})
		var ticks, grown float64
		if _, err := fmt.Sscan(r.stdout, &ticks, &grown); err != nil || ticks != 3001 || grown > 150 || r.stderr != "> tick\n2938\n" {
			t.Errorf("after 400 MB of %s: %q, %q, %v", name, r.stdout, r.stderr, r.err)
		}
	}
}

func TestReplayEvaluatesAndTakesAChangedGame(t *testing.T) {
	dir := t.TempDir()
	recording := filepath.Join(dir, "run.rec")
	output(t, hiker, host.Options{Ticks: 130, Input: tempFile(t, "20 keypressed d\n"), Record: recording})
	replay := func(main string, o host.ReplayOptions) (string, error) {
		var stdout, stderr strings.Builder
		o.Headless, o.Stdout, o.Stderr = true, &stdout, &stderr
		err := gameOf(t, "main.lua", main).Replay(context.Background(), recording, o)
		return stdout.String(), err
	}
	for _, c := range []struct {
		main    string
		options host.ReplayOptions
		tail    string
		fails   string
	}{
		{hiker, host.ReplayOptions{Until: 30, Eval: "x, steps, nil, 'a'"}, "\n11\t30\tnil\ta\n", ""},
		{hiker, host.ReplayOptions{Eval: "math.random() and tick", Debug: true}, "\n130\n", ""},
		{hiker, host.ReplayOptions{Eval: "no.such"}, "", "--eval: "},
		{hiker + "SPEED = 2", host.ReplayOptions{NoCompare: true, Eval: "x", Screenshot: filepath.Join(dir, "last.png")}, "\n222\n", ""},
		{hiker + "SPEED = 2", host.ReplayOptions{}, "", "differs"},
		{hiker + "SPEED = nil", host.ReplayOptions{NoCompare: true, Eval: "tick"}, "20\n", "arithmetic"},
		{hiker + "walk = love.event.quit", host.ReplayOptions{NoCompare: true}, "", "before the end"},
	} {
		printed, err := replay(c.main, c.options)
		if !strings.HasSuffix(printed, c.tail) || (err != nil) != (c.fails != "") || !strings.Contains(fmt.Sprint(err), c.fails) {
			t.Errorf("%+v: %v, after\n%s", c.options, err, printed)
		}
	}
	_, err := os.Stat(filepath.Join(dir, "last.png"))
	must(t, err)
}

func TestAChangedPastSeesWhatOnlyOldRecordingsLack(t *testing.T) {
	const main = `function love.update() if name then print(love.filesystem.getInfo(name) ~= nil) name = nil end end`
	script := pressing(10, "f6") + pressing(later, "f2", "left", "f1", `>name = "main.lua\0"`, "f1", "space")
	if r, _ := steered(t, main, script, host.Options{Ticks: 20}); r.stdout != "true\n" {
		t.Errorf("%+v", r)
	}
}
