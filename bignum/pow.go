package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// Pow returns x^y. x must be positive, or non-negative if y is positive, unless
// y is exactly an integer.
func Pow(x, y Ball, prec uint) Ball {
	if !x.IsFinite() || !y.IsFinite() {
		return Indeterminate()
	}
	if y.IsExact() && y.mid().len() <= 1 {
		if n, ok := y.Int64(); ok {
			return PowInt(x, n, prec)
		}
		if n, ok := y.Scale(1).Int64(); ok && absInt(n) < 64 && !x.isWide() {
			return PowInt(Sqrt(x, prec+8), n, prec)
		}
	}
	switch {
	case x.IsPositive():
		return powPositive(x, y, prec)
	case y.IsInteger() && !x.IsNonNegative(): // too long for an int64
		z := Pow(x.Abs(), y, prec)
		if odd := y.mid().lastBit() == 0; odd && x.straddles() {
			return Ball{}.Widen(z.AbsUpper())
		} else if odd {
			return z.Neg()
		}
		return z
	case !x.IsNonNegative() || !y.IsPositive():
		return Indeterminate()
	case x.IsZero():
		return x
	}
	_, hi := x.ends()
	return span{far: powPositive(hi, y, roughPrec).AbsUpper()}.ball()
}

// powPositive returns exp(y·log x). The product needs an absolute error of
// 2^-prec, so its bits before the point, at most 64 that matter, come on top.
func powPositive(x, y Ball, prec uint) Ball {
	yBits := uint(max(0, min(y.exp, limb.Bits)))
	n := limb.KernelLimbs(prec + yBits)
	if n <= limb.MaxKernel && yBits <= 2*wideBits && absInt(x.exp) < 1<<magBits && y.exp > -magBits && !x.isWide() && !y.isWide() {
		if z, ok := powKernel(x, y, n, prec); ok {
			return z
		}
	}
	work := prec + yBits + uint(bits.Len64(absInt(x.exp))) + 2
	return Exp(Mul(Log(x, work), y, work), prec)
}

// powKernel stays in fixed point from the logarithm L to the exponential. It
// fails if the radius of y·L is too large for that, or L is too small to be relatively accurate.
//
// Error bound: with d the error and spread of L, and y = [m ± r], y·L is off by at
// most (|m|+r)·d + r·|L|. Cutting m and MulHigh lose under n+2 ulps, times 2^exp.
func powKernel(x, y Ball, n int, prec uint) (Ball, bool) {
	var logBuf, factorBuf scratch
	log, factor := logBuf.take(n+1), factorBuf.take(n+1)
	neg, ulps := logKernel(log, x.mid())
	d := x.logSpread().plus(ulpsTerm(uint64(ulps+2*n+4), -limb.Bits*int64(n))).mag()
	size := magUp(uint64(log[n]<<32|log[n-1]>>32)+1, -32)
	m, r := y.mid().leadUp(), y.rad()
	spread := newMagSum((m+m>>wideBits+1)*d.man, y.exp+d.exp-2*magBits).
		plus(newMagSum(size.man*r.man, size.exp+r.exp-2*magBits)).mag()
	if !spread.below(-wideBits) || size.below(-2*wideBits) {
		return Ball{}, false
	}
	limb.SetFraction(factor, y.mid().mant())
	limb.MulHigh(log, log, factor)
	limb.Extract(factor, log, -y.exp)
	return expKernel(factor, neg != y.neg(), spread, prec), true
}
