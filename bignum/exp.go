package bignum

import "specverify/bignum/internal/limb"

// kernelStack is the length of the stack buffers for the kernels' arguments and results.
const kernelStack = 20

// fromKernel returns [±z ± ulps]·2^low, widened by spread.
func fromKernel(z []word, low int64, neg bool, ulps int, spread magSum, prec uint) Ball {
	mid, err := pack(nil, z, low, neg, limb.Count(prec))
	return newBall(mid, spread.plus(ulpsTerm(uint64(ulps), low)).plus(err.term()).mag())
}

// Ln2 returns log 2.
func Ln2(prec uint) Ball {
	n := limb.Count(prec) + 1
	return fromKernel(limb.Ln2(n), -limb.Bits*int64(n), false, 2, noSpread, prec)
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
		return span{near: Exp(lo, roughPrec).AbsLower(), far: Exp(hi, roughPrec).AbsUpper()}.ball()
	case x.IsZero():
		return one
	case x.exp > maxExpBits && x.neg():
		return span{far: MagPow2(-1 << maxExpBits)}.ball()
	case x.exp > maxExpBits:
		return Indeterminate()
	}
	n := limb.KernelLimbs(prec)
	if n > limb.MaxKernel || x.exp < -int64(prec) {
		z := expLong(x.Mid(), prec)
		return z.Widen(z.AbsUpper().MulUp(x.rad().AddUp(x.rad().Scale(-wideBits))))
	}
	var stack scratch
	arg := stack.take(n + 1)
	x.mid().fixed(arg, -limb.Bits*int64(n))
	return expKernel(arg, x.neg(), x.rad(), prec)
}

// maxExpBits is the size of the largest argument of Exp that has a result in range.
const maxExpBits = 59

// expKernel returns exp[±arg ± (rad + an ulp)], for an argument of [limb.Exp] and
// rad < 2^-wideBits. The ulp becomes under 3 in the result.
func expKernel(arg []word, neg bool, rad Mag, prec uint) Ball {
	var stack scratch
	n := len(arg) - 1
	z := stack.take(n + 1)
	k, ulps := limb.Exp(z, arg, neg)
	// size·2^-29 exceeds z and its error by the factor 1 + 2^-wideBits.
	size := uint64(z[n]<<29 | z[n-1]>>(limb.Bits-29))
	size += size>>wideBits + 4
	return fromKernel(z, k-limb.Bits*int64(n), false, ulps+3, newMagSum(size*rad.man, k-29+rad.exp-magBits), prec)
}

// expLong returns e^x = 2^k·e^(x - k·log 2) without the kernel.
func expLong(x Ball, prec uint) Ball {
	var k int64
	if x.exp > 1 || (x.exp > 0 || x.neg()) && needsSteps(x, prec) {
		work := prec + 2*limb.Bits
		k, _ = Floor(Quo(x, Ln2(2*limb.Bits), 2*limb.Bits).Mid(), limb.Bits).Int64()
		x = Sub(x, MulInt(Ln2(work), k, work), work)
	}
	if needsSteps(x, prec) {
		return expBySteps(x, prec).Scale(k)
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
	case x.exp > 0:
		return Sub(Exp(x, prec+2), one, prec)
	case x.mid().isTiny(prec):
		return expm1Taylor(x, prec)
	}
	return Sub(Exp(x, prec+uint(2-x.exp)), one, prec)
}
