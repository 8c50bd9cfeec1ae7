package netplay_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/gamehost/gamehost/internal/game/netplay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

func TestAGameWithALinkedFolderIsTheSameAsItsCopy(t *testing.T) {
	plain, linked, outside := fstest.MapFS{"lib/a.lua": {Data: []byte("return 1")}}, t.TempDir(), t.TempDir()
	if err := os.CopyFS(outside, plain); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(outside, "lib"), filepath.Join(linked, "lib")); err != nil {
		t.Skip("this test needs links:", err)
	}
	want, _ := netplay.CopyOf(vfs.Game{FS: plain})
	if got, err := netplay.CopyOf(vfs.Game{FS: os.DirFS(linked)}); err != nil || len(got.Files) != 1 || !maps.Equal(got.Files, want.Files) {
		t.Errorf("got %v, %v, want %v", got.Files, err, want.Files)
	}
}
