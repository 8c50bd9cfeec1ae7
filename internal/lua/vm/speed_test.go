package vm_test

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/lua/statewalk"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

const (
	scenes = "../../dev/bench/scenes/lua/"
	// unused is two lines for a breakpoint that is never hit.
	unused = "\nlocal function neverCalled()\nreturn\nend"
)

func benchmarkScene(b *testing.B, path string, prepare func(*vm.State)) {
	memory.TuneCollector()
	for b.Loop() {
		s := open(b, vm.Options{Stdout: io.Discard})
		prepare(s)
		evaluate(b, s, read(b, path)+unused)
	}
}

// BenchmarkScenes needs no window, so it also runs as WebAssembly.
func BenchmarkScenes(b *testing.B) {
	paths, _ := filepath.Glob(scenes + "*.lua")
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) { benchmarkScene(b, path, func(*vm.State) {}) })
	}
}

func BenchmarkTools(b *testing.B) {
	const scene = scenes + "entities.lua"
	lines, _ := vm.BreakLines([]byte(read(b, scene)+unused), "main.lua")
	for _, tool := range []struct {
		name    string
		prepare func(*vm.State)
	}{
		{"none", func(*vm.State) {}},
		{"breakpoint", func(s *vm.State) { s.Debugger().SetBreakpoints("main.lua", lines[len(lines)-2:]) }},
		{"checkpoint", func(s *vm.State) { s.Checkpoint() }},
		{"coverage", func(s *vm.State) { s.Cover() }},
		{"stepping", func(s *vm.State) { s.Debugger().SetStepping(true) }},
	} {
		b.Run(tool.name, func(b *testing.B) { benchmarkScene(b, scene, tool.prepare) })
	}
}

// BenchmarkHashes changes 100 of 20,000 tables each time.
func BenchmarkHashes(b *testing.B) {
	for name, hash := range map[string]func(*statewalk.Walk) uint64{"full": (*statewalk.Walk).Hash, "quick": (*statewalk.Walk).QuickHash} {
		b.Run(name, func(b *testing.B) {
			s := open(b, vm.Options{})
			walk := statewalk.New(s, nothingOutside{}, nil)
			evaluate(b, s, "all = {} for i = 1, 2e4 do all[i] = {x = i, y = i, name = 'tile'} end")
			tick := load(b, s, "for i = 1, 100 do all[i].x = all[i].x + 1 end")
			for hash(walk); b.Loop(); hash(walk) {
				_, _ = s.Call(tick)
			}
		})
	}
}

func BenchmarkBinding(b *testing.B) {
	s := open(b, vm.Options{})
	define(s, "add", func(c vm.Call) int {
		c.PushNumber(c.Number(1) + c.Number(2))
		return 1
	})
	b.ReportAllocs()
	if _, err := s.Call(load(b, s, "local add = add; for i = 1, ... do add(i, 0.5) end"), vm.Number(b.N)); err != nil {
		b.Fatal(err)
	}
}
