package limb

import (
	"math"
	"math/bits"
	"sync/atomic"
)

// Exp, Log, Atan and SinCos on two limbs, which is the default precision, run in registers.
// The first three take the steps of the general kernels.

// pairDepth is logDepth(2).
const pairDepth = 24

// A pair is a fraction of two limbs.
type pair struct{ hi, lo uint64 }

func pairOf(x []Word) pair { return pair{uint64(x[1]), uint64(x[0])} }

func (x pair) plus(y pair) pair {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	hi, _ := bits.Add64(x.hi, y.hi, carry)
	return pair{hi, lo}
}

func (x pair) minus(y pair) pair {
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	hi, _ := bits.Sub64(x.hi, y.hi, borrow)
	return pair{hi, lo}
}

// timesWord returns x·w/B, less under 1 ulp.
func (x pair) timesWord(w uint64) pair {
	hi, lo := bits.Mul64(x.hi, w)
	low, _ := bits.Mul64(x.lo, w)
	lo, carry := bits.Add64(lo, low, 0)
	return pair{hi + carry, lo}
}

// times returns x·y, less under 3 ulps.
func (x pair) times(y pair) pair {
	low, _ := bits.Mul64(x.hi, y.lo)
	return x.timesWord(y.hi).plus(pair{lo: low})
}

// powerSum returns r + r²/2 + c3·r³ + c4·r⁴ + c5·r⁵ for r < 2^-24 and one-limb
// coefficients up to 1/3, less under 6 ulps: 3 for the last product, 3/2 for the
// square, and far below 1 for the rest and for a tail of smaller coefficients.
func (r pair) powerSum(c3, c4, c5 Word) pair {
	top := Word(r.hi)
	inner := r.timesWord(uint64(c3 + high(top, c4+high(top, c5))))
	inner.hi += 1 << (Bits - 1)
	return r.plus(r.times(r).times(inner))
}

// leadingPair is [table.leading] for the table of two limbs and a factor in the top limb.
func (t *table) leadingPair(w Word) (uint64, pair) {
	shift := (bits.Len64(uint64(w)) - 1) & 56
	digit := w >> shift
	slot := (56-shift)<<5 + int(digit)
	if !t.ready[slot].Load() {
		t.fill(slot, factor{digit << shift, 1})
	}
	return uint64(digit << shift), pairOf(t.entries[2*slot:])
}

// expPair sets the three limbs of z to exp r, for r <= log 2.
//
// Error: 5 ulps for the reduction, 6 for the series, and for each factor 2 for its
// entry and 1 for its product, all times 2.01 as in [Exp]; then 3 for the last product.
// The product of the factors, 1 + f, stays below 2: to reach it, log(1+t) for the last
// t would have to be within a few ulps of r, but t is cut from r or from expm1Below
// of r >= 2^-16, and either is at least 2^-106 short of exp(r) - 1.
func (t *table) expPair(z []Word, r pair) (ulps int) {
	const whole = math.MaxUint64
	var f pair
	for w := Word(r.hi); w >= 1<<(Bits-pairDepth); w = Word(r.hi) {
		if w >= 1<<48 {
			w = expm1Below(w)
		}
		digit, entry := t.leadingPair(w)
		r = r.minus(entry)
		f = f.plus(f.timesWord(digit).plus(pair{hi: digit}))
		ulps += 7
	}
	e := r.powerSum(whole/6, whole/24, whole/120)
	e = e.plus(e.times(f))
	lo, carry := bits.Add64(f.lo, e.lo, 0)
	hi, carry := bits.Add64(f.hi, e.hi, carry)
	z[0], z[1], z[2] = Word(lo), Word(hi), Word(1+carry)
	return ulps + 26
}

// logPair sets the two limbs of z to -log m, for m in [1/2, 1).
//
// Error: 4 ulps a factor, 2 for taking d as 1 - m - ulp, and 6 for the series.
func (t *table) logPair(z []Word, m pair) (ulps int) {
	const whole = math.MaxUint64
	var sum pair
	for w := Word(^m.hi); w >= 1<<(Bits-pairDepth); w = Word(^m.hi) {
		if w >= 1<<48 {
			w, _ = div(w, 0, -w)
		}
		digit, entry := t.leadingPair(w)
		m = m.plus(m.timesWord(digit))
		sum = sum.plus(entry)
		ulps += 4
	}
	sum = sum.plus(pair{^m.hi, ^m.lo}.powerSum(whole/3, whole/4, whole/5))
	z[0], z[1] = Word(sum.lo), Word(sum.hi)
	return ulps + 8
}

// A turn holds the sine and 1 minus the cosine of an angle.
type turn struct{ sin, versine pair }

// turns holds the angles k/2^8 and k/2^16, each computed when first needed and within 2 ulps.
var turns [2][256]atomic.Pointer[turn]

func turnAt(level int, k uint8) *turn {
	entry := &turns[level][k]
	if entry.Load() == nil {
		var sin, versine [3]Word
		if k > 0 { // so that neither is near 0, where it might wrap
			SinCos(sin[:], versine[:], []Word{0, 0, Word(k) << (56 - 8*level)})
		}
		entry.Store(&turn{pairOf(sin[1:]), pairOf(versine[1:])})
	}
	return entry.Load()
}

// plus adds two angles, the first below 2^-7. Errors of e in it and of 2 in u become under
// (1 + sin u)·e + 8.1. No part falls below 0, as each product is less than a term beside it.
func (t turn) plus(u *turn) turn {
	return turn{
		t.sin.plus(u.sin).minus(t.sin.times(u.versine)).minus(u.sin.times(t.versine)),
		t.versine.plus(u.versine).plus(t.sin.times(u.sin)).minus(t.versine.times(u.versine)),
	}
}

// sinCosPair is [SinCos] by two tables and the series at r < 2^-16.
//
// Error: the series stop before r⁸/8!, far below an ulp. The one-limb coefficients are off by under
// 1.1/B, which r⁴ makes 1.1 ulps. With 3 for the last product and 3/2 for the one before, the series
// are within 6 ulps. The sums make that 14.2, and then 33.
func sinCosPair(sin, versine []Word, x pair) (ulps int) {
	const whole = math.MaxUint64
	r := pair{x.hi & (1<<48 - 1), x.lo}
	square := r.times(r)
	top := Word(square.hi)
	odd := pair{whole / 6, 0xaaaaaaaaaaaaaaaa}.minus(square.timesWord(uint64(whole/120 - high(top, whole/5040))))
	even := pair{1 << 63, 0}.minus(square.timesWord(uint64(whole/24 - high(top, whole/720))))
	t := turn{r.minus(r.times(square).times(odd)), square.times(even)}
	t = t.plus(turnAt(1, uint8(x.hi>>48))).plus(turnAt(0, uint8(x.hi>>56)))
	sin[0], sin[1], versine[0], versine[1] = Word(t.sin.lo), Word(t.sin.hi), Word(t.versine.lo), Word(t.versine.hi)
	return 33
}

// atanPair is [Atan] on two limbs.
//
// Error: 14 ulps a rotation, as there. The top limb of the quotient r is short by under 1.001/B, so the
// remainder is below twice the divisor d. Cutting it adds under 8 ulps to r, as u >= 1/8, and d takes
// away under 10. The series stops before r⁹/9, far below an ulp, and its products are off by under 5.
func (t *table) atanPair(z []Word, u, v pair) (ulps int) {
	const whole = math.MaxUint64
	var sum pair
	for {
		d := u.hi + 1
		w, _ := bits.Div64(v.hi, v.lo, d) // w/B <= v/u < (w+10)/B
		if w >= 1<<48 {
			digit, entry := t.leadingPair(Word(w))
			u, v = u.plus(v.timesWord(digit)), v.minus(u.timesWord(digit))
			sum, ulps = sum.plus(entry), ulps+14
			continue
		}
		rest := v.minus(u.timesWord(w)).lo
		if rest >= d {
			w, rest = w+1, rest-d
		}
		low, _ := bits.Div64(rest, 0, d)
		r := pair{w, low}
		square := r.times(r)
		odd := pair{whole / 3, whole / 3}.minus(square.timesWord(uint64(whole/5 - high(Word(square.hi), whole/7))))
		sum = sum.plus(r.minus(r.times(square).times(odd)))
		z[0], z[1] = Word(sum.lo), Word(sum.hi)
		return ulps + 15
	}
}
