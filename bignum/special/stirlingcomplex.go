package special

import (
	"math"
	"math/bits"
	"sort"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// A complexStirling is a narrow complex x, moved right to y = x + steps, where Stirling's series converges fast.
type complexStirling struct {
	x, y  bignum.Complex
	steps int // even
	prec  uint
}

// newComplexStirling takes an x whose factors x + k have arguments that float64 finds to within 1 in all:
// one to the right of 0, or else one of moderate size that keeps clear of the real axis.
func newComplexStirling(a num.Arith, x num.Number) (s complexStirling, ok bool) {
	if s.x, ok = x.(bignum.Complex); !ok || s.x.IsReal() || s.x.AccurateBits() < wideBits {
		return s, false
	}
	size, guess := max(s.x.Re.Log2(), s.x.Im.Log2()), s.x.Complex128()
	if math.Abs(size) > maxFastScale || !s.x.Re.IsPositive() && (size > 8 || math.Abs(imag(guess)) < 0x1p-8) {
		return s, false
	}
	length := max(uint(max(0, size+1)), uint(bits.Len(a.Prec/4))) // y·log y must be right after the point
	s.prec = a.Prec + length + uint(bits.Len(length)) + 4
	reach := 0.175*float64(s.prec) + 1
	if math.Abs(imag(guess)) > 1.5*reach {
		reach = 3
	}
	s.steps = int(max(0, reach-real(guess))) &^ 1
	s.y = s.shifted(s.x, s.steps)
	return s, true
}

func (s complexStirling) shifted(z bignum.Complex, k int) bignum.Complex {
	return bignum.Complex{Re: bignum.Add(z.Re, integer(k), s.prec), Im: z.Im}
}

// gamma returns Γ(y)/(x)_steps.
func (s complexStirling) gamma() bignum.Complex {
	return s.logGammaAtY().Exp(s.prec).Quo(s.rising(), s.prec)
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
	return s.logGammaAtY().Sub(log, s.prec)
}

// logGammaAtY returns (y - 1/2) log y - y + log(2π)/2 + Σ B_2k/(2k(2k-1)) y^(1-2k).
func (s complexStirling) logGammaAtY() bignum.Complex {
	inverse, rest := s.y.Inv(s.prec), s.y.Neg()
	rest.Re = bignum.Add(rest.Re, logTwoPi(s.prec).Scale(-1), s.prec)
	lead := bignum.Complex{Re: bignum.Sub(s.y.Re, oneHalf, s.prec), Im: s.y.Im}.Mul(s.y.Log(s.prec), s.prec)
	return lead.Add(rest.Add(s.series(inverse.Sqr(s.prec), false).Mul(inverse, s.prec), s.prec), s.prec)
}

// digamma returns log y - 1/(2y) - Σ B_2k/(2k) y^-2k - Σ 1/(x+k). Terms k and steps-1-k of the
// last sum add up to (x+y-1)/(q + k(steps-1-k)).
func (s complexStirling) digamma() bignum.Complex {
	q, prec := s.pairBase(), s.prec
	square := bignum.Sqr(q.Im, prec)
	var re, weights bignum.Ball
	for k := range s.steps / 2 {
		part := bignum.Add(q.Re, integer(k*(s.steps-1-k)), prec)
		weight := bignum.Inv(bignum.Add(bignum.Sqr(part, prec), square, prec), prec)
		re, weights = bignum.Add(re, bignum.Mul(part, weight, prec), prec), bignum.Add(weights, weight, prec)
	}
	poles := bignum.Complex{Re: re, Im: bignum.Mul(q.Im, weights, prec).Neg()}.Mul(s.shifted(s.x.Scale(1), s.steps-1), prec)
	inverse := s.y.Inv(prec)
	w := inverse.Sqr(prec)
	return s.y.Log(prec).Sub(inverse.Scale(-1).Add(s.series(w, true).Mul(w, prec), prec).Add(poles, prec), prec)
}

// pairBase returns q = x(y-1). Factors k and steps-1-k of (x)_steps multiply to q + k(steps-1-k).
func (s complexStirling) pairBase() bignum.Complex { return s.x.Mul(s.shifted(s.x, s.steps-1), s.prec) }

// rising returns (x)_steps. It multiplies as a tree, since a box grows by up to √2 in each product.
// A leaf is a few of the factors q + c, as a polynomial in q with integer coefficients.
func (s complexStirling) rising() bignum.Complex {
	const most = 6
	leaf := min(most, int(math.Sqrt(float64(s.steps)/2))+1, 31/(bits.Len(uint(s.steps|2))-1)) // the coefficients fit, as c < steps²/4
	var re, im [most + 1]bignum.Ball
	re[0] = integer(1)
	for j, q := 1, s.pairBase(); j <= leaf; j++ {
		if j > 1 {
			q = bignum.Complex{Re: re[j/2], Im: im[j/2]}.Mul(bignum.Complex{Re: re[j-j/2], Im: im[j-j/2]}, s.prec)
		}
		re[j], im[j] = q.Re, q.Im
	}
	safe := int(-2 * s.x.Re.Float64()) // earlier factors are too small beside q for that
	var product func(from, to int) bignum.Complex
	product = func(from, to int) bignum.Complex {
		count := to - from
		if count > leaf || count > 1 && from < safe {
			middle := from + max(count/2, (count+leaf-1)/leaf/2*leaf)
			return product(from, middle).Mul(product(middle, to), s.prec)
		}
		coeffs := [most + 1]int{1}
		for k := from; k < to; k++ {
			c := k * (s.steps - 1 - k)
			for j := k - from + 1; j > 0; j-- {
				coeffs[j] = coeffs[j-1] + c*coeffs[j]
			}
			coeffs[0] *= c
		}
		var balls [most + 1]bignum.Ball
		for j, c := range coeffs[:count+1] {
			balls[j] = integer(c)
		}
		return bignum.Complex{Re: bignum.Dot(balls[:count+1], re[:], s.prec), Im: bignum.Dot(balls[:count+1], im[:], s.prec)}
	}
	return product(0, s.steps/2)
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
