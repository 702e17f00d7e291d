package dataset

import (
	"math"
	"runtime/debug"

	"specverify/bignum"
)

// MemoryLimit returns the bytes that an experiment may hold:
// GOMEMLIMIT if that is set, and otherwise 4 GiB.
func MemoryLimit() float64 {
	if limit := debug.SetMemoryLimit(-1); limit < math.MaxInt64 {
		return float64(limit)
	}
	return 4 << 30
}

// CheckMemory refuses a piece of work that needs more bytes than [MemoryLimit].
func CheckMemory(work string, size float64) error {
	if size <= MemoryLimit() {
		return nil
	}
	return bignum.Domainf("%s needs %.3g GiB of memory, and the limit is %.3g GiB: use a smaller size, or raise the limit, as in GOMEMLIMIT=16GiB",
		work, size/(1<<30), MemoryLimit()/(1<<30))
}
