// Package render turns a recording into a picture, a GIF or a video with sound. The
// clip follows the game's own time, however fast the game ran or this runs.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gamehost/gamehost/internal/base/busyfile"
	"github.com/gamehost/gamehost/internal/base/plural"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// Options say what is made of a recording.
type Options struct {
	// Output names the file, and its extension the format.
	Output string
	// From and To are the first and last tick. Zero means those of the recording.
	From, To int64
	// Scale multiplies the size. Zero means 1.
	Scale float64
	// Rate is the frames a second. Zero means the format's usual one.
	Rate float64
}

// Limits of a clip.
const (
	minScale, maxScale = 0.01, 16
	minRate            = 0.1
)

// check fills in the defaults.
func (o *Options) check() (*format, error) {
	f, err := formatOf(o.Output)
	if err != nil {
		return nil, err
	}
	o.Scale, o.Rate = cmp.Or(o.Scale, 1), cmp.Or(o.Rate, f.usualRate)
	switch {
	case o.From < 0 || o.To < 0:
		return nil, errors.New("--from and --to must be above 0")
	case o.To != 0 && o.From > o.To:
		return nil, fmt.Errorf("--from is %d, which is after --to, %d", o.From, o.To)
	case !(o.Scale >= minScale && o.Scale <= maxScale):
		return nil, fmt.Errorf("--scale is %v; expected a number from %v to %v", o.Scale, minScale, maxScale)
	case !(o.Rate >= minRate && o.Rate <= f.maxRate):
		return nil, fmt.Errorf("--fps is %v; %s can have from %v to %v frames a second", o.Rate, f.name, minRate, f.maxRate)
	}
	return f, f.check(o.Output)
}

// Run replays a recording in a headless game that newSetup
// prepares. A game that fails or differs from its recording still leaves a clip of what was played.
func Run(ctx context.Context, newSetup func() (game.Setup, error), recorded *replay.Recording, o Options) error {
	f, err := o.check()
	if err != nil {
		return err
	}
	last, err := recorded.LastTick()
	if err != nil {
		return err
	}
	// The clip is made beside its place, so that an earlier one is lost only once this is whole.
	dir, err := os.MkdirTemp(filepath.Dir(o.Output), ".render")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Output, errors.Unwrap(err))
	}
	defer os.RemoveAll(dir)
	j := &job{Options: o, format: f, newSetup: newSetup, recorded: recorded, last: last, draft: filepath.Join(dir, "clip"+f.extension)}
	err = j.play(ctx, true)
	if errors.Is(err, errDrawingMatters) {
		err = j.play(ctx, false)
	}
	return err
}

// errDrawingMatters ends a first attempt whose extra frames may be why the game left its recording.
var errDrawingMatters = errors.New("the game does not replay when love.draw is called more often, so the clip has only the frames that were drawn")

type job struct {
	Options
	format   *format
	newSetup func() (game.Setup, error)
	recorded *replay.Recording
	last     int64 // about the recording's last tick
	draft    string
}

func (j *job) play(ctx context.Context, extraFrames bool) error {
	setup, err := j.newSetup()
	if err != nil {
		return err
	}
	player, err := j.recorded.NewPlayer()
	if err != nil {
		return err
	}
	setup.Stdout, setup.Pacing.Ticks = io.Discard, j.To
	playback := recording.Play(&setup, player, 0, true)
	film := &film{job: j, player: player, extraFrames: extraFrames, progress: newProgress(setup.Console, min(cmp.Or(j.To, j.last), j.last))}
	film.attach(&setup)
	defer film.abandon()

	ended := game.RunHeadless(ctx, setup)
	switch {
	case ctx.Err() != nil:
		return game.Failf("interrupted; %s was not written", j.Output)
	case film.failure != nil:
		return fmt.Errorf("cannot make %s: %w", j.Output, film.failure)
	case playback.Mismatch != nil && film.drewExtra && !playback.MayDiffer():
		setup.Console.Warn(errDrawingMatters.Error())
		return errDrawingMatters
	case game.Quitted(ended):
		ended = nil
	}
	if ended = errors.Join(playback.Mismatch, ended); film.frames == 0 {
		return cmp.Or(ended, film.whyEmpty())
	}
	if err := j.finish(film); err != nil {
		return fmt.Errorf("cannot make %s: %w", j.Output, err)
	}
	fmt.Fprintf(setup.Console, "gamehost: wrote %s: %d×%d, %s\n", j.Output, film.size.X, film.size.Y, j.length(film.frames))
	return ended
}

func (j *job) finish(film *film) error {
	if err := film.encoder.finish(); err != nil {
		return err
	}
	if err := j.format.kind.Check(j.Output); err != nil {
		return err
	}
	return busyfile.Rename(j.draft, j.Output)
}

func (j *job) length(frames int) string {
	if j.format.still {
		return "the last frame"
	}
	return fmt.Sprintf("%s, %.2f s", plural.Count(frames, "frame"), float64(frames)/j.Rate)
}
