//go:build !js

package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/player"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/tools/gametest"
)

// TestOptions are the flags of "gamehost test".
type TestOptions struct {
	// File, if set, is the only one whose tests run. It is a path within the game, with slashes.
	File string
	// Run keeps only the tests whose file or name contains it.
	Run string
	// Seed is that of every test.
	Seed int64
	// Timeout is the real time that one test may take. Zero means a minute.
	Timeout time.Duration
	// Update makes t.screenshot write each picture that is missing or different.
	Update bool
	// Jobs is how many tests run at once. Zero means one for each processor.
	Jobs int
	// JUnit names a file for the results, as JUnit XML.
	JUnit string
	// Coverage names a file for the lines that ran, in the format of lcov. A summary then follows the results.
	Coverage string
	// Show plays each test in a window, with the timeline. It must be asked for from the main goroutine, once in a process.
	Show bool
	// Watch runs the tests again after each save, until the context ends. The error is then nil.
	Watch bool
	// Stdout gets the results and what the game prints, and Stderr its warnings. Nil means those of the process.
	Stdout, Stderr io.Writer
}

const defaultTestTimeout = time.Minute

// Test runs each test in the game's *_test.lua files, headless, in a fresh game with no saves.
// The error is a *Failure if any fails.
func (g *Game) Test(ctx context.Context, o TestOptions) error {
	if o.Show && o.Watch {
		return errors.New("--show waits at each test, and --watch for a save; give one of them. In the window, F5 runs a test again")
	}
	setup, err := g.setup(Options{Headless: !o.Show, Seed: &o.Seed, Stdout: o.Stdout, Stderr: o.Stderr})
	if err != nil {
		return err
	}
	options := gametest.Options{
		File: o.File, Run: o.Run, Update: o.Update, JUnit: o.JUnit, Coverage: o.Coverage,
		Timeout: cmp.Or(o.Timeout, defaultTestTimeout), Jobs: cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)),
	}
	return exported(player.WithDevice(ctx, setup, func(ctx context.Context, device window.Device) error {
		if o.Show {
			options.Window = &gametest.Window{Device: device, History: new(Options).budget()}
		}
		if o.Watch {
			return gametest.Watch(ctx, setup, options)
		}
		return gametest.Run(ctx, setup, options)
	}))
}

// WriteInputs turns a recording into an input file. It plays the recording, unseen, to learn the tick of each event.
func (g *Game) WriteInputs(ctx context.Context, recorded string, out io.Writer) error {
	setup, err := g.setup(Options{Headless: true})
	if err != nil {
		return err
	}
	file, err := replay.ReadFile(recorded)
	if err != nil {
		return err
	}
	played, err := recording.Inputs(ctx, setup, file)
	if err != nil {
		return exported(fmt.Errorf("%s: %w", recorded, err))
	}
	_, err = io.WriteString(out, played.InputFile())
	return err
}
