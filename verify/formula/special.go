package formula

import (
	"specverify/bignum/num"
	"specverify/bignum/special"
)

func specialFunctions() []function {
	s, a := realType.arg("s"), realType.arg("a")
	alpha, tau := realType.arg("alpha"), realType.arg("tau")
	x, y := numberType.arg("x"), numberType.arg("y")
	deriv := countType.arg("deriv").or("0")
	const offPoles = "x is not 0, -1, -2, ..."
	functions := []function{
		{
			name: "gamma", params: params{x}, body: analytic(special.Gamma),
			help: "The gamma function.", domain: offPoles, example: "gamma(1/3)",
		},
		{
			name: "loggamma", alias: "lgamma", params: params{x}, body: analytic(special.LogGamma),
			help: "The logarithm of the gamma function, also where that is too large to write.", domain: "x > 0, or x is not real", example: "loggamma(1e30)",
		},
		{
			name: "digamma", params: params{x}, body: analytic(special.Digamma),
			help: "The derivative of loggamma.", domain: offPoles, example: "digamma(1)",
		},
		{
			name: "beta", params: params{x, y},
			help: "gamma(x)*gamma(y)/gamma(x + y).", domain: "neither x nor y is 0, -1, -2, ...", example: "beta(1/3, 2/3)",
			body: numberType.from(func(c *call) (num.Number, error) { return num.Result(special.Beta(c.a, x.of(c), y.of(c))) }),
		},
		{
			name: "zeta", params: params{s, deriv},
			help: "Riemann's zeta function, or its derivative of order deriv.", domain: "s != 1", example: "zeta(3)",
			body: realType.from(func(c *call) (num.Number, error) {
				return num.Result(special.ZetaDerivative(c.a, s.of(c), deriv.of(c)))
			}),
		},
		{
			name: "hurwitz", params: params{s, a, deriv},
			help: "Hurwitz's zeta function, the sum of (a + k)^-s over k >= 0 and its continuation; deriv is in s.", domain: "s != 1, a > 0", example: "hurwitz(1.5, 0.25)",
			body: realType.from(func(c *call) (num.Number, error) {
				if plan, ok := reuse(c, s, special.NewHurwitzPlan); ok && deriv.of(c) == 0 {
					return num.Result(plan.At(a.of(c)))
				}
				return num.Result(special.HurwitzDerivative(c.a, s.of(c), a.of(c), deriv.of(c)))
			}),
		},
		{
			name: "symzeta", params: params{alpha, tau, deriv},
			help: "hurwitz(alpha, tau) + hurwitz(alpha, 1 - tau); deriv is in alpha.", domain: "alpha != 1, 0 < tau < 1", example: "symzeta(2, 0.25)",
			body: realType.from(func(c *call) (num.Number, error) {
				if plan, ok := reuse(c, alpha, special.NewHurwitzPlan); ok && deriv.of(c) == 0 {
					return num.Result(plan.Symmetric(tau.of(c)))
				}
				return num.Result(special.SymZetaDerivative(c.a, alpha.of(c), tau.of(c), deriv.of(c)))
			}),
		},
		{
			name: "fa", params: params{a, x},
			help: "The integral of t^a/(t + x) for t from 0 to 1.", domain: "a > -1; x real or complex, off [-1, 0]", example: "fa(0.5, 0.25)",
			body: numberType.from(func(c *call) (num.Number, error) { return num.Result(special.Fa(c.a, a.of(c), x.of(c))) }),
		},
	}
	return withCost(moderate, functions)
}
