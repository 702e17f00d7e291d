package special

import (
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A ring is arithmetic on enclosures of type T.
type ring[T any] interface {
	Add(x, y T) T
	Neg(x T) T
	Mul(x, y T) T
	Quo(x, y T) T
	Dot(xs, ys []T) T
	Exp(x T) T
	Log(x T) T
	Pow(x, y T) T

	Whole(k int) T
	From(x num.Number) T
	Number(x T) num.Number
}

// numbers is the ring of all Numbers.
type numbers struct{ num.Arith }

func (numbers) Whole(k int) num.Number {
	if k == 0 || k == 1 { // products by these cost nothing
		return num.Int(int64(k))
	}
	return integer(k)
}

func (numbers) From(x num.Number) num.Number   { return x }
func (numbers) Number(x num.Number) num.Number { return x }

// balls is the ring of real balls, which spares the boxing of each as a Number.
type balls struct{ prec uint }

func (r balls) Add(x, y bignum.Ball) bignum.Ball     { return bignum.Add(x, y, r.prec) }
func (balls) Neg(x bignum.Ball) bignum.Ball          { return x.Neg() }
func (r balls) Mul(x, y bignum.Ball) bignum.Ball     { return bignum.Mul(x, y, r.prec) }
func (r balls) Quo(x, y bignum.Ball) bignum.Ball     { return bignum.Quo(x, y, r.prec) }
func (r balls) Dot(xs, ys []bignum.Ball) bignum.Ball { return bignum.Dot(xs, ys, r.prec) }
func (r balls) Exp(x bignum.Ball) bignum.Ball        { return bignum.Exp(x, r.prec) }
func (r balls) Log(x bignum.Ball) bignum.Ball        { return bignum.Log(x, r.prec) }
func (r balls) Pow(x, y bignum.Ball) bignum.Ball     { return bignum.Pow(x, y, r.prec) }
func (balls) Whole(k int) bignum.Ball                { return integer(k) }
func (r balls) From(x num.Number) bignum.Ball        { return num.At(r.prec).Ball(x) }
func (balls) Number(x bignum.Ball) num.Number        { return x }

// A jet holds the first Taylor coefficients of a function of s + δ.
type jet = []num.Number

// jets is arithmetic on such coefficients in a ring.
type jets[T any] struct{ ring[T] }

func jetsOf(a num.Arith) jets[num.Number] { return jets[num.Number]{numbers{a}} }

func (r jets[T]) constant(c T, n int) []T {
	p := slices.Repeat([]T{r.Whole(0)}, n)
	p[0] = c
	return p
}

// power expands base^(exponent - δ).
func (r jets[T]) power(base, exponent T, n int) []T {
	if n == 1 {
		return []T{r.Pow(base, exponent)}
	}
	log, p := r.Log(base), make([]T, n)
	p[0] = r.Exp(r.Mul(exponent, log))
	for i := 1; i < n; i++ {
		p[i] = r.Mul(p[i-1], r.over(log, -i))
	}
	return p
}

// over returns x/k.
func (r jets[T]) over(x T, k int) T {
	if k == -1 {
		return r.Neg(x)
	}
	return r.Quo(x, r.Whole(k))
}

func (r jets[T]) plus(p, q []T) []T {
	sum := make([]T, len(p))
	for i := range sum {
		sum[i] = r.Add(p[i], q[i])
	}
	return sum
}

func (r jets[T]) scaled(p []T, c T) []T {
	product := make([]T, len(p))
	for i := range product {
		product[i] = r.Mul(p[i], c)
	}
	return product
}

func (r jets[T]) times(p, q []T) []T {
	reversed := slices.Clone(q)
	slices.Reverse(reversed)
	product := make([]T, len(p))
	for i := range product {
		product[i] = r.Dot(p[:i+1], reversed[len(q)-1-i:])
	}
	return product
}

// timesLinear returns p·(c + δ).
func (r jets[T]) timesLinear(p []T, c T) []T {
	product := r.scaled(p, c)
	for i := 1; i < len(product); i++ {
		product[i] = r.Add(product[i], p[i-1])
	}
	return product
}

// overLinear returns p/(c + δ).
func (r jets[T]) overLinear(p []T, c T) []T {
	quotient := make([]T, len(p))
	quotient[0] = r.Quo(p[0], c)
	for i := 1; i < len(quotient); i++ {
		quotient[i] = r.Quo(r.Add(p[i], r.Neg(quotient[i-1])), c)
	}
	return quotient
}

// rising expands (s)_k for k <= last.
func (r jets[T]) rising(s T, last, n int) [][]T {
	products := append(make([][]T, 0, last+1), r.constant(r.Whole(1), n))
	for k := range last {
		products = append(products, r.timesLinear(products[k], r.Add(s, r.Whole(k))))
	}
	return products
}

// widened returns c·(p + an unknown function that is holomorphic and at most bound on the
// disc |δ| <= 1/reach). By Cauchy's estimate its coefficient i is at most
// bound·reach^i. It is real unless the argument says otherwise.
func (r jets[T]) widened(p []T, bound, reach bignum.Mag, isComplex bool, c T) jet {
	result := make(jet, len(p))
	for i := range result {
		result[i] = r.Number(r.Mul(r.Add(p[i], r.From(unknown(bound, isComplex))), c))
		bound = bound.MulUp(reach)
	}
	return result
}

// unknown encloses every number of modulus at most bound.
func unknown(bound bignum.Mag, isComplex bool) num.Number {
	e := bignum.Ball{}.Widen(bound)
	if isComplex {
		return bignum.Complex{Re: e, Im: e}
	}
	return e
}

// integer returns k as a ball, which is cheaper to compute with than a rational.
func integer(k int) bignum.Ball { return bignum.Int(int64(k)) }

func factorial(n int) num.Exact {
	return num.FromBigInt(new(big.Int).MulRange(1, int64(n)))
}
