//go:build !js

package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/tools/explore"
)

// ExploreOptions are the flags of "gamehost explore".
type ExploreOptions struct {
	// Seed is the game's. Nil means that of the first recording in From that has one, or else 1.
	Seed *int64
	// Time is how long to search. Zero means a minute.
	Time time.Duration
	// Hang is how long one tick may take. Zero means five seconds.
	Hang time.Duration
	// Jobs is how many games are played at once. Zero means one for each processor.
	Jobs int
	// From names recordings and input files to branch from.
	From []string
	// Stdout gets what is found, and Stderr the progress. Nil means those of the process.
	Stdout, Stderr io.Writer
}

// Explore plays the game by itself, in a sandbox, and writes to folder an input file, a picture and a test
// for each error, hang and broken invariant. The error is a *Failure if there are any.
func (g *Game) Explore(ctx context.Context, folder string, o ExploreOptions) error {
	if o.Time < 0 || o.Hang < 0 || o.Jobs < 0 {
		return errors.New("--time, --hang and --jobs must be above 0")
	}
	setup, err := g.setup(Options{Headless: true, Seed: o.Seed, Stdout: o.Stdout, Stderr: o.Stderr})
	if err != nil {
		return err
	}
	options := explore.Options{Folder: folder, Time: cmp.Or(o.Time, time.Minute), Hang: cmp.Or(o.Hang, 5*time.Second), Jobs: cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))}
	for _, path := range o.From {
		start, err := readStart(ctx, &setup, path)
		if err != nil {
			return err
		}
		options.Starts = append(options.Starts, start)
	}
	setup.Seed = cmp.Or(setup.Seed, new(int64(1)))
	return exported(explore.Run(ctx, setup, options))
}

// readStart reads an input file or a recording. A setup that has no seed gets the recording's.
func readStart(ctx context.Context, setup *game.Setup, path string) (input.Script, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !outfile.Recording.Matches(file) {
		return input.ReadScript(path, bytes.NewReader(file))
	}
	recorded, err := replay.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	played, err := recording.Inputs(ctx, *setup, recorded)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if setup.Seed = cmp.Or(setup.Seed, played.Header.Seed); played.Header.Seed == nil || *played.Header.Seed != *setup.Seed {
		setup.Console.Warn(path + " was not recorded with this --seed, so a game of chance will go another way")
	}
	return append(played.Events, input.Scripted{Tick: played.Ticks(), Event: input.Event{Kind: input.Quit}}), nil
}
