package special

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

var (
	one  = num.Int(1)
	half = num.Ratio(1, 2)
)

// MaxOrder is the highest derivative in s that is computed.
const MaxOrder = 1000

// Hurwitz returns ζ(s, x) = Σ_{k>=0} (x+k)^-s, continued to all s other than 1.
// A real x must be positive, and a complex one must avoid the cut x <= 0.
func Hurwitz(a num.Arith, s, x num.Number) num.Number { return HurwitzDerivative(a, s, x, 0) }

// Zeta returns Riemann's ζ(s) = ζ(s, 1).
func Zeta(a num.Arith, s num.Number) num.Number { return HurwitzDerivative(a, s, one, 0) }

// ZetaDerivative returns the derivative of ζ(s) of the given order.
func ZetaDerivative(a num.Arith, s num.Number, order int) num.Number {
	return HurwitzDerivative(a, s, one, order)
}

// SymZeta returns ζ(α, τ) + ζ(α, 1-τ), for 0 < τ < 1.
func SymZeta(a num.Arith, alpha, tau num.Number) num.Number {
	return SymZetaDerivative(a, alpha, tau, 0)
}

// SymZetaDerivative returns the derivative of [SymZeta] in α of the given order.
func SymZetaDerivative(a num.Arith, alpha, tau num.Number, order int) num.Number {
	return symmetrise(a, tau, func(x num.Number) num.Number { return HurwitzDerivative(a, alpha, x, order) })
}

func symmetrise(a num.Arith, tau num.Number, f func(x num.Number) num.Number) num.Number {
	mirror := a.Sub(one, tau)
	if onCut(a, tau) || onCut(a, mirror) {
		return num.Fail(bignum.Domainf("symzeta needs 0 < tau < 1"))
	}
	return a.Add(f(tau), f(mirror))
}

// HurwitzDerivative returns the derivative of ζ(s, x) in s of the given order.
func HurwitzDerivative(a num.Arith, s, x num.Number, order int) num.Number {
	switch {
	case order < 0 || order > MaxOrder:
		return num.Fail(bignum.Domainf("the order of a derivative of zeta must be between 0 and %d", MaxOrder))
	case order == 0 && num.IsScalar(s) && num.IsScalar(x):
		return zetaValue(a, s, x)
	case num.Unbounded(s):
		return derivative(a, func(a num.Arith, s num.Number) num.Number { return hurwitzAtLargeS(a, s, x) }, s, order)
	case num.Unbounded(x):
		return derivative(a, func(a num.Arith, s num.Number) num.Number { return hurwitzAtLargeX(a, s, x) }, s, order)
	case num.Vanishes(x):
		first := a.Mul(a.Pow(x, a.Neg(s)), a.PowInt(a.Neg(a.Log(x)), int64(order)))
		return a.Add(first, HurwitzDerivative(a, s, a.Add(x, one), order))
	}
	return a.Apply(func(a num.Arith, x num.Number, n int) []num.Number {
		if order == 0 && num.IsScalar(s) {
			return taylorInX(a, s, x, n, 0)
		}
		return mixedTaylor(a, s, x, n, order)
	}, x)
}

// HurwitzShifts returns ζ(s+j, x) for j < n. For real s and x all of them
// together cost little more than a few.
func HurwitzShifts(a num.Arith, s, x num.Number, n int) []num.Number {
	return shifts(a, s, x, n, 0)
}

// shifts is HurwitzShifts for a caller who needs decay·j bits less of value j.
func shifts(a num.Arith, s, x num.Number, n int, decay float64) []num.Number {
	values := make([]num.Number, 0, n)
	for j := range n {
		shifted := a.Add(s, num.Int(int64(j)))
		if rest, ok := fastShifts(a, shifted, x, n-j, decay); ok {
			return append(values, rest...)
		}
		values = append(values, Hurwitz(a, shifted, x))
	}
	return values
}

// outsideDomain returns the result for scalars that are not certainly in the domain, or nil.
func outsideDomain(a num.Arith, s, x num.Number) num.Number {
	switch {
	case onCut(a, x):
		return num.Fail(bignum.Domainf("hurwitz needs a > 0"))
	case !s.IsFinite() || !offCut(a, x):
		return num.Indeterminate()
	}
	return nil
}

// onCut reports whether x is certainly real and not positive.
func onCut(a num.Arith, x num.Number) bool { return a.WithPrec(64).Ball(x).IsNonPositive() }

// offCut reports whether x certainly avoids the real numbers that are not positive.
func offCut(a num.Arith, x num.Number) bool {
	z := a.WithPrec(64).Complex(x)
	return z.IsFinite() && (z.Re.IsPositive() || !z.Im.ContainsZero())
}

func zetaPole() num.Number { return num.Fail(bignum.Domainf("zeta has a pole at s = 1")) }
