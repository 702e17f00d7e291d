package special

import (
	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A unitCoefficient is a number μ with |μ| <= 1.01, in fixed point and two's complement.
type unitCoefficient struct {
	fixed  []limb.Word
	radius bignum.Mag // the greatest of this and all earlier ones
}

// unitHeadroom is the number of its bits above the binary point.
const unitHeadroom = 8

// A unitSeries is a polynomial with such coefficients.
type unitSeries []unitCoefficient

// extended appends a coefficient on l limbs. One that is too large counts as 0, with its size for a radius.
func (p unitSeries) extended(mu bignum.Ball, l int) unitSeries {
	if mu.Mid().AbsUpper().Float64() > 1.01 {
		mu = bignum.Ball{}.Widen(mu.AbsUpper())
	}
	c := unitCoefficient{make([]limb.Word, l), mu.Rad()}
	if mu.Limbs(c.fixed, unitHeadroom-limb.Bits*int64(l)) {
		limb.Neg(c.fixed, c.fixed)
	}
	if len(p) > 0 {
		c.radius = c.radius.Max(p[len(p)-1].radius)
	}
	return append(p, c)
}

// maxUnitRatio is the greatest |z| at which a unitSeries is summed.
const maxUnitRatio = 0.9

// at returns Σ μ_k·z^k, widened by rest, for |z| <= r. It needs one coefficient or more.
//
// At the midpoint of z, Goertzel's recurrence v_k = μ_k + 2Re z·v_(k+1) - |z|²·v_(k+2)
// needs two real products a term, and the sum is v₀ - conj(z)·v₁. The |v_k| are at most
// 1.02/(1-r)² < 2^7, so they fit. At a real point it is Horner's rule, with Re z for 2Re z and 0 for |z|².
//
// Error bound: an error made in step k acts as a change of μ_k, so it counts r^k times.
// On l limbs a step errs by less than 3l + 5 ulps: 2 from μ_k, l from each of the
// products (the first counts twice) and 3 from truncating Re z and |z|². Step k leaves out
// floor(k/stride) limbs, where r^stride <= 2^-64, so its error stays below as many ulps of the
// full length. The radii of the μ_k count 1/(1-r) times, and that of z at most 1.01/(1-r)² times.
func (p unitSeries) at(z bignum.Complex, r, rest bignum.Mag) bignum.Complex {
	if r.Float64() > maxUnitRatio {
		return bignum.Complex{Re: bignum.Indeterminate(), Im: bignum.Indeterminate()}
	}
	n, l := len(p), len(p[0].fixed)
	prec, mid := uint(l)*limb.Bits, z.Mid()
	stride := int(limb.Bits/-r.Log2()) + 1
	for r.PowUp(uint64(stride)).Cmp(bignum.MagPow2(-limb.Bits)) > 0 { // the logarithm is only an estimate
		stride++
	}
	var stack [5 * 8]limb.Word
	scratch := limb.Scratch(stack[:], 5*l)
	re, norm, product := scratch[:l], scratch[l:2*l], scratch[2*l:3*l]
	near, far := scratch[3*l:4*l], scratch[4*l:] // v_(k+1) and v_(k+2)
	negative, isReal := mid.Re.Limbs(re, -int64(prec)), mid.IsReal()
	var square bignum.Ball
	if !isReal {
		square = bignum.Add(bignum.Sqr(mid.Re, prec), bignum.Sqr(mid.Im, prec), prec)
		square.Limbs(norm, -int64(prec))
	}
	for k, low := n-1, min((n-1)/stride, l-1); k >= 0; k-- {
		if k < low*stride {
			low--
		}
		v, t, sum := far[low:], product[low:], p[k].fixed[low:]
		signedMulHigh(t, near[low:], re[low:])
		if !isReal {
			limb.Add(t, t, t)
			signedMulHigh(v, v, norm[low:])
			limb.Sub(v, sum, v)
			sum = v
		}
		if negative {
			limb.Sub(v, sum, t)
		} else {
			limb.Add(v, sum, t)
		}
		near, far = far, near
	}
	gap := bignum.MagPow2(0).SubDown(r)
	rounding := bignum.MagFloat(float64(n * (3*l + 5))).Scale(unitHeadroom - int64(prec))
	moved := z.Re.Rad().AddUp(z.Im.Rad())
	inputs := p[n-1].radius.AddUp(square.Rad().Scale(7)).AddUp(moved.AddUp(moved.Scale(-6)).QuoUp(gap))
	sum := bignum.Complex{Re: signedBall(near, unitHeadroom-int64(prec), bignum.Mag{}, prec)}
	if !isReal {
		v1 := signedBall(far, unitHeadroom-int64(prec), bignum.Mag{}, prec)
		sum = bignum.Complex{Re: bignum.Sub(sum.Re, bignum.Mul(mid.Re, v1, prec), prec), Im: bignum.Mul(mid.Im, v1, prec)}
	}
	return sum.Widen(rounding.AddUp(rest).AddUp(inputs.QuoUp(gap)))
}

// signedMulHigh is limb.MulHigh for an x in two's complement.
func signedMulHigh(z, x, y []limb.Word) {
	negative := int64(x[len(x)-1]) < 0
	limb.MulHigh(z, x, y)
	if negative {
		limb.Sub(z, z, y)
	}
}

// signedBall returns [x·2^low ± rad] for an x in two's complement, which it may change.
func signedBall(x []limb.Word, low int64, rad bignum.Mag, prec uint) bignum.Ball {
	negative := int64(x[len(x)-1]) < 0
	if negative {
		limb.Neg(x, x)
	}
	return bignum.FromLimbs(x, low, negative, rad, prec)
}
