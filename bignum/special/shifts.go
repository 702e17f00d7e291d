package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// fastShifts returns ζ(s+j, x) for j < count, if the fast methods take s and x and
// s > 1. Value j has decay·j bits less than a has.
//
// It sums x^(s+j) ζ(s+j, x) = Σ_k r_k^(s+j), with r_k = x/(x+k). The powers are fractions,
// each multiplied by its ratio from one shift to the next.
func fastShifts(a num.Arith, s, x num.Number, count int, decay float64) ([]num.Number, bool) {
	if count < 3 {
		return nil, false
	}
	p, ok := newPowerSum(a, s, x)
	if !ok || !p.gap.IsPositive() {
		return nil, false
	}
	precAt := func(j int) uint { return uint(max(24, float64(p.prec+2)-decay*float64(j))) }
	// starts[j] is where the tail of shift j begins. It never grows, as dropped powers are not kept up.
	starts := make([]int, count+1)
	for j := count - 1; j >= 0; j-- {
		starts[j] = max(starts[j+1], tailStart(p.sigma+float64(j), p.x.Float64(), float64(precAt(j))))
	}
	// Roundings pile up over the shifts, unless the precision falls meanwhile.
	guard := uint(math.Log2(float64((starts[0] + 1) * (limb.Count(p.prec) + 3))))
	if decay < 1 {
		guard += uint(math.Log2(float64(count)))
	}
	head := newRatioPowers(p, starts[0], p.prec+guard)
	first, inverse := p.power(p.x, p.prec), bignum.Inv(p.x, p.prec)
	values := make([]num.Number, count)
	terms := starts[0]
	rest := newTail(bignum.AddInt(p.x, int64(terms), p.prec), p.prec)
	for j := range values {
		prec := precAt(j)
		// Moving the tail costs a few ball operations, so a power or two do not repay it.
		if n := limb.Count(prec); (terms-starts[j])*n*n > 200 {
			terms = starts[j]
			rest = newTail(bignum.AddInt(p.x, int64(terms), prec), prec)
		}
		if j > 0 {
			head.advance(terms, prec+guard)
			first = bignum.Mul(first, inverse, prec+8)
		}
		sum, last := head.sums(prec)
		// For j >= 1 the terms from the last on add up to at most 1 + y/j times it.
		crude := last.AbsUpper().MulUp(rest.y.AbsUpper().QuoUp(bignum.MagFloat(float64(j))).AddUp(bignum.MagPow2(0)))
		if need := float64(prec) + min(0, crude.Log2()); j > 0 && need < 2 {
			sum = sum.Widen(crude)
		} else {
			need := uint(max(need, 0)) + 4
			factor := rest.zeta(bignum.AddInt(p.s, int64(j), need), bignum.AddInt(p.gap, int64(j), need), need)
			sum = bignum.Add(sum, bignum.Mul(last, factor, need), prec)
		}
		values[j] = bignum.Mul(first, sum, prec)
		if !values[j].IsFinite() {
			return nil, false
		}
	}
	return values, true
}

// ratioPowers holds r_k and r_k^(s+j) for k = 1..N as fractions, each power with its own error.
type ratioPowers struct {
	ratios, powers [][]limb.Word
	skip           int        // low limbs that are no longer kept
	err            bignum.Mag // of each power
	ratioErr       bignum.Mag // of each ratio
}

func newRatioPowers(p powerSum, terms int, prec uint) *ratioPowers {
	// For a large x the ratios must still be told from 1.
	prec += uint(max(0, p.x.Exponent()))
	n := limb.Count(prec)
	h := &ratioPowers{ratios: fractionTable(terms, n), powers: fractionTable(terms, n)}
	low := -int64(n * limb.Bits)
	for k := range terms {
		ratio := bignum.Quo(p.x, bignum.AddInt(p.x, int64(k+1), prec), prec)
		power := bignum.Pow(ratio, p.s, prec)
		if ratio.Exponent() > 0 || power.Exponent() > 0 {
			h.err = bignum.MagInf()
		}
		ratio.Limbs(h.ratios[k], low)
		power.Limbs(h.powers[k], low)
		h.err, h.ratioErr = h.err.Max(power.Rad()), h.ratioErr.Max(ratio.Rad())
	}
	h.err, h.ratioErr = h.err.AddUp(bignum.MagPow2(low)), h.ratioErr.AddUp(bignum.MagPow2(low))
	return h
}

// advance multiplies the first powers by their ratios, and forgets the others.
//
// All factors are below 1, so the error grows by that of the ratio, by one ulp for
// cutting each factor, and by n for their product.
func (h *ratioPowers) advance(terms int, prec uint) {
	h.powers = h.powers[:terms]
	if terms == 0 {
		return
	}
	n := len(h.powers[0])
	h.skip = max(h.skip, n-limb.Count(prec))
	for k, power := range h.powers {
		top := n
		for top > h.skip && power[top-1] == 0 {
			top--
		}
		live := power[h.skip:top]
		limb.MulHigh(live, live, h.ratios[k][n-len(live):])
	}
	h.err = h.err.AddUp(h.ratioErr).AddUp(bignum.MagFloat(float64(n + 2)).Scale(-int64((n - h.skip) * limb.Bits)))
}

// sums returns the sum of the powers for k = 0..N-1, and the power for k = N.
func (h *ratioPowers) sums(prec uint) (sum, last bignum.Ball) {
	terms := len(h.powers)
	if terms == 0 {
		return bignum.Ball{}, bignum.Int(1)
	}
	n := len(h.powers[0]) - h.skip
	var stack [20]limb.Word
	total := limb.Scratch(stack[:], n+1)
	total[n] = 1
	for _, power := range h.powers[:terms-1] {
		total[n] += limb.Add(total[:n], total, power[h.skip:])
	}
	low := -int64(n * limb.Bits)
	return bignum.FromLimbs(total, low, false, h.err.MulUp(bignum.MagFloat(float64(terms))), prec),
		bignum.FromLimbs(h.powers[terms-1][h.skip:], low, false, h.err, prec)
}
