package bignum

import (
	"math"

	"specverify/bignum/internal/limb"
)

// A Ball is the set of reals within a radius of a midpoint. The zero value is
// exactly 0.
type Ball struct {
	// A float and a Mag, packed into four words. If the ball is indeterminate the
	// radius is Inf and the midpoint 0.
	limbs       *word
	exp, radExp int64
	tag         int64 // the float's size, then 32 bits for the Mag's mantissa
}

func (x Ball) mid() float { return float{x.limbs, x.exp, int(x.tag >> 32)} }

func (x Ball) rad() Mag { return Mag{uint64(uint32(x.tag)), x.radExp} }

func (x Ball) neg() bool { return x.tag < 0 }

// within returns [x ± rad]; use newBall unless both are known to be in range.
func (x float) within(rad Mag) Ball {
	return Ball{x.limbs, x.exp, rad.exp, int64(x.size)<<32 | int64(rad.man)}
}

func (x float) ball() Ball { return x.within(Mag{}) }

func aroundZero(rad Mag) Ball { return float{}.within(rad) }

// Indeterminate returns the ball about which nothing is known, not even that
// its value is defined.
func Indeterminate() Ball { return aroundZero(MagInf()) }

// newBall returns [mid ± rad], brought into the exponent range.
func newBall(mid float, rad Mag) Ball {
	if rad.IsInf() || uint64(mid.exp+MaxExponent) > 2*MaxExponent {
		return aroundZero(rad.AddUp(MagPow2(mid.exp)))
	}
	return mid.within(rad)
}

// clone copies x out of scratch space.
func (x Ball) clone() Ball { return x.mid().copyTo(nil).within(x.rad()) }

// Mid returns the midpoint, exactly. That of an indeterminate ball is indeterminate.
func (x Ball) Mid() Ball {
	if !x.IsFinite() {
		return x
	}
	return x.mid().ball()
}

// Rad returns the radius.
func (x Ball) Rad() Mag { return x.rad() }

// Lower returns the lower end of x, rounded down to an exact number.
func (x Ball) Lower(prec uint) Ball { return x.end(true, prec) }

// Upper returns the upper end of x, rounded up to an exact number.
func (x Ball) Upper(prec uint) Ball { return x.end(false, prec) }

func (x Ball) end(lower bool, prec uint) Ball {
	if !x.IsFinite() {
		return x
	}
	n := limb.Count(prec)
	if x.IsExact() && x.mid().len() <= n {
		return x
	}
	var sum, stepped scratch
	var buf word
	z, err := addFloats(&sum, x.mid(), x.rad().float(&buf, lower), n)
	if !err.IsZero() && z.neg() == lower { // toward zero was the wrong way
		z, _ = addFloats(&stepped, z, err.float(&buf, lower), n+1)
	}
	return z.copyTo(nil).ball()
}

// AbsUpper returns an upper bound for |x|.
func (x Ball) AbsUpper() Mag { return x.mid().magUp().AddUp(x.rad()) }

// AbsLower returns a lower bound for |x|, which is 0 only if x contains 0 or
// comes within 2^-MaxExponent of it.
func (x Ball) AbsLower() Mag {
	if !x.nearZero() {
		return x.mid().magDown().SubDown(x.rad())
	}
	if x.ContainsZero() {
		return Mag{}
	}
	var buf scratch
	var radBuf word
	gap, _ := addFloats(&buf, x.mid(), x.rad().float(&radBuf, !x.neg()), 1)
	return gap.magDown()
}

// Widen returns x with r added to its radius.
func (x Ball) Widen(r Mag) Ball { return newBall(x.mid(), x.rad().AddUp(r)) }

// Neg returns -x.
func (x Ball) Neg() Ball { return x.negIf(true) }

func (x Ball) negIf(neg bool) Ball { return x.mid().negIf(neg).within(x.rad()) }

// Abs returns |x|, which is non-negative.
func (x Ball) Abs() Ball {
	if !x.isOrdinary() && x.straddles() {
		return span{far: x.AbsUpper()}.ball()
	}
	return x.negIf(x.neg())
}

// Scale returns x·2^e.
func (x Ball) Scale(e int64) Ball {
	if !x.mid().isZero() {
		x.exp += clampExp(e)
	}
	return newBall(x.mid(), x.rad().Scale(e))
}

// Round returns x with its midpoint cut to prec bits, unless that could cost a
// wide ball its sign.
func (x Ball) Round(prec uint) Ball {
	mid, err := x.mid().truncate(limb.Count(prec))
	if !err.IsZero() && x.nearZero() && !x.straddles() {
		return x.span().ball()
	}
	return newBall(mid, x.rad().AddUp(err))
}

// IsFinite reports whether x is not indeterminate.
func (x Ball) IsFinite() bool { return x.radExp != infExp }

// IsExact reports whether the radius is 0.
func (x Ball) IsExact() bool { return uint32(x.tag) == 0 }

// IsZero reports whether x is exactly 0.
func (x Ball) IsZero() bool { return x.tag == 0 }

// IsInteger reports whether x is exactly an integer.
func (x Ball) IsInteger() bool { return x.IsExact() && (x.mid().isZero() || x.mid().lastBit() >= 0) }

// IsPositive reports whether x > 0 at every point.
func (x Ball) IsPositive() bool { return !x.neg() && x.cmpRadius() > 0 }

// IsNegative reports whether x < 0 at every point.
func (x Ball) IsNegative() bool { return x.neg() && x.cmpRadius() > 0 }

// IsNonNegative reports whether x >= 0 at every point.
func (x Ball) IsNonNegative() bool { return !x.neg() && !x.straddles() }

// IsNonPositive reports whether x <= 0 at every point.
func (x Ball) IsNonPositive() bool { return x.mid().sign() <= 0 && !x.straddles() }

// ContainsZero reports whether 0 is a point of x. An indeterminate ball contains it.
func (x Ball) ContainsZero() bool { return x.cmpRadius() <= 0 }

// cmpRadius compares |midpoint| with the radius.
func (x Ball) cmpRadius() int {
	if x.tag>>32 != 0 && x.exp > x.radExp {
		return 1
	}
	return x.mid().cmpMag(x.rad())
}

// straddles reports whether x has points of both signs.
func (x Ball) straddles() bool { return x.cmpRadius() < 0 }

// radiusAbove reports whether the radius is about 2^-bits of the midpoint or
// more. If not, it is certainly less than that.
func (x Ball) radiusAbove(bits int64) bool {
	return uint32(x.tag) != 0 && (x.radExp >= x.exp-bits || x.tag>>32 == 0)
}

// nearZero reports whether rounding the radius could spoil the end nearer to 0.
func (x Ball) nearZero() bool { return x.radiusAbove(1) }

// isWide reports whether end points give a notably better enclosure than a slope does.
func (x Ball) isWide() bool { return x.radiusAbove(wideBits) }

// isBroad reports whether x is wide beside 1, which is what exp and sin feel.
func (x Ball) isBroad() bool { return !x.rad().below(-wideBits) }

// gapSign returns the exact sign of the distance from an end of x up to an end
// of y, both finite.
func gapSign(x Ball, xLower bool, y Ball, yLower bool) int {
	if x.IsExact() && y.IsExact() {
		return y.mid().cmp(x.mid())
	}
	if sign := roughSign(x, y); sign != 0 {
		return sign
	}
	var buf scratch
	if gap, _ := addFloats(&buf, y.mid(), x.mid().negIf(true), 1); gap.cmpMag(x.rad().AddUp(y.rad())) > 0 {
		return gap.sign()
	}
	return signOfSum(y.mid(), y.rad().float(new(word), yLower), x.mid().negIf(true), x.rad().float(new(word), !xLower))
}

// Less reports whether every point of x is below every point of y.
func (x Ball) Less(y Ball) bool {
	return x.IsFinite() && y.IsFinite() && gapSign(x, false, y, true) > 0
}

// LessEq reports whether no point of x is above a point of y.
func (x Ball) LessEq(y Ball) bool {
	return x.IsFinite() && y.IsFinite() && gapSign(x, false, y, true) >= 0
}

// Overlaps reports whether x and y share a point. An indeterminate ball overlaps all.
func (x Ball) Overlaps(y Ball) bool { return !x.Less(y) && !y.Less(x) }

// Contains reports whether every point of y is in x. An indeterminate ball contains all.
func (x Ball) Contains(y Ball) bool {
	if !x.IsFinite() || !y.IsFinite() {
		return !x.IsFinite()
	}
	return gapSign(x, true, y, true) >= 0 && gapSign(y, false, x, false) >= 0
}

// ExactBits is the accuracy that [Ball.AccurateBits] reports for an exact ball.
const ExactBits = math.MaxInt32

// AccurateBits returns b with radius < 2^-b·|midpoint|, within 2 of the largest.
// It is ExactBits for an exact ball, and -ExactBits for another around 0.
func (x Ball) AccurateBits() int { return accurateBits(x.mid().magDown(), x.rad()) }

func accurateBits(size, rad Mag) int {
	switch {
	case rad.IsZero():
		return ExactBits
	case size.IsZero():
		return -ExactBits
	}
	return int(max(-ExactBits, min(size.exp-rad.exp-1, ExactBits-1)))
}
