// Package memory holds the process's live data to a limit, since Go cannot recover from running out, and paces
// Go's collector. It knows nothing of what the memory is for.
package memory

import (
	"errors"
	"runtime"
	"runtime/metrics"
)

const (
	// Limit is the most live data that games may make the process hold.
	Limit = 2 << 30
	// small allocations need no asking: the collector keeps pace with them, and Live is looked at after each collection.
	small = 256 << 10
)

// ErrFull is worded as in Lua.
var ErrFull = errors.New("not enough memory")

// Reserve returns ErrFull if that many more bytes would go past the Limit. Call it before an
// allocation whose size a script chooses.
func Reserve(bytes int) error {
	if bytes < small {
		return nil
	}
	return reserve(uint64(bytes), Limit)
}

func reserve(bytes, limit uint64) error {
	if Allocated()+bytes <= limit {
		return nil
	}
	if bytes <= limit {
		if runtime.GC(); Allocated()+bytes <= limit {
			return nil
		}
	}
	return ErrFull
}

// Allocated is the size of the heap's objects, garbage included.
func Allocated() uint64 { return read("/memory/classes/heap/objects:bytes") }

// Live is the size of the objects that the last collection kept.
func Live() uint64 { return read("/gc/heap/live:bytes") }

func read(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
