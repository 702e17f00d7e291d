package special

import (
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A fixed is the ball [±limbs·2^low ± rad] in a caller's scratch space, where
// allocating a Ball would cost as much as the arithmetic. The top limb holds little.
type fixed struct {
	limbs []limb.Word
	low   int64
	neg   bool
	rad   bignum.Mag
}

func (f *fixed) ball(prec uint) bignum.Ball {
	return bignum.FromLimbs(f.limbs, f.low, f.neg, f.rad, prec)
}

// add adds g, which has as many limbs and loses them. Aligning the two costs one ulp.
func (f *fixed) add(g *fixed) {
	if g.low > f.low {
		limb.Extract(f.limbs, f.limbs, g.low-f.low)
		f.low = g.low
	} else {
		limb.Extract(g.limbs, g.limbs, f.low-g.low)
	}
	f.neg = addSigned(f.limbs, f.neg, g.limbs, g.neg)
	f.rad = f.rad.AddUp(g.rad).AddUp(bignum.MagPow2(f.low))
}

// addSigned adds ±y to ±x and returns the sign of the sum.
func addSigned(x []limb.Word, xNeg bool, y []limb.Word, yNeg bool) bool {
	if xNeg == yNeg {
		limb.Add(x, x, y)
	} else if limb.Sub(x, y, x) != 0 {
		limb.Neg(x, x)
		return xNeg
	}
	return yNeg
}

// A powerKernel raises narrow bases to one narrow exponent in fixed point.
type powerKernel struct {
	exponent []limb.Word // n limbs after the point and one before; nil if there is no kernel
	neg      bool
	size     bignum.Mag // at least |exponent|
	rad      bignum.Mag
}

// kernelLimbs returns the n with which a kernel gives about prec bits.
func kernelLimbs(exponent bignum.Ball, prec uint) int {
	return limb.KernelLimbs(prec + uint(max(0, exponent.Exponent()-4)))
}

// newPowerKernel returns a kernel on n limbs, unless Ball's own power is as good.
func newPowerKernel(exponent bignum.Ball, n int) powerKernel {
	const (
		maxExponentBits = 6
		rootsFromLimbs  = 8 // from here on a square root and products beat log and exp
	)
	if n > limb.MaxKernel || exponent.Exponent() > maxExponentBits || n >= rootsFromLimbs && exponent.Scale(1).IsInteger() {
		return powerKernel{}
	}
	k := powerKernel{exponent: make([]limb.Word, n+1), size: exponent.AbsUpper(), rad: exponent.Rad()}
	k.neg = exponent.Limbs(k.exponent, -int64(n*limb.Bits))
	return k
}

// raise sets z, of n+1 limbs, to the power of m·2^e, a base that is known to the relative
// radius blur. The fraction m is in [1/2, 1), has lost under 3 parts in 2^64n, and is overwritten.
//
// Error bound. With Y and L above the exponent and the logarithm, their product is
// off by Y·(3 + the ulps of log) + L + n ulps, and through the radii by r = Y·blur + L·rad.
// For narrow arguments all this is below 1/16, and z < 2.01, so z moves by under 3 times as much.
func (k *powerKernel) raise(z *fixed, m []limb.Word, e int64, blur bignum.Mag) {
	n := len(m)
	var stack [2 * 20]limb.Word
	scratch := limb.Scratch(stack[:], 2*n+2)
	log, product := scratch[:n+1], scratch[n+1:]
	logNeg, logUlps := limb.Log(log, m, e)
	y, l := k.exponent[n], log[n]
	limb.MulHigh(product[:n], log, k.exponent)
	product[n] = y*l + limb.AddMulWord(product[:n], log, y) + limb.AddMulWord(product[:n], k.exponent, l)
	scale, ulps := limb.Exp(z.limbs, product, logNeg != k.neg)

	ulps += 3 * (int(y+1)*(logUlps+3) + int(l+1) + n)
	moved := k.size.MulUp(blur).AddUp(k.rad.Scale(int64(bits.Len(uint(l)))))
	z.low, z.neg = scale-int64(n*limb.Bits), false
	z.rad = bignum.MagFloat(float64(ulps)).Scale(z.low).AddUp(moved.Scale(scale + 2))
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
