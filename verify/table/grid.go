package table

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A Grid is every combination of the values of some ranges, the last varying
// fastest. A grid of no ranges has one point.
type Grid struct {
	ranges []Range
}

// NewGrid combines ranges. It refuses a repeated name and more than MaxRows points.
func NewGrid(ranges ...Range) (Grid, error) {
	var g Grid
	for _, r := range ranges {
		if slices.Contains(g.Names(), r.Name) {
			return Grid{}, bignum.Domainf("%s is given values twice", r.Name)
		}
		if lo, hi, ok := r.Interval(); ok && r.Len() == 1 && lo.Cmp(hi) != 0 {
			return Grid{}, bignum.Domainf("values of %s: steps of 1 give only the first value; add a step, as in 0.1..0.9:0.01", r.Name)
		}
		if g.ranges = append(g.ranges, r); g.Len() > MaxRows {
			return Grid{}, bignum.Domainf("values of %s: the table would pass the limit of %d rows", r.Name, MaxRows)
		}
	}
	return g, nil
}

// ParseGrid combines ranges written as NAME=VALUES.
func ParseGrid(texts ...string) (Grid, error) {
	ranges := make([]Range, len(texts))
	for i, text := range texts {
		var err error
		if ranges[i], err = ParseRange(text); err != nil {
			return Grid{}, err
		}
	}
	return NewGrid(ranges...)
}

// Names returns the parameters' names, in order.
func (g Grid) Names() []string {
	names := make([]string, len(g.ranges))
	for i, r := range g.ranges {
		names[i] = r.Name
	}
	return names
}

// Len returns the number of points.
func (g Grid) Len() int64 {
	n := int64(1)
	for _, r := range g.ranges {
		n *= r.Len()
	}
	return n
}

// At returns the point of index i, counted from 0: one value for each name.
func (g Grid) At(i int64) []num.Exact {
	point := make([]num.Exact, len(g.ranges))
	for k, r := range slices.Backward(g.ranges) {
		point[k] = r.exactAt(i % r.Len())
		i /= r.Len()
	}
	return point
}

// Slow returns the parameters for which it pays to keep work from row to row: all
// but one, as the others change seldom or come back to a few values.
func (g Grid) Slow() []string {
	const few, worthwhile = 32, 8
	fast := len(g.ranges) - 1
	for k, r := range slices.Backward(g.ranges) {
		if g.ranges[fast].Len() <= few && r.Len() > g.ranges[fast].Len() {
			fast = k
		}
	}
	if fast < 0 || g.ranges[fast].Len() < worthwhile {
		return nil
	}
	return slices.Delete(g.Names(), fast, fast+1)
}

// A Shard is the K-th of N consecutive parts of a job, counted from 1.
// The zero value is the whole job.
type Shard struct{ K, N int64 }

// ParseShard reads K/N.
func ParseShard(text string) (Shard, error) {
	kText, nText, _ := strings.Cut(text, "/")
	k, kErr := strconv.ParseInt(kText, 10, 64)
	n, nErr := strconv.ParseInt(nText, 10, 64)
	if kErr != nil || nErr != nil || k < 1 || k > n {
		return Shard{}, bignum.Domainf("a shard is K/N with 1 <= K <= N, such as 2/8")
	}
	return Shard{K: k, N: n}, nil
}

// Span returns the indices from <= i < to, out of total, that belong to the shard.
func (s Shard) Span(total int64) (from, to int64) {
	if s.N == 0 {
		return 0, total
	}
	boundary := func(k int64) int64 {
		hi, lo := bits.Mul64(uint64(total), uint64(k))
		q, _ := bits.Div64(hi, lo, uint64(s.N))
		return int64(q)
	}
	return boundary(s.K - 1), boundary(s.K)
}
