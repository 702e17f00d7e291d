package special

import (
	"fmt"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
)

type benchCase struct {
	name string
	run  func() num.Number
}

func Benchmark(b *testing.B) {
	for _, c := range append(pointCases(), boxCases()...) {
		b.Run(c.name, func(b *testing.B) {
			c.run()
			for b.Loop() {
				c.run()
			}
		})
	}
}

func pointCases() (cases []benchCase) {
	for _, digits := range []int{30, 100, 300, 1000} {
		a := num.At(bignum.LadderFor(digits).Start)
		ball := func(text string) num.Number { return a.Round(decimal(text)) }
		s, x, negative, large := ball("1.37"), ball("0.3"), ball("-3.37"), ball("17.3")
		for _, c := range []benchCase{
			{"hurwitz", func() num.Number { return Hurwitz(a, s, x) }},
			{"half", func() num.Number { return Hurwitz(a, num.Ratio(3, 2), x) }},
			{"integer", func() num.Number { return Hurwitz(a, num.Int(5), x) }},
			{"large", func() num.Number { return Hurwitz(a, large, x) }},
			{"negative", func() num.Number { return Hurwitz(a, negative, x) }},
			{"zeta", func() num.Number { return Zeta(a, s) }},
			{"zeta5", func() num.Number { return Zeta(a, num.Int(5)) }},
			{"gamma", func() num.Number { return Gamma(a, s) }},
			{"gammaneg", func() num.Number { return Gamma(a, negative) }},
			{"digamma", func() num.Number { return Digamma(a, s) }},
			{"beta", func() num.Number { return Beta(a, s, x) }},
			{"cgamma", func() num.Number { return Gamma(a, bignum.Complex{Re: a.Ball(s), Im: a.Ball(x)}) }},
			{"table", func() (last num.Number) {
				plan := NewHurwitzPlan(a, s)
				for k := range int64(4096) {
					last = plan.At(num.Ratio(k+1, 4099))
				}
				return last
			}},
		} {
			cases = append(cases, benchCase{fmt.Sprint(c.name, "/", digits), c.run})
		}
	}
	return cases
}

func boxCases() []benchCase {
	a := num.At(64)
	s, x := a.Hull(decimal("1.5"), decimal("1.51")), a.Hull(decimal("0.3"), decimal("0.301"))
	disc := bignum.Complex{Re: a.Ball(a.Hull(one, num.Int(2))), Im: a.Ball(a.Hull(half.Neg(), half))}
	return []benchCase{
		{"box/value", func() num.Number { return Hurwitz(a, s, x) }},
		{"box/second", func() num.Number { return HurwitzDerivative(a, s, x, 2) }},
		{"box/centre", func() num.Number { return HurwitzDerivative(a, num.Ratio(137, 100), half, 2) }},
		{"box/complex", func() num.Number { return Hurwitz(a, num.Ratio(137, 100), disc) }},
		{"box/gamma", func() num.Number { return Gamma(a, s) }},
	}
}
