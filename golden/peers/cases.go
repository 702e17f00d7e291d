package main

import (
	"cmp"
	"slices"

	"specverify/bignum"
)

// arguments are complex throughout; a real one has Im = 0.
type arguments []bignum.Complex

// A testCase is one function, in each form that it has.
type testCase struct {
	name     string // in scripts/flint.c
	label    string // in reports, if not the name
	ours     func(x arguments, prec uint) bignum.Complex
	formula  string // in the variables
	portable bool   // the interpreters understand the formula

	// typical gives the arguments of the benchmark, and random those of the
	// differential run. A function without one of them is left out of that run.
	typical, random []generator
	// sets is the number of argument sets that the benchmark cycles through, if not 64.
	sets int
	// maxPrec, if set, limits the precision of the differential run.
	maxPrec uint
}

func (c testCase) title() string { return cmp.Or(c.label, c.name) }

// written gives a case its formula, which is portable.
func (c testCase) written(formula string) testCase {
	c.formula, c.portable = formula, formula != ""
	return c
}

// called gives a case the formula name(p).
func (c testCase) called(name string) testCase { return c.written(name + "(p)") }

func cases() []testCase { return slices.Concat(realCases(), complexCases(), specialCases()) }

func real1(name string, f func(bignum.Ball, uint) bignum.Ball) testCase {
	return testCase{
		name:    name,
		ours:    func(x arguments, prec uint) bignum.Complex { return bignum.Complex{Re: f(x[0].Re, prec)} },
		typical: []generator{uniform(0.1, 4)},
		random:  []generator{anyReal},
	}.called(name)
}

func real2(name, formula string, f func(x, y bignum.Ball, prec uint) bignum.Ball) testCase {
	return testCase{
		name:    name,
		ours:    func(x arguments, prec uint) bignum.Complex { return bignum.Complex{Re: f(x[0].Re, x[1].Re, prec)} },
		typical: []generator{uniform(0.1, 4), uniform(-3, 3)},
		random:  []generator{anyReal, anyReal},
	}.written(formula)
}

func complex1(name string, f func(bignum.Complex, uint) bignum.Complex) testCase {
	return testCase{
		name:    "complex_" + name,
		ours:    func(x arguments, prec uint) bignum.Complex { return f(x[0], prec) },
		typical: []generator{inSquare(3)},
		random:  []generator{anyComplex},
	}.called(name)
}

func complex2(name, formula string, f func(z, w bignum.Complex, prec uint) bignum.Complex) testCase {
	return testCase{
		name:    "complex_" + name,
		ours:    func(x arguments, prec uint) bignum.Complex { return f(x[0], x[1], prec) },
		typical: []generator{inSquare(3), inSquare(3)},
		random:  []generator{anyComplex, anyComplex},
	}.written(formula)
}

func realCases() []testCase {
	type b = bignum.Ball
	sinPi := func(x b, prec uint) b {
		sin, _ := bignum.SinCosPi(x, prec)
		return sin
	}
	cosPi := func(x b, prec uint) b {
		_, cos := bignum.SinCosPi(x, prec)
		return cos
	}
	return []testCase{
		real2("add", "p + q", bignum.Add), real2("sub", "p - q", bignum.Sub), real2("mul", "p*q", bignum.Mul), real2("div", "p/q", bignum.Quo),
		real1("sqr", bignum.Sqr).written("p^2"), real1("inv", bignum.Inv).written("1/p"), real1("sqrt", bignum.Sqrt),
		real1("exp", bignum.Exp), real1("expm1", bignum.Expm1), real1("log", bignum.Log), real1("log1p", bignum.Log1p),
		real2("pow", "p^q", bignum.Pow),
		real1("sin", bignum.Sin), real1("cos", bignum.Cos), real1("tan", bignum.Tan), real1("cot", bignum.Cot), real1("sinc", bignum.Sinc),
		real1("sin_pi", sinPi).written("sin(pi*p)"), real1("cos_pi", cosPi).written("cos(pi*p)"),
		real1("atan", bignum.Atan), real2("atan2", "", bignum.Atan2),
		real1("sinh", bignum.Sinh), real1("cosh", bignum.Cosh), real1("tanh", bignum.Tanh),
		real1("abs", func(x b, _ uint) b { return x.Abs() }), real1("sign", func(x b, _ uint) b { return bignum.Sign(x) }),
		real1("floor", bignum.Floor), real2("min", "min(p, q)", bignum.Min), real2("max", "max(p, q)", bignum.Max),
		dotCase(),
	}
}

func complexCases() []testCase {
	type c = bignum.Complex
	return []testCase{
		complex2("add", "p + q", c.Add), complex2("mul", "p*q", c.Mul), complex2("div", "p/q", c.Quo),
		complex1("sqr", c.Sqr).written("p^2"), complex1("inv", c.Inv).written("1/p"), complex1("sqrt", c.Sqrt),
		complex1("abs", func(z c, prec uint) c { return c{Re: z.Abs(prec)} }),
		complex1("arg", func(z c, prec uint) c { return c{Re: z.Arg(prec)} }),
		complex1("exp", c.Exp), complex1("expm1", c.Expm1), complex1("log", c.Log), complex1("log1p", c.Log1p),
		complex2("pow", "p^q", c.Pow),
		complex1("sin", c.Sin), complex1("cos", c.Cos), complex1("tan", c.Tan), complex1("cot", c.Cot),
		complex1("sinc", c.Sinc), complex1("atan", c.Atan),
		complex1("sinh", c.Sinh), complex1("cosh", c.Cosh), complex1("tanh", c.Tanh),
	}
}

func dotCase() testCase {
	const terms = 32 // TERMS of flint.c
	balls := make([]bignum.Ball, 2*terms)
	return testCase{
		name: "dot", label: "dot of 32", sets: 8,
		typical: slices.Repeat([]generator{uniform(-3, 3)}, 2*terms),
		random:  slices.Repeat([]generator{moderate}, 2*terms),
		ours: func(x arguments, prec uint) bignum.Complex {
			for i := range x {
				balls[i] = x[i].Re
			}
			return bignum.Complex{Re: bignum.Dot(balls[:terms], balls[terms:], prec)}
		},
	}
}
