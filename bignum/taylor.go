package bignum

import (
	"math"

	"specverify/bignum/internal/limb"
)

// This file has the methods that need no tables. They serve tiny arguments, and
// precisions past the kernels'. Ball arithmetic carries their rounding errors.

// taylorGuard is the number of extra bits that these methods work with.
const taylorGuard = 24

// isTiny reports whether a few terms of a Taylor series at x give prec bits.
func (x float) isTiny(prec uint) bool { return x.exp < -int64(prec/4)-limb.Bits/2 }

// taylorSum returns 1 + c(1)·x + c(1)c(2)·x² + ..., where c(k) = p/q = ratio(k)
// and |c(k)| <= 1. It is indeterminate unless |x| < 1/2.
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
		last = last.MulUp(size).MulUp(magUp(absInt(p), 0)).QuoUp(magDown(absInt(q), 0))
		sizes = append(sizes, last)
	}
	terms := len(sizes) - 1
	step := int(math.Sqrt(float64(terms)/2)) + 1
	powers := append(make([]Ball, 0, step+1), one, x)
	for k := 2; k <= step; k++ {
		powers = append(powers, Mul(powers[k/2], powers[k-k/2], prec))
	}
	var sum Ball
	for k := terms - 1; k >= 0; k-- {
		work := uint(max(int64(prec)+sizes[k-k%step].exp, limb.Bits))
		p, q := ratio(int64(k + 1))
		if p != 1 {
			sum = MulInt(sum, p, work)
		}
		if sum = QuoInt(sum, q, work); (k+1)%step == 0 {
			sum = Mul(sum, powers[step], work)
		}
		sum = Add(sum, powers[k%step].Round(work), work)
	}
	return sum.Widen(sizes[terms].Scale(1))
}

// halvings returns how often to halve x before summing a series.
func halvings(x Ball, prec uint) int64 {
	return max(0, x.AbsUpper().exp+int64(math.Cbrt(float64(prec)))+2)
}

// expm1Taylor returns exp(x) - 1 for a narrow x of size about 1 or less. It
// undoes each halving by e(2x) = e(x)² + 2e(x).
func expm1Taylor(x Ball, prec uint) Ball {
	work, steps := prec+taylorGuard, halvings(x, prec)
	x = x.Scale(-steps)
	e := Mul(x, taylorSum(x, work, func(k int64) (int64, int64) { return 1, k + 1 }), work)
	for range steps {
		e = Add(Sqr(e, work), e.Scale(1), work)
	}
	return e.Round(prec)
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

// sinCosTaylor returns sin x and cos x for a narrow x with |x| < 1. It undoes
// each halving of v = 1 - cos x by v(2x) = 2 sin² x = 4v - 2v².
func sinCosTaylor(x Ball, prec uint) (sin, cos Ball) {
	work, steps := prec+taylorGuard, halvings(x, prec/4)
	square := Sqr(x.Scale(-steps), work)
	if steps == 0 {
		sin = Mul(x, taylorSum(square.Neg(), work, func(k int64) (int64, int64) { return 1, 2 * k * (2*k + 1) }), work)
		return sin.Round(prec), Sqrt(Sub(one, Sqr(sin, work), work), prec)
	}
	v := Mul(square.Scale(-1), taylorSum(square.Neg(), work, func(k int64) (int64, int64) { return 1, (2*k + 1) * (2*k + 2) }), work)
	sinSquared := func() Ball { return Sub(v.Scale(1), Sqr(v, work), work) }
	for range steps {
		v = sinSquared().Scale(1)
	}
	return Sqrt(sinSquared(), prec).negIf(x.neg()), Sub(one, v, prec)
}

// atanTaylor returns atan x for |x| < 1/2.
func atanTaylor(x Ball, prec uint) Ball {
	work := prec + taylorGuard
	return Mul(x, taylorSum(Sqr(x, work).Neg(), work, func(k int64) (int64, int64) { return 2*k - 1, 2*k + 1 }), prec)
}

// atanNewton returns atan x = y + atan(tan(atan x - y)) for |x| <= 1, where y is a rough value.
func atanNewton(x Ball, prec uint) Ball {
	work := prec + taylorGuard
	y := Atan(x, prec/16).Mid()
	sin, cos := SinCos(y, work)
	rest := Quo(Sub(Mul(x, cos, work), sin, work), Add(cos, Mul(x, sin, work), work), work)
	return Add(y, atanTaylor(rest, work), prec)
}
