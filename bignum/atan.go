package bignum

import "specverify/bignum/internal/limb"

// Atan returns the arctangent of x.
//
// Error bound: the slope is at most 1/(1 + (|m|-r)²).
func Atan(x Ball, prec uint) Ball {
	switch {
	case !x.IsFinite() || x.IsZero():
		return x
	case x.isWide():
		return byEnds(x, prec, Atan)
	case x.IsExact():
		return atanPoint(x, prec)
	}
	least := x.AbsLower()
	return atanPoint(x.Mid(), prec).Widen(x.rad().QuoUp(least.MulDown(least).AddDown(magOne)))
}

func atanPoint(x Ball, prec uint) Ball {
	if x.mid().isTiny(prec) {
		return atanTaylor(x, false, prec)
	}
	large := x.exp > 0 // then atan|x| = π/2 - atan(1/|x|)
	n := limb.KernelLimbs(prec + 2 + uint(max(0, -x.exp)))
	if n > limb.MaxKernel {
		if !large {
			return atanLong(x, prec)
		}
		work := prec + 8
		return Sub(Pi(work).Scale(-1).negIf(x.neg()), atanLong(Inv(x, work), work), prec)
	}
	var stack [3 * kernelStack]word
	t := limb.Scratch(stack[:], 3*n+1)
	u, v, z := t[:n], t[n:2*n], t[2*n:]
	low := -limb.Bits * int64(n)
	// Truncating u and v turns the angle by under 12 ulps.
	if large {
		x.mid().fixed(u, low+x.exp+2)
		one.mid().fixed(v, low+x.exp+2)
	} else {
		one.mid().fixed(u, low+2)
		x.mid().fixed(v, low+2)
	}
	ulps := limb.Atan(z[:n], u, v) + 12
	if large {
		limb.Neg(z, z)
		z[n] += limb.AddMulWord(z[:n], limb.QuarterPi(n), 2)
		ulps += 4
	}
	return fromKernel(z, low, x.neg(), ulps, noSpread, prec)
}

// atanLong returns atan x for |x| <= 1, without the kernel.
func atanLong(x Ball, prec uint) Ball {
	if !needsSteps(x, prec) {
		return atanNewton(x, prec)
	}
	return atanBySteps(x.Abs(), prec+uint(max(0, -x.exp))).Round(prec).negIf(x.neg())
}

// Atan2 returns the angle of the point (x, y), in (-π, π]. It is indeterminate
// if the box contains the origin, or has points on both sides of the jump.
func Atan2(y, x Ball, prec uint) Ball {
	work := prec + 4
	steep := !y.ContainsZero() && (x.ContainsZero() || y.exp > x.exp+limb.Bits)
	switch {
	case steep:
		return Sub(Pi(work).Scale(-1).negIf(y.neg()), Atan(Quo(x, y, work), work), prec)
	case x.IsPositive():
		return Atan(Quo(y, x, work), prec)
	case y.IsNonNegative() || y.IsNegative():
		return Add(Pi(work).negIf(y.neg()), Atan(Quo(y, x, work), work), prec)
	}
	return Indeterminate()
}
