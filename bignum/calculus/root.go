package calculus

import (
	"context"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// Root encloses the root of a real f between lo and hi, ends included. The result
// is proved to hold a root, and the rest of the range to hold none. A root that
// is a simple fraction is returned as one where f vanishes there exactly.
//
// No root, or several, give [bignum.ErrDomain]. An end may be infinite or singular.
func Root(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error) {
	ends, err := orderedEnds(a, lo, hi)
	if err != nil {
		return nil, err
	}
	s := rootSearch{search: newSearch(ctx, a, f, 0, 4), ends: ends}
	for i := range ends {
		if err := s.openEnd(i); err != nil {
			return nil, err
		}
	}
	if err := s.scan(); err != nil {
		return nil, err
	}
	switch {
	case s.root == nil:
		return nil, bignum.Domainf("there is no root between %s and %s", place(lo), place(hi))
	case !s.parametric:
		return s.root, nil
	}
	return s.follow(s.root)
}

type rootSearch struct {
	*search
	ends [2]num.Number
	root num.Number // the one found so far
}

// openEnd cuts off a singular end, on which f must keep its sign.
func (s *rootSearch) openEnd(i int) error {
	end := s.ends[i]
	if !singularEnd(s.a, s.f, end, s.ends[1-i]) {
		return nil
	}
	trimmed, ok := s.trim(s.ends, i, func(_ series.End, x num.Number) bool {
		sign, certain := s.a.SignOf(s.f(s.a, x))
		return certain && sign != 0
	})
	if !end.IsFinite() {
		if s.ends[i] = trimmed; !ok {
			return giveUp(s.a, "the function is not known to keep its sign towards %s", end)
		}
		return nil
	}
	y := s.f(s.a, end)
	sign, certain := s.a.SignOf(y)
	if !ok || !certain && num.Err(y) == nil {
		return nil // the scan says what is wrong
	}
	if s.ends[i] = trimmed; certain && sign == 0 {
		return s.found(end)
	}
	return nil
}

func (s *rootSearch) found(root num.Number) error {
	if s.root != nil {
		return bignum.Domainf("there is more than one root, such as %s and %s: narrow the range to one", place(s.root), place(root))
	}
	s.root = root
	return nil
}

// A cluster is a stretch of cells that may hold roots.
type cluster struct {
	cell
	direction  int // of f, if it is strictly monotone on all the cells; else 0
	continuous bool
}

// scan goes through the range from left to right, and settles each cluster as it ends.
func (s *rootSearch) scan() error {
	whole := s.whole(s.ends[0], s.ends[1])
	var open *cluster
	for pending := []cell{whole}; len(pending) > 0; {
		c := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		var stuck bool
		var err error
		if !s.excludes(c) && direction(c.over[1]) == 0 && c.exhausted(0) {
			if stuck, err = s.fit(&c); err != nil {
				return err
			}
		}
		switch slope := c.over[1]; {
		case s.excludes(c) || direction(slope) != 0 && s.signAt(c.lo)*s.signAt(c.hi) > 0:
			if err := s.settle(open, whole); err != nil {
				return err
			}
			open = nil
		case c.over[0].IsZero() && c.lo.Less(c.hi) && s.a.Ball(s.ends[0]).Less(c.middle()):
			return bignum.Domainf("there is more than one root: the function is 0 from %s to %s", place(c.lo), place(c.hi))
		case direction(slope) == 0 && !stuck:
			left, right := c.halves()
			pending = append(pending, right, left)
		case open == nil:
			open = &cluster{c, direction(slope), slope.IsFinite()}
		default:
			open.hi, open.continuous = c.hi, open.continuous && slope.IsFinite()
			if direction(slope) != open.direction {
				open.direction = 0
			}
		}
	}
	return s.settle(open, whole)
}

func (*rootSearch) excludes(c cell) bool { return direction(c.over[0]) != 0 }

// direction returns the sign of x if it is certain and strict, and else 0.
func direction(x bignum.Ball) int {
	sign, _ := num.At(64).SignOf(x)
	return sign
}

// signAt returns the direction of f(x).
func (s *rootSearch) signAt(x num.Number) int {
	if sign := direction(realValue(s.a, s.f(s.a.WithPrec(probeBits), x))); sign != 0 {
		return sign
	}
	return direction(realValue(s.a, s.f(s.a, x)))
}

// settle finds the root in a cluster, or proves that there is none.
func (s *rootSearch) settle(c *cluster, whole cell) error {
	if c == nil {
		return nil
	}
	ends := [2]num.Number{c.lo, c.hi}
	inside := true
	for i, outermost := range []bool{c.lo.LessEq(whole.lo), whole.hi.LessEq(c.hi)} {
		if outermost {
			ends[i] = s.ends[i]
		}
		inside = inside && (outermost || inRange(s.a, ends[i], s.ends))
	}
	change := s.signAt(ends[0]) * s.signAt(ends[1])
	x := c.ball(s.a.Prec)
	if c.direction != 0 {
		if change > 0 {
			return nil
		}
		for _, end := range ends {
			if change == 0 && num.IsZero(s.f(s.a, end)) && inside {
				return s.found(end)
			}
		}
		zero, possible, err := s.newton(c.cell, c.direction)
		if !possible {
			return err
		}
		x = zero
	}
	if at, ok := s.exactZero(x); ok && inRange(s.a, at, s.ends) {
		return s.found(at)
	}
	if change < 0 && c.continuous && inside {
		return s.found(x)
	}
	if !c.continuous {
		return giveUp(s.a, "the function may jump at %s, so no root is proved there", place(x))
	}
	return giveUp(s.a, "the function cannot be told from 0 near %s, but no change of sign proves a root there", place(x))
}

// inRange reports whether x certainly lies between the ends, or on one.
func inRange(a num.Arith, x num.Number, ends [2]num.Number) bool {
	for i, end := range ends {
		if sign, certain := a.WithPrec(finestPrec(a, end)).Compare(x, end); !certain || sign == -inwards[i] {
			return false
		}
	}
	return true
}
