package calculus

import (
	"context"
	"fmt"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// An integer is the index of a sum, known to be even or known to be odd. It acts
// as its value, which may be any Number, except that (-1)^k sees its parity. So
// the even terms of an alternating sum make a smooth function, and the odd ones another.
type integer struct {
	level num.Level
	value num.Number
	odd   bool
}

// atParity returns f(k), for a k of the given parity.
func atParity(a num.Arith, f num.Func, k num.Number, odd bool) num.Number {
	if n, ok := k.(num.Exact); ok && n.IsInteger() {
		return f(a, k)
	}
	y := f(a, integer{num.NewLevel(), k, odd})
	if n, ok := y.(integer); ok {
		return n.value
	}
	return y
}

func isOdd(n num.Exact) bool { return !n.Mul(num.Ratio(1, 2)).IsInteger() }

// operand returns the value of y, and its parity if it is known to be an integer.
func (n integer) operand(y num.Number) (value num.Number, odd, known bool) {
	if m, ok := y.(integer); ok && m.level == n.level {
		return m.value, m.odd, true
	}
	q, ok := y.(num.Exact)
	return y, ok && isOdd(q), ok && q.IsInteger()
}

func (n integer) Add(a num.Arith, y num.Number) num.Number {
	value, odd, known := n.operand(y)
	if !known {
		return a.Add(n.value, value)
	}
	return integer{n.level, a.Add(n.value, value), n.odd != odd}
}

func (n integer) Mul(a num.Arith, y num.Number) num.Number {
	value, odd, known := n.operand(y)
	if !known {
		return a.Mul(n.value, value)
	}
	return integer{n.level, a.Mul(n.value, value), n.odd && odd}
}

func (n integer) Parity() (value num.Number, odd bool)         { return n.value, n.odd }
func (n integer) IsFinite() bool                               { return n.value.IsFinite() }
func (n integer) String() string                               { return n.value.String() }
func (n integer) Level() num.Level                             { return n.level }
func (n integer) Value(num.Arith) num.Number                   { return n.value }
func (n integer) Sign(a num.Arith) (int, bool)                 { return a.SignOf(n.value) }
func (n integer) Map(f func(num.Number) num.Number) num.Number { return f(n.value) }
func (n integer) Pow(a num.Arith, y num.Number) num.Number     { return a.Pow(n.value, y) }
func (n integer) Exp(a num.Arith) num.Number                   { return a.Exp(n.value) }
func (n integer) Expm1(a num.Arith) num.Number                 { return a.Expm1(n.value) }
func (n integer) Log(a num.Arith) num.Number                   { return a.Log(n.value) }
func (n integer) Log1p(a num.Arith) num.Number                 { return a.Log1p(n.value) }
func (n integer) Bounded() bool                                { return !num.Unbounded(n.value) }
func (n integer) Vanishes() bool                               { return num.Vanishes(n.value) }

func (n integer) Plain() bool {
	expansion, ok := n.value.(num.Asymptotic)
	return ok && expansion.Plain()
}

func (n integer) Compose(a num.Arith, f num.Taylor, count int) []num.Number {
	return a.Coefficients(f, n.value, count)
}

// alternates reports whether f has values between the integers only once it is told their parity.
func alternates(a num.Arith, f num.Func, first num.Exact) bool {
	between := first.Add(num.Ratio(375, 983))
	a = a.WithPrec(probeBits)
	return !f(a, between).IsFinite() && atParity(a, f, between, false).IsFinite()
}

// inPairs sums f(2j+r) + f(2j+r+1) over j, where r is the parity of first.
func (o Options) inPairs(ctx context.Context, a num.Arith, f num.Func, first num.Exact, to num.Number) (num.Number, error) {
	half, one, odd := num.Ratio(1, 2), num.Int(1), isOdd(first)
	from := first.Mul(half).Floor()
	r := first.Sub(from).Sub(from)
	pair := func(a num.Arith, j num.Number) num.Number {
		k := a.Add(a.Scale(j, 1), r)
		return a.Add(atParity(a, f, k, odd), atParity(a, f, a.Add(k, one), !odd))
	}
	var single num.Number = num.Int(0)
	if last, finite := to.(num.Exact); finite {
		if !isOdd(last.Sub(first)) {
			single = f(a, last)
		}
		to = last.Sub(r).Sub(one).Mul(half).Floor()
	} else if err := requireVanishing(a, f); err != nil {
		return nil, err
	}
	o.Bound = nil
	total, err := o.Sum(ctx, a, pair, from, to)
	if err != nil {
		return nil, fmt.Errorf("with the terms taken in pairs, and the pairs counted, %w", err)
	}
	return num.Result(a.Add(total, single))
}

// requireVanishing proves that the even terms tend to 0. The series then converges if its pairs do.
func requireVanishing(a num.Arith, f num.Func) error {
	for bits := int64(4); bits <= 1<<10; bits *= 2 {
		e := series.NewEnd(bits, expansionTerms(0))
		y := atParity(a, f, a.Inv(e.T()), false)
		if num.IsZero(y) || num.Vanishes(y) || y.IsFinite() && num.IsZero(e.Limit(a, y)) {
			return nil
		}
		if inverse := a.Inv(y); inverse.IsFinite() && !num.Unbounded(inverse) {
			return bignum.Domainf("the sum diverges: its terms do not tend to 0")
		}
	}
	return giveUp(a, "the terms are not known to tend to 0")
}
