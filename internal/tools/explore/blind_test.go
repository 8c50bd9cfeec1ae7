package explore

import (
	"context"
	"errors"
	"flag"
	"io"
	"testing"
	"time"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

var (
	benchGame = flag.String("game", "../../../examples/bricks", "the game of BenchmarkAgainstBlindInput")
	benchTime = flag.Duration("time", 10*time.Second, "how long each side of BenchmarkAgainstBlindInput plays")
)

// blindTicks is how long blind input plays before it starts again.
const blindTicks = 3600

// BenchmarkAgainstBlindInput reports the lines that a search reaches, and those that the same kinds of move
// reach with no knowledge of the game. Neither shrinks what it finds. Both play at once,
// on one thread each, so they have the same machine.
func BenchmarkAgainstBlindInput(b *testing.B) {
	memory.TuneCollector()
	files, err := vfs.OpenGame(*benchGame)
	if err != nil {
		b.Fatal(err)
	}
	defer files.Close()
	for b.Loop() {
		ended := make(chan error)
		sides := map[string]*search{}
		for name, play := range map[string]func(context.Context, *worker) error{"guided": playGuided, "blind": playBlind} {
			s, err := newSearch(b.Context(), setupOf(files, io.Discard), Options{Folder: b.TempDir(), Time: *benchTime, Hang: time.Minute, Jobs: 1})
			if err != nil {
				b.Fatal(err)
			}
			sides[name] = s
			go func() { ended <- playFor(b.Context(), newWorker(s, 0), play) }()
		}
		for range sides {
			if err := <-ended; !errors.Is(err, errOver) {
				b.Error(err)
			}
		}
		for name, s := range sides {
			b.ReportMetric(float64(s.tally.Lines().Reached), name+"-lines")
			b.ReportMetric(float64(s.tally.Lines().All), "lines")
			b.ReportMetric(float64(s.ticks.Load()), name+"-ticks")
			for _, f := range s.findings.all {
				if f.kind != hang {
					b.Logf("%s: %s", name, f.message)
				}
			}
		}
	}
}

func playFor(ctx context.Context, w *worker, turn func(context.Context, *worker) error) error {
	err := w.load(ctx)
	defer w.rig.close()
	if err != nil {
		return err
	}
	w.startClock()
	w.tickLimit = w.Hang
	ctx, cancel := context.WithTimeout(ctx, w.Time)
	defer cancel()
	for {
		err := turn(ctx, w)
		if f, ok := errors.AsType[*fault](err); ok {
			w.findings.claim(f)
		} else if err != nil && !errors.Is(err, errQuit) {
			return err
		}
	}
}

func playGuided(ctx context.Context, w *worker) error { return w.takeTurn(ctx) }

func playBlind(ctx context.Context, w *worker) (err error) {
	moves := newMover(w.moves.Rand, &vocabulary{keys: usualKeys, mentions: map[string]bool{"mouse": true, "textinput": true}})
	for from, tick := w.rig.start, w.rig.startTick; err == nil && tick < blindTicks; from, tick = nil, w.rig.tick() {
		events, until := moves.next(tick, scene{size: w.root.scene.size})
		err = w.rig.play(ctx, order{from, events, until}, w.Hang)
	}
	return err
}
