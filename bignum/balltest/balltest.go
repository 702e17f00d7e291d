// Package balltest draws random balls, and points in them, for testing code that
// is built on bignum. It favours the values at which such code goes wrong.
package balltest

import (
	"math"
	"math/big"
	"math/rand/v2"

	"specverify/bignum"
)

// exact is a precision at which all the sums here are exact.
const exact = 1 << 16

// Mantissa returns a number in [1/2, 1) of at most this many bits. Half the time
// it has long runs of zeros and ones, which set off long carries.
func Mantissa(rng *rand.Rand, bits uint) bignum.Ball {
	words := make([]big.Word, bits/64+1)
	runs := rng.IntN(2) == 0
	for i := range words {
		words[i] = big.Word(rng.Uint64())
		if runs {
			words[i] = []big.Word{0, math.MaxUint64, words[i] >> rng.IntN(64), math.MaxUint64 << rng.IntN(64)}[rng.IntN(4)]
		}
	}
	n := new(big.Int).SetBits(words)
	n.Rsh(n, uint(64*len(words))-bits)
	return bignum.FromBigInt(n.SetBit(n, int(bits-1), 1)).Scale(-int64(bits))
}

// Point returns an exact number with up to about twice prec bits: an ordinary one,
// a tiny or huge one, a small multiple of 1/4, π/4 or log 2, or a near miss of one.
func Point(rng *rand.Rand, prec uint) bignum.Ball {
	x := Mantissa(rng, 1+rng.UintN(2*prec))
	if rng.IntN(2) == 0 {
		x = x.Neg()
	}
	within := func(n int64) int64 { return rng.Int64N(2*n+1) - n }
	switch rng.IntN(10) {
	case 0, 1, 2, 3:
		return x.Scale(within(4))
	case 4:
		return x.Scale(within(70))
	case 5:
		return x.Scale(within([]int64{int64(2 * prec), int64(prec), 1e4, 1 << 40}[rng.IntN(4)]))
	}
	unit := []bignum.Ball{bignum.Int(1), bignum.Int(1).Scale(-2), bignum.Pi(prec).Mid().Scale(-2), bignum.Ln2(prec).Mid()}[rng.IntN(4)]
	special := bignum.MulInt(unit, within([]int64{1, 8}[rng.IntN(2)]), exact)
	if rng.IntN(2) == 0 {
		return special
	}
	return bignum.Add(special, x.Scale(-rng.Int64N(int64(2*prec))), exact)
}

// Around returns a ball about the exact mid: mid itself, a narrow or wide ball,
// or one with an end at or near 0.
func Around(rng *rand.Rand, mid bignum.Ball, prec uint) bignum.Ball {
	radius := Mantissa(rng, 1+rng.UintN(30)).AbsUpper()
	switch rng.IntN(10) {
	case 0, 1:
		return mid.Widen(radius.Scale(mid.Exponent() - rng.Int64N(int64(prec)+20)))
	case 2, 3:
		return mid.Widen(radius.Scale(mid.Exponent() + 2 - rng.Int64N(16)))
	case 4:
		return mid.Widen(radius.Scale(3 - rng.Int64N(16)))
	case 5:
		return mid.Widen(mid.AbsLower())
	}
	return mid
}

// In returns an exact point of the finite ball x, most often one of its ends.
func In(rng *rand.Rand, x bignum.Ball) bignum.Ball {
	offset := x.Rad().Ball()
	switch rng.IntN(8) {
	case 0:
		if x.ContainsZero() {
			return bignum.Ball{}
		}
		return x.Mid()
	case 1, 2, 3:
		offset = bignum.Mul(offset, bignum.FromFloat(rng.Float64()), exact)
	}
	if rng.IntN(2) == 0 {
		offset = offset.Neg()
	}
	if point := bignum.Add(x.Mid(), offset, exact); point.IsExact() {
		return point
	}
	return x.Mid()
}
