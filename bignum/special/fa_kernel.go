package special

import (
	"math"
	"math/cmplx"

	"specverify/bignum"
	"specverify/bignum/num"
)

// faMaxRatio is the greatest |q| at which faKernel sums its series.
const faMaxRatio = 0.9

// faChebyshevTerms estimates how many terms faKernel needs, from 1 + w.
func faChebyshevTerms(shifted complex128, bits float64) float64 {
	root := cmplx.Sqrt(shifted)
	if q := cmplx.Abs((root - 1) / (root + 1)); q < faMaxRatio-0.02 {
		return bits / -math.Log2(q)
	}
	return math.Inf(1)
}

// faKernel returns K(w) = ∫₀¹ t^b/(1+wt) dt, for b > -1 and 1+w off the negative axis.
//
// With S = √(1+w) and q = w/(S+1)², the Chebyshev series of the denominator is
// 1/(1+wt) = (2Σ_k (-q)^k·T_k(2t-1) - 1)/S. So K = (2P - 1)/(S(1+b)), where
// P = Σ μ_k·(-q)^k and μ_k is the mean of T_k(2t-1) under the weight t^b.
//
// Error bound: |T_k| <= 1, so the terms from n on add at most |q|^n/(1-|q|) to P. In the
// same way each Taylor coefficient in b of μ_k/(1+b) is bounded by that of 1/(1+b).
func faKernel(a num.Arith, b, w num.Number) num.Number {
	one := num.Int(1)
	if !num.IsScalar(w) {
		return a.Apply(faKernelTaylor(b), w)
	}
	root := a.Sqrt(a.Round(a.Add(w, one)))
	z := a.Neg(a.Quo(w, a.Sqr(a.Add(root, one))))
	ratio := num.Norm(z)
	if ratio.Cmp(bignum.MagFloat(faMaxRatio)) > 0 || !a.Ball(a.Add(b, one)).IsPositive() {
		return num.Indeterminate()
	}
	n := int((float64(a.Prec)+4)/-ratio.Log2()) + 1
	tail := ratio.PowUp(uint64(n)).QuoUp(bignum.MagPow2(0).SubDown(ratio))
	weight := a.Inv(a.Add(b, one))
	var sum num.Number
	if num.IsScalar(b) {
		sum = momentsOf(b, a.Prec).polynomial(z, n)
	} else {
		sum = a.Horner(extendMoments(a, b, nil, n), z)
	}
	scaled := a.Add(a.Mul(a.Sub(a.Scale(sum, 1), one), weight), num.Noise(weight, tail.Scale(1), num.IsComplex(z)))
	return a.Quo(scaled, root)
}

// faKernelTaylor returns the Taylor coefficients of K at 0, or on a ball of w >= 0:
// coefficient k is (-1)^k·∫ t^(b+k)/(1+wt)^(k+1) dt, and 1+wt lies between 1 and 1+w.
func faKernelTaylor(b num.Number) num.Taylor {
	return func(a num.Arith, w num.Number, n int) []num.Number {
		coeffs := make([]num.Number, n)
		denominator := a.Add(a.Hull(num.Exact{}, w), num.Int(1))
		if num.IsZero(w) {
			denominator = num.Int(1)
		}
		for k := range int64(n) {
			coeffs[k] = a.Neg(a.Quo(a.PowInt(a.Neg(denominator), -k-1), a.Add(b, num.Int(k+1))))
		}
		return coeffs
	}
}

// extendMoments appends to the μ_k until there are n. Integration by parts gives μ₀ = 1,
// μ₁ = b/(b+2) and (k-1)(k+b+1)·μ_k = -(1+b) - k(k-b-2)·μ_(k-1).
func extendMoments(a num.Arith, b num.Number, moments []num.Number, n int) []num.Number {
	b = a.Round(b)
	above := a.Add(b, num.Int(1))
	for k := int64(len(moments)); k < int64(n); k++ {
		var moment num.Number = num.Int(1)
		if k == 1 {
			moment = a.Quo(b, a.Add(b, num.Int(2)))
		} else if k > 1 {
			carried := a.Product(a.Sub(num.Int(k-2), b), num.Int(k), moments[k-1])
			moment = a.Quo(a.Add(above, carried), a.Mul(a.Add(above, num.Int(k)), num.Int(1-k)))
		}
		moments = append(moments, moment)
	}
	return moments
}
