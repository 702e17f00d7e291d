package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// Dot returns the sum of xs[i]·ys[i] over the length of the shorter slice.
// Its error is relative to the largest term.
func Dot(xs, ys []Ball, prec uint) Ball {
	xs = xs[:min(len(xs), len(ys))]
	// A first pass finds the exponents of the largest term and of the largest radius.
	var top, radTop int64 = -farBelow, -farBelow
	narrow := len(xs) < 1<<24
	for i, x := range xs {
		switch y := ys[i]; {
		case x.isOrdinary() && y.isOrdinary():
			top, radTop = max(top, x.exp+y.exp), max(radTop, x.exp+y.exp-min(x.depth(), y.depth()))
		case !x.IsZero() && !y.IsZero() || !x.IsFinite() || !y.IsFinite():
			narrow = false
		}
	}
	if n := productLimbs(prec); narrow && absInt(top) < MaxExponent/2 && radTop > top-limb.Bits*int64(n)-dotSlack {
		return dotNarrow(xs, ys, top, radTop, n, prec)
	}
	var buf scratch
	a := Accumulator{sum: buf.take(accumulatorLimbs(prec)), prec: prec, rad: noSpread}
	for i, x := range xs {
		a.AddMul(x, ys[i])
	}
	return a.Ball()
}

// dotSlack is how many bits below the rounding errors the radii may lie, for the sum not to be nearly exact.
const dotSlack = 2 * limb.Bits

// dotNarrow sums ordinary terms below 2^top, each to the n limbs below that.
//
// Error bound: a term that lies w limbs and b bits lower is a high product on m = n-w limbs,
// short by under (m+2)/2^b ulps. Shifting it into place loses nothing. The radii are as in
// [mulBalls], and are added in units of 2^(radTop-32).
func dotNarrow(xs, ys []Ball, top, radTop int64, n int, prec uint) Ball {
	const fraction = 12 // bits of the count of ulps
	var stack [4*17 + 4]word
	t := limb.Scratch(stack[:], 4*n+4)
	sums := [2][]word{t[:n+2], t[n+2 : 2*n+4]} // of the positive and the negative terms
	var spread, ulps uint64
	for i, x := range xs {
		y := ys[i]
		if x.IsZero() || y.IsZero() {
			continue
		}
		exp := x.exp + y.exp
		x1, x0 := x.mid().pair()
		y1, y0 := y.mid().pair()
		r, s, dx, dy := x.rad().man, y.rad().man, x.depth(), y.depth()
		spread += s*(x1>>34+1)>>(min(uint64(dy)+uint64(radTop-exp)+28, 63)&63) +
			r*(y1>>34+s>>(min(dy, 63)&63)+2)>>(min(uint64(dx)+uint64(radTop-exp)+28, 63)&63) + 2
		m, shift := int64(n)-(top-exp)>>6, (top-exp)&63
		if m <= 0 {
			ulps += 1 << fraction
			continue
		}
		ulps += uint64(m+2)<<fraction>>shift + 1
		sum, scale := sums[uint64(x.tag^y.tag)>>63], uint64(1)<<(63-shift)
		if m > 2 {
			product := t[2*n+4:][:m]
			if x.mid().len() == 1 {
				x, y = y, x
			}
			if long := x.mid().leading(product); y.mid().len() == 1 {
				low, _ := bits.Mul64(uint64(long[0]), y.mid().top())
				product[m-1] = limb.MulWord(product[:m-1], long[1:], *y.limbs)
				limb.AddWord(product, word(low))
			} else {
				limb.MulHigh(product, long, y.mid().leading(t[3*n+4:][:m]))
			}
			limb.AddWord(sum[m:], limb.AddMulWord(sum[:m], product, word(scale)))
			continue
		}
		hi, lo, _, _ := pairProduct(x1, x0, y1, y0)
		if m == 1 {
			hi, lo = 0, hi
		}
		w0, carry := bits.Add64(uint64(sum[0]), lo*scale, 0)
		w1, carry := bits.Add64(uint64(sum[1]), lo>>1>>shift|hi*scale, carry)
		w2, carry := bits.Add64(uint64(sum[2]), hi>>1>>shift, carry)
		sum[0], sum[1], sum[2] = word(w0), word(w1), word(w2)
		limb.AddWord(sum[3:], word(carry))
	}
	low, neg := top-limb.Bits*int64(n), limb.Sub(sums[0], sums[0], sums[1]) != 0
	if neg {
		limb.Neg(sums[0], sums[0])
	}
	mid, err := pack(nil, sums[0], low-63, neg, limb.Count(prec))
	return newBall(mid, magUp(spread, radTop-32).AddUp(magUp(ulps, low-fraction)).AddUp(err))
}

// leading returns the top len(buf) limbs of x, in buf if they need padding.
func (x float) leading(buf []word) []word {
	if mant := x.mant(); len(mant) >= len(buf) {
		return mant[len(mant)-len(buf):]
	}
	limb.SetFraction(buf, x.mant())
	return buf
}
