package special

import (
	"math/big"
	"math/bits"
	"sync"

	"specverify/bignum"
	"specverify/bignum/num"
)

// Bernoulli returns the Bernoulli number B_n, with B_1 = -1/2. The numbers are
// cached. The index must not be negative.
func Bernoulli(n int) num.Exact {
	switch {
	case n == 0:
		return num.Int(1)
	case n == 1:
		return num.Ratio(-1, 2)
	case n%2 == 1:
		return num.Int(0)
	}
	return evenBernoulli.at(n / 2)
}

var evenBernoulli bernoulliCache

// A bernoulliCache grows the triangle of Brent and Harvey one column at a time.
// The last entry of column j is the tangent number T_j, and
// B_2j = (-1)^(j-1) 2j T_j / (4^j (4^j - 1)).
type bernoulliCache struct {
	mu      sync.Mutex
	column  []*big.Int
	numbers []num.Exact // B_2, B_4, ...
}

func (c *bernoulliCache) at(j int) num.Exact {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.numbers) < j {
		c.grow()
	}
	return c.numbers[j-1]
}

func (c *bernoulliCache) grow() {
	j := len(c.column) + 1
	c.column = append(c.column, big.NewInt(1))
	var factor, left, above big.Int
	for k, entry := range c.column {
		left.Mul(entry, factor.SetInt64(int64(j-k-1)))
		if k > 0 {
			above.Mul(c.column[k-1], factor.SetInt64(int64(j-k+1)))
		}
		entry.Add(&left, &above)
	}
	if j == 1 {
		c.column[0].SetInt64(1)
	}
	top := new(big.Int).Mul(c.column[j-1], big.NewInt(int64(2*j*(j%2*2-1))))
	power := new(big.Int).Lsh(big.NewInt(1), uint(2*j))
	bottom := new(big.Int).Sub(power, big.NewInt(1))
	c.numbers = append(c.numbers, num.FromRat(new(big.Rat).SetFrac(top, bottom.Mul(bottom, power))))
}

// maxExactBits limits the size of the rational results of this package.
const maxExactBits = 1 << 12

// exactHurwitz returns ζ(-n, x) = -B_(n+1)(x)/(n+1) if s = -n is an integer, x
// is rational, and the result is small enough to write out.
func exactHurwitz(a num.Arith, s, x num.Number) (num.Number, bool) {
	order, isExact := asExact(s)
	if !isExact || order.Sign() > 0 || !order.IsInteger() {
		return nil, false
	}
	q, isExact := asExact(x)
	if !isExact || q.Sign() <= 0 {
		return nil, false
	}
	if even := order.Mul(half).IsInteger(); even && (q == half || q == one && order.Sign() < 0) {
		return num.Exact{}, true
	}
	n, ok := order.Int64()
	degree := int(1 - max(n, -maxExactBits))
	if !ok || degree*(exactBits(q)+bits.Len(uint(degree))) > maxExactBits {
		return nil, false
	}
	coeffs := make([]num.Number, degree+1)
	binomial := num.Number(num.Ratio(-1, int64(degree)))
	for k := range coeffs {
		coeffs[k] = a.Mul(binomial, Bernoulli(degree-k))
		binomial = a.Mul(binomial, num.Ratio(int64(degree-k), int64(k+1)))
	}
	return a.Horner(coeffs, q), true
}

// asExact returns x if it is a rational, or a ball that is exactly a small integer.
func asExact(x num.Number) (num.Exact, bool) {
	if n, ok := smallInteger(x); ok {
		return num.Int(n), true
	}
	q, ok := x.(num.Exact)
	return q, ok
}

func exactBits(q num.Exact) int {
	r := q.Rat()
	return r.Num().BitLen() + r.Denom().BitLen()
}

// smallInteger returns x if it is exactly an integer that fits in an int64.
func smallInteger(x num.Number) (int64, bool) {
	switch x := x.(type) {
	case num.Exact:
		return x.Int64()
	case bignum.Ball:
		return x.Int64()
	}
	return 0, false
}
