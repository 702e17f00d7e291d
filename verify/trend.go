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
func secondHalf[T any](all []T) []T { return all[len(all)-1-2*(len(all)/4):] }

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

// grows reports whether |r| rises by steps that do not die away.
func (t trend) grows() bool {
	if !t.always(func(before, after bignum.Ball) bool { return before.Less(after) }) {
		return false
	}
	earlier, last := t.stretches()
	return isBelowPart(t[0].Abs(), bignum.MulInt(t[len(t)-1].Abs(), 10, trendPrec), 11) &&
		isBelowPart(bignum.MulInt(earlier.rise(), 9, trendPrec), bignum.MulInt(last.rise(), 10, trendPrec), 1)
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

// falls reports whether |r| never rises. A term that contains zero is negligible, since
// it was refined until it was either accurate or that.
func (t trend) falls() bool {
	return t.always(func(before, after bignum.Ball) bool { return after.ContainsZero() || after.LessEq(before) })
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
