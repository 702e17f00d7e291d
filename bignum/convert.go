package bignum

import (
	"math"
	"math/big"
	"math/bits"

	"specverify/bignum/internal/limb"
)

// maxRationalBits limits the exponent of a ball that is turned into a big.Int
// or a big.Rat.
const maxRationalBits = 1 << 26

// one is shared, as balls are immutable.
var (
	halfLimb = word(1 << (limb.Bits - 1))
	one      = Ball{limbs: &halfLimb, exp: 1, tag: 1 << 32}
)

// smallLimbs holds the mantissas of the small integers, which are shared too.
var smallLimbs = func() (limbs [1024]word) {
	for k := range limbs {
		limbs[k] = word(k) << bits.LeadingZeros64(uint64(k))
	}
	return limbs
}()

func absInt(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// Int returns n exactly.
func Int(n int64) Ball {
	if k := absInt(n); k-1 < uint64(len(smallLimbs)-1) {
		return float{&smallLimbs[k], int64(bits.Len64(k)), 1}.negIf(n < 0).ball()
	}
	return wordFloat(new(word), absInt(n), 0, n < 0).ball()
}

// FromBigInt returns n exactly.
func FromBigInt(n *big.Int) Ball {
	mid, _ := pack(nil, n.Bits(), 0, n.Sign() < 0, len(n.Bits()))
	return mid.ball()
}

// FromFloat returns f exactly. NaN and the infinities are indeterminate.
func FromFloat(f float64) Ball {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Indeterminate()
	}
	m, e := splitFloat(f)
	return wordFloat(new(word), m, e, f < 0).ball()
}

// FromRat returns a ball that contains r.
func FromRat(r *big.Rat, prec uint) Ball {
	n := limb.Count(prec)
	if r.IsInt() {
		return newBall(pack(nil, r.Num().Bits(), 0, r.Sign() < 0, n))
	}
	var numBuf, denBuf scratch
	num, numErr := pack(&numBuf, r.Num().Bits(), 0, r.Sign() < 0, n+2)
	den, denErr := pack(&denBuf, r.Denom().Bits(), 0, false, n+2)
	return Quo(num.within(numErr), den.within(denErr), prec)
}

// Ratio returns a ball that contains p/q.
func Ratio(p, q int64, prec uint) Ball {
	switch {
	case q == 0:
		return Indeterminate()
	case p == 0:
		return Ball{}
	}
	// The numerator is shifted so that the quotient lies in [1/2, 1).
	up, down := bits.LeadingZeros64(absInt(p)), bits.LeadingZeros64(absInt(q))
	top, divisor, exp := absInt(p)<<up, absInt(q)<<down, int64(down-up)
	z := make([]word, limb.Count(prec))
	if top >= divisor {
		top, z[len(z)-1], exp = top>>1, word(top<<63), exp+1
	}
	var err Mag
	if limb.DivWord(z, word(top), z, word(divisor)) != 0 {
		err = ulp(exp, len(z))
	}
	return newFloat(z, exp, p^q < 0).within(err)
}

// FromLimbs returns [±limbs·2^exp ± rad], rounded to prec bits, where limbs is an
// integer stored as in [big.Int.Bits]. It is how a fixed-point kernel hands back
// its result. The limbs are copied.
func FromLimbs(limbs []big.Word, exp int64, neg bool, rad Mag, prec uint) Ball {
	mid, err := pack(nil, limbs, clampExp(exp), neg, limb.Count(prec))
	return newBall(mid, rad.AddUp(err))
}

// Limbs sets dst to floor(|midpoint| / 2^exp), modulo the size of dst, and
// returns the sign of the midpoint. It is how a fixed-point kernel takes its
// input: with exp = x.Exponent() - 64·len(dst), the top bit of dst is set.
func (x Ball) Limbs(dst []big.Word, exp int64) (neg bool) {
	x.mid().fixed(dst, clampExp(exp))
	return x.neg()
}

// fixed sets dst to floor(|x| / 2^low), modulo the size of dst.
func (x float) fixed(dst []word, low int64) { limb.Extract(dst, x.mant(), low-x.lowExp()) }

// Exponent returns e with 2^(e-1) <= |midpoint| < 2^e, or 0 for a zero midpoint.
func (x Ball) Exponent() int64 { return x.exp }

// Float64 returns the midpoint rounded to a float64, or NaN if x is indeterminate.
func (x Ball) Float64() float64 {
	switch {
	case !x.IsFinite():
		return math.NaN()
	case x.mid().isZero():
		return 0
	}
	return float64(x.mid().sign()) * math.Ldexp(float64(x.mid().stickyTop()), int(max(-2000, min(x.exp, 2000)))-limb.Bits)
}

// Log2 estimates log2|midpoint| at any exponent. It is -Inf for a zero midpoint
// and +Inf if x is indeterminate.
func (x Ball) Log2() float64 {
	switch {
	case !x.IsFinite():
		return math.Inf(1)
	case x.mid().isZero():
		return math.Inf(-1)
	}
	return math.Log2(float64(x.mid().top())/(1<<63)) + float64(x.exp-1)
}

// bigInt returns x/2^low, truncated toward zero.
func (x float) bigInt(low int64) *big.Int {
	z := new(big.Int)
	if x.isZero() || x.exp <= low {
		return z
	}
	words := make([]word, limb.Count(uint(x.exp-low)))
	x.fixed(words, low)
	if z.SetBits(words); x.neg() {
		z.Neg(z)
	}
	return z
}

// BigInt returns x if it is exactly an integer below 2^(2^26).
func (x Ball) BigInt() (*big.Int, bool) {
	if !x.IsInteger() || x.exp > maxRationalBits {
		return nil, false
	}
	return x.mid().bigInt(0), true
}

// Int64 returns x if it is exactly an integer that fits.
func (x Ball) Int64() (int64, bool) {
	if !x.IsInteger() || x.exp > limb.Bits {
		return 0, false
	}
	if x.mid().isZero() {
		return 0, true
	}
	n := int64(x.mid().top()>>(limb.Bits-x.exp)) * int64(x.mid().sign())
	if n < 0 != x.neg() {
		return 0, false
	}
	return n, true
}

// Rat returns x if it is exact and its binary exponent is within ±2^26.
func (x Ball) Rat() (*big.Rat, bool) {
	if !x.IsExact() || absInt(x.exp) > maxRationalBits {
		return nil, false
	}
	if x.IsInteger() {
		return new(big.Rat).SetInt(x.mid().bigInt(0)), true
	}
	low := x.mid().lastBit()
	r := new(big.Rat).SetInt(x.mid().bigInt(low))
	r.Denom().Lsh(big.NewInt(1), uint(-low)) // the numerator is odd, so no gcd is needed
	return r, true
}
