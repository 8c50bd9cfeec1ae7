package vm

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
	"weak"

	"github.com/gamehost/gamehost/internal/base/memory"
)

// The heap may grow by this much between two collections, or else by its part that holds pointers.
const (
	leastHeadroom = 8 << 20
	mostHeadroom  = 64 << 20
	// collectionPeriod is about the least time between them that the headroom is to give.
	collectionPeriod = time.Second / 4
)

// TuneGC sets Go's collector, for the whole process, to suit games. Scripts can make garbage so quickly that Go would
// collect many times a second, while pictures and sounds would let it double a heap that costs nothing to collect.
// Setting GOGC overrides it.
func TuneGC() {
	if os.Getenv("GOGC") == "" {
		tuning.Do(func() { retune(allocationMark{memory.Total(), time.Now()}) })
	}
}

var tuning sync.Once

type allocationMark struct {
	total uint64
	at    time.Time
}

func retune(last allocationMark) {
	const smallestHeap = 4 << 20 // which Go multiplies by the percentage too
	now, live := allocationMark{memory.Total(), time.Now()}, max(memory.Live(), smallestHeap)
	growth := headroom(now.total-last.total, now.at.Sub(last.at), memory.Scanned())
	debug.SetGCPercent(int(max(growth*100/live, 1)))
	afterCollection(retune, now)
}

// headroom is for a program that has allocated that much in that time.
func headroom(allocated uint64, in time.Duration, scanned uint64) uint64 {
	perPeriod := uint64(float64(allocated) * float64(collectionPeriod) / float64(max(in, time.Millisecond)))
	return min(max(min(perPeriod, mostHeadroom), leastHeadroom, scanned), memory.Limit/4)
}

// afterCollection calls fn, on another goroutine, when Go has next collected.
func afterCollection[T any](fn func(T), arg T) { runtime.AddCleanup(new(*byte), fn, arg) }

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
	afterCollection(watchHeap, w)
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
