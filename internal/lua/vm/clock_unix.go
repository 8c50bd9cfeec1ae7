//go:build unix

package vm

import (
	"syscall"
	"time"
)

// ProcessTime is the seconds of processor time that the process has used.
func ProcessTime() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}
