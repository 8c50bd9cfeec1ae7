package gametest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// replay is the host's side of t.replay.
func (r *testRun) replay(c vm.Call) int {
	result, err := r.startReplay(path.Join(path.Dir(r.test.file), c.Text(1)))
	if err != nil {
		return c.Raise(vm.String(err.Error()))
	}
	c.Push(result)
	return 1
}

// startReplay returns the ticks that a file's inputs take. A recording that comes first in a test needs
// more, such as its seed: then the result is false, and true once the game has been started from it.
func (r *testRun) startReplay(file string) (vm.Value, error) {
	if r.prelude != nil && !r.prelude.Over() {
		return vm.Bool(true), nil
	}
	content, err := fs.ReadFile(r.suite.setup.Files.Game.FS, file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return vm.Nil, fmt.Errorf("the game has no %s to replay", file)
	} else if err != nil {
		return vm.Nil, err
	}
	var (
		script   input.Script
		ticks    int64
		recorded *replay.Recording
	)
	if outfile.Recording.Matches(content) {
		if recorded, err = replay.Parse(content); err != nil {
			return vm.Nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	switch {
	case recorded == nil:
		if script, err = input.ReadScript(file, bytes.NewReader(content)); err != nil {
			return vm.Nil, err
		}
		if ticks = script.End(); ticks > 0 && script[len(script)-1].Event.Kind == input.Quit {
			script = script[:len(script)-1] // the test decides when the game ends
		}
	case r.waitsAt == "" && r.rest == "":
		if _, err := recorded.LastTick(); err != nil {
			return vm.Nil, fmt.Errorf("%s: %w", file, err)
		}
		r.next = &stage{recorded: recorded}
		return vm.Bool(false), nil
	default:
		played, err := r.inputs(recorded)
		if err != nil {
			return vm.Nil, fmt.Errorf("%s: %w", file, err)
		}
		script, ticks = played.Events, played.Ticks()
	}
	now := r.game.Time.Tick()
	if r.waitsAt == "" {
		ticks, now = max(ticks-now, 0), 0 // a game's own loop has ticked before the test begins
	}
	r.change()
	r.events = r.events.With(script.After(now))
	return vm.Number(ticks), nil
}

// atEndOfReplay reports whether a quit now is how the replayed run itself ended.
func (r *testRun) atEndOfReplay() bool {
	if r.prelude != nil && !r.prelude.Over() {
		return r.replays && r.prelude.AtEnd()
	}
	return r.replays && len(r.events) == 0
}
