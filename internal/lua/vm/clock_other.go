//go:build !unix

package vm

import "time"

var started = time.Now()

// ProcessTime is the seconds since the process began. That is what C's clock, and so LuaJIT,
// gives on Windows, and a browser has nothing better.
func ProcessTime() float64 { return time.Since(started).Seconds() }
