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
	divide(q, u, v, 0)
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
	divide(q, u, v, n-2)
}

// divide leaves the lowest max(0, spared-j) limbs of v out of step j. A digit comes from the top
// three limbs by Möller and Granlund's algorithm 5 (Improved division by invariant integers,
// 2011), and is then right or one too large.
func divide(q, u, v []Word, spared int) {
	n := len(v)
	v1, v0 := v[n-1], v[n-2]
	inverse := reciprocal(v1, v0)
	u2, u1 := u[len(q)+n-1], u[len(q)+n-2]
	for j := len(q) - 1; j >= 0; j-- {
		cut := max(0, spared-j)
		part, short := u[j+cut:j+n], v[cut:]
		low := len(part) - 2
		if u2 == v1 && u1 >= v0 { // the digit is B-1, or all the rest are
			if Cmp(u[j+cut+1:j+n+1], short) >= 0 {
				for ; j >= 0; j-- {
					q[j] = math.MaxUint64
				}
				return
			}
			SubMulWord(part, short, math.MaxUint64)
			q[j], u2, u1 = math.MaxUint64, part[low+1], part[low]
			continue
		}
		digit, fraction := mul(inverse, u2)
		fraction, carry := add(fraction, u1, 0)
		digit, _ = add(digit, u2, carry)
		t1, t0 := mul(digit, v0)
		r0, borrow := sub(part[low], v0, 0)
		r1, _ := sub(u1-digit*v1, v1, borrow)
		r0, borrow = sub(r0, t0, 0)
		r1, _ = sub(r1, t1, borrow)
		_, fits := sub(r1, fraction, 0) // digit+1 does, or else v goes back
		r0, carry = add(r0, v0&(fits-1), 0)
		r1, _ = add(r1, v1&(fits-1), carry)
		if digit += fits; r1 > v1 || r1 == v1 && r0 >= v0 {
			r0, borrow = sub(r0, v0, 0)
			r1, digit = r1-v1-borrow, digit+1
		}
		borrow = 0
		if low > 0 {
			r0, borrow = sub(r0, SubMulWord(part[:low], short, digit), 0)
			r1, borrow = sub(r1, 0, borrow)
		}
		if part[low], part[low+1] = r0, r1; borrow != 0 {
			digit--
			Add(part, part, short)
			r0, r1 = part[low], part[low+1]
		}
		q[j], u2, u1 = digit, r1, r0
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

// reciprocal returns floor((B³-1)/v1:v0) - B.
func reciprocal(v1, v0 Word) Word {
	q, rem := div(^v1, ^v0, v1)
	for over := Word(0); over == 0 && high(q, v0) > rem; q-- {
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
	over := sqrtUpper(upper, u, l)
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

// sqrtUpper finds the root s' of u without its 2l lowest limbs, and readies the remainder for a division
// by s' in place of 2s', whose quotient is then halved. It returns that quotient's limb above the l lowest.
func sqrtUpper(upper, u []Word, l int) (over Word) {
	rem := u[2*l:][:len(upper)]
	if over = SqrtRem(upper, u[2*l:]); over != 0 {
		Sub(rem, rem, upper)
	}
	if Cmp(rem, upper) >= 0 {
		Sub(rem, rem, upper)
		over++
	}
	return over
}

// SqrtApprox is SqrtRem without the remainder. Its root is at most 2 away from sqrt(u): the
// correction that it leaves out is 0 or 1, and the halved quotient too large by 0 or 1.
func SqrtApprox(s, u []Word) {
	n, l := len(s), len(s)/2
	if n == 1 {
		SqrtRem(s, u)
		return
	}
	low, upper := s[:l], s[l:]
	over := sqrtUpper(upper, u, l)
	DivApprox(low, u[l:n+l], upper)
	Extract(low, low, 1)
	low[l-1] |= over << (Bits - 1)
	if AddWord(upper, over>>1) != 0 { // then s' is all ones, the quotient at most 2B^l + 1, and low is 0
		SubWord(s, 1)
	}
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
