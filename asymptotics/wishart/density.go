package wishart

import (
	"context"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// Density returns Im r(λ+i0)/π, the density of the empirical spectrum. It is exactly 0 off the support.
// It is bounded across an edge, and continued off the axis elsewhere, so it can be integrated.
func (m Model) Density(ctx context.Context, a num.Arith, lambda num.Number) (num.Number, error) {
	nu, _ := exponents(m.Spectrum)
	if _, isBall := lambda.(bignum.Ball); num.IsComplex(lambda) || isBall && !anyOf(isStructure, nu, m.N) && !anyOf(isWide, nu, m.N) {
		return m.densityOn(ctx, a, lambda)
	}
	r, err := m.R(ctx, a, lambda)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Quo(a.Im(r), a.Pi()))
}

// densityOn encloses the density on a ball, starting from the root at its real midpoint.
func (m Model) densityOn(ctx context.Context, a num.Arith, lambda num.Number) (num.Number, error) {
	m.Spectrum, m.Sigma2 = withAnyTarget(a, m.Spectrum), one // arcs need a target, though the density does not
	s, fine, err := m.open(ctx, num.At(a.Prec))
	if err != nil {
		return nil, err
	}
	if nu, _ := exponents(s.spectrum); anyOf(isStructure, lambda, nu, s.n) {
		return num.Indeterminate(), nil
	}
	t, centre := &support{system: s, a: fine.More(roughBits)}, a.Complex(lambda).Re.Mid()
	r, err := s.solve(t.a, centre, nil)
	if err != nil || num.IsZero(r.x) {
		return num.Indeterminate(), err
	}
	reach := greatest(t.a.Sub(lambda, centre))
	if !num.IsComplex(r.x) {
		// As in innerArc, a disc of roots covers the ball. Here they are real on the axis.
		rho := reach.QuoUp(least(r.slope())).Scale(2)
		if withinHalf(s.expand(fine, centre, r.x, arcOrder).spread(1, rho), r.slope()) && withinHalf(rho, r.x) {
			return zero, nil
		}
	} else if !num.IsComplex(lambda) {
		if near, ok := s.certify(fine, a.Ball(lambda), mid(fine, r.x)); ok {
			return a.Quo(fine.Im(fine.Inv(near.x)), a.Pi()), nil
		}
	}
	return t.densityBound(r, lambda), nil
}

// densityBound bounds the density on a ball about r.z by an arc that covers it.
func (t *support) densityBound(r root, lambda num.Number) num.Number {
	a := t.a
	covers := func(c *arc) bool { return atMost(greatest(a.Sub(lambda, c.centre)), least(c.span(a))) }
	if num.IsComplex(r.x) {
		if c, err := t.innerArc(a.Ball(r.z), r.x); err == nil && !c.radius.IsZero() && covers(c) {
			return num.Noise(c.bound.mass, unit, num.IsComplex(lambda))
		}
	}
	if num.IsComplex(lambda) {
		return num.Indeterminate()
	}
	// Any real zero of z' is an edge. There |x - edge| is at most ρ = √(|λ - edge|/m), as in edgeDisc, and |x| >= |edge|/2.
	if e, ok := t.certifyEdge(a, a.Complex(r.x).Re.Mid()); ok {
		if c := t.edgeDisc(e, left); !c.radius.IsZero() && covers(c) {
			rho := a.Mul(a.Sqrt(a.Scale(greatest(a.Sub(lambda, e.z)).Ball(), 1)), a.Modulus(c.rate))
			return a.Hull(zero, a.Quo(a.Scale(rho, 2), a.Mul(a.Pi(), a.Sqr(e.x))))
		}
	}
	return num.Indeterminate()
}

// withAnyTarget gives a power law the target c² = λ.
func withAnyTarget(a num.Arith, spectrum asymptotics.Spectrum) asymptotics.Spectrum {
	nu, _ := exponents(spectrum)
	kappa := a.Sub(nu, one)
	switch spectrum.(type) {
	case asymptotics.Continuous:
		return asymptotics.Continuous{Nu: nu, Kappa: kappa}
	case asymptotics.Discrete:
		return asymptotics.Discrete{Nu: nu, Kappa: kappa}
	}
	return spectrum
}
