// Package limb holds the fixed-point kernels beneath bignum.
//
// A number is a slice of 64-bit words, least significant first, read either as
// an integer or as a fraction: with B = 2^64, n limbs holding the integer X
// stand for X/B^n in [0, 1), and one ulp is B^-n. The top k limbs of a fraction,
// x[len(x)-k:], are the same number truncated to k limbs.
//
// Results go into the first argument, which may be one of the operands unless a
// comment says otherwise. No function keeps an argument, so buffers may live on
// the caller's stack. Only 64-bit targets are supported.
package limb

import (
	"math/big"
	"math/bits"
)

// Word is one limb.
type Word = big.Word

// Bits is the size of a limb.
const Bits = 64

// The build fails here on a 32-bit target.
const _ = uint(bits.UintSize - Bits)

// Count returns the number of limbs that hold prec bits, at least one.
func Count(prec uint) int { return max(1, int((prec+Bits-1)/Bits)) }

func add(x, y, carry Word) (sum, carryOut Word) {
	s, c := bits.Add64(uint64(x), uint64(y), uint64(carry))
	return Word(s), Word(c)
}

func sub(x, y, borrow Word) (diff, borrowOut Word) {
	d, b := bits.Sub64(uint64(x), uint64(y), uint64(borrow))
	return Word(d), Word(b)
}

func mul(x, y Word) (hi, lo Word) {
	h, l := bits.Mul64(uint64(x), uint64(y))
	return Word(h), Word(l)
}

func high(x, y Word) Word {
	hi, _ := mul(x, y)
	return hi
}

func div(hi, lo, y Word) (quo, rem Word) {
	q, r := bits.Div64(uint64(hi), uint64(lo), uint64(y))
	return Word(q), Word(r)
}

// Add sets z = x + y on len(z) limbs and returns the carry.
func Add(z, x, y []Word) (carry Word) {
	x, y = x[:len(z)], y[:len(z)]
	i := 0
	for ; i < len(z)-3; i += 4 {
		a, c := add(x[i], y[i], carry)
		b, c := add(x[i+1], y[i+1], c)
		d, c := add(x[i+2], y[i+2], c)
		z[i+3], carry = add(x[i+3], y[i+3], c)
		z[i], z[i+1], z[i+2] = a, b, d
	}
	for ; i < len(z); i++ {
		z[i], carry = add(x[i], y[i], carry)
	}
	return carry
}

// Sub sets z = x - y on len(z) limbs and returns the borrow.
func Sub(z, x, y []Word) (borrow Word) {
	x, y = x[:len(z)], y[:len(z)]
	i := 0
	for ; i < len(z)-3; i += 4 {
		a, c := sub(x[i], y[i], borrow)
		b, c := sub(x[i+1], y[i+1], c)
		d, c := sub(x[i+2], y[i+2], c)
		z[i+3], borrow = sub(x[i+3], y[i+3], c)
		z[i], z[i+1], z[i+2] = a, b, d
	}
	for ; i < len(z); i++ {
		z[i], borrow = sub(x[i], y[i], borrow)
	}
	return borrow
}

// AddWord adds w to z and returns the carry.
func AddWord(z []Word, w Word) Word {
	for i := 0; i < len(z) && w != 0; i++ {
		z[i], w = add(z[i], w, 0)
	}
	return w
}

// SubWord subtracts w from z and returns the borrow.
func SubWord(z []Word, w Word) Word {
	for i := 0; i < len(z) && w != 0; i++ {
		z[i], w = sub(z[i], w, 0)
	}
	return w
}

// Neg sets z = -x modulo B^len(z): for a fraction other than 0, z = 1 - x.
func Neg(z, x []Word) {
	var borrow Word
	for i, w := range x[:len(z)] {
		z[i], borrow = sub(0, w, borrow)
	}
}

// MulWord sets z = x·w on len(z) limbs and returns the limb above them.
func MulWord(z, x []Word, w Word) (carry Word) {
	for i, v := range x[:len(z)] {
		hi, lo := mul(v, w)
		lo, c := add(lo, carry, 0)
		carry, _ = add(hi, 0, c)
		z[i] = lo
	}
	return carry
}

// AddMulWord adds x·w to z on len(z) limbs and returns the limb above them.
func AddMulWord(z, x []Word, w Word) Word { return addMulWord(z, x, w, 0) }

// addMulWord adds x·w + carry to z. x may be z moved down by whole limbs.
func addMulWord(z, x []Word, w, carry Word) Word {
	x = x[:len(z)]
	i := 0
	for ; i < len(z)-1; i += 2 {
		h0, l0 := mul(x[i], w)
		h1, l1 := mul(x[i+1], w)
		l0, c := add(l0, z[i], 0)
		l1, c = add(l1, z[i+1], c)
		h1, _ = add(h1, 0, c)
		l0, c = add(l0, carry, 0)
		l1, c = add(l1, h0, c)
		carry, _ = add(h1, 0, c)
		z[i], z[i+1] = l0, l1
	}
	if i < len(z) {
		hi, lo := mul(x[i], w)
		lo, c := add(lo, z[i], 0)
		hi, _ = add(hi, 0, c)
		z[i], c = add(lo, carry, 0)
		carry, _ = add(hi, 0, c)
	}
	return carry
}

// SubMulWord subtracts x·w from z on len(z) limbs and returns the limb borrowed.
func SubMulWord(z, x []Word, w Word) Word { return subMulWord(z, x, w, 0) }

// subMulWord subtracts x·w + borrow from z.
func subMulWord(z, x []Word, w, borrow Word) Word {
	x = x[:len(z)]
	i := 0
	for ; i < len(z)-1; i += 2 {
		h0, l0 := mul(x[i], w)
		h1, l1 := mul(x[i+1], w)
		l0, c := add(l0, borrow, 0)
		l1, c = add(l1, h0, c)
		h1, _ = add(h1, 0, c)
		l0, c = sub(z[i], l0, 0)
		l1, c = sub(z[i+1], l1, c)
		borrow = h1 + c
		z[i], z[i+1] = l0, l1
	}
	if i < len(z) {
		hi, lo := mul(x[i], w)
		lo, c := add(lo, borrow, 0)
		hi, _ = add(hi, 0, c)
		z[i], c = sub(z[i], lo, 0)
		borrow = hi + c
	}
	return borrow
}

// DivWord divides top·B^len(z) + x by w > top. It sets z to the quotient and
// returns the remainder.
func DivWord(z []Word, top Word, x []Word, w Word) Word {
	x = x[:len(z)]
	for i := len(z) - 1; i >= 0; i-- {
		z[i], top = div(top, x[i], w)
	}
	return top
}

// Extract sets z = floor(x / 2^shift) modulo B^len(z), for a shift of any sign
// and size. z must not overlap x, unless they start together and shift >= 0.
func Extract(z, x []Word, shift int64) {
	at, s := shift>>6, uint(shift&63)
	var low Word
	if uint64(at) < uint64(len(x)) {
		low = x[at]
	}
	for i := range z {
		var next Word
		if at++; uint64(at) < uint64(len(x)) {
			next = x[at]
		}
		z[i] = low>>s | next<<1<<(63-s)
		low = next
	}
}

// HasBitsBelow reports whether Extract with this shift drops a set bit of x.
func HasBitsBelow(x []Word, shift int64) bool {
	if shift <= 0 {
		return false
	}
	at := shift >> 6
	if at >= int64(len(x)) {
		return !IsZero(x)
	}
	return x[at]&(1<<(shift&63)-1) != 0 || !IsZero(x[:at])
}

// IsZero reports whether every limb is zero.
func IsZero(x []Word) bool {
	for _, w := range x {
		if w != 0 {
			return false
		}
	}
	return true
}

// BitLen returns the length in bits of the integer x.
func BitLen(x []Word) int {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != 0 {
			return i*Bits + bits.Len64(uint64(x[i]))
		}
	}
	return 0
}

// Cmp compares two numbers of the same length.
func Cmp(x, y []Word) int {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != y[i] {
			if x[i] < y[i] {
				return -1
			}
			return 1
		}
	}
	return 0
}

// SetFraction sets the fraction z to the fraction x, truncated or padded.
func SetFraction(z, x []Word) {
	shift := len(x) - len(z)
	for i := range z {
		if j := i + shift; j >= 0 {
			z[i] = x[j]
		} else {
			z[i] = 0
		}
	}
}
