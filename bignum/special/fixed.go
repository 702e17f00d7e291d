package special

import (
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

// addShort adds x to z, which is no shorter and has room for the sum.
func addShort(z, x []limb.Word) { limb.AddWord(z[len(x):], limb.Add(z[:len(x)], z, x)) }

// trimmed returns x without its leading zero limbs.
func trimmed(x []limb.Word) []limb.Word {
	for len(x) > 0 && x[len(x)-1] == 0 {
		x = x[:len(x)-1]
	}
	return x
}
