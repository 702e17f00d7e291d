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

// Scratch returns the first n limbs of buf, or n new ones if buf is too short.
// With buf on the stack, low precisions allocate nothing.
func Scratch(buf []Word, n int) []Word {
	if n <= len(buf) {
		return buf[:n]
	}
	return make([]Word, n)
}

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
func Add(z, x, y []Word) Word { return Word(addCarry(z, x, y, 0)) }

// Sub sets z = x - y on len(z) limbs and returns the borrow.
func Sub(z, x, y []Word) Word { return Word(subBorrow(z, x, y, 0)) }

// SubFrom sets the fraction z to x - z, for an x that is no longer, and returns the borrow.
func SubFrom(z, x []Word) Word {
	var borrow Word
	for len(z) > len(x) {
		z[0], borrow = sub(0, z[0], borrow)
		z = z[1:]
	}
	return Word(subBorrow(z, x, z, uint64(borrow)))
}

// Halve shifts z right by one bit, and the bit top in.
func Halve(z []Word, top Word) {
	n := len(z) - 1
	z[n] = Word(mulWord(z[:n], z[1:], 1<<(Bits-1), uint64(z[0]>>1))) | top<<(Bits-1)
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
func MulWord(z, x []Word, w Word) Word { return Word(mulWord(z, x, uint64(w), 0)) }

// AddMulWord adds x·w to z on len(z) limbs and returns the limb above them.
func AddMulWord(z, x []Word, w Word) Word { return Word(addMulWord(z, x, uint64(w), 0)) }

// SubMulWord subtracts x·w from z on len(z) limbs and returns the limb borrowed.
func SubMulWord(z, x []Word, w Word) Word { return Word(subMulWord(z, x, uint64(w), 0)) }

// addMulHigh adds floor(x·w/B) to z, which is a limb shorter than x, and returns the limb above.
func addMulHigh(z, x []Word, w Word) Word {
	return Word(addMulWord(z, x[1:], uint64(w), uint64(high(x[0], w))))
}

// subMulHigh subtracts floor(x·w/B) in the same way.
func subMulHigh(z, x []Word, w Word) Word {
	return Word(subMulWord(z, x[1:], uint64(w), uint64(high(x[0], w))))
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
	// Limb i of z is the high word of x[at+i]·scale and the low word of the next product.
	at, scale := (shift-1)>>6, Word(1)<<(-shift&63)
	var carry Word
	if uint64(at) < uint64(len(x)) {
		carry = high(x[at], scale)
	}
	at++
	if at <= -int64(len(z)) || at > int64(len(x)) {
		clear(z)
		return
	}
	if at < -2 {
		clear(z[:-at])
		z, at = z[-at:], 0
	}
	for ; at < 0; at++ {
		z[0], z = 0, z[1:]
	}
	n := min(len(z), len(x)-int(at))
	carry = Word(mulWord(z[:n], x[at:], uint64(scale), uint64(carry)))
	for i := n; i < len(z); i++ {
		z[i], carry = carry, 0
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
	n := min(len(x), len(z))
	copy(z[len(z)-n:], x[len(x)-n:])
	clear(z[:len(z)-n])
}
