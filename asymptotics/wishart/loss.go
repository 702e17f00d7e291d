package wishart

import (
	"cmp"
	"context"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// Loss returns the generalization error L[h]: the functional (8) with the measures
// (15) and (16), the off-diagonal part included. For asymptotics.Optimal it is the least loss of any profile.
//
// With the positive measure dm = Im ṽ dλ/π the functional is a sum of squares,
// 2L + σ² = ∫ Q² dm, where Q depends linearly on h and is η_eff/(λ+η) for a ridge.
func (m Model) Loss(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	s, fine, err := m.openFor(ctx, a, h)
	if err != nil {
		return nil, err
	}
	goal := a.Prec + guardBits/2
	if _, isOptimal := h.(asymptotics.Optimal); isOptimal && !num.IsZero(s.sigma2) {
		goal = s.goalBeside(a)
	}
	square, err := s.square(fine, h, goal)
	if err != nil {
		return nil, err
	}
	return num.Result(fine.Scale(fine.Sub(square, s.sigma2), -1))
}

// openFor is open for a functional of h.
func (m Model) openFor(ctx context.Context, a num.Arith, h asymptotics.Profile) (*system, num.Arith, error) {
	if h == nil {
		return nil, a, bignum.Domainf("the profile is missing")
	}
	s, fine, err := m.open(ctx, a)
	if err != nil {
		return nil, a, err
	}
	return s, fine, cmp.Or(s.requireTarget(), h.Validate(a))
}

// square returns ∫ Q² dm. Quadratures aim at goal bits.
func (s *system) square(a num.Arith, h asymptotics.Profile, goal uint) (num.Number, error) {
	switch h := h.(type) {
	case asymptotics.Interpolation:
		return s.ridgeSquare(a, zero)
	case asymptotics.KRR:
		return s.ridgeSquare(a, h.Eta)
	}
	if learnsNothing(h) && s.extent.signal != nil {
		return a.Add(s.extent.signal, s.sigma2), nil
	}
	if err := s.requireScalars("the loss of this profile"); err != nil {
		return nil, err
	}
	switch h := h.(type) {
	case asymptotics.Optimal:
		return s.optimalSquare(a, goal)
	case asymptotics.Cutoff:
		return s.cutoffSquare(num.At(a.Prec), h.Threshold, goal)
	}
	if a.Analytic { // the contour mirrors its upper half, which is not holomorphic in a parameter of h
		return nil, bignum.Undecidedf("the profile must be real")
	}
	return s.contourSquare(num.At(a.Prec), h, goal)
}

func learnsNothing(h asymptotics.Profile) bool {
	switch h := h.(type) {
	case asymptotics.GF:
		return num.IsZero(h.Time)
	case asymptotics.GD:
		return h.Steps.Sign() == 0 || num.IsZero(h.Rate)
	case asymptotics.HeavyBall:
		return h.Steps.Sign() == 0 || num.IsZero(h.Rate)
	}
	return false
}

// ridgeSquare is equation (1). The pole -η may lie anywhere off the support, but
// wide balls are followed only to the left of it, where x is monotone.
func (s *system) ridgeSquare(a num.Arith, eta num.Number) (num.Number, error) {
	if excess, _ := s.excess(a); num.IsZero(eta) && excess == 0 && num.IsZero(a.Sub(s.n, s.extent.rank)) {
		if !num.IsZero(s.noise) {
			return nil, bignum.Domainf("the loss of interpolation is infinite: there is noise, and n equals the number of positive eigenvalues")
		}
		return zero, nil
	}
	nu, _ := exponents(s.spectrum)
	wide := anyOf(isWide, eta, nu, s.n)
	x := s.follow(a, a.Neg(eta), func(s *system, z num.Number) (root, error) {
		r, err := s.solve(a, z, nil)
		switch {
		case err != nil:
			return r, err
		case num.IsComplex(r.x) && !num.IsComplex(z):
			return r, bignum.Domainf("the loss is infinite: the pole of the ridge, at %s, lies in the support of the empirical spectrum",
				asymptotics.Describe(z))
		case wide && !s.isLeft(a, r):
			return r, bignum.Imprecisef("the pole of the ridge may lie in the support of the empirical spectrum")
		}
		return r, nil
	})
	slope := a.Coefficients(s.mapTaylor, x, 2)[1]
	return num.Result(s.poleSquare(a, x, slope, a.Coefficients(s.targetTaylor, x, 2)[1]))
}

func (s *system) targetTaylor(a num.Arith, x num.Number, n int) []num.Number {
	return s.transform(a, target, x, n)
}

// poleSquare returns ∫ (x/(λ-z))² dm = x²·ṽ'(x)/z'(x), from z'(x) and v'(x).
// It holds because ṽ(x(z)) is the Stieltjes transform of m.
func (s *system) poleSquare(a num.Arith, x, slope, targetSlope num.Number) num.Number {
	return a.Quo(a.Sub(a.Mul(a.Sqr(x), targetSlope), s.noise), slope)
}
