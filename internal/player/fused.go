package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/backend/speaker"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/ship/shipped"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/loop"
)

// headlessVariable lets a script try a built game, which takes no flags.
const headlessVariable = "GAMEHOST_HEADLESS_TICKS"

// RunFused plays a game that is shipped with the program, on a desktop. The errors are those of game.Session.Run.
func RunFused(ctx context.Context, files vfs.Game, args []string) error {
	setup := fusedSetup(files)
	setup.Args = args
	if text := os.Getenv(headlessVariable); text != "" {
		ticks, err := strconv.ParseInt(text, 10, 64)
		if err != nil || ticks < 1 {
			return fmt.Errorf("%s is %q; expected a number of ticks above 0", headlessVariable, text)
		}
		clock := loop.NewSimulatedClock(float64(loop.DefaultConfig().Rate))
		setup.Pacing = driver.Options{Clock: clock, FollowRate: true, Headless: true, Ticks: ticks}
		setup.Speaker, setup.SimulatedAudio, setup.Isolated = nil, true, true
	}
	return playFused(ctx, setup, nil, leaveBesideSaves, Online{})
}

func fusedSetup(files vfs.Game) game.Setup {
	return game.Setup{
		Files: vfs.Options{Game: files, Fused: true}, Path: ".", Pacing: driver.Options{Clock: loop.NewRealClock()},
		Stdin: os.Stdin, Stdout: os.Stdout, Console: game.NewConsole(os.Stderr),
		Speaker: func() audio.Speaker { return &speaker.Device{} }, QuitGrace: game.QuitGrace,
	}
}

func playFused(ctx context.Context, setup game.Setup, cover Cover, deliver delivery, online Online) error {
	label, err := shipped.ReadLabel(setup.Files.Game.FS, setup.Files.Game.Name)
	if err != nil {
		return err
	}
	setup.Tools = slices.Clip(setup.Tools)
	online.Menu, online.deliver, online.Fresh = label.Online, deliver, func() (game.Setup, error) { return setup, nil }
	err = PlayOnline(ctx, setup, cover, online)
	if errors.Is(err, window.ErrNoDisplay) {
		return cmp.Or(errors.Unwrap(err), err) // without the advice to add a flag
	}
	return err
}
