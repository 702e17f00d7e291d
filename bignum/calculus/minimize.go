package calculus

import (
	"context"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// Minimum encloses the least value of a real f between lo and hi, ends included,
// by branch and bound. An end may be infinite or singular if f is monotone next to it.
func Minimum(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error) {
	s, err := minimize(ctx, a, f, lo, hi)
	if err != nil {
		return nil, err
	}
	if s.parametric {
		at, err := s.argmin()
		if err != nil {
			return nil, err
		}
		return num.Result(f(s.a, at))
	}
	// A candidate need not lie in the range, so its value bounds the minimum from below only.
	least := s.upper
	for _, c := range s.candidates {
		if _, exact := c.value.(num.Exact); exact && s.isLeast(c) {
			return c.value, nil
		}
		least = bignum.Min(least, s.a.Ball(c.value), s.a.Prec)
	}
	return bignum.Hull(least, s.upper, s.a.Prec), nil
}

// Argmin encloses the point between lo and hi at which f is least; see [Minimum].
// If several points certainly tie, the error is [bignum.ErrDomain].
func Argmin(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error) {
	s, err := minimize(ctx, a, f, lo, hi)
	if err != nil {
		return nil, err
	}
	return s.argmin()
}

// A minimumSearch collects candidates, among which is every point where f is
// least: the ends of the range, and enclosures of the points inside it at which
// f may have a local minimum no higher than upper.
type minimumSearch struct {
	*search
	ends       [2]num.Number
	upper      bignum.Ball // exact, and no less than the minimum; indeterminate at first
	candidates []candidate
}

type candidate struct {
	at, value num.Number
	kind      candidateKind
}

type candidateKind int

const (
	atEnd      candidateKind = iota
	stationary               // f' may vanish here, and f'' is positive
	unresolved               // a kink, or too flat a stretch
	atJump                   // f may jump here, and so miss its infimum
	unattained               // the limit of f at an end where it has no value
)

func minimize(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (*minimumSearch, error) {
	ends, err := orderedEnds(a, lo, hi)
	if err != nil {
		return nil, err
	}
	s := &minimumSearch{search: newSearch(ctx, a, f, 1, 7), ends: ends, upper: bignum.Indeterminate()}
	for i, end := range []num.Number{lo, hi} {
		if err := s.addEnd(i, end); err != nil {
			return nil, err
		}
	}
	if err := s.branchAndBound(); err != nil {
		return nil, err
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c candidate) bool { return s.upper.Less(realValue(s.a, c.value)) })
	for _, c := range s.candidates {
		s.parametric = s.parametric || !isPlain(c.value) || num.LevelOf(c.at) > 0
		if !c.value.IsFinite() && c.kind != unattained {
			return nil, undefinedAt(a, c.value, c.at)
		}
		if c.kind == unattained {
			return nil, giveUp(a, "the function may have no minimum: it falls towards %s, where it has no value", place(c.at))
		}
	}
	return s, nil
}

// attain notes that f takes a value in y somewhere in the range.
func (s *minimumSearch) attain(y bignum.Ball) {
	if top := y.Upper(s.a.Prec + 64); y.IsFinite() && !s.upper.LessEq(top) {
		s.upper = top
	}
}

// addEnd makes an end a candidate, after cutting off its neighbourhood if it is singular.
func (s *minimumSearch) addEnd(i int, end num.Number) error {
	y := num.Indeterminate()
	if end.IsFinite() {
		y = s.f(s.a, end)
	}
	if y.IsFinite() {
		s.attain(realValue(s.a, y))
		s.candidates = append(s.candidates, candidate{end, y, atEnd})
	}
	singular := singularEnd(s.a, s.f, s.ends[i], s.ends[1-i])
	if !y.IsFinite() && (!singular || num.LevelOf(end) > 0 || num.LevelOf(y) > 0) {
		return undefinedAt(s.a, y, end) // f may have a value there, which must not be overlooked
	}
	if !singular {
		return nil
	}
	var limit num.Number
	var slope int
	trimmed, ok := s.trim(s.ends, i, func(e series.End, x num.Number) bool {
		limit, slope = s.trend(e, x)
		return slope != 0
	})
	if !ok {
		if y.IsFinite() {
			return nil
		}
		return giveUp(s.a, "the function has no value at the end %s, and is not known to be monotone next to it: stop the range short of it", place(end))
	}
	s.ends[i] = trimmed
	if slope == inwards[i] {
		if sign, certain := s.a.Compare(limit, y); !certain || sign < 0 {
			s.candidates = append(s.candidates, candidate{end, limit, unattained})
		}
	}
	y = s.f(s.a, trimmed)
	s.attain(realValue(s.a, y))
	s.candidates = append(s.candidates, candidate{trimmed, y, unresolved})
	return nil
}

// branchAndBound takes the cell with the lowest bound first.
func (s *minimumSearch) branchAndBound() error {
	type bounded struct {
		cell
		lower bignum.Ball
	}
	pending := queue[bounded]{compare: func(x, y bounded) int {
		if !y.lower.IsFinite() {
			return -1
		} else if !x.lower.IsFinite() || x.lower.Less(y.lower) {
			return 1
		}
		return -1
	}}
	pending.push(bounded{cell: s.whole(s.ends[0], s.ends[1])})
	for next, ok := pending.pop(); ok; next, ok = pending.pop() {
		done, err := s.examine(&next.cell)
		if err != nil {
			return err
		}
		if !done {
			left, right := next.halves()
			pending.push(bounded{right, right.over[0].Lower(right.model.prec)})
			pending.push(bounded{left, left.over[0].Lower(left.model.prec)})
		}
	}
	return nil
}

// excludes reports whether c has no global minimum, but at an end of the range.
func (s *minimumSearch) excludes(c cell) bool {
	return s.upper.Less(c.over[0]) || direction(c.over[1]) != 0 || c.over[2].IsNegative()
}

// examine discards c or takes a candidate from it. It reports false if c must be halved.
func (s *minimumSearch) examine(c *cell) (done bool, err error) {
	if s.excludes(*c) {
		return true, nil
	}
	curvature := c.over[2]
	if curvature.IsPositive() && (curvature.AccurateBits() > 6 || c.exhausted(1)) {
		at, possible, err := s.newton(*c, 1)
		if !possible {
			return true, err
		}
		if fraction, ok := s.exactZero(at); ok {
			s.addInterior(fraction, stationary)
		} else {
			s.addInterior(at, stationary)
		}
		return true, nil
	}
	if !c.exhausted(1) {
		return false, s.ctx.Err()
	}
	stuck, err := s.fit(c)
	if err != nil {
		return false, err
	}
	if inRange(s.a, c.model.center, s.ends) {
		s.attain(c.model.narrow[0])
	}
	if s.excludes(*c) || c.over[2].IsPositive() {
		return s.excludes(*c), nil
	}
	x := c.ball(s.a.Prec)
	if at, ok := s.exactMinimum(x); ok {
		s.addInterior(at, unresolved)
		return true, nil
	}
	if stuck && c.over[1].IsFinite() {
		s.addInterior(x, unresolved)
	} else if stuck {
		s.addInterior(x, atJump)
	}
	return stuck, nil
}

// exactMinimum looks for a fraction that is the only point of x where f can have
// a local minimum: the only zero of f', or a kink from which f rises on both sides.
func (s *minimumSearch) exactMinimum(x bignum.Ball) (num.Exact, bool) {
	at, ok := simplePoint(x, s.a.Prec)
	if !ok || series.Taylor(s.a.WithPrec(probeBits), s.f, x, 3)[2].IsFinite() {
		return s.exactZero(x)
	}
	bits := int64(-x.Rad().Log2()) - 2
	for _, side := range inwards {
		e := series.NewEnd(bits, shortExpansion)
		limit, slope := s.trend(e, ray{at, num.Int(int64(side))}.at(s.a, e.T()))
		if sign, certain := s.a.Compare(limit, s.f(s.a, at)); slope != side || !certain || sign < 0 {
			return at, false
		}
	}
	return at, true
}

// trend returns the limit of f on an End, and the sign of f' there, or 0 if that is not certain.
func (s *minimumSearch) trend(e series.End, x num.Number) (limit num.Number, slope int) {
	coeffs := series.Taylor(s.a, s.f, x, 2)
	if slope, certain := s.a.SignOf(coeffs[1]); certain {
		return e.Limit(s.a, coeffs[0]), slope
	}
	return num.Indeterminate(), 0
}

// addInterior adds a ball that holds all the local minima of a cell.
func (s *minimumSearch) addInterior(at num.Number, kind candidateKind) {
	c := candidate{at: at, kind: kind}
	c.value = s.f(s.a, c.at)
	if inRange(s.a, c.at, s.ends) {
		s.attain(realValue(s.a, c.value))
	}
	s.candidates = append(s.candidates, c)
}

// argmin merges the candidates into one point, if they touch.
func (s *minimumSearch) argmin() (num.Number, error) {
	slices.SortStableFunc(s.candidates, func(c, d candidate) int {
		return direction(bignum.Sub(s.a.Ball(c.at).Mid(), s.a.Ball(d.at).Mid(), 64))
	})
	for _, c := range s.candidates {
		if c.kind == unresolved && num.Radius(c.value).IsZero() && !num.Radius(c.at).IsZero() && s.isLeast(candidate{s.a.Ball(c.at).Mid(), c.value, c.kind}) {
			return nil, bignum.Domainf("the minimum is taken on a whole stretch around %s", place(c.at))
		}
	}
	if i := slices.IndexFunc(s.candidates, func(c candidate) bool { return c.kind == atJump }); i >= 0 {
		return nil, giveUp(s.a, "the function may jump at %s, so no minimum is proved there", place(s.candidates[i].at))
	}
	first := s.candidates[0]
	at := first.at
	for _, c := range s.candidates[1:] {
		switch sign, certain := s.a.Compare(at, c.at); {
		case !certain:
			at = bignum.Hull(s.a.Ball(at), s.a.Ball(c.at), s.a.Prec)
		case sign != 0:
			return nil, s.tie(first, c)
		}
	}
	if !s.parametric {
		return at, nil
	}
	for _, c := range s.candidates {
		if c.kind != first.kind || c.kind == unresolved {
			return nil, giveUp(s.a, "the minimum is not known to move smoothly with its parameter")
		}
	}
	if first.kind == atEnd {
		return at, nil
	}
	return s.follow(at)
}

// tie explains why neither of two separate candidates is the answer.
func (s *minimumSearch) tie(c, d candidate) error {
	if s.isLeast(c) && s.isLeast(d) {
		return bignum.Domainf("the minimum is taken at more than one point, such as %s and %s: narrow the range to one", place(c.at), place(d.at))
	}
	return giveUp(s.a, "the values at %s and %s cannot be told apart: narrow the range to one of them", place(c.at), place(d.at))
}

// isLeast reports whether f certainly takes its minimum at c.
func (s *minimumSearch) isLeast(c candidate) bool {
	return (c.kind == atEnd || inRange(s.a, c.at, s.ends)) && !slices.ContainsFunc(s.candidates, func(d candidate) bool {
		sign, certain := s.a.Compare(c.value, d.value)
		return !certain || sign > 0
	})
}
