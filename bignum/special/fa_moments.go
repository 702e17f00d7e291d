package special

import (
	"slices"
	"sync"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// A momentTable holds the moments μ_k of one exponent.
// It grows on demand; an entry does not depend on how many there are.
type momentTable struct {
	exponent num.Number
	limbs    int
	kind     momentKind
	weight   bignum.Ball // 1/(1+exponent), or indeterminate unless that is positive

	mu      sync.Mutex
	balls   []num.Number
	entries unitSeries
}

// A momentKind says which polynomials are averaged.
type momentKind int

const (
	ofChebyshev momentKind = iota
	ofPowers
)

// momentCache holds the tables used last, the latest first.
var momentCache struct {
	sync.Mutex
	tables []*momentTable
}

const momentCacheSize = 64

func momentsOf(exponent num.Number, prec uint, kind momentKind) *momentTable {
	limbs := limb.Count(prec + unitHeadroom)
	momentCache.Lock()
	defer momentCache.Unlock()
	tables := momentCache.tables
	i := slices.IndexFunc(tables, func(t *momentTable) bool {
		return t.limbs == limbs && t.kind == kind && sameScalar(t.exponent, exponent)
	})
	if i < 0 {
		a, weight := num.At(uint(limbs)*limb.Bits), bignum.Indeterminate()
		if above := a.Ball(a.Add(exponent, one)); above.IsPositive() {
			weight = bignum.Inv(above, a.Prec)
		}
		tables = append(tables[:min(len(tables), momentCacheSize-1)], &momentTable{exponent: exponent, limbs: limbs, kind: kind, weight: weight})
		i, momentCache.tables = len(tables)-1, tables
	}
	table := tables[i]
	copy(tables[1:], tables[:i])
	tables[0] = table
	return table
}

func sameScalar(x, y num.Number) bool {
	switch x := x.(type) {
	case num.Exact:
		q, ok := y.(num.Exact)
		return ok && x.Cmp(q) == 0
	case bignum.Ball:
		ball, ok := y.(bignum.Ball)
		return ok && x.Rad() == ball.Rad() && (x == ball || x.Mid().Contains(ball.Mid()))
	}
	return false
}

func (t *momentTable) first(n int) unitSeries {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n > len(t.entries) {
		a, extend := num.At(uint(t.limbs)*limb.Bits), chebyshevMoments
		if t.kind == ofPowers {
			extend = powerMoments
		}
		t.balls = extend(a, t.exponent, t.balls, n)
		for _, moment := range t.balls[len(t.entries):n] {
			ball := a.Ball(moment)
			if ball.AbsUpper().Float64() > 1.01 { // a wide exponent makes the recurrence overestimate, but |μ_k| <= 1
				ball = bignum.Intersect(ball, bignum.Ball{}.Widen(bignum.MagPow2(0)), a.Prec)
			}
			t.entries = t.entries.extended(ball, t.limbs)
		}
	}
	return t.entries[:n]
}

// sum returns the weight times Σ μ_k·z^k, for a scalar z.
func (t *momentTable) sum(a num.Arith, point num.Number) num.Number {
	z := a.Complex(point)
	ratio := z.AbsUpper()
	n, tail := faTerms(a, ratio)
	if n == 0 {
		return num.Indeterminate()
	}
	sum := t.first(n).at(z, ratio, tail)
	if _, isComplex := point.(bignum.Complex); isComplex {
		return sum.MulReal(t.weight, a.Prec)
	}
	return bignum.Mul(sum.Re, t.weight, a.Prec)
}
