package bignum

import "specverify/bignum/internal/limb"

const (
	// wideBits: a ball counts as wide from a relative radius of about 2^-wideBits.
	wideBits = 10
	// maxSpanBits limits the ratio of the ends of a ball that keeps a strict
	// sign, since its midpoint needs that many bits.
	maxSpanBits = 2048
)

// A span is an interval with 30-bit ends: [near, far], or [-near, far] if it
// straddles 0, and the mirror image of that if neg is set. Wide balls are
// multiplied and divided as spans, which is tight and keeps signs.
type span struct {
	near, far      Mag
	straddles, neg bool
}

// span encloses x, which must be finite.
func (x *Ball) span() span {
	if x.straddles() {
		return span{x.rad.SubUp(x.mid.magDown()), x.AbsUpper(), true, x.mid.neg}
	}
	return span{x.AbsLower(), x.AbsUpper(), false, x.mid.neg}
}

func (s span) mul(t span) span {
	z := span{far: s.far.MulUp(t.far), straddles: s.straddles || t.straddles, neg: s.neg != t.neg}
	if !z.straddles {
		z.near = s.near.MulDown(t.near)
	}
	if s.straddles {
		z.near = s.near.MulUp(t.far)
	}
	if t.straddles {
		z.near = z.near.Max(t.near.MulUp(s.far))
	}
	return z
}

// quo divides by a span that does not contain 0.
func (s span) quo(t span) span {
	z := span{s.near.QuoDown(t.far), s.far.QuoUp(t.near), s.straddles, s.neg != t.neg}
	if s.straddles {
		z.near = s.near.QuoUp(t.near)
	}
	return z
}

// ball encloses s. The far end is kept exactly, and so is the near one if it is
// a multiple of the far one's last bit. A much smaller near end is kept instead.
func (s span) ball() Ball {
	if s.straddles && s.near.Cmp(s.far) > 0 {
		s.near, s.far, s.neg = s.far, s.near, !s.neg
	}
	if s.far.IsInf() || s.far.IsZero() {
		return Ball{rad: s.far}
	}
	hi, lo, gap := int64(s.far.man), int64(0), s.far.exp-s.near.exp
	switch {
	case s.near.IsZero():
	case s.straddles:
		lo = -int64(shiftUp(s.near.man, gap))
		lo -= (hi - lo) & 1 // so that the radius has 30 bits
	case gap <= wideBits || gap > maxSpanBits:
		lo = int64(s.near.man >> gap)
	default:
		var nearBuf, radBuf [1]word
		rad := s.far.SubUp(s.near).Scale(-1)
		a, b := s.near.float(nearBuf[:], s.neg), rad.float(radBuf[:], s.neg)
		var buf [maxSpanBits/limb.Bits + 2]word
		sum, _ := addFloats(buf[:], &a, &b, false, len(buf)) // exact
		return FromLimbs(sum.mant, sum.lowExp(), s.neg, rad, uint(len(buf)*limb.Bits))
	}
	unit := s.far.exp - magBits - 1
	return newBall(wordFloat(nil, uint64(hi+lo), unit, s.neg), magUp(uint64(hi-lo), unit))
}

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
		base.mid = lo.mid.truncateAt(width.exp + 1)
	} else if hi.IsNegative() {
		base.mid = hi.mid.truncateAt(width.exp + 1)
	}
	if base.IsZero() {
		return spanBetween(lo, hi).ball()
	}
	rest := spanBetween(Sub(lo, base, limb.Bits), Sub(hi, base, limb.Bits))
	if rest.near.below(rest.far.exp - wideBits) {
		rest.near = magDown(rest.near.man>>min(uint64(rest.far.exp-rest.near.exp), 63), rest.far.exp-magBits)
	}
	return Add(base, rest.ball(), prec)
}

// ordered returns the exact balls x and y in increasing order.
func ordered(x, y Ball) (lo, hi Ball) {
	if x.mid.cmp(&y.mid) > 0 {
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
		return Ball{rad: MagPow2(0)}
	case x.ContainsZero():
		return span{far: MagPow2(0), neg: x.mid.neg}.ball()
	}
	return one.negIf(x.mid.neg)
}

// Floor returns the greatest integer not above x, or the hull of those that x allows.
func Floor(x Ball, prec uint) Ball {
	if !x.IsFinite() {
		return x
	}
	// Rounding an end outward to this many bits crosses no integer, unless the
	// radius is that large or the floor would not fit.
	endPrec := max(prec, uint(len(x.mid.mant)*limb.Bits)) + limb.Bits
	floor := func(end Ball) Ball {
		z := Ball{mid: end.mid.truncateAt(0)}
		if end.mid.neg && !end.IsInteger() {
			return Sub(z, one, endPrec+limb.Bits)
		}
		return z
	}
	lo, hi := floor(x.Lower(endPrec)), floor(x.Upper(endPrec))
	if below := Sub(hi, one, endPrec); x.Less(hi) && below.IsExact() {
		hi = below // the upper end was rounded up to an integer
	}
	return between(lo, hi, prec)
}
