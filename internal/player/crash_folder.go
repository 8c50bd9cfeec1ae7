package player

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

const (
	crashPrefix = "crash-"
	// keptCrashes is how many reports stay in a game's folder.
	keptCrashes = 5
)

// leaveBesideSaves is the delivery on a desktop.
func leaveBesideSaves(g *game.Game, c crash) string {
	if c.log == nil {
		return c.cause
	}
	dir := filepath.Join(g.Files.RealSaveDirectory(), vfs.CrashFolder)
	if err := writeReport(dir, c); err != nil {
		return fmt.Sprintf("%s\n\nA report could not be saved: %v", c.cause, err)
	}
	clearOldReports(dir, c.stem)
	return fmt.Sprintf("To help the game's makers fix it, send them the files named %s in\n\n%s\n\n"+
		"They hold what you pressed and typed in this run, and the saves and other data that the game read. Nothing has been sent.", c.stem, dir)
}

func writeReport(dir string, c crash) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, c.stem+".log"), c.log, 0o600); err != nil || c.recording == nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, c.stem+".rec"), c.recording, 0o600)
}

// clearOldReports spares the newest, even if the clock has been set back. What it cannot delete does no harm.
func clearOldReports(dir, newest string) {
	logs, _ := fs.Glob(os.DirFS(dir), crashPrefix+"*.log")
	surplus := len(logs) - keptCrashes
	for _, log := range logs {
		if stem := strings.TrimSuffix(log, ".log"); surplus > 0 && stem != newest {
			_, _ = os.Remove(filepath.Join(dir, stem+".rec")), os.Remove(filepath.Join(dir, log))
			surplus--
		}
	}
}
