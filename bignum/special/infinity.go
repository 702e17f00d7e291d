package special

import (
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// The functions here take an expansion that tends to +∞. Each writes its function
// as elementary terms and a smooth function of the reciprocal, which is then
// composed like any other primitive. So they carry derivatives along too.

// hurwitzAtLargeX returns ζ(s, x) = x^(1-s) [1/(s-1) + 1/(2x) + s χ(s, 1/x)].
func hurwitzAtLargeX(a num.Arith, s, x num.Number) num.Number {
	if num.IsZero(a.Sub(s, one)) {
		return zetaPole()
	}
	u := reciprocal(a, x)
	bracket := a.Sum(a.Inv(a.Sub(s, one)), a.Scale(u, -1), a.Mul(s, a.Apply(correctionTaylor(s), u)))
	return a.Mul(a.Pow(x, a.Sub(one, s)), bracket)
}

// digammaAtInfinity returns ψ(x) = log x - 1/(2x) - χ(1, 1/x).
func digammaAtInfinity(a num.Arith, x num.Number) num.Number {
	u := reciprocal(a, x)
	return a.Sub(a.Log(x), a.Add(a.Scale(u, -1), a.Apply(correctionTaylor(one), u)))
}

// logGammaAtInfinity returns log Γ(x) = (x - 1/2) log x - x + log(2π)/2 + x χ(0, 1/x).
func logGammaAtInfinity(a num.Arith, x num.Number) num.Number {
	correction := a.Apply(correctionTaylor(num.Exact{}), reciprocal(a, x))
	if !correction.IsFinite() {
		return num.Indeterminate()
	}
	return a.Sum(a.Mul(a.Sub(x, half), a.Log(x)), a.Mul(x, a.Sub(correction, one)), a.Scale(logTwoPi(a.Prec), -1))
}

// reciprocal returns 1/x if x is certainly real and positive.
func reciprocal(a num.Arith, x num.Number) num.Number {
	if sign, ok := a.SignOf(x); !ok || sign <= 0 || num.IsComplex(x) {
		return num.Indeterminate()
	}
	return a.Inv(x)
}

// correctionTaylor describes χ(s, u) = Σ_{j=1..M} B_2j/(2j)! (s+1)_(2j-2) u^2j + R for
// real s and u > 0, and as an even function for other real u.
//
// The first case of [remainders] gives |R| <= 6.6 |(s+1)_(2M-1)| |u/2π|^2M exp|Im s · arg u|
// if Re u > 0 and Re s + 2M >= 2. Within 1 of s and |u|/2 of u the last factor is
// below 2 and |u/2π| below |u|/4. So by Cauchy's estimate coefficient i in u is at
// most 14 (|s|+2)_(2M-1) 4^-2M 2^i |u|^(2M-i), which is 0 at u = 0 as i < 2M.
func correctionTaylor(s num.Number) num.Taylor {
	return func(a num.Arith, u num.Number, n int) []num.Number {
		sigma, size := a.Ball(s), num.Norm(u)
		if !a.Ball(u).IsFinite() || !sigma.IsFinite() || lowerEnd(sigma) < -MaxOrder {
			return num.Repeat(num.Indeterminate(), n)
		}
		m := max(n/2+1, int(3-lowerEnd(sigma)/2))
		polynomial := num.Repeat(num.Exact{}, 2*m+1)
		weight := num.Number(half)
		for j := int64(1); j <= int64(m); j++ {
			polynomial[2*j] = a.Mul(Bernoulli(int(2*j)), weight)
			weight = a.Product(weight, a.Add(s, num.Int(2*j-1)), a.Add(s, num.Int(2*j)), num.Ratio(1, (2*j+1)*(2*j+2)))
		}
		scale := a.Apply(cauchyError(func(s bignum.Ball) bignum.Mag {
			bound := bignum.MagFloat(14).Scale(int64(-4 * m))
			for i := range 2*m - 1 {
				bound = bound.MulUp(s.AbsUpper().AddUp(bignum.MagFloat(float64(i + 2))))
			}
			return bound
		}), s)
		coeffs := polynomial[:n]
		for i := 0; i < n && !num.IsZero(u); i++ {
			rest := a.Mul(scale, size.PowUp(uint64(2*m-i)).Scale(int64(i)).Ball())
			coeffs[i] = a.Add(a.Horner(a.Differentiate(polynomial, i), u), rest)
		}
		return coeffs
	}
}

// leadingPowers is the number of terms of the series that are kept as s → ∞.
const leadingPowers = 4

// hurwitzAtLargeS returns ζ(s, x) = Σ_{k<K} (x+k)^-s + y^-s T(1/s), where y = x + K.
func hurwitzAtLargeS(a num.Arith, s, x num.Number) num.Number {
	if !num.IsScalar(x) || !a.Ball(x).IsPositive() {
		return num.Indeterminate()
	}
	y := a.Add(x, num.Int(leadingPowers))
	sum := a.Mul(a.Pow(y, a.Neg(s)), a.Apply(tailTaylor(a.Ball(y)), reciprocal(a, s)))
	for k := range int64(leadingPowers) {
		sum = a.Add(sum, a.Pow(a.Add(x, num.Int(k)), a.Neg(s)))
	}
	return sum
}

// tailTaylor describes T(v) = Σ_{k>=0} (1 + k/y)^(-1/v) for 0 < v <= 1/3, and as an even function.
//
// Within v/2 of v the real part σ of 1/v is at least 2/(3v) >= 2, so with
// c = log(1 + 1/y) > 1/(y+1) we have |T - 1| <= (y+2) exp(-cσ) <= (y+2) (n/(ecσ))^n.
// So coefficient i < n of T - 1 is at most (y+2) (n(y+1))^n 2^i v^(n-i).
func tailTaylor(y bignum.Ball) num.Taylor {
	return func(a num.Arith, v num.Number, n int) []num.Number {
		size := a.Ball(v).AbsUpper()
		if size.Cmp(bignum.MagPow2(-2)) > 0 {
			return num.Repeat(num.Indeterminate(), n)
		}
		reach := bignum.AddInt(y, 2, boundPrec).AbsUpper()
		scale := reach.MulUp(bignum.MagFloat(float64(n))).PowUp(uint64(n)).MulUp(reach)
		coeffs := jetsOf(a).constant(one, n)
		for i := range coeffs {
			coeffs[i] = a.Add(coeffs[i], unknown(scale.MulUp(size.PowUp(uint64(n-i))).Scale(int64(i)), false))
		}
		return coeffs
	}
}

// derivative returns the derivative of f of the given order.
func derivative(a num.Arith, f num.Func, at num.Number, order int) num.Number {
	return a.Mul(series.Taylor(a, f, at, order+1)[order], factorial(order))
}
