package num

import (
	"math"
	"math/big"

	"specverify/bignum"
)

var half = Ratio(1, 2)

// Sqrt returns the square root of x, principal if x is complex.
func (a Arith) Sqrt(x Number) Number { return a.Pow(x, half) }

// PowInt returns x^n.
func (a Arith) PowInt(x Number, n int64) Number { return a.Pow(x, Int(n)) }

// Pow returns x^y, principal if x is complex. A negative real x needs an
// integer y, and 0^0 is 1. A rational power is exact where its value is rational.
func (a Arith) Pow(x, y Number) Number {
	switch {
	case max(kindOf(x), kindOf(y)) == failedKind:
		return failure(x, y)
	case y == Number(one):
		return x
	case IsZero(y) && x.IsFinite():
		return one
	case IsZero(x):
		return a.powerOfZero(y)
	case kindOf(y) >= complexKind:
		return a.varyingPower(x, y)
	}
	switch x := x.(type) {
	case Elementary:
		return x.Pow(a, y)
	case Structure:
		return a.Apply(PowTaylor(y), x)
	case bignum.Complex:
		if n, ok := smallInteger(y); ok {
			return x.PowInt(n, a.Prec)
		}
		if y == Number(half) {
			return x.Sqrt(a.Prec)
		}
		return x.PowReal(a.exponent(y), a.Prec)
	case Exact:
		if q, ok := y.(Exact); ok {
			if power, ok := a.exactPower(x, q); ok {
				return power
			}
		}
	}
	return a.realPower(x, y)
}

func (a Arith) powerOfZero(y Number) Number {
	switch sign, ok := a.SignOf(y); {
	case !ok:
		return Indeterminate()
	case sign < 0:
		return undefined("division by zero: 0 has no negative power")
	}
	return Exact{}
}

// varyingPower returns x^y for y complex or a Structure. A negative real x has
// powers only at the integers, so nothing can be said of it along such a y.
func (a Arith) varyingPower(x, y Number) Number {
	if n, ok := y.(Integer); ok {
		return a.integerPower(x, n)
	}
	if z, ok := x.(bignum.Complex); ok && IsScalar(y) {
		return z.Pow(a.Complex(y), a.Prec)
	}
	logarithm := a.Log(x)
	if Err(logarithm) != nil {
		return Indeterminate()
	}
	return a.Exp(a.Mul(y, logarithm))
}

// integerPower returns x^n, as (-1)^n·(-x)^n if x is negative.
func (a Arith) integerPower(x Number, n Integer) Number {
	exponent, sign := n.Parity()
	if s, _ := a.SignOf(x); s >= 0 {
		return a.Pow(x, exponent)
	}
	x = a.Neg(x)
	if x == Number(one) && exponent.IsFinite() {
		return sign
	}
	return a.Mul(sign, a.Pow(x, exponent))
}

// realPower returns x^y for real scalars.
func (a Arith) realPower(x, y Number) Number {
	if n, ok := smallInteger(y); ok {
		return bignum.PowInt(a.magnified(y).Ball(x), n, a.Prec)
	}
	exponent := a.exponent(y)
	base := a.magnified(exponent).Ball(x)
	if base.IsNegative() && excludesIntegers(y, exponent, a.Prec) {
		if y == Number(half) {
			return undefined("the square root of a negative number is not real")
		}
		return undefined("a negative number has no real power whose exponent is not an integer")
	}
	if y == Number(half) {
		return bignum.Sqrt(base, a.Prec)
	}
	return bignum.Pow(base, exponent, a.Prec)
}

// exponent returns a real y as a ball, which is exact if y is an integer.
func (a Arith) exponent(y Number) bignum.Ball {
	if q, ok := y.(Exact); ok && q.large != nil && q.IsInteger() {
		return bignum.FromBigInt(q.large.Num())
	}
	return a.Ball(y)
}

// magnified returns a with the extra bits that a factor of the size of x costs, if that is more than a few.
func (a Arith) magnified(x Number) Arith {
	var size float64
	switch x := x.(type) {
	case Exact:
		num, den := x.lengths()
		size = float64(num - den)
	case bignum.Ball:
		size = x.Log2()
	}
	if size > 8 && size < float64(a.integerBudget()) {
		return a.More(uint(size))
	}
	return a
}

func excludesIntegers(y Number, ball bignum.Ball, prec uint) bool {
	if q, ok := y.(Exact); ok {
		return !q.IsInteger()
	}
	floor := bignum.Floor(ball, prec)
	return floor.IsExact() && floor.Less(ball)
}

func smallInteger(y Number) (int64, bool) {
	switch y := y.(type) {
	case Exact:
		return y.Int64()
	case bignum.Ball:
		return y.Int64()
	}
	return 0, false
}

// exactPower returns x^y, for x other than 0, if it is rational and within its budget.
func (a Arith) exactPower(x, y Exact) (Exact, bool) {
	switch {
	case x == one:
		return one, true
	case x == one.Neg() && y.IsInteger():
		return Int(1 - 2*int64(y.rat().Num().Bit(0))), true
	case y.large != nil || x.Sign() < 0 && !y.IsInteger():
		return Exact{}, false
	}
	count, degree := max(y.num, -y.num), y.extra+1
	if y.num < 0 {
		x = x.inv()
	}
	num, den := x.lengths()
	if float64(num+den-1)*float64(count)/float64(degree) > float64(a.budget(x)) {
		return Exact{}, false
	}
	if x.large == nil && degree == 1 && int64(max(num, den))*count <= 62 {
		power := one
		for range count {
			power = Exact{num: power.num * x.num, extra: (power.extra+1)*(x.extra+1) - 1}
		}
		return power, true
	}
	if degree > 1 && int64(max(num, den)) <= degree {
		return Exact{}, false // below 2^degree only 1 is a perfect power
	}
	q, power := x.rat(), big.NewRat(1, 1)
	for _, part := range [][2]*big.Int{{power.Num(), q.Num()}, {power.Denom(), q.Denom()}} {
		root, ok := integerRoot(part[1], degree)
		if !ok {
			return Exact{}, false
		}
		part[0].Exp(root, big.NewInt(count), nil) // powers of coprime integers stay coprime
	}
	return adopt(power), true
}

// integerRoot returns the integer r with r^degree = n, if there is one.
// The rounded root is only a candidate: its power is compared with n.
func integerRoot(n *big.Int, degree int64) (*big.Int, bool) {
	if degree == 1 {
		return n, true
	}
	var root *big.Int
	if n.BitLen() <= 62 {
		root = big.NewInt(int64(math.Round(math.Pow(float64(n.Int64()), 1/float64(degree)))))
	} else {
		prec := uint(int64(n.BitLen())/degree) + 64
		estimate := bignum.Pow(bignum.FromBigInt(n), bignum.Ratio(1, degree, prec), prec)
		nearest := bignum.Floor(bignum.Add(estimate, half.ball(prec), prec).Mid(), prec)
		var ok bool
		if root, ok = nearest.BigInt(); !ok {
			return nil, false
		}
	}
	return root, new(big.Int).Exp(root, big.NewInt(degree), nil).Cmp(n) == 0
}

// PowTaylor returns the Taylor coefficients of x^y, binomial(y, j)·x^(y-j), for a real scalar y.
func PowTaylor(y Number) Taylor {
	return func(a Arith, at Number, n int) []Number {
		// Dividing the previous power by x is faster, but loose on a wide ball and impossible at 0.
		direct := n <= 3 && !IsComplex(at) || IsZero(at) || a.WithPrec(64).Complex(at).AccurateBits() < 20
		coeffs := make([]Number, n)
		var binomial, power, inverse Number = one, a.Pow(at, y), nil
		for j := range coeffs {
			if IsZero(binomial) && at.IsFinite() {
				coeffs[j] = Exact{}
				continue
			}
			exponent := a.Sub(y, Int(int64(j)))
			switch {
			case j == 0:
			case direct:
				power = a.Pow(at, exponent)
			case kindOf(at) != complexKind:
				power = a.Quo(power, at)
			case inverse == nil:
				inverse = a.Inv(at)
				fallthrough
			default:
				power = a.Mul(power, inverse)
			}
			coeffs[j] = a.Mul(binomial, power)
			binomial = a.Quo(a.Mul(binomial, exponent), Int(int64(j+1)))
		}
		return coeffs
	}
}
