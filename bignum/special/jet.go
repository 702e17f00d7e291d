package special

import (
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A jet holds the first Taylor coefficients of a function of s + δ.
type jet []num.Number

func constantJet(c num.Number, n int) jet {
	p := num.Repeat(num.Exact{}, n)
	p[0] = c
	return p
}

// powerJet expands base^(exponent - δ).
func powerJet(a num.Arith, base, exponent num.Number, n int) jet {
	p := make(jet, n)
	p[0] = a.Pow(base, exponent)
	if n > 1 {
		slope := a.Neg(a.Log(base))
		for i := 1; i < n; i++ {
			p[i] = a.Mul(p[i-1], a.Quo(slope, integer(i)))
		}
	}
	return p
}

func (p jet) plus(a num.Arith, q jet) jet {
	r := make(jet, len(p))
	for i := range r {
		r[i] = a.Add(p[i], q[i])
	}
	return r
}

func (p jet) scaled(a num.Arith, c num.Number) jet {
	r := make(jet, len(p))
	for i := range r {
		r[i] = a.Mul(p[i], c)
	}
	return r
}

func (p jet) times(a num.Arith, q jet) jet {
	reversed := slices.Clone(q)
	slices.Reverse(reversed)
	r := make(jet, len(p))
	for i := range r {
		r[i] = a.Dot(p[:i+1], reversed[len(q)-1-i:])
	}
	return r
}

// timesLinear returns p·(c + δ).
func (p jet) timesLinear(a num.Arith, c num.Number) jet {
	r := p.scaled(a, c)
	for i := 1; i < len(r); i++ {
		r[i] = a.Add(r[i], p[i-1])
	}
	return r
}

// overLinear returns p/(c + δ).
func (p jet) overLinear(a num.Arith, c num.Number) jet {
	r := make(jet, len(p))
	r[0] = a.Quo(p[0], c)
	for i := 1; i < len(r); i++ {
		r[i] = a.Quo(a.Sub(p[i], r[i-1]), c)
	}
	return r
}

// widened adds an unknown function that is holomorphic and at most bound on the
// disc |δ| <= 1/reach. By Cauchy's estimate its coefficient i is at most
// bound·reach^i. It is real unless the argument says otherwise.
func (p jet) widened(a num.Arith, bound, reach bignum.Mag, isComplex bool) jet {
	r := make(jet, len(p))
	for i := range r {
		r[i] = a.Add(p[i], unknown(bound, isComplex))
		bound = bound.MulUp(reach)
	}
	return r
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
