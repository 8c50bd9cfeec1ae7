package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
)

const withPhysFS = `local ffi = require("ffi")
ffi.cdef("int PHYSFS_mount(const char *, const char *, int); int PHYSFS_unmount(const char *); int PHYSFS_setWriteDir(const char *);")
`

// mountingGame starts by mounting a folder outside the game and its saves, which holds a file called level.
func mountingGame(t *testing.T) (start, folder string) {
	folder = t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "level"), []byte("caves"), 0o666))
	return withPhysFS + fmt.Sprintf("folder = %q assert(ffi.C.PHYSFS_mount(folder, 'mods', 1) == 1)\n", folder), folder
}

func TestAMountedFolderReplaysWhenItIsGone(t *testing.T) {
	t.Parallel()
	start, folder := mountingGame(t)
	game := gameOf(t, "main.lua", start+`print(love.filesystem.getDirectoryItems("mods")[1], love.filesystem.read("mods/level"))`)
	options := host.Options{Ticks: 1, Record: filepath.Join(t.TempDir(), "play.rec")}
	played := playHeadless(t, game, options)
	must(t, os.RemoveAll(folder))
	for _, got := range []result{played, replayHeadless(t, game, options.Record)} {
		if got.err != nil || got.stdout != "level\tcaves\t5\n" {
			t.Errorf("%+v", got)
		}
	}
}

func TestAFolderThatWasMountedInTicksPlayedAgainCanBeReadLive(t *testing.T) {
	t.Parallel()
	start, _ := mountingGame(t)
	main := start + `function love.keypressed(key) if key == "r" then print(love.filesystem.read("mods/level")) end end`
	if got, _ := steered(t, main, pressing(20, "f10")+pressing(40, "r"), host.Options{Ticks: 50}); got.stdout != "caves\t5\n" {
		t.Errorf("%+v", got)
	}
}

func TestMountsGoBackInTime(t *testing.T) {
	t.Parallel()
	start, _ := mountingGame(t)
	game := gameOf(t, "main.lua", start+`ffi.cdef("int PHYSFS_getLastErrorCode(void);") tick = 0
		function love.update()
			tick, level, code = tick + 1, love.filesystem.read("mods/level"), ffi.C.PHYSFS_getLastErrorCode()
			if tick % 4 == 0 then ffi.C.PHYSFS_mount(folder, "mods", 1) else ffi.C.PHYSFS_unmount(folder) end
		end`)
	var stderr lockedBuffer
	if ticks, err := game.Verify(t.Context(), host.VerifyOptions{Ticks: 20, Rollback: 3, Stderr: &stderr}); err != nil || ticks != 20 {
		t.Errorf("%d ticks: %v", ticks, err)
	}
}

func TestLoveLoadsAsALibraryAndRefusesTheRestByName(t *testing.T) {
	t.Parallel()
	got := output(t, withPhysFS+`
		for _, name in ipairs({ "love", "C:\\LOVE\\love.dll", "liblove-11.5.so" }) do print(ffi.load(name).PHYSFS_unmount("none")) end
		print((pcall(ffi.load, "no-glove")), pcall(function() return ffi.C.PHYSFS_setWriteDir end))`, host.Options{Ticks: 1})
	if !strings.HasPrefix(got, "0\n0\n0\nfalse\tfalse\t") || !strings.Contains(got, "does not offer LÖVE's own symbol 'PHYSFS_setWriteDir'") {
		t.Error(got)
	}
}
