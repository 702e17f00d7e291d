package main

import (
	"math/rand/v2"

	"specverify/bignum"
	"specverify/bignum/balltest"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// tableRows is TABLE_ROWS of server.c.
const tableRows = 4096

// costlyPrec keeps the differential run of these functions short.
const costlyPrec = 400

func specialCases() []testCase {
	unary := func(name string, f func(num.Arith, num.Number) num.Number, typical generator) testCase {
		return testCase{name: name, typical: []generator{typical}, random: []generator{moderate}, sets: 16, maxPrec: costlyPrec,
			ours: func(x arguments, prec uint) bignum.Complex {
				a := num.At(prec)
				return a.Complex(f(a, x[0].Re))
			}}
	}
	hurwitz := func(label string, s generator, random ...generator) testCase {
		return testCase{name: "hurwitz_zeta", label: label, typical: []generator{s, uniform(0.01, 1)}, random: random, sets: 16, maxPrec: costlyPrec,
			ours: func(x arguments, prec uint) bignum.Complex {
				a := num.At(prec)
				return a.Complex(special.Hurwitz(a, x[0].Re, x[1].Re))
			}}
	}
	fa := func(label string, re, im float64, random ...generator) testCase {
		return testCase{name: "fa", label: label, typical: []generator{fixed(-100, 137), near(re, im)}, random: random, sets: 4, maxPrec: costlyPrec,
			ours: func(x arguments, prec uint) bignum.Complex {
				a := num.At(prec)
				return a.Complex(special.Fa(a, x[0].Re, x[1]))
			}}
	}
	return []testCase{
		unary("gamma", special.Gamma, uniform(0.1, 10)),
		unary("digamma", special.Digamma, uniform(0.1, 10)),
		unary("zeta", special.Zeta, uniform(1.1, 10)),
		hurwitz("hurwitz(1.37, a)", fixed(137, 100)),
		hurwitz("hurwitz(1.5, a)", fixed(3, 2)),
		hurwitz("hurwitz(s, a)", uniform(1.1, 10), moderate, moderate),
		{name: "hurwitz_table", label: "hurwitz table", ours: hurwitzTable, typical: []generator{fixed(137, 100)}, sets: 1},
		fa("fa near 0", 0.01, 0.02),
		fa("fa near -.5+.8i", -0.5, 0.8),
		fa("fa near 3+i", 3, 1, uniform(-0.99, 3), inSquare(3)),
	}
}

// hurwitzTable computes zeta(s, k/4097) for k = 1..4096, and returns the last.
func hurwitzTable(x arguments, prec uint) bignum.Complex {
	a := num.At(prec)
	plan := special.NewHurwitzPlan(a, x[0].Re)
	var last num.Number
	for k := range int64(tableRows) {
		last = plan.At(bignum.Ratio(k+1, tableRows+1, prec))
	}
	return a.Complex(last)
}

func fixed(p, q int64) generator {
	return func(_ *rand.Rand, prec uint) bignum.Complex { return bignum.Complex{Re: bignum.Ratio(p, q, prec)} }
}

// near gives complex numbers whose parts are within 1% of these.
func near(re, im float64) generator {
	return func(rng *rand.Rand, prec uint) bignum.Complex {
		return bignum.Complex{Re: uniform(0.99*re, 1.01*re)(rng, prec).Re, Im: uniform(0.99*im, 1.01*im)(rng, prec).Re}
	}
}

// moderate is anyReal without the sizes on which FLINT would work for long.
func moderate(rng *rand.Rand, prec uint) bignum.Complex {
	for {
		if x := balltest.Point(rng, prec); x.Exponent() > -100 && x.Exponent() < 8 {
			return bignum.Complex{Re: balltest.Around(rng, x, prec)}
		}
	}
}
