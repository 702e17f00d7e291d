package special

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// logGammaTaylor integrates the Taylor series of ψ.
func logGammaTaylor(a num.Arith, x num.Number, n int) []num.Number {
	switch {
	case onCut(a, x):
		return num.Repeat(num.Fail(bignum.Domainf("loggamma needs x > 0")), n)
	case !offCut(a, x):
		return num.Repeat(num.Indeterminate(), n)
	}
	return integrated(a, logGammaValue(a, x), digammaTaylor, x, n)
}

// integrated returns n Taylor coefficients of the function with this value and slope.
func integrated(a num.Arith, value num.Number, slope num.Taylor, x num.Number, n int) []num.Number {
	coeffs := []num.Number{value}
	if n > 1 {
		for j, c := range slope(a, x, n-1) {
			coeffs = append(coeffs, a.Quo(c, integer(j+1)))
		}
	}
	return coeffs
}

// digammaTaylor integrates the Taylor series of ψ'(x) = ζ(2, x).
func digammaTaylor(a num.Arith, x num.Number, n int) []num.Number {
	if !offCut(a, x) {
		return num.Repeat(num.Indeterminate(), n)
	}
	trigamma := func(a num.Arith, x num.Number, n int) []num.Number { return taylorInX(a, num.Int(2), x, n, 0) }
	return integrated(a, digammaValue(a, x), trigamma, x, n)
}

// digammaValue returns ψ at a scalar off the cut, from ζ(s, x) = 1/(s-1) - ψ(x) + O(s-1).
func digammaValue(a num.Arith, x num.Number) num.Number {
	if value, ok := fastDigamma(a, x); ok {
		return value
	}
	if s, ok := newComplexStirling(a, x); ok {
		return s.digamma()
	}
	if ball := a.Ball(x); isWide(a, one, x) && ball.Lower(a.Prec).IsPositive() {
		// ψ rises on x > 0.
		return a.Hull(digammaValue(a, ball.Lower(a.Prec)), digammaValue(a, ball.Upper(a.Prec)))
	}
	z := eulerMaclaurin(a, one, x, 1, 1)
	return orNearLog(a, x, z.a.Sub(z.a.Log(z.start), z.rows[0][0]))
}

// orNearLog returns the value found for ψ(x), unless x is a box so broad that log x says more.
func orNearLog(a num.Arith, x, value num.Number) num.Number {
	if box, ok := x.(bignum.Complex); ok && box.AccurateBits() < wideBits {
		gap, _ := inverseSquares(box)
		if rough := box.Log(a.Prec).Widen(gap); rough.Rad().Cmp(num.Radius(value)) < 0 {
			return rough
		}
	}
	return value
}

// logGammaValue returns log Γ at a scalar off the cut, from ∂ζ/∂s(0, x) = log Γ(x) - log(2π)/2.
func logGammaValue(a num.Arith, x num.Number) num.Number {
	if n, ok := smallInteger(x); ok && n <= 2 {
		return num.Exact{}
	}
	if value, ok := fastLogGamma(a, x); ok {
		return value
	}
	if s, ok := newComplexStirling(a, x); ok {
		return s.logGamma()
	}
	if z := a.Complex(x); !z.IsExact() && z.AccurateBits() < wideBits && a.Prec > wideBits {
		if ball, ok := x.(bignum.Ball); ok && ball.Lower(a.Prec).IsPositive() {
			return logGammaRange(a, ball)
		}
		if z, ok := x.(bignum.Complex); ok {
			if z.AbsLower().Cmp(z.Rad()) < 0 && z.Rad().Log2() < 4 { // the slope would be that of the pole at 0
				return a.Sub(logGammaValue(a, a.Add(z, one)), a.Log(z))
			}
			// The mean of ψ over a segment of the ball lies in any enclosure of ψ on it.
			return a.Add(logGammaValue(a, z.Mid()), a.Mul(digammaValue(a, z), a.Sub(z, z.Mid())))
		}
	}
	return a.Add(eulerMaclaurin(a, num.Exact{}, x, 1, 2).zeta()[0][1], a.Scale(logTwoPi(a.Prec), -1))
}

// The minimum of Γ on x > 0 lies between these.
const belowMinimum, aboveMinimum = 1.4616321449683, 1.4616321449684

// logGammaRange encloses log Γ on a positive interval. Being convex, it lies between
// its values at the ends unless the minimum is inside, and above every tangent.
func logGammaRange(a num.Arith, x bignum.Ball) num.Number {
	left, right := x.Lower(a.Prec), x.Upper(a.Prec)
	ends := a.Hull(logGammaValue(a, left), logGammaValue(a, right))
	near := bignum.FromFloat(belowMinimum)
	if right.Less(near) || bignum.FromFloat(aboveMinimum).Less(left) {
		return ends
	}
	step := a.Hull(num.Exact{}, a.Sub(bignum.FromFloat(aboveMinimum), near))
	return a.Hull(ends, a.Add(logGammaValue(a, near), a.Mul(digammaValue(a, near), step)))
}
