package calculus

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A quadrature is one integral in progress.
type quadrature struct {
	*agenda
	f        num.Func
	finest   uint        // the precision of the panels' ends, which limits their halving
	lo, hi   num.Number  // the range
	cuts     []num.Exact // where the range is already split
	breaks   []num.Exact // singular points, kinks and jumps that were found inside it
	planned  []plan      // panels that wait for their values
	realOnly *bool       // whether f refuses complex input; nil until it matters
}

type plan struct {
	panel
	remainder remainder
}

// A chart is a change of variable. It returns x(u) and |x'(u)|, and the
// arithmetic that f needs at that x.
type chart func(a num.Arith, u num.Number) (fine num.Arith, x, slope num.Number)

func linearChart(a num.Arith, u num.Number) (num.Arith, num.Number, num.Number) {
	return a, u, num.Int(1)
}

// pull returns the integrand f(x(u))·|x'(u)|.
func (c chart) pull(f num.Func) num.Func {
	return func(a num.Arith, u num.Number) num.Number {
		fine, x, slope := c(a, u)
		return a.Mul(f(fine, x), slope)
	}
}

// addPanel puts the integral over lo <= u <= hi on the agenda.
func (q *quadrature) addPanel(c chart, lo, hi bignum.Ball, depth uint) {
	p := panel{f: c.pull(q.f), center: bignum.Add(lo, hi, q.finest).Scale(-1), half: bignum.Sub(hi, lo, q.finest).Scale(-1)}
	if p.extra = bitsBetween(p.center.AbsUpper(), p.half.AbsUpper()); p.extra < guardBits/2 {
		p.extra = 0
	}
	rough := q.a.WithPrec(q.probePrec + p.extra)
	whole := bignum.Hull(lo, hi, rough.Prec)
	values := p.f(rough, whole)
	p.isComplex = num.IsComplex(values)
	q.add(q.a.Mul(values, p.half.Scale(1)), func() error {
		if planned, err := q.plan(c, p, values); planned || err != nil {
			return err
		}
		_, x, _ := c(rough, whole)
		if at, ok := q.singularPointIn(rough.Ball(x)); ok {
			q.breaks = append(q.breaks, at)
			return nil
		}
		if depth+probeBits > q.finest {
			return giveUp(q.a, "the integrand cannot be bounded near %s", place(x))
		}
		if err := q.spend(x); err != nil {
			return err
		}
		middle := p.center.Mid()
		q.addPanel(c, middle, hi, depth+1)
		q.addPanel(c, lo, middle, depth+1)
		return nil
	})
}

// plan looks for a rule that meets the tolerance on the panel, where the integrand takes the given values.
func (q *quadrature) plan(c chart, p panel, values num.Number) (planned bool, err error) {
	// An irregular point is unlikely to be special for f.
	fine := q.a.More(p.extra)
	u := bignum.Add(p.center, bignum.Mul(p.half, bignum.Ratio(-233, 983, q.a.Prec), q.a.Prec), fine.Prec)
	sample := p.f(fine, u)
	if !sample.IsFinite() {
		_, x, _ := c(fine, u)
		return false, undefinedAt(q.a, sample, x)
	}
	q.observe(sample)
	if !values.IsFinite() {
		return false, nil
	}
	width := p.half.Scale(1)
	tolerance := q.toleranceWith(q.a.Mul(sample, width))
	if r := q.remainder(p, u, sample, tolerance); r != nil {
		q.tolerance, q.planned = tolerance, append(q.planned, plan{p, r})
		return true, nil
	}
	return q.settleCrudely(values, sample, width), nil
}

// remainder returns one that meets the tolerance on the panel, or nil. The integrand is sample at u.
func (q *quadrature) remainder(p panel, u bignum.Ball, sample num.Number, tolerance bignum.Mag) remainder {
	limit := maxDegree(q.a.Prec, q.spent)
	var r remainder
	if q.realOnly == nil || !*q.realOnly {
		r = p.probe(q.a.Probing(q.probePrec+p.extra), sample, tolerance, limit)
	}
	if r == nil && q.realOnly == nil {
		q.realOnly = new(refusesComplex(q.a.More(p.extra), p.f, u))
	}
	if r == nil && *q.realOnly {
		r = p.taylorRemainder(q.a.WithPrec(q.probePrec+p.extra), limit/4)
		if _, ok := r.degree(tolerance, limit); !ok {
			return nil
		}
	}
	return r
}

// singularPointIn looks in x for a fraction, inside the range, at which f is singular or broken.
func (q *quadrature) singularPointIn(x bignum.Ball) (num.Exact, bool) {
	at, ok := simplePoint(x, q.finest)
	if !ok || slices.ContainsFunc(q.cuts, func(cut num.Exact) bool { return cut.Cmp(at) == 0 }) {
		return at, false
	}
	exact := q.a.WithPrec(q.finest)
	above, _ := exact.Compare(at, q.lo)
	below, _ := exact.Compare(q.hi, at)
	return at, above > 0 && below > 0 && (!q.f(q.a, at).IsFinite() || q.brokenAt(at, 1) && q.brokenAt(at, -1))
}

// brokenAt reports whether f has a kink or a jump at x, and an expansion on the given side of it.
func (q *quadrature) brokenAt(x num.Number, side int64) bool {
	a := q.a.WithPrec(q.probePrec)
	if !refusesComplex(q.a, q.f, q.a.Ball(x)) || series.Taylor(a, q.f, x, 3)[2].IsFinite() {
		return false
	}
	return q.f(a, ray{x, num.Int(side)}.at(a, series.NewEnd(int64(a.Prec), 2).T())).IsFinite()
}

// finish adds up the planned panels.
func (q *quadrature) finish() (num.Number, error) {
	total := q.settled
	for _, p := range q.planned {
		n, _ := p.remainder.degree(q.tolerance, maxDegree(q.a.Prec, q.spent)) // the tolerance has only grown
		value, err := p.integrate(q.ctx, q.a, n, p.remainder)
		if err != nil {
			return nil, err
		}
		total = q.a.Add(total, value)
	}
	if !total.IsFinite() {
		return nil, giveUp(q.a, "the integrand cannot be evaluated at this precision")
	}
	return total, nil
}
