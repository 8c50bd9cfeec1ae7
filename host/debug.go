package host

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/player"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/tools/debugger"
	"github.com/gamehost/gamehost/internal/tools/timeline"
)

// DebugOptions are the flags of "gamehost debug".
type DebugOptions struct {
	// NoJIT is as in Game, and History as in Options.
	NoJIT   bool
	History int
}

// Debug speaks the Debug Adapter Protocol with one client, and plays the game that it launches. It
// returns when the client has gone. As with Run, a game in a window needs the main goroutine.
func Debug(ctx context.Context, in io.Reader, out io.Writer, o DebugOptions) {
	debugger.Serve(ctx, in, out, func(server *debugger.Server, launch debugger.Launch) (func(context.Context) int, error) {
		g, err := Open(launch.Game)
		if err != nil {
			return nil, err
		}
		g.NoJIT = o.NoJIT
		play, err := g.prepareDebug(server, launch, o)
		if err != nil {
			return nil, errors.Join(err, g.Close())
		}
		return func(ctx context.Context) int { return Status(server.Stderr(), errors.Join(play(ctx), g.Close())) }, nil
	})
}

func (g *Game) prepareDebug(server *debugger.Server, launch debugger.Launch, o DebugOptions) (play func(context.Context) error, err error) {
	info, err := os.Stat(g.files.Path)
	options := Options{
		Headless: launch.Headless, Ticks: launch.Ticks, Input: launch.Input, Args: launch.Args, Seed: launch.Seed, SaveDir: launch.SaveDir,
		Watch: err == nil && info.IsDir(), History: o.History, Stdin: strings.NewReader(""), Stdout: server.Stdout(), Stderr: server.Stderr(),
	}
	setup, err := g.setup(options)
	if err != nil {
		return nil, err
	}
	var line *timeline.Timeline
	kept := timeline.Options{Budget: options.budget(), Stays: options.attended()}
	switch {
	case launch.Recording == "":
		line, err = timeline.Attach(&setup, kept)
	case launch.Input != "" || launch.Args != nil || launch.Seed != nil:
		err = errors.New(`a recording has its own input, arguments and seed; leave those out, or "recording"`)
	default:
		var file *replay.Recording
		if file, err = replay.ReadFile(launch.Recording); err == nil {
			line, err = timeline.Review(&setup, file, true, kept)
			err = replay.Named(launch.Recording, err)
		}
	}
	if err != nil {
		return nil, err
	}
	panel, err := attachOverlay(&setup, line, options, 0)
	if err != nil {
		return nil, errors.Join(err, setup.CloseTools())
	}
	panel.Held = server.Attach(&setup, line, launch).Holds
	return func(ctx context.Context) error {
		ended := player.Play(ctx, setup, panel.Cover)
		if launch.Recording != "" && game.Quitted(ended) {
			ended = line.Mismatch()
		}
		return exported(ended)
	}, nil
}
