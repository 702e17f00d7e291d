package wishart

import (
	"context"

	"specverify/bignum"
	"specverify/bignum/num"
)

// An edge is an end z of an interval of the support, and the real x there, at which z'(x) = 0.
type edge struct{ z, x num.Number }

// A side says whether an edge is the left or the right end of its interval. The
// x of a left edge lies above the pole -λ of the nearest eigenvalue, that of a right edge below.
type side int64

const (
	left  side = 1
	right side = -1
)

// LeftEdge returns the least positive point λ₋ of the support of the empirical spectrum.
// With fewer positive eigenvalues than samples there is also an atom at 0; with as many, λ₋ is 0.
func (m Model) LeftEdge(ctx context.Context, a num.Arith) (num.Number, error) {
	return m.edge(ctx, a, left)
}

// RightEdge returns the greatest point λ₊ of the support of the empirical spectrum.
func (m Model) RightEdge(ctx context.Context, a num.Arith) (num.Number, error) {
	return m.edge(ctx, a, right)
}

// edge differentiates z'(x) = 0 implicitly. On wide balls, x and z are monotone in
// ν and in N, because γ(x,x) and z(x) are, and z is stationary in x.
func (m Model) edge(ctx context.Context, a num.Arith, which side) (num.Number, error) {
	s, a, err := m.open(ctx, a)
	if err != nil {
		return nil, err
	}
	if excess, err := s.excess(a); which == left && (err != nil || excess == 0) {
		return zero, err
	}
	return num.Result(s.implicit(a, zero,
		func(s *system, _ num.Number) ([]num.Number, error) {
			e, err := s.outerEdge(a, which)
			return []num.Number{e.x, e.z}, err
		},
		func(s *system, _ num.Number, values []num.Number, degree int) num.Number {
			if degree == 0 {
				return values[1]
			}
			coeffs := s.mapTaylor(a, values[0], degree+2)
			delta := displacement(a, a.Differentiate(coeffs, 1), degree)
			coeffs[1] = variation(a, coeffs[1])
			return a.Add(values[1], variation(a, a.Horner(coeffs, delta)))
		}))
}

// outerEdge returns λ₋ or λ₊. Beyond the poles z' is monotone, so it has one zero on each side.
func (s *system) outerEdge(a num.Arith, which side) (edge, error) {
	eigenvalue, start := s.extent.highest, num.Number(zero)
	if which == left {
		if excess, err := s.excess(a); err != nil || excess == 0 {
			return edge{zero, zero}, err
		}
		eigenvalue, start = s.extent.lowest, s.scale
	}
	e, ok := s.edgeBeside(a, eigenvalue, which, a.Add(start, a.Quo(eigenvalue, a.Sqrt(s.n))), nil)
	if err := s.ctx.Err(); err != nil {
		return edge{}, err
	}
	if !ok {
		return edge{}, bignum.Imprecisef("cannot locate the edge of the support")
	}
	return e, nil
}

// edgeBeside finds the zero of z' next to the pole of an eigenvalue, from a guess t at its
// distance. It gives up at the distance room, that of the next pole (nil for none).
//
// Between poles γ^(-1/2) is concave, as a power mean of the distances, so Newton's
// method on it converges from the side of the pole, or passes the maximum if there is no zero.
func (s *system) edgeBeside(a num.Arith, eigenvalue num.Number, which side, t, room num.Number) (edge, bool) {
	a = num.At(a.Prec)
	sign := num.Int(int64(which))
	for range maxLogN {
		t = mid(a, t)
		if room != nil && !below(a, t, room) || s.ctx.Err() != nil {
			break
		}
		x := mid(a, a.Sub(a.Mul(sign, t), eigenvalue))
		coeffs := s.mapTaylor(a, x, 3)
		gamma, fall := mid(a, a.Add(coeffs[1], one)), mid(a, a.Mul(sign, a.Neg(coeffs[2])))
		if !a.Ball(gamma).IsPositive() || !a.Ball(fall).IsPositive() {
			break
		}
		step := a.Quo(a.Mul(gamma, a.Sub(a.Sqrt(gamma), one)), fall)
		if atMost(num.Norm(step), num.Norm(t).Scale(-20)) || a.Ball(coeffs[1]).ContainsZero() {
			e, ok := s.certifyEdge(a, mid(a, a.Add(x, a.Mul(sign, step))))
			if !ok {
				break
			}
			t = a.Mul(sign, a.Add(e.x, eigenvalue))
			return e, below(a, zero, t) && (room == nil || below(a, t, room))
		}
		if next := a.Add(t, step); a.Ball(next).IsPositive() {
			t = next
		} else {
			t = a.Mul(t, gamma)
		}
	}
	return edge{}, false
}

// certifyEdge encloses the zero of z' near a guess.
func (s *system) certifyEdge(a num.Arith, guess num.Number) (edge, bool) {
	var f local
	_, centre, delta, ok := polish(a, func(a num.Arith, x num.Number) local {
		f = s.expand(a, zero, x, polishOrder+1)
		return f.derivative(a)
	}, guess)
	if !ok {
		return edge{}, false
	}
	return edge{f.from(a, 0, delta), a.Add(centre, delta)}, true
}
