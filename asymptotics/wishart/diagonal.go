package wishart

import (
	"context"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// DiagonalLoss returns the functional (8) without the off-diagonal part of (16), as the
// paper uses it from (240) on. It is not a loss, and can be negative. With g = h/λ,
//
//	2·L = Σc² + ∫ (|x|²·Im ṽ·g² + 2·Im(xv)·g) dλ/π.
//
// For asymptotics.Optimal it is the least value over all profiles.
func (m Model) DiagonalLoss(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	s, fine, err := m.openFor(ctx, a, h)
	if err != nil {
		return nil, err
	}
	if learnsNothing(h) || num.IsZero(a.Add(s.extent.signal, s.noise)) {
		return fine.Scale(s.extent.signal, -1), nil
	}
	if ridge, ok := h.(asymptotics.KRR); ok && !num.IsZero(ridge.Eta) {
		if _, err := s.ridgeSquare(fine, ridge.Eta); err != nil { // its pole may lie in the support
			return nil, err
		}
	}
	t, err := s.trace(fine, "the diagonal loss")
	if err != nil {
		return nil, err
	}
	if custom, ok := h.(asymptotics.Custom); ok {
		if err := t.requireBounded(custom); err != nil {
			return nil, err
		}
	}
	integral, err := t.integrate(fine, s.goalBeside(a), func(a num.Arith, on *arc, p point) num.Number {
		if _, ok := h.(asymptotics.Optimal); ok {
			return a.Neg(a.Product(a.Sqr(p.overlap), p.gain, p.weight))
		}
		lambda := a.Add(on.centre, p.offset)
		learnt, _ := h.At(a, lambda)
		g := a.Quo(learnt, lambda)
		return a.Product(a.Sub(a.Mul(p.load, g), a.Scale(p.overlap, 1)), g, p.weight)
	})
	if err != nil {
		return nil, err
	}
	return num.Result(fine.Scale(fine.Add(s.extent.signal, integral), -1))
}

// requireBounded looks for a pole of h on the arcs, which the quadrature would take long to give up on.
func (t *support) requireBounded(h asymptotics.Custom) error {
	a := t.a
	bounded := func(x bignum.Ball) bool { return h.H(a, x).IsFinite() }
	for _, c := range t.arcs {
		lambda := a.Ball(a.Add(c.centre, a.Hull(c.offset(a, c.from), c.offset(a, c.to))))
		for depth := uint(0); !bounded(lambda); depth++ {
			if depth == a.Prec/2 {
				return errUnbounded(lambda.Mid())
			}
			lower, upper := halves(a, lambda)
			if lambda = lower; bounded(lower) {
				lambda = upper
			}
		}
	}
	return nil
}
