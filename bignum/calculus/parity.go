package calculus

import "specverify/bignum/num"

// An integer is the index k of a sum, or an integer made from it. It acts as its
// value, which may be any Number, except that it also knows (-1)^k. So the even
// terms of an alternating sum make a smooth function, and the odd ones another.
type integer struct {
	level num.Level
	value num.Number
	sign  num.Number // (-1)^value: 1, -1 or a signed
}

// atParity returns f(k), for a k at which (-1)^k is the given sign.
func atParity(a num.Arith, f num.Func, k num.Number, sign num.Exact) num.Number {
	if n, ok := k.(num.Exact); ok && n.IsInteger() {
		return f(a, k)
	}
	index := integer{num.NewLevel(), k, sign}
	return index.strip(f(a, index))
}

// strip returns y without what it knows of the index.
func (n integer) strip(y num.Number) num.Number {
	if m, ok := y.(integer); ok && m.level == n.level {
		return m.value
	}
	return y
}

// signOf returns (-1)^n.
func signOf(n num.Exact) num.Exact {
	if n.Mul(num.Ratio(1, 2)).IsInteger() {
		return num.Int(1)
	}
	return num.Int(-1)
}

// operand returns the value of y, and (-1)^y if y is known to be an integer.
func (n integer) operand(y num.Number) (value, sign num.Number) {
	if m, ok := y.(integer); ok && m.level == n.level {
		return m.value, m.sign
	}
	if q, ok := y.(num.Exact); ok && q.IsInteger() {
		return y, signOf(q)
	}
	return y, nil
}

func (n integer) Add(a num.Arith, y num.Number) num.Number {
	value, sign := n.operand(y)
	if sign == nil {
		return a.Add(n.value, value)
	}
	return integer{n.level, a.Add(n.value, value), a.Mul(n.sign, sign)}
}

func (n integer) Mul(a num.Arith, y num.Number) num.Number {
	value, sign := n.operand(y)
	product := a.Mul(n.value, value)
	switch {
	case sign == num.Number(num.Int(1)):
		return integer{n.level, product, sign}
	case sign == num.Number(num.Int(-1)):
		return integer{n.level, product, n.sign}
	}
	return product
}

func (n integer) Parity() (value, sign num.Number)             { return n.value, n.sign }
func (n integer) IsFinite() bool                               { return n.value.IsFinite() }
func (n integer) String() string                               { return n.value.String() }
func (n integer) Level() num.Level                             { return n.level }
func (n integer) Value(num.Arith) num.Number                   { return n.value }
func (n integer) Sign(a num.Arith) (int, bool)                 { return a.SignOf(n.value) }
func (n integer) Map(f func(num.Number) num.Number) num.Number { return f(n.value) }
func (n integer) Pow(a num.Arith, y num.Number) num.Number     { return a.Pow(n.value, y) }
func (n integer) Exp(a num.Arith) num.Number                   { return a.Exp(n.value) }
func (n integer) Expm1(a num.Arith) num.Number                 { return a.Expm1(n.value) }
func (n integer) Log(a num.Arith) num.Number                   { return a.Log(n.value) }
func (n integer) Log1p(a num.Arith) num.Number                 { return a.Log1p(n.value) }
func (n integer) Bounded() bool                                { return !num.Unbounded(n.value) }
func (n integer) Vanishes() bool                               { return num.Vanishes(n.value) }

func (n integer) Plain() bool {
	expansion, ok := n.value.(num.Asymptotic)
	return ok && expansion.Plain()
}

func (n integer) SinCos(a num.Arith) (sin, cos num.Number, ok bool) {
	return a.Sin(n.value), a.Cos(n.value), true
}

func (n integer) Compose(a num.Arith, f num.Taylor, count int) []num.Number {
	return a.Coefficients(f, n.value, count)
}

// A signed is (-1)^k times a value. Whatever would not keep that form is indeterminate.
type signed struct {
	level num.Level
	value num.Number
}

// amplitude returns the g(k) with f(k) = (-1)^k·g(k), or an indeterminate if f has not that form.
func amplitude(a num.Arith, f num.Func, k num.Number) num.Number {
	index := integer{level: num.NewLevel(), value: k}
	sign := signed{num.NewLevel(), num.Int(1)}
	index.sign = sign
	if y, ok := f(a, index).(signed); ok && y.level == sign.level {
		return index.strip(y.value)
	}
	return num.Indeterminate()
}

func (x signed) Add(a num.Arith, y num.Number) num.Number {
	if other, ok := y.(signed); ok && other.level == x.level {
		return signed{x.level, a.Add(x.value, other.value)}
	}
	return num.Indeterminate()
}

func (x signed) Mul(a num.Arith, y num.Number) num.Number {
	if other, ok := y.(signed); ok && other.level == x.level {
		return a.Mul(x.value, other.value)
	}
	return signed{x.level, a.Mul(x.value, y)}
}

func (x signed) IsFinite() bool                               { return x.value.IsFinite() }
func (x signed) String() string                               { return "±" + x.value.String() }
func (x signed) Level() num.Level                             { return x.level }
func (signed) Value(num.Arith) num.Number                     { return num.Indeterminate() }
func (signed) Sign(num.Arith) (int, bool)                     { return 0, false }
func (x signed) Map(f func(num.Number) num.Number) num.Number { return signed{x.level, f(x.value)} }

func (signed) Compose(_ num.Arith, _ num.Taylor, count int) []num.Number {
	return num.Repeat(num.Indeterminate(), count)
}
