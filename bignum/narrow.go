package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// Nearly all the operands of a long computation are narrow and not 0. Their sums and products
// have routes of their own here, which make few calls and work in the limbs of the result.

// farBelow is the depth of a radius or an error that is 0.
const farBelow = 1 << 62

// depth returns the number of bits by which the radius lies below the midpoint.
func (x Ball) depth() int64 {
	if x.IsExact() {
		return farBelow
	}
	return x.exp - x.radExp
}

// isOrdinary reports whether x is neither wide nor 0.
func (x Ball) isOrdinary() bool { return x.tag>>32 != 0 && x.depth() > wideBits }

// sumAtDepths returns (a/2^da + b/2^db + c/2^dc)·2^(exp-60) rounded up, for a, b and c up to 2^61.
func sumAtDepths(exp, a, da, b, db, c, dc int64) Mag {
	d := min(da, db, dc)
	sum := uint64((a-1)>>(min(da-d, 63)&63) + (b-1)>>(min(db-d, 63)&63) + (c-1)>>(min(dc-d, 63)&63) + 3)
	if sum == 0 {
		return Mag{}
	}
	zeros := bits.LeadingZeros64(sum)
	man := (sum<<(zeros&63)-1)>>(64-magBits) + 1
	carry := man >> magBits & 1
	return Mag{man >> carry, exp - d + int64(4-zeros) + int64(carry)}.limitUp()
}

// pair returns the top two limbs of x, which must not be zero.
func (x float) pair() (hi, lo uint64) {
	n := x.len()
	if n > 1 {
		lo = x.limb(n - 2)
	}
	return x.limb(n - 1), lo
}

// takePair returns room for two limbs, which is faster to allocate than a slice.
func (s *scratch) takePair() *[2]word {
	if s == nil {
		return new([2]word)
	}
	return (*[2]word)(s[:])
}

// pairProduct returns the product of two pairs of limbs.
func pairProduct(x1, x0, y1, y0 uint64) (w3, w2, w1, w0 uint64) {
	w1, w0 = bits.Mul64(x0, y0)
	w3, w2 = bits.Mul64(x1, y1)
	hi, lo := bits.Mul64(x1, y0)
	w1, carry := bits.Add64(w1, lo, 0)
	w2, carry = bits.Add64(w2, hi, carry)
	w3, _ = bits.Add64(w3, 0, carry)
	hi, lo = bits.Mul64(x0, y1)
	w1, carry = bits.Add64(w1, lo, 0)
	w2, carry = bits.Add64(w2, hi, carry)
	w3, _ = bits.Add64(w3, 0, carry)
	return w3, w2, w1, w0
}

// mulBalls puts the product in buf, which may hold x.
//
// Error bound: as for [Mul], in the form |a|·|t| + (|b|+|t|)·|s|.
func mulBalls(buf *scratch, x, y Ball, prec uint) Ball {
	if !x.isOrdinary() || !y.isOrdinary() {
		return mulWide(buf, x, y, prec)
	}
	nx, ny, n := x.mid().len(), y.mid().len(), limb.Count(prec)
	dx, dy, r, s := x.depth(), y.depth(), int64(uint32(x.tag)), int64(uint32(y.tag))
	s, r = s*int64((x.mid().stickyTop()-1)>>(limb.Bits-magBits)+1), r*(int64((y.mid().stickyTop()-1)>>(limb.Bits-magBits))+(s-1)>>(min(dy, 63)&63)+2)
	exp := x.exp + y.exp
	var mid float
	var err, depth int64 = 0, farBelow
	switch {
	case n <= 2 && nx <= 2 && ny <= 2:
		x1, x0 := x.mid().pair()
		y1, y0 := y.mid().pair()
		w3, w2, w1, w0 := pairProduct(x1, x0, y1, y0)
		short := ^w3 >> 63 // by a bit
		w3, w2, w0 = w3<<short|w2>>63&short, w2<<short|w1>>63&short, w0|w1<<short
		if n == 1 {
			w2, w0 = 0, w0|w2
		}
		if w0 != 0 {
			err, depth = 1<<60, limb.Bits*int64(n)+int64(short)
		}
		z := buf.takePair()
		z[0], z[1] = word(w2), word(w3)
		mid = newFloat(z[:], exp-int64(short), false)
	case min(nx, ny) >= n && n > 1 && n == productLimbs(prec):
		z := buf.take(n)
		limb.MulHigh(z, x.mid().mant()[nx-n:], y.mid().mant()[ny-n:])
		short := ^z[n-1] >> 63
		limb.MulWord(z, z, 1+short)
		mid = newFloat(z, exp-int64(short), false)
		err, depth = int64(n+2)<<magBits, limb.Bits*int64(n)-magBits
	default:
		var rounding magSum
		if mid, rounding = mulFloats(buf, x.mid(), y.mid(), prec); rounding.man != 0 {
			err, depth = rounding.man, exp-2*magBits-rounding.exp
		}
		mid.size = mid.len()
	}
	mid, rad := mid.negIf(x.tag^y.tag < 0), sumAtDepths(exp, r, dx, s, dy, err, depth)
	if uint64(mid.exp+MaxExponent) > 2*MaxExponent {
		return newBall(mid, rad)
	}
	return mid.within(rad)
}

// addBalls puts the sum in buf, which must not hold x or y.
//
// Error bound: the sum is formed in the n limbs below the top of the larger term. Cutting either term
// loses under one of those ulps, and halving after a carry at most one. So that exact sums stay
// exact and cancellation keeps its bits, this is done only if a radius is an ulp already.
func addBalls(buf *scratch, x, y Ball, prec uint) Ball {
	if x.exp < y.exp {
		x, y = y, x
	}
	n, gap := limb.Count(prec), x.exp-y.exp
	size, dx, dy := limb.Bits*int64(n), x.depth(), y.depth()+gap
	if !x.isOrdinary() || !y.isOrdinary() || min(dx, dy) >= size || n < 2 || x.exp == MaxExponent || x.exp-size < -MaxExponent {
		return addExactly(buf, x, y, prec)
	}
	exp, neg, ulps := x.exp, x.neg(), int64(1)
	if x.mid().len() > n {
		ulps++
	}
	var z []word
	var carry uint64
	if n == 2 {
		x1, x0 := x.mid().pair()
		y1, y0 := y.mid().pair()
		if gap >= limb.Bits {
			y1, y0, gap = 0, y1, gap-limb.Bits
		}
		y1, y0 = y1>>uint64(gap), y0>>uint64(gap)|y1<<1<<(^gap&63)
		if neg == y.neg() {
			x0, carry = bits.Add64(x0, y0, 0)
			x1, carry = bits.Add64(x1, y1, carry)
			x1, x0 = x1>>(carry&1)|carry<<63, x0>>(carry&1)|x1&carry<<63
		} else {
			x0, carry = bits.Sub64(x0, y0, 0)
			x1, carry = bits.Sub64(x1, y1, carry)
		}
		z = buf.takePair()[:]
		z[0], z[1] = word(x0), word(x1)
	} else {
		z = buf.take(n)
		y.mid().fixed(z, exp-size)
		xs := x.mid().mant()
		if xs = xs[max(0, len(xs)-n):]; neg != y.neg() {
			carry = uint64(limb.SubFrom(z, xs))
		} else if top := z[n-len(xs):]; limb.Add(top, top, xs) != 0 {
			carry = 1
			limb.Halve(z, 1)
		}
	}
	if neg == y.neg() {
		exp, ulps = exp+int64(carry), ulps+int64(carry)
	} else if carry != 0 {
		limb.Neg(z, z)
		neg = !neg
	}
	rad := sumAtDepths(x.exp, int64(uint32(x.tag))<<magBits, dx, int64(uint32(y.tag))<<magBits, dy, ulps<<58, size-2)
	for ; z[len(z)-1] == 0; exp -= limb.Bits {
		if z = z[:len(z)-1]; len(z) == 0 {
			return aroundZero(rad)
		}
	}
	if zeros := bits.LeadingZeros64(uint64(z[len(z)-1])); zeros > 0 {
		limb.MulWord(z, z, 1<<(zeros&63))
		exp -= int64(zeros)
	}
	return newFloat(z, exp, neg).within(rad)
}

// inverseLead returns at least 2^(30+exp)/|t| for every t in an ordinary x. It is about 2^30 to 2^31.
func (x Ball) inverseLead() int64 {
	least := int64(x.mid().top()>>(limb.Bits-magBits)) - (int64(uint32(x.tag))-1)>>(min(x.depth(), 63)&63) - 1
	return int64(uint64(1<<60-1)/uint64(least)) + 1
}

// quoNarrow divides ordinary balls.
//
// Error bound: as for [Quo], with |a/b| <= |a|/(|b|-|t|).
func quoNarrow(x, y Ball, prec uint) Ball {
	exp, inverse := x.exp-y.exp, y.inverseLead()
	size := (int64(x.mid().leadUp())*inverse>>magBits+1)*inverse>>(magBits+2) + 1 // a quarter of |a|/(|b|-|t|)²
	mid, err := quoFloats(nil, x.mid(), y.mid(), limb.Count(prec), x.IsExact() && y.IsExact())
	var depth int64 = farBelow
	if !err.IsZero() {
		depth = exp - err.exp
	}
	rad := sumAtDepths(exp, int64(x.rad().man)*inverse, x.depth(), int64(y.rad().man)*size, y.depth()-2, int64(err.man<<magBits), depth)
	return newBall(mid, rad)
}

// roughSign returns the sign of y - x if the top limbs show it at every point, and otherwise 0.
func roughSign(x, y Ball) int {
	if !x.isOrdinary() || !y.isOrdinary() || min(x.depth(), y.depth()) < limb.Bits {
		return 0
	}
	// In these units a midpoint is cut by under 1, and a radius is under 1.
	unit := max(x.exp, y.exp) - 61
	lead := func(z Ball) int64 { return int64(z.mid().top()>>uint64(unit-z.exp+limb.Bits)) * (z.tag>>63 | 1) }
	gap := lead(y) - lead(x)
	return int(max(-1, min(gap/4, 1)))
}
