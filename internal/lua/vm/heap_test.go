package vm

import (
	"runtime"
	"testing"
	"time"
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

func TestHeadroomFollowsTheRateOfGarbageAndTheCostOfCollecting(t *testing.T) {
	const mb = 1 << 20
	for _, c := range []struct{ perSecond, scanned, want uint64 }{
		{0, 0, 8 * mb}, {100 * mb, 4 * mb, 25 * mb}, {2000 * mb, 4 * mb, 64 * mb}, {mb, 100 * mb, 100 * mb}, {mb, 1500 * mb, 512 * mb},
	} {
		if got := headroom(c.perSecond, time.Second, c.scanned); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
