package num

import "specverify/bignum"

// Complexify returns x as a complex Number, whose powers and logarithm are the
// principal ones even where x is negative.
func (a Arith) Complexify(x Number) Number {
	return Map(x, func(leaf Number) Number {
		if IsZero(leaf) {
			return leaf
		}
		return a.Complex(leaf)
	})
}

// componentwise applies a map that is linear over the reals but not holomorphic.
// The variables of Structures are real, so it acts on each leaf.
func (a Arith) componentwise(x Number, f func(z bignum.Complex) Number) Number {
	if a.Analytic && IsComplex(x) {
		return Indeterminate()
	}
	return Map(x, func(leaf Number) Number {
		if !leaf.IsFinite() {
			return Indeterminate()
		}
		return f(a.Complex(leaf))
	})
}

// Re returns the real part of x.
func (a Arith) Re(x Number) Number {
	if !IsComplex(x) {
		return x
	}
	return a.componentwise(x, func(z bignum.Complex) Number { return z.Re })
}

// Im returns the imaginary part of x.
func (a Arith) Im(x Number) Number {
	if !IsComplex(x) {
		return a.Mul(x, Exact{})
	}
	return a.componentwise(x, func(z bignum.Complex) Number { return z.Im })
}

// Conj returns the complex conjugate of x.
func (a Arith) Conj(x Number) Number {
	if !IsComplex(x) {
		return x
	}
	return a.componentwise(x, func(z bignum.Complex) Number { return z.Conj() })
}

// Modulus returns |x| for a complex x.
func (a Arith) Modulus(x Number) Number {
	if !IsComplex(x) {
		return a.Abs(x)
	}
	if z, ok := x.(bignum.Complex); ok && !a.Analytic {
		return z.Abs(a.Prec)
	}
	return a.Sqrt(a.Add(a.Sqr(a.Re(x)), a.Sqr(a.Im(x))))
}

// Arg returns the argument of x, in (-π, π].
func (a Arith) Arg(x Number) Number {
	if IsZero(x) {
		return undefined("0 has no argument")
	}
	if !IsComplex(x) && Err(x) == nil {
		sign, ok := a.SignOf(x)
		if !ok {
			return Indeterminate()
		}
		return a.Mul(a.Pi(), Ratio(int64(1-sign), 2))
	}
	if z, ok := x.(bignum.Complex); ok && !a.Analytic {
		return z.Arg(a.Prec)
	}
	return a.Im(a.Log(x))
}
