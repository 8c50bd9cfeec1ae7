package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// The heap may grow by this much between two collections, or else by its part that holds pointers.
const (
	leastHeadroom = 12 << 20
	mostHeadroom  = 64 << 20
	// collectionPeriod is about the least time between them that the headroom is to give.
	collectionPeriod = time.Second / 4
)

// collector is what is known of Go's, of which a process has one.
var collector struct {
	tuning sync.Once
	due    atomic.Uint64 // the total from which Idle collects, or zero
}

// TuneCollector sets Go's collector, for the whole process, to suit games. Scripts can make garbage so quickly that Go would
// collect many times a second, while pictures and sounds would let it double a heap that costs nothing to collect.
// Setting GOGC overrides it.
func TuneCollector() {
	if os.Getenv("GOGC") == "" {
		collector.tuning.Do(func() { retune(allocationMark{total(), time.Now()}) })
	}
}

// Idle says that a frame is done. If a collection is nearly due it starts now, and not in the middle of the next tick.
// A browser has one thread, on which a whole collection would be a stutter.
func Idle() {
	if due := collector.due.Load(); runtime.GOOS != "js" && due != 0 && total() >= due && collector.due.CompareAndSwap(due, 0) {
		go runtime.GC()
	}
}

// AfterCollection calls fn, on another goroutine, when Go has next collected.
func AfterCollection[T any](fn func(T), arg T) { runtime.AddCleanup(new(*byte), fn, arg) }

type allocationMark struct {
	total uint64
	at    time.Time
}

func retune(last allocationMark) {
	const smallestHeap = 4 << 20 // which Go multiplies by the percentage too
	now, live := allocationMark{total(), time.Now()}, max(Live(), smallestHeap)
	growth := headroom(now.total-last.total, now.at.Sub(last.at), read("/gc/scan/heap:bytes"))
	debug.SetGCPercent(int(max(growth*100/live, 1)))
	collector.due.Store(now.total + growth*2/3) // Go itself starts after 70% at the soonest
	AfterCollection(retune, now)
}

// headroom is for a program that has allocated that much in that time, and whose objects with pointers take so much.
func headroom(allocated uint64, in time.Duration, scanned uint64) uint64 {
	perPeriod := uint64(float64(allocated) * float64(collectionPeriod) / float64(max(in, time.Millisecond)))
	return min(max(min(perPeriod, mostHeadroom), leastHeadroom, scanned), Limit/4)
}

// total is the size of all that has ever been allocated.
func total() uint64 { return read("/gc/heap/allocs:bytes") }
