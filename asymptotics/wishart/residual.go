package wishart

import (
	"math/big"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// A residual is q = 1 - h as a function of a complex variable.
type residual struct {
	profile asymptotics.Profile
	a       num.Arith // for probing
}

func newResidual(a num.Arith, h asymptotics.Profile) residual {
	// Guard bits let 1 - h show how small it is, and resolve 1 - αz to one part in T.
	guard := uint(roughBits)
	if descent, ok := asHeavyBall(h); ok {
		guard += uint(descent.Steps.BitLen())
	}
	return residual{h, a.Probing(a.Prec + guard)}
}

func (q residual) at(z num.Number) num.Number {
	_, value := q.profile.At(q.a, z)
	return value
}

// onBox returns a Number whose leaves bound those of q on a box. It is finite only if q is holomorphic there.
func (q residual) onBox(box bignum.Complex) num.Number {
	if descent, ok := asHeavyBall(q.profile); ok && !anyOf(isStructure, descent.Rate, descent.Momentum) {
		if bound := descentBound(num.At(q.a.Prec), descent, box); bound.IsFinite() {
			return num.Noise(bound, unit, false)
		}
	}
	return num.Noise(q.at(box), unit, false)
}

// cover bounds q on a box like onBox. It halves the parts where q is not finite or
// exceeds the ceiling, as far as a budget of evaluations allows.
func (q residual) cover(box bignum.Complex, ceiling bignum.Mag, budget int) (num.Number, bool) {
	var bound num.Number = zero
	within := func(y num.Number) bool { return y.IsFinite() && atMost(q.a.Complex(y).AbsUpper(), ceiling) }
	for pending := []bignum.Complex{box}; len(pending) > 0; pending = pending[1:] {
		part := pending[0]
		if budget--; budget < len(pending)-1 {
			return nil, false
		}
		switch y := q.onBox(part); {
		case within(y):
			bound = q.a.Add(bound, y)
		case !within(q.onBox(part.Mid())):
			return nil, false
		case atMost(part.Im.Rad(), part.Re.Rad()):
			lower, upper := halves(q.a, part.Re)
			pending = append(pending, bignum.Complex{Re: lower, Im: part.Im}, bignum.Complex{Re: upper, Im: part.Im})
		default:
			lower, upper := halves(q.a, part.Im)
			pending = append(pending, bignum.Complex{Re: part.Re, Im: lower}, bignum.Complex{Re: part.Re, Im: upper})
		}
	}
	return bound, true
}

func halves(a num.Arith, x bignum.Ball) (lower, upper bignum.Ball) {
	return bignum.Hull(x.Lower(a.Prec), x.Mid(), a.Prec), bignum.Hull(x.Mid(), x.Upper(a.Prec), a.Prec)
}

func asHeavyBall(h asymptotics.Profile) (asymptotics.HeavyBall, bool) {
	if gd, ok := h.(asymptotics.GD); ok {
		return asymptotics.HeavyBall{Rate: gd.Rate, Momentum: zero, Steps: gd.Steps}, true
	}
	descent, ok := h.(asymptotics.HeavyBall)
	return descent, ok
}

// descentBound bounds the residual of heavy ball on a box, on which the recurrence
// itself would overestimate it exponentially.
//
// With c = 1+β-αz and the roots μ, μ' of μ² - cμ + β, the residual is
// μ^T + (1-αz-μ)·(μ^T - μ'^T)/(μ-μ'). If both roots are at most ρ, the quotient is at most
// ρ^(T-1)·min(T, 2ρ/|c²-4β|^½). The larger root is ρ on the ellipse with foci ±2√β and major
// half-axis ρ + |β|/ρ; ellipses are convex, so ρ is greatest at a corner of the box.
func descentBound(a num.Arith, p asymptotics.HeavyBall, box bignum.Complex) num.Number {
	beta := a.Ball(p.Momentum)
	focus := a.Scale(a.Sqrt(a.Complexify(beta)), 1)
	coefficient := func(z num.Number) num.Number { return a.Sub(a.Add(one, beta), a.Mul(p.Rate, z)) }
	var axis num.Number = zero
	for _, re := range [...]bignum.Ball{box.Re.Lower(a.Prec), box.Re.Upper(a.Prec)} {
		for _, im := range [...]bignum.Ball{box.Im.Lower(a.Prec), box.Im.Upper(a.Prec)} {
			c := coefficient(bignum.Complex{Re: re, Im: im})
			axis = a.Max(axis, a.Ball(a.Add(a.Modulus(a.Sub(c, focus)), a.Modulus(a.Add(c, focus)))).Upper(a.Prec).Scale(-1))
		}
	}
	spread := a.Ball(a.Sub(a.Sqr(axis), beta.Abs().Scale(2))).Upper(a.Prec).Abs()
	rho := a.Ball(a.Scale(a.Add(axis, a.Sqrt(spread)), -1)).Upper(a.Prec)
	if p.Steps.Sign() == 0 {
		return one
	}
	factor := rho.AbsUpper()
	if !beta.IsZero() {
		gap := least(a.Sub(coefficient(box), focus)).MulDown(least(a.Add(coefficient(box), focus))).SqrtDown()
		quotient := num.Norm(num.FromBigInt(p.Steps)).Min(factor.Scale(1).QuoUp(gap))
		factor = factor.AddUp(quotient.MulUp(factor.AddUp(num.Norm(a.Sub(one, a.Mul(p.Rate, box))))))
	}
	return a.Mul(a.Pow(rho, num.FromBigInt(new(big.Int).Sub(p.Steps, big.NewInt(1)))), factor.Ball())
}
