package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"time"

	"specverify/bignum"
)

const (
	// A batch is long enough to include its share of garbage collection.
	batchSeconds = 0.01
	// The two sides alternate for this many batches, or until caseSeconds have
	// passed, and the best batch of each counts.
	batches     = 7
	caseSeconds = 3
)

// bench prints a Markdown table with a row for each case and a column for each precision.
func bench(w io.Writer, peer *flint, cases []testCase, digitList string) error {
	runtime.GOMAXPROCS(1)
	var precs []uint
	fmt.Fprint(w, "Microseconds of processor time a call, ours / FLINT's, and how many times faster ours is.\n\n| function |")
	for text := range strings.SplitSeq(digitList, ",") {
		digits, err := strconv.Atoi(text)
		if err != nil || digits < 1 || digits > bignum.MaxDigits {
			return fmt.Errorf("%q is not a number of digits", text)
		}
		precs = append(precs, bignum.DigitsToBits(digits))
		fmt.Fprintf(w, " %d digits |", digits)
	}
	fmt.Fprintf(w, "\n|%s\n", strings.Repeat("---|", len(precs)+1))
	for _, c := range cases {
		if c.typical == nil {
			continue
		}
		fmt.Fprintf(w, "| %-16s |", c.title())
		for _, prec := range precs {
			ours, theirs, err := race(peer, c, prec)
			if err != nil {
				return err
			}
			fmt.Fprintf(w, " %7.3g / %-7.3g %5.2fx |", 1e6*ours, 1e6*theirs, theirs/ours)
		}
		fmt.Fprintln(w)
	}
	return nil
}

// race returns the seconds that each side takes for one call, warm.
func race(peer *flint, c testCase, prec uint) (ours, theirs float64, err error) {
	rng := rand.New(rand.NewPCG(1, 1))
	sets := make([]arguments, min(cmp.Or(c.sets, 64), 1+250_000/int(prec)))
	for i := range sets {
		sets[i] = draw(c.typical, rng, prec)
	}
	reference, err := peer.value(c.name, sets[0], prec)
	if err != nil {
		return 0, 0, err
	}
	if got := c.ours(sets[0], prec); !got.IsFinite() || !got.Overlaps(reference) {
		return 0, 0, fmt.Errorf("%s%v is %v, but FLINT has %v", c.name, sets[0], got, reference)
	}
	seconds := func(rounds int) float64 {
		start := processorSeconds()
		for range rounds {
			for _, args := range sets {
				c.ours(args, prec)
			}
		}
		return max(processorSeconds()-start, 1e-6)
	}
	seconds(1)
	rounds := int(batchSeconds/seconds(1)) + 1
	ours, theirs = math.Inf(1), math.Inf(1)
	for batch, start := 0, time.Now(); batch < batches && (batch < 2 || time.Since(start) < caseSeconds*time.Second); batch++ {
		t, err := peer.seconds(c.name, sets, prec, rounds)
		if err != nil {
			return 0, 0, err
		}
		ours, theirs = min(ours, seconds(rounds)), min(theirs, t)
	}
	calls := float64(rounds * len(sets))
	return ours / calls, theirs / calls, nil
}
