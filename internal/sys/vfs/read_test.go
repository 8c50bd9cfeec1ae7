package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/base/funnel"
)

func TestMissingFileNamesItsNeighbourInCase(t *testing.T) {
	f := archiveTree(t, zipOf(t, "main.lua", "Art/épée.png", "lib/Player/init.lua"))
	_, err := f.Read("art/Épée.PNG")
	wantError(t, err, "Could not open file art/Épée.PNG. Does not exist (there is a Art/épée.png; names are case-sensitive)")
	if _, err = f.Read("art/other.png"); !errors.Is(err, fs.ErrNotExist) || !strings.HasSuffix(err.Error(), "exist.") {
		t.Errorf("got %v for a name like no other", err)
	}
	if got := f.SimilarModule("lib.player"); got != "lib/Player/init.lua" {
		t.Errorf("the module is taken for %q", got)
	}
}

func TestLinksInTheGameAreFollowedUntilDisabled(t *testing.T) {
	dir := folderOf(t, mainFile)
	link(t, folderOf(t, "shared.lua"), filepath.Join(dir, "lib"))
	f := started(t, Options{Game: folderGame(dir, mainFile)})
	wantContent(t, f, "lib/shared.lua", "shared.lua")
	if info, _ := f.Stat("lib"); info.Kind != Symlink || len(f.List("lib")) != 1 {
		t.Errorf("the link is a %v that lists %q", info.Kind, f.List("lib"))
	}
	f.SetSymlinksEnabled(false)
	if f.Exists("lib/shared.lua") || !slices.Equal(f.List(""), []string{mainFile}) {
		t.Errorf("the link is still seen, among %q", f.List(""))
	}
}

func TestNothingLeadsOutOfTheSaveDirectory(t *testing.T) {
	outside, saves := folderOf(t, "secret"), t.TempDir()
	link(t, outside, filepath.Join(saves, "dir"))
	link(t, filepath.Join(outside, "secret"), filepath.Join(saves, "file"))
	f := started(t, Options{SaveDir: saves})
	for _, name := range []string{"file", "dir/secret", "../" + filepath.Base(outside) + "/secret"} {
		_, err := f.Read(name)
		if err == nil || f.Write(name, nil) == nil || f.Append(name, []byte("x")) == nil || f.Mkdir(name+"2/../x") == nil {
			t.Errorf("%s can be reached", name)
		}
	}
	if f.Remove("dir/secret") == nil || f.Mkdir("dir/new") == nil || len(f.List("dir")) > 0 {
		t.Error("the linked directory can be reached")
	}
	wantOnDisk(t, filepath.Join(outside, "secret"), "secret")
	wantError(t, f.SetIdentity("../other", false), "not the name of a folder")
}

func TestSavesAreWhereLOVEKeepsThem(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "AppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("XDG_DATA_HOME", "")
	places := map[string][2]string{
		"linux":   {".local/share/love/pong", ".local/share/pong"},
		"darwin":  {"Library/Application Support/LOVE/pong", "Library/Application Support/pong"},
		"windows": {"LOVE/pong", "pong"},
	}[runtime.GOOS]
	for i, fused := range []bool{false, true} {
		f := New(Options{Game: folderGame(t.TempDir(), mainFile), Fused: fused})
		wantError(t, f.Write("score", nil), "Could not set write directory.")
		must(t, f.SetIdentity("pong", false))
		if f.Exists("score") || f.SaveDirectory() != filepath.ToSlash(filepath.Join(home, places[i])) {
			t.Errorf("saves go to %s", f.SaveDirectory())
		}
		if _, err := os.Stat(f.SaveDirectory()); err == nil {
			t.Error("the folder was made before the first write")
		}
		must(t, f.Write("score", []byte("9")))
		must(t, f.Settle())
		wantOnDisk(t, filepath.Join(home, places[i], "score"), "9")
		must(t, f.SetIdentity("other", false))
		if f.Exists("score") {
			t.Error("another identity sees the save")
		}
	}
}

func TestSearchOrder(t *testing.T) {
	f := started(t, Options{})
	must(t, f.Write(mainFile, []byte("saved")))
	for appendToPath, want := range map[bool]string{false: "saved", true: mainFile} {
		must(t, f.SetIdentity("test", appendToPath))
		wantContent(t, f, mainFile, want)
	}
}

func TestLargeFilesAreStreamedAndOutliveTheirReplacement(t *testing.T) {
	f := started(t, Options{})
	large := strings.Repeat("0123456789", streamFrom/9)
	must(t, f.Write("large", []byte(large)))
	wantContent(t, f, "large", large)
	file := opened(t, f, "large", Reading)
	defer file.Close()
	must(t, f.Write("large", nil))
	file.SeekTo(int64(len(large) - 3))
	if got, err := file.Read(All); string(got) != "789" || !file.AtEOF() {
		t.Errorf("the end is %q (%v)", got, err)
	}
}

func TestOnlyDroppedPathsCanBeMounted(t *testing.T) {
	f := started(t, Options{})
	dir, archive := folderOf(t, "level"), fileOf(t, "mod.zip", zipOf(t, "skin"))
	if f.Mount(dir, "dir", false) == nil {
		t.Fatal("any directory can be mounted")
	}
	f.Drop(dir)
	must(t, f.Mount(dir, "dir", false))
	must(t, f.Mount(f.DroppedFile(archive).Name(), "dir", false))
	if got := f.List("dir"); !slices.Equal(got, []string{"level", "skin"}) {
		t.Errorf("mounted %q", got)
	}
	wantError(t, f.MountData([]byte("text"), "bad.zip", "", false), "cannot mount bad.zip: not a zip archive")
}

func TestFusedGameMountsItsOwnDirectory(t *testing.T) {
	dir := folderOf(t, "game/main.lua", "beside")
	f := started(t, Options{Game: folderGame(filepath.Join(dir, "game"), mainFile), Fused: true})
	must(t, f.Mount(f.SourceBaseDirectory(), "", true))
	wantContent(t, f, "beside", "beside")
}

func TestDroppedFileIsReadAndWritten(t *testing.T) {
	path := fileOf(t, "map.txt", []byte("old"))
	f := started(t, Options{})
	file := f.DroppedFile(path)
	if got, err := file.Read(All); string(got) != "old" {
		t.Errorf("read %q (%v)", got, err)
	}
	_, err := file.Open(Writing)
	must(t, errors.Join(err, file.Write([]byte("new")), file.Flush(), f.Settle()))
	wantOnDisk(t, path, "new")

	_, err = started(t, Options{Store: NewMemoryStore()}).DroppedFile(path).Open(Appending)
	wantError(t, err, "permission denied")
}

func TestAMountAroundTheSavesShowsTheStoreAndNotTheRealOnes(t *testing.T) {
	dir := folderOf(t, "saves/real", "saves/slot")
	f := started(t, Options{SaveDir: filepath.Join(dir, "saves"), Store: NewMemoryStore()})
	must(t, errors.Join(f.MountPath(dir, "up", true), f.Write("slot", []byte("tried"))))
	wantContent(t, f, "up/saves/slot", "tried")
	if names := f.List("up/saves"); !slices.Equal(names, []string{"slot"}) {
		t.Errorf("listed %q", names)
	}
}

func TestAGameOnSeveralMachinesMountsNothingOfThisOne(t *testing.T) {
	dir := folderOf(t, "secret")
	f := started(t, Options{Store: NewMemoryStore(), Outside: funnel.Funnel{Sealed: true, Shared: true}})
	if err := f.MountPath(dir, "", true); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	must(t, f.MountPath(".", "own", true))
	if !f.Exists("own/main.lua") {
		t.Error("the game's own folder is missing")
	}
}
