package timeline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// keptErrors is how many of the recordings that errors have saved are kept for a game.
const keptErrors = 10

// Save writes the whole run to a new file beside the save directory, prints where, and returns that line.
func (t *Timeline) Save() string {
	if t.options.Unrecordable {
		return "a test cannot be recorded"
	}
	return t.save("run")
}

func (t *Timeline) saveFault() {
	if t.game.Outside.Sealed || t.options.Unrecordable || t.game.Files.RealSaveDirectory() == "" {
		return
	}
	t.save("error")
	old, _ := filepath.Glob(filepath.Join(recordingsFolder(t.game), "error-*.rec")) // the pattern is sound, or else nothing is found
	slices.Sort(old)
	for _, path := range old[:max(len(old)-keptErrors, 0)] {
		if outfile.Recording.Check(path) == nil {
			_ = os.Remove(path) // one that stays does no harm
		}
	}
}

func recordingsFolder(g *game.Game) string { return g.Files.RealSaveDirectory() + "-recordings" }

func (t *Timeline) save(kind string) string {
	message := t.recorder.saveIn(recordingsFolder(t.game), kind, t.ending(false))
	fmt.Fprintln(t.console, "gamehost:", message)
	return message
}

// ending says how the tape ends, in a game that is over or that still runs.
func (t *Timeline) ending(over bool) ending {
	end := ending{frames: t.tape.Length(), state: replay.Checkpoint{Tick: t.end.tick}}
	switch r := t.review; {
	case r != nil:
		end.frames, end.state = r.length.Frames, *cmp.Or(r.end, &end.state)
		if end.unfinished = t.tape.Header.Unfinished || r.end == nil; end.unfinished {
			end.frames++
		}
	case t.hasTail && t.fault.message != "" && !t.diverged:
		end.crash, end.state = true, t.fault.state
	case over && !t.InPast():
		end.state = stateOf(t.game)
	default:
		end.unfinished = true
	}
	return end
}
