package bignum

import (
	"math"
	"strconv"

	"specverify/bignum/internal/limb"
)

const (
	// chunkDigits are peeled off a fraction at a time, which pays up to maxPeeledDigits.
	chunkDigits     = 18
	maxPeeledDigits = 1500
)

// peeledDecimal is [Ball.Decimal] for the usual case: moderate sizes, and a value that is clear
// of 0, of ties and of powers of ten. It multiplies the fraction by one power of ten after another.
//
// Error bound: those products are exact, so the last fraction is off by the radius of the first,
// with the bits that were cut from it, times 10^rest.
func (x Ball) peeledDecimal(digits int) (Decimal, bool) {
	if digits > maxPeeledDigits || absInt(x.exp) > 1<<16 || !x.isOrdinary() {
		return Decimal{}, false
	}
	exponent := int64(math.Floor(x.Log2() * digitsPerBit)) // if this is off, so is the count of digits
	first := min(digits, chunkDigits)
	if 0 <= exponent && exponent < int64(first) {
		first = int(exponent) + 1 // which needs no scaling
	}
	n := limb.Count(DigitsToBits(digits) + limb.Bits/2)
	if shift := int64(first-1) - exponent; shift != 0 {
		x = scaleByTen(x, shift, uint(n+1)*limb.Bits)
	}
	var stack scratch
	t, low := stack.take(n+1), -limb.Bits*int64(n)
	x.mid().fixed(t, low)
	var buf [128]byte
	text := strconv.AppendUint(buf[:0], uint64(t[n]), 10)
	if len(text) != first || t[n] == 0 || x.exp > limb.Bits {
		return Decimal{}, false
	}
	err := x.rad()
	if limb.HasBitsBelow(x.mid().mant(), low-x.mid().lowExp()) {
		err = err.AddUp(MagPow2(low))
	}
	for len(text) < digits {
		end, power := len(text), uint64(math.Pow10(min(digits-len(text), chunkDigits)))
		last := text[end-1] // makes room for a leading 1 that keeps the zeros
		text = strconv.AppendUint(text[:end-1], power+uint64(limb.MulWord(t[:n], t, word(power))), 10)
		text[end-1], err = last, err.MulUp(magUp(power, 0))
	}
	if int64(t[n-1]) < 0 {
		limb.Neg(t[:n], t)
		i := digits - 1
		for ; i >= 0 && text[i] == '9'; i-- {
			text[i] = '0'
		}
		if i < 0 {
			return Decimal{}, false
		}
		text[i]++
	}
	offset, _ := pack(&scratch{}, t[:n], low, false, n)
	if err = err.AddUp(offset.magUp()); !err.below(-1) || isPowerOfTen(text) {
		return Decimal{}, false
	}
	unit, ten := exponent-int64(digits-1), magUp(10, 0)
	if unit < 0 {
		ten = magOne.QuoUp(ten)
	}
	return Decimal{x.neg(), string(text), exponent, err.MulUp(ten.PowUp(absInt(unit))), Nearest}, true
}

// isPowerOfTen reports whether the digits are a 1 and then zeros.
func isPowerOfTen[T string | []byte](digits T) bool {
	for i := len(digits) - 1; i > 0; i-- {
		if digits[i] != '0' {
			return false
		}
	}
	return digits[0] == '1'
}
