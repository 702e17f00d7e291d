package series

import (
	"cmp"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// boundArith is the arithmetic of bounds on monomials, which need few bits.
var boundArith = num.At(96)

// An order is the function t^power·L^logPower of t, where L = log(1/t).
type order struct{ power, logPower num.Exact }

var (
	orderOne = order{}
	orderLog = order{logPower: num.Int(1)}
)

// compare returns 1 if o outgrows other as t → 0, -1 if other outgrows o, and else 0.
func (o order) compare(other order) int {
	return cmp.Or(other.power.Cmp(o.power), o.logPower.Cmp(other.logPower))
}

func (o order) over(other order) order {
	return order{o.power.Sub(other.power), o.logPower.Sub(other.logPower)}
}

// A growth is a real multiple of an order that is at least L.
type growth struct {
	coefficient num.Number
	order       order
}

// A factor is exp(exponent·base). It is an exponential scale, or, if base is a
// multiple of L, a power of t whose exponent is not rational. Factors that share
// the pointer have the very same base, so they cancel exactly.
type factor struct {
	base     *growth
	exponent num.Exact
}

// A monomial is a positive function of t: an order times any factors.
type monomial struct {
	order
	factors []factor
}

func (m monomial) times(other monomial) monomial {
	product := monomial{
		order{m.power.Add(other.power), m.logPower.Add(other.logPower)},
		slices.Clone(m.factors),
	}
	for _, f := range other.factors {
		i := slices.IndexFunc(product.factors, func(g factor) bool { return g.base == f.base })
		if i < 0 {
			product.factors = append(product.factors, f)
		} else {
			product.factors[i].exponent = product.factors[i].exponent.Add(f.exponent)
		}
	}
	product.factors = slices.DeleteFunc(product.factors, func(f factor) bool { return f.exponent.Sign() == 0 })
	return product
}

func (m monomial) pow(y num.Exact) monomial {
	power := monomial{order{m.power.Mul(y), m.logPower.Mul(y)}, slices.Clone(m.factors)}
	for i, f := range power.factors {
		power.factors[i].exponent = f.exponent.Mul(y)
	}
	return power
}

func (m monomial) over(other monomial) monomial { return m.times(other.pow(num.Int(-1))) }

// exponential returns the monomial exp(g).
func exponential(g growth) monomial {
	if c, ok := g.coefficient.(num.Exact); ok && g.order.compare(orderLog) == 0 {
		return monomial{order: order{power: c.Neg()}}
	}
	return monomial{factors: []factor{{&g, num.Int(1)}}}
}

// logarithm returns log m - logPower·log L, as growths of distinct orders, the fastest first.
func (m monomial) logarithm(a num.Arith) []growth {
	sum := []growth{{m.power.Neg(), orderLog}}
	for _, f := range m.factors {
		c := a.Mul(f.base.coefficient, f.exponent)
		if i := slices.IndexFunc(sum, func(g growth) bool { return g.order.compare(f.base.order) == 0 }); i >= 0 {
			sum[i].coefficient = a.Add(sum[i].coefficient, c)
		} else {
			sum = append(sum, growth{c, f.base.order})
		}
	}
	slices.SortFunc(sum, func(g, h growth) int { return h.order.compare(g.order) })
	return slices.DeleteFunc(sum, func(g growth) bool { return num.IsZero(g.coefficient) })
}

// trend returns 1 if m tends to infinity as t → 0, -1 if it tends to 0, and 0 if it is the constant 1.
func (m monomial) trend() (trend int, certain bool) {
	if len(m.factors) == 0 {
		return m.compare(orderOne), true
	}
	if logarithm := m.logarithm(boundArith); len(logarithm) > 0 {
		return boundArith.SignOf(logarithm[0].coefficient)
	}
	return m.logPower.Sign(), true
}

// against returns the trend of m/other.
func (m monomial) against(other monomial) (trend int, certain bool) {
	if len(m.factors)+len(other.factors) == 0 {
		return m.compare(other.order), true
	}
	return m.over(other).trend()
}

// asPower returns the p with m = t^p·L^logPower, unless m has an exponential scale.
func (m monomial) asPower(a num.Arith) (num.Number, bool) {
	logarithm := m.logarithm(a)
	if len(logarithm) == 0 {
		return num.Exact{}, true
	}
	return a.Neg(logarithm[0].coefficient), logarithm[0].order.compare(orderLog) == 0
}

// span encloses the values of m on the End. It is indeterminate if m may be unbounded.
func (e End) span(m monomial) num.Number {
	switch trend, certain := m.trend(); {
	case !certain || trend > 0:
		return num.Indeterminate()
	case trend == 0:
		return num.Int(1)
	}
	a := boundArith
	var top num.Number
	if power, ok := m.asPower(a); ok {
		top = e.powerPeak(power, m.logPower)
	} else {
		top = e.exponentialPeak(m)
	}
	return a.Hull(num.Exact{}, num.Norm(top).Ball())
}

// powerPeak encloses the greatest value of t^p·L^q = exp(-pL)·L^q for L >= L₀, where p >= 0.
// It falls with p. In L it falls from q/p on, and at q/p it is (q/(pe))^q.
func (e End) powerPeak(power num.Number, q num.Exact) num.Number {
	a := boundArith
	p, start := a.Ball(power).Lower(a.Prec), e.start(a)
	if q.Sign() > 0 {
		if sign, ok := a.Compare(a.Mul(p, start), q); !ok || sign < 0 {
			return a.Pow(a.Quo(q, a.Mul(p, a.Exp(num.Int(1)))), q)
		}
	}
	return a.Mul(a.Exp(a.Neg(a.Mul(p, start))), a.Pow(start, q))
}

// exponentialPeak bounds a monomial whose logarithm is led by a negative multiple of an order g above L.
//
// Divided by g, each term of the logarithm is bounded, and log L lies in [0, L]
// as L >= 1. If the sum is at most -c < 0, then log m <= -c·g <= -c/sup(1/g).
func (e End) exponentialPeak(m monomial) num.Number {
	a := boundArith
	logarithm := m.logarithm(a)
	lead := logarithm[0].order
	var rate num.Number = num.Exact{}
	for _, g := range append(logarithm, growth{a.Hull(num.Exact{}, m.logPower), orderLog}) {
		rate = a.Add(rate, a.Mul(g.coefficient, e.span(monomial{order: g.order.over(lead)})))
	}
	if !a.Ball(rate).IsNegative() {
		return num.Indeterminate()
	}
	return a.Exp(a.Neg(e.leastMultiple(a.Ball(rate), monomial{order: lead})))
}

// leastMultiple returns an exact lower bound of |c|·m on the End.
func (e End) leastMultiple(c bignum.Ball, m monomial) bignum.Ball {
	a := boundArith
	reciprocal := num.Norm(e.span(monomial{}.over(m)))
	return bignum.Quo(c.AbsLower().Ball(), reciprocal.Ball(), a.Prec).Lower(a.Prec)
}
