package wishart

import (
	"cmp"
	"context"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// The integrals of the limit run over u = 1 - φ/π, so that the singular end φ = π is exactly 0.

var half = num.Ratio(1, 2)

// integrate returns ∫ f dμ over lo < u < hi.
func (l Limit) integrate(ctx context.Context, a num.Arith, lo, hi num.Number, f num.Func) (num.Number, error) {
	return calculus.Integral(ctx, a, func(a num.Arith, u num.Number) num.Number {
		return a.Mul(f(a, u), l.atTurn(a, u).density(a))
	}, lo, hi)
}

// normaliser returns Z, of which the least constant is 1/2Z.
func (l Limit) normaliser(ctx context.Context, a num.Arith) (num.Number, error) {
	return l.integrate(ctx, a, zero, one, func(a num.Arith, u num.Number) num.Number { return l.atTurn(a, u).gain(a) })
}

// Optimal returns the profile of least Constant at the phase 0 < φ < π; see [Model.Optimal].
func (l Limit) Optimal(ctx context.Context, a num.Arith, phi num.Number) (num.Number, error) {
	if err := cmp.Or(l.validate(a), asymptotics.Require(a, "phi", phi, asymptotics.Above, 0), requirePhase(a, phi)); err != nil {
		return nil, err
	}
	if anyOf(isStructure, phi, l.Nu, l.Kappa) || anyOf(num.IsComplex, phi, l.Nu, l.Kappa) {
		return num.Indeterminate(), nil
	}
	if num.IsZero(a.Sub(a.Add(l.Kappa, one), l.Nu)) { // then p is constant
		return one, nil
	}
	a = num.At(a.Prec + guardBits)
	lambda := func(a num.Arith, u num.Number) num.Number { return l.atTurn(a, u).lambda(a) }
	p := func(a num.Arith, u num.Number) num.Number { return a.Mul(lambda(a, u), l.atTurn(a, u).gain(a)) }
	fine := a.More(a.Prec)
	turn := fine.Sub(one, fine.Quo(phi, fine.Pi()))
	lambda0, p0 := lambda(fine, turn), p(fine, turn)
	residual, err := l.integrate(ctx, a, zero, one, func(a num.Arith, u num.Number) num.Number {
		secant := a.Quo(a.Sub(p(a, u), p0), a.Sub(lambda(a, u), lambda0))
		if secant.IsFinite() || isStructure(u) {
			return secant
		}
		// Each difference is the distance times a mean of the derivative.
		between := a.Hull(u, turn)
		return a.Quo(series.Taylor(a, p, between, 2)[1], series.Taylor(a, lambda, between, 2)[1])
	})
	if err != nil {
		return nil, err
	}
	z, err := l.normaliser(ctx, a)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Sub(one, a.Quo(residual, z)))
}

// DiagonalConstant returns the constant (263), for κ < 1: the limit of N^κ times [Model.DiagonalLoss].
// It includes the mass λ₋^a/2κ of the target below the support, which (8) has and (263) leaves out.
// For asymptotics.Optimal it is the least value, that of DiagonalOptimal.
//
// With the densities (259) to (261), E = A·h_d² for the profile h_d of (262), and A·dλ = (ρ/λ)²·dm. So
//
//	2K = λ₋^a/κ + ∫ ((h - h_d)² - h_d² + μ_c/A)·(ρ/λ)² dm.
//
// Up to φ = π/2 the mass μ_c is integrated exactly. Beyond, it cancels against h_d².
func (l Limit) DiagonalConstant(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	if h == nil {
		return nil, bignum.Domainf("the profile is missing")
	}
	if err := cmp.Or(l.validate(a), asymptotics.Require(a, "kappa", l.Kappa, asymptotics.Below, 1), h.Validate(a)); err != nil {
		return nil, err
	}
	if _, ok := asHeavyBall(h); ok {
		return nil, errInfiniteConstant
	}
	a = a.More(guardBits)
	with := func(rest num.Func) num.Func {
		return func(a num.Arith, u num.Number) num.Number {
			p := l.atTurn(a, u)
			return a.Quo(a.Add(p.misfit(a, h), rest(a, u)), a.Mul(a.Sqr(p.stretch(a)), p.gain(a)))
		}
	}
	lower, err := l.integrate(ctx, a, half, one, with(func(a num.Arith, u num.Number) num.Number {
		return a.Neg(a.Sqr(l.atTurn(a, u).diagonalOptimal(a)))
	}))
	if err != nil {
		return nil, err
	}
	upper, err := l.integrate(ctx, a, zero, half, with(l.unexplained))
	if err != nil {
		return nil, err
	}
	mass := a.Quo(a.Pow(l.atTurn(a, half).lambda(a), l.a(a)), l.Kappa)
	return num.Result(a.Scale(a.Sum(mass, lower, upper), -1))
}

// misfit returns (h - h_d)².
func (p phase) misfit(a num.Arith, h asymptotics.Profile) num.Number {
	switch h.(type) {
	case asymptotics.Optimal:
		return zero
	case asymptotics.Interpolation:
		return a.Sqr(p.overlearning(a))
	}
	lambda := p.lambda(a)
	_, residual := h.At(a, lambda)
	if num.Unbounded(lambda) && !num.Vanishes(residual) && !num.IsZero(residual) {
		if bound := residualBound(a, h, lambda); bound.IsFinite() {
			residual = bound
		}
	}
	return a.Sqr(a.Add(residual, p.overlearning(a)))
}

// residualBound encloses 1 - h by M·λ^-s, on an expansion of λ at infinity. The coefficients
// of that are not exact, and so hide that h tends to 1; those of λ = 1/t are.
func residualBound(a num.Arith, h asymptotics.Profile, lambda num.Number) num.Number {
	const bits, terms = 16, 6
	// A bound on values says nothing of their derivatives, nor of those off the axis.
	if x, ok := lambda.(num.Asymptotic); !ok || !x.Plain() || !below(a, pow2(bits), lambda) {
		return num.Indeterminate()
	}
	end := series.NewEnd(bits, terms)
	_, residual := h.At(a, a.Inv(end.T()))
	for _, s := range [...]num.Exact{num.Int(4), num.Int(2), one, half, num.Ratio(1, 4)} {
		if m := end.Range(a, a.Mul(residual, a.Pow(end.T(), s.Neg()))); m.IsFinite() {
			return a.Mul(num.Noise(m, unit, num.IsComplex(m)), a.Pow(lambda, s.Neg()))
		}
	}
	return num.Indeterminate()
}

// unexplained returns μ_c/A - h_d² at u, where μ_c/A = (λ/ρ)^(a+1)·sin πa/sin((1-a)φ).
// Both terms are 1 at u = 0, which balls cannot show, so that zero is put in.
func (l Limit) unexplained(a num.Arith, u num.Number) num.Number {
	difference := func(a num.Arith, u num.Number) num.Number {
		p, c := l.atTurn(a, u), a.Sub(one, l.a(a))
		share := a.Quo(a.Sin(a.Mul(a.Pi(), c)), a.Sin(a.Mul(c, p.phi)))
		return a.Sub(a.Mul(a.Pow(p.stretch(a), a.Add(l.a(a), one)), share), a.Sqr(p.diagonalOptimal(a)))
	}
	return a.Apply(func(a num.Arith, u num.Number, n int) []num.Number {
		if num.IsZero(u) {
			return append([]num.Number{zero}, series.Taylor(a, difference, u, n)[1:]...)
		}
		lost := min(max(0, -num.Norm(u).Log2()), float64(4*a.Prec))
		return series.Taylor(a.More(uint(lost)), difference, u, n)
	}, u)
}
