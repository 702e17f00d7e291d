package special

import (
	"math"
	"math/cmplx"
	"sync/atomic"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

const (
	faGuardBits = 10
	faMaxTerms  = 1 << 22
	// faBallCost is the cost of a term in ball arithmetic, in units of one in fixed point.
	faBallCost = 10
)

// faSeries returns F by the cheapest of three expansions. The estimates only choose; each expansion bounds its own error.
func faSeries(a num.Arith, exponent, x num.Number) num.Number {
	a = a.More(faGuardBits)
	bits, size := float64(a.Prec), num.Norm(x).Log2()
	direct, reflected, logarithmic := math.Inf(1), math.Inf(1), math.Inf(1)
	switch {
	case size > 1.5:
		direct = 0
	case size < -30:
		reflected = 0
	default:
		e, z := a.WithPrec(64).Ball(exponent).Float64(), a.WithPrec(64).Complex(x).Complex128()
		shifted := z + 1
		direct = faChebyshevTerms(shifted/z, bits)
		reflected = faChebyshevTerms(shifted, bits) + 40 + bits/8 + faBallCost*faShiftTerms(e, size, bits)*(1+max(0, size))
		if y := cmplx.Abs(shifted / z); y < 0.4 {
			logarithmic = faBallCost * (bits/-math.Log2(y) + 4*y*max(0, e) + 20)
		}
	}
	switch cost := min(direct, reflected, logarithmic); {
	case !(cost < faMaxTerms):
		return num.Fail(bignum.Undecidedf("the exponent a is too large for an x so near -1"))
	case cost == direct:
		w := a.Inv(x)
		return a.Mul(w, faKernel(a, exponent, w))
	case cost == reflected:
		return faReflected(a, exponent, x)
	}
	return faLogarithmic(a, exponent, x)
}

// faShiftTerms estimates how many terms take the exponent down to 1/2, or the remainder below the precision.
func faShiftTerms(exponent, size, bits float64) float64 {
	terms := max(0, math.Ceil(exponent-0.5))
	if size < 0 {
		return min(terms, math.Ceil((bits+2*math.Log2(2+max(0, exponent))+math.Log2(4-size))/-size))
	}
	return terms
}

// faReflected returns F for small x. With e = a - m in (-1, 1/2], or near that,
//
//	F_a(x) = Σ_(k<m) (-x)^k/(a-k) + (-x)^m·F_e(x),
//	F_e(x) = (1 - x^e/sinc πe)/e + x·∫₀¹ t^-e/(1+xt) dt.
//
// For a large a the sum stops early. If |x| <= 1 and e >= 1 then |F_e(x)| <= e + |log(1+1/x)|:
// subtract (-x)^e from t^e, whose slope is at most e in the unit disc.
func faReflected(a num.Arith, exponent, x num.Number) num.Number {
	one, estimate, size := num.Int(1), a.Ball(exponent).Float64(), num.Norm(x).Log2()
	if !num.IsScalar(exponent) || !num.IsScalar(x) {
		size = 0
	}
	m := faShiftTerms(estimate, size, float64(a.Prec))
	if !(m < faMaxTerms) {
		return num.Indeterminate()
	}
	a = a.More(uint(m * max(0, size)))
	e := a.Sub(exponent, num.Int(int64(m)))
	var value num.Number
	if size < 0 && bignum.Int(2).LessEq(a.Ball(e)) && num.Norm(x).Cmp(bignum.MagPow2(0)) <= 0 {
		bound := num.Norm(e).AddUp(num.Norm(a.Log1p(a.Inv(x))))
		value = num.Noise(one, bound, num.IsComplex(x))
	} else {
		if size < 0 && a.Ball(e).Float64() > 0.5 { // too little is left to stop early
			m = faShiftTerms(estimate, 0, 0)
			e = a.Sub(exponent, num.Int(int64(m)))
		}
		value = a.Add(faSingularPart(a, e, x), a.Mul(x, faKernel(a, a.Neg(e), x)))
	}
	for k := int64(m) - 1; k >= 0; k-- {
		value = a.Sub(a.Inv(a.Sub(exponent, num.Int(k))), a.Mul(a.Round(x), value))
	}
	return value
}

// faSingularPart returns N(e)/e, where N(e) = 1 - x^e/sinc πe vanishes at e = 0.
//
// Next to 0, Taylor coefficient j of the quotient is a mean of coefficient j+1 of N between 0 and e.
func faSingularPart(a num.Arith, e, x num.Number) num.Number {
	numerator := func(a num.Arith, e num.Number) num.Number {
		return a.Sub(one, a.Quo(a.Pow(x, e), a.Sinc(a.Mul(a.Pi(), e))))
	}
	if num.IsZero(e) {
		return a.Neg(a.Log(x))
	}
	ball := a.Ball(e)
	if ball.AbsLower().Cmp(ball.Rad().Scale(2).Max(bignum.MagPow2(-2*int64(a.Prec)))) > 0 {
		a = a.More(uint(max(0, -ball.Log2()-4)))
		if isReal(e) {
			return a.Sub(a.Inv(a.Round(e)), a.Mul(a.Pow(x, e), cosecantOf(e, a.Prec)))
		}
		return a.Quo(numerator(a, e), e)
	}
	return a.Apply(func(a num.Arith, at num.Number, n int) []num.Number {
		return series.Taylor(a, numerator, a.Hull(num.Exact{}, at), n+1)[1:]
	}, e)
}

// A cosecant is π/sin πe at one precision.
type cosecant struct {
	e, value num.Number
	prec     uint
}

var lastCosecant atomic.Pointer[cosecant]

// cosecantOf returns it for a real e, which is mostly the same as last time.
func cosecantOf(e num.Number, prec uint) num.Number {
	c := lastCosecant.Load()
	if c == nil || c.prec != prec || !sameScalar(c.e, e) {
		a := num.At(prec)
		c = &cosecant{e, a.Quo(a.Pi(), a.Sin(a.Mul(a.Pi(), e))), prec}
		lastCosecant.Store(c)
	}
	return c.value
}

// faLogarithmic returns F near x = -1. With y = 1 + 1/x,
//
//	x·F = Σ_k (1+a)_k/k!·(ψ(k+1) - ψ(1+a+k))·y^k - log y·(1-y)^(-1-a).
//
// Error bound: let a' be complex, within ρ = min(1, (1+a)/2) of a, so |a'| <= B = |a| + 1. For k >= 1
// the difference of ψ is at most 2B, as |ψ'| <= 2 where the real part is 1 or more. So term k is at most
// 2B·b_k with b_k = (1+B)_k·|y|^k/k!, and once b_(k+1)/b_k <= 1/2 the tail is at most 4B·b_k.
// By Cauchy's estimate its Taylor coefficient j in a is at most ρ^-j times that.
func faLogarithmic(a num.Arith, exponent, x num.Number) num.Number {
	one := num.Int(1)
	y := a.Quo(a.Add(x, one), x)
	size, reach := num.Norm(y), a.Ball(exponent).AbsUpper().AddUp(bignum.MagPow2(0))
	if size.Cmp(bignum.MagFloat(0.45)) > 0 {
		return num.Indeterminate()
	}
	a = a.More(uint(3 * math.Exp2(size.Log2()+reach.Log2())))
	y, above := a.Round(a.Quo(a.Add(x, one), x)), a.Round(a.Add(exponent, one))
	var sum, power num.Number = num.Exact{}, one
	difference := a.Sub(Digamma(a, one), Digamma(a, above))
	bound := reach.Scale(2)
	for k := int64(0); ; k++ {
		next := bignum.Int(k + 1).AbsLower()
		ratio := size.MulUp(reach.AddUp(bignum.Int(k + 1).AbsUpper())).QuoUp(next)
		if k > 0 && ratio.Cmp(bignum.MagPow2(-1)) <= 0 && bound.Cmp(bignum.MagPow2(-int64(a.Prec))) <= 0 {
			break
		}
		sum = a.Add(sum, a.Mul(power, difference))
		factor := a.Add(above, num.Int(k))
		power = a.Mul(a.Mul(power, y), a.Quo(factor, num.Int(k+1)))
		difference = a.Add(difference, a.Sub(num.Ratio(1, k+1), a.Inv(factor)))
		bound = bound.MulUp(ratio)
	}
	rho := a.Ball(above).AbsLower().Scale(-1).Min(bignum.MagPow2(0))
	tail := num.Noise(cauchyShape(a, exponent, rho), bound, num.IsComplex(x))
	singular := a.Mul(a.Log(y), a.Exp(a.Neg(a.Mul(above, a.Log1p(a.Neg(y))))))
	return a.Quo(a.Sub(a.Add(sum, tail), singular), x)
}

// cauchyShape returns 1 for a scalar v, and Σ ρ^-j·t^j if v is the variable of a series.
func cauchyShape(a num.Arith, v num.Number, rho bignum.Mag) num.Number {
	return a.Apply(func(a num.Arith, _ num.Number, n int) []num.Number {
		coeffs := make([]num.Number, n)
		for j := range coeffs {
			coeffs[j] = a.PowInt(rho.Ball(), int64(-j))
		}
		return coeffs
	}, v)
}
