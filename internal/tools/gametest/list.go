package gametest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/internal/tools/lint"
)

// Suffix ends the name of every test file.
const Suffix = "_test.lua"

// GameOf splits the path of a test file into the nearest folder above it that has a main.lua, and the
// file's name within that. Any other path is a game's own.
func GameOf(name string) (folder, file string, err error) {
	if !strings.HasSuffix(name, Suffix) {
		return name, "", nil
	}
	whole, err := filepath.Abs(name)
	if err == nil {
		_, err = os.Stat(name)
	}
	if err != nil {
		return "", "", err
	}
	for folder, file = filepath.Dir(whole), filepath.Base(whole); ; folder, file = filepath.Dir(folder), filepath.Base(folder)+"/"+file {
		if _, err := os.Stat(filepath.Join(folder, "main.lua")); err == nil {
			return folder, file, nil
		} else if folder == filepath.Dir(folder) {
			return "", "", fmt.Errorf("%s is in no game: no folder above it has a main.lua", name)
		}
	}
}

// test is one that a file declares, or stands for a file that could not be read.
type test struct {
	file, name  string
	index, line int

	seed  *int64
	args  []string
	saves []vfs.Entry

	// The result.
	output  output
	failure error
	took    time.Duration
}

func (t *test) title() string {
	if t.index == 0 {
		return t.file
	}
	return t.file + ": " + t.name
}

// listing is the game.Tool that learns what a file declares.
type listing struct {
	game.BaseTool
	file    string
	files   fs.FS
	harness *Harness

	done       bool
	tests      []*test
	invariants int
	err        error
}

func testFiles(files fs.FS) ([]string, error) {
	names, err := lint.Scripts(files)
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, Suffix) }), err
}

// mayHaveInvariants spares loading the game for a file that has none.
func mayHaveInvariants(files fs.FS, name string) bool {
	source, _ := fs.ReadFile(files, name)
	return bytes.Contains(source, []byte("invariant"))
}

// FilesWithInvariants returns the test files of a game that declare any.
func FilesWithInvariants(ctx context.Context, setup game.Setup, timeout time.Duration) (found []string, err error) {
	names, err := testFiles(setup.Files.Game.FS)
	for _, name := range names {
		if !mayHaveInvariants(setup.Files.Game.FS, name) {
			continue
		}
		l := list(ctx, setup.Sandboxed(), name, timeout)
		if l.done && l.err != nil { // a game that does not load is not the file's fault
			return nil, l.err
		}
		if l.invariants > 0 {
			found = append(found, name)
		}
	}
	return found, err
}

func list(ctx context.Context, setup game.Setup, file string, timeout time.Duration) *listing {
	l := &listing{file: file, files: setup.Files.Game.FS}
	setup.Stdout, setup.Once, setup.Tools = io.Discard, true, append(setup.Tools, l)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := game.RunHeadless(ctx, setup)
	if game.Quitted(err) {
		err = errQuit
	}
	if l.done {
		err = l.err
	}
	l.err = explain(ctx, err, "", timeout)
	return l
}

func (l *listing) Begin(g *game.Game) { l.harness, g.Report = NewHarness(g), func(*vm.Error) {} }

func (l *listing) Frame() error {
	if l.done || !l.harness.game.Driver.Playing() {
		return nil
	}
	var declared vm.Table
	l.done = true
	if declared, l.invariants, l.err = l.harness.open(l.file); l.err != nil {
		return game.ErrLeave
	}
	for i := 1; i <= declared.Len(); i++ {
		entry, _ := vm.AsTable(declared.At(i))
		options, _ := vm.AsTable(entry.Field("options"))
		line, _ := vm.AsNumber(entry.Field("line"))
		t := &test{file: l.file, name: text(entry.Field("name")), index: i, line: int(line)}
		if err := l.readOptions(t, options); err != nil {
			t.failure = fmt.Errorf("%s:%d: %w", t.file, t.line, err)
		}
		l.tests = append(l.tests, t)
	}
	return game.ErrLeave
}

func (l *listing) readOptions(t *test, options vm.Table) (err error) {
	if seed, ok := vm.AsNumber(options.Field("seed")); ok {
		if t.seed = new(int64(seed)); float64(*t.seed) != seed {
			return fmt.Errorf("the seed is %v; expected a whole number", seed)
		}
	}
	if args, ok := vm.AsTable(options.Field("args")); ok {
		for i := range args.Len() {
			t.args = append(t.args, text(args.At(i+1)))
		}
	}
	if folder, ok := vm.AsString(options.Field("saves")); ok {
		t.saves, err = savesInFolder(l.files, path.Join(path.Dir(l.file), folder))
	} else if files, ok := vm.AsTable(options.Field("saves")); ok {
		t.saves, err = savesInTable(files)
	}
	return err
}

func savesInTable(files vm.Table) (saves []vfs.Entry, err error) {
	for key, value := range files.All {
		name, _ := vm.AsString(key)
		content, ok := vm.ToString(value)
		if !ok || !fs.ValidPath(name) || name == "." {
			return nil, fmt.Errorf(`the saves have %s under %s; expected texts under names, as in { ["best.txt"] = "12" }`, vm.Describe(value), vm.Describe(key))
		}
		saves = append(saves, vfs.Entry{Name: name, Data: []byte(content)})
	}
	return saves, nil
}

func savesInFolder(files fs.FS, folder string) (saves []vfs.Entry, err error) {
	if info, err := fs.Stat(files, folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the game has no folder %s to take the saves from", folder)
	}
	if files, err = fs.Sub(files, folder); err != nil {
		return nil, err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		save := vfs.Entry{Name: name, IsDir: entry.IsDir()}
		if !save.IsDir {
			save.Data, err = fs.ReadFile(files, name)
		}
		saves = append(saves, save)
		return err
	})
	return saves, err
}
