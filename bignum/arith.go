package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// Add returns x + y.
func Add(x, y Ball, prec uint) Ball { return addBalls(nil, x, y, prec) }

// Sub returns x - y.
func Sub(x, y Ball, prec uint) Ball { return addBalls(nil, x, y.Neg(), prec) }

// addExactly is [addBalls] for all operands. It rounds the exact sum of the midpoints.
func addExactly(buf *scratch, x, y Ball, prec uint) Ball {
	mid, err := addFloats(buf, x.mid(), y.mid(), limb.Count(prec))
	z := newBall(mid, x.rad().term().plus(y.rad().term()).plus(err.term()).mag())
	if z.nearZero() && !x.straddles() && !y.straddles() && x.mid().sign()*y.mid().sign() >= 0 {
		return span{near: x.AbsLower().AddDown(y.AbsLower()), far: x.AbsUpper().AddUp(y.AbsUpper()), neg: mid.neg()}.ball()
	}
	return z
}

// Mul returns x·y.
//
// Error bound: |(a+s)(b+t) - ab| <= |a|·|t| + |b|·|s| + |s|·|t|.
func Mul(x, y Ball, prec uint) Ball { return mulBalls(nil, x, y, prec) }

// mulWide is [mulBalls] for all operands.
func mulWide(buf *scratch, x, y Ball, prec uint) Ball {
	if x.isWide() || y.isWide() {
		if !x.IsFinite() || !y.IsFinite() {
			return Indeterminate()
		}
		if needsSpans(x, y) {
			return x.span().mul(y.span()).ball()
		}
	}
	spread := productSpread(x, y) // first, as buf may hold x
	mid, err := mulFloats(buf, x.mid(), y.mid(), prec)
	return newBall(mid, spread.plus(err).mag())
}

// needsSpans reports whether a product of midpoints would overestimate, or lose a sign.
func needsSpans(x, y Ball) bool {
	return x.isWide() && y.isWide() || x.nearZero() && !x.straddles() || y.nearZero() && !y.straddles()
}

// productSpread bounds the distance of x·y from the product of the midpoints.
func productSpread(x, y Ball) magSum {
	r, s := x.rad(), y.rad()
	return newMagSum(x.mid().leadUp()*s.man, x.exp+s.exp-2*magBits).
		plus(newMagSum(y.mid().leadUp()*r.man, y.exp+r.exp-2*magBits)).
		plus(newMagSum(r.man*s.man, r.exp+s.exp-2*magBits))
}

// Sqr returns x², which is non-negative.
func Sqr(x Ball, prec uint) Ball {
	if x.isWide() {
		near, far := x.AbsLower(), x.AbsUpper()
		return span{near: near.MulDown(near), far: far.MulUp(far)}.ball()
	}
	return mulBalls(nil, x, x, prec)
}

// Quo returns x/y, which is indeterminate if y contains 0.
//
// Error bound: |(a+s)/(b+t) - a/b| <= (|s| + |a/b|·|t|) / (|b|-|t|).
func Quo(x, y Ball, prec uint) Ball {
	switch {
	case x.isOrdinary() && y.isOrdinary():
		return quoNarrow(x, y, prec)
	case !x.IsFinite() || y.ContainsZero():
		return Indeterminate()
	case x.IsZero():
		return x
	case y.isWide() || needsSpans(x, y):
		return x.span().quo(y.span()).ball()
	}
	mid, err := quoFloats(nil, x.mid(), y.mid(), limb.Count(prec), false)
	// |a/b| is at most the next 30-bit number above the quotient.
	r, s := x.rad(), y.rad()
	spread := newMagSum((mid.leadUp()+uint64(min(mid.len(), 1)))*s.man, mid.exp+s.exp-2*magBits).plus(r.term())
	return newBall(mid, spread.mag().QuoUp(y.mid().magDown().SubDown(s)).AddUp(err))
}

// Inv returns 1/x.
func Inv(x Ball, prec uint) Ball { return Quo(one, x, prec) }

// AddInt returns x + n.
func AddInt(x Ball, n int64, prec uint) Ball {
	var buf word
	return addBalls(nil, x, wordFloat(&buf, absInt(n), 0, n < 0).ball(), prec)
}

// MulInt returns x·n.
func MulInt(x Ball, n int64, prec uint) Ball {
	var buf word
	return mulBalls(nil, x, wordFloat(&buf, absInt(n), 0, n < 0).ball(), prec)
}

// QuoInt returns x/n.
func QuoInt(x Ball, n int64, prec uint) Ball {
	var buf word
	return Quo(x, wordFloat(&buf, absInt(n), 0, n < 0).ball(), prec)
}

// Sqrt returns the square root of x, which must be non-negative.
//
// Error bound: |sqrt(t) - sqrt(m)| = |t-m| / (sqrt(t) + sqrt(m)) <= r·sqrt(m) / (2(m-r)).
func Sqrt(x Ball, prec uint) Ball {
	switch {
	case !x.IsNonNegative():
		return Indeterminate()
	case x.IsZero():
		return x
	case x.isWide():
		return span{near: x.AbsLower().SqrtDown(), far: x.AbsUpper().SqrtUp()}.ball()
	}
	mid, err := sqrtFloat(x.mid(), limb.Count(prec), x.IsExact())
	if x.IsExact() {
		return mid.within(err)
	}
	slope := int64(mid.leadUp()+1)*x.inverseLead()>>(magBits+1) + 1
	return mid.within(sumAtDepths(mid.exp, int64(x.rad().man)*slope, x.depth(), 0, farBelow, 0, farBelow).AddUp(err))
}

// PowInt returns x^n. The power 0 of any finite x is 1.
func PowInt(x Ball, n int64, prec uint) Ball {
	switch {
	case !x.IsFinite():
		return x
	case n == 0:
		return one
	case n == 2:
		return Sqr(x, prec)
	}
	k := absInt(n)
	length := bits.Len64(k)
	if k > 1 && x.radiusAbove(wideBits+int64(length)) {
		if n&1 == 0 {
			x = x.Abs()
		}
		if n < 0 && x.ContainsZero() {
			return Indeterminate()
		}
		return byEnds(x, prec, func(t Ball, prec uint) Ball { return PowInt(t, n, prec) })
	}
	work := prec + uint(length) + 4
	if n < 0 && x.exp > MaxExponent>>min(length, 62) { // x^k might overflow
		x, n = Inv(x, work), 1
	}
	z := x
	for i := length - 2; i >= 0; i-- {
		if z = Sqr(z, work); k>>i&1 != 0 {
			z = Mul(z, x, work)
		}
	}
	if n < 0 {
		return Inv(z, prec)
	}
	return z.Round(prec)
}
