package special

import (
	"math"
	"math/bits"
	"sort"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// A complexStirling is the midpoint x of a narrow complex ball, moved right to y = x + steps, where Stirling's series converges fast.
type complexStirling struct {
	ball, x, y bignum.Complex
	steps      int // even
	prec       uint
}

// newComplexStirling takes an x whose factors x + k have arguments that float64 finds to within 1 in all:
// one to the right of 0, or else one of moderate size that keeps clear of the real axis.
func newComplexStirling(a num.Arith, x num.Number) (s complexStirling, ok bool) {
	if s.ball, ok = x.(bignum.Complex); !ok || s.ball.IsReal() || s.ball.AccurateBits() < wideBits {
		return s, false
	}
	s.x = s.ball.Mid()
	size, guess := max(s.x.Re.Log2(), s.x.Im.Log2()), s.x.Complex128()
	if math.Abs(size) > maxFastScale || !s.ball.Re.IsPositive() && (size > 8 || math.Abs(imag(guess)) < 0x1p-8) {
		return s, false
	}
	length := max(uint(max(0, size+1)), uint(bits.Len(a.Prec/4))) // y·log y must be right after the point
	s.prec = a.Prec + length + uint(bits.Len(length)) + 4
	reach := 0.175*float64(s.prec) + 1
	if math.Abs(imag(guess)) > 1.5*reach {
		reach = 3
	}
	s.steps = int(max(0, reach-real(guess))) &^ 1
	s.y = bignum.Complex{Re: bignum.AddInt(s.x.Re, int64(s.steps), s.prec), Im: s.x.Im}
	return s, true
}

// gamma returns Γ(y)/(x)_steps.
func (s complexStirling) gamma() bignum.Complex {
	return s.logGammaAtY().Widen(logGammaSpread(s.ball)).Exp(s.prec).Quo(s.rising(), s.prec)
}

// logGamma returns log Γ(y) - Σ log(x+k). That sum is the logarithm of ±(x)_steps plus a
// multiple of πi, which a rough sum of the arguments tells.
func (s complexStirling) logGamma() bignum.Complex {
	product, guess := s.rising(), s.x.Complex128()
	if product.Re.Mid().IsNegative() {
		product = product.Neg()
	}
	log := product.Log(s.prec)
	angle := -log.Im.Float64()
	for k := range s.steps {
		angle += math.Atan2(imag(guess), real(guess)+float64(k))
	}
	log.Im = bignum.Add(log.Im, bignum.MulInt(bignum.Pi(s.prec), int64(math.Round(angle/math.Pi)), s.prec), s.prec)
	return s.logGammaAtY().Sub(log, s.prec).Widen(logGammaSpread(s.ball))
}

// logGammaAtY returns (y - 1/2) log y - y + log(2π)/2 + Σ B_2k/(2k(2k-1)) y^(1-2k).
func (s complexStirling) logGammaAtY() bignum.Complex {
	inverse, rest := s.y.Inv(s.prec), s.y.Neg()
	rest.Re = bignum.Add(rest.Re, logTwoPi(s.prec).Scale(-1), s.prec)
	lead := bignum.Complex{Re: bignum.Sub(s.y.Re, oneHalf, s.prec), Im: s.y.Im}.Mul(s.y.Log(s.prec), s.prec)
	return lead.Add(rest.Add(s.series(inverse.Sqr(s.prec), false).Mul(inverse, s.prec), s.prec), s.prec)
}

// digamma returns log y - 1/(2y) - Σ B_2k/(2k) y^-2k - Σ 1/(x+k). The last sum is the logarithmic derivative of (x)_steps.
func (s complexStirling) digamma() bignum.Complex {
	prec := s.prec
	product, slope := risingByBlocks(s.x, s.steps, true, prec)
	inverse := s.y.Inv(prec)
	w := inverse.Sqr(prec)
	value := s.y.Log(prec).Sub(inverse.Scale(-1).Add(s.series(w, true).Mul(w, prec), prec).Add(slope.Quo(product, prec), prec), prec)
	return value.Widen(digammaSpread(s.ball))
}

func (s complexStirling) rising() bignum.Complex {
	product, _ := risingByBlocks(s.x, s.steps, false, s.prec)
	return product
}

// series returns Σ c_k w^k for w = 1/y², where c_(k-1) is B_2k/(2k) for ψ, and that over 2k-1 for log Γ.
//
// Error bound: for Re y > 0 the rest is at most the first omitted term, c_n w^n, times
// sec(arg(y)/2)^(2n+3) (DLMF 5.11(ii)), and sec² of that angle is 2|y|/(|y| + Re y).
func (s complexStirling) series(w bignum.Complex, forDigamma bool) bignum.Complex {
	most, table := s.y.AbsUpper(), stirlingTableOf(forDigamma, limb.Count(s.prec+unitHeadroom))
	secant := most.Scale(1).QuoUp(most.AddDown(s.y.Re.AbsLower()))
	ratio := w.AbsUpper().MulUp(secant)
	gain := ratio.Log2()
	n := 1 + sort.Search(len(table.sizes)-2, func(k int) bool { return table.sizes[k+1].Log2()+float64(k+1)*gain < 2-float64(s.prec) })
	z := w.Scale(table.scale)
	return table.series[:n].at(z, z.AbsUpper(), table.sizes[n].MulUp(ratio.PowUp(uint64(n))).MulUp(secant).MulUp(secant))
}

// A stirlingTable holds the c_k/2^(scale·k), and bounds on the c_k.
type stirlingTable struct {
	series unitSeries
	sizes  []bignum.Mag
	scale  int64
}

type stirlingKey struct {
	forDigamma bool
	limbs      int
}

var stirlingTables growingCache[stirlingKey, stirlingTable]

// stirlingTableOf uses B_2k = -2ζ(2k) (2k)! (-4π²)^-k. The c_k grow about like (k/πe)^2k.
func stirlingTableOf(forDigamma bool, n int) stirlingTable {
	return stirlingTables.get(stirlingKey{forDigamma, n}, 1, func(int, int) []stirlingTable {
		count, prec := 12*n+4, uint(n+1)*limb.Bits
		t := stirlingTable{scale: int64(2*math.Log2(float64(count)/8.5)) + 2}
		step, factor := bignum.Inv(bignum.Sqr(bignum.Pi(prec), prec), prec).Scale(-2).Neg(), integer(-2)
		for k, zeta := range evenZeta(count, prec-limb.Bits)[:count] {
			factor = bignum.MulInt(bignum.Mul(factor, step, prec), int64(max(1, 2*k*(2*k+1))), prec)
			c := bignum.Mul(factor, zeta, prec)
			if !forDigamma {
				c = bignum.QuoInt(c, int64(2*k+1), prec)
			}
			t.series, t.sizes = t.series.extended(c.Scale(-t.scale*int64(k)), n), append(t.sizes, c.AbsUpper())
		}
		return []stirlingTable{t}
	})[0]
}
