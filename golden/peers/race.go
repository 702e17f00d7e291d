package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os/exec"
	"strings"

	"specverify/bignum"
)

// The sides of a race.
const (
	ours = iota
	byFlint
	byPARI
	byMpmath
	sides
)

// A timer returns the seconds that some rounds of the same work take.
type timer func(rounds int) (float64, error)

// A heat is one piece of work at one precision. A side that cannot do it has no timer.
type heat struct {
	timers [sides]timer
	calls  int // in a round
}

// A row is one piece of work, at any precision.
type row struct {
	title string
	heat  func(digits int) (heat, error)
}

// A referee times rows.
type referee struct {
	digits []int
	// The sides take turns at batches of batchSeconds or more, and the best batch of each counts.
	batches      int
	batchSeconds float64
	// patience is the number of seconds beyond which a side is not expected to finish a call.
	patience float64
}

// race returns the seconds that each side takes for a call, or 0; and about what its first call took.
func (r referee) race(h heat) (best, first [sides]float64, err error) {
	var rounds [sides]int
	var spent [sides]float64
	for batch := range 1 + r.batches { // the first only warms up
		for side, time := range h.timers {
			if time == nil || batch > 1 && spent[side] > r.patience {
				continue
			}
			rounds[side] = max(rounds[side], 1)
			seconds, err := time(rounds[side])
			for err == nil && batch > 0 && seconds < r.batchSeconds {
				rounds[side] = int(float64(rounds[side])*min(1.2*r.batchSeconds/seconds, 20)) + 1
				seconds, err = time(rounds[side])
			}
			if err != nil {
				return best, first, err
			}
			if spent[side] += seconds; batch == 0 {
				first[side] = seconds
			}
			if each := seconds / float64(rounds[side]*h.calls); batch == 1 || batch > 1 && each < best[side] {
				best[side] = each
			}
		}
	}
	for side, each := range best {
		first[side] = max(each, first[side]-each*float64(h.calls))
	}
	return best, first, nil
}

// table prints a Markdown table with a column for each precision. A precision of 0 leaves it to the rows.
func (r referee) table(w io.Writer, rows []row) error {
	fmt.Fprint(w, "| |")
	for _, digits := range r.digits {
		if digits > 0 {
			fmt.Fprintf(w, " %d digits", digits)
		}
		fmt.Fprint(w, " |")
	}
	fmt.Fprintf(w, "\n|%s\n", strings.Repeat("---|", len(r.digits)+1))
	for _, row := range rows {
		fmt.Fprintf(w, "| %-24s |", row.title)
		if err := r.line(w, row); err != nil {
			return fmt.Errorf("%s: %w", row.title, err)
		}
		fmt.Fprintln(w)
	}
	return nil
}

func (r referee) line(w io.Writer, row row) error {
	const growth = 2.5 // time grows at most about like this power of the digits
	var expected [sides]float64
	for i, digits := range r.digits {
		for side := 0; side < sides && i > 0; side++ {
			expected[side] *= math.Pow(float64(digits)/float64(r.digits[i-1]), growth)
		}
		if expected[ours] > r.patience {
			break
		}
		h, err := row.heat(digits)
		if err != nil {
			return err
		}
		for side, seconds := range expected {
			if seconds > r.patience {
				h.timers[side] = nil
			}
		}
		best, first, err := r.race(h)
		if isUndecided(err) {
			fmt.Fprint(w, " undecided |")
			break
		}
		if err != nil {
			return err
		}
		for side, seconds := range first {
			if seconds > 0 {
				expected[side] = seconds
			}
		}
		fmt.Fprintf(w, " %-30s |", describe(best))
	}
	return nil
}

// isUndecided reports whether the Go API or the binary declined the work.
func isUndecided(err error) bool {
	const status = 3
	exit, ok := errors.AsType[*exec.ExitError](err)
	return errors.Is(err, bignum.ErrUndecided) || ok && exit.ExitCode() == status
}

// describe gives our time, and each peer's as a multiple of it.
func describe(best [sides]float64) string {
	size, unit := best[ours], 0
	for ; size < 0.9995 && unit < 3; unit++ {
		size *= 1000
	}
	parts := []string{fmt.Sprintf("%.3g %s", size, []string{"s", "ms", "µs", "ns"}[unit])}
	for side := byFlint; side < sides; side++ {
		if ratio := best[side] / best[ours]; ratio > 0 {
			parts = append(parts, fmt.Sprintf("%c %.*f", " FPM"[side], max(0, 2-int(math.Log10(max(ratio, 1)))), ratio))
		}
	}
	return strings.Join(parts, " ")
}
