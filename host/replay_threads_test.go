package host_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/gamehost/gamehost/host"
)

// noisePNG is an image that does not compress.
func noisePNG(t *testing.T, side int) string {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, picture))
	return encoded.String()
}

// Each worker takes its values from the real clock, so that running it again would give others.
func TestWhatThreadsGiveReplays(t *testing.T) {
	const prelude = `for _, name in ipairs{"timer", "event", "image", "sound", "audio", "math"} do require("love." .. name) end
		local out, arg = ...
		local function chance() love.timer.sleep(0.001) return love.timer.getTime() * 1e9 % 251 / 255 end
		`
	for name, c := range map[string]struct{ before, worker, after string }{
		"a race": {
			`for _ = 1, 3 do love.thread.newThread("worker.lua"):start(out) end`,
			`for _ = 1, 5 do out:push({ chance(), nested = { true, "a\0\255" } }) end`,
			`for _ = 1, 20 do local v = out:demand() print(v[1], v.nested[1], #v.nested[2], out:getCount(), out:peek() ~= nil, worker:isRunning()) end`},
		"an event": {``, `love.event.push("done", chance(), love.math.newTransform():translate(chance(), 0))`,
			`function love.handlers.done(n, t) print(n, t:transformPoint(0, 0)) end worker:wait()`},
		"a failure": {``, `error(chance())`, `function love.threaderror(t, e) print(t == worker, e, t:getError()) end worker:wait()`},
		"a file":    {``, `love.filesystem.write("made", chance())`, `worker:wait() print(love.filesystem.read("made"))`},
		"the game's File": {`arg = love.filesystem.newFile("log") arg:open("w") arg:write("game ")`,
			`arg:write(chance()) arg:close() for _ = 1, 50 do arg:open("a") arg:write(" thread") arg:close() end out:push(#arg:read())`,
			`for i = 1, 500 do love.filesystem.getInfo("log" .. i) end print(out:demand(), love.filesystem.read("log")) arg:close() print(arg:read())`},
		"a thread's File": {``, `love.filesystem.write("made", chance()) out:push(love.filesystem.newFile("made"))`, `print(out:demand():read())`},
		"a File that a thread has read from": {``, `local f = love.filesystem.newFile("worker.lua", "r") f:read(1 + chance() * 50) out:push(f)`,
			`local f = out:demand() print(f:tell(), f:read(9), f:isEOF())`},
		"a save that a thread has opened and removed": {``, `love.filesystem.write("made", "ab" .. chance()) local f = love.filesystem.newFile("made", "r")
			f:read(1) love.filesystem.remove("made") out:push(f)`, `local f = out:demand() print(f:getMode(), f:getSize(), f:read())`},
		"a File that a thread writes to": {``, `local f = love.filesystem.newFile("made", "w") f:setBuffer("full", 9) f:write(chance()) out:push(f)`,
			`local f = out:demand() print(f:getBuffer()) print(f:write("!"), f:tell(), f:getSize(), f:close(), f:read())`},
		"a File that goes to and fro": {`arg = love.filesystem.newFile("log", "w")`,
			`for _ = 1, 2 do arg:write(chance()) out:supply(1) out:demand() end arg:close() arg:open("r") arg:seek(2) out:supply(1) out:demand() arg:close()`,
			`for _ = 1, 3 do out:demand() print(arg:getMode(), arg:tell(), arg:getSize(), arg:write(" "), (arg:read(3))) out:supply(1) end worker:wait() print(arg:isOpen())`},
		"a loaded image": {``, `out:push(love.image.newImageData(love.filesystem.newFileData("noise.png")))`, `print(out:demand():getPixel(200, 9))`},
		"a painted image": {``, `local d = love.image.newImageData(64, 64) d:mapPixel(function(x) return x == 3 and chance() or 0, 0, 0, 1 end) out:push({ d, d:encode("png") })`,
			`local v = out:demand() print(v[1]:getPixel(3, 9), love.image.newImageData(v[2]):getPixel(3, 9))`},
		"an image from the saves": {`local d = love.image.newImageData(2, 2) d:setPixel(1, 1, os.time() % 7 / 7, 1, 0, 1) d:encode("png", "shot.png")`,
			`out:push(love.image.newImageData("shot.png"))`, `print(out:demand():getPixel(1, 1))`},
		"the game's image": {`arg = love.image.newImageData("noise.png")`, `for y = 0, 2 do arg:setPixel(5, y, chance(), 0, 0, 1) out:supply(arg) end`,
			`for y = 0, 2 do print(out:demand() == arg, arg:getPixel(5, y)) end`},
		"the game's own value": {`arg = love.math.newRandomGenerator()`, `arg:setSeed(chance() * 1e6) arg:randomNormal()`,
			`worker:wait() out:push(arg) print(rawequal(out:pop(), arg), arg:randomNormal(), arg:random())`},
		"a source": {``, `local d = love.sound.newSoundData(800, 8000, 16, 1) d:setSample(7, chance())
			local s = love.audio.newSource(d) s:setPitch(1 + chance()) out:supply(s) s:setVolume(chance()) out:push(d)`,
			`local s, d = out:demand(), out:demand() print(s:getPitch(), s:getVolume(), s:getDuration(), d:getSample(7))`},
		"a channel": {``, `local c = love.thread.newChannel() c:push(chance()) out:push(c) out:push(love.thread.getChannel("named"))`,
			`print(out:demand():pop(), out:demand() == love.thread.getChannel("named"))`},
		"a deadlock": {``, ``, `print(pcall(out.demand, out))`},
	} {
		t.Run(name, func(t *testing.T) {
			game := gameOf(t, "noise.png", noisePNG(t, 256), "worker.lua", prelude+c.worker, "main.lua",
				"local out, worker, arg = love.thread.newChannel(), love.thread.newThread('worker.lua')\n"+c.before+"\nworker:start(out, arg)\n"+c.after)
			recording := filepath.Join(t.TempDir(), "run.rec")
			played := playHeadless(t, game, host.Options{Record: recording, Ticks: 3})
			if played.err != nil || played.stdout == "" || played.stderr != "" {
				t.Fatalf("%v\n%s%s", played.err, played.stdout, played.stderr)
			}
			var stdout, stderr lockedBuffer
			if err := game.Replay(t.Context(), recording, host.ReplayOptions{Headless: true, Stdout: &stdout, Stderr: &stderr}); err != nil || stdout.String() != played.stdout {
				t.Errorf("played:\n%sreplayed:\n%s%v\n%s", played.stdout, stdout.String(), err, stderr.String())
			}
			if size := len(readText(t, recording)); size > 10_000 {
				t.Errorf("the recording has %d bytes, so the image of 262,144 was copied into it", size)
			}
		})
	}
}
