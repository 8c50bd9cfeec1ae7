package vm

import (
	"runtime"
	"testing"
	"weak"

	"github.com/gamehost/gamehost/internal/base/memory"
)

func TestHoardingIsStopped(t *testing.T) {
	s := New(Options{})
	defer s.Close()
	runtime.GC()
	watchHeap(heapWatch{weak.Make(s), memory.Live() + 8<<20})
	fn, _ := s.Load([]byte("local t = {} for i = 1, 1e7 do t[i] = {} end"), "=hoard")
	if _, err := s.Call(fn); err == nil || err.Error() != "hoard:1: not enough memory" {
		t.Errorf("got %v", err)
	}
}
