// Package coverage adds up which of a game's lines have run, over any number of runs, and reports it.
// The counting itself is the VM's.
package coverage

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/lint"
)

// Tally has counts for each script of a game, loaded or not. Add and Lines are safe for concurrent use.
type Tally struct {
	mu     sync.Mutex
	files  []*file
	byName map[string]*file
}

type file struct {
	name   string
	points []vm.Point
	counts []int64
}

// New reads a game's scripts, other than its tests, definitions for an editor, and files that do not compile.
func New(game fs.FS) (*Tally, error) {
	names, err := lint.Scripts(game)
	if err != nil {
		return nil, err
	}
	t := &Tally{byName: map[string]*file{}}
	for _, name := range names {
		source, err := fs.ReadFile(game, name)
		if err != nil {
			return nil, err
		}
		if strings.HasSuffix(name, "_test.lua") || bytes.HasPrefix(source, []byte("---@meta")) {
			continue
		}
		if points, err := vm.CodePoints(source, name); err == nil && len(points) > 0 {
			t.byName[name] = &file{name, points, make([]int64, len(points))}
			t.files = append(t.files, t.byName[name])
		}
	}
	return t, nil
}

// Add takes in the counts of a loaded file, which are ignored unless it is one of the game's scripts.
func (t *Tally) Add(loaded *vm.CoveredFile) {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.byName[path.Join("/", loaded.Name)[1:]]
	if f == nil {
		return
	}
	// A reloader.Reloader adds statements of its own to the top level, so the points are paired by kind and line.
	unpaired := map[vm.Point][]uint32{}
	for i, point := range loaded.Points {
		unpaired[point] = append(unpaired[point], loaded.Counts[i])
	}
	for i, point := range f.points {
		if counts := unpaired[point]; len(counts) > 0 {
			f.counts[i], unpaired[point] = f.counts[i]+int64(counts[0]), counts[1:]
		}
	}
}

// Share is how many of some things have been reached.
type Share struct{ Reached, All int }

func (s *Share) count(visits int64) {
	if s.All++; visits > 0 {
		s.Reached++
	}
}

func (s Share) String() string {
	// Rounded down, so that 100% means all.
	return fmt.Sprintf("%d of %d (%.1f%%)", s.Reached, s.All, float64(1000*s.Reached/max(s.All, 1))/10)
}

// Lines is the share of all the game's lines that have run.
func (t *Tally) Lines() (all Share) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range t.files {
		for _, line := range f.lines() {
			all.count(line.visits)
		}
	}
	return all
}
