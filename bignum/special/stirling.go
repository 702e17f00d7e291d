package special

import (
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// A stirling is the midpoint x of a narrow positive ball, moved up to y = x + steps, where Stirling's series converges fast.
type stirling struct {
	ball  bignum.Complex
	x     bignum.Ball
	steps int // even
	tail
	prec uint
}

func newStirling(a num.Arith, x num.Number) (s stirling, ok bool) {
	if s.x, ok = narrowPositive(x, a.Prec); !ok {
		return s, false
	}
	// y·log y must be right after the point.
	size := max(uint(max(0, s.x.Exponent())), uint(bits.Len(a.Prec/4)))
	s.prec = a.Prec + size + uint(bits.Len(size)) + 2
	s.ball.Re = a.WithPrec(s.prec).Ball(x)
	s.x = s.ball.Re.Mid()
	s.steps = int(max(0, 0.2*float64(s.prec)+2-s.x.Float64())) &^ 1
	s.tail = newTail(bignum.AddInt(s.x, int64(s.steps), s.prec), s.prec)
	return s, true
}

// logGammaAtY returns log Γ(y) = (y - 1/2) log y + y (correction - 1) + log(2π)/2.
func (s stirling) logGammaAtY() bignum.Ball {
	var sum bignum.Accumulator
	sum.Reset(s.prec)
	sum.AddMul(bignum.Sub(s.y, oneHalf, s.prec), bignum.Log(s.y, s.prec))
	sum.AddMul(s.y, s.correction(bignum.Ball{}, int(s.prec)))
	sum.Add(s.y.Neg())
	sum.Add(logTwoPi(s.prec).Scale(-1))
	return sum.Ball()
}

// stirlingGamma returns Γ(x) = Γ(y)/(x)_steps, if the fast methods take x.
func stirlingGamma(a num.Arith, x num.Number) (bignum.Ball, bool) {
	s, ok := newStirling(a, x)
	if !ok {
		return s.x, false
	}
	product, _ := s.rising(false)
	value := bignum.Quo(bignum.Exp(s.logGammaAtY().Widen(logGammaSpread(s.ball)), s.prec), product, s.prec)
	return value, value.IsFinite()
}

// stirlingLogGamma returns log Γ(x), if the fast methods take x.
func stirlingLogGamma(a num.Arith, x num.Number) (num.Number, bool) {
	s, ok := newStirling(a, x)
	if !ok {
		return nil, false
	}
	product, _ := s.rising(false)
	value := bignum.Sub(s.logGammaAtY(), bignum.Log(product, s.prec), s.prec).Widen(logGammaSpread(s.ball))
	return value, value.IsFinite()
}

// fastDigamma returns ψ(x) = log y - 1/(2y) - correction - Σ_{k<steps} 1/(x+k), if the fast methods take x.
func fastDigamma(a num.Arith, x num.Number) (num.Number, bool) {
	s, ok := newStirling(a, x)
	if !ok {
		return nil, false
	}
	product, slope := s.rising(true)
	var sum bignum.Accumulator
	sum.Reset(s.prec)
	sum.Add(bignum.Log(s.y, s.prec))
	sum.Add(bignum.Inv(s.y, s.prec).Scale(-1).Neg())
	sum.Add(s.correction(bignum.Int(1), int(s.prec)).Neg())
	sum.Add(bignum.Quo(slope, product, s.prec).Neg())
	value := sum.Ball().Widen(digammaSpread(s.ball))
	return value, value.IsFinite()
}

// blockLimbs is the length from which a real rising product is cheaper in blocks.
const blockLimbs = 17

// rising returns x(x+1)···(x+steps-1) and, if asked, its derivative.
//
// Factors k and steps-1-k multiply to q + k(steps-1-k), where q = x(x+steps-1). Those
// with k >= 1 are at least 1, and have a product F(q) that is formed in floating point.
func (s stirling) rising(withSlope bool) (product, slope bignum.Ball) {
	if s.steps == 0 || limb.Count(s.prec) >= blockLimbs {
		z, dz := risingByBlocks(bignum.Complex{Re: s.x}, s.steps, withSlope, s.prec)
		return z.Re, dz.Re
	}
	far := bignum.AddInt(s.y, -1, s.prec)
	q := bignum.Mul(s.x, far, s.prec)
	f, df := pairProduct(q, s.steps, withSlope, s.prec)
	if withSlope {
		slope = bignum.Mul(bignum.Add(s.x, far, s.prec), bignum.Add(f, bignum.Mul(q, df, s.prec), s.prec), s.prec)
	}
	return bignum.Mul(q, f, s.prec), slope
}

// pairProduct returns F(q) = Π_{0<k<steps/2} (q + k(steps-1-k)) and, if asked, F'(q).
// The ball q is positive, narrow and below 2^62.
//
// Error bound. F is kept on n limbs with its top bit set and F' on the same scale,
// where it fits as F'/F <= Σ 1/(k(steps-1-k)) < 1. Each factor is at least 2, so a step
// spoils either by at most δ = e + 2(n+3) ulps of F, where e is the error of q, and
// passes the relative error of F on to F' with a weight below 1. After m steps both
// are within 2((1+δ)^m - 1) <= 4mδ of F, if mδ <= 1/2.
func pairProduct(q bignum.Ball, steps int, withSlope bool, prec uint) (f, df bignum.Ball) {
	n := limb.Count(prec)
	low := -int64(n * limb.Bits)
	var stack [5 * blockLimbs]limb.Word
	scratch := stack[:5*(n+1)]
	factor, next, nextSlope := scratch[:n+1], scratch[n+1:2*n+2], scratch[2*n+2:3*n+3]
	value, slope := scratch[3*n+3:4*n+3], scratch[4*n+3:5*n+3]
	q.Limbs(factor, low)
	value[n-1] = 1 << (limb.Bits - 1)
	exp := low + 1
	for k := 1; k < steps/2; k++ {
		whole := factor[n] + limb.Word(k*(steps-1-k))
		limb.MulHigh(next[:n], value, factor)
		next[n] = limb.AddMulWord(next[:n], value, whole)
		shift := int64(bits.Len64(uint64(next[n])))
		if withSlope {
			limb.MulHigh(nextSlope[:n], slope, factor)
			nextSlope[n] = limb.AddMulWord(nextSlope[:n], slope, whole) + limb.Add(nextSlope[:n], nextSlope, value)
			limb.Extract(slope, nextSlope, shift)
		}
		limb.Extract(value, next, shift)
		exp += shift
	}
	relative := q.Rad().AddUp(bignum.MagFloat(float64(2*n + 7)).Scale(low)).MulUp(bignum.MagFloat(float64(2 * steps)))
	if relative.Cmp(bignum.MagPow2(-1)) > 0 {
		return bignum.Indeterminate(), bignum.Indeterminate()
	}
	rad := relative.Scale(exp - low + 1) // the true F is below twice the top of the scale
	if withSlope {
		df = bignum.FromLimbs(slope, exp, false, rad, prec)
	}
	return bignum.FromLimbs(value, exp, false, rad, prec), df
}

var logsOfTwoPi growingCache[int, bignum.Ball]

func logTwoPi(prec uint) bignum.Ball {
	n := limb.Count(prec)
	return logsOfTwoPi.get(n, 1, func(int, int) []bignum.Ball {
		prec := uint(n*limb.Bits) + 8
		return []bignum.Ball{bignum.Log(bignum.Pi(prec).Scale(1), prec)}
	})[0]
}
