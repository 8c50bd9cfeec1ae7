package netplay

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/base/release"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/match"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// besideTheGame are the endings of files that lie in a game's folder without being part of it.
var besideTheGame = []string{".rec", ".input", ".log", ".md", ".love", "~", "Thumbs.db", "desktop.ini"}

// addedByBuild starts the names of the files that only a built game has.
const addedByBuild = "gamehost-"

// CopyOf sums up a player's game.
func CopyOf(files vfs.Game) (match.Copy, error) {
	c := match.Copy{Release: release.Name(), Exact: !portable.Fuses(), Processor: runtime.GOARCH, Main: files.Main, Files: map[string]string{}}
	names, err := vfs.VisibleFiles(files.FS)
	for _, name := range names {
		if !strings.HasPrefix(name, addedByBuild) && !slices.ContainsFunc(besideTheGame, func(end string) bool { return strings.HasSuffix(name, end) }) {
			c.Files[name] = replay.Digest(files.FS, name)
		}
	}
	return c, err
}

// TermsOf returns those of a host's run. Without a seed the game's date is the present one.
func TermsOf(setup *game.Setup, players int) match.Terms {
	seed := game.SeedFor(time.Now())
	if setup.Seed != nil {
		seed = *setup.Seed
	}
	return match.Terms{
		Players: players, Seed: seed, Ticks: setup.Pacing.Ticks, Frames: setup.Pacing.Frames,
		Path: filepath.Base(setup.Path), Identity: setup.Files.Game.Name, Args: setup.Args, Fused: setup.Files.Fused,
	}
}
