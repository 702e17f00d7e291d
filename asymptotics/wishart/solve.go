package wishart

import (
	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// The map z(x) = -x + (1/N)·Σ (λ - λ²/(λ+x)) has z(x) - z(y) = -(x-y)·(1 - γ(x,y)), where
// γ(x,y) = (1/N)·Σ λ²/((λ+x)(λ+y)). By Cauchy-Schwarz it is one-to-one where
// γ(x, x̄) < 1, and that is the physical sheet: as Im z = -Im x·(1 - γ(x, x̄)), its
// lower half is all that lies below the real axis and maps above it. A root is
// therefore the physical one if γ(x, x̄) < 1, or if Im x < 0 <= Im z; for a real z
// the latter is the limit from z + i0.

// A root is the physical x at some z, with the slope z'(x) on demand.
type root struct {
	z, x  num.Number
	slope func() num.Number
}

// mapTaylor returns the Taylor coefficients of z(x).
func (s *system) mapTaylor(a num.Arith, x num.Number, n int) []num.Number {
	coeffs := s.transform(a, eigenvalues, x, n)
	share := a.Round(a.Inv(s.n))
	var previous num.Number = zero
	for k, t := range coeffs {
		factor := a.Mul(t, share) // of T/N - 1, which x + δ multiplies
		if k == 0 {
			factor = a.Sub(factor, one)
		}
		coeffs[k], previous = a.Add(a.Mul(x, factor), previous), factor
	}
	return coeffs
}

// expand returns z(x+δ) - z with n >= 2 coefficients.
//
// Majorant: z + x is a constant less the transform with weights λ²/N, so with
// |λ+x| >= d coefficient k >= 2 is at most γ(x, x̄)/d^(k-1). The first is at most γ + 1,
// which only matters to local.from if it is not among the known ones.
func (s *system) expand(a num.Arith, z, x num.Number, n int) local {
	coeffs, d := s.mapTaylor(a, x, n), s.distance(a, x)
	gamma := secondMoment(a.Complex(x), a.Complex(a.Add(coeffs[0], x)), a.Complex(a.Add(coeffs[1], one)), d)
	coeffs[0] = a.Sub(coeffs[0], z)
	return local{coeffs, gamma.MulUp(d), d}
}

// expandTransform returns T(x+δ) or v(x+δ) with n >= 2 coefficients, and the same kind of majorant.
func (s *system) expandTransform(a num.Arith, of weights, x num.Number, n int) local {
	coeffs, d := s.transform(a, of, x, n), s.distance(a, x)
	return local{coeffs, secondMoment(a.Complex(x), a.Complex(coeffs[0]), a.Complex(coeffs[1]), d).MulUp(d), d}
}

// solve returns the physical root at a scalar z. The hint, which may be nil, is a guess at it.
func (s *system) solve(a num.Arith, z, hint num.Number) (root, error) {
	a, z = num.At(a.Prec), a.Round(z)
	if w := a.Complex(z); w.IsReal() {
		z = w.Re
	} else if w.Im.IsNegative() {
		r, err := s.solve(a, w.Conj(), nil)
		if err != nil {
			return root{}, err
		}
		return root{z, conj(r.x), func() num.Number { return conj(r.slope()) }}, nil
	} else if w.Im.Mid().IsNegative() { // the axis belongs to the upper side, so the ball must do for both
		z = bignum.Complex{Re: w.Re, Im: bignum.Ball{}.Widen(w.Im.AbsUpper())}
	}
	if num.IsZero(z) {
		if excess, err := s.excess(a); err != nil || excess <= 0 {
			return root{z, zero, func() num.Number { return s.mapTaylor(a, zero, 2)[1] }}, err
		}
	}
	if x, ok := s.quickGuess(z, hint); ok {
		if r, ok := s.certify(a, z, x); ok {
			return r, nil
		}
	}
	rough := uint(roughBits)
	if !num.IsComplex(z) && below(a, zero, z) { // in the support Im x may be as small as |x|/N
		rough += uint(max(0, num.Norm(s.n).Log2()))
	}
	for _, prec := range [...]uint{min(rough, a.Prec), a.Prec} {
		if x, ok := s.search(num.At(prec), z, hint); ok {
			if r, ok := s.certify(a, z, x); ok {
				return r, nil
			}
		}
		if err := s.ctx.Err(); err != nil {
			return root{}, err
		}
	}
	if err := num.Err(s.mapTaylor(a, one, 1)[0]); err != nil {
		return root{}, err
	}
	return root{}, bignum.Imprecisef("cannot tell the branch of the fixed point at %s, which may be an edge of the support", asymptotics.Describe(z))
}

// certify encloses the root near a guess, and proves that it is the physical one.
func (s *system) certify(a num.Arith, z, guess num.Number) (root, bool) {
	f, centre, delta, ok := polish(a, func(a num.Arith, x num.Number) local { return s.expand(a, z, x, polishOrder) }, guess)
	if !ok {
		return root{}, false
	}
	r := root{z, a.Add(centre, delta), func() num.Number { return f.derivative(a).from(a, 0, delta) }}
	if !num.IsComplex(r.x) {
		return r, a.Ball(r.slope()).IsNegative()
	}
	if a.Complex(r.x).Im.IsNegative() && a.Complex(z).Im.IsNonNegative() {
		return r, true
	}
	// Each |λ+x| is at least 1 - |δ|/d times what it is at the centre, where γ <= size/d.
	shrink := unit.SubDown(num.Norm(delta).QuoUp(f.radius))
	return r, f.size.QuoUp(f.radius).Cmp(shrink.MulDown(shrink)) < 0
}
