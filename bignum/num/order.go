package num

import "specverify/bignum"

// The functions here are analytic piece by piece. Off the real axis the real
// part selects the piece, and a complex ball that meets a break is refused.

// SignOf returns the sign of the real part of x, if it is certain. It is 0 only for an exact 0.
func (a Arith) SignOf(x Number) (sign int, ok bool) {
	switch x := x.(type) {
	case Exact:
		return x.Sign(), true
	case Infinity:
		return int(x), true
	case Structure:
		return x.Sign(a)
	}
	switch z := a.Complex(x); {
	case !z.IsFinite():
		return 0, false
	case z.Re.IsPositive():
		return 1, true
	case z.Re.IsNegative():
		return -1, true
	default:
		return 0, z.IsZero()
	}
}

// Compare returns the sign of x - y, if it is certain.
func (a Arith) Compare(x, y Number) (sign int, ok bool) {
	left, _ := x.(Infinity)
	right, _ := y.(Infinity)
	if left != 0 || right != 0 {
		return max(-1, min(1, int(left-right))), (left != 0 || x.IsFinite()) && (right != 0 || y.IsFinite())
	}
	return a.SignOf(a.Sub(x, y))
}

// broken returns the Taylor of a function near a break: its value and any
// slopes given, and no further coefficient.
func broken(value func(Arith, Number) Number, slopes ...Number) Taylor {
	return func(a Arith, at Number, n int) []Number {
		coeffs := Repeat(Indeterminate(), n)
		if kindOf(at) <= realKind && at.IsFinite() {
			copy(coeffs, append([]Number{value(a, at)}, slopes...))
		}
		return coeffs
	}
}

// Abs returns |x| for real x; see Modulus for complex values.
// Across 0 its first derivative is enclosed by [-1, 1], which bounds every
// difference quotient, so that mean-value forms remain valid.
func (a Arith) Abs(x Number) Number {
	switch sign, ok := a.SignOf(x); {
	case ok && sign < 0:
		return a.Neg(x)
	case ok:
		return x
	case plain(x):
		return a.Mul(x, swing())
	}
	return a.Apply(broken(func(a Arith, at Number) Number { return a.Ball(at).Abs() }, swing()), x)
}

// Sign returns -1, 0 or 1 by the sign of a real x.
func (a Arith) Sign(x Number) Number {
	if sign, ok := a.SignOf(x); ok {
		return Int(int64(sign))
	}
	if plain(x) {
		return swing()
	}
	return a.Apply(broken(func(a Arith, at Number) Number { return bignum.Sign(a.Ball(at)) }), x)
}

// Floor returns the greatest integer not above a real x.
func (a Arith) Floor(x Number) Number {
	if q, ok := x.(Exact); ok {
		return q.Floor()
	}
	if kindOf(x) > realKind {
		if n, ok := a.constantFloor(x); ok {
			return n
		}
	}
	if plain(x) {
		return a.Sub(x, a.Hull(Exact{}, one))
	}
	return a.Apply(broken(func(a Arith, at Number) Number {
		floor := bignum.Floor(a.Ball(at), a.Prec)
		if floor.Log2() < float64(a.integerBudget()) {
			if n, ok := floor.BigInt(); ok {
				return FromBigInt(n)
			}
		}
		return floor
	}), x)
}

// constantFloor finds the integer n with n < Re x < n+1.
func (a Arith) constantFloor(x Number) (Number, bool) {
	centre := a.Complex(x).Re
	if !centre.IsFinite() {
		return nil, false
	}
	n := a.Floor(centre.Mid())
	above, aboveOK := a.Compare(x, n)
	below, belowOK := a.Compare(x, a.Add(n, one))
	return n, kindOf(n) == exactKind && aboveOK && belowOK && above > 0 && below < 0
}

// Min returns the lesser of the real x and y.
func (a Arith) Min(x, y Number) Number {
	switch sign, ok := a.Compare(x, y); {
	case ok && sign <= 0:
		return x
	case ok:
		return y
	case max(kindOf(x), kindOf(y)) == realKind:
		return bignum.Min(a.Ball(x), a.Ball(y), a.Prec)
	}
	return a.Scale(a.Sub(a.Add(x, y), a.Abs(a.Sub(x, y))), -1)
}

// Max returns the greater of the real x and y.
func (a Arith) Max(x, y Number) Number { return a.Neg(a.Min(a.Neg(x), a.Neg(y))) }

// Hull returns a Number that contains the segment from x to y, part by part.
func (a Arith) Hull(x, y Number) Number {
	switch max(kindOf(x), kindOf(y)) {
	case exactKind, realKind:
		return bignum.Hull(a.Ball(x), a.Ball(y), a.Prec)
	case complexKind:
		z, w := a.Complex(x), a.Complex(y)
		return bignum.Complex{Re: bignum.Hull(z.Re, w.Re, a.Prec), Im: bignum.Hull(z.Im, w.Im, a.Prec)}
	default:
		return a.Add(x, a.Mul(a.Sub(y, x), a.Hull(Exact{}, one)))
	}
}
