package wishart

import (
	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

// maxIntervals and maxArcs limit the supports that are integrated along the real axis.
const (
	maxIntervals = 64
	maxArcs      = 6000
)

var errTooFine = bignum.Undecidedf("integrals along the support are limited to %d intervals and %d pieces, and this spectrum needs more at this n",
	maxIntervals, maxArcs)

// A support is the positive part of the support of the empirical spectrum, cut into arcs.
type support struct {
	*system
	a    num.Arith
	arcs []*arc
	atom num.Number // the mass at 0
}

// trace covers the support with arcs.
//
// It is all covered, though gaps are only guessed at. An arc proves that its stretch
// holds no edge, so a walk stalls at a gap that was missed. And z' is convex between
// two poles, so nothing lies between the two edges that are found there.
func (s *system) trace(a num.Arith, quantity string) (*support, error) {
	if err := s.requireScalars(quantity); err != nil {
		return nil, err
	}
	a = num.At(a.Prec)
	excess, err := s.excess(a)
	if err != nil {
		return nil, err
	}
	if excess == 0 {
		return nil, bignum.Undecidedf("%s has no certified method where n equals the number of positive eigenvalues", quantity)
	}
	t := &support{system: s, a: a, atom: zero}
	if excess < 0 {
		t.atom = a.Sub(one, a.Quo(s.extent.rank, s.n))
	}
	edges, err := s.edges(a)
	for i := 0; err == nil && i < len(edges); i += 2 {
		err = t.walk(edges[i+1], edges[i])
	}
	return t, err
}

// edges returns all edges, from the right.
func (s *system) edges(a num.Arith) ([]edge, error) {
	top, err := s.outerEdge(a, right)
	if err != nil {
		return nil, err
	}
	edges, root := []edge{top}, a.Sqrt(s.n)
	for upper, lower := range s.neighbours(a, s.n) {
		// Each eigenvalue alone keeps γ above 1 within λ/√N of its pole.
		room, fromUpper, fromLower := a.Sub(upper, lower), a.Quo(upper, root), a.Quo(lower, root)
		if !below(a, a.Add(fromUpper, fromLower), room) {
			continue
		}
		end, ok := s.edgeBeside(a, upper, left, fromUpper, room)
		if !ok {
			continue
		}
		start, ok := s.edgeBeside(a, lower, right, fromLower, room)
		if !ok || !below(a, start.z, end.z) {
			return nil, bignum.Imprecisef("cannot tell whether the support has a gap near %s", asymptotics.Describe(end.z))
		}
		if edges = append(edges, end, start); len(edges) > 2*maxIntervals {
			return nil, errTooFine
		}
	}
	bottom, err := s.outerEdge(a, left)
	return append(edges, bottom), err
}

// walk covers the interval between two edges.
func (t *support) walk(from, to edge) error {
	a := t.a
	first, start, err := t.edgeArc(from, left)
	if err != nil {
		return err
	}
	last, end, err := t.edgeArc(to, right)
	if err != nil {
		return err
	}
	if !start.Less(end) {
		return stalled(start)
	}
	t.arcs = append(t.arcs, first, last)
	previous, step := first, num.Norm(a.Sub(start, from.z)).Scale(-3)
	for attempts := 0; start.Less(end); attempts++ {
		if len(t.arcs) > maxArcs {
			return errTooFine
		}
		centre := bignum.Add(start, step.Ball(), a.Prec).Mid()
		offset := a.Sub(start, centre)
		next, err := t.innerArc(centre, previous.guess(a, centre))
		if err != nil {
			return err
		}
		reach := next.radius.Scale(-1)
		if atMost(reach, start.AbsUpper().Scale(guardBits-int64(a.Prec))) || attempts > 4*maxArcs {
			return stalled(start)
		}
		if atMost(step, reach) {
			if start = bignum.Add(centre, reach.Ball(), a.Prec).Mid(); end.Less(start) {
				start = end
			}
			next.from, next.to = offset, a.Sub(start, centre)
			previous, t.arcs = next, append(t.arcs, next)
		}
		step = reach.MulDown(bignum.MagFloat(0.8)).Min(num.Norm(a.Sub(end, start)).Scale(-1))
	}
	return nil
}

func stalled(at num.Number) error {
	return bignum.Imprecisef("cannot follow the support past %s", asymptotics.Describe(at))
}

// An integrand gives f(λ)·dλ/ds on an arc, from what is known at s.
type integrand func(a num.Arith, on *arc, p point) num.Number

// integrate sums f over the arcs, to goal bits of the integral of its modulus.
func (t *support) integrate(a num.Arith, goal uint, f integrand) (num.Number, error) {
	along := func(c *arc) num.Func {
		return func(a num.Arith, s num.Number) num.Number { return f(a, c, t.pointAt(a, c, s)) }
	}
	a = a.WithPrec(t.a.Prec)
	var size bignum.Mag
	for _, c := range t.arcs {
		if sample := along(c)(a, a.Scale(a.Add(c.from, c.to), -1)); sample.IsFinite() {
			size = size.Max(num.Norm(sample).MulUp(num.Norm(a.Sub(c.to, c.from))))
		}
	}
	var total num.Number = zero
	for _, c := range t.arcs {
		part, err := calculus.Options{Tolerance: size.Scale(-int64(goal))}.Integral(t.ctx, a, along(c), c.from, c.to)
		if err != nil {
			return nil, err
		}
		total = a.Add(total, part)
	}
	return total, nil
}
