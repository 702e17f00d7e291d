package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
)

// maxExactFactorial is the largest n whose n! is returned exactly.
const maxExactFactorial = 1000

// Gamma returns Γ(x), for real or complex x other than 0, -1, -2, ...
func Gamma(a num.Arith, x num.Number) num.Number {
	if isGammaPole(x) {
		return gammaPole("gamma")
	}
	if n, ok := smallInteger(x); ok && n <= maxExactFactorial+1 {
		return factorial(int(n - 1))
	}
	if value, ok := fastGamma(a, x); ok {
		return value
	}
	if s, ok := nearComplex(a, x); ok {
		if value := s.gamma(); value.IsFinite() {
			return value
		}
	}
	a = a.More(min(logGammaBits(a, x), 128))
	log, divisor := gammaFactors(a, x)
	return a.Quo(expInRange(a, log), divisor)
}

// Beta returns B(x, y) = Γ(x)Γ(y)/Γ(x+y), where neither x nor y is a pole of Γ.
func Beta(a num.Arith, x, y num.Number) num.Number {
	if isGammaPole(x) || isGammaPole(y) {
		return gammaPole("beta")
	}
	if value, ok := exactBeta(a, x, y); ok {
		return value
	}
	if value, ok := fastBeta(a, x, y); ok {
		return value
	}
	if p, q := a.Ball(x), a.Ball(y); isReal(x) && isReal(y) && min(p.AccurateBits(), q.AccurateBits()) < wideBits && a.Prec > wideBits {
		// B(x, y) = ∫ t^(x-1) (1-t)^(y-1) dt falls as either argument grows.
		if p0, q0 := p.Lower(a.Prec), q.Lower(a.Prec); p0.IsPositive() && q0.IsPositive() {
			return a.Hull(Beta(a, p0, q0), Beta(a, p.Upper(a.Prec), q.Upper(a.Prec)))
		}
	}
	a = a.More(max(logGammaBits(a, x), logGammaBits(a, y)))
	logX, divisorX := gammaFactors(a, x)
	logY, divisorY := gammaFactors(a, y)
	logSum, divisorSum := gammaFactors(a, a.Add(x, y))
	return a.Quo(a.Mul(expInRange(a, a.Sub(a.Add(logX, logY), logSum)), divisorSum), a.Mul(divisorX, divisorY))
}

// fastBeta multiplies the three gamma values, if the fast methods take them.
func fastBeta(a num.Arith, x, y num.Number) (num.Number, bool) {
	var gammas [3]bignum.Ball
	for i, argument := range [3]num.Number{x, y, a.More(16).Add(x, y)} {
		var ok bool
		if gammas[i], ok = fastGamma(a, argument); !ok {
			return nil, false
		}
	}
	value := bignum.Quo(bignum.Mul(gammas[0], gammas[1], a.Prec), gammas[2], a.Prec)
	return value, value.IsFinite()
}

// exactBeta returns B(x, n) = (n-1)!/(x)_n for a rational x and a small integer n > 0, in either order.
func exactBeta(a num.Arith, x, y num.Number) (num.Number, bool) {
	for range 2 {
		q, isExact := x.(num.Exact)
		if n, ok := smallInteger(y); ok && isExact && n <= int64(maxExactBits/(exactBits(q)+10)) {
			value := a.Inv(q)
			for k := int64(1); k < n; k++ {
				value = a.Mul(value, a.Quo(num.Int(k), q.Add(num.Int(k))))
			}
			return value, true
		}
		x, y = y, x
	}
	return nil, false
}

// Digamma returns ψ(x) = Γ'(x)/Γ(x), for real or complex x other than 0, -1, -2, ...
func Digamma(a num.Arith, x num.Number) num.Number {
	switch {
	case isGammaPole(x):
		return gammaPole("digamma")
	case num.Unbounded(x):
		return digammaAtInfinity(a, x)
	case num.Vanishes(x):
		return a.Sub(Digamma(a, a.Add(x, one)), a.Inv(x))
	case needsReflection(a, x):
		if s, ok := nearComplex(a, x); ok {
			return s.digamma()
		}
		a = a.More(10)
		sin, cos := SinCosPi(a, x)
		return orNearLog(a, x, a.Sub(Digamma(a, a.Sub(one, x)), a.Mul(a.Pi(), a.Quo(cos, sin))))
	}
	return a.Apply(digammaTaylor, x)
}

// LogGamma returns log Γ(x) for x > 0, and its continuation to complex x off the cut x <= 0.
func LogGamma(a num.Arith, x num.Number) num.Number {
	switch {
	case num.Unbounded(x):
		return logGammaAtInfinity(a, x)
	case num.Vanishes(x):
		return a.Sub(LogGamma(a, a.Add(x, one)), a.Log(x))
	}
	return a.Apply(logGammaTaylor, x)
}

// gammaFactors writes Γ(x) = exp(log)/divisor. On the left it uses
// Γ(x)Γ(1-x) = π/sin πx, so the divisor is 0 at a pole.
func gammaFactors(a num.Arith, x num.Number) (log, divisor num.Number) {
	if !needsReflection(a, x) {
		return LogGamma(a, x), one
	}
	if num.Vanishes(x) {
		return LogGamma(a, a.Add(x, one)), x // the residue at 0 stays exact, so that it can cancel
	}
	sin, _ := SinCosPi(a, x)
	return a.Neg(LogGamma(a, a.Sub(one, x))), a.Quo(sin, a.Pi())
}

// nearComplex takes an x that Stirling's series does, unless it is so far left that reflection is cheaper.
func nearComplex(a num.Arith, x num.Number) (complexStirling, bool) {
	s, ok := newComplexStirling(a, x)
	return s, ok && s.x.Re.Float64() > -16
}

// needsReflection reports whether Re x may be 0 or less, while Re(1-x) is positive.
func needsReflection(a num.Arith, x num.Number) bool {
	re := a.WithPrec(64).Complex(x).Re
	return !re.IsPositive() && re.Less(bignum.Int(1))
}

func isGammaPole(x num.Number) bool {
	if q, ok := x.(num.Exact); ok {
		return q.IsInteger() && q.Sign() <= 0
	}
	ball := num.At(64).Ball(x)
	return ball.IsInteger() && ball.IsNonPositive()
}

func gammaPole(name string) num.Number {
	return num.Fail(bignum.Domainf("%s has a pole at 0 and at each negative integer", name))
}

// logGammaBits returns the guard bits that make log Γ(x) right after the point.
func logGammaBits(a num.Arith, x num.Number) uint {
	size := a.WithPrec(64).Complex(x).AbsUpper()
	if size.IsInf() {
		return 10
	}
	bits := max(size.Log2(), 1)
	return uint(min(bits+math.Log2(bits), 1<<16)) + 10
}

// expInRange returns exp(x), or says at once that no precision would represent it.
func expInRange(a num.Arith, x num.Number) num.Number {
	value := a.Exp(x)
	if !value.IsFinite() && bignum.Int(1<<40).Less(a.Complex(x).Re) && num.Radius(x).Log2() < num.Norm(x).Log2()-wideBits {
		return num.Fail(bignum.Domainf("the result is too large: its exponent does not fit"))
	}
	return value
}
