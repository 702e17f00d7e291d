package calculus

import (
	"math/big"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// MaxOrder is the highest order that [Derivative] accepts.
const MaxOrder = 2000

// Derivative encloses the derivative of f of the given order at a point, or on
// a wide ball, by Taylor arithmetic. It is exact where that arithmetic is.
func Derivative(a num.Arith, f num.Func, at num.Number, order int) (num.Number, error) {
	if order < 0 || order > MaxOrder {
		return nil, bignum.Domainf("the order of a derivative must be from 0 to %d", MaxOrder)
	}
	if num.Err(at) != nil {
		return nil, num.Err(at)
	}
	if order == 0 {
		return num.Result(f(a, at))
	}
	// A kink has an enclosure of its slopes but no derivative. One more coefficient tells the two apart.
	length := max(order+1, 3)
	coeffs := series.Taylor(a, f, at, length)
	if num.Err(coeffs[0]) != nil {
		return nil, num.Err(coeffs[0])
	}
	if !coeffs[length-1].IsFinite() || !smoothAround(a.WithPrec(probeBits), f, at, length) && !smoothAround(a, f, at, length) {
		return nil, giveUp(a, "the function is not known to be smooth at %s", place(at))
	}
	return a.Mul(coeffs[order], factorial(int64(order))), nil
}

// smoothAround reports whether f has n Taylor coefficients on a neighbourhood of x. Those
// at x alone may mislead: under an improper integral they need not be the integral's.
// An expansion covers a whole interval, so it needs no widening.
func smoothAround(a num.Arith, f num.Func, x num.Number, n int) bool {
	for s, ok := x.(num.Structure); ok; s, ok = s.Value(a).(num.Structure) {
		if _, moving := s.(series.Expansion); moving {
			return true
		}
	}
	reach := a.Complex(x).AbsUpper().Max(bignum.MagPow2(-int64(a.Prec))).Scale(-int64(a.Prec))
	return series.Taylor(a, f, a.Add(x, bignum.Ball{}.Widen(reach)), n)[n-1].IsFinite()
}

func factorial(n int64) num.Exact { return num.FromBigInt(new(big.Int).MulRange(1, n)) }
