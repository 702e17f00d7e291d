package wishart

import (
	"context"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// R returns the Stieltjes transform r(z) of the empirical spectrum, the solution
// of (13) on the physical branch. A real z stands for z + i0.
func (m Model) R(ctx context.Context, a num.Arith, z num.Number) (num.Number, error) {
	s, a, err := m.open(ctx, a)
	if err != nil {
		return nil, err
	}
	x := s.follow(a, a.Complexify(z), func(s *system, z num.Number) (root, error) { return s.solve(a, z, nil) })
	if num.IsZero(x) {
		return nil, bignum.Domainf("r is infinite at 0, since n is not below the number of positive eigenvalues")
	}
	return num.Result(a.Complexify(a.Inv(x)))
}

// EffectiveRidge returns η_eff = 1/r(-η) for a ridge η > -λ₋.
func (m Model) EffectiveRidge(ctx context.Context, a num.Arith, eta num.Number) (num.Number, error) {
	s, a, err := m.open(ctx, a)
	if err != nil {
		return nil, err
	}
	return num.Result(s.effectiveRidge(a, eta))
}

// effectiveRidge is monotone in each argument, as overCorners needs: left of the
// support z(x) falls in x, and it is monotone in ν and in N at a fixed x.
func (s *system) effectiveRidge(a num.Arith, eta num.Number) num.Number {
	return s.follow(a, a.Neg(eta), func(s *system, z num.Number) (root, error) {
		r, err := s.solve(a, z, nil)
		switch {
		case err != nil || s.isLeft(a, r) && (num.IsComplex(z) || !num.IsComplex(r.x)):
			return r, err
		case num.IsComplex(z):
			return r, bignum.Imprecisef("the ridge may be too negative")
		}
		return r, s.tooNegative(a, z)
	})
}

// isLeft reports whether a root lies above all the poles, as those left of the support do.
func (s *system) isLeft(a num.Arith, r root) bool { return below(a, a.Neg(s.extent.lowest), r.x) }

func (s *system) tooNegative(a num.Arith, pole num.Number) error {
	e, err := s.outerEdge(a, left)
	if err != nil {
		return err
	}
	return bignum.Domainf("the ridge puts a pole at %s, in or beyond the support of the empirical spectrum: eta must exceed minus its left edge, which is %s",
		asymptotics.Describe(pole), asymptotics.Describe(e.z))
}

// follow returns the x that find gives at scalars, for Numbers of any kind. If z is
// real, x must be monotone in each argument; a complex z asks for the plain enclosure.
func (s *system) follow(a num.Arith, z num.Number, find func(s *system, z num.Number) (root, error)) num.Number {
	// The left edge falls to 0 where N passes the rank, which the corners of a box would not show.
	if _, err := s.excess(a); err != nil && !num.IsComplex(z) && !a.Ball(z).IsNonPositive() {
		return num.Fail(err)
	}
	return s.implicit(a, z,
		func(s *system, z num.Number) ([]num.Number, error) {
			r, err := find(s, z)
			return []num.Number{r.x}, err
		},
		func(s *system, z num.Number, values []num.Number, degree int) num.Number {
			if degree == 0 {
				return values[0]
			}
			coeffs := s.mapTaylor(a, values[0], degree+1)
			coeffs[0] = a.Sub(coeffs[0], z)
			return a.Add(values[0], displacement(a, coeffs, degree))
		})
}
