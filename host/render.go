//go:build !js

package host

import (
	"context"
	"io"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/tools/render"
	"github.com/gamehost/gamehost/loop"
)

// RenderOptions are the flags of "gamehost render".
type RenderOptions struct {
	// Output names the file to make: a .png of the last frame, a .gif, or with ffmpeg an .mp4 or .webm.
	Output string
	// From and To are the first and last tick. Zero means those of the recording.
	From, To int64
	// Scale multiplies the size of the window. Zero means 1.
	Scale float64
	// FPS is the frames a second. Zero means 30 for a GIF and 60 for a video.
	FPS float64
	// Stderr gets the progress and the game's warnings. Nil means that of the process.
	Stderr io.Writer
}

// Render makes a clip of a recording, with no display. The errors are those of Replay, and
// after a *Failure or *ScriptError the clip holds what was played.
func (g *Game) Render(ctx context.Context, recording string, o RenderOptions) error {
	file, err := replay.ReadFile(recording)
	if err != nil {
		return err
	}
	newSetup := func() (game.Setup, error) {
		return g.setup(Options{Headless: true, FrameRate: float64(loop.DefaultConfig().Rate), Stderr: o.Stderr})
	}
	err = render.Run(ctx, newSetup, file, render.Options{Output: o.Output, From: o.From, To: o.To, Scale: o.Scale, Rate: o.FPS})
	return exported(replay.Named(recording, err))
}
