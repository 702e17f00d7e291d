package limb

import "math"

// longDivisor is the length from which math/big divides faster.
const longDivisor = 24

// DivRem divides the integer u by v, whose top bit must be set and which must
// exceed the top len(v) limbs of u. It sets q, of len(u)-len(v) limbs, to the
// quotient and the low len(v) limbs of u to the remainder; the rest of u is lost.
// No arguments may overlap. The method is Knuth's algorithm D.
func DivRem(q, u, v []Word) {
	n := len(v)
	switch {
	case n == 1:
		u[0] = DivWord(q, u[len(q)], u, v[0])
		return
	case n >= longDivisor:
		l := newLongOperands(u, v)
		l.z.QuoRem(&l.x, &l.y, &l.rem)
		setInt(q, &l.z)
		setInt(u[:n], &l.rem)
		longPool.Put(l)
		return
	}
	for j := len(q) - 1; j >= 0; j-- {
		digit := quotientDigit(u[j+n], u[j+n-1], u[j+n-2], v[n-1], v[n-2])
		if part := u[j : j+n]; SubMulWord(part, v, digit) > u[j+n] {
			digit--
			Add(part, part, v)
		}
		q[j] = digit
	}
}

// DivApprox is DivRem without the remainder, in half the time. The quotient is not
// below the true one rounded down, and is less than 1 + 2^-50 away from u/v.
//
// Error: a step leaves out only products of weight below B^(len(v)-1), which move
// the quotient up by less than 2/B. If what remains then reaches the shortened
// divisor, the rest of the true quotient is that close to all ones.
func DivApprox(q, u, v []Word) {
	n := len(v)
	if n < 3 || min(n, len(q)) >= 4*longDivisor {
		DivRem(q, u, v)
		return
	}
	for j := len(q) - 1; j >= 0; j-- {
		cut := max(0, n-2-j)
		part, short := u[j+cut:j+n], v[cut:]
		if u[j+n] == v[n-1] && Cmp(u[j+cut+1:j+n+1], short) >= 0 {
			for ; j >= 0; j-- {
				q[j] = math.MaxUint64
			}
			return
		}
		digit := quotientDigit(u[j+n], u[j+n-1], u[j+n-2], v[n-1], v[n-2])
		if SubMulWord(part, short, digit) > u[j+n] {
			digit--
			Add(part, part, short)
		}
		q[j] = digit
	}
}

// Quo divides fractions of n = len(z) limbs with x < y. It is off by less than 1.01 ulps.
func Quo(z, x, y []Word) {
	n := len(z)
	var buf [48]Word
	t := Scratch(buf[:], 3*n)
	u, v := t[:2*n], t[2*n:]
	zeros := int64(n*Bits - BitLen(y))
	Extract(u[n:], x, -zeros)
	Extract(v, y, -zeros)
	DivApprox(z, u, v)
}

// quotientDigit returns min(B-1, floor(u2:u1:u0 / v1:v0)) for u2 <= v1. It is
// the true digit of a longer division or one more.
func quotientDigit(u2, u1, u0, v1, v0 Word) Word {
	var q, rem, over Word
	if u2 < v1 {
		q, rem = div(u2, u1, v1)
	} else {
		q = math.MaxUint64
		rem, over = add(u1, v1, 0)
	}
	for over == 0 {
		if hi, lo := mul(q, v0); hi < rem || hi == rem && lo <= u0 {
			break
		}
		q--
		rem, over = add(rem, v1, 0)
	}
	return q
}

// SqrtRem sets s, of n limbs, to floor(sqrt(u)), where u has 2n limbs and one
// of its two top bits set. The remainder u - s² is left in the low n limbs of u
// and the returned bit; the rest of u is lost.
//
// The method is Zimmermann's (Karatsuba square root, 1999): the root s' of the
// top half, then q = (remainder:next limbs)/(2s'), then at most one correction.
func SqrtRem(s, u []Word) (top Word) {
	n := len(s)
	if n == 1 {
		s[0], top, u[0] = sqrtWord(u[1], u[0])
		return top
	}
	l := n / 2
	low, upper := s[:l], s[l:]
	rem := u[2*l : n+l]

	// Divide by s' in place of 2s', and halve. over is the quotient's limb above low.
	over := SqrtRem(upper, u[2*l:2*n])
	if over != 0 {
		Sub(rem, rem, upper)
	}
	if Cmp(rem, upper) >= 0 {
		Sub(rem, rem, upper)
		over++
	}
	DivRem(low, u[l:n+l], upper)
	if low[0]&1 != 0 {
		top = Add(u[l:n], u[l:n], upper)
	}
	Extract(low, low, 1)
	low[l-1] |= over << (Bits - 1)
	over >>= 1 // if 1, then q = B^l and low is zero

	square := u[n : n+2*l]
	Mul(square, low, low)
	top -= SubWord(u[2*l:n], Sub(u[:2*l], u, square)+over)
	over = AddWord(upper, over)
	if int64(top) < 0 { // (s-1)² = s² - 2s + 1
		top += AddMulWord(u[:n], s, 2) + 2*over - SubWord(u[:n], 1)
		SubWord(s, 1)
	}
	return top
}

// sqrtWord returns the root and remainder of hi:lo, for hi >= 2^62.
func sqrtWord(hi, lo Word) (root, remHi, remLo Word) {
	// A Newton step from any start is at least the root; the loop makes it exact.
	root = math.MaxUint64
	if guess := Word(int64(math.Sqrt(float64(int64(hi>>2)))*(1<<31))) << 2; guess > hi {
		q, _ := div(hi, lo, guess)
		root = guess>>1 + q>>1 // guess is even
	} else if hi < math.MaxUint64 {
		root = hi + (math.MaxUint64-hi)/2 + 1 // above (hi+B)/2 - 1, and sqrt((hi+1)·B) <= (hi+1+B)/2
	}
	for {
		sqHi, sqLo := mul(root, root)
		remLo, borrow := sub(lo, sqLo, 0)
		if remHi, borrow = sub(hi, sqHi, borrow); borrow == 0 {
			return root, remHi, remLo
		}
		root--
	}
}
