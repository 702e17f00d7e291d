package bignum

import (
	"math"

	"specverify/bignum/internal/limb"
)

// This file has the methods that need no tables. They serve tiny arguments, and
// precisions past the kernels', alone or after the steps of steps.go. Ball arithmetic carries their rounding errors.

// taylorGuard is the number of extra bits that these methods work with.
const taylorGuard = 24

// isTiny reports whether a few terms of a Taylor series at x give prec bits.
func (x float) isTiny(prec uint) bool { return x.exp < -int64(prec/4)-limb.Bits/2 }

// taylorSum returns 1 + c(1)·x + c(1)c(2)·x² + ..., where c(k) = p/q = ratio(k)
// and 0 < p <= q. It is indeterminate unless |x| < 1/2.
//
// Method: rectangular splitting, so about 2√terms full products.
// Error bound: the tail is at most twice its first term.
func taylorSum(x Ball, prec uint, ratio func(k int64) (p, q int64)) Ball {
	size := x.AbsUpper()
	if !size.below(-1) {
		return Indeterminate()
	}
	sizes := []Mag{magOne} // of the terms
	for last := sizes[0]; !last.below(-int64(prec)); {
		p, q := ratio(int64(len(sizes)))
		last = last.MulUp(size).MulUp(magUp(uint64(p), 0)).QuoUp(magDown(uint64(q), 0))
		sizes = append(sizes, last)
	}
	terms := len(sizes) - 1
	step := int(math.Sqrt(float64(terms)/2)) + 1
	powers := append(make([]Ball, 0, step+1), one, x)
	for k := 2; k <= step; k++ {
		powers = append(powers, Mul(powers[k/2], powers[k-k/2], prec))
	}
	// The partial sum is sum/scale: one division serves several terms.
	var sum Ball
	scale := int64(1)
	for k := terms - 1; k >= 0; k-- {
		work := uint(max(int64(prec)+sizes[k-k%step].exp, limb.Bits))
		p, q := ratio(int64(k + 1))
		if scale > math.MaxInt64/q {
			sum, scale = QuoInt(sum, scale, work), 1
		}
		if scale *= q; p != 1 {
			sum = MulInt(sum, p, work)
		}
		if (k+1)%step == 0 {
			sum = Mul(sum, powers[step], work)
		}
		sum = Add(sum, MulInt(powers[k%step].Round(work), scale, work), work)
	}
	return QuoInt(sum, scale, prec).Widen(sizes[terms].Scale(1))
}

// versineTaylor returns s = sin x and v = 1 - cos x, or s = sinh x and
// v = cosh x - 1, for a narrow x with |x| <= 2 (1 if not hyperbolic).
//
// It sums the series of v at a halved x, and doubles by v(2x) = 2s², with s² = 2v ∓ v².
func versineTaylor(x Ball, hyperbolic bool, prec uint) (s, v Ball) {
	work := prec + taylorGuard
	halvings := max(0, x.exp+int64(math.Cbrt(float64(prec)/2))+2)
	square := Sqr(x.Scale(-halvings), work)
	v = Mul(square.Scale(-1), taylorSum(square.negIf(!hyperbolic), work, func(k int64) (int64, int64) {
		return 1, (2*k + 1) * (2*k + 2)
	}), work)
	sSquared := func() Ball { return Add(v.Scale(1), Sqr(v, work).negIf(!hyperbolic), work) }
	for range halvings {
		v = sSquared().Scale(1)
	}
	return Sqrt(sSquared(), work).negIf(x.neg()), v
}

// isNegligible reports whether x² is below the last of prec bits.
func (x Ball) isNegligible(prec uint) bool { return x.AbsUpper().below(-int64(prec)/2 - 2) }

// expm1Taylor returns exp(x) - 1 for a narrow x with |x| <= 2.
// For |x| < 1/2, it is within |x|³ of x + x²/2.
func expm1Taylor(x Ball, prec uint) Ball {
	if x.isNegligible(prec) {
		return Add(x, Sqr(x, prec).Scale(-1), prec).Widen(x.AbsUpper().PowUp(3))
	}
	s, v := versineTaylor(x, true, prec)
	return Add(s, v, prec)
}

// log1pTaylor returns log(1+x) for |x| < 1/2.
func log1pTaylor(x Ball, prec uint) Ball {
	return Mul(x, taylorSum(x.Neg(), prec+taylorGuard, func(k int64) (int64, int64) { return k, k + 1 }), prec)
}

// logNewton returns log x = y + log(x·exp(-y)), where y is a rough value. Its
// error is absolute, about 2^-prec.
func logNewton(x Ball, prec uint) Ball {
	work := prec + taylorGuard
	m := x.Scale(-x.exp)
	y := Log(m, prec/16).Mid()
	rest := log1pTaylor(Sub(Mul(m, Exp(y.Neg(), work), work), one, work), work-prec/16+limb.Bits)
	return Add(Add(y, rest, work), MulInt(Ln2(work), x.exp, work), work)
}

// sinCosTaylor returns sin x and cos x for a narrow x with |x| < 1. They are within
// |x|³ of x and within x⁴ of 1 - x²/2.
func sinCosTaylor(x Ball, prec uint) (sin, cos Ball) {
	if size := x.AbsUpper(); x.isNegligible(prec) {
		return x.Round(prec).Widen(size.PowUp(3)), Sub(one, Sqr(x, prec).Scale(-1), prec).Widen(size.PowUp(4))
	}
	sin, v := versineTaylor(x, false, prec)
	return sin.Round(prec), Sub(one, v, prec)
}

// atanTaylor returns atan x or atanh x, for |x| < 1/2.
func atanTaylor(x Ball, hyperbolic bool, prec uint) Ball {
	work := prec + taylorGuard
	return Mul(x, taylorSum(Sqr(x, work).negIf(!hyperbolic), work, func(k int64) (int64, int64) { return 2*k - 1, 2*k + 1 }), prec)
}

// atanNewton returns atan x = y + atan(tan(atan x - y)) for |x| <= 1, where y is a rough value.
func atanNewton(x Ball, prec uint) Ball {
	work := prec + taylorGuard
	y := Atan(x, prec/16).Mid()
	sin, cos := SinCos(y, work)
	rest := Quo(Sub(Mul(x, cos, work), sin, work), Add(cos, Mul(x, sin, work), work), work)
	return Add(y, atanTaylor(rest, false, work), prec)
}
