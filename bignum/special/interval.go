package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
)

// An interval has float64 ends. On the wide boxes of a proof it does the work of a ball at a tenth
// of the cost. An end that overflows, or is NaN, makes all that follows from it indeterminate.
type interval struct{ lo, hi float64 }

// intervalBits is the accuracy that a long sum of intervals can give.
const intervalBits = 42

// intervals is their [ring].
type intervals struct{}

// outward encloses the true ends, given their roundings to nearest: those are off by at most
// 2^-53 of their size, or by 2^-1075, and so is each subtraction here.
func outward(lo, hi float64) interval {
	const relative, absolute = 0x1p-51, 0x1p-1000
	return interval{lo - (math.Abs(lo)*relative + absolute), hi + (math.Abs(hi)*relative + absolute)}
}

func (intervals) Add(x, y interval) interval { return outward(x.lo+y.lo, x.hi+y.hi) }

func (intervals) Neg(x interval) interval { return interval{-x.hi, -x.lo} }

// Mul converts each product, so that no processor fuses it with the next operation.
func (intervals) Mul(x, y interval) interval {
	if x.lo >= 0 && y.lo >= 0 {
		return outward(float64(x.lo*y.lo), float64(x.hi*y.hi))
	}
	a, b, c, d := float64(x.lo*y.lo), float64(x.lo*y.hi), float64(x.hi*y.lo), float64(x.hi*y.hi)
	return outward(min(a, b, c, d), max(a, b, c, d))
}

func (r intervals) Quo(x, y interval) interval {
	if !(y.lo > 0 && y.hi <= math.MaxFloat64 || y.hi < 0 && y.lo >= -math.MaxFloat64) {
		return interval{math.NaN(), math.NaN()}
	}
	return r.Mul(x, outward(1/y.hi, 1/y.lo))
}

func (r intervals) Dot(xs, ys []interval) (sum interval) {
	for i, x := range xs {
		sum = r.Add(sum, r.Mul(x, ys[i]))
	}
	return sum
}

func (r intervals) Exp(x interval) interval { return x.rising(bignum.Exp) }

func (r intervals) Log(x interval) interval { return x.rising(bignum.Log) }

func (r intervals) Pow(x, y interval) interval { return r.Exp(r.Mul(y, r.Log(x))) }

// rising applies an increasing function.
func (x interval) rising(f func(bignum.Ball, uint) bignum.Ball) interval {
	const prec = 60
	return interval{intervalOf(f(bignum.FromFloat(x.lo), prec)).lo, intervalOf(f(bignum.FromFloat(x.hi), prec)).hi}
}

func intervalOf(x bignum.Ball) interval {
	mid, rad := x.Float64(), x.Rad().Float64()
	return intervals{}.Add(outward(mid, mid), interval{-rad, rad})
}

func (intervals) From(x num.Number) interval { return intervalOf(num.At(64).Ball(x)) }

func (intervals) Whole(k int) interval { return interval{float64(k), float64(k)} }

func (intervals) Number(x interval) num.Number {
	if sign := x.lo * x.hi; sign > 0 && sign < 0x1p-20*max(x.lo*x.lo, x.hi*x.hi) { // a short radius would lose the sign
		return bignum.Hull(bignum.FromFloat(x.lo), bignum.FromFloat(x.hi), 64)
	}
	mid := (x.lo + x.hi) / 2
	return bignum.FromFloat(mid).Widen(bignum.MagFloat(outward(0, max(x.hi-mid, mid-x.lo)).hi))
}
