package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// The four operations and the root on exact numbers. Each returns its result and
// a bound on the error.

// addFloats returns x + y, rounded toward zero to n limbs.
func addFloats(buf *scratch, x, y float, n int) (float, Mag) {
	if x.isZero() || x.exp < y.exp && !y.isZero() {
		x, y = y, x
	}
	if y.isZero() {
		z, err := x.truncate(n)
		return z.copyTo(buf), err
	}
	nx, ys, gap := x.len(), y.mant(), x.exp-y.exp
	if far := limb.Bits * int64(max(nx, n)+1); gap > far {
		ys, gap = ys[len(ys)-1:], far // down there, any y rounds the same way
	}
	// The exact sum has w limbs below 2^x.exp, and one above.
	w := max(nx, len(ys)+int((gap+limb.Bits-1)>>6))
	var stack scratch
	t := stack.take(w + 1)
	copy(t[w-nx:], x.mant())
	offset := limb.Bits*(w-len(ys)) - int(gap)
	part, above, scale := t[offset>>6:][:len(ys)], t[offset>>6+len(ys):], word(1)<<(offset&63)
	neg := x.neg()
	if neg == y.neg() {
		limb.AddWord(above, limb.AddMulWord(part, ys, scale))
	} else if limb.SubWord(above, limb.SubMulWord(part, ys, scale)) != 0 {
		limb.Neg(t, t)
		neg = !neg
	}
	return pack(buf, t, x.exp-limb.Bits*int64(w), neg, n)
}

// rawProduct returns t with t·2^low <= |x·y| <= (t + ulps)·2^low, to prec bits.
// Neither factor may be zero. low + 64·len(t) is the sum of their exponents.
func rawProduct(buf *scratch, x, y float, prec uint) (t []word, low int64, ulps uint64) {
	xs, ys := x.mant(), y.mant()
	n, nx, ny := limb.Count(prec), len(xs), len(ys)
	if nx+ny <= max(n+1, 3) || min(nx, ny) <= n/3 { // the product may fit, or is cheap
		t = buf.take(nx + ny)
		limb.Mul(t, xs, ys)
		return t, x.exp + y.exp - limb.Bits*int64(nx+ny), 0
	}
	m := productLimbs(prec)
	t = buf.take(m)
	if ny >= m {
		limb.MulHigh(t, x.leading(t), ys[ny-m:])
	} else {
		var other scratch
		limb.MulHigh(t, x.leading(t), y.leading(other.take(m)))
	}
	return t, x.exp + y.exp - limb.Bits*int64(m), uint64(m + 2)
}

// productLimbs is the length m of a high product for prec bits. Cutting the factors
// to it loses under 2 ulps, and MulHigh under m.
func productLimbs(prec uint) int { return limb.Count(prec + uint(bits.Len(prec/limb.Bits+3))) }

// mulFloats returns x·y to prec bits.
func mulFloats(buf *scratch, x, y float, prec uint) (float, magSum) {
	if x.isZero() || y.isZero() {
		return float{}, noSpread
	}
	var stack scratch
	t, low, ulps := rawProduct(&stack, x, y, prec)
	z, err := pack(buf, t, low, x.size^y.size < 0, limb.Count(prec))
	return z, ulpsTerm(ulps, low).plus(err.term())
}

// quoFloats returns x/y to n limbs, for y other than 0. It finds an exact
// quotient only if asked to, as that costs twice as much.
func quoFloats(buf *scratch, x, y float, n int, exactly bool) (float, Mag) {
	if x.isZero() {
		return float{}, Mag{}
	}
	xs, ys := x.mant(), y.mant()
	// The numerator is x/2 or x, whichever puts the quotient in [1/2, 1).
	var half int64
	if cmpMantissas(xs, ys) >= 0 {
		half = 1
	}
	exp := half + x.exp - y.exp
	var stack [2 * len(scratch{})]word
	u, q := limb.Scratch(stack[:], n+len(ys)), buf.take(n)
	shift := limb.Bits*int64(len(xs)-len(u)) + half
	limb.Extract(u, xs, shift)
	err := ulp(exp, n)
	if exactly && len(ys) <= len(xs) || len(ys) <= 2 {
		if limb.DivRem(q, u, ys); limb.IsZero(u[:len(ys)]) && !limb.HasBitsBelow(xs, shift) {
			err = Mag{}
		}
	} else {
		limb.DivApprox(q, u, ys)
		err = err.Scale(1)
	}
	return newFloat(q, exp, x.size^y.size < 0), err
}

// sqrtFloat returns the square root of x > 0 to n limbs. It finds an exact root only if asked to.
func sqrtFloat(x float, n int, exactly bool) (float, Mag) {
	var stack [2 * len(scratch{})]word
	u, root := limb.Scratch(stack[:], 2*n), make([]word, n)
	odd := x.exp & 1
	shift := limb.Bits*int64(x.len()-2*n) + odd
	limb.Extract(u, x.mant(), shift)
	if !exactly && n > 2 {
		limb.SqrtApprox(root, u)
		z := newFloat(root, (x.exp+odd)/2, false)
		return z, ulp(z.exp+2, n) // cutting x moves the root by far less than an ulp
	}
	inexact := limb.SqrtRem(root, u) != 0 || !limb.IsZero(u[:n]) || limb.HasBitsBelow(x.mant(), shift)
	z := newFloat(root, (x.exp+odd)/2, false)
	if inexact {
		return z, ulp(z.exp, n)
	}
	return z, Mag{}
}
