// Package host opens LÖVE games and plays them. It joins a game to its tools and to the
// real window and speaker, and keeps no state of its own: headless games can run side by side.
package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/player"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// Game is a game's files. It can be run any number of times.
type Game struct {
	// NoJIT is "--jit off": it leaves all Lua to gopher-lua's interpreter, however the game is played.
	NoJIT bool
	// Modules are found by require, under these names and before the game's files. Threads do not have them.
	Modules map[string]Module

	files vfs.Game
	path  string // as the user gave it
}

// Open opens a main.lua, any other .lua file (its folder is the game), a folder, or a .love or .zip archive.
func Open(path string) (*Game, error) {
	files, err := vfs.OpenGame(path)
	if err != nil {
		return nil, err
	}
	return &Game{files: files, path: path}, nil
}

// OpenFS opens the game whose main.lua is at the top of fsys, or in the one folder there.
func OpenFS(fsys fs.FS) (*Game, error) {
	files, err := vfs.GameFromFS(fsys)
	if err != nil {
		return nil, err
	}
	return &Game{files: files, path: "."}, nil
}

// Close releases the game's archive, if it has one.
func (g *Game) Close() error { return g.files.Close() }

// ScriptError is an error in the game's Lua. It has been written to Options.Stderr already.
type ScriptError struct {
	Message   string // starts with file:line
	Traceback string
}

func (e *ScriptError) Error() string { return e.Message }

// ExitError is a status other than 0 that the game gave to love.event.quit or os.exit.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("the game exited with status %d", e.Status) }

// Failure is a verdict against the game other than an error in its Lua, such as a replay that differs.
// Any error that is not a *Failure, a *ScriptError or an *ExitError means that the game could not be run.
type Failure struct{ Reason string }

func (f *Failure) Error() string { return f.Reason }

// Status prints an error of this package to stderr, unless the game has, and returns the exit status for it.
func Status(stderr io.Writer, err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit.Status
	}
	if _, ok := errors.AsType[*ScriptError](err); ok {
		if besides, ok := errors.AsType[*Failure](err); ok {
			fmt.Fprintln(stderr, "gamehost:", besides)
		}
		return player.StatusGameFailed
	}
	fmt.Fprintln(stderr, "gamehost:", err)
	if _, ok := errors.AsType[*Failure](err); ok {
		return player.StatusGameFailed
	}
	return player.StatusCannotRun
}

// exported turns what a game or a tool returned into this package's errors.
func exported(err error) error {
	if exit, ok := errors.AsType[*game.ExitError](err); ok {
		return &ExitError{exit.Status}
	}
	if failure, ok := errors.AsType[*game.Failure](err); ok {
		return &Failure{failure.Reason}
	}
	if failure, ok := errors.AsType[*vm.Error](err); ok {
		return &ScriptError{failure.Message, failure.Traceback}
	}
	return err
}
