package prove

import (
	"slices"

	"specverify/bignum/num"
	"specverify/bignum/series"
)

// The rules here prove a goal on one box without splitting it. Each implies that
// the function is defined wherever it is said to hold.

const (
	// maxContact is the greatest order to which the two sides may touch on a face.
	maxContact = 16
	// maxNesting is the number of faces on which they may touch at once.
	maxNesting = 2
	// maxCornerDimension is the greatest dimension in which all corners are tried.
	maxCornerDimension = 6
	endTerms           = 8
)

// holds tries every rule. Faces may be left by the Taylor series up to nesting times over.
func (g goal) holds(a num.Arith, b box, nesting int) bool {
	plain := a.Ball(g.f.on(a, b))
	if g.met(plain) || g.broken(plain) {
		return g.met(plain)
	}
	center := b.center()
	value := g.f.on(a, center)
	if !g.strict && plain.IsFinite() && a.Ball(value).ContainsZero() && g.vanishes(a, b) {
		return true
	}
	if !g.met(a.Ball(value)) || len(b.free()) == 0 {
		return false
	}
	m := newModel(a, g.f, b, center, value, 2)
	if g.met(m.enclose(-1)) || g.aboveTangent(m) {
		return true
	}
	if face, reduced := m.lowestFace(); reduced {
		return g.holds(a, face, nesting)
	}
	for _, i := range m.free {
		for _, at := range []side{lower, upper} {
			if !g.strict && nesting > 0 && g.risesFrom(a, b, b.wall(i, at), at, nesting-1) {
				return true
			}
		}
	}
	return false
}

// aboveTangent uses that a convex function lies above its tangent plane at any point of the box.
func (g goal) aboveTangent(m model) bool {
	if !m.isConvex() {
		return false
	}
	a, points := m.a, []box{m.center}
	if len(m.free) <= maxCornerDimension {
		points = append(points, m.box.corners()...)
	}
	return slices.ContainsFunc(points, func(point box) bool {
		_, coeffs := g.f.jet(a, point.enclosure(a), m.free, 1)
		least := coeffs[0]
		for k, i := range m.free {
			toward := func(at side) num.Number { return a.Mul(coeffs[1+k], m.box[i].end(at).Sub(point[i].lo)) }
			least = a.Add(least, a.Min(toward(lower), toward(upper)))
		}
		return g.met(a.Ball(least))
	})
}

// risesFrom proves the goal to one side of a wall on which the function is 0, and f >= 0 on the wall.
// The side is that of a box whose face is named by at.
//
// At the distance t from the wall, f = Σ_(j<k) c_j·t^j + r·t^k, with the Taylor
// coefficients c_j on the wall and r, coefficient k, somewhere on the way there.
// So it is enough that every c_j >= 0 and that r meets the goal.
func (g goal) risesFrom(a num.Arith, b box, w wall, at side, nesting int) bool {
	i, xs := w.i, w.project(a, b.center().enclosure(a))
	if !mayVanish(a, g.f(a, xs)) {
		return false
	}
	k := max(1, slices.IndexFunc(series.Taylor(a, g.f.along(i, xs), xs[i], maxContact+1), func(c num.Number) bool { return !mayVanish(a, c) }))
	if !g.coefficient(i, k, at, g.strict).holds(a, w.reach(b), nesting) {
		return false
	}
	for j := range k {
		if c, base := w.on(g.coefficient(i, j, at, false), b); !c.holds(a, base, nesting) {
			return false
		}
	}
	return true
}

func mayVanish(a num.Arith, x num.Number) bool { return x.IsFinite() && a.Ball(x).ContainsZero() }

// positiveBeside proves f > 0 off one face of the box, on which f may be singular,
// from its expansion in powers and logarithms of the distance.
func (g goal) positiveBeside(a num.Arith, b box, i int, at side) bool {
	end := series.NewEnd(2, endTerms) // t <= 1/4
	x := a.Add(b[i].end(at), a.Mul(end.T(), b[i].width().Mul(num.Int(4*int64(at)))))
	y := g.f.along(i, b.enclosure(a))(a, x)
	sign, ok := a.SignOf(y)
	return ok && sign > 0 && !num.IsComplex(y)
}

// holdsBeside proves the goal on the box without one of its faces. The expansion
// is tried only if the function is not known to be smooth there.
func (g goal) holdsBeside(a num.Arith, b box, i int, at side, smooth bool) bool {
	if smooth {
		return g.risesFrom(a, b, b.wall(i, at), at, maxNesting-1)
	}
	return g.positiveBeside(a, b, i, at)
}

// holdsGiven proves the goal on the model's box wherever one of the constraints holds.
func (g goal) holdsGiven(constraints []goal, m model) bool {
	return slices.ContainsFunc(constraints, func(c goal) bool {
		relaxed, ok := g.given(c, m)
		return ok && relaxed.holds(m.a, m.box, 0)
	})
}

// given returns the goal f - λc, which implies g wherever c holds, for a λ > 0 that
// cancels the slopes at the center as far as one can. It is far tighter than f
// on a box that the edge of a constraint crosses.
func (g goal) given(c goal, m model) (goal, bool) {
	a := m.a
	_, slopes := c.f.jet(a, m.center.enclosure(a), m.free, 1)
	if len(m.atCenter) < len(slopes) {
		return goal{}, false
	}
	weighted := make([]num.Number, len(m.free))
	for k := range weighted {
		weighted[k] = a.Mul(slopes[1+k], a.Sqr(m.offsets[k].AbsUpper().Ball()))
	}
	best := a.Ball(a.Quo(a.Dot(weighted, m.atCenter[1:]), a.Dot(weighted, slopes[1:])))
	estimate, ok := best.Mid().Round(64).Mid().Rat()
	if !ok || !best.IsPositive() {
		return goal{}, false
	}
	near := num.FromRat(estimate)
	lambda := span{near.Mul(num.Ratio(9999, 10000)), near.Mul(num.Ratio(10001, 10000))}.simplest()
	relax := func(f, c function) function {
		return func(a num.Arith, xs []num.Number) num.Number { return a.Sub(f(a, xs), a.Mul(lambda, c(a, xs))) }
	}
	return goal{relax(g.f, c.f), relax(g.symbolic, c.symbolic), g.strict && !c.strict}, true
}
