package series

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// The functions here take Expansions that tend to 0 or to infinity, where Taylor's theorem does not reach.

// deviation returns the u with x = c·m·(1+u), where c·m is the leading term.
func (x Expansion) deviation(a num.Arith) num.Number {
	lead := x.terms[0]
	inverse := a.Inv(lead.coefficient)
	if !inverse.IsFinite() {
		return num.Indeterminate()
	}
	rest := make([]term, len(x.terms)-1)
	for i, t := range x.terms[1:] {
		rest[i] = term{a.Mul(t.coefficient, inverse), t.over(lead.monomial)}
	}
	return x.end.wrap(rest)
}

// Pow implements num.Elementary, by x^y = m^y·c^y·(1+u)^y.
//
// That holds for principal powers too once the amplitude c(1+u) is known to
// avoid the cut, as its enclosure is convex and contains c. Where c may be 0,
// the power of the amplitude stands for the last two factors.
func (x Expansion) Pow(a num.Arith, y num.Number) num.Number {
	if n, ok := a.Ball(y).Int64(); ok && n > 0 && n <= 64 {
		return bySquaring(a, x, n)
	}
	crude := a.Pow(x.amplitude(a), y)
	if !crude.IsFinite() {
		return num.Lost(crude)
	}
	lead := x.terms[0]
	scale := x.end.monomialPower(a, lead.monomial, y)
	correction := a.Apply(func(a num.Arith, at num.Number, n int) []num.Number {
		return num.PowTaylor(y)(a, a.Add(at, num.Int(1)), n)
	}, x.deviation(a))
	if refined := a.Mul(a.Pow(lead.coefficient, y), correction); refined.IsFinite() {
		return a.Mul(scale, refined)
	}
	return a.Mul(scale, crude)
}

// monomialPower returns m^y for a real scalar y.
func (e End) monomialPower(a num.Arith, m monomial, y num.Number) num.Number {
	if q, ok := y.(num.Exact); ok {
		return e.monomial(m.pow(q))
	}
	if m.logPower.Sign() != 0 {
		return num.Indeterminate()
	}
	var power monomial
	for _, g := range m.logarithm(a) {
		power = power.times(exponential(growth{a.Mul(g.coefficient, y), g.order}))
	}
	return e.monomial(power)
}

func (e End) monomial(m monomial) num.Number { return e.wrap([]term{{num.Int(1), m}}) }

// Log implements num.Elementary, by log x = log m + log c + log(1+u), which holds as in Pow.
func (x Expansion) Log(a num.Arith) num.Number {
	if crude := a.Log(x.amplitude(a)); !crude.IsFinite() {
		return num.Lost(crude)
	}
	lead := x.terms[0]
	// log L is not among the monomials. It lies in [0, (8/e)·L^(1/8)] as L >= 1, and 8/e < 3.
	terms := []term{{a.Hull(num.Exact{}, lead.logPower.Mul(num.Int(3))), monomial{order: order{logPower: num.Ratio(1, 8)}}}}
	for _, g := range lead.logarithm(a) {
		terms = append(terms, term{g.coefficient, monomial{order: g.order}})
	}
	return a.Sum(x.end.expansion(a, terms), a.Log(lead.coefficient), a.Log1p(x.deviation(a)))
}

// Log1p implements num.Elementary.
func (x Expansion) Log1p(a num.Arith) num.Number {
	if x.Vanishes() {
		return a.Apply(num.Log1pTaylor, x)
	}
	return a.Log(a.Add(x, num.Int(1)))
}

// Expm1 implements num.Elementary.
func (x Expansion) Expm1(a num.Arith) num.Number {
	if x.Bounded() {
		return a.Apply(num.Expm1Taylor, x)
	}
	return a.Sub(x.Exp(a), num.Int(1))
}

// Exp implements num.Elementary. Each unbounded term becomes a monomial.
func (x Expansion) Exp(a num.Arith) num.Number {
	large, constant, small := x.split()
	result := a.Mul(a.Exp(constant), a.Apply(num.ExpTaylor, x.end.wrap(small)))
	for _, t := range large {
		if len(t.factors) > 0 || t.compare(orderLog) < 0 {
			return x.decayingExp(a)
		}
		result = a.Mul(result, a.Apply(x.end.scaleTaylor(t.order), t.coefficient))
	}
	return result
}

// scaleTaylor returns the Taylor coefficients in c of exp(c·g), which are exp(c·g)·g^j/j!.
// The imaginary part of c gives a factor of modulus 1.
func (e End) scaleTaylor(g order) num.Taylor {
	return func(a num.Arith, c num.Number, n int) []num.Number {
		var phase num.Number = num.Int(1)
		if z, ok := c.(bignum.Complex); ok {
			c, phase = z.Re, num.Noise(phase, bignum.MagPow2(0), true)
		}
		coeffs := make([]num.Number, n)
		coeffs[0] = a.Mul(phase, e.monomial(exponential(growth{c, g})))
		for j := 1; j < n; j++ {
			coeffs[j] = a.Product(coeffs[j-1], e.monomial(monomial{order: g}), num.Ratio(1, int64(j)))
		}
		return coeffs
	}
}

// decayingExp bounds exp(x) where x has no monomial for an exponential, but falls
// at least like -g, for g = t^-4 or L²: from x <= -c·g follows exp(x) in [0, 1]·exp(-c·g).
func (x Expansion) decayingExp(a num.Arith) num.Number {
	amplitude := a.Ball(x.amplitude(a))
	if !x.Plain() || !amplitude.IsNegative() {
		return num.Indeterminate()
	}
	for _, g := range []order{{power: num.Int(-4)}, {logPower: num.Int(2)}} {
		if rate := x.end.leastMultiple(amplitude, x.terms[0].over(monomial{order: g})); rate.IsPositive() {
			return x.end.wrap([]term{{a.Hull(num.Exact{}, num.Int(1)), exponential(growth{rate.Neg(), g})}})
		}
	}
	return num.Indeterminate()
}
