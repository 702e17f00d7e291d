package bignum

import "specverify/bignum/internal/limb"

// spanBetween encloses [lo, hi].
func spanBetween(lo, hi Ball) span {
	switch {
	case lo.IsNonNegative():
		return span{near: lo.AbsLower(), far: hi.AbsUpper()}
	case hi.IsNonPositive():
		return span{near: hi.AbsLower(), far: lo.AbsUpper(), neg: true}
	}
	return span{near: lo.AbsUpper(), far: hi.AbsUpper(), straddles: true}
}

// between encloses [lo, hi], for exact ends in that order. Ends that are round
// numbers beside the width, such as 0 and 1, stay exactly the ends.
func between(lo, hi Ball, prec uint) Ball {
	width := Sub(hi, lo, limb.Bits).AbsUpper()
	if width.IsZero() {
		return lo.Round(prec)
	}
	// Take out the leading bits that the ends share; a span holds the rest.
	var base Ball
	if lo.IsPositive() {
		base = lo.mid().truncateAt(width.exp + 1).ball()
	} else if hi.IsNegative() {
		base = hi.mid().truncateAt(width.exp + 1).ball()
	}
	if base.IsZero() {
		return spanBetween(lo, hi).ball()
	}
	rest := spanBetween(Sub(lo, base, limb.Bits), Sub(hi, base, limb.Bits))
	return Add(base, rest.snapped().ball(), prec)
}

// ordered returns the exact balls x and y in increasing order.
func ordered(x, y Ball) (lo, hi Ball) {
	if x.mid().cmp(y.mid()) > 0 {
		return y, x
	}
	return x, y
}

// sortedEnds returns the two lower ends in order, and the two upper ends in order.
func sortedEnds(x, y Ball, prec uint) (lowers, uppers [2]Ball) {
	prec += limb.Bits
	lowers[0], lowers[1] = ordered(x.Lower(prec), y.Lower(prec))
	uppers[0], uppers[1] = ordered(x.Upper(prec), y.Upper(prec))
	return lowers, uppers
}

// Hull returns a ball that contains x and y. It keeps a sign that they share;
// a strict sign is kept unless the ends differ by a factor above 2^2048.
func Hull(x, y Ball, prec uint) Ball {
	if !x.IsFinite() || !y.IsFinite() {
		return Indeterminate()
	}
	if s := x.span().union(y.span()); s.isWide() {
		return s.ball()
	}
	lowers, uppers := sortedEnds(x, y, prec)
	return between(lowers[0], uppers[1], prec)
}

// Intersect returns a ball that contains the common points of x and y, two
// enclosures of one value. If one is indeterminate it returns the other; if
// they have no common point the result is indeterminate.
func Intersect(x, y Ball, prec uint) Ball {
	switch {
	case x.Contains(y):
		return y
	case y.Contains(x):
		return x
	case !x.Overlaps(y):
		return Indeterminate()
	}
	lowers, uppers := sortedEnds(x, y, prec)
	return between(lowers[1], uppers[0], prec)
}

// Min returns the smaller of x and y.
func Min(x, y Ball, prec uint) Ball {
	switch {
	case !x.IsFinite() || !y.IsFinite():
		return Indeterminate()
	case x.LessEq(y):
		return x
	case y.LessEq(x):
		return y
	}
	lowers, uppers := sortedEnds(x, y, prec)
	return between(lowers[0], uppers[0], prec)
}

// Max returns the larger of x and y.
func Max(x, y Ball, prec uint) Ball { return Min(x.Neg(), y.Neg(), prec).Neg() }

// Sign returns -1, 0 or 1, or the hull of those that x allows.
func Sign(x Ball) Ball {
	switch {
	case !x.IsFinite() || x.IsZero():
		return x
	case x.straddles():
		return aroundZero(magOne)
	case x.ContainsZero():
		return span{far: magOne, neg: x.neg()}.ball()
	}
	return one.negIf(x.neg())
}

// Floor returns the greatest integer not above x, or the hull of those that x allows.
func Floor(x Ball, prec uint) Ball {
	if !x.IsFinite() {
		return x
	}
	// Rounding an end outward to this many bits crosses no integer, unless the
	// radius is that large or the floor would not fit.
	endPrec := max(prec, uint(x.mid().len()*limb.Bits)) + limb.Bits
	floor := func(end Ball) Ball {
		z := end.mid().truncateAt(0).ball()
		if end.neg() && !end.IsInteger() {
			return Sub(z, one, endPrec+limb.Bits)
		}
		return z
	}
	if z := floor(x.Mid()); z.IsExact() && (x.IsExact() || z.Less(x) && x.Less(Add(z, one, endPrec))) {
		return z.Round(prec)
	}
	lo, hi := floor(x.Lower(endPrec)), floor(x.Upper(endPrec))
	if below := Sub(hi, one, endPrec); x.Less(hi) && below.IsExact() {
		hi = below // the upper end was rounded up to an integer
	}
	return between(lo, hi, prec)
}

// roughPrec is the precision of first tries on wide balls.
const roughPrec = 44

// maxAngleBits is the size of the largest broad ball whose sine is worked out.
const maxAngleBits = 1 << 16

// ends returns the ends of x, rounded outward by under 2^-60 of the radius, or of
// 2^-maxAngleBits times the midpoint if that is more. A broad ball below
// 2^maxAngleBits therefore grows by far less than 1.
func (x Ball) ends() (lo, hi Ball) {
	// Most wide balls come from spans, and their ends fit in a word.
	if unit := max(x.exp, x.radExp) - 62; x.mid().len() == 1 && x.mid().lastBit() >= unit && x.radExp-magBits >= unit {
		mid := int64(x.mid().top()>>(unit-x.exp+limb.Bits)) * int64(x.mid().sign())
		rad := int64(x.rad().man << (x.radExp - magBits - unit))
		limbs := new([2]word)
		return wordFloat(&limbs[0], absInt(mid-rad), unit, mid < rad).ball(), wordFloat(&limbs[1], absInt(mid+rad), unit, mid < -rad).ball()
	}
	prec := uint(max(int64(x.mid().len())*limb.Bits, min(x.exp-x.radExp, maxAngleBits))) + limb.Bits
	return x.Lower(prec), x.Upper(prec)
}

// byEnds encloses a monotonic function on x by its values at the two ends.
func byEnds(x Ball, prec uint, f func(Ball, uint) Ball) Ball {
	lo, hi := x.ends()
	z := Hull(f(lo, roughPrec), f(hi, roughPrec), roughPrec)
	if prec > roughPrec && !z.radiusAbove(roughPrec-2*wideBits) { // rounding may be a good part of the width
		return Hull(f(lo, prec), f(hi, prec), prec)
	}
	return z
}
