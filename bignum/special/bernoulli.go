package special

import (
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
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
	return evenBernoulli.get(n, 1, func(int, int) []num.Exact {
		// B_2j = (-1)^(j-1) 2j T_j / (4^j (4^j - 1)).
		top := new(big.Int).Mul(tangents.at(n/2), big.NewInt(int64(n*(n%4-1))))
		power := new(big.Int).Lsh(big.NewInt(1), uint(n))
		bottom := new(big.Int).Sub(power, big.NewInt(1))
		return []num.Exact{num.FromRat(new(big.Rat).SetFrac(top, bottom.Mul(bottom, power)))}
	})[0]
}

var (
	evenBernoulli growingCache[int, num.Exact]
	tangents      tangentCache
)

// A tangentCache grows the triangle of Brent and Harvey one column at a time.
// The last entry of column j is the tangent number T_j.
type tangentCache struct {
	mu      sync.Mutex
	column  [][]limb.Word
	numbers []*big.Int // T_1, T_2, ...
}

// at returns T_j, which is shared.
func (c *tangentCache) at(j int) *big.Int {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.numbers) < j {
		c.grow()
	}
	return c.numbers[j-1]
}

// grow sets entry k of column j to j-k-1 times the one on its left plus j-k+1 times the one above.
func (c *tangentCache) grow() {
	c.column = append(c.column, []limb.Word{1})
	j := len(c.column)
	var above []limb.Word
	for k, entry := range c.column {
		for len(entry) < len(above) {
			entry = append(entry, 0)
		}
		entry = append(entry, 0)
		if j > 1 {
			limb.MulWord(entry, entry, limb.Word(j-k-1))
		}
		limb.AddWord(entry[len(above):], limb.AddMulWord(entry[:len(above)], above, limb.Word(j-k+1)))
		above = trimmed(entry)
		c.column[k] = above
	}
	c.numbers = append(c.numbers, new(big.Int).SetBits(slices.Clone(above)))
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
