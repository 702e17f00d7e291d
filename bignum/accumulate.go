package bignum

import "specverify/bignum/internal/limb"

// An Accumulator sums balls and products of balls without allocating, and
// rounds once. Its error is relative to the largest term. Call Reset first.
// It must not be copied or shared while in use.
type Accumulator struct {
	// sum·2^low is the sum of the midpoints, in two's complement. Every term is
	// below the weight of the top limb, which holds the carries and the sign.
	sum     []word
	low     int64
	started bool
	rad     magSum
	product scratch
	prec    uint
}

// accumulatorLimbs is the length of the sum: the largest term may start anywhere
// in the limb below the top one, and two limbs lie under its precision.
func accumulatorLimbs(prec uint) int { return limb.Count(prec) + 4 }

// Reset starts a new sum at 0.
func (a *Accumulator) Reset(prec uint) {
	sum := limb.Scratch(a.sum[:cap(a.sum)], accumulatorLimbs(prec))
	clear(sum)
	a.sum, a.started, a.rad, a.prec = sum, false, noSpread, prec
}

// Add adds x to the sum.
func (a *Accumulator) Add(x Ball) {
	a.widen(x.rad().term())
	if mid := x.mid(); !mid.isZero() {
		a.addLimbs(mid.mant(), mid.lowExp(), mid.neg())
	}
}

// Sub subtracts x from the sum.
func (a *Accumulator) Sub(x Ball) { a.Add(x.Neg()) }

// SubMul subtracts x·y from the sum.
func (a *Accumulator) SubMul(x, y Ball) { a.AddMul(x.Neg(), y) }

// AddMul adds x·y to the sum.
func (a *Accumulator) AddMul(x, y Ball) {
	switch {
	case x.isWide() || y.isWide():
		a.Add(mulBalls(&a.product, x, y, a.prec))
		return
	case x.IsZero() || y.IsZero():
		return
	}
	prec := a.prec
	if x.IsExact() && y.IsExact() { // in case they cancel
		prec += 2 * limb.Bits
	}
	if a.started { // a small term needs fewer bits
		prec = uint(max(1, min(int64(prec), x.exp+y.exp-a.low)))
	}
	t, low, ulps := rawProduct(&a.product, x.mid(), y.mid(), prec)
	a.widen(productSpread(x, y).plus(ulpsTerm(ulps, low)))
	a.addLimbs(t, low, x.neg() != y.neg())
}

// widen adds to the radius, and keeps its mantissa below 2^61.
func (a *Accumulator) widen(r magSum) {
	if a.rad = a.rad.plus(r); a.rad.man >= 1<<61 {
		a.rad = magSum{a.rad.man>>4 + 1, a.rad.exp + 4}
	}
}

// addLimbs adds ±t·2^low.
func (a *Accumulator) addLimbs(t []word, low int64, neg bool) {
	room := limb.Bits * int64(len(a.sum)-1-len(t))
	if !a.started {
		a.low, a.started = low-room+limb.Bits/2, true
	} else if excess := low - a.low - room; excess > 0 {
		a.raise((excess + limb.Bits - 1) / limb.Bits)
	}
	at, scale := (low-a.low)>>6, word(1)<<((low-a.low)&63)
	if at < 0 {
		cut := min(-at, int64(len(t)))
		if !limb.IsZero(t[:cut]) {
			a.widen(ulpsTerm(1, low+limb.Bits*cut))
		}
		t, at = t[cut:], 0
	}
	part, above := a.sum[at:][:len(t)], a.sum[int(at)+len(t):]
	if neg {
		limb.SubWord(above, limb.SubMulWord(part, t, scale))
	} else {
		limb.AddWord(above, limb.AddMulWord(part, t, scale))
	}
}

// raise drops the k lowest limbs of the sum to make room at the top.
func (a *Accumulator) raise(k int64) {
	a.low += limb.Bits * k
	cut := int(min(k, int64(len(a.sum))))
	if !limb.IsZero(a.sum[:cut]) {
		a.widen(ulpsTerm(1, a.low))
	}
	fill := word(int64(a.sum[len(a.sum)-1]) >> 63)
	for i := copy(a.sum, a.sum[cut:]); i < len(a.sum); i++ {
		a.sum[i] = fill
	}
}

// Ball returns the sum so far.
func (a *Accumulator) Ball() Ball { return a.round(nil) }

func (a *Accumulator) round(buf *scratch) Ball {
	neg := int64(a.sum[len(a.sum)-1]) < 0
	t := a.sum
	if neg {
		var stack scratch
		t = stack.take(len(t))
		limb.Neg(t, a.sum)
	}
	mid, err := pack(buf, t, a.low, neg, limb.Count(a.prec))
	return newBall(mid, a.rad.plus(err.term()).mag())
}

// mulAdd returns ab + cd. Unlike [Dot] it keeps the sign of wide terms. Exact ones may cancel.
func mulAdd(buf *scratch, a, b, c, d Ball, prec uint) Ball {
	var stack scratch
	if !a.IsExact() || !b.IsExact() || !c.IsExact() || !d.IsExact() {
		var second scratch
		return addBalls(buf, mulBalls(&stack, a, b, prec), mulBalls(&second, c, d, prec), prec)
	}
	sum := Accumulator{sum: stack.take(accumulatorLimbs(prec)), prec: prec, rad: noSpread}
	sum.AddMul(a, b)
	sum.AddMul(c, d)
	return sum.round(buf)
}

// Horner returns the sum of coeffs[k]·x^k.
func Horner(coeffs []Ball, x Ball, prec uint) Ball {
	if !x.IsFinite() {
		return x
	}
	var product, sum scratch
	var z Ball
	for k := len(coeffs) - 1; k >= 0; k-- {
		z = addBalls(&sum, mulBalls(&product, z, x, prec), coeffs[k], prec)
	}
	return z.clone()
}
