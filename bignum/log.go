package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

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
	// Away from 1, |log x| > 2^-zeros-1, for the run of equal bits after the first.
	zeros := 0
	switch x.exp {
	case 0:
		zeros = bits.LeadingZeros64(^x.mid().top())
	case 1:
		zeros = bits.LeadingZeros64(x.mid().top()<<1) + 1
	}
	if zeros >= wideBits {
		d := Sub(x, one, uint(x.mid().len())*limb.Bits)
		if d.isWide() && !x.rad().below(-int64(prec)/2) { // an end may be 1
			return byEnds(x, prec, Log)
		}
		if d.mid().isZero() || d.mid().isTiny(prec) {
			return log1pTaylor(d.Mid(), prec).Widen(x.logSpread().mag())
		}
		zeros = int(1 - d.exp)
	}
	n := limb.KernelLimbs(prec + uint(zeros))
	if n > limb.MaxKernel {
		return logLong(x.Mid(), prec+uint(zeros)).Round(prec).Widen(x.logSpread().mag())
	}
	var stack scratch
	z := stack.take(n + 1)
	neg, ulps := logKernel(z, x.mid())
	return fromKernel(z, -limb.Bits*int64(n), neg, ulps, x.logSpread(), prec)
}

// logLong returns log x, to about 2^-prec, without the kernel.
func logLong(x Ball, prec uint) Ball {
	if prec > maxStepPrec {
		return logNewton(x, prec)
	}
	work, e := prec+taylorGuard, x.exp-min(max(x.exp, 0), 1)
	return Add(logBySteps(x.Scale(-e), prec), MulInt(Ln2(work), e, work), work)
}

// logSpread bounds r/(m-r) for a positive x that is not wide, so r < m·2^-wideBits.
func (x Ball) logSpread() magSum {
	least := x.mid().top() >> (limb.Bits - magBits)
	least -= least>>wideBits + 1
	return newMagSum((x.rad().man<<magBits+least-1)/least<<28, x.radExp-x.exp-magBits-28)
}

// logKernel is [limb.Log] for any x > 0. Truncating x moves z by under 2 ulps.
func logKernel(z []word, x float) (neg bool, ulps int) {
	var stack scratch
	m := stack.take(len(z) - 1)
	limb.SetFraction(m, x.mant())
	neg, ulps = limb.Log(z, m, x.exp)
	return neg, ulps + 2
}

// Log1p returns log(1+x) for x > -1, to full relative accuracy near 0.
func Log1p(x Ball, prec uint) Ball {
	switch {
	case !x.IsFinite() || x.IsZero():
		return x
	case x.isWide():
		return byEnds(x, prec, Log1p)
	case x.mid().isTiny(prec):
		return log1pTaylor(x, prec)
	}
	return Log(Add(x, one, prec+uint(2+max(0, -x.exp))), prec)
}
