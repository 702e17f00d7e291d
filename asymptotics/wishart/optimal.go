package wishart

import (
	"context"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// The Q that profiles can give are those with ∫ Q dμ = 1, where dμ = Im r dλ/π. By
// Cauchy-Schwarz the least ∫ Q² dm is 1/Z, for Z = ∫ (dμ/dm) dμ, and it is reached at Q = (dμ/dm)/Z.

// optimalSquare returns the least ∫ Q² dm.
func (s *system) optimalSquare(a num.Arith, goal uint) (num.Number, error) {
	if spectrum, ok := s.spectrum.(limitSpectrum); ok {
		z, err := Limit{spectrum.nu, spectrum.kappa}.normaliser(s.ctx, a.WithPrec(goal))
		if err != nil {
			return nil, err
		}
		return a.Inv(z), nil
	}
	if s.learnsAll(a) {
		return zero, nil
	}
	t, err := s.trace(a, "the least loss")
	if err != nil {
		return nil, err
	}
	z, err := t.normaliser(goal)
	if err != nil {
		return nil, err
	}
	return a.Inv(z), nil
}

// learnsAll reports whether interpolation has no loss: there is no noise, and no target or no lack of samples.
func (s *system) learnsAll(a num.Arith) bool {
	excess, err := s.excess(a)
	return num.IsZero(s.noise) && (num.IsZero(s.extent.signal) || err == nil && excess <= 0)
}

// normaliser returns Z. At an atom, dm is σ² times dμ.
func (t *support) normaliser(goal uint) (num.Number, error) {
	z, err := t.integrate(t.a, goal, func(a num.Arith, _ *arc, p point) num.Number { return a.Mul(p.gain, p.mass) })
	if err != nil || num.IsZero(t.atom) {
		return z, err
	}
	return t.a.Add(z, t.a.Quo(t.atom, t.noise)), nil
}

// Optimal returns the profile of least Loss at a λ inside the support, where alone it is defined:
//
//	h*(λ) = 1 - ∫ (p(t) - p(λ))/(t - λ) dμ(t),   p = λ·Q.
func (m Model) Optimal(ctx context.Context, a num.Arith, lambda num.Number) (num.Number, error) {
	goal := a.Prec + guardBits/2
	s, a, err := m.openFor(ctx, a, asymptotics.Optimal{})
	if err != nil {
		return nil, err
	}
	if isStructure(lambda) || num.IsComplex(lambda) {
		return num.Indeterminate(), nil
	}
	r, err := s.solve(a, lambda, nil)
	switch {
	case err != nil:
		return nil, err
	case !num.IsComplex(r.x):
		return nil, bignum.Domainf("lambda is %s, outside the support of the empirical spectrum, where the profile has no effect",
			asymptotics.Describe(lambda))
	case s.learnsAll(a):
		return one, nil
	}
	t, err := s.trace(a, "the optimal profile")
	if err != nil {
		return nil, err
	}
	z, err := t.normaliser(goal)
	if err != nil {
		return nil, err
	}
	gain := t.pointOf(t.a, &arc{}, zero, a.Complex(r.x)).gain
	residual, err := t.integrate(t.a, goal, t.secant(lambda, t.a.Mul(lambda, gain)))
	if err != nil {
		return nil, err
	}
	return num.Result(a.Sub(one, a.Quo(a.Add(residual, a.Mul(gain, t.atom)), z)))
}

// secant returns the integrand (p(t) - value)/(t - λ)·dμ for p(t) = t·dμ/dm, whose value at λ is given.
//
// If λ lies in the disc of an arc the quotient is holomorphic there, and greatest on the rim.
func (t *support) secant(lambda, value num.Number) integrand {
	return func(a num.Arith, on *arc, p point) num.Number {
		toCentre := t.a.Sub(on.centre, lambda)
		quotient := a.Quo(a.Sub(a.Mul(a.Add(on.centre, p.offset), p.gain), value), a.Add(toCentre, p.offset))
		if margin := a.Sub(on.span(a), a.Abs(toCentre)); !quotient.IsFinite() && a.Ball(margin).IsPositive() {
			rim := a.Add(a.Mul(a.Add(on.centre, on.span(a)), on.bound.gain), value)
			quotient = num.Noise(a.Quo(rim, margin), unit, num.IsComplex(p.offset))
		}
		return a.Mul(quotient, p.mass)
	}
}
