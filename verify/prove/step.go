package prove

import (
	"context"
	"errors"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
)

const (
	startPrec = 64
	maxPrec   = 4096
	// maxSplits limits how often one variable is cut on the way to a box.
	maxSplits = 200
	// maxDoubts limits how many boxes in a row may have a center at which nothing can be told.
	maxDoubts = 3
)

// A task is a box on which the goal is still open.
type task struct {
	box box
	// region is the part of the domain that the box stands for: a face stands for the box whose minimum it holds.
	region      box
	constraints []goal // those not yet known to hold throughout
	prec        uint
	splits      []int
	doubts      int
}

// An outcome is what one look at a task gave. At most one of children, witness and obstacle is set.
type outcome struct {
	task     task
	children []task
	witness  box
	obstacle *obstacle
	// excluded says that the constraints leave nothing of the box; covered, that the region is settled but for the children.
	excluded, covered bool
}

// An obstacle is why a box was left, and a point at which it showed.
type obstacle struct {
	reason error
	at     box
}

// A search is the proof of one goal on a domain.
type search struct {
	ctx        context.Context
	comparison formula.Comparison
	goal       goal
	domain     box
	walls      []wall
}

// examine settles a task, finds a counterexample in it, or divides it.
func (s search) examine(t task) outcome {
	for t.prec < maxPrec && t.box.resolution()+32 > float64(t.prec) {
		t.prec *= 2
	}
	a := num.At(t.prec)
	if !t.narrowConstraints(a) {
		return outcome{task: t, excluded: true, covered: true}
	}
	whole := s.goal.f.on(a, t.box)
	if s.goal.met(a.Ball(whole)) {
		return outcome{task: t, covered: true}
	}
	center := t.box.center()
	value, verdict := s.sample(&t, center)
	if verdict == counterexample {
		return outcome{task: t, witness: center}
	}
	if !s.goal.strict && whole.IsFinite() && a.Ball(value).ContainsZero() && s.goal.vanishes(a, t.box) {
		return outcome{task: t, covered: true}
	}
	free := t.box.free()
	if len(free) == 0 && (verdict == confirmed || verdict == outside) {
		return outcome{task: t, excluded: verdict == outside, covered: true}
	}
	if t.doubts++; verdict != unknown {
		t.doubts = 0
	}
	if len(free) == 0 || t.doubts > maxDoubts || verdict == unknown && errors.Is(num.Err(whole), bignum.ErrDomain) {
		return outcome{task: t, obstacle: &obstacle{doubt(value), center}}
	}
	m := newModel(num.At(t.prec), s.goal.f, t.box, center, value, modelOrder(len(free)))
	if out, decided := s.reduce(t, m); decided {
		return out
	}
	if corner := m.downhill(); s.refutedAt(t, corner) {
		return outcome{task: t, witness: corner}
	}
	return s.divide(t, m)
}

// narrowConstraints drops the constraints that hold on the whole box. It reports false if one fails on all of it.
func (t *task) narrowConstraints(a num.Arith) bool {
	var open []goal
	for _, c := range t.constraints {
		if c.negation().holds(a, t.box, 0) {
			return false
		}
		if !c.holds(a, t.box, 0) {
			open = append(open, c)
		}
	}
	t.constraints = open
	return true
}

// reduce applies the rules that settle a box, or all of it but a face.
func (s search) reduce(t task, m model) (outcome, bool) {
	g, a := s.goal, m.a
	settled := outcome{task: t, covered: true}
	if g.met(m.enclose(-1)) || g.aboveTangent(m) {
		return settled, true
	}
	if face, reduced := m.lowestFace(); reduced && len(t.constraints) == 0 {
		t.box = face
		return outcome{task: t, children: []task{t}}, true
	} else if reduced && g.holds(a, face, 0) {
		return settled, true
	}
	if g.holdsGiven(t.constraints, m) {
		return settled, true
	}
	for _, i := range m.free {
		for _, at := range []side{lower, upper} {
			smooth := m.order() >= 1
			excludes := func(c goal) bool { return c.negation().holdsBeside(a, t.box, i, at, true) }
			if (smooth || s.maybeSingular(t, m, i, at)) && g.holdsBeside(a, t.box, i, at, smooth) || slices.ContainsFunc(t.constraints, excludes) {
				child := t
				child.box = t.box.face(i, at)
				child.region = child.box
				settled.children = []task{child}
				return settled, true
			}
		}
	}
	for _, w := range s.walls {
		if m.order() < 1 {
			break
		}
		if holds, inhabited := w.holdsAcross(a, g, t.constraints, t.box); holds {
			settled.excluded = !inhabited
			return settled, true
		}
	}
	if s.comparison.Kinks() > 0 && m.order() < 2 && (branching{s.ctx, a, t.box}).holds(s.comparison, 0, t.constraints, 0) {
		return settled, true
	}
	return outcome{}, false
}

// maybeSingular reports whether a face is worth an expansion: the function has no gradient at its center.
func (s search) maybeSingular(t task, m model, i int, at side) bool {
	_, coeffs := s.goal.f.jet(m.a, m.center.fixed(i, t.box[i].end(at)).enclosure(m.a), m.free, 1)
	return slices.ContainsFunc(coeffs, func(c num.Number) bool { return !c.IsFinite() })
}

// divide cuts the variable that widens the enclosure most.
func (s search) divide(t task, m model) outcome {
	spreads := m.spreads()
	if spreads == nil {
		spreads = s.trialSpreads(m)
	}
	// The least cut variable wins ties. It is also cut where constraints are open or one variable runs far ahead.
	k, laggard := 0, 0
	for j, i := range m.free {
		if order := spreads[j].Cmp(spreads[k]); order > 0 || order == 0 && t.splits[i] < t.splits[m.free[k]] {
			k = j
		}
		if t.splits[i] < t.splits[m.free[laggard]] {
			laggard = j
		}
	}
	if lead := t.splits[m.free[k]] - t.splits[m.free[laggard]]; lead > 64 || lead > 3 && s.constrains(t, m, m.free[laggard]) {
		k = laggard
	}
	i := m.free[k]
	if t.splits[i] >= maxSplits {
		if top := m.center.fixed(i, t.box[i].hi); s.refutedAt(t, top) { // no slope leads to the far side of a jump
			return outcome{task: t, witness: top}
		}
		return outcome{task: t, obstacle: &obstacle{errTooFine, m.center}}
	}
	splits := slices.Clone(t.splits)
	splits[i]++
	out, cut := outcome{task: t}, t.box[i].cut()
	for _, half := range []span{{t.box[i].lo, cut}, {cut, t.box[i].hi}} {
		child := t
		child.box, child.region, child.splits = t.box.with(i, half), t.region.with(i, half), splits
		out.children = append(out.children, child)
	}
	return out
}

// constrains reports whether an open constraint may depend on variable i.
func (search) constrains(t task, m model, i int) bool {
	return slices.ContainsFunc(t.constraints, func(c goal) bool {
		return !num.IsZero(c.f.coefficient(i, 1, lower).on(m.a, t.box))
	})
}

// trialSpreads serves functions without derivatives: it frees one variable at a time.
func (s search) trialSpreads(m model) []bignum.Mag {
	spreads := make([]bignum.Mag, len(m.free))
	finite := true
	for k, i := range m.free {
		spreads[k] = num.Radius(s.goal.f.on(m.a, m.center.with(i, m.box[i])))
		finite = finite && !spreads[k].IsInf()
	}
	if finite && m.order() < 0 && !s.goal.f.on(m.a, m.box).IsFinite() {
		clear(spreads) // only the variables together are to blame
	}
	return spreads
}
