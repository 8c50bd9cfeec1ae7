package platform

import (
	"time"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// idleBudget takes the place of frameBudget once a frame is overdue, so that input keeps flowing to a
// game that is not drawing.
const idleBudget = 50 * time.Millisecond

// job is a display list on its way to the render thread.
type job struct {
	list *display.List
	done chan struct{} // nil for a list that ends a frame
}

func (d *desktop) hasWindow() bool {
	select {
	case <-d.wanted:
		return true
	default:
		return false
	}
}

func (d *desktop) Await(timeout time.Duration) bool {
	if d.asked || !d.hasWindow() {
		return true
	}
	if timeout > 0 || len(d.asks) > 0 {
		select {
		case <-d.asks:
			d.asked = true
		case <-d.closed:
			d.asked = true
		case <-d.hidden:
		case <-time.After(max(timeout, time.Millisecond)):
		}
	}
	return d.asked
}

func (d *desktop) Present(list *display.List) {
	if !d.hasWindow() {
		display.Discard.Present(list)
		return
	}
	for !d.Await(time.Second) { //nolint:revive // Await waits
	}
	d.asked = false
	d.send(job{list: list})
	memory.Idle()
}

func (d *desktop) Submit(list *display.List) {
	if !d.hasWindow() {
		display.Discard.Submit(list)
		return
	}
	done := make(chan struct{})
	d.send(job{list, done})
	select {
	case <-done:
	case <-d.closed:
	}
}

func (d *desktop) send(j job) {
	select {
	case d.jobs <- j:
	case <-d.closed:
	}
}

// serve asks the game for a frame and runs its lists until one ends the frame or the budget is spent.
// It reports false when the game is over.
func (v *view) serve() bool {
	budget := idleBudget
	if !v.asking {
		v.asking, budget = true, frameBudget
		v.asks <- struct{}{}
	}
	v.budget.Reset(budget)
	for {
		select {
		case j := <-v.jobs:
			v.applyChanges()
			v.renderer.Run(j.list)
			if j.done == nil {
				v.asking, v.stale = false, true
				return true
			}
			close(j.done)
		case <-v.budget.C:
			return true
		case <-v.ended:
			return false
		}
	}
}
