package experiment

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"runtime"

	"specverify/bignum"
	"specverify/verify/experiment/dataset"
	"specverify/verify/table"
)

// MaxDraws is the most draws that one simulation takes.
const MaxDraws = 10_000_000

// Sampling says how a simulation draws. Draw i at size n has a random stream of
// its own, fixed by (Seed, n, i), so no result depends on Jobs.
type Sampling struct {
	Draws    int // at least 2
	Seed     uint64
	Jobs     int    // 0 means one for each processor
	Progress func() // if not nil, called after each draw, from any goroutine
}

// A trial makes one draw and returns the same quantities each time.
type trial func(ctx context.Context, rng *rand.Rand) ([]float64, error)

// average estimates the expectation of each quantity of a trial at size n,
// one draw of which holds the given number of float64 values in memory.
func (s Sampling) average(ctx context.Context, n int, floats float64, draw trial) ([]Estimate, error) {
	if s.Draws < 2 || s.Draws > MaxDraws {
		return nil, bignum.Domainf("the number of draws must be from 2 to %d, not %d", MaxDraws, s.Draws)
	}
	results := make([][]float64, s.Draws)
	err := forEach(ctx, s.Draws, s.Jobs, floats, func(ctx context.Context, i int) (err error) {
		results[i], err = draw(ctx, stream(s.Seed, n, i))
		if s.Progress != nil {
			s.Progress()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	estimates := make([]Estimate, len(results[0]))
	samples := make([]float64, s.Draws)
	for q := range estimates {
		for i, result := range results {
			samples[i] = result[q]
		}
		estimates[q] = Mean(samples)
		if !finite(estimates[q].Value) || !finite(estimates[q].Error) {
			return nil, bignum.Undecidedf("the simulated loss overflows float64: the algorithm diverges")
		}
	}
	return estimates, nil
}

func stream(seed uint64, n, draw int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(n))
	binary.LittleEndian.PutUint64(key[16:], uint64(draw))
	return rand.New(rand.NewChaCha8(key))
}

// forEach runs the tasks 0 to count-1, each of which holds the given number of
// float64 values, on as many workers as jobs and memory allow. It returns the
// error of the first task, in their order, that fails.
func forEach(ctx context.Context, count, jobs int, floats float64, task func(ctx context.Context, i int) error) error {
	if jobs < 1 {
		jobs = runtime.GOMAXPROCS(0)
	}
	jobs = int(min(float64(jobs), dataset.MemoryLimit()/(8*floats+1)))
	return table.Map(ctx, jobs, table.Indices(0, int64(count)),
		func(ctx context.Context, i int64) error { return task(ctx, int(i)) },
		func(err error) error { return err })
}
