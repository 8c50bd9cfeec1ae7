package host_test

import (
	"fmt"
	"testing"

	"github.com/gamehost/gamehost/host"
)

// It is not parallel, since it measures the heap of the whole process.
func TestObjectsThatAGameDropsAreFreed(t *testing.T) {
	game, err := host.Open("testdata/churn")
	must(t, err)
	r := playHeadless(t, game, host.Options{Ticks: 18000, FrameRate: 4})
	var before, after int
	if _, err := fmt.Sscanf(r.stdout, "0 minutes, %d MB\n5 minutes, %d MB", &before, &after); err != nil || r.err != nil || after-before > 100 {
		t.Errorf("600 of each kind, about 600 MB, gave %q: %v", r.stdout, r.err)
	}
}
