package table

import (
	"fmt"
	"math/big"
	"sort"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

// MaxRows limits the number of points in a grid.
const MaxRows = 1_000_000_000

// A Range is a named sequence of exact values, computed on demand from their index.
type Range struct {
	Name string
	runs []run
}

// A run is one item of a comma-separated list: a single value, or LO..HI with its step.
type run struct {
	first, last, step *big.Rat
	geometric         bool  // step is a factor
	bare              bool  // written LO..HI with no step
	end               int64 // values in this run and all before it, at most MaxRows+1

	// Unless denominator is 0, value i is (numerator + i·increment)/denominator.
	numerator, increment, denominator int64
}

// ParseRange reads NAME=VALUES. See [ParseValues].
func ParseRange(text string) (Range, error) {
	name, values, found := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !found || name == "" {
		return Range{}, bignum.Domainf("%s is not of the form name=VALUES, such as n=1..10", Quote(text))
	}
	return ParseValues(name, values)
}

// ParseValues reads a comma-separated list whose items are single values
// (see [ParseValue]), LO..HI in steps of 1, LO..HI:STEP, or LO..HI:xFACTOR.
func ParseValues(name, values string) (Range, error) {
	r := Range{Name: name}
	for item := range strings.SplitSeq(values, ",") {
		next, err := parseRun(strings.TrimSpace(item))
		if err != nil {
			return Range{}, fmt.Errorf("values of %s: %w", name, err)
		}
		next.end = min(r.Len()+next.end, MaxRows+1)
		r.runs = append(r.runs, next)
	}
	return r, nil
}

func parseRun(text string) (r run, err error) {
	ends, step, stepped := strings.Cut(text, ":")
	first, last, isSpan := strings.Cut(ends, "..")
	if !isSpan && stepped || strings.HasPrefix(last, ".") {
		return r, bignum.Domainf("%s is not of the form LO..HI, LO..HI:STEP or LO..HI:xFACTOR", Quote(text))
	}
	if r.first, err = ParseValue(first); err != nil || !isSpan {
		r.end = 1
		return r, err
	}
	if r.last, err = ParseValue(last); err != nil {
		return r, err
	}
	if r.bare = !stepped; r.bare {
		step = "1"
	}
	step = strings.TrimSpace(step)
	size := strings.TrimLeft(step, "xX×*")
	if r.step, err = ParseValue(size); err != nil {
		return r, err
	}
	if r.geometric = size != step; r.geometric {
		r.end, err = r.countProducts(text)
	} else {
		r.findSmallForm()
		r.end, err = r.countSteps(text)
	}
	return r, err
}

func (r run) countSteps(text string) (int64, error) {
	if r.step.Sign() == 0 {
		return 0, bignum.Domainf("the step of %s is zero", Quote(text))
	}
	steps := new(big.Rat).Sub(r.last, r.first)
	if steps.Quo(steps, r.step).Sign() < 0 {
		return 0, bignum.Domainf("%s is empty: its steps lead away from its end", Quote(text))
	}
	if steps.Cmp(big.NewRat(MaxRows, 1)) >= 0 {
		return MaxRows + 1, nil
	}
	return new(big.Int).Quo(steps.Num(), steps.Denom()).Int64() + 1, nil
}

func (r run) countProducts(text string) (int64, error) {
	one := big.NewRat(1, 1)
	growth := r.step.Cmp(one)
	if r.step.Sign() <= 0 || growth == 0 || r.first.Sign()*r.last.Sign() <= 0 {
		return 0, bignum.Domainf("%s needs a positive factor other than 1, and non-zero ends of one sign", Quote(text))
	}
	ratio := new(big.Rat).Quo(r.last, r.first)
	isPast := func(n int) bool { return powRat(r.step, int64(n)).Cmp(ratio) == growth }
	if isPast(0) {
		return 0, bignum.Domainf("%s is empty: its factor leads away from its end", Quote(text))
	}
	stepDigits := max(len(r.step.Num().String()), len(r.step.Denom().String()))
	most := max(1, MaxValueDigits/stepDigits)
	past := 1
	for ; !isPast(past); past = min(2*past, most) {
		if past == most {
			return 0, bignum.Domainf("%s passes the limit of %d digits for an exact value", Quote(text), MaxValueDigits)
		}
	}
	return int64(sort.Search(past, isPast)), nil
}

// Len returns the number of values, or MaxRows+1 if there are more than that.
func (r Range) Len() int64 {
	if len(r.runs) == 0 {
		return 0
	}
	return r.runs[len(r.runs)-1].end
}

// At returns the value of index i, counted from 0. The caller owns it.
func (r Range) At(i int64) *big.Rat { return r.exactAt(i).Rat() }

func (r Range) exactAt(i int64) num.Exact {
	k := sort.Search(len(r.runs), func(k int) bool { return r.runs[k].end > i })
	if k > 0 {
		i -= r.runs[k-1].end
	}
	switch run := &r.runs[k]; {
	case i == 0:
		return num.FromRat(run.first)
	case run.geometric:
		return num.FromRat(new(big.Rat).Mul(run.first, powRat(run.step, i)))
	case run.denominator == 0:
		return num.FromRat(run.first).Add(num.FromRat(run.step).Mul(num.Int(i)))
	default:
		return num.Ratio(run.numerator+i*run.increment, run.denominator)
	}
}

// findSmallForm sets the run's numerator, increment and denominator, if every value fits them.
func (r *run) findSmallForm() {
	const mostBits = 61
	denominator := new(big.Rat).SetInt(r.step.Denom())
	denominator.Mul(denominator, new(big.Rat).SetInt(new(big.Rat).Mul(r.first, denominator).Denom()))
	var scaled [4]int64
	for k, x := range [...]*big.Rat{r.first, r.step, big.NewRat(1, 1), r.last} {
		top := new(big.Rat).Mul(x, denominator).Num()
		if top.BitLen() > mostBits {
			return
		}
		scaled[k] = top.Int64()
	}
	r.numerator, r.increment, r.denominator = scaled[0], scaled[1], scaled[2]
}

// Interval returns the ends of a range written as a bare LO..HI, which a proof
// reads as a closed real interval. For any other range ok is false.
func (r Range) Interval() (lo, hi *big.Rat, ok bool) {
	if len(r.runs) != 1 || !r.runs[0].bare {
		return nil, nil, false
	}
	return new(big.Rat).Set(r.runs[0].first), new(big.Rat).Set(r.runs[0].last), true
}
