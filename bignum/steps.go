package bignum

import (
	"math"
	"math/bits"

	"specverify/bignum/internal/limb"
)

// Past the kernels, a table entry is too dear to have one for each digit. There a few steps log(1+t) or
// atan t, for t = 2^-8, 2^-16, ..., are each taken many times from the argument. What they stand for is
// a product of powers of 1+t or 1+it, which needs only shifts and a few squares.
//
// The counts come from float64, and any would be right: ball arithmetic carries all the errors.

// stepDepth is the number of leading bits that the steps remove.
const stepDepth = limb.Steps * limb.StepBits

// maxStepPrec is the precision beyond which one call would pay too much for computing the steps.
const maxStepPrec = 1 << 17

// needsSteps reports whether the steps shorten a series at x.
func needsSteps(x Ball, prec uint) bool {
	return stepDepth < prec && prec <= maxStepPrec && !x.AbsUpper().below(-stepDepth)
}

// stepCounts says how often each step is taken.
type stepCounts [limb.Steps]uint

// takeSteps returns counts and a small rest with x = Σ count·step + rest, for 0 <= x < 1.
func takeSteps(x Ball, hyperbolic bool, prec uint) (counts stepCounts, rest Ball) {
	n := limb.Count(prec)
	for i := range counts {
		t := math.Ldexp(1, -(i+1)*limb.StepBits)
		size := math.Atan(t)
		if hyperbolic {
			size = math.Log1p(t)
		}
		if count := int64(x.Float64() / size); count > 0 {
			step := fromKernel(limb.Step(i, n, hyperbolic), -limb.Bits*int64(n), false, 2, noSpread, prec)
			counts[i], x = uint(count), Sub(x, MulInt(step, count, prec), prec)
		}
	}
	return counts, x
}

// product returns Π (1+t)^count, or Π (1+it)^count, with one run of squares for all the powers.
func (c *stepCounts) product(hyperbolic bool, prec uint) (re, im Ball) {
	var all uint
	for _, count := range c {
		all |= count
	}
	re = one
	for bit := bits.Len(all) - 1; bit >= 0; bit-- {
		if hyperbolic {
			re = Sqr(re, prec)
		} else {
			re, im = Mul(Add(re, im, prec), Sub(re, im, prec), prec), Mul(re, im, prec).Scale(1)
		}
		for i, count := range c {
			switch shift := -int64(i+1) * limb.StepBits; {
			case count>>bit&1 == 0:
			case hyperbolic:
				re = Add(re, re.Scale(shift), prec)
			default:
				re, im = Sub(re, im.Scale(shift), prec), Add(im, re.Scale(shift), prec)
			}
		}
	}
	return re, im
}

// expBySteps returns e^x for a narrow x with 0 <= x < 1.
func expBySteps(x Ball, prec uint) Ball {
	work := prec + taylorGuard
	counts, rest := takeSteps(x, true, work)
	product, _ := counts.product(true, work)
	return Add(product, Mul(product, expm1Taylor(rest, work), work), prec)
}

// logBySteps returns log x, to about 2^-prec, for an exact x in [1/2, 2). If p = exp(s) is near x,
// then log x = s + 2 atanh((x-p)/(x+p)).
func logBySteps(x Ball, prec uint) Ball {
	work, rough := prec+taylorGuard, Log(x.Round(2*stepDepth).Mid(), 2*stepDepth).Mid()
	counts, rest := takeSteps(rough.Abs(), true, work)
	p, _ := counts.product(true, work)
	if rough.neg() {
		x, p = Mul(x, p, work), one
	}
	ratio := Quo(Sub(x, p, work), Add(x, p, work), work)
	return Add(Sub(rough, rest.negIf(rough.neg()), work), atanTaylor(ratio, true, work).Scale(1), work)
}

// sinCosBySteps returns sin x and cos x, to about 2^-prec, for a narrow x with 0 <= x < 1. It finds t = tan(x/2).
func sinCosBySteps(x Ball, prec uint) (sin, cos Ball) {
	work := prec + taylorGuard
	counts, rest := takeSteps(x.Scale(-1), false, work)
	re, im := counts.product(false, work)
	sin, cos = sinCosTaylor(rest, work)
	z := Complex{re, im}.Mul(Complex{cos, sin}, work)
	t := Quo(z.Im, z.Re, work)
	weight := Inv(Add(one, Sqr(t, work), work), work).Scale(1)
	return Mul(t, weight, work), Sub(weight, one, work)
}

// atanBySteps returns atan x, to about 2^-prec, for 0 <= x <= 1. It turns 1 + ix back by the steps.
func atanBySteps(x Ball, prec uint) Ball {
	work, rough := prec+taylorGuard, Atan(x.Round(2*stepDepth).Mid(), stepDepth+taylorGuard).Mid()
	counts, rest := takeSteps(rough, false, work)
	re, im := counts.product(false, work)
	tan := Quo(Sub(Mul(x, re, work), im, work), Add(re, Mul(x, im, work), work), work)
	return Add(Sub(rough, rest, work), atanTaylor(tan, false, work), work)
}
