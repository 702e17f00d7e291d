package wishart

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// wideBits is the accuracy below which a ball counts as wide.
const wideBits = 30

func isWide(x num.Number) bool { return num.Radius(x).Cmp(num.Norm(x).Scale(-wideBits)) > 0 }

func isStructure(x num.Number) bool { return num.LevelOf(x) != 0 }

func anyOf(test func(num.Number) bool, xs ...num.Number) bool { return slices.ContainsFunc(xs, test) }

// mid returns the exact midpoint of the value of x, real if x is.
func mid(a num.Arith, x num.Number) num.Number {
	z := a.Complex(x).Mid()
	if z.IsReal() {
		return z.Re
	}
	return z
}

// midpoints replaces each leaf of x by its midpoint.
func midpoints(a num.Arith, x num.Number) num.Number {
	return num.Map(x, func(leaf num.Number) num.Number { return mid(a, leaf) })
}

// least is a lower bound of |x|.
func least(x num.Number) bignum.Mag { return num.At(roughBits).Complex(x).AbsLower() }

// greatest is an upper bound of |x|.
func greatest(x num.Number) bignum.Mag { return num.At(roughBits).Complex(x).AbsUpper() }

func atMost(x, y bignum.Mag) bool { return x.Cmp(y) <= 0 }

var unit = bignum.MagPow2(0)

// disc returns a ball about 0 that contains every number, real or complex, of modulus up to radius.
func disc(radius bignum.Mag, isComplex bool) num.Number { return num.Noise(one, radius, isComplex) }

// modulus bounds the modulus of a vector with the given parts.
func modulus(x, y bignum.Mag) bignum.Mag { return x.MulUp(x).AddUp(y.MulUp(y)).SqrtUp() }

// segmentDistance is a lower bound of the distance from z to the real segment [lo, hi]. A nil hi is infinite.
func segmentDistance(a num.Arith, z bignum.Complex, lo, hi num.Number) bignum.Mag {
	var across bignum.Ball
	if gap := bignum.Sub(a.Ball(lo), z.Re, a.Prec); gap.IsPositive() {
		across = gap
	} else if hi != nil {
		if gap = bignum.Sub(z.Re, a.Ball(hi), a.Prec); gap.IsPositive() {
			across = gap
		}
	}
	return bignum.Complex{Re: across, Im: z.Im}.AbsLower()
}

// conj conjugates a point of ours, whatever is being probed around this computation.
func conj(x num.Number) num.Number { return num.At(roughBits).Conj(x) }

// below reports whether x < y for certain.
func below(a num.Arith, x, y num.Number) bool {
	sign, ok := a.Compare(x, y)
	return ok && sign < 0
}
