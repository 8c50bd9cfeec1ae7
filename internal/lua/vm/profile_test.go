package vm_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// profile returns the innermost function of each sample. The source may call library.quick, which is in the profile, and dawdle, which is not.
func profile(t *testing.T, source string, dawdle time.Duration) (innermost []string) {
	s := open(t, vm.Options{})
	profiler := s.NewProfiler(func(stack []vm.Place, _ time.Duration) { innermost = append(innermost, stack[0].Function) })
	library := s.NewTable(0, 1)
	library.SetField("quick", s.NewFunction(func(vm.Call) int { return 0 }))
	profiler.Include("library.", library)
	s.Globals().SetField("library", library.Value())
	define(s, "dawdle", func(vm.Call) int { time.Sleep(dawdle); return 0 })
	chunk, err := profiler.Load([]byte(source), "main.lua")
	if err != nil {
		t.Fatal(err)
	}
	s.Globals().SetField("chunk", chunk)
	synctest.Test(t, func(t *testing.T) { // in which only sleeping passes time
		profiler.Enter()
		evaluate(t, s, "chunk() return ''")
		profiler.Leave()
	})
	return innermost
}

func TestAGoFunctionIsNotChargedForTheTimeBeforeIt(t *testing.T) {
	if innermost := profile(t, "dawdle() library.quick()", vm.SamplePeriod); len(innermost) == 0 || innermost[0] != "main.lua" {
		t.Errorf("the time went to %q", innermost)
	}
}

func TestNorIsTheLuaThatWrapsIt(t *testing.T) {
	innermost := profile(t, `local function wrapper() library.quick() end
		for _ = 1, 1000 do for _ = 1, 12 do dawdle() end wrapper() end`, vm.SamplePeriod/100)
	others := slices.DeleteFunc(slices.Clone(innermost), func(name string) bool { return name == "main.lua" })
	if len(innermost) < 50 || len(others) > len(innermost)/4 {
		t.Errorf("of %d samples, these were not of the loop: %q", len(innermost), others)
	}
}
