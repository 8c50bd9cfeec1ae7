package memory

import (
	"testing"
	"time"
)

func TestHeadroomFollowsTheRateOfGarbageAndTheCostOfCollecting(t *testing.T) {
	const mb = 1 << 20
	for _, c := range []struct{ perSecond, scanned, want uint64 }{
		{0, 0, 12 * mb}, {100 * mb, 4 * mb, 25 * mb}, {2000 * mb, 4 * mb, 64 * mb}, {mb, 100 * mb, 100 * mb}, {mb, 1500 * mb, 512 * mb},
	} {
		if got := headroom(c.perSecond, time.Second, c.scanned); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestIdleCollectsOnlyWhenThatIsDue(t *testing.T) {
	collected := make(chan struct{})
	AfterCollection(func(done chan struct{}) { close(done) }, collected)
	collector.due.Store(total() + 1<<30)
	if Idle(); collector.due.Load() == 0 {
		t.Fatal("it collected a gigabyte early")
	}
	collector.due.Store(total())
	Idle()
	select {
	case <-collected:
	case <-time.After(time.Minute):
		t.Fatal("it did not collect")
	}
}
