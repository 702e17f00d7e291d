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
	rad     Mag
	prec    uint
}

// accumulatorLimbs is the length of the sum: the largest term may start anywhere
// in the limb below the top one, and a guard limb lies under its precision.
func accumulatorLimbs(prec uint) int { return limb.Count(prec) + 3 }

// Reset starts a new sum at 0.
func (a *Accumulator) Reset(prec uint) {
	sum := limb.Scratch(a.sum[:cap(a.sum)], accumulatorLimbs(prec))
	clear(sum)
	*a = Accumulator{sum: sum, prec: prec}
}

// Add adds x to the sum.
func (a *Accumulator) Add(x Ball) {
	a.rad = a.rad.AddUp(x.rad)
	a.addFloat(&x.mid, false)
}

// Sub subtracts x from the sum.
func (a *Accumulator) Sub(x Ball) { a.Add(x.Neg()) }

// AddMul adds x·y to the sum.
func (a *Accumulator) AddMul(x, y Ball) { a.addProduct(&x, &y, false) }

// SubMul subtracts x·y from the sum.
func (a *Accumulator) SubMul(x, y Ball) { a.addProduct(&x, &y, true) }

func (a *Accumulator) addProduct(x, y *Ball, subtract bool) {
	prec := a.prec
	if x.IsExact() && y.IsExact() {
		prec += limb.Bits
	}
	if a.started { // a small term needs fewer bits
		prec = uint(max(1, min(int64(prec), x.mid.exp+y.mid.exp-a.low)))
	}
	var buf [24]word
	product := mulBalls(buf[:], x, y, prec)
	a.rad = a.rad.AddUp(product.rad)
	a.addFloat(&product.mid, subtract)
}

func (a *Accumulator) addFloat(x *float, subtract bool) {
	if x.isZero() {
		return
	}
	room := limb.Bits * int64(len(a.sum)-1)
	if !a.started {
		a.low, a.started = x.exp-room+limb.Bits/2, true
	} else if excess := x.exp - a.low - room; excess > 0 {
		a.raise((excess + limb.Bits - 1) / limb.Bits)
	}
	var buf [24]word
	t := limb.Scratch(buf[:], len(a.sum))
	x.fixed(t, a.low)
	if limb.HasBitsBelow(x.mant, a.low-x.lowExp()) {
		a.rad = a.rad.AddUp(ulp(a.low, 0))
	}
	if x.neg != subtract {
		limb.Sub(a.sum, a.sum, t)
	} else {
		limb.Add(a.sum, a.sum, t)
	}
}

// raise drops the k lowest limbs of the sum to make room at the top.
func (a *Accumulator) raise(k int64) {
	a.low += limb.Bits * k
	cut := int(min(k, int64(len(a.sum))))
	if !limb.IsZero(a.sum[:cut]) {
		a.rad = a.rad.AddUp(ulp(a.low, 0))
	}
	fill := word(int64(a.sum[len(a.sum)-1]) >> 63)
	for i := copy(a.sum, a.sum[cut:]); i < len(a.sum); i++ {
		a.sum[i] = fill
	}
}

// Ball returns the sum so far.
func (a *Accumulator) Ball() Ball {
	if int64(a.sum[len(a.sum)-1]) >= 0 {
		return FromLimbs(a.sum, a.low, false, a.rad, a.prec)
	}
	var buf [24]word
	t := limb.Scratch(buf[:], len(a.sum))
	limb.Neg(t, a.sum)
	return FromLimbs(t, a.low, true, a.rad, a.prec)
}

// Dot returns the sum of xs[i]·ys[i] over the length of the shorter slice.
func Dot(xs, ys []Ball, prec uint) Ball {
	var buf [24]word
	a := Accumulator{sum: limb.Scratch(buf[:], accumulatorLimbs(prec)), prec: prec}
	for i := range min(len(xs), len(ys)) {
		a.addProduct(&xs[i], &ys[i], false)
	}
	return a.Ball()
}

// Horner returns the sum of coeffs[k]·x^k.
func Horner(coeffs []Ball, x Ball, prec uint) Ball {
	if !x.IsFinite() {
		return x
	}
	var stack [48]word
	n := limb.Count(prec)
	buf := limb.Scratch(stack[:], 2*n)
	var z Ball
	for k := len(coeffs) - 1; k >= 0; k-- {
		// z may lie in either half of buf: each operation reads before it writes.
		product := mulBalls(buf[:n], &z, &x, prec)
		z = addBalls(buf[n:], &product, &coeffs[k], false, prec)
	}
	return z.clone()
}
