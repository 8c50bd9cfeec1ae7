package timeline_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/internal/tools/timeline"
)

func TestSeekingToTheEndDoesNotCloseAReplay(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	files, err := vfs.GameFromFS(fstest.MapFS{"main.lua": {Data: []byte(`function love.update() if love.loop.getTick() == 90 then love.event.quit() end end`)}})
	must(err)
	plain, path := game.Setup{Files: vfs.Options{Game: files}, Console: game.NewConsole(io.Discard)}, filepath.Join(t.TempDir(), "run.rec")
	out, err := os.Create(path)
	must(err)
	setup := plain.Sandboxed()
	must(recording.Record(&setup, out))
	must(game.RunHeadless(t.Context(), setup))

	file, err := replay.ReadFile(path)
	must(err)
	setup = plain.Sandboxed()
	line, err := timeline.Review(&setup, file, true, timeline.Options{Budget: 1 << 20})
	must(err)
	var sought bool
	var pausedAt int64
	line.Attendants = append(line.Attendants, func() error {
		if !sought {
			sought = true
			line.SeekTo(line.Last())
		} else if line.Paused() && !line.Seeking() {
			pausedAt = line.Tick()
			line.Pause(false)
		}
		return nil
	})
	must(game.RunHeadless(t.Context(), setup))
	if must(line.Mismatch()); pausedAt < 89 {
		t.Errorf("it paused at tick %d of %d", pausedAt, line.Last())
	}
}
