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
func (x Ball) span() span {
	if x.straddles() {
		return span{x.rad().SubUp(x.mid().magDown()), x.AbsUpper(), true, x.neg()}
	}
	return span{x.AbsLower(), x.AbsUpper(), false, x.neg()}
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

// reach returns how far s extends on the negative or the positive side of 0.
func (s span) reach(neg bool) Mag {
	switch {
	case s.neg == neg:
		return s.far
	case s.straddles:
		return s.near
	}
	return Mag{}
}

// union returns the least span that contains s and t.
func (s span) union(t span) span {
	if s.far.IsZero() {
		s.neg = t.neg
	}
	if !s.straddles && !t.straddles && (s.neg == t.neg || t.far.IsZero()) {
		return span{near: s.near.Min(t.near), far: s.far.Max(t.far), neg: s.neg}
	}
	return span{near: s.reach(true).Max(t.reach(true)), far: s.reach(false).Max(t.reach(false)), straddles: true}
}

// isWide reports whether 30-bit ends lose little beside the width of s.
func (s span) isWide() bool {
	return s.straddles || !s.far.SubDown(s.near).below(s.far.exp-wideBits)
}

// snapped rounds the near end outward to the far one's last bit, so that ball
// keeps both exactly.
func (s span) snapped() span {
	if !s.straddles && !s.near.IsZero() {
		s.near = magDown(s.near.man>>(s.far.exp-s.near.exp), s.far.exp-magBits)
	}
	return s
}

// ball encloses s. The far end is kept exactly, and so is the near one if it is
// a multiple of the far one's last bit. A much smaller near end is kept instead.
func (s span) ball() Ball {
	if s.straddles && s.near.Cmp(s.far) > 0 {
		s.near, s.far, s.neg = s.far, s.near, !s.neg
	}
	if s.far.IsInf() || s.far.IsZero() {
		return aroundZero(s.far)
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
		rad := s.far.SubUp(s.near).Scale(-1)
		limbs := new([2]word)
		mid, _ := addFloats(nil, s.near.float(&limbs[0], s.neg), rad.float(&limbs[1], s.neg), limb.Count(uint(gap))+1) // exact
		return mid.within(rad)
	}
	unit := s.far.exp - magBits - 1
	return newBall(wordFloat(new(word), uint64(hi+lo), unit, s.neg), magUp(uint64(hi-lo), unit))
}
