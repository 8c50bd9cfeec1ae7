package host

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/player"
	"github.com/gamehost/gamehost/internal/tools/timeline"
)

// benchTool is a game.Tool of functions.
type benchTool struct {
	game.BaseTool
	begin func(*game.Game)
	frame func()
}

func (t benchTool) Begin(g *game.Game) { t.begin(g) }

func (t benchTool) Frame() error {
	t.frame()
	return nil
}

func benchSetup(b *testing.B, g *Game, ticks int64) game.Setup {
	memory.TuneCollector()
	setup, err := g.setup(Options{Headless: true, Ticks: ticks, Seed: new(int64(1)), Input: *benchInput, SaveDir: b.TempDir(), Stdout: io.Discard})
	check(b, err)
	return setup
}

func withTimeline(b *testing.B, setup *game.Setup) *timeline.Timeline {
	line, err := timeline.Attach(setup, timeline.Options{Budget: defaultHistory << 20})
	check(b, err)
	line.Speed = 0
	return line
}

func processorMilliseconds() float64 { return vm.ProcessTime() * 1e3 }

// BenchmarkHistory reports what keeping history adds to a tick and its draw, on average and at worst. Each tick
// counts with the least of three plays, which leaves out collections and other programs.
func BenchmarkHistory(b *testing.B) {
	g := chosenGame(b)
	play := func(kept bool) (least []float64, total float64) {
		for range 3 {
			setup, times := benchSetup(b, g, *benchTicks), []float64{}
			if kept {
				withTimeline(b, &setup)
			}
			setup.Tools = append(setup.Tools, benchTool{begin: func(*game.Game) {}, frame: func() { times = append(times, processorMilliseconds()) }})
			check(b, player.Play(b.Context(), setup, nil))
			total += (times[len(times)-1] - times[1]) / float64(len(times)-2) / 3
			for i := 2; i < len(times); i++ {
				if took := times[i] - times[i-1]; i-2 == len(least) {
					least = append(least, took)
				} else {
					least[i-2] = min(least[i-2], took)
				}
			}
		}
		return least, total
	}
	for b.Loop() {
		plain, plainMean := play(false)
		kept, keptMean := play(true)
		for i := range min(len(kept), len(plain)) {
			kept[i] -= plain[i]
		}
		b.ReportMetric(plainMean, "ms/tick")
		b.ReportMetric(keptMean-plainMean, "ms-added")
		b.ReportMetric(slices.Max(kept), "ms-added-worst")
		b.ReportMetric(slices.Max(kept[min(120, len(kept)-1):]), "ms-added-worst-later")
	}
}

const pyramid = `
	local physics = love.physics
	local world = physics.newWorld(0, 300, false)
	physics.newFixture(physics.newBody(world, 0, 0), physics.newEdgeShape(-1500, 0, 1500, 0))
	for width = 1, 30 do for column = 1, width do
		local body = physics.newBody(world, (column - width / 2) * 33, (width - 30.5) * 30.5, "dynamic")
		physics.newFixture(body, physics.newRectangleShape(30, 30), 5):setFriction(0.6)
	end end
	function love.update(dt) world:update(dt) end`

// BenchmarkGoingBack has a checkpoint after each tick, as online play does, and reports the time to go back 8.
func BenchmarkGoingBack(b *testing.B) {
	for name, g := range map[string]*Game{"game": chosenGame(b), "pyramid": script(b, pyramid)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var ticks, saves, restores []float64
				timed := func(into *[]float64, do func()) {
					start := processorMilliseconds()
					do()
					*into = append(*into, processorMilliseconds()-start)
				}
				setup := benchSetup(b, g, min(*benchTicks, 900))
				setup.Rewinds, setup.Tools = true, append(setup.Tools, benchTool{frame: func() {}, begin: func(g *game.Game) {
					var kept []*game.Checkpoint
					left := processorMilliseconds()
					last := setup.Pacing.Ticks
					g.AtRest = func() error {
						if g.Time.Tick() < last-60 {
							ticks, left = append(ticks, processorMilliseconds()-left), processorMilliseconds()
							return nil
						}
						if timed(&saves, func() { kept = append(kept, g.Checkpoint()) }); len(kept) > 8 {
							timed(&restores, func() { g.Restore(kept[0]) })
							g.Restore(kept[8])
							g.Forget(kept[0])
							kept = kept[1:]
						}
						return nil
					}
				}})
				check(b, player.Play(b.Context(), setup, nil))
				for unit, times := range map[string][]float64{"ms/plain-tick": ticks, "ms/checkpoint": saves, "ms/back-8": restores} {
					late := slices.Sorted(slices.Values(times[len(times)-40:]))
					b.ReportMetric(late[len(late)/2], unit)
				}
			}
		})
	}
}

// BenchmarkSeek plays half an hour, and then seeks to random ticks.
func BenchmarkSeek(b *testing.B) {
	const seeks = 40
	for b.Loop() {
		setup, random := benchSetup(b, chosenGame(b), 0), rand.New(rand.NewPCG(1, 1))
		line := withTimeline(b, &setup)
		var times []float64
		var start float64
		line.Attendants = append(line.Attendants, func() error {
			if line.Seeking() || line.Last() < 30*ticksAMinute {
				return nil
			}
			if start > 0 {
				times = append(times, processorMilliseconds()-start)
			}
			if b.ReportMetric(float64(line.History.Bytes())/(1<<20), "MB-history"); len(times) == seeks {
				b.ReportMetric(liveMegabytes(), "MB-live")
				return game.ErrLeave
			}
			start = processorMilliseconds()
			line.SeekTo(random.Int64N(line.Last()))
			return nil
		})
		check(b, player.Play(b.Context(), setup, nil))
		slices.Sort(times)
		b.ReportMetric(times[seeks/2], "ms/seek")
		b.ReportMetric(times[seeks-1], "ms-worst")
	}
}
