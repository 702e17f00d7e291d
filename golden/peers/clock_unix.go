//go:build unix

package main

import (
	"syscall"
	"time"
)

// processorSeconds returns the processor time used so far, the collector's included.
func processorSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail with these arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}
