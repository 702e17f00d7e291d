package special

import (
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A powerKernel raises narrow bases to one narrow exponent in fixed point.
type powerKernel struct {
	exponent []limb.Word // n limbs after the point and one before; nil if there is no kernel
	neg      bool
	halves   int64      // if not 0, the exponent is -halves/2
	size     bignum.Mag // at least |exponent|
	rad      bignum.Mag
}

// kernelLimbs returns the n with which a kernel gives about prec bits.
func kernelLimbs(exponent bignum.Ball, prec uint) int {
	return limb.KernelLimbs(prec + uint(max(0, exponent.Exponent()-4)))
}

// newPowerKernel returns a kernel on n limbs, if there is one for the exponent.
func newPowerKernel(exponent bignum.Ball, n int) powerKernel {
	const maxExponentBits, maxHalves = 6, 16
	if n > limb.MaxKernel || exponent.Exponent() > maxExponentBits {
		return powerKernel{}
	}
	k := powerKernel{exponent: make([]limb.Word, n+1), size: exponent.AbsUpper(), rad: exponent.Rad()}
	k.neg = exponent.Limbs(k.exponent, -int64(n*limb.Bits))
	if halves, ok := exponent.Scale(1).Int64(); ok && -maxHalves <= halves && halves < 0 {
		k.halves = -halves
	}
	return k
}

// raise sets z, of n+1 limbs, to the power of m·2^e, a base that is known to the relative radius
// blur. The fraction m is in [1/2, 1), has lost under 3 parts in 2^64n, and is overwritten.
//
// Error bound. With Y and L above the exponent and the logarithm, the radii move their product
// by at most r = Y·blur + L·rad. For narrow arguments r < 1/16, and z < 2.01, so z moves by under 3r.
func (k *powerKernel) raise(z *fixed, m []limb.Word, e int64, blur bignum.Mag) {
	var scale int64
	var ulps int
	if k.halves > 0 {
		scale, ulps = k.byRoot(z.limbs, m, e)
	} else {
		scale, ulps = k.byLogarithm(z.limbs, m, e)
	}
	logBits := int64(bits.Len64(uint64(max(e, -e)))) // L = |e| + 1
	moved := k.size.MulUp(blur).AddUp(k.rad.Scale(logBits))
	z.low, z.neg = scale-int64(len(m)*limb.Bits), false
	z.rad = bignum.MagFloat(float64(ulps)).Scale(z.low).AddUp(moved.Scale(scale + 2))
}

// byLogarithm finds the power as z·2^scale. The product of exponent and logarithm is off
// by Y·(3 + the ulps of log) + L + n ulps, and z < 2.01 by under 3 times as much.
func (k *powerKernel) byLogarithm(z, m []limb.Word, e int64) (scale int64, ulps int) {
	n := len(m)
	var stack [2 * 20]limb.Word
	scratch := limb.Scratch(stack[:], 2*n+2)
	log, product := scratch[:n+1], scratch[n+1:]
	logNeg, logUlps := limb.Log(log, m, e)
	y, l := k.exponent[n], log[n]
	limb.MulHigh(product[:n], log, k.exponent)
	product[n] = y*l + limb.AddMulWord(product[:n], log, y) + limb.AddMulWord(product[:n], k.exponent, l)
	scale, ulps = limb.Exp(z, product, logNeg != k.neg)
	return scale, ulps + 3*(int(y+1)*(logUlps+3)+int(l+1)+n)
}

// byRoot finds the power -halves/2 as z·2^scale, by a square root, p products and a quotient.
//
// The divisor t is kept in [1/2, 1). Its relative error in ulps is 3(p+1) from m, 4 from the
// root and 4n from each product. As z = 1/(4t) <= 1/2, that and 2 for the quotient bound its error.
func (k *powerKernel) byRoot(z, m []limb.Word, e int64) (scale int64, ulps int) {
	const topBit = 1 << (limb.Bits - 1)
	n, p := len(m), k.halves/2
	var stack [3 * 20]limb.Word
	scratch := limb.Scratch(stack[:], 3*n)
	t, u := scratch[:n], scratch[n:]
	factors := p
	if k.halves%2 == 1 {
		limb.Extract(u, m, e&1-int64(n*limb.Bits))
		limb.SqrtApprox(t, u)
		scale = (e + e&1) / 2
	} else {
		copy(t, m)
		scale, factors = e, p-1
	}
	for range factors {
		limb.MulHigh(t, t, m)
		for scale += e; t[n-1] < topBit; scale-- {
			limb.Add(t, t, t)
		}
	}
	clear(u)
	u[n-1], z[n] = topBit>>1, 0
	limb.Quo(z[:n], u[:n], t)
	return 2 - scale, int(p)*(4*n+3) + 9
}

// addPowers adds the powers of x+k, for k < count, to sum. It has n+1 limbs, and x < 2^62 unless count is 1.
func (k *powerKernel) addPowers(sum *fixed, x bignum.Ball, count int) {
	n := len(k.exponent) - 1
	var stack [3 * 20]limb.Word
	scratch := limb.Scratch(stack[:], 3*n+2)
	m, base, term := scratch[:n], scratch[n:2*n+1], fixed{limbs: scratch[2*n+1:]}
	e := x.Exponent()
	x.Limbs(m, e-int64(n*limb.Bits))
	blur := x.Rad().Scale(2 - e) // above rad/(x - rad), and the same for every x+k
	k.raise(&term, m, e, blur)
	sum.add(&term)
	if count > 1 {
		x.Limbs(base, -int64(n*limb.Bits))
	}
	for range count - 1 {
		base[n]++
		e = int64(bits.Len(uint(base[n])))
		limb.Extract(m, base, e)
		k.raise(&term, m, e, blur)
		sum.add(&term)
	}
}

// sum returns the sum of the powers of x+k, for k < count.
func (k *powerKernel) sum(x bignum.Ball, count int, prec uint) bignum.Ball {
	var stack [20]limb.Word
	total := fixed{limbs: limb.Scratch(stack[:], len(k.exponent)), low: -bignum.MaxExponent}
	k.addPowers(&total, x, count)
	return total.ball(prec)
}
