package formula

import (
	"math"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

func (c *compiler) negate(x expr) expr {
	e := c.combine(x.kind, x.at, &x)
	if x.literal != nil {
		e.literal = new(x.literal.Neg())
	}
	if x.overPi != nil {
		e.overPi = new(c.negate(*x.overPi))
	}
	run := x.run
	e.run = func(f *frame, a num.Arith) num.Number { return a.Neg(run(f, a)) }
	return e
}

func (c *compiler) operation(operator string, x, y expr, w want) expr {
	x.require(numberKind, "the left side of "+operator)
	y.require(numberKind, "the right side of "+operator)
	k := realKind
	if x.kind == complexKind || y.kind == complexKind {
		k = complexKind
	}
	var op func(a num.Arith, x, y num.Number) num.Number
	switch operator {
	case "+":
		op = num.Arith.Add
	case "-":
		op = num.Arith.Sub
	case "*":
		op = product
	case "/":
		op = num.Arith.Quo
	default:
		isInteger := y.literal != nil && y.literal.IsInteger()
		if isInteger && x.literal != nil { // 10^-300 is as long as 1e-300
			c.literalBits = max(c.literalBits, float64(x.literal.BitLen())*math.Abs(num.At(64).Ball(*y.literal).Float64()))
		}
		if op = power; !isInteger && (k == complexKind || c.mayLeaveReals(x, w)) {
			op, k = principalPower, complexKind
		}
	}
	at := x.at.through(y.at)
	e := c.combine(k, at, &x, &y)
	e.nonNegative = x.nonNegative && (operator == "^" || y.nonNegative && operator != "-")
	left, right, isPower := x.run, y.run, !strings.Contains("+-*/", operator)
	e.run = func(f *frame, a num.Arith) num.Number {
		x := left(f, a)
		if num.Err(x) != nil {
			return x
		}
		if f.mode == symbolic && isPower {
			return expandedPower(a, x, right(f, a))
		}
		return at.mark(f, op(a, x, right(f, a)))
	}
	return e
}

// mayLeaveReals reports whether a power or a logarithm of x is to be complex.
func (c *compiler) mayLeaveReals(x expr, w want) bool {
	return x.kind == complexKind || c.complex && !w.real && !x.nonNegative
}

// principal readies x for a principal power or logarithm. Where x is positive that is the real one.
func principal(a num.Arith, x num.Number) num.Number {
	if sign, ok := a.SignOf(x); ok && sign >= 0 {
		return x
	}
	return a.Complexify(x)
}

func principalPower(a num.Arith, x, y num.Number) num.Number {
	if n, ok := y.(num.Exact); ok && n.IsInteger() {
		return power(a, x, y)
	}
	return power(a, principal(a, x), y)
}

func power(a num.Arith, x, y num.Number) num.Number {
	z := a.Pow(x, y)
	if isUnbounded(z) && num.IsScalar(x) && num.IsScalar(y) && !num.IsZero(x) {
		return orOverflow(z, a.Mul(y, a.Log(a.Complexify(x))))
	}
	return z
}

func product(a num.Arith, x, y num.Number) num.Number {
	z := a.Mul(x, y)
	if isUnbounded(z) && num.IsScalar(x) && num.IsScalar(y) && !num.IsZero(x) && !num.IsZero(y) {
		return orOverflow(z, a.Add(a.Log(a.Complexify(x)), a.Log(a.Complexify(y))))
	}
	return z
}

func isUnbounded(x num.Number) bool { return num.IsScalar(x) && !x.IsFinite() }

// orOverflow explains an unbounded z by the limit on exponents, if its natural
// logarithm is certainly near that limit or beyond it.
func orOverflow(z, logarithm num.Number) num.Number {
	if bignum.Int(bignum.MaxExponent / 2).Less(num.At(64).Complex(logarithm).Re) {
		return num.Fail(bignum.Domainf("the value passes the limit on exponents, about 10^(3e17)"))
	}
	return z
}
