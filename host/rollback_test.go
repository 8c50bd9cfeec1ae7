package host_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gamehost/gamehost/host"
)

var rollbackSeeds = flag.Int("rollback-seeds", 3, "how many games of random calls to play")

func TestRandomCallsOverTheWholeAPIAreTakenBack(t *testing.T) {
	for seed := range int64(*rollbackSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			game, err := host.Open("testdata/rollback")
			must(t, err)
			game.NoJIT = seed == 2
			_, err = game.Verify(t.Context(), host.VerifyOptions{Ticks: 120, Rollback: 3, Seed: seed, Stderr: io.Discard})
			must(t, err)
		})
	}
}

func TestRollbackCoversWhatLuaHolds(t *testing.T) {
	const main = `love.window.setMode(32, 32)
local ffi = require "ffi"
function love.quit() end
local weak, cell, scratch = setmetatable({}, {__mode = "v"}), ffi.new("int[4]"), io.tmpfile()
local scene = coroutine.wrap(function() for beat = 1, math.huge do coroutine.yield(beat) end end)
love.thread.newThread("require 'love.image' for i = 1, math.huge do love.thread.getChannel('out'):supply(love.image.newImageData(i % 5 + 1, 1)) end\n"):start()
function love.load() end
function love.update()
  local beat, picture = scene(), love.thread.getChannel("out"):pop()
  weak[beat], cell[beat % 4], width = {}, cell[beat % 4] + math.random(9), picture and picture:getWidth()
  getmetatable(newproxy(true)).__gc = function() collected = (collected or 0) + 1 end
  if beat % 7 == 0 then collectgarbage() end
  scratch:write(beat)
  size, now, total = scratch:seek("end"), os.time(), cell[0] + cell[3]
end
`
	for _, run := range []string{"", pumping} {
		if ticks, err := gameOf(t, "main.lua", main+run).Verify(t.Context(), host.VerifyOptions{Ticks: 40, Rollback: 8}); err != nil || ticks < 39 {
			t.Errorf("%d ticks: %v", ticks, err)
		}
	}
}

func TestRollbackCoversEachWayOfWritingToData(t *testing.T) {
	for name, write := range map[string]string{
		"setPixel":    `image:setPixel(n * 7 % 64, n * 13 % 64, image:getPixel(0, 0) + 0.1, 0, 0) image:setPixel(0, 0, image:getPixel(0, 0) + 0.01, 0, 0)`,
		"mapPixel":    `image:mapPixel(function(_, _, r) return r + 0.01, 0, 0 end, n, n, 30, 30)`,
		"paste":       `seen = image:getPixel(63, n + 20) dot:setPixel(1, 1, n / 20, 1, 1) image:paste(dot, 62, n + 19)`,
		"setSample":   `sound:setSample(n * 300, sound:getSample(n * 300) + 0.1)`,
		"new pointer": `local p = ffi.cast("uint8_t *", love.data.newDataView(bytes, n * 400, 8):getFFIPointer()) p[0] = p[0] + 1`,
		"old pointer": `pointer[n * 400] = pointer[n * 400] + 1`,
		"thread":      `love.thread.getChannel("in"):push(image) seen = image:getPixel(0, 63) love.thread.getChannel("go"):push(1) love.thread.getChannel("out"):demand()`,
	} {
		t.Run(name, func(t *testing.T) {
			main := `love.window.setMode(8, 8)
local ffi, n = require "ffi", 0
image, dot, sound = love.image.newImageData(64, 64), love.image.newImageData(2, 2), love.sound.newSoundData(9000)
bytes, pointed = love.data.newByteData(9000), love.image.newImageData(64, 64)
local pointer = ffi.cast("uint8_t *", pointed:getFFIPointer())
love.thread.newThread([[require "love.image"
local channel = love.thread.getChannel
while true do
  local image = channel("in"):demand() channel("go"):demand()
  image:setPixel(0, 63, image:getPixel(0, 63) + 0.01, 0, 0) channel("out"):push(1)
end]]):start()
function love.update() n = n + 1 ` + write + ` end`
			_, err := gameOf(t, "main.lua", main).Verify(t.Context(), host.VerifyOptions{Ticks: 12, Rollback: 4})
			must(t, err)
		})
	}
}

// growingFS has a file that is longer each time that it is opened, which no funnel sees.
type growingFS struct{ fstest.MapFS }

func (f growingFS) Open(name string) (fs.File, error) {
	if name == "level" {
		f.MapFS[name].Data = append(f.MapFS[name].Data, 'x')
	}
	return f.MapFS.Open(name)
}

func TestRollbackNamesWhatWasNotTakenBack(t *testing.T) {
	const main = `level = {} function love.update() level.size = #love.filesystem.read("level") end`
	game, err := host.OpenFS(growingFS{fstest.MapFS{"main.lua": {Data: []byte(main)}, "level": {}}})
	must(t, err)
	_, err = game.Verify(t.Context(), host.VerifyOptions{Ticks: 5, Rollback: 2})
	if !errors.As(err, new(*host.Failure)) || !strings.Contains(err.Error(), "level.size is 2, where it was 1") {
		t.Error(err)
	}
}

func TestRollbackFindsWhatShowsOnlyInThePicture(t *testing.T) {
	for _, draw := range []string{
		`love.graphics.points(size() % 32, 1)`,
		`shader:send("red", size() % 256 / 255) love.graphics.setShader(shader) love.graphics.rectangle("fill", 0, 0, 9, 9)`,
	} {
		main := `love.window.setMode(32, 32)
local shader = love.graphics.newShader "uniform float red; vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(red, 0, 0, 1); }"
local function size() return #love.filesystem.read("level") end
function love.draw() ` + draw + ` end`
		game, err := host.OpenFS(growingFS{fstest.MapFS{"main.lua": {Data: []byte(main)}, "level": {}}})
		must(t, err)
		_, err = game.Verify(t.Context(), host.VerifyOptions{Ticks: 70, Rollback: 2})
		if err == nil || !strings.Contains(err.Error(), "tick 60, played again from tick 58: every value is the same, but the picture is not") {
			t.Errorf("%s: %v", draw, err)
		}
	}
}

func TestRollbackAllowsForMusicThatAThreadStarts(t *testing.T) {
	const main = `music = love.audio.newSource("music.ogg", "stream")
music:setLooping(true)
function love.update()
  if love.loop.getTick() ~= 4 then return end
  love.thread.newThread("require('love.audio')\nlocal music = ... music:setVolume(0.5) music:play()"):start(music)
  repeat until music:isPlaying()
end`
	game := gameOf(t, "main.lua", main, "music.ogg", readText(t, "testdata/conformance/assets/mod_mono.ogg"))
	_, err := game.Verify(t.Context(), host.VerifyOptions{Ticks: 8, Rollback: 4})
	must(t, err)
}
