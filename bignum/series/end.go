package series

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// An End is a variable t on the interval (0, 2^-bits], for studying a function
// next to a point where it may be singular. Evaluate the function at lo + T(),
// hi - T() or 1/T(), and hand the result to the other methods.
// Enclosures tighten as bits or terms grow.
type End struct {
	level num.Level
	bits  int64
	terms int
}

// NewEnd returns a variable on (0, 2^-bits] whose expansions keep the given
// number of terms. Both are at least 2. Make it after the Structures that the
// function depends on.
func NewEnd(bits int64, terms int) End { return End{num.NewLevel(), max(bits, 2), max(terms, 2)} }

// T returns the variable.
func (e End) T() num.Number { return e.monomial(monomial{order: order{power: num.Int(1)}}) }

// start returns L₀ = bits·log 2 > 1, the least value of L = log(1/t).
func (e End) start(a num.Arith) num.Number { return bignum.MulInt(bignum.Ln2(a.Prec), e.bits, a.Prec) }

// Range encloses y on the whole End.
func (e End) Range(a num.Arith, y num.Number) num.Number {
	return e.relative(a, e.termsOf(y), monomial{})
}

// At returns the terms of y as a formula in t. It encloses y where t lies on the End.
func (e End) At(a num.Arith, y, t num.Number) num.Number {
	log := a.Neg(a.Log(t))
	var sum num.Number = num.Exact{}
	for _, u := range e.termsOf(y) {
		product := a.Mul(u.coefficient, a.Pow(log, u.logPower))
		for _, g := range u.logarithm(a) {
			if g.order.compare(orderLog) == 0 {
				product = a.Mul(product, a.Pow(t, a.Neg(g.coefficient)))
			} else {
				product = a.Mul(product, a.Exp(a.Product(g.coefficient, a.Pow(t, g.order.power), a.Pow(log, g.order.logPower))))
			}
		}
		sum = a.Add(sum, product)
	}
	return sum
}

// Limit encloses all limit points of y as t → 0. It is indeterminate if y may be unbounded.
func (e End) Limit(a num.Arith, y num.Number) num.Number {
	x, ok := y.(Expansion)
	if !ok || x.end != e {
		return y
	}
	large, constant, _ := x.split()
	if len(large) > 0 {
		return num.Indeterminate()
	}
	return a.Add(constant, num.Exact{})
}

// Integral returns the integral of y over the End. It fails with
// [bignum.ErrDomain] if the integral certainly diverges.
//
// Monomials are positive, so the integral of c(t)·m(t) is a mean of c times the integral of m.
func (e End) Integral(a num.Arith, y num.Number) num.Number {
	if !y.IsFinite() {
		return num.Lost(y)
	}
	if num.IsZero(y) {
		return y
	}
	terms := e.termsOf(y)
	// The integral of m converges if and only if t·m·L tends to 0.
	trend, certain := terms[0].times(monomial{order: order{num.Int(1), num.Int(1)}}).trend()
	if certain && trend >= 0 {
		if amplitude := a.Complex(e.relative(a, terms, terms[0].monomial)); !amplitude.ContainsZero() && amplitude.IsFinite() {
			return num.Fail(bignum.Domainf("the integral diverges"))
		}
	}
	var sum num.Number = num.Exact{}
	for _, t := range terms {
		sum = a.Add(sum, a.Mul(t.coefficient, e.monomialIntegral(a, t.monomial)))
	}
	return sum
}

// maxLogPower limits the powers of L that are integrated term by term.
const maxLogPower = 10000

// monomialIntegral encloses ∫ m dt, which for m = t^(s-1)·L^q is I(q) = ∫ exp(-sL)·L^q dL from L₀ on.
func (e End) monomialIntegral(a num.Arith, m monomial) num.Number {
	one, q, start := num.Int(1), m.logPower, e.start(a)
	power, ok := m.asPower(a)
	if !ok {
		return a.Scale(e.span(m), -e.bits)
	}
	s := a.Add(power, one)
	sign, certain := a.SignOf(s)
	if certain && sign == 0 && q.Cmp(num.Int(-1)) < 0 {
		return a.Neg(a.Quo(a.Pow(start, q.Add(one)), q.Add(one)))
	}
	if !certain || sign <= 0 || q.Cmp(num.Int(maxLogPower)) > 0 {
		return num.Indeterminate()
	}
	// By parts I(q) = (exp(-sL₀)·L₀^q + q·I(q-1))/s, and 0 < I(r) <= exp(-sL₀)·L₀^r/s for r <= 0, with equality at 0.
	r := q
	if q.Sign() > 0 {
		r = q.Add(q.Neg().Floor())
	}
	edge := a.Mul(a.Exp(a.Neg(a.Mul(s, start))), a.Pow(start, r))
	integral := a.Quo(edge, s)
	if r.Sign() != 0 {
		integral = a.Hull(num.Exact{}, integral)
	}
	for r.Cmp(q) < 0 {
		r, edge = r.Add(one), a.Mul(edge, start)
		integral = a.Quo(a.Add(edge, a.Mul(r, integral)), s)
	}
	return integral
}

// Exponential reports whether y grows or falls faster than any power, by its leading term.
func (e End) Exponential(y num.Number) bool {
	_, isPower := e.termsOf(y)[0].asPower(boundArith)
	return !isPower
}
