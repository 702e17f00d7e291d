package special

import (
	"math"
	"math/cmplx"

	"specverify/bignum"
	"specverify/bignum/num"
)

// faChebyshevTerms estimates how many terms faKernel needs, from 1 + w.
func faChebyshevTerms(shifted complex128, bits float64) float64 {
	root := cmplx.Sqrt(shifted)
	if q := cmplx.Abs((root - 1) / (root + 1)); q < maxUnitRatio-0.02 {
		return bits / -math.Log2(q)
	}
	return math.Inf(1)
}

// faKernel returns K(w) = ∫₀¹ t^b/(1+wt) dt, for b > -1 and 1+w off the negative axis.
//
// With S = √(1+w) and z = (1-S)/(1+S), the Chebyshev series of the denominator is
// 1/(1+wt) = (2Σ_k z^k·T_k(2t-1) - 1)/S. So K = (2P - 1)/(S(1+b)), where
// P = Σ μ_k·z^k and μ_k is the mean of T_k(2t-1) under the weight t^b. For a small w
// the geometric series costs less: K = P/(1+b), with z = -w and the means of t^k.
//
// Error bound: |μ_k| <= 1, so the terms from n on add at most |z|^n/(1-|z|) to P. In the
// same way each Taylor coefficient in b of μ_k/(1+b) is bounded by that of 1/(1+b).
func faKernel(a num.Arith, b, w num.Number) num.Number {
	if !num.IsScalar(w) {
		return a.Apply(faKernelTaylor(b), w)
	}
	unit := integer(1)
	// The Chebyshev series gains about 2 bits more a term, but its set-up costs as much as faSetUpTerms.
	if gain := -num.Norm(w).Log2(); num.IsScalar(b) && gain > 0.5 && 2*float64(a.Prec) < faSetUpTerms*gain*(gain+2) {
		return momentsOf(b, a.Prec, ofPowers).sum(a, a.Round(a.Neg(w)))
	}
	root := a.Sqrt(a.Round(a.Add(w, one)))
	z := a.Sub(a.Scale(a.Inv(a.Add(root, unit)), 1), unit)
	if num.IsScalar(b) {
		table := momentsOf(b, a.Prec, ofChebyshev)
		return a.Quo(a.Sub(a.Scale(table.sum(a, z), 1), table.weight), root)
	}
	n, tail := faTerms(a, num.Norm(z))
	if n == 0 || !a.Ball(a.Add(b, one)).IsPositive() {
		return num.Indeterminate()
	}
	sum, weight := a.Horner(chebyshevMoments(a, b, nil, n), z), a.Inv(a.Add(b, one))
	return a.Quo(a.Add(a.Mul(a.Sub(a.Scale(sum, 1), one), weight), num.Noise(weight, tail.Scale(1), num.IsComplex(z))), root)
}

const faSetUpTerms = 50

// faTerms returns how many terms P needs for |z| <= ratio, or 0 if it converges too slowly, and a bound on the rest.
func faTerms(a num.Arith, ratio bignum.Mag) (n int, tail bignum.Mag) {
	if ratio.Float64() > maxUnitRatio {
		return 0, bignum.MagInf()
	}
	n = int((float64(a.Prec)+4)/-ratio.Log2()) + 1
	return n, ratio.PowUp(uint64(n)).QuoUp(bignum.MagPow2(0).SubDown(ratio))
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

// chebyshevMoments appends to the μ_k until there are n. Integration by parts gives μ₀ = 1,
// μ₁ = b/(b+2) and (k-1)(k+b+1)·μ_k = -(1+b) - k(k-b-2)·μ_(k-1).
func chebyshevMoments(a num.Arith, b num.Number, moments []num.Number, n int) []num.Number {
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

// powerMoments appends to the means of t^k, which are (1+b)/(1+b+k), until there are n.
func powerMoments(a num.Arith, b num.Number, moments []num.Number, n int) []num.Number {
	above := a.Round(a.Add(b, one))
	for k := len(moments); k < n; k++ {
		moments = append(moments, a.Quo(above, a.Add(above, integer(k))))
	}
	return moments
}
