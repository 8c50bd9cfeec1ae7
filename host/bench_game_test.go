package host

import (
	"flag"
	"fmt"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/player"
)

var (
	benchGame  = flag.String("game", "../examples/bricks", "the game of BenchmarkGame and BenchmarkSoak")
	benchInput = flag.String("input", "", "the input file for -game")
	benchTicks = flag.Int64("ticks", 3600, "the ticks of one play in BenchmarkGame")
)

const ticksAMinute = 3600

// playWatching plays a game headless, and calls ticked after each tick.
func playWatching(b *testing.B, game *Game, input string, ticks int64, ticked func(tick int64)) {
	memory.TuneCollector()
	seed := int64(1)
	setup, err := game.setup(Options{Headless: true, Ticks: ticks, Seed: &seed, Input: input, SaveDir: b.TempDir(), Stdout: io.Discard})
	check(b, err)
	var done int64
	setup.Pacing.Timed = func(what string, _ int64, _ time.Time, _ time.Duration) {
		if what == "tick" {
			done++
			ticked(done)
		}
	}
	check(b, player.Play(b.Context(), setup, nil))
}

func chosenGame(b *testing.B) *Game {
	game, err := Open(*benchGame)
	check(b, err)
	b.Cleanup(func() { game.Close() })
	return game
}

func liveMegabytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkGame with -cpuprofile shows where the host spends a game's time.
func BenchmarkGame(b *testing.B) {
	game := chosenGame(b)
	for b.Loop() {
		playWatching(b, game, *benchInput, *benchTicks, func(int64) {})
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N)/float64(*benchTicks), "ms/tick")
}

// BenchmarkSoak plays half an hour, and reports the live heap along the way.
func BenchmarkSoak(b *testing.B) {
	game := chosenGame(b)
	for b.Loop() {
		playWatching(b, game, *benchInput, 30*ticksAMinute, func(tick int64) {
			if tick == ticksAMinute || tick%(10*ticksAMinute) == 0 {
				b.ReportMetric(liveMegabytes(), fmt.Sprintf("MB@%02dmin", tick/ticksAMinute))
			}
		})
	}
}

var scalingScenes = []struct {
	name  string
	count int
	main  string
}{
	{"sprites", 5000, `
		local image, all = love.graphics.newImage(love.image.newImageData(8, 8)), {}
		for i = 1, COUNT do all[i] = {x = i * 37.3 % 800, y = i * 91.7 % 600} end
		function love.draw() for i, s in ipairs(all) do love.graphics.draw(image, s.x, s.y, i) end end`},
	{"bodies", 500, `
		local physics = love.physics
		local world = physics.newWorld(0, 300, false)
		for column = 1, COUNT / 5 do
			physics.newFixture(physics.newBody(world, column * 40, 110), physics.newRectangleShape(30, 10))
			for row = 1, 5 do physics.newFixture(physics.newBody(world, column * 40, row * 20, "dynamic"), physics.newRectangleShape(18, 18)) end
		end
		function love.update(dt) world:update(dt) end`},
	{"entities", 5000, `
		local all = {}
		for i = 1, COUNT do all[i] = {at = {x = i, y = 0}, speed = i % 7 + 0.5} end
		function love.update(dt) for _, e in ipairs(all) do e.at = {x = e.at.x + e.speed * dt, y = e.at.y + dt} end end`},
}

// BenchmarkScaling reports how many times the time and the live memory grow when a scene grows tenfold.
func BenchmarkScaling(b *testing.B) {
	const ticks = 200
	cost := func(b *testing.B, main string, count int) (seconds, megabytes float64) {
		playWatching(b, script(b, fmt.Sprintf("local COUNT = %d\n%s", count, main)), "", ticks, func(tick int64) {
			switch tick {
			case 1:
				seconds = vm.ProcessTime()
			case ticks:
				seconds, megabytes = vm.ProcessTime()-seconds, liveMegabytes()
			}
		})
		return seconds, megabytes
	}
	for _, scene := range scalingScenes {
		b.Run(scene.name, func(b *testing.B) {
			for b.Loop() {
				_, empty := cost(b, scene.main, 0)
				fewSeconds, few := cost(b, scene.main, scene.count)
				manySeconds, many := cost(b, scene.main, 10*scene.count)
				b.ReportMetric(manySeconds/fewSeconds, "×time")
				b.ReportMetric((many-empty)/(few-empty), "×memory")
			}
		})
	}
}
