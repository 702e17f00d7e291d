package formula

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

func constants() []function {
	return []function{
		{
			name: "pi", help: "The number π, which may also be written so.", example: "pi", cost: cheap, nonNegative: true,
			body: realType.from(func(c *call) (num.Number, error) { return c.a.Pi(), nil }),
		},
		{
			name: "i", help: "The imaginary unit. It makes the formula complex.", example: "(1 + i)^2", cost: cheap,
			body: complexType.always(bignum.Complex{Im: bignum.Int(1)}),
		},
		{name: "inf", help: "Infinity, as an end of an integral or a sum.", cost: cheap, body: realType.always(num.Inf)},
		{name: "true", help: "A value for an argument that is a switch.", cost: cheap, body: booleanType.always(true)},
		{name: "false", help: "The other value of a switch.", cost: cheap, body: booleanType.always(false)},
	}
}

func elementaryFunctions() []function {
	type arith = num.Arith
	x, y := realType.arg("x"), realType.arg("y")
	z := params{numberType.arg("x")}
	realValued := func(onReal, onComplex num.Func) body {
		return body{result: realKind, onReal: onReal, onComplex: onComplex}
	}
	functions := []function{
		{name: "exp", params: z, body: analytic(growing(arith.Exp)), nonNegative: true, help: "The exponential.", example: "exp(1)"},
		{name: "expm1", params: z, body: analytic(growing(arith.Expm1)), help: "exp(x) - 1, without cancellation near 0.", example: "expm1(1e-20)"},
		{
			name: "log", alias: "ln", params: z, body: analytic(arith.Log), principal: true,
			help: "The natural logarithm.", domain: "x > 0; in a complex formula x != 0", example: "log(2)",
		},
		{
			name: "log1p", params: z, body: analytic(arith.Log1p), principal: true,
			help: "log(1 + x), without cancellation near 0.", domain: "x > -1; in a complex formula x != -1", example: "log1p(1e-20)",
		},
		{
			name: "sqrt", params: z, body: analytic(arith.Sqrt), principal: true, nonNegative: true,
			help: "The square root.", domain: "x >= 0; in a complex formula any x", example: "sqrt(2)",
		},
		{name: "sin", params: z, halfTurns: sine, body: analytic(arith.Sin), help: "The sine, of an angle in radians.", example: "sin(1e22)"},
		{name: "cos", params: z, halfTurns: cosine, body: analytic(arith.Cos), help: "The cosine.", example: "cos(1)"},
		{name: "tan", params: z, halfTurns: arith.Quo, body: analytic(arith.Tan), help: "The tangent.", domain: "cos(x) != 0", example: "tan(1)"},
		{name: "cot", params: z, halfTurns: cotangent, body: analytic(arith.Cot), help: "The cotangent.", domain: "sin(x) != 0", example: "cot(1)"},
		{name: "sinc", params: z, body: analytic(arith.Sinc), help: "sin(x)/x, and 1 at 0.", example: "sinc(0.5)"},
		{name: "atan", params: z, body: analytic(arith.Atan), help: "The principal inverse tangent.", domain: "x != ±i", example: "4*atan(1)"},
		{name: "sinh", params: z, body: analytic(growing(arith.Sinh)), help: "The hyperbolic sine.", example: "sinh(1)"},
		{name: "cosh", params: z, body: analytic(growing(arith.Cosh)), nonNegative: true, help: "The hyperbolic cosine.", example: "cosh(1)"},
		{name: "tanh", params: z, body: analytic(arith.Tanh), help: "The hyperbolic tangent.", example: "tanh(1)"},
		{
			name: "abs", piecewise: true, params: z, body: realValued(arith.Abs, arith.Modulus), nonNegative: true,
			help: "The absolute value, or the modulus.", example: "abs(3 + 4*i)",
		},
		{name: "sign", piecewise: true, params: params{x}, body: realValued(arith.Sign, nil), help: "-1, 0 or 1, by the sign of x.", example: "sign(pi - 22/7)"},
		{name: "floor", piecewise: true, params: params{x}, body: realValued(arith.Floor, nil), help: "The greatest integer not above x.", example: "floor(exp(10))"},
		{name: "re", params: z, body: realValued(realPart, arith.Re), help: "The real part.", example: "re(exp(i))"},
		{name: "im", params: z, body: realValued(imaginaryPart, arith.Im), help: "The imaginary part.", example: "im(exp(i))"},
		{name: "arg", piecewise: true, params: z, body: realValued(realArgument, arith.Arg), help: "The argument, in (-π, π].", domain: "x != 0", example: "arg(-1 - i)"},
		{
			name: "min", piecewise: true, params: params{x, y}, folds: true, help: "The least of its arguments.", example: "min(pi, 22/7)",
			body: realType.from(func(c *call) (num.Number, error) { return c.a.Min(x.of(c), y.of(c)), nil }),
		},
		{
			name: "max", piecewise: true, params: params{x, y}, folds: true, help: "The greatest of its arguments.", example: "max(1, sqrt(2), 4/3)",
			body: realType.from(func(c *call) (num.Number, error) { return c.a.Max(x.of(c), y.of(c)), nil }),
		},
	}
	return withCost(cheap, functions)
}

// growing explains the overflow of a function that grows like exp(|x|).
func growing(f num.Func) num.Func {
	return func(a num.Arith, x num.Number) num.Number {
		y := f(a, x)
		if isUnbounded(y) && num.IsScalar(x) {
			return orOverflow(y, a.Complex(x).Re.Abs())
		}
		return y
	}
}

// A real value is a complex ball while a formula is probed off the real axis,
// so its parts must be the continuations of x, of 0, and of 0 or π.

func realPart(_ num.Arith, x num.Number) num.Number { return x }

func imaginaryPart(a num.Arith, x num.Number) num.Number { return a.Mul(x, num.Exact{}) }

func realArgument(a num.Arith, x num.Number) num.Number {
	if sign, ok := a.SignOf(x); ok && x.IsFinite() {
		return a.Arg(num.Int(int64(sign)))
	}
	return a.Add(x, num.Indeterminate())
}
