package vm

import (
	"runtime"
	"weak"

	"github.com/gamehost/gamehost/internal/base/memory"
)

type heapWatch struct {
	state weak.Pointer[State]
	limit uint64
}

// watchHeap stops a script that hoards memory, since Go cannot recover from running out.
func watchHeap(w heapWatch) {
	s := w.state.Value()
	if s == nil {
		return
	}
	if live := memory.Live(); live > w.limit {
		s.Interrupt("not enough memory")
		w.limit = live + live/8 // room for the error screen
	}
	memory.AfterCollection(watchHeap, w)
}

// kilobytes is the size of the heap. Only here could a script tell that Go had not collected when
// asked, so only here is it made to.
func (s *State) kilobytes() float64 {
	if s.collector.stale {
		s.collector.stale = false
		runtime.GC()
	}
	return s.options.Memory(float64(memory.Allocated()) / 1024)
}
