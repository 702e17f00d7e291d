package main

import (
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/bignum/special"
)

// tableRows is TABLE_ROWS of flint.c.
const tableRows = 4096

// costlyPrec keeps the differential run of these functions short.
const costlyPrec = 1100

// A form computes a special function of some arguments.
type form func(a num.Arith, x arguments) num.Number

func (f form) named(name, formula string) testCase {
	return testCase{name: name, sets: 16, maxPrec: costlyPrec, ours: func(x arguments, prec uint) bignum.Complex {
		a := num.At(prec)
		return a.Complex(f(a, x))
	}}.written(formula)
}

// timed sets the label and the arguments of the benchmark.
func (c testCase) timed(label string, typical ...generator) testCase {
	c.label, c.typical = label, typical
	return c
}

// tried sets the arguments of the differential run.
func (c testCase) tried(random ...generator) testCase {
	c.random = random
	return c
}

// at returns argument k, as a real if it is one.
func (args arguments) at(k int) num.Number {
	if args[k].IsReal() {
		return args[k].Re
	}
	return args[k]
}

func (args arguments) count(k int) int { return int(args[k].Re.Float64()) }

func specialCases() []testCase {
	unary := func(f num.Func) form { return func(a num.Arith, x arguments) num.Number { return f(a, x.at(0)) } }
	binary := func(f func(a num.Arith, x, y num.Number) num.Number) form {
		return func(a num.Arith, x arguments) num.Number { return f(a, x.at(0), x.at(1)) }
	}
	gamma, logGamma, digamma := unary(special.Gamma), unary(special.LogGamma), unary(special.Digamma)
	hurwitz, fa := binary(special.Hurwitz).named("hurwitz_zeta", "hurwitz(p, q)"), binary(special.Fa).named("fa", "fa(p, q)")
	fa.sets = 4
	table := form(hurwitzTable).named("hurwitz_table", "").timed("hurwitz, 4096 values", fixed(137, 100))
	table.sets = 1
	positive, exponent, unit := uniform(0.1, 10), uniform(1.1, 10), uniform(0.01, 0.99)
	return []testCase{
		gamma.named("gamma", "gamma(p)").timed("", positive).tried(moderate),
		logGamma.named("lgamma", "loggamma(p)").timed("loggamma", positive).tried(absolute(moderate)),
		digamma.named("digamma", "digamma(p)").timed("", positive).tried(moderate),
		gamma.named("complex_gamma", "gamma(p)").timed("", inSquare(5)).tried(parts(moderate, moderate)),
		logGamma.named("complex_lgamma", "loggamma(p)").timed("complex_loggamma", inSquare(5)).tried(parts(moderate, moderate)),
		digamma.named("complex_digamma", "digamma(p)").timed("", inSquare(5)).tried(parts(moderate, moderate)),
		binary(special.Beta).named("beta", "beta(p, q)").timed("", positive, positive).tried(moderate, moderate),
		unary(special.Zeta).named("zeta", "zeta(p)").timed("", exponent).tried(moderate),
		unary(special.Zeta).named("zeta", "zeta(p)").timed("zeta(s < 1)", uniform(-10, 0.9)),
		hurwitz.timed("hurwitz(1.37, a)", fixed(137, 100), unit),
		hurwitz.timed("hurwitz(1.5, a)", fixed(3, 2), unit),
		hurwitz.timed("hurwitz(s, a)", exponent, unit).tried(moderate, absolute(moderate)),
		hurwitz.timed("hurwitz(s < 1, a)", uniform(-5, 0.9), positive),
		binary(special.Hurwitz).named("complex_hurwitz_zeta", "").timed("hurwitz(s, complex a)", exponent, parts(unit, uniform(-1, 1))).
			tried(moderate, parts(absolute(moderate), moderate)),
		form(hurwitzDerivative).named("hurwitz_derivative", "hurwitz(p, q, 1)").timed("hurwitz(s, a, deriv=1)", exponent, unit, fixed(1, 1)).
			tried(moderate, absolute(moderate), below(4)),
		form(hurwitzMixed).named("hurwitz_mixed", "").tried(moderate, absolute(moderate), below(2), below(6)),
		form(hurwitzPlanned).named("hurwitz_zeta", "").timed("hurwitz by a plan").tried(moderate, absolute(moderate)),
		table,
		binary(special.SymZeta).named("symzeta", "symzeta(p, q)").timed("", exponent, unit).tried(moderate, unit),
		fa.timed("fa near 0", fixed(-100, 137), near(0.01, 0.02)),
		fa.timed("fa near -.5+.8i", fixed(-100, 137), near(-0.5, 0.8)),
		fa.timed("fa near -1", fixed(-100, 137), near(-1.05, 0.02)).tried(uniform(-0.99, 3), parts(moderate, moderate)),
		fa.timed("fa near 3+i", fixed(-100, 137), near(3, 1)).tried(uniform(-0.99, 3), inSquare(3)),
		fa.timed("fa, real x", fixed(37, 100), positive).tried(moderate, moderate),
	}
}

func hurwitzDerivative(a num.Arith, x arguments) num.Number {
	return special.HurwitzDerivative(a, x.at(0), x.at(1), x.count(2))
}

// hurwitzMixed returns a Taylor coefficient in a of a derivative in s.
func hurwitzMixed(a num.Arith, x arguments) num.Number {
	f := func(a num.Arith, t num.Number) num.Number {
		return special.HurwitzDerivative(a, x.at(0), t, x.count(2))
	}
	return series.Taylor(a, f, x.at(1), x.count(3)+1)[x.count(3)]
}

// hurwitzPlanned asks a plan often enough for it to make a table.
func hurwitzPlanned(a num.Arith, x arguments) (value num.Number) {
	plan := special.NewHurwitzPlan(a, x.at(0))
	for range 10 {
		value = plan.At(x.at(1))
	}
	return value
}

// hurwitzTable computes zeta(s, k/4097) for k = 1..4096, and returns the last.
func hurwitzTable(a num.Arith, x arguments) (last num.Number) {
	plan := special.NewHurwitzPlan(a, x.at(0))
	for k := range int64(tableRows) {
		last = plan.At(bignum.Ratio(k+1, tableRows+1, a.Prec))
	}
	return last
}
