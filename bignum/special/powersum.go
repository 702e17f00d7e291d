package special

import (
	"math"
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// A powerSum adds powers t^-s for narrow real s and t. The series involved then
// have terms of known sign, and run in fixed point.
type powerSum struct {
	s, gap bignum.Ball // s and s-1
	x      bignum.Ball
	kernel powerKernel
	sigma  float64 // s, for estimates
	bits   uint    // the accuracy wanted
	prec   uint    // and with the bits that cancel
}

// The fast methods take s between these limits, and sizes within 2^±maxFastScale.
const (
	minFastExponent = -24
	maxFastExponent = 1 << 20
	maxFastScale    = 400
)

// isReal reports whether x is an Exact or a Ball.
func isReal(x num.Number) bool {
	_, isComplex := x.(bignum.Complex)
	return !isComplex && num.IsScalar(x)
}

// narrow returns x as a ball if it is real, and reports whether the fast methods take it.
func narrow(x num.Number, prec uint) (bignum.Ball, bool) {
	if !isReal(x) {
		return bignum.Ball{}, false
	}
	ball := num.At(prec).Ball(x)
	e := ball.Exponent()
	return ball, ball.AccurateBits() >= wideBits && -maxFastScale < e && e < maxFastScale
}

func narrowPositive(x num.Number, prec uint) (bignum.Ball, bool) {
	ball, ok := narrow(x, prec)
	return ball, ok && ball.IsPositive()
}

// newPowerSum reports whether the fast methods take s and x.
func newPowerSum(a num.Arith, s, x num.Number) (p powerSum, ok bool) {
	p.bits = a.Prec + 1
	if p.s, ok = narrow(s, p.bits); !ok {
		return p, false
	}
	p.sigma = p.s.Float64()
	if p.x, ok = narrowPositive(x, p.bits); !ok || p.sigma < minFastExponent || p.sigma > maxFastExponent || p.sigma <= 1 && p.s.IsInteger() {
		return p, false
	}
	if depth := -p.s.Exponent(); depth > 8 { // ζ(0, 1/2) = 0, so the value may be as small as s
		p.bits += min(uint(depth), a.Prec)
	}
	// s·log x must be right after the point.
	lost := bits.Len(uint(math.Abs(p.sigma) * float64(2+max(p.x.Exponent(), -p.x.Exponent())) / 16))
	if t := 1 - p.sigma; t > 0 {
		// Terms of the size y^t cancel down to x^t, or to the (t/2πe)^t of the Fourier series.
		lost += int(t*max(0, math.Log2(float64(p.bits)/4/max(p.x.Float64(), t/17)))) + 2
	}
	if p.prec = p.bits + uint(lost); lost > 0 {
		a = a.WithPrec(p.prec)
		p.s, p.x = a.Ball(s), a.Ball(x)
	}
	if useful := uint(min(p.s.AccurateBits(), p.x.AccurateBits())) + 16; useful < p.bits {
		p.bits, p.prec = useful, useful+uint(lost)
	}
	p.gap = a.WithPrec(p.prec).Ball(a.Sub(s, one))
	p.kernel = newPowerKernel(p.s.Neg(), kernelLimbs(p.s, p.prec))
	return p, p.gap.AccurateBits() >= wideBits
}

// fastHurwitz returns ζ(s, x), if the fast methods take s and x.
func fastHurwitz(a num.Arith, s, x num.Number) (num.Number, bool) {
	p, ok := newPowerSum(a, s, x)
	if !ok {
		return nil, false
	}
	value := p.zeta()
	return value, value.IsFinite()
}

// zeta sums the first powers, and the rest by Euler-Maclaurin.
func (p *powerSum) zeta() bignum.Ball {
	total, k := p.head()
	y, prec := bignum.AddInt(p.x, int64(k), p.prec), p.precAt(k)
	return bignum.Add(total, bignum.Mul(p.power(y, prec), newTail(y, prec).zeta(p.s, p.gap, prec), prec), p.prec)
}

// head returns the sum of the first k powers: some one by one, and the next in blocks of growing size.
func (p *powerSum) head() (total bignum.Ball, k int) {
	terms := tailStart(max(p.sigma, 0.1), p.x.Float64(), float64(p.bits))
	if first, ok := p.x.Int64(); ok && first == 1 {
		return p.integerPowers(terms), terms
	}
	var buffer [16]int
	k, sizes := p.layout(terms, buffer[:0])
	total = p.firstPowers(k)
	for _, size := range sizes {
		total = bignum.Add(total, p.block(k, size), p.prec)
		k += size
	}
	return total, k
}

// layout returns the number of single powers, and appends the sizes of the blocks.
//
// If half a block over its centre is at most widest, the ratio (s+2j)(s+2j+1) w/((2j+2)(2j+3))
// of the bounds on its terms is at most max(w, s(s+1)w/6) < 0.49, as nestedSum needs.
func (p *powerSum) layout(terms int, sizes []int) (singles int, _ []int) {
	x := p.x.Float64()
	least, most := p.blockSizes()
	widest := min(0.5, 1.7/(max(p.sigma, 0)+0.5))
	fits := func(k, size int) bool { return float64(size) <= widest*(2*(x+float64(k))+float64(size-1)) }
	for singles < terms && !fits(singles, least) {
		singles++
	}
	k := singles
	for terms-k >= least {
		size := least
		for size < most && 3*size < 2*(terms-k) && fits(k, 2*size) {
			size *= 2
		}
		sizes, k = append(sizes, size), k+size
	}
	return singles + max(0, terms-k), sizes
}

// firstPowers returns Σ_{k<count} (x+k)^-s.
func (p *powerSum) firstPowers(count int) (sum bignum.Ball) {
	if count == 0 {
		return sum
	}
	if p.kernel.exponent != nil && p.x.Exponent() < 62 {
		return p.kernel.sum(p.x, count, p.prec)
	}
	for k := count - 1; k >= 0; k-- {
		sum = bignum.Add(sum, p.power(bignum.AddInt(p.x, int64(k), p.prec), p.precAt(k)), p.prec)
	}
	return sum
}

// block returns the sum of size powers from k on. About their centre m it is
// size·m^-s Σ_j μ_j (s)_2j/(2j)! w^j with w = (size/2m)², as the odd terms cancel.
func (p *powerSum) block(k, size int) bignum.Ball {
	prec, log := p.precAt(k), int64(bits.TrailingZeros(uint(size)))
	centre := bignum.Add(p.x, integer(2*k+size-1).Scale(-1), p.prec)
	w := bignum.Inv(bignum.Sqr(centre, prec), prec).Scale(2*log - 2)
	return bignum.Mul(p.power(centre, prec).Scale(log), newNestedSum(p.s, size, prec).at(w, prec), prec)
}

// precAt returns the precision that the terms from k on need.
func (p *powerSum) precAt(k int) uint {
	if k == 0 || p.sigma < 4 {
		return p.prec
	}
	return uint(max(32, float64(p.prec)-(p.sigma-1)*math.Log2(1+float64(k)/p.x.Float64())))
}

// power returns base^-s.
func (p *powerSum) power(base bignum.Ball, prec uint) bignum.Ball {
	if p.kernel.exponent != nil && prec+limb.Bits > p.prec {
		return p.kernel.sum(base, 1, prec)
	}
	return bignum.Pow(base, p.s.Neg(), prec)
}

// blockSizes returns the powers of two between which blocks pay: a smaller one costs
// more than its powers, and the moments of a larger one take too long to prepare.
func (p *powerSum) blockSizes() (least, most int) {
	byRoots := p.s.Scale(1).IsInteger() // such powers are cheap
	switch {
	case p.prec < 500, p.prec < 2000 && !byRoots:
		return 16, 64
	case p.prec < 850, p.prec < 6000 && !byRoots:
		return 32, 128
	case p.prec < 2000:
		return 64, 128
	case p.prec < 6000, !byRoots:
		return 128, 256
	}
	return maxTerms, maxTerms
}

// tailStart estimates the least N for which the tail of ζ(s, x) from y = x + N on is
// known to the given bits. Its least term is exp(s - 2πy) (2πx/s)^s of the first
// power if 2πy > s, and otherwise the tail has to be negligible as it is.
func tailStart(s, x, bits float64) int {
	goal := (bits + 4) * math.Ln2
	if s > 8 {
		if terms := x * math.Expm1((goal+math.Log(s))/s); 2*math.Pi*(x+terms) < s {
			return int(terms) + 1
		}
	}
	y := 1.02*(goal+s+s*math.Log(2*math.Pi*(x+1)/s))/(2*math.Pi) + 0.5
	return int(max(0, math.Ceil(y-x)))
}

// A tail is the part of a sum from y on.
type tail struct{ y, w bignum.Ball } // w = (2πy)^-2

func newTail(y bignum.Ball, prec uint) tail {
	return tail{y, bignum.Inv(bignum.Sqr(bignum.Mul(bignum.Pi(prec), y, prec), prec), prec).Scale(-2)}
}

// correction returns Σ_{j>=1} B_2j/(2j)! (s+1)_(2j-2) y^-2j to the given bits
// after the point. Once s+2j > 1 the even derivatives of t^-s from order 2j on have
// one sign, so the error of this series is below its first omitted term, term j.
func (t tail) correction(s bignum.Ball, bits int) bignum.Ball {
	prec := uint(max(16, bits+int(t.w.Exponent())+2))
	return bignum.Mul(t.w.Scale(1), newNestedSum(bignum.AddInt(s, 1, prec), 0, prec).at(t.w, prec), prec)
}

// zeta returns y^s ζ(s, y) = 1/2 + y (1/(s-1) + s·correction).
func (t tail) zeta(s, gap bignum.Ball, prec uint) bignum.Ball {
	correction := t.correction(s, int(prec)+2*int(max(0, s.Exponent())))
	bracket := bignum.Add(bignum.Inv(gap, prec), bignum.Mul(s, correction, prec), prec)
	return bignum.Add(bignum.Mul(t.y, bracket, prec), oneHalf, prec)
}

var oneHalf = bignum.Int(1).Scale(-1)
