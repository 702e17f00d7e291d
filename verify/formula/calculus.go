package formula

import (
	"context"
	"fmt"

	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

func calculusFunctions() []function {
	integrand, f := integrandType.arg("f"), functionType.arg("f")
	lo, hi := realType.arg("lo").orInf(), realType.arg("hi").orInf()
	from, to := realType.arg("from").orInf(), realType.arg("to").orInf()
	at, order := realType.arg("at"), countType.arg("order").or("1")

	type method func(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error)
	overRange := func(m method, f arg[num.Func], lo, hi arg[num.Number]) body {
		return numberType.from(func(c *call) (num.Number, error) { return m(c.ctx, c.a, f.of(c), lo.of(c), hi.of(c)) })
	}
	functions := []function{
		{
			name: "integral", params: params{integrand, lo, hi}, body: overRange(calculus.Integral, integrand, lo, hi),
			help:    "The integral of f from lo to hi. An end may be infinite, or singular like a power or a logarithm.",
			domain:  "the integral converges",
			example: "integral(x -> log(x)^2/(1 + x), 0, 1)",
		},
		{
			name: "sum", params: params{integrand, from, to}, body: overRange(calculus.Sum, integrand, from, to),
			help:    "f(from) + f(from + 1) + ... + f(to). A long sum of smooth terms costs about the logarithm of its length.",
			domain:  "the ends are integers or infinite; the series converges",
			example: "sum(k -> 1/(k^2 + 1), 1, inf)",
		},
		{
			name: "root", params: params{f, lo, hi}, body: overRange(calculus.Root, f, lo, hi),
			help:    "The point between lo and hi at which f is 0.",
			domain:  "there is just one",
			example: "root(x -> cos(x) - x, 0, 1)",
		},
		{
			name: "derivative", params: params{integrand, at, order},
			body: numberType.from(func(c *call) (num.Number, error) {
				return calculus.Derivative(c.a, integrand.of(c), at.of(c), order.of(c))
			}),
			help:    "A derivative of f at a point, by Taylor arithmetic.",
			domain:  fmt.Sprintf("f is smooth there; order <= %d", calculus.MaxOrder),
			example: "derivative(x -> x^x, 2, order=3)",
		},
		{
			name: "argmin", params: params{f, lo, hi}, body: overRange(calculus.Argmin, f, lo, hi),
			help:    "The point between lo and hi, ends included, at which f is least.",
			domain:  "there is just one",
			example: "argmin(x -> x + 2/x, 0.1, 10)",
		},
		{
			name: "minimum", params: params{f, lo, hi}, body: overRange(calculus.Minimum, f, lo, hi),
			help:    "The least value of f between lo and hi, ends included.",
			example: "minimum(x -> x*log(x), 0, 1)",
		},
	}
	return withCost(looping, functions)
}
