package calculus

import (
	"context"
	"fmt"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// alternates reports whether f has values between the integers only once it is told their parity.
func alternates(a num.Arith, f num.Func, first num.Exact) bool {
	between := first.Add(num.Ratio(375, 983))
	a = a.WithPrec(probeBits)
	return !f(a, between).IsFinite() && atParity(a, f, between, num.Int(1)).IsFinite()
}

// inPairs sums f(2j+r) + f(2j+r+1) over j, where r is the parity of first.
func (o Options) inPairs(ctx context.Context, a num.Arith, f num.Func, first num.Exact, to num.Number) (num.Number, error) {
	half, one, sign := num.Ratio(1, 2), num.Int(1), signOf(first)
	from := first.Mul(half).Floor()
	r := first.Sub(from).Sub(from)
	pair := func(a num.Arith, j num.Number) num.Number {
		k := a.Add(a.Scale(j, 1), r)
		return a.Add(atParity(a, f, k, sign), atParity(a, f, a.Add(k, one), sign.Neg()))
	}
	var single num.Number = num.Int(0)
	if last, finite := to.(num.Exact); finite {
		if signOf(last).Cmp(sign) == 0 {
			single = f(a, last)
		}
		to = last.Sub(r).Sub(one).Mul(half).Floor()
	} else if err := requireVanishing(a, f); err != nil {
		return nil, err
	}
	var total num.Number
	var err error
	if to == num.Inf && amplitude(a, f, a.Round(first.Add(half))).IsFinite() && !oscillates(a, pair, sumWave) {
		s := newSummation(ctx, a, pair, o)
		s.addSeries(from, func(bits int64) endValue { return alternatingTail(s.a, f, bits+1, r.Add(num.Int(2))) })
		total, err = s.finish()
	} else {
		total, err = o.Sum(ctx, a, pair, from, to)
	}
	if err != nil {
		return nil, fmt.Errorf("with the terms taken in pairs, and the pairs counted, %w", err)
	}
	return num.Result(a.Add(total, single))
}

// alternatingTail encloses the sum of f(k) = (-1)^k·g(k) from K = 2^bits + offset on,
// where g tends to 0 and the offset is positive.
//
// Summation by parts, m times, leaves 2^-m·Σ ±Δ^m g(k), which is at most 2^-m·∫|g^(m)|
// if m > 0. The parts taken out are half the first term, each time the
// terms are replaced by the means of neighbours.
func alternatingTail(a num.Arith, f num.Func, bits int64, offset num.Exact) (tail endValue) {
	g := func(a num.Arith, k num.Number) num.Number { return amplitude(a, f, k) }
	e := series.NewEnd(bits, 3)
	x := a.Inv(e.T())
	orders := []int64{12, 0}
	if e.Exponential(g(a, x)) {
		orders = orders[1:]
	}
	for _, m := range orders {
		derivative := g(a, a.Add(x, a.Hull(num.Int(0), num.Int(1))))
		if m > 0 {
			derivative = a.Mul(series.Taylor(a, g, x, int(m)+1)[m], factorial(m))
		}
		tail = tailIntegral(a, e, num.Noise(derivative, bignum.MagPow2(-m), num.IsComplex(derivative)))
		if !tail.value.IsFinite() {
			continue
		}
		terms := make([]num.Number, m)
		for i := range terms {
			terms[i] = a.Round(f(a, powerOfTwo(bits).Add(offset).Add(num.Int(int64(i)))))
		}
		for ; len(terms) > 0; terms = terms[:len(terms)-1] {
			tail.value = a.Add(tail.value, a.Scale(terms[0], -1))
			for i := range terms[1:] {
				terms[i] = a.Scale(a.Add(terms[i], terms[i+1]), -1)
			}
		}
		break
	}
	return tail
}

// requireVanishing proves that the even terms tend to 0. The series then converges if its pairs do.
func requireVanishing(a num.Arith, f num.Func) error {
	for bits := int64(4); bits <= 1<<10; bits *= 2 {
		e := series.NewEnd(bits, shortExpansion)
		y := atParity(a, f, a.Inv(e.T()), num.Int(1))
		if num.IsZero(y) || num.Vanishes(y) || y.IsFinite() && num.IsZero(e.Limit(a, y)) {
			return nil
		}
		if inverse := a.Inv(y); inverse.IsFinite() && !num.Unbounded(inverse) {
			return bignum.Domainf("the sum diverges: its terms do not tend to 0")
		}
	}
	return giveUp(a, "the terms are not known to tend to 0")
}
