package special

import (
	"math"
	"slices"
	"sync"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// momentHeadroom is the number of bits above the binary point in a momentTable.
const momentHeadroom = 8

// A momentTable holds the moments μ_k of one exponent in fixed point, in two's complement.
// It grows on demand; an entry does not depend on how many there are.
type momentTable struct {
	exponent num.Number
	limbs    int

	mu      sync.Mutex
	balls   []num.Number
	entries []momentEntry
}

type momentEntry struct {
	fixed  []limb.Word
	radius bignum.Mag // the greatest up to this entry
}

// momentCache holds the tables used last, the latest first.
var momentCache struct {
	sync.Mutex
	tables []*momentTable
}

const momentCacheSize = 32

func momentsOf(exponent num.Number, prec uint) *momentTable {
	limbs := limb.Count(prec + momentHeadroom)
	momentCache.Lock()
	defer momentCache.Unlock()
	tables := momentCache.tables
	i := slices.IndexFunc(tables, func(t *momentTable) bool { return t.limbs == limbs && sameScalar(t.exponent, exponent) })
	if i < 0 {
		tables = append(tables[:min(len(tables), momentCacheSize-1)], &momentTable{exponent: exponent, limbs: limbs})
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
		return ok && x.Rad() == ball.Rad() && x.Mid().Contains(ball.Mid())
	}
	return false
}

// ulp is the exponent of the last place of an entry.
func (t *momentTable) ulp() int64 { return momentHeadroom - limb.Bits*int64(t.limbs) }

func (t *momentTable) first(n int) []momentEntry {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n > len(t.entries) {
		a := num.At(uint(t.limbs) * limb.Bits)
		t.balls = extendMoments(a, t.exponent, t.balls, n)
		for k := len(t.entries); k < n; k++ {
			// A wide exponent makes the recurrence overestimate, but |μ_k| <= 1.
			ball := a.Ball(t.balls[k])
			if !ball.IsFinite() || ball.Mid().AbsUpper().Cmp(bignum.MagFloat(1.01)) > 0 || ball.Rad().Cmp(bignum.MagPow2(0)) > 0 {
				ball = bignum.Ball{}.Widen(bignum.MagPow2(0))
			}
			entry := momentEntry{make([]limb.Word, t.limbs), ball.Rad()}
			if ball.Limbs(entry.fixed, t.ulp()) {
				limb.Neg(entry.fixed, entry.fixed)
			}
			if k > 0 {
				entry.radius = entry.radius.Max(t.entries[k-1].radius)
			}
			t.entries = append(t.entries, entry)
		}
	}
	return t.entries[:n]
}

// polynomial returns Σ_(k<n) μ_k·z^k for a scalar |z| <= r <= 0.9.
//
// At the midpoint of z, Goertzel's recurrence v_k = μ_k + 2Re z·v_(k+1) - |z|²·v_(k+2)
// needs two real products a term, and the sum is v₀ - conj(z)·v₁. The |v_k| are at most
// 1.02/(1-r)² < 2^7, so they fit.
//
// Error bound: an error made in step k acts as a change of μ_k, so it counts r^k times.
// On l limbs a step errs by less than 3l + 5 ulps: 2 from μ_k, l from each of the
// products (the first counts twice) and 3 from truncating Re z and |z|². Step k leaves out
// floor(k/stride) limbs, where r^stride <= 2^-64, so its error stays below as many ulps of the
// full length. The radii of the μ_k count 1/(1-r) times, and that of z at most 1/(1-r)² times.
func (t *momentTable) polynomial(point num.Number, n int) num.Number {
	prec := uint(t.limbs) * limb.Bits
	z := num.At(prec).Complex(point)
	ratio, mid, entries := z.AbsUpper(), z.Mid(), t.first(n)
	stride := int(math.Ceil(limb.Bits/-ratio.Log2())) + 1
	if ratio.PowUp(uint64(stride)).Cmp(bignum.MagPow2(-limb.Bits)) > 0 {
		stride = n
	}
	work := limb.NewWorkspace()
	defer work.Release()
	re, norm, product := work.Take(t.limbs), work.Take(t.limbs), work.Take(t.limbs)
	near, far := work.Take(t.limbs), work.Take(t.limbs) // v_(k+1) and v_(k+2)
	negative := mid.Re.Limbs(re, -int64(prec))
	parts := []bignum.Ball{mid.Re, mid.Im}
	square := bignum.Dot(parts, parts, prec+limb.Bits)
	square.Limbs(norm, -int64(prec))
	for k := n - 1; k >= 0; k-- {
		low := min(k/stride, t.limbs-1)
		v, p := far[low:], product[low:]
		signedMulHigh(v, v, norm[low:])
		limb.Sub(v, entries[k].fixed[low:], v)
		signedMulHigh(p, near[low:], re[low:])
		limb.Add(p, p, p)
		if negative {
			limb.Sub(v, v, p)
		} else {
			limb.Add(v, v, p)
		}
		near, far = far, near
	}
	gap := bignum.MagPow2(0).SubDown(ratio)
	rounding := bignum.MagFloat(float64(n * (3*t.limbs + 5))).Scale(t.ulp())
	inputs := entries[n-1].radius.AddUp(square.Rad().Scale(7)).AddUp(z.Re.Rad().AddUp(z.Im.Rad()).QuoUp(gap))
	radius := rounding.AddUp(inputs.QuoUp(gap))
	v0, v1 := t.ball(near), t.ball(far)
	sum := bignum.Sub(v0, bignum.Mul(mid.Re, v1, prec), prec).Widen(radius)
	if _, isComplex := point.(bignum.Complex); !isComplex {
		return sum
	}
	return bignum.Complex{Re: sum, Im: bignum.Mul(mid.Im, v1, prec).Widen(radius)}
}

// signedMulHigh is limb.MulHigh for an x in two's complement.
func signedMulHigh(z, x, y []limb.Word) {
	negative := int64(x[len(x)-1]) < 0
	limb.MulHigh(z, x, y)
	if negative {
		limb.Sub(z, z, y)
	}
}

// ball returns the value of a fixed-point number, which it may change.
func (t *momentTable) ball(x []limb.Word) bignum.Ball {
	negative := int64(x[len(x)-1]) < 0
	if negative {
		limb.Neg(x, x)
	}
	return bignum.FromLimbs(x, t.ulp(), negative, bignum.Mag{}, uint(len(x))*limb.Bits)
}
