package num

import "specverify/bignum"

// scalar evaluates an elementary function, given on real and on complex balls,
// at an x that is not a Structure. At an exact 0 the value is atZero.
func (a Arith) scalar(x, atZero Number, onReal func(bignum.Ball, uint) bignum.Ball,
	onComplex func(bignum.Complex, uint) bignum.Complex,
) Number {
	if IsZero(x) {
		return atZero
	}
	switch x := x.(type) {
	case bignum.Ball:
		return onReal(x, a.Prec)
	case Exact:
		return onReal(a.magnified(x).Ball(x), a.Prec)
	case bignum.Complex:
		return onComplex(x, a.Prec)
	}
	return failure(x)
}

// Exp returns e^x.
func (a Arith) Exp(x Number) Number {
	switch x := x.(type) {
	case Elementary:
		return x.Exp(a)
	case Structure:
		return a.Apply(ExpTaylor, x)
	}
	return a.scalar(x, one, bignum.Exp, bignum.Complex.Exp)
}

// ExpTaylor is the [Taylor] of Exp.
func ExpTaylor(a Arith, at Number, n int) []Number {
	value := a.Exp(at)
	return a.fromDerivatives(n, value, value)
}

// Expm1 returns e^x - 1, accurately near 0.
func (a Arith) Expm1(x Number) Number {
	switch x := x.(type) {
	case Elementary:
		return x.Expm1(a)
	case Structure:
		return a.Apply(Expm1Taylor, x)
	}
	return a.scalar(x, Exact{}, bignum.Expm1, bignum.Complex.Expm1)
}

// Expm1Taylor is the [Taylor] of Expm1.
func Expm1Taylor(a Arith, at Number, n int) []Number {
	return a.fromDerivatives(n, a.Expm1(at), a.Exp(at))
}

// Log returns the natural logarithm of x, principal if x is complex.
func (a Arith) Log(x Number) Number {
	switch x := x.(type) {
	case Elementary:
		return x.Log(a)
	case Structure:
		return a.Apply(logTaylor, x)
	case Exact:
		if x.Cmp(half) > 0 && x.Cmp(Int(2)) < 0 {
			return a.Log1p(x.Sub(one))
		}
	}
	if kindOf(x) <= realKind && a.Ball(x).IsNegative() {
		return undefined("the logarithm of a negative number is not real")
	}
	if IsZero(x) {
		return undefined("the logarithm of 0 is not finite")
	}
	return a.scalar(x, nil, bignum.Log, bignum.Complex.Log)
}

func logTaylor(a Arith, at Number, n int) []Number {
	return a.fromSlope(a.Log(at), PowTaylor(one.Neg())(a, at, n-1))
}

// Log1p returns log(1 + x), accurately near 0.
func (a Arith) Log1p(x Number) Number {
	switch x := x.(type) {
	case Elementary:
		return x.Log1p(a)
	case Structure:
		return a.Apply(Log1pTaylor, x)
	case Exact:
		if x.Cmp(half.Neg()) <= 0 {
			return a.Log(x.Add(one))
		}
	case bignum.Ball:
		if x.LessEq(bignum.Int(-1)) {
			return undefined("log1p needs an argument above -1")
		}
	}
	return a.scalar(x, Exact{}, bignum.Log1p, bignum.Complex.Log1p)
}

// Log1pTaylor is the [Taylor] of Log1p.
func Log1pTaylor(a Arith, at Number, n int) []Number {
	return a.fromSlope(a.Log1p(at), PowTaylor(one.Neg())(a, a.Add(at, one), n-1))
}

// Sinh returns the hyperbolic sine of x.
func (a Arith) Sinh(x Number) Number {
	switch {
	case Unbounded(x):
		return a.Scale(a.Sub(a.Exp(x), a.Exp(a.Neg(x))), -1)
	case kindOf(x) == structureKind:
		return a.Apply(func(a Arith, at Number, n int) []Number {
			value := a.Sinh(at)
			return a.fromDerivatives(n, value, a.Cosh(at), value)
		}, x)
	}
	return a.scalar(x, Exact{}, bignum.Sinh, bignum.Complex.Sinh)
}

// Cosh returns the hyperbolic cosine of x.
func (a Arith) Cosh(x Number) Number {
	switch {
	case Unbounded(x):
		return a.Scale(a.Add(a.Exp(x), a.Exp(a.Neg(x))), -1)
	case kindOf(x) == structureKind:
		return a.Apply(func(a Arith, at Number, n int) []Number {
			value := a.Cosh(at)
			return a.fromDerivatives(n, value, a.Sinh(at), value)
		}, x)
	}
	return a.scalar(x, one, bignum.Cosh, bignum.Complex.Cosh)
}

// Tanh returns the hyperbolic tangent of x.
func (a Arith) Tanh(x Number) Number {
	switch {
	case Unbounded(x):
		sign := one
		if s, _ := a.SignOf(x); s < 0 {
			sign = one.Neg()
		}
		// This exponential falls, so its phase, which is not known off the real axis, does no harm.
		return a.Mul(sign, a.Sub(a.Quo(Int(2), a.Add(a.Exp(a.Product(x, sign, Int(-2))), one)), one))
	case kindOf(x) == structureKind:
		return a.Apply(func(a Arith, at Number, n int) []Number {
			tanh := a.Tanh(at)
			slope := a.Sub(one, a.Sqr(tanh))
			if sign, ok := a.SignOf(at); ok && sign != 0 { // far from 0 that cancels, and (1 + |tanh|)²·exp(-2|x|) does not
				slope = a.Mul(a.Sqr(a.Add(one, a.Mul(tanh, Int(int64(sign))))), a.Exp(a.Mul(at, Int(int64(-2*sign)))))
			}
			return a.fromRiccati(n, tanh, slope, -1)
		}, x)
	}
	return a.scalar(x, Exact{}, bignum.Tanh, bignum.Complex.Tanh)
}
