package bignum

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"specverify/bignum/internal/limb"
)

// A Rounding says how well a [Decimal] stands for the true value.
type Rounding int

// The roundings, from worst to best.
const (
	Uncertain  Rounding = iota // only the radius can be relied on
	WithinUnit                 // off by at most one unit of the last digit
	Nearest                    // the true value rounded to nearest, a tie to even
)

// A Decimal is a number as it is printed: ±d.ddd × 10^Exponent.
type Decimal struct {
	Negative bool
	Digits   string // significant digits, the first not 0; empty for zero
	Exponent int64
	Radius   Mag // the true value is within Radius of the printed one
	Rounding Rounding
}

// String prints every digit, trailing zeros too. It uses an exponent for a
// number below 1e-5, and for one whose digits end before the point.
func (d Decimal) String() string {
	if d.Digits == "" {
		return "0"
	}
	sign, point, suffix := "", int64(1), ""
	if d.Negative {
		sign = "-"
	}
	switch {
	case d.Exponent < -5:
		suffix = "e" + strconv.FormatInt(d.Exponent, 10)
	case d.Exponent >= int64(len(d.Digits)):
		suffix = "e+" + strconv.FormatInt(d.Exponent, 10)
	case d.Exponent < 0:
		return sign + "0.0000"[:1-d.Exponent] + d.Digits
	default:
		point += d.Exponent
	}
	if point == int64(len(d.Digits)) {
		return sign + d.Digits + suffix
	}
	return sign + d.Digits[:point] + "." + d.Digits[point:] + suffix
}

const digitsPerBit = math.Ln2 / math.Ln10

// DigitsToBits returns the number of bits that hold as much as these decimal digits.
func DigitsToBits(digits int) uint { return uint(math.Ceil(float64(digits) / digitsPerBit)) }

// exponentBelow returns k with 10^k <= 2^e, at most one less than the largest.
func exponentBelow(e int64) int64 {
	const log10Of2 = 0x4d104d427de7fbcc // times 2^64, rounded down
	if e < 0 {
		k, _ := bits.Mul64(absInt(e), log10Of2+1)
		return -int64(k) - 1
	}
	k, _ := bits.Mul64(uint64(e), log10Of2)
	return int64(k)
}

// newDecimal returns ±n·10^unit, where n has the given digits or is the next power of ten.
func newDecimal(n string, digits int, unit int64, neg bool) Decimal {
	return Decimal{Negative: neg, Digits: n[:digits], Exponent: unit + int64(len(n)) - 1}
}

// Decimal rounds x to a number of significant digits, at least 1, and says how
// certain they are. A ball that contains 0 gives zero, with a radius. The time
// hardly depends on the exponent.
func (x Ball) Decimal(digits int) Decimal {
	switch {
	case x.IsZero():
		return Decimal{Rounding: Nearest}
	case x.ContainsZero():
		return Decimal{Radius: x.AbsUpper()}
	}
	digits = max(digits, 1)
	if d, ok := x.peeledDecimal(digits); ok {
		return d
	}
	prec := max(DigitsToBits(digits), uint(x.mid().len())*limb.Bits) + limb.Bits/2
	half := one.Scale(-1)
	unit := exponentBelow(x.exp-1) - int64(digits-1)
	if x.exp > -1<<30 && x.exp < 1<<30 { // a closer guess, still not too high
		unit = int64(math.Floor(x.Log2()*digitsPerBit-1e-5)) - int64(digits-1)
	}
	for ; ; unit++ {
		scaled := scaleByTen(x.Abs(), -unit, prec)
		centre := scaled
		if x.AccurateBits() < limb.Bits/2 { // scaling may move a wide ball's midpoint below 10^(digits-1)
			centre = scaleByTen(x.Mid().Abs(), -unit, prec)
		}
		shifted := Add(centre.Mid(), half, prec+limb.Bits)
		n := shifted.mid().bigInt(0)
		if shifted.IsInteger() { // a tie
			n.SetBit(n, 0, 0)
		}
		text := n.Text(10)
		round := isPowerOfTen(text)
		if len(text) > digits && (len(text) > digits+1 || !round) {
			continue
		}
		d := newDecimal(text, digits, unit, x.neg())
		offset := Sub(scaled, FromBigInt(n), prec)
		size := offset.AbsUpper()
		var buf word
		d.Radius = scaleByTen(size.float(&buf, false).ball(), unit, roughPrec).AbsUpper()
		switch {
		case round && len(text) == digits && !AddInt(offset.Scale(5), 1, prec).IsPositive():
			// Below a power of ten the digits are finer, and may round otherwise.
		case size.below(-1) || offset.IsExact() || offset.Less(half) && half.Neg().Less(offset):
			d.Rounding = Nearest
			return d
		}
		if size.below(0) {
			d.Rounding = WithinUnit
		}
		return d
	}
}

// RatDecimal rounds r to a number of significant digits, at least 1. Its rounding
// is always [Nearest].
func RatDecimal(r *big.Rat, digits int) Decimal {
	digits = max(digits, 1)
	if d := FromRat(r, DigitsToBits(digits)+limb.Bits).Decimal(digits); d.Rounding == Nearest {
		return d
	}
	// r is at a tie or very near one, so at a good distance from a power of ten.
	unit := FromRat(r, DigitsToBits(digits)+limb.Bits).Decimal(digits+2).Exponent - int64(digits-1)
	num, den := new(big.Int).Abs(r.Num()), new(big.Int).Set(r.Denom())
	if power := new(big.Int).Exp(big.NewInt(10), big.NewInt(max(unit, -unit)), nil); unit < 0 {
		num.Mul(num, power)
	} else {
		den.Mul(den, power)
	}
	n, rem := num.QuoRem(num, den, new(big.Int))
	if side := rem.Lsh(rem, 1).Cmp(den); side > 0 || side == 0 && n.Bit(0) == 1 {
		n.Add(n, big.NewInt(1))
	}
	d := newDecimal(n.String(), digits, unit, r.Sign() < 0)
	d.Radius, d.Rounding = scaleByTen(one.Scale(-1), unit, roughPrec).AbsUpper(), Nearest
	return d
}

// String prints x rounded up to two digits, such as "4.1e-30".
func (x Mag) String() string {
	switch {
	case x.IsZero():
		return "0"
	case x.IsInf():
		return "inf"
	}
	for unit := exponentBelow(x.exp-1) - 1; ; unit++ {
		upper := scaleByTen(x.Ball(), -unit, 2*limb.Bits).Upper(limb.Bits)
		if n, _ := Floor(upper.Neg(), limb.Bits).Int64(); -n < 100 {
			return fmt.Sprintf("%d.%de%+d", -n/10, -n%10, unit+1)
		}
	}
}

// String prints x for people: an exact short number as it is, and otherwise an
// enclosure with the digits that mean something, such as "[3.14159 +/- 2.7e-6]".
func (x Ball) String() string {
	if !x.IsFinite() {
		return "[+/- inf]"
	}
	known := min(x.AccurateBits(), (x.mid().len()+1)*limb.Bits)
	d := x.Mid().Decimal(max(3, int(float64(known)*digitsPerBit)))
	if d.Radius.IsZero() {
		keep := len(strings.TrimRight(d.Digits, "0"))
		if d.Exponent < int64(len(d.Digits)) {
			keep = min(len(d.Digits), max(keep, int(d.Exponent)+1))
		}
		d.Digits = d.Digits[:keep]
	}
	if radius := d.Radius.AddUp(x.rad()); !radius.IsZero() {
		return fmt.Sprintf("[%v +/- %v]", d, radius)
	}
	return d.String()
}
