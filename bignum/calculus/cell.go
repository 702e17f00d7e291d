package calculus

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A search looks for the zeros of f (order 0) or of f' (order 1) by cutting a range into cells.
type search struct {
	ctx        context.Context
	a          num.Arith
	f          num.Func
	order      int
	length     int        // of the Taylor series in a model
	floor      bignum.Mag // no cell is cut below this radius
	parametric bool       // whether f has shown derivatives in other variables, or has left the real axis in one
	budget     int        // of models
}

func newSearch(ctx context.Context, a num.Arith, f num.Func, order, length int) *search {
	return &search{ctx: ctx, a: a.More(guardBits), f: f, order: order, length: length, budget: 10000 + 20*int(a.Prec)}
}

// A cell is an interval with exact ends, and a model of f that holds on it.
type cell struct {
	lo, hi bignum.Ball
	model  model
	over   [3]bignum.Ball // what the model says of f, f' and f''/2 on the cell
}

func newCell(lo, hi bignum.Ball, m model) cell {
	c := cell{lo: lo, hi: hi, model: m}
	x := c.ball(m.prec)
	for order := range c.over {
		c.over[order] = m.over(x, order)
	}
	return c
}

// whole returns a cell that contains the range, and sets the floor for it.
func (s *search) whole(lo, hi num.Number) cell {
	prec := finestPrec(s.a, lo, hi)
	c := newCell(num.At(prec).Ball(lo).Lower(prec), num.At(prec).Ball(hi).Upper(prec), model{prec: prec})
	s.floor = c.radius().Min(bignum.MagPow2(0)).Scale(-2 * int64(s.a.Prec))
	if !c.ball(prec).ContainsZero() {
		s.floor = bignum.Mag{}
	}
	return c
}

func (c cell) ball(prec uint) bignum.Ball { return bignum.Hull(c.lo, c.hi, prec+c.extraBits()) }

func (c cell) radius() bignum.Mag { return bignum.Sub(c.hi, c.lo, 64).AbsUpper().Scale(-1) }

// extraBits is the precision it takes to tell the points of c apart.
func (c cell) extraBits() uint { return bitsBetween(c.lo.AbsUpper().Max(c.hi.AbsUpper()), c.radius()) }

// middle returns an exact point of c: its midpoint, or about the geometric mean if c spans many scales.
func (c cell) middle() bignum.Ball {
	near, far := c.lo.Log2(), c.hi.Log2()
	if (c.lo.IsPositive() || c.hi.IsNegative()) && math.Abs(far-near) > manyScales/2 {
		return bignum.Sign(c.lo).Scale(int64(math.Round((near + far) / 2)))
	}
	return bignum.Add(c.lo, c.hi, 64+c.extraBits()).Mid().Scale(-1)
}

func (c cell) halves() (left, right cell) {
	middle := c.middle()
	return newCell(c.lo, middle, c.model), newCell(middle, c.hi, c.model)
}

// A model holds the Taylor coefficients of f at the centre of a cell and on the whole cell.
//
// Wide balls overestimate, in costly functions by far. In Taylor's formula that
// excess is multiplied by a high power of the radius, and the formula then serves
// all parts of the cell with no further evaluation of f.
type model struct {
	center       bignum.Ball
	reach        bignum.Mag // the radius of the cell
	narrow, wide []bignum.Ball
	prec         uint
}

// over encloses f^(order)/order! on x, by Lagrange's remainder of each length.
func (m model) over(x bignum.Ball, order int) bignum.Ball {
	if order >= len(m.wide) {
		return bignum.Indeterminate()
	}
	best, h := m.wide[order], bignum.Sub(x, m.center, m.prec)
	var coeffs []bignum.Ball
	binomial := int64(1)
	for j := order; j+1 < len(m.wide); j++ {
		coeffs = append(coeffs, bignum.MulInt(m.narrow[j], binomial, m.prec))
		binomial = binomial * int64(j+1) / int64(j+1-order)
		if form := bignum.Horner(append(coeffs, bignum.MulInt(m.wide[j+1], binomial, m.prec)), h, m.prec); form.IsFinite() {
			best = bignum.Intersect(best, form, m.prec)
		}
	}
	return best
}

// exhausted reports whether halving c would gain little without a new model.
func (c cell) exhausted(order int) bool {
	onCell := c.over[order]
	if !onCell.IsFinite() || c.radius().Scale(4).Cmp(c.model.reach) < 0 {
		return true
	}
	atEnds := c.model.over(c.lo, order).Rad().Max(c.model.over(c.hi, order).Rad())
	return atEnds.Scale(1).Cmp(onCell.Rad()) >= 0
}

// blurred reports whether rounding or wide input hides how the model varies on c.
func (c cell) blurred(order int) bool {
	return order < len(c.model.wide) && c.model.narrow[order].Rad().Scale(2).Cmp(c.over[order].Rad()) >= 0
}

// fit gives c a model of its own, at low precision if that is enough.
// It reports whether c is stuck: halving it would show nothing new.
func (s *search) fit(c *cell) (stuck bool, err error) {
	if s.budget--; s.budget < 0 {
		return false, bignum.Undecidedf("the function is too flat, too wild or too loosely enclosed near %s to be searched", place(c.lo))
	}
	extra := c.extraBits()
	for _, prec := range []uint{min(probeBits, s.a.Prec) + extra, s.a.Prec + extra} {
		m, err := s.newModel(*c, prec)
		if err != nil {
			return false, err
		}
		*c = newCell(c.lo, c.hi, m)
		if stuck = c.blurred(s.order) || !c.model.narrow[0].IsFinite(); !stuck {
			break
		}
	}
	if !c.model.narrow[0].IsFinite() {
		return false, undefinedAt(s.a, c.model.narrow[0], c.model.center)
	}
	stuck = stuck || extra > s.a.Prec || c.radius().Cmp(s.floor) <= 0
	if stuck && !c.over[0].IsFinite() {
		if at, ok := simplePoint(c.ball(s.a.Prec), s.a.Prec); ok {
			return false, undefinedAt(s.a, s.f(s.a, at), at)
		}
		return false, undefinedAt(s.a, c.over[0], c.lo)
	}
	return stuck, nil
}

func (s *search) newModel(c cell, prec uint) (model, error) {
	a, x := s.a.WithPrec(prec), c.ball(prec)
	// The centre is a little off the middle, where poles and kinks are apt to be.
	offset := bignum.Mul(c.radius().Ball(), bignum.Ratio(7, 983, 32), 32)
	m := model{center: bignum.Add(x, offset, prec).Mid(), reach: c.radius(), prec: prec}
	if !x.Contains(m.center) {
		m.center = c.lo
	}
	// A function that takes no series may still take balls.
	for _, length := range []int{s.length, 1} {
		m.wide, _ = s.taylor(a, x, c.radius(), length)
		if finite := slices.IndexFunc(m.wide, func(c bignum.Ball) bool { return !c.IsFinite() }); finite >= 0 {
			m.wide = m.wide[:finite]
		}
		if len(m.wide) > 0 {
			break
		}
	}
	var err error
	m.narrow, err = s.taylor(a, m.center, c.radius(), max(len(m.wide), 1))
	if errors.Is(err, bignum.ErrImprecise) {
		err = nil
	}
	return m, cmp.Or(s.ctx.Err(), err)
}

// realValue returns the value part of y. While a parameter of f is probed off the
// real axis, the search runs on the real part; see [search.continued].
func realValue(a num.Arith, y num.Number) bignum.Ball {
	if z := a.Complex(y); a.Analytic && z.IsFinite() {
		return z.Re
	}
	return a.Ball(y)
}

// taylor returns the value parts of n Taylor coefficients of f at x, and the failure of f if any.
// The variable is scaled, so that sums inside f weigh the coefficients as they count within reach.
func (s *search) taylor(a num.Arith, x num.Number, reach bignum.Mag, n int) ([]bignum.Ball, error) {
	var scale int64
	if !reach.IsZero() {
		scale = int64(reach.Log2())
	}
	v := series.NewVariable(n)
	y := s.f(a, v.Series([]num.Number{x, bignum.MagPow2(scale).Ball()}))
	balls := make([]bignum.Ball, n)
	for j, c := range v.Coefficients(y) {
		s.parametric = s.parametric || !isPlain(c)
		balls[j] = realValue(a, c).Scale(-scale * int64(j))
	}
	switch {
	case num.Err(y) != nil:
		return balls, undefinedAt(a, y, x)
	case y.IsFinite() && !balls[0].IsFinite() && num.IsComplex(y):
		return balls, bignum.Undecidedf("the function must be real, but is not at %s", place(x))
	}
	return balls, nil
}
