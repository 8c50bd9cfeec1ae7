package game

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// fullDisk takes no save.
type fullDisk struct{ *vfs.MemoryStore }

func (fullDisk) Replace(string, []byte) error { return errors.New("the disk is full") }

func TestASaveThatIsLostAtTheEndIsReportedHoweverTheGameEnds(t *testing.T) {
	const open = `held = love.filesystem.newFile("slot", "w") held:write("progress") `
	for name, main := range map[string]string{
		"a quit":    open + `love.event.quit()`,
		"a status":  open + `love.event.quit(3)`,
		"a restart": `if love.loop.getTick() == 0 then ` + open + `function love.update() love.event.quit("restart") end end`,
	} {
		files, err := vfs.GameFromFS(fstest.MapFS{"main.lua": {Data: []byte(main)}})
		if err != nil {
			t.Fatal(err)
		}
		files.Name = "game"
		var said strings.Builder
		setup := Setup{Files: vfs.Options{Game: files}, Console: NewConsole(&said)}.Sandboxed()
		setup.Files.Store, setup.Pacing.Ticks = fullDisk{vfs.NewMemoryStore()}, 5
		if err := RunHeadless(t.Context(), setup); err != nil {
			said.WriteString(err.Error())
		}
		if strings.Count(said.String(), "the disk is full") != 1 {
			t.Errorf("%s: it says %q", name, &said)
		}
	}
}
