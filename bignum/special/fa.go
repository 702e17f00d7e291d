package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// Fa returns F_a(x) = ∫₀¹ t^a/(t+x) dt, for a real exponent a > -1 and a real or
// complex x off the cut [-1, 0]. The set-up for an exponent is kept for later calls.
func Fa(a num.Arith, exponent, x num.Number) num.Number {
	switch {
	case faIsPlain(exponent, x):
		return faSeries(a, exponent, x)
	case num.Vanishes(x) || num.Unbounded(x):
		return faAtEnd(a, exponent, x)
	}
	return a.Apply(FaTaylor(exponent), x)
}

// faIsPlain reports whether the arguments are narrow scalars well inside the domain.
func faIsPlain(exponent, x num.Number) bool {
	if !isReal(exponent) {
		return false
	}
	if e := num.At(64).Ball(exponent); e.AccurateBits() < 2*faWideBits || e.Float64() < -0.99 {
		return false
	}
	if z, ok := x.(bignum.Complex); ok {
		return z.AccurateBits() > faWideBits && !z.Im.ContainsZero()
	}
	_, ok := narrowPositive(x, 64)
	return ok
}

// FaTaylor returns the Taylor coefficients of F_a in x.
func FaTaylor(exponent num.Number) num.Taylor {
	return func(a num.Arith, x num.Number, n int) []num.Number {
		if z, ok := x.(bignum.Complex); ok && z.IsReal() {
			x = z.Re
		}
		at := func(e, x num.Number) []num.Number {
			guarded := faRecurrenceArith(a, e, x, n)
			return faRecurrence(guarded, e, x, faValue(guarded, e, x), n)
		}
		if faIsPlain(exponent, x) {
			return at(exponent, x)
		}
		if refusal := faRefusal(a, exponent, x); refusal != nil {
			return num.Repeat(refusal, n)
		}
		if num.IsScalar(exponent) {
			return faEnclose(a, exponent, x, at)
		}
		a = faRecurrenceArith(a, exponent, x, n)
		value := a.Apply(func(a num.Arith, at num.Number, m int) []num.Number {
			return faEnclose(a, at, x, func(e, x num.Number) []num.Number {
				return series.Taylor(a, func(a num.Arith, e num.Number) num.Number { return faValue(a, e, x) }, e, m)
			})
		}, exponent)
		return faRecurrence(a, exponent, x, value, n)
	}
}

// faRefusal returns the Failure or the indeterminate result for arguments that are not certainly in the domain, or nil.
func faRefusal(a num.Arith, exponent, x num.Number) num.Number {
	above, shifted := a.Add(exponent, num.Int(1)), a.Add(x, num.Int(1))
	if num.Err(above) != nil {
		return above
	}
	z, w := a.Complex(x), a.Complex(shifted)
	switch {
	case a.Ball(above).IsNonPositive():
		return num.Fail(bignum.Domainf("the exponent a must be above -1"))
	case z.IsReal() && z.Re.IsNonPositive() && w.Re.IsNonNegative():
		return num.Fail(bignum.Domainf("x lies on the cut [-1, 0]"))
	case !a.Ball(above).IsPositive() || !z.IsFinite(),
		z.Im.ContainsZero() && !z.Re.IsPositive() && !w.Re.IsNegative():
		return num.Indeterminate()
	}
	return nil
}

// faRecurrence returns n coefficients in x from the first, by x·F' = aF - 1/(1+x).
func faRecurrence(a num.Arith, exponent, x, value num.Number, n int) []num.Number {
	coeffs := num.Repeat(value, n)
	if n == 1 {
		return coeffs
	}
	exponent = a.Round(exponent)
	inverse, pole := a.Inv(a.Round(x)), reciprocalTaylor(a, a.Round(a.Add(x, one)), n-1)
	for k := range n - 1 {
		next := a.Mul(a.Sub(a.Mul(a.Sub(exponent, integer(k)), coeffs[k]), pole[k]), inverse)
		if k > 0 {
			next = a.Quo(next, integer(k+1))
		}
		coeffs[k+1] = next
	}
	return coeffs
}

// reciprocalTaylor returns the Taylor coefficients of 1/x: a geometric sequence, unless x is too wide for that.
func reciprocalTaylor(a num.Arith, x num.Number, n int) []num.Number {
	if a.Complex(x).AccurateBits() < faWideBits {
		return num.PowTaylor(num.Int(-1))(a, x, n)
	}
	coeffs := num.Repeat(a.Inv(x), n)
	for k, ratio := 1, a.Neg(coeffs[0]); k < n; k++ {
		coeffs[k] = a.Mul(coeffs[k-1], ratio)
	}
	return coeffs
}

// faRecurrenceArith adds the bits that faRecurrence cancels at a small x, on each step below the exponent.
func faRecurrenceArith(a num.Arith, exponent, x num.Number, n int) num.Arith {
	if n == 1 {
		return a
	}
	steps := max(0, min(float64(n-1), math.Ceil(a.Ball(exponent).Float64())))
	return a.More(uint(min(steps*max(0, -num.Norm(x).Log2()), 16*float64(a.Prec))))
}

// faWideBits is the accuracy below which a ball counts as wide.
const faWideBits = 24

// faEnclose encloses partial derivatives of F on balls, from their values at points.
//
// For real x each is ±∫ t^a·|log t|^j/|t+x|^(k+1) dt, which is monotone in a and
// in |x|, in the same sense. So two corners of a wide box give its range.
func faEnclose(a num.Arith, exponent, x num.Number, at func(exponent, x num.Number) []num.Number) []num.Number {
	isWide := func(v num.Number) bool { return num.Radius(v).Cmp(num.Norm(v).Scale(-faWideBits)) > 0 }
	if num.IsComplex(x) || !isWide(x) && !isWide(a.Add(exponent, num.Int(1))) {
		return at(exponent, x)
	}
	e, t := a.Ball(exponent), a.Ball(x)
	near, far := t.Lower(a.Prec), t.Upper(a.Prec)
	if t.IsNegative() {
		near, far = far, near
	}
	least, greatest := num.Number(e.Lower(a.Prec)), num.Number(e.Upper(a.Prec))
	if num.Radius(exponent).IsZero() {
		least, greatest = exponent, exponent
	}
	if faRefusal(a, least, near) != nil || faRefusal(a, greatest, far) != nil {
		return at(exponent, x)
	}
	values, others := at(least, near), at(greatest, far)
	for i, other := range others {
		values[i] = a.Hull(values[i], other)
	}
	return values
}

// faValue returns F at a scalar x. The exponent is a real scalar, or the variable of a series.
//
// Error bound on a wide complex ball [m ± r]: let D bound |F(x) - F(m)|. The equation
// for F' gives D <= r·(|aF(m) - 1/(1+x)| + |a|·D)/|x|, which is solved for D.
func faValue(a num.Arith, exponent, x num.Number) num.Number {
	z, ok := x.(bignum.Complex)
	if !ok || !num.IsScalar(exponent) || z.AccurateBits() >= faWideBits {
		return faSeries(a, exponent, x)
	}
	radius := z.Re.Rad().MulUp(z.Re.Rad()).AddUp(z.Im.Rad().MulUp(z.Im.Rad())).SqrtUp()
	room := z.AbsLower().SubDown(radius.MulUp(num.Norm(exponent)))
	if room.IsZero() {
		return faSeries(a, exponent, x)
	}
	center := FaTaylor(exponent)(a, z.Mid(), 1)[0]
	slope := a.Sub(a.Mul(exponent, center), a.Inv(a.Add(x, num.Int(1))))
	return a.Add(center, num.Noise(slope, radius.QuoUp(room), true))
}

// faAtEnd returns F for an expansion x that tends to 0 or to infinity through positive values.
func faAtEnd(a num.Arith, exponent, x num.Number) num.Number {
	if refusal := faRefusal(a, exponent, num.Int(1)); refusal != nil {
		return refusal
	}
	if sign, ok := a.SignOf(x); !ok || sign < 0 || num.IsComplex(x) || !num.IsScalar(exponent) {
		return num.Indeterminate()
	}
	if num.Vanishes(x) {
		return faReflected(a, exponent, x)
	}
	w := a.Inv(x)
	return a.Mul(w, faKernel(a, exponent, w))
}
