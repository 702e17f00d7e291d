package formula

import (
	"errors"
	"slices"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// No ball around √2 shows that 2 - x² is exactly 0 at x = √2, which an integral that is singular
// there must know. So the integrand is compiled again, in the distance t from that end,
// its origin. Exact algebra then finds the sums that vanish at t = 0.

// retryFromEnds gives the integral e a second try, if it cannot be told from singular at an end.
func (c *compiler) retryFromEnds(e *expr, integrand *given, values []expr, w want) {
	ends := values[1:]
	if slices.ContainsFunc(c.binders, (*binder).isSubstituted) {
		return
	}
	var shifted [2]expr
	for i := range ends {
		shifted[i] = integrand.compile(want{real: w.real, origin: &ends[i]})
		if t := shifted[i].variable; t == nil || t.origin != &ends[i] {
			return
		}
	}
	first := e.run
	e.run = func(f *frame, a num.Arith) num.Number {
		x := first(f, a)
		if f.mode == symbolic || !errors.Is(num.Err(x), bignum.ErrImprecise) {
			return x
		}
		lo, hi := ends[0].run(f, a), ends[1].run(f, a)
		integrand := func(e expr) num.Func { return unbox[num.Func](e.run(f, a)) }
		isSingular := func(end num.Number) bool { return end.IsFinite() && !integrand(values[0])(a, end).IsFinite() }
		if num.Err(lo) != nil || num.Err(hi) != nil || !isSingular(lo) && !isSingular(hi) {
			return x
		}
		if y := outward(f, a, integrand(shifted[0]), integrand(shifted[1]), lo, hi); y.IsFinite() {
			return y
		}
		return x
	}
}

// outward integrates from lo to hi, given the integrand in the distance from each.
func outward(f *frame, a num.Arith, fromLo, fromHi num.Func, lo, hi num.Number) num.Number {
	upTo := func(g num.Func, distance num.Number) num.Number {
		value, err := calculus.Integral(f.ctx, a, g, num.Exact{}, distance)
		if err != nil {
			return num.Fail(err)
		}
		return value
	}
	if _, infinite := hi.(num.Infinity); infinite {
		return upTo(fromLo, hi)
	}
	if _, infinite := lo.(num.Infinity); infinite {
		return a.Neg(upTo(fromHi, lo))
	}
	half := a.Scale(a.Sub(hi, lo), -1)
	return a.Sub(upTo(fromLo, half), upTo(fromHi, a.Neg(half)))
}

// keepZeroAtOrigin makes the sum e, if it is exactly 0 at t = 0, have a Taylor series without a constant term there.
func (c *compiler) keepZeroAtOrigin(e *expr) {
	l, run := e.uses.level(), e.run
	if l <= rowLevel || c.binders[l-rowLevel].origin == nil {
		return
	}
	atOrigin := c.atOrigin(*e, l)
	var kept code
	kept = func(f *frame, a num.Arith) num.Number {
		x, home := run(f, a), f.at(l)
		t, isTaylor := home.x.(series.Series)
		switch {
		case f.mode == symbolic, num.IsScalar(home.x) && !num.IsZero(home.x), isTaylor && !num.IsZero(t.Value(a)),
			num.Vanishes(x), !a.Ball(home.x).ContainsZero(), !a.Ball(x).ContainsZero(), !num.IsZero(atOrigin(f, a)):
			return x
		case isTaylor:
			return t.WithoutConstant(x)
		case num.IsZero(home.x):
			return a.Mul(x, num.Exact{}) // which is 0 only if x is defined
		}
		// On a Taylor series every sum takes a case above, so the work does not double with each.
		exact := a.Apply(func(a num.Arith, at num.Number, n int) []num.Number {
			return series.Taylor(a, func(a num.Arith, t num.Number) num.Number { return kept(home.with(t), a) }, at, n)
		}, home.x)
		if exact.IsFinite() {
			return exact
		}
		return x
	}
	e.run = kept
}

// atOrigin compiles the exact value of e where the variable of level l is 0.
func (c *compiler) atOrigin(e expr, l level) code {
	own := c.binders[l-rowLevel]
	value := expr{uses: e.uses &^ only(l), run: func(outer *frame, a num.Arith) num.Number {
		body := frame{ctx: outer.ctx, a: a, parent: outer, level: l, x: num.Exact{}, memos: own.newMemos()}
		return e.run(body.inSymbols(), a)
	}}
	c.hoist(&value)
	return value.run
}

// with returns the frame of a function's body at another value of its variable.
func (f *frame) with(x num.Number) *frame {
	moved := *f
	moved.x, moved.memos = x, make([]memo, len(f.memos))
	return &moved
}

// inSymbols returns the frame in symbolic mode, with a Symbol for each variable that is no fraction.
func (f *frame) inSymbols() *frame {
	symbol := func(x num.Number, index int) num.Number {
		if _, exact := x.(num.Exact); exact {
			return x
		}
		return Symbol(index, false)
	}
	twin := f.with(symbol(f.x, -int(f.level)))
	twin.mode, twin.args = symbolic, slices.Clone(f.args)
	for i, x := range f.args {
		twin.args[i] = symbol(x, i)
	}
	if f.parent != nil {
		twin.parent = f.parent.inSymbols()
	}
	return twin
}
