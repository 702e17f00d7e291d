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
		return zetaJet(a, s, x, 1)[0]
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
		coeffs := make([]num.Number, n)
		for j := range coeffs {
			coeffs[j] = a.Mul(taylorInS(a, s, x, j, order+1)[order], factorial(order))
		}
		return coeffs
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

// taylorInX returns the Taylor coefficients (-1)^j (s)_j/j! ζ(s+j, x), at scalars.
// The caller needs decay·j bits less of coefficient j.
func taylorInX(a num.Arith, s, x num.Number, n int, decay float64) []num.Number {
	coeffs := make([]num.Number, n)
	// Up to s + j = 1 a zero of (s)_j may meet the pole.
	first := 0
	for ; first < n && !bignum.Int(int64(1-first)).Less(bignum.Sub(a.Complex(s).Re, poleMargin.Ball(), 64)); first++ {
		coeffs[first] = mixedJet(a, s, x, first, 1)[0]
	}
	weight := binomialJet(a, s, first, 1)[0]
	for i, z := range shifts(a, a.Add(s, num.Int(int64(first))), x, n-first, decay) {
		j := int64(first + i)
		coeffs[j] = a.Mul(weight, z)
		weight = a.Mul(weight, a.Quo(a.Add(s, num.Int(j)), num.Int(-j-1)))
	}
	return coeffs
}

// taylorInS returns n Taylor coefficients in s, of any kind, of coefficient j in the scalar x.
func taylorInS(a num.Arith, s, x num.Number, j, n int) jet {
	if gap := a.Sub(s, one); j == 0 && num.Vanishes(gap) {
		entire := a.Coefficients(func(a num.Arith, s num.Number, n int) []num.Number { return entireJet(a, s, x, n) }, s, n)
		return jet(entire).overLinear(a, gap)
	}
	return a.Coefficients(func(a num.Arith, s num.Number, n int) []num.Number { return mixedJet(a, s, x, j, n) }, s, n)
}

// poleMargin is the distance from the pole within which it is cancelled by hand.
var poleMargin = bignum.MagPow2(-2)

// mixedJet expands (-1)^j (s)_j/j! ζ(s+j, x) in s, at scalars.
func mixedJet(a num.Arith, s, x num.Number, j, n int) jet {
	if j == 0 {
		return zetaJet(a, s, x, n)
	}
	shifted := a.Add(s, num.Int(int64(j)))
	if a.Complex(a.Sub(shifted, one)).AbsLower().Cmp(poleMargin) > 0 {
		return binomialJet(a, s, j, n).times(a, zetaJet(a, shifted, x, n))
	}
	return binomialJet(a, s, j-1, n).times(a, entireJet(a, shifted, x, n)).scaled(a, num.Ratio(-1, int64(j)))
}

// binomialJet expands (-1)^j (s)_j/j!, the binomial coefficient of -s over j.
func binomialJet(a num.Arith, s num.Number, j, n int) jet {
	p := constantJet(integer(1), n)
	for i := range int64(j) {
		p = p.timesLinear(a, a.Add(s, num.Int(i))).scaled(a, num.Ratio(-1, i+1))
	}
	return p
}

// zetaJet expands ζ(s, x) in s, at scalars. It chooses the method.
func zetaJet(a num.Arith, s, x num.Number, n int) jet {
	if n == 1 {
		if value, ok := fastValue(a, s, x); ok {
			return jet{value}
		}
	}
	gap := a.Sub(s, one)
	if num.IsZero(gap) {
		return num.Repeat(zetaPole(), n)
	}
	if bad := outsideDomain(a, s, x); bad != nil {
		return num.Repeat(bad, n)
	}
	if a.Complex(gap).ContainsZero() {
		return num.Repeat(num.Indeterminate(), n)
	}
	if n == 1 {
		if value, ok := exactHurwitz(a, s, x); ok {
			return jet{value}
		}
	}
	if isWide(a, s, x) {
		return wideJet(a, a.Ball(s), a.Ball(x), n)
	}
	return plainJet(a, s, x, n)
}

// plainJet expands ζ(s, x) in s by ball arithmetic alone.
func plainJet(a num.Arith, s, x num.Number, n int) jet {
	if p, ok := fourierJet(a, s, x, n); ok {
		return p
	}
	z, a := eulerMaclaurin(a, s, x, n)
	return z.zeta(a, s)
}

// entireJet expands (s-1) ζ(s, x) in s, at scalars.
func entireJet(a num.Arith, s, x num.Number, n int) jet {
	if bad := outsideDomain(a, s, x); bad != nil {
		return num.Repeat(bad, n)
	}
	if n == 1 && num.IsZero(a.Sub(s, one)) {
		return jet{one}
	}
	z, a := eulerMaclaurin(a, s, x, n)
	return z.entire(a, s)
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
