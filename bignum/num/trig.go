package num

import "specverify/bignum"

// swing returns the ball [-1, 1].
func swing() Number { return bignum.Ball{}.Widen(bignum.MagPow2(0)) }

// oscillating returns the sine and cosine of an x that runs off to infinity, where they have no series.
func (a Arith) oscillating(x Number) (sin, cos Number, ok bool) {
	if p, ok := x.(Periodic); ok {
		return p.SinCos(a)
	}
	return swing(), swing(), Unbounded(x) && plain(x)
}

// Sin returns the sine of x.
func (a Arith) Sin(x Number) Number {
	if kindOf(x) == structureKind {
		if sin, _, ok := a.oscillating(x); ok {
			return sin
		}
		return a.Apply(sinTaylor, x)
	}
	return a.scalar(x, Exact{}, bignum.Sin, bignum.Complex.Sin)
}

func sinTaylor(a Arith, at Number, n int) []Number {
	sin, cos := a.Sin(at), a.Cos(at)
	return a.fromDerivatives(n, sin, cos, a.Neg(sin), a.Neg(cos), sin)
}

// Cos returns the cosine of x.
func (a Arith) Cos(x Number) Number {
	if kindOf(x) == structureKind {
		if _, cos, ok := a.oscillating(x); ok {
			return cos
		}
		return a.Apply(func(a Arith, at Number, n int) []Number {
			return a.Differentiate(sinTaylor(a, at, n+1), 1)
		}, x)
	}
	return a.scalar(x, one, bignum.Cos, bignum.Complex.Cos)
}

// Tan returns the tangent of x.
func (a Arith) Tan(x Number) Number {
	if kindOf(x) == structureKind {
		return a.Apply(func(a Arith, at Number, n int) []Number {
			tan := a.Tan(at)
			return a.fromRiccati(n, tan, a.Add(one, a.Sqr(tan)), 1)
		}, x)
	}
	return a.scalar(x, Exact{}, bignum.Tan, bignum.Complex.Tan)
}

// Cot returns the cotangent of x.
func (a Arith) Cot(x Number) Number {
	switch {
	case IsZero(x):
		return undefined("cot has a pole at 0")
	case Vanishes(x):
		return a.Inv(a.Tan(x))
	case kindOf(x) == structureKind:
		return a.Apply(func(a Arith, at Number, n int) []Number {
			cot := a.Cot(at)
			return a.fromRiccati(n, cot, a.Neg(a.Add(one, a.Sqr(cot))), -1)
		}, x)
	}
	return a.scalar(x, nil, bignum.Cot, bignum.Complex.Cot)
}

// Atan returns the arctangent of x, principal if x is complex.
func (a Arith) Atan(x Number) Number {
	switch {
	case Unbounded(x):
		// atan x = ±π/2 - atan(1/x) on the half plane ±Re x > 0.
		if sign, ok := a.SignOf(x); ok {
			return a.Sub(a.Mul(a.Pi(), Ratio(int64(sign), 2)), a.Atan(a.Inv(x)))
		}
		return Indeterminate()
	case kindOf(x) == structureKind:
		return a.Apply(atanTaylor, x)
	}
	return a.scalar(x, Exact{}, bignum.Atan, bignum.Complex.Atan)
}

// atanTaylor integrates the series s of 1/(1+x²), for which (1+x²)s_j + 2x s_(j-1) + s_(j-2) = 0.
func atanTaylor(a Arith, at Number, n int) []Number {
	first := a.Inv(a.Add(one, a.Sqr(at)))
	slope := Repeat(first, n-1)
	for j := 1; j < len(slope); j++ {
		sum := a.Mul(a.Scale(at, 1), slope[j-1])
		if j > 1 {
			sum = a.Add(sum, slope[j-2])
		}
		slope[j] = a.Neg(a.Mul(sum, first))
	}
	return a.fromSlope(a.Atan(at), slope)
}

// Sinc returns sin(x)/x, and 1 at 0.
func (a Arith) Sinc(x Number) Number {
	switch {
	case Unbounded(x):
		return a.Quo(a.Sin(x), x)
	case kindOf(x) == structureKind:
		return a.Apply(sincTaylor, x)
	}
	return a.scalar(x, one, bignum.Sinc, bignum.Complex.Sinc)
}

func sincTaylor(a Arith, at Number, n int) []Number {
	if Norm(at).Cmp(bignum.MagPow2(1)) <= 0 {
		return a.fromDerivatives(n, a.Sinc(at), a.sincDerivatives(at, n-1)...)
	}
	// (x + t)·sinc(x + t) = sin(x + t), coefficient by coefficient.
	coeffs := sinTaylor(a, at, n)
	coeffs[0] = a.Sinc(at)
	for j := 1; j < n; j++ {
		coeffs[j] = a.Quo(a.Sub(coeffs[j], coeffs[j-1]), at)
	}
	return coeffs
}

// sincDerivatives returns the derivatives of orders 1 to count of sinc, for |x| <= 2.
//
// Derivative j is ∫₀¹ t^j cos(xt + jπ/2) dt = Σ_k cos((j+k)π/2)·x^k/(k!(j+k+1)).
// Error bound: from k = K >= 3 on, |x|^k/k! at least halves at each step, so the
// terms left out sum to at most 2|x|^K/K!.
func (a Arith) sincDerivatives(x Number, count int) []Number {
	small := Norm(x).Scale(-int64(a.Prec)).Max(Radius(x).Scale(-16))
	powers := []Number{one}
	for len(powers) <= 3 || Norm(powers[len(powers)-1]).Cmp(small) > 0 {
		powers = append(powers, a.Quo(a.Mul(powers[len(powers)-1], a.Round(x)), Int(int64(len(powers)))))
		if IsZero(x) {
			powers[len(powers)-1] = Exact{}
		}
	}
	last := len(powers) - 1
	derivatives := make([]Number, count)
	for j := 1; j <= count; j++ {
		var sum Number = Exact{}
		for k := j % 2; k < last; k += 2 {
			sum = a.Add(sum, a.Mul(powers[k], Ratio(int64(1-(j+k)%4), int64(j+k+1))))
		}
		if !IsZero(x) {
			sum = a.Add(sum, Noise(powers[last], bignum.MagPow2(1), IsComplex(x)))
		}
		derivatives[j-1] = sum
	}
	return derivatives
}
