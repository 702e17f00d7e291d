package calculus

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A tile is the rectangle (x ± dx) + i(y ± dy). Its numbers are short dyadic
// fractions, so halving is exact and the halves leave no gap.
type tile struct{ x, y, dx, dy float64 }

// A region is the set center + scale·w, for w in the rectangle or the ellipse
// about 0 with the given half-axes.
type region struct {
	center, scale bignum.Ball
	width, height float64
	ellipse       bool
}

// bound proves that f is holomorphic on the region, and returns a Number whose
// leaves bound those of f there. It evaluates f on at most budget tiles, halving
// those that are too wide for f.
//
// If f is real on a stretch of the region's axis, the upper half suffices: the
// reflection principle continues f to the lower half, with the same modulus.
func (r region) bound(a num.Arith, f num.Func, isReal bool, budget int) (bound num.Number, ok bool) {
	first := tile{dx: roundUp(r.width), dy: roundUp(r.height)}
	if isReal {
		first.y, first.dy = first.dy*31/64, first.dy*33/64
	}
	bound = num.Int(0)
	for pending := []tile{first}; len(pending) > 0; pending = pending[1:] {
		if len(pending) > budget {
			return nil, false
		}
		t := pending[0]
		if r.misses(t) {
			continue
		}
		budget--
		if y := f(a, r.box(t, a.Prec)); y.IsFinite() {
			bound = a.Add(bound, num.Noise(y, bignum.MagPow2(0), false))
		} else if t.dx > t.dy {
			pending = append(pending, tile{t.x - t.dx/2, t.y, t.dx / 2, t.dy}, tile{t.x + t.dx/2, t.y, t.dx / 2, t.dy})
		} else {
			pending = append(pending, tile{t.x, t.y - t.dy/2, t.dx, t.dy / 2}, tile{t.x, t.y + t.dy/2, t.dx, t.dy / 2})
		}
	}
	return bound, true
}

// misses reports whether t lies outside the region, by a margin far above rounding.
func (r region) misses(t tile) bool {
	return r.ellipse && math.Hypot(max(0, math.Abs(t.x)-t.dx)/r.width, max(0, math.Abs(t.y)-t.dy)/r.height) > 1.001
}

func (r region) box(t tile, prec uint) bignum.Complex {
	side := func(mid, rad float64) bignum.Ball {
		return bignum.Mul(r.scale, bignum.FromFloat(mid).Widen(bignum.MagFloat(rad)), prec)
	}
	return bignum.Complex{Re: bignum.Add(r.center, side(t.x, t.dx), prec), Im: side(t.y, t.dy)}
}

// roundUp returns a number of 10 bits that exceeds x by at least one part in 2^10.
func roundUp(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	return math.Ldexp(math.Ceil(fraction*1024)+1, exponent-10)
}

// refusesComplex reports whether f, finite at the point x, is not holomorphic
// even there, as happens when it takes the real part or modulus of a complex value.
func refusesComplex(a num.Arith, f num.Func, x bignum.Ball) bool {
	tiny := x.AbsUpper().Max(bignum.MagPow2(-int64(a.Prec))).Scale(-int64(a.Prec))
	return !f(a.Probing(a.Prec), bignum.Complex{Re: x.Widen(tiny), Im: bignum.Ball{}.Widen(tiny)}).IsFinite()
}
