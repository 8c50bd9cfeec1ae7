package host

import (
	"context"
	"errors"
	"io"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/player"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
)

// ReplayOptions are the flags of "gamehost replay".
type ReplayOptions struct {
	Headless bool
	// Renderer, Screenshot, Profile, Watch, Debug and History are as in Options. With Watch, or with Debug in a
	// window, the replay stays open at its end or at an error.
	Renderer, Screenshot, Profile string
	Watch, Debug                  bool
	History                       int
	// Speed multiplies the pace. Zero is the recorded pace in a window, and flat out when headless.
	Speed float64
	// Until, if not 0, ends the game after that tick, as Options.Ticks does. A replay that stays open pauses there.
	Until int64
	// NoCompare plays the recorded inputs into a game that has changed, and does not check its state.
	NoCompare bool
	// Eval, if set, is Lua whose values are printed to Stdout at the end.
	Eval string
	// Stdout is the game's. Stderr also gets the verdict. Nil means those of the process.
	Stdout, Stderr io.Writer
}

// Replay plays a recording that Options.Record made. The game sees the saves as they were then,
// and nothing is written to the real ones. The error is a *Failure if the state differs from the
// recorded one, a *ScriptError if the game fails, and otherwise nil whatever the game's exit status.
func (g *Game) Replay(ctx context.Context, recording string, o ReplayOptions) error {
	if !(o.Speed >= 0) || o.Until < 0 {
		return errors.New("--speed and --until must be above 0")
	}
	if o.Eval != "" && o.Profile != "" {
		return errors.New("--eval and --profile each load the game's files in their own way; give one of them")
	}
	file, err := replay.ReadFile(recording)
	if err != nil {
		return err
	}
	return replay.Named(recording, g.replay(ctx, file, o))
}

func (g *Game) replay(ctx context.Context, file *replay.Recording, o ReplayOptions) error {
	options := Options{
		Headless: o.Headless, Renderer: o.Renderer, Ticks: o.Until, Screenshot: o.Screenshot, Profile: o.Profile,
		Watch: o.Watch, Debug: o.Debug, History: o.History, Stdout: o.Stdout, Stderr: o.Stderr,
	}
	setup, err := g.setup(options)
	if err == nil {
		err = attachOutputs(&setup, options)
	}
	var r replaying
	if err == nil {
		r, err = attachReplay(&setup, file, options, o)
	}
	if err != nil {
		return errors.Join(err, setup.CloseTools())
	}
	if o.Eval != "" {
		values.PrintAtEnd(&setup, o.Eval, r.hold)
	}
	if err = player.Play(ctx, setup, r.cover); game.Quitted(err) {
		return exported(r.mismatch())
	}
	return errors.Join(exported(r.mismatch()), exported(err))
}

// replaying is a recording that has been attached to a run.
type replaying struct {
	cover    player.Cover
	hold     func(func())
	mismatch func() error
}

// attachReplay gives the replay a timeline if anyone can steer it, and otherwise streams it.
func attachReplay(setup *game.Setup, file *replay.Recording, options Options, o ReplayOptions) (replaying, error) {
	if steered := o.Debug || o.Watch; steered || !o.Headless {
		line, err := timeline.Review(setup, file, !o.NoCompare, timeline.Options{Budget: options.budget(), Stays: o.Watch || o.Debug && !o.Headless})
		if err == nil {
			panel, err := attachOverlay(setup, line, options, o.Speed)
			return replaying{panel.Cover, line.ToolLua.Hold, line.Mismatch}, err
		}
		if steered || !errors.Is(err, replay.ErrTooLarge) {
			return replaying{}, err
		}
	}
	recorded, err := file.NewPlayer()
	if err != nil {
		return replaying{}, err
	}
	playback := recording.Play(setup, recorded, o.Speed, !o.NoCompare)
	return replaying{nil, recorded.Hold, func() error { return playback.Mismatch }}, nil
}
