package prove

import (
	"maps"
	"slices"

	"specverify/bignum/num"
)

// A wall is a plane on which the two sides may meet: variable i is an affine function of the others there.
type wall struct {
	i      int
	offset num.Exact
	slopes map[int]num.Exact // by variable; none for a face of a box
}

func (b box) wall(i int, at side) wall { return wall{i: i, offset: b[i].end(at)} }

// project moves a point along variable i to the wall.
func (w wall) project(a num.Arith, xs []num.Number) []num.Number {
	moved := slices.Clone(xs)
	moved[w.i] = w.offset
	for j, x := range xs {
		if slope, ok := w.slopes[j]; ok {
			moved[w.i] = a.Add(moved[w.i], a.Mul(slope, x))
		}
	}
	return moved
}

// heights returns the range of variable i on the wall, as the others range over b.
func (w wall) heights(b box) span {
	s := span{w.offset, w.offset}
	for j, slope := range w.slopes {
		at := side(slope.Sign())
		s = span{s.lo.Add(slope.Mul(b[j].end(at))), s.hi.Add(slope.Mul(b[j].end(-at)))}
	}
	return s
}

// reach returns a box that holds the way from each point of b to its projection.
func (w wall) reach(b box) box {
	s := w.heights(b)
	ends := []num.Exact{s.lo, s.hi, b[w.i].lo, b[w.i].hi}
	return b.with(w.i, span{slices.MinFunc(ends, num.Exact.Cmp), slices.MaxFunc(ends, num.Exact.Cmp)})
}

// on returns the goal at the projections, and the box to prove it on: b, with variable i out of play.
func (w wall) on(g goal, b box) (goal, box) {
	return g.derived(g.strict, func(f function) function {
		return func(a num.Arith, xs []num.Number) num.Number { return f(a, w.project(a, xs)) }
	}), b.face(w.i, lower)
}

// holdsAcross proves the goal on a box by parts: on the wall and to each side of it. A part may be
// empty, or excluded by a constraint; inhabited reports whether any is not.
func (w wall) holdsAcross(a num.Arith, g goal, constraints []goal, b box) (holds, inhabited bool) {
	heights := w.heights(b)
	above, below := b[w.i].hi.Cmp(heights.lo), heights.hi.Cmp(b[w.i].lo) // positive if b has points there
	settled := func(rule func(goal) bool) bool {
		excluded := slices.ContainsFunc(constraints, func(c goal) bool { return rule(c.negation()) })
		inhabited = inhabited || !excluded
		return excluded || rule(g)
	}
	rises := func(at side) func(goal) bool {
		return func(g goal) bool { return g.risesFrom(a, b, w, at, maxNesting-1) }
	}
	onWall := func(g goal) bool {
		g, base := w.on(g, b)
		return g.holds(a, base, maxNesting-1)
	}
	holds = (above <= 0 || settled(rises(lower))) && (below <= 0 || settled(rises(upper))) && (min(above, below) < 0 || settled(onWall))
	return holds, inhabited
}

// findWalls returns the slanted planes on which the goal's function seems to be 0, out of
// the diagonals and the edges of affine constraints. No proof rests on the choice.
func findWalls(g goal, constraints []goal, domain box) []wall {
	a, free, point := num.At(2*startPrec), domain.free(), domain
	var walls []wall
	for k, i := range free {
		point = point.fixed(i, domain[i].lo.Add(domain[i].width().Mul(num.Ratio(int64(47+k), 109)))) // nothing special
		for _, j := range free[:k] {
			walls = append(walls, wall{i: i, slopes: map[int]num.Exact{j: num.Int(1)}})
		}
	}
	for _, c := range constraints {
		if w, ok := edgeOf(a, c, domain); ok && !slices.ContainsFunc(walls, w.equal) {
			walls = append(walls, w)
		}
	}
	return slices.DeleteFunc(walls, func(w wall) bool { return !mayVanish(a, g.f(a, w.project(a, point.enclosure(a)))) })
}

// edgeOf returns the plane on which a constraint is tight, if it is affine in two variables or more.
func edgeOf(a num.Arith, c goal, domain box) (wall, bool) {
	free := domain.free()
	if len(free) < 2 {
		return wall{}, false
	}
	corner := domain
	for _, j := range free {
		corner = corner.face(j, lower)
	}
	constant, affine := c.f.on(a, corner).(num.Exact)
	_, gradient := c.f.jet(a, domain.enclosure(a), free, 1)
	w := wall{slopes: map[int]num.Exact{}}
	for k, j := range free {
		slope, exact := gradient[1+k].(num.Exact)
		if affine = affine && exact; slope.Sign() != 0 {
			w.i, w.slopes[j], constant = j, slope, constant.Sub(slope.Mul(corner[j].lo))
		}
	}
	if !affine || len(w.slopes) < 2 {
		return wall{}, false
	}
	scale := w.slopes[w.i].Neg()
	delete(w.slopes, w.i)
	for j, slope := range w.slopes {
		w.slopes[j] = slope.Quo(scale)
	}
	w.offset = constant.Quo(scale)
	return w, true
}

func (w wall) equal(v wall) bool {
	same := func(x, y num.Exact) bool { return x.Cmp(y) == 0 }
	return w.i == v.i && same(w.offset, v.offset) && maps.EqualFunc(w.slopes, v.slopes, same)
}
