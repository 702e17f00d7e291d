package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// kernelStack is the length of the stack buffers for the kernels' arguments and results.
const kernelStack = 20

// fromKernel returns [±z ± ulps]·2^low.
func fromKernel(buf, z []word, low int64, neg bool, ulps int, prec uint) Ball {
	mid, err := pack(buf, z, low, neg, false, limb.Count(prec))
	return newBall(mid, magUp(uint64(ulps), low).AddUp(err))
}

// Ln2 returns log 2.
func Ln2(prec uint) Ball {
	n := limb.Count(prec) + 1
	return fromKernel(nil, limb.Ln2(n), -limb.Bits*int64(n), false, 2, prec)
}

// Exp returns e^x. It is indeterminate from x = 2^59 on.
//
// Error bound: |e^t - e^m| <= e^m·(e^r - 1) <= e^m·r(1+r) for r <= 1.
func Exp(x Ball, prec uint) Ball {
	switch {
	case !x.IsFinite():
		return x
	case x.isBroad():
		lo, hi := x.ends()
		return span{near: expPoint(&lo.mid, roughPrec).AbsLower(), far: expPoint(&hi.mid, roughPrec).AbsUpper()}.ball()
	}
	return expNarrow(&x, prec)
}

func expNarrow(x *Ball, prec uint) Ball {
	z := expPoint(&x.mid, prec)
	if x.IsExact() {
		return z
	}
	spread := z.AbsUpper().MulUp(expm1Above(x.rad))
	if z.nearZero() { // underflow
		return span{far: z.AbsUpper().AddUp(spread)}.ball()
	}
	return z.Widen(spread)
}

// expm1Above bounds e^r - 1 <= r(1+r), for r <= 1.
func expm1Above(r Mag) Mag { return r.AddUp(r.Scale(max(r.exp, -magBits))) }

func expPoint(x *float, prec uint) Ball {
	const maxArgumentBits = 59
	switch {
	case x.isZero():
		return one
	case x.exp > maxArgumentBits && x.neg:
		return span{far: MagPow2(-1 << maxArgumentBits)}.ball()
	case x.exp > maxArgumentBits:
		return Indeterminate()
	}
	n := limb.KernelLimbs(prec)
	if n > limb.MaxKernel || x.exp < -int64(prec) {
		return expLong((&Ball{mid: *x}).clone(), prec)
	}
	var stack [2 * kernelStack]word
	t := limb.Scratch(stack[:], 2*n+2)
	z, arg := t[:n+1], t[n+1:]
	low := -limb.Bits * int64(n)
	x.fixed(arg, low) // off by under an ulp, which is under 3 in z
	k, ulps := limb.Exp(z, arg, x.neg)
	return fromKernel(nil, z, low+k, false, ulps+3, prec)
}

// expLong returns e^x = 2^k·e^(x - k·log 2) without tables.
func expLong(x Ball, prec uint) Ball {
	var k int64
	if x.mid.exp > 1 {
		work := prec + 2*limb.Bits
		k, _ = Floor(Quo(x, Ln2(2*limb.Bits), 2*limb.Bits).Mid(), limb.Bits).Int64()
		x = Sub(x, MulInt(Ln2(work), k, work), work)
	}
	return Add(one, expm1Taylor(x, prec+8), prec).Scale(k)
}

// Expm1 returns e^x - 1, to full relative accuracy near 0.
//
// Error bound: as for [Exp], with e^m <= 1 + |e^m - 1|.
func Expm1(x Ball, prec uint) Ball {
	switch {
	case !x.IsFinite() || x.IsZero():
		return x
	case x.isWide():
		return byEnds(x, prec, Expm1)
	case x.mid.exp > 0:
		return Sub(Exp(x, prec+2), one, prec)
	case x.mid.isTiny(prec):
		return expm1Taylor(x, prec)
	}
	return Sub(Exp(x, prec+uint(2-x.mid.exp)), one, prec)
}

// Log returns the natural logarithm of x, which must be positive.
//
// Error bound: the slope is at most 1/(m-r).
func Log(x Ball, prec uint) Ball {
	switch {
	case !x.IsPositive():
		return Indeterminate()
	case x.isWide():
		return byEnds(x, prec, Log)
	}
	z := logPoint(&x.mid, prec)
	if x.IsExact() {
		return z
	}
	if z = z.Widen(x.rad.QuoUp(x.AbsLower())); z.nearZero() && !x.rad.below(-int64(prec)/2) {
		return byEnds(x, prec, Log) // an end may be 1
	}
	return z
}

func logPoint(x *float, prec uint) Ball {
	// Away from 1, |log x| > 2^-zeros-1, for the run of equal bits after the first.
	zeros := 0
	switch x.exp {
	case 0:
		zeros = bits.LeadingZeros64(^x.top())
	case 1:
		zeros = bits.LeadingZeros64(x.top()<<1) + 1
	}
	if zeros >= limb.Bits/2 {
		d := Sub((&Ball{mid: *x}).clone(), one, uint(len(x.mant))*limb.Bits)
		if d.IsZero() || d.mid.isTiny(prec) {
			return log1pTaylor(d, prec)
		}
		zeros = int(1 - d.mid.exp)
	}
	return logAbsolute(nil, x, prec+uint(zeros), prec)
}

// logAbsolute returns log x with an error of about 2^-fraction, rounded to prec bits.
func logAbsolute(buf []word, x *float, fraction, prec uint) Ball {
	n := limb.KernelLimbs(fraction)
	if n > limb.MaxKernel {
		return logNewton((&Ball{mid: *x}).clone(), fraction).Round(prec)
	}
	var stack [2 * kernelStack]word
	t := limb.Scratch(stack[:], 2*n+1)
	z, m := t[:n+1], t[n+1:]
	limb.SetFraction(m, x.mant) // off by under an ulp, which is under 2 in z
	neg, ulps := limb.Log(z, m, x.exp)
	return fromKernel(buf, z, -limb.Bits*int64(n), neg, ulps+2, prec)
}

// Log1p returns log(1+x) for x > -1, to full relative accuracy near 0.
func Log1p(x Ball, prec uint) Ball {
	switch {
	case !x.IsFinite() || x.IsZero():
		return x
	case x.isWide():
		return byEnds(x, prec, Log1p)
	case x.mid.isTiny(prec):
		return log1pTaylor(x, prec)
	}
	return Log(Add(x, one, prec+uint(2+max(0, -x.mid.exp))), prec)
}

// Pow returns x^y. x must be positive, or non-negative if y is positive, unless
// y is exactly an integer.
func Pow(x, y Ball, prec uint) Ball {
	if !x.IsFinite() || !y.IsFinite() {
		return Indeterminate()
	}
	if y.IsExact() {
		if n, ok := y.Int64(); ok {
			return PowInt(x, n, prec)
		}
		if n, ok := y.Scale(1).Int64(); ok && absInt(n) < 64 && !x.isWide() {
			return PowInt(Sqrt(x, prec+8), n, prec)
		}
	}
	switch {
	case x.IsPositive():
		return powPositive(&x, &y, prec)
	case y.IsInteger() && !x.IsNonNegative(): // too long for an int64
		z := Pow(x.Abs(), y, prec)
		if odd := y.mid.lastBit() == 0; odd && x.straddles() {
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
	return span{far: powPositive(&hi, &y, roughPrec).AbsUpper()}.ball()
}

// powPositive returns exp(y·log x). The product needs an absolute error of
// 2^-prec, so its bits before the point, at most 64 that matter, come on top.
func powPositive(x, y *Ball, prec uint) Ball {
	yBits := uint(max(0, min(y.mid.exp, limb.Bits)))
	work := prec + yBits + uint(bits.Len64(absInt(x.mid.exp))) + 2
	if x.isWide() || y.isWide() || yBits > wideBits || x.mid.cmp(&one.mid) == 0 {
		return Exp(Mul(Log(*x, work), *y, work), prec)
	}
	var logBuf, productBuf [kernelStack]word
	log := logAbsolute(logBuf[:], &x.mid, prec+yBits, work)
	if !x.IsExact() {
		log.rad = log.rad.AddUp(x.rad.QuoUp(x.AbsLower()))
	}
	mid, err := mulFloats(productBuf[:], &log.mid, &y.mid, work)
	product := newBall(mid, productSpread(&log, y).AddUp(err))
	if product.isBroad() {
		return Exp(product.clone(), prec)
	}
	return expNarrow(&product, prec)
}

// sinhCosh returns (e + t)/2 and 1 + et/2, with e = expm1|x| and t = e/(1+e):
// nothing cancels.
func sinhCosh(x Ball, prec uint) (sinh, cosh Ball) {
	if x.IsFinite() && (x.isWide() || x.isBroad()) {
		return byEnds(x, prec, Sinh), byEnds(x.Abs(), prec, Cosh)
	}
	work := prec + 4
	e := Expm1(x.Abs(), work)
	t := Quo(e, Add(e, one, work), work)
	sinh = Add(e, t, work)
	return sinh.Round(prec).Scale(-1).negIf(x.mid.neg), Add(one, Mul(e, t, work).Scale(-1), prec)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x Ball, prec uint) Ball {
	sinh, _ := sinhCosh(x, prec)
	return sinh
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x Ball, prec uint) Ball {
	_, cosh := sinhCosh(x, prec)
	return cosh
}

// Tanh returns the hyperbolic tangent of x: -e/(2+e), with e = expm1(-2|x|).
func Tanh(x Ball, prec uint) Ball {
	if x.IsFinite() && (x.isWide() || x.isBroad()) {
		return withinUnit(byEnds(x, prec, Tanh), prec)
	}
	work := prec + 4
	e := Expm1(x.Abs().Neg().Scale(1), work)
	return Quo(e, AddInt(e, 2, work), prec).negIf(!x.mid.neg)
}
