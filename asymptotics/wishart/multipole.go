package wishart

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
)

// addPole adds the Taylor coefficients of weight/(λ+x) to sum.
func addPole(a num.Arith, sum []num.Number, weight, lambda, x num.Number) {
	inverse := a.Inv(a.Add(lambda, x))
	term, ratio := a.Mul(weight, inverse), a.Neg(inverse)
	for j := range sum {
		if j > 0 {
			term = a.Mul(term, ratio)
		}
		sum[j] = a.Add(sum[j], term)
	}
}

// A multipole is a group of eigenvalues within radius of a centre, known by its
// moments Σ w·(λ - centre)^k, with w >= 0.
type multipole struct {
	centre  num.Number
	radius  bignum.Mag
	moments func(count int) []num.Number
}

// multipoleBits is how many bits each term of a multipole must gain.
const multipoleBits = 2

// ratio bounds |λ - centre|/|centre + x|.
func (m multipole) ratio(a num.Arith, x num.Number) bignum.Mag {
	return m.radius.QuoUp(least(a.Add(m.centre, x)))
}

func (m multipole) isFar(a num.Arith, x num.Number) bool {
	return atMost(m.ratio(a, x), bignum.MagPow2(-multipoleBits))
}

// addTo adds the Taylor coefficients of the group's transform at a far x to sum.
//
// With y = 1/(centre+x), coefficient j is y·(-y)^j·Σ_k C(k+j,j)·m_k·(-y)^k, and |m_k·y^k| <= m₀·u^k
// for u = ratio. As C(K+i+j,j) <= C(K+j,j)·C(i+j,j), the terms from K on sum to at
// most m₀·C(K+j,j)·u^K/(1-u)^(j+1).
func (m multipole) addTo(a num.Arith, sum []num.Number, x num.Number) {
	u, y := m.ratio(a, x), a.Inv(a.Add(m.centre, x))
	count := 1
	if !u.IsZero() {
		count = int(math.Ceil(float64(a.Prec)/-u.Log2())) + min(len(sum)-1, arcOrder)
	}
	moments := m.moments(count)
	terms, room := geometricTerms(a, moments[:count], a.Neg(y)), unit.SubDown(u)
	rest := num.Norm(moments[0]).MulUp(u.PowUp(uint64(count))).QuoUp(room)
	factor := y
	for j := range sum {
		accumulateBackwards(a, terms)
		sum[j] = a.Add(sum[j], a.Mul(factor, a.Add(terms[0], disc(rest, num.IsComplex(x)))))
		factor = a.Neg(a.Mul(factor, y))
		rest = rest.MulUp(bignum.MagFloat(float64(count + j + 1))).QuoUp(room.MulDown(bignum.MagFloat(float64(j + 1))))
	}
}

// geometricTerms returns coeffs[k]·y^k. Powers are formed by halving: in a chain
// of k complex products the rectangles would grow like √2^k.
func geometricTerms(a num.Arith, coeffs []num.Number, y num.Number) []num.Number {
	terms := num.Repeat(one, len(coeffs))
	for k := 1; k < len(terms); k++ {
		if terms[k] = y; k > 1 {
			terms[k] = a.Mul(terms[k/2], terms[k-k/2])
		}
	}
	for k, c := range coeffs {
		terms[k] = a.Mul(terms[k], c)
	}
	return terms
}

// accumulateBackwards replaces each term by the sum of those from it on. After
// j+1 rounds entry i is Σ_k C(k-i+j,j)·terms[k].
func accumulateBackwards(a num.Arith, terms []num.Number) {
	for k := len(terms) - 2; k >= 0; k-- {
		terms[k] = a.Add(terms[k], terms[k+1])
	}
}
