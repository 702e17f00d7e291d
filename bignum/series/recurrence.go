package series

import (
	"slices"

	"specverify/bignum/num"
)

// The functions here solve a first-order differential equation coefficient by
// coefficient, in quadratic time where Compose would take cubic.

// short reports whether Compose is as fast as a recurrence. It is also tighter on wide balls.
// A constant term that has powers of its own, such as an Expansion at a singular point, must use them.
func (s Series) short() bool {
	_, nested := s.coeffs[0].(num.Elementary)
	return !nested && (len(s.coeffs) == 2 || s.variable.length <= 3)
}

// slope returns j·s_j for j >= 1, at index j-1.
func (s Series) slope(a num.Arith) []num.Number {
	slope := make([]num.Number, len(s.coeffs)-1)
	for j := range slope {
		slope[j] = a.Mul(s.coeffs[j+1], num.Int(int64(j+1)))
	}
	return slope
}

// solve returns the coefficients y₀ = first, y_k = next(k, [y_(k-1), ..., y₀]).
func (s Series) solve(first num.Number, next func(k int, earlier []num.Number) num.Number) []num.Number {
	n := s.variable.length
	backwards := make([]num.Number, n)
	backwards[n-1] = first
	for k := 1; k < n; k++ {
		backwards[n-1-k] = next(k, backwards[n-k:])
	}
	slices.Reverse(backwards)
	return backwards
}

// convolve returns Σ_(j>=1) xs[j-1]·y_(k-j).
func convolve(a num.Arith, xs, earlier []num.Number) num.Number {
	return a.Dot(xs[:min(len(xs), len(earlier))], earlier)
}

// exp solves y' = s'y.
func (s Series) exp(a num.Arith) []num.Number {
	slope := s.slope(a)
	return s.solve(a.Exp(s.coeffs[0]), func(k int, earlier []num.Number) num.Number {
		return a.Quo(convolve(a, slope, earlier), num.Int(int64(k)))
	})
}

// Exp implements num.Elementary.
func (s Series) Exp(a num.Arith) num.Number {
	if wave, ok := s.spiral(a); ok {
		return wave
	}
	return s.variable.Series(s.exp(a))
}

// Expm1 implements num.Elementary.
func (s Series) Expm1(a num.Arith) num.Number {
	coeffs := s.exp(a)
	coeffs[0] = a.Expm1(s.coeffs[0])
	return s.variable.Series(coeffs)
}

// Log implements num.Elementary.
func (s Series) Log(a num.Arith) num.Number { return s.log(a, a.Log(s.coeffs[0]), s.coeffs[0]) }

// Log1p implements num.Elementary.
func (s Series) Log1p(a num.Arith) num.Number {
	return s.log(a, a.Log1p(s.coeffs[0]), a.Add(s.coeffs[0], num.Int(1)))
}

// log integrates s'/x, where x is s with the constant term base.
func (s Series) log(a num.Arith, value, base num.Number) num.Number {
	slope, inverse := s.slope(a), a.Inv(base)
	// Index k holds k·y_k, so that base·k·y_k = k·s_k - Σ_(j>=1) s_j·(k-j)y_(k-j).
	coeffs := s.solve(num.Exact{}, func(k int, earlier []num.Number) num.Number {
		sum := a.Neg(convolve(a, s.coeffs[1:], earlier))
		if k <= len(slope) {
			sum = a.Add(sum, slope[k-1])
		}
		return a.Mul(sum, inverse)
	})
	coeffs[0] = value
	for k := 1; k < len(coeffs); k++ {
		coeffs[k] = a.Quo(coeffs[k], num.Int(int64(k)))
	}
	return s.variable.Series(coeffs)
}

// Pow implements num.Elementary.
func (s Series) Pow(a num.Arith, y num.Number) num.Number {
	if s.short() {
		return a.Apply(num.PowTaylor(y), s)
	}
	value := a.Pow(s.coeffs[0], y)
	if n, ok := a.Ball(y).Int64(); ok && n > 0 {
		coeffs := s.variable.Coefficients(bySquaring(a, s, n))
		coeffs[0] = value
		return s.variable.Series(coeffs)
	}
	// From s·p' = y·s'·p:  s₀p_k = Σ_(j>=1) ((y+1)j/k - 1)·s_j·p_(k-j).
	slope, inverse, weight := s.slope(a), a.Inv(s.coeffs[0]), a.Add(y, num.Int(1))
	return s.variable.Series(s.solve(value, func(k int, earlier []num.Number) num.Number {
		sum := a.Neg(convolve(a, s.coeffs[1:], earlier))
		if !num.IsZero(weight) {
			sum = a.Add(sum, a.Quo(a.Mul(weight, convolve(a, slope, earlier)), num.Int(int64(k))))
		}
		return a.Mul(sum, inverse)
	}))
}

// bySquaring returns x^n for n >= 1.
func bySquaring(a num.Arith, x num.Number, n int64) num.Number {
	if n == 1 {
		return x
	}
	root := bySquaring(a, x, n/2)
	square := a.Mul(root, root)
	if n%2 == 0 {
		return square
	}
	return a.Mul(square, x)
}
