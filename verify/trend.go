package verify

import (
	"slices"

	"specverify/bignum"
)

// The rule for limits. It is stated, with its reasons, in docs/claims.md.
const (
	fewestTerms  = 5
	leastFall    = 100 // of the stated order, from the first value to the last
	nearLimit    = 100 // the last gap is below this part of a nonzero limit
	fadedToLimit = 1e6 // the same, where no order is stated
	mostDrift    = 50  // a settled ratio varies by less than this part of itself
	// A settled ratio varies by less than this part of the fall of log(order),
	// so that the observed exponent is within 1% of the stated one.
	mostDriftPerFall = 100
	mostSurprise     = 500 // and its last change is within this part of it of what the two before predict
	noDrift          = 1e9 // a variation below this part counts as none

	ratioBits = 40 // enough to see noDrift
	trendPrec = 64
)

// A trend is the second half of a sequence of ratios gap/order, in two stretches of
// equally many steps that share their middle term. Every predicate means "certainly".
//
// With a right limit and order the ratio is c + O(n^-δ), and its variation on a stretch
// shrinks geometrically. A wrong limit makes the variation grow, a wrong exponent keeps it
// constant, and a missing factor log n shrinks it by no more than log(4/3)/log(3/2) = 0.71
// from the third quarter of a geometric range to the fourth.
type trend []bignum.Ball

// secondHalf cuts the two stretches from the end of a sequence.
func secondHalf[S ~[]T, T any](all S) S { return all[len(all)-1-2*(len(all)/4):] }

func (t trend) stretches() (earlier, last trend) { return t[:len(t)/2+1], t[len(t)/2:] }

// drift returns log(max|r| / min|r|).
func (t trend) drift() bignum.Ball {
	low, high := t[0].Abs(), t[0].Abs()
	for _, r := range t {
		low, high = bignum.Min(low, r.Abs(), trendPrec), bignum.Max(high, r.Abs(), trendPrec)
	}
	return bignum.Log(bignum.Quo(high, low, trendPrec), trendPrec)
}

// settles reports whether the ratio has stopped moving. orderFall is the drift of the order
// on the last stretch.
func (t trend) settles(orderFall bignum.Ball) bool {
	if slices.ContainsFunc(t, func(r bignum.Ball) bool { return !bignum.Mul(r, t[0], trendPrec).IsPositive() }) {
		return false
	}
	earlier, last := t.stretches()
	drift := last.drift()
	return isBelowPart(drift, bignum.Int(1), mostDrift) && isBelowPart(drift, orderFall, mostDriftPerFall) &&
		(isBelowPart(drift, earlier.drift(), 2) || isBelowPart(drift, bignum.Int(1), noDrift))
}

// isPredictable reports whether the ratio's last change continues the two before it as a
// geometric series, so that no drift outlives them. It is given the whole sequence.
//
// A ratio that is wrong can look settled at its turning point, where a dying correction
// cancels the lasting drift e. The changes there are e + c q^k, and the prediction from
// the first two misses the third by e(1-q)² times a factor near 1.
func isPredictable(all trend) bool {
	last, step := len(all)-1, len(all)/4
	change := func(back int) bignum.Ball {
		return bignum.Sub(all[last-back*step], all[last-(back+1)*step], trendPrec)
	}
	isSmall := func(x bignum.Ball) bool { return isBelowPart(x.Abs(), all[last].Abs(), mostSurprise) }
	predicted := bignum.Quo(bignum.Sqr(change(1), trendPrec), change(2), trendPrec)
	return isSmall(bignum.Sub(change(0), predicted, trendPrec)) || isSmall(change(0)) && isSmall(change(1))
}

// grows reports whether |r| rises by steps that do not die away.
func (t trend) grows() bool {
	if !t.always(func(before, after bignum.Ball) bool { return before.Less(after) }) {
		return false
	}
	earlier, last := t.stretches()
	return isBelowPart(t[0].Abs(), bignum.MulInt(t[len(t)-1].Abs(), 10, trendPrec), 11) &&
		keepsPace(earlier.rise(), last.rise())
}

func (t trend) rise() bignum.Ball { return bignum.Sub(t[len(t)-1].Abs(), t[0].Abs(), trendPrec) }

// fades reports whether 1/r grows.
func (t trend) fades() bool {
	inverse := make(trend, len(t))
	for i, r := range t {
		inverse[i] = bignum.Inv(r, trendPrec)
	}
	return inverse.grows()
}

// vanishes reports whether |r| falls at every step, either until it is negligible or at a
// pace that does not slacken, as it would before a floor. A term that contains zero is
// negligible, since it was refined until it was either accurate or that.
func (t trend) vanishes() bool {
	if !t.always(func(before, after bignum.Ball) bool { return after.ContainsZero() || after.Less(before) }) {
		return false
	}
	earlier, last := t.stretches()
	return t[len(t)-1].ContainsZero() || t.fades() && keepsPace(earlier.drift(), last.drift())
}

// keepsPace reports whether last is more than 0.9 of earlier.
func keepsPace(earlier, last bignum.Ball) bool {
	return bignum.MulInt(earlier, 9, trendPrec).Less(bignum.MulInt(last, 10, trendPrec))
}

func (t trend) always(holds func(before, after bignum.Ball) bool) bool {
	for i := range len(t) - 1 {
		if !holds(t[i].Abs(), t[i+1].Abs()) {
			return false
		}
	}
	return true
}

// isBelowPart reports whether x < whole/parts.
func isBelowPart(x, whole bignum.Ball, parts int64) bool {
	return bignum.MulInt(x, parts, trendPrec).Less(whole)
}
