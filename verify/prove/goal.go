package prove

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/verify/formula"
)

// A function takes one Number for each variable. Where its result is finite, it is defined.
type function func(a num.Arith, xs []num.Number) num.Number

// A goal is the statement f > 0, or f >= 0 if it is not strict.
type goal struct {
	f function
	// symbolic is f without rounding, on fractions and symbols; see formula.Formula.Expand.
	symbolic function
	strict   bool
}

// derived returns the goal whose functions are changed alike.
func (g goal) derived(strict bool, change func(function) function) goal {
	return goal{change(g.f), change(g.symbolic), strict}
}

// vanishes reports whether f is exactly 0 wherever it is defined on b.
func (g goal) vanishes(a num.Arith, b box) bool {
	xs := b.enclosure(a)
	for _, i := range b.free() {
		xs[i] = formula.Symbol(i, b[i].lo.Sign() >= 0)
	}
	return num.IsZero(g.symbolic(a, xs))
}

// met reports whether every value in the enclosure satisfies the goal.
func (g goal) met(value bignum.Ball) bool {
	return value.IsPositive() || !g.strict && value.IsNonNegative()
}

// broken reports whether none does.
func (g goal) broken(value bignum.Ball) bool {
	return value.IsNegative() || g.strict && value.IsNonPositive()
}

// negation returns the goal that holds where g is defined and false.
func (g goal) negation() goal {
	return g.derived(!g.strict, func(f function) function {
		return func(a num.Arith, xs []num.Number) num.Number { return a.Neg(f(a, xs)) }
	})
}

// coefficient returns the goal for Taylor coefficient k of f; see function.coefficient.
func (g goal) coefficient(i, k int, from side, strict bool) goal {
	return g.derived(strict, func(f function) function { return f.coefficient(i, k, from) })
}

func (f function) on(a num.Arith, b box) num.Number { return f(a, b.enclosure(a)) }

// along returns f as a function of variable i alone.
func (f function) along(i int, xs []num.Number) num.Func {
	return func(a num.Arith, x num.Number) num.Number {
		moved := slices.Clone(xs)
		moved[i] = x
		return f(a, moved)
	}
}

// coefficient returns Taylor coefficient k of f in variable i, in the direction from the given side into a box.
func (f function) coefficient(i, k int, from side) function {
	return func(a num.Arith, xs []num.Number) num.Number {
		return a.Mul(series.Taylor(a, f.along(i, xs), xs[i], k+1)[k], a.PowInt(num.Int(int64(from)), int64(k)))
	}
}

// jet returns the Taylor coefficients of f in the free variables, at xs.
func (f function) jet(a num.Arith, xs []num.Number, free []int, order int) ([]series.Monomial, []num.Number) {
	space := series.NewSpace(len(free), order)
	moving := slices.Clone(xs)
	for k, i := range free {
		moving[i] = space.Variable(k, xs[i])
	}
	return space.Monomials(), space.Coefficients(f(a, moving))
}
