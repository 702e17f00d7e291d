package special

import (
	"testing"

	"specverify/bignum/num"
	"specverify/bignum/series"
)

// Each function is bounded on the End. Its expansion must contain its values there, and have the known limit.
func TestExpansions(t *testing.T) {
	a, three := num.At(128), num.Int(3)
	for name, c := range map[string]struct {
		f     num.Func
		limit num.Number
	}{
		"small x": {func(a num.Arith, t num.Number) num.Number { return a.Mul(a.Sqrt(t), SymZeta(a, half, t)) }, one},
		"small x, slope": {func(a num.Arith, t num.Number) num.Number {
			return a.Mul(a.Sqr(t), HurwitzDerivative(a, half, t, 1))
		}, num.Exact{}},
		"pole in s": {func(a num.Arith, t num.Number) num.Number {
			return a.Mul(a.PowInt(t, 3), ZetaDerivative(a, a.Sub(one, t), 2))
		}, num.Int(-2)},
		"large x": {func(a num.Arith, t num.Number) num.Number { return a.Quo(Hurwitz(a, three, a.Inv(t)), a.Sqr(t)) }, half},
		"large x, slope": {func(a num.Arith, t num.Number) num.Number {
			return a.Quo(HurwitzDerivative(a, three, a.Inv(t), 1), t)
		}, num.Exact{}},
		"large s": {func(a num.Arith, t num.Number) num.Number {
			return a.Mul(a.Sub(Zeta(a, a.Inv(t)), one), a.Pow(half, a.Scale(a.Inv(t), -1)))
		}, num.Exact{}},
		"gamma at a pole":   {func(a num.Arith, t num.Number) num.Number { return a.Mul(t, Gamma(a, a.Sub(t, three))) }, num.Ratio(-1, 6)},
		"digamma at a pole": {func(a num.Arith, t num.Number) num.Number { return a.Mul(t, Digamma(a, t)) }, one.Neg()},
		"large gamma":       {func(a num.Arith, t num.Number) num.Number { return a.Inv(Gamma(a, a.Add(a.Inv(t), one))) }, num.Exact{}},
		"large digamma": {func(a num.Arith, t num.Number) num.Number {
			return a.Quo(a.Add(Digamma(a, a.Inv(t)), a.Log(t)), t)
		}, half.Neg()},
		"large beta": {func(a num.Arith, t num.Number) num.Number { return a.Quo(Beta(a, a.Inv(t), half), a.Sqrt(t)) }, a.Sqrt(a.Pi())},
	} {
		for _, terms := range []int{6, 11} {
			end := series.NewEnd(4, terms)
			y := c.f(a, end.T())
			agree(t, end.Limit(a, y), c.limit, 100, name, terms)
			for _, at := range []num.Exact{num.Ratio(1, 16), num.Ratio(1, 100)} {
				value := c.f(a.More(100), at)
				agree(t, end.Range(a, y), value, 0, name, terms, at)
				if !end.Exponential(y) {
					agree(t, end.At(a, y, at), value, 3, name, terms, at)
				}
			}
		}
	}
}
