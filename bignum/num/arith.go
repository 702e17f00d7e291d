package num

import "specverify/bignum"

var one, minusOne = Int(1), Int(-1)

// Pi returns π.
func (a Arith) Pi() Number { return bignum.Pi(a.Prec) }

// balls picks out the commonest case.
func balls(x, y Number) (p, q bignum.Ball, ok bool) {
	p, left := x.(bignum.Ball)
	q, right := y.(bignum.Ball)
	return p, q, left && right
}

// Add returns x + y.
func (a Arith) Add(x, y Number) Number {
	if p, q, ok := balls(x, y); ok {
		return bignum.Add(p, q, a.Prec)
	}
	kx, ky := kindOf(x), kindOf(y)
	if kx < ky {
		x, y, kx, ky = y, x, ky, kx
	}
	switch kx {
	case exactKind:
		return a.keep(x.(Exact).Add(y.(Exact)))
	case realKind:
		if y == Number(Exact{}) {
			return x
		}
		return bignum.Add(x.(bignum.Ball), a.Ball(y), a.Prec)
	case complexKind:
		z := x.(bignum.Complex)
		if ky < complexKind && y.IsFinite() {
			return bignum.Complex{Re: bignum.Add(z.Re, a.Ball(y), a.Prec), Im: z.Im}
		}
		return z.Add(a.Complex(y), a.Prec)
	case structureKind:
		outer, other := outermost(x, y)
		if IsZero(other) {
			return outer
		}
		return outer.Add(a, other)
	default:
		return failure(x, y)
	}
}

// Sub returns x - y.
func (a Arith) Sub(x, y Number) Number {
	switch kx, ky := kindOf(x), kindOf(y); {
	case max(kx, ky) == realKind:
		return bignum.Sub(a.Ball(x), a.Ball(y), a.Prec)
	case kx == complexKind && ky == complexKind:
		return x.(bignum.Complex).Sub(y.(bignum.Complex), a.Prec)
	}
	return a.Add(x, a.Neg(y))
}

// Neg returns -x.
func (a Arith) Neg(x Number) Number {
	switch x := x.(type) {
	case bignum.Ball:
		return x.Neg()
	case Exact:
		return x.Neg()
	case bignum.Complex:
		return x.Neg()
	case Infinity:
		return -x
	case Structure:
		return x.Map(a.Neg)
	}
	return x
}

// Mul returns x·y. An Exact 0 times anything finite is an Exact 0.
func (a Arith) Mul(x, y Number) Number {
	if p, q, ok := balls(x, y); ok {
		return bignum.Mul(p, q, a.Prec)
	}
	if kindOf(x) < kindOf(y) {
		x, y = y, x
	}
	if q, ok := y.(Exact); ok && kindOf(x) != failedKind {
		if q == one {
			return x
		}
		if q == minusOne {
			return a.Neg(x)
		}
		if q.Sign() == 0 && x.IsFinite() {
			return y
		}
	}
	switch kindOf(x) {
	case exactKind:
		return a.keep(x.(Exact).Mul(y.(Exact)))
	case realKind:
		return bignum.Mul(x.(bignum.Ball), a.Ball(y), a.Prec)
	case complexKind:
		if w, ok := y.(bignum.Complex); ok {
			return x.(bignum.Complex).Mul(w, a.Prec)
		}
		return x.(bignum.Complex).MulReal(a.Ball(y), a.Prec)
	case structureKind:
		outer, other := outermost(x, y)
		return outer.Mul(a, other)
	default:
		return failure(x, y)
	}
}

// Quo returns x/y.
func (a Arith) Quo(x, y Number) Number {
	if k := max(kindOf(x), kindOf(y)); !IsZero(x) && !IsZero(y) {
		if k == realKind {
			return bignum.Quo(a.Ball(x), a.Ball(y), a.Prec)
		}
		if k == complexKind {
			return a.Complex(x).Quo(a.Complex(y), a.Prec)
		}
	}
	return a.Mul(x, a.Inv(y))
}

// Inv returns 1/x.
func (a Arith) Inv(x Number) Number {
	if IsZero(x) {
		return undefined("division by zero")
	}
	switch x := x.(type) {
	case bignum.Ball:
		return bignum.Inv(x, a.Prec)
	case Exact:
		return x.inv()
	case bignum.Complex:
		return x.Inv(a.Prec)
	}
	return a.PowInt(x, -1)
}

// Sqr returns x², which unlike x·x is never negative on a real ball.
func (a Arith) Sqr(x Number) Number {
	switch x := x.(type) {
	case bignum.Ball:
		return bignum.Sqr(x, a.Prec)
	case bignum.Complex:
		return x.Sqr(a.Prec)
	case Structure:
		return a.PowInt(x, 2)
	}
	return a.Mul(x, x)
}

// Scale returns x·2^e.
func (a Arith) Scale(x Number, e int64) Number {
	switch x := x.(type) {
	case bignum.Ball:
		return x.Scale(e)
	case bignum.Complex:
		return x.Scale(e)
	}
	return a.Mul(x, a.PowInt(Int(2), e))
}

// Sum returns the sum of xs.
func (a Arith) Sum(xs ...Number) Number { return fold(a.Add, Exact{}, xs) }

// Product returns the product of xs.
func (a Arith) Product(xs ...Number) Number { return fold(a.Mul, one, xs) }

func fold(op func(x, y Number) Number, empty Number, xs []Number) Number {
	if len(xs) == 0 {
		return empty
	}
	result := xs[0]
	for _, x := range xs[1:] {
		result = op(result, x)
	}
	return result
}

// Dot returns Σ xs[i]·ys[i]. Products of real balls are summed without intermediate results.
func (a Arith) Dot(xs, ys []Number) Number {
	var stack [2][dotChunk]bignum.Ball
	var sum Number = Exact{}
	left, right := stack[0][:0], stack[1][:0]
	for i, x := range xs {
		p, q, ok := balls(x, ys[i])
		if y := ys[i]; !ok {
			if max(kindOf(x), kindOf(y)) != realKind || IsZero(x) || IsZero(y) {
				sum = a.Add(sum, a.Mul(x, y))
				continue
			}
			p, q = a.Ball(x), a.Ball(y)
		}
		if len(left) == dotChunk {
			sum, left, right = a.Add(sum, bignum.Dot(left, right, a.Prec)), left[:0], right[:0]
		}
		left, right = append(left, p), append(right, q)
	}
	if len(left) == 0 {
		return sum
	}
	return a.Add(sum, bignum.Dot(left, right, a.Prec))
}

// dotChunk is the number of terms that fit on the stack at little cost.
const dotChunk = 16

// Horner returns Σ coeffs[j]·x^j.
func (a Arith) Horner(coeffs []Number, x Number) Number {
	var sum Number = Exact{}
	for j := len(coeffs) - 1; j >= 0; j-- {
		sum = a.Add(a.Mul(sum, x), coeffs[j])
	}
	return sum
}
