package special

import (
	"math"
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// risingByBlocks returns x(x+1)···(x+steps-1) and, if asked, its derivative, for a narrow x and an even number of steps.
//
// Factors k and steps-1-k multiply to q + c_k, where q = x(x+steps-1) and c_k = k(steps-1-k). A block of those
// is a polynomial in q with short coefficients, so given the powers of q it needs no long product.
func risingByBlocks(x bignum.Complex, steps int, withSlope bool, prec uint) (product, slope bignum.Complex) {
	if steps == 0 {
		return bignum.Complex{Re: integer(1)}, slope
	}
	degree := min(int(math.Sqrt(float64(steps)/2))+1, int(math.Sqrt(float64(limb.Count(prec))))+5)
	if !x.IsReal() {
		prec += uint(degree) // the terms of a block cancel
	}
	p := pairFactors{steps: steps, withSlope: withSlope, isReal: x.IsReal(), prec: prec}
	far := bignum.Complex{Re: bignum.AddInt(x.Re, int64(steps-1), prec), Im: x.Im}
	p.q = p.times(x, far)
	p.singles = int(-2 * x.Re.Float64())
	if p.q.AbsLower().Cmp(bignum.MagPow2(0)) < 0 {
		p.singles = max(p.singles, 1)
	}
	p.setPowers(degree)
	if product, slope = p.product(0, steps/2); withSlope {
		slope = p.times(slope, p.plus(x, far))
	}
	return product, slope
}

// pairFactors multiplies the factors q + c_k, and differentiates in q.
type pairFactors struct {
	q                 bignum.Complex
	steps             int
	singles           int // the first factors are too small beside max(1, |q|) to be in a block
	withSlope, isReal bool
	prec              uint

	degree          int            // of the longest block
	fraction, whole int            // limbs after and before the point
	powers          [2][]limb.Word // the parts of q^0 to q^degree, in two's complement
	size            bignum.Mag     // Q, at least 1 and |q|
	blur            bignum.Mag     // each part of q^j is within blur·Q^j
	scratch         []limb.Word
}

func (p *pairFactors) times(z, w bignum.Complex) bignum.Complex {
	if p.isReal {
		return bignum.Complex{Re: bignum.Mul(z.Re, w.Re, p.prec)}
	}
	return z.Mul(w, p.prec)
}

func (p *pairFactors) plus(z, w bignum.Complex) bignum.Complex {
	if p.isReal {
		return bignum.Complex{Re: bignum.Add(z.Re, w.Re, p.prec)}
	}
	return z.Add(w, p.prec)
}

func (p *pairFactors) offset(k int) int { return k * (p.steps - 1 - k) }

// setPowers prepares blocks of up to degree factors. With c_k <= steps²/4, the whole limbs hold
// four times degree·Π(Q + c_k), so also every coefficient, and every value or slope with its sign.
func (p *pairFactors) setPowers(degree int) {
	unit := bignum.MagPow2(0)
	p.degree, p.size = degree, p.q.AbsUpper().Max(unit)
	most := p.size.AddUp(bignum.MagFloat(float64(p.steps * p.steps / 4))).PowUp(uint64(degree))
	p.fraction, p.whole = limb.Count(p.prec), limb.Count(uint(most.Ball().Exponent())+uint(bits.Len(uint(degree)))+2)
	width, low := p.fraction+p.whole, -int64(p.fraction*limb.Bits)
	table := (degree + 1) * width
	space := make([]limb.Word, 2*table+2*(degree+1)*p.whole+width)
	p.powers, p.scratch = [2][]limb.Word{space[:table], space[table : 2*table]}, space[2*table:]
	p.powers[0][p.fraction] = 1
	var stack [8]bignum.Complex
	powers, least := append(stack[:1], p.q), unit // least <= Q^j
	for j := 1; j <= degree; j++ {
		if j > 1 {
			powers = append(powers, p.times(powers[j/2], powers[j-j/2]))
		}
		for i, part := range [2]bignum.Ball{powers[j].Re, powers[j].Im} {
			if row := p.powers[i][j*width:][:width]; !part.IsZero() && part.Limbs(row, low) {
				limb.Neg(row, row)
			}
		}
		least = least.MulDown(p.size)
		p.blur = p.blur.Max(powers[j].Re.Rad().Max(powers[j].Im.Rad()).AddUp(bignum.MagPow2(low)).QuoUp(least))
	}
	if p.blur.Cmp(unit) > 0 { // a sum might not fit
		p.blur = bignum.MagInf()
	}
}

// product multiplies the factors from <= k < to as a tree, since a box grows by up to √2 in each product.
func (p *pairFactors) product(from, to int) (value, slope bignum.Complex) {
	var middle int
	switch blocks := (to - from + p.degree - 1) / p.degree; {
	case to-from == 1:
		return bignum.Complex{Re: bignum.AddInt(p.q.Re, int64(p.offset(from)), p.prec), Im: p.q.Im}, bignum.Complex{Re: integer(1)}
	case to <= p.singles:
		middle = (from + to) / 2
	case from < p.singles:
		middle = p.singles
	case blocks > 1:
		middle = from + blocks/2*p.degree
	default:
		return p.block(from, to)
	}
	left, leftSlope := p.product(from, middle)
	right, rightSlope := p.product(middle, to)
	if p.withSlope {
		slope = p.plus(p.timesSlope(left, rightSlope, to-middle), p.timesSlope(right, leftSlope, middle-from))
	}
	return p.times(left, right), slope
}

// timesSlope multiplies z by the slope of so many factors. That of one factor is 1.
func (p *pairFactors) timesSlope(z, slope bignum.Complex, factors int) bignum.Complex {
	if factors == 1 {
		return z
	}
	return p.times(z, slope)
}

// block expands F(q) = Π(q + c_k) = Σ a_j q^j, and sums that exactly from the table of powers.
//
// Error bound: the a_j are not negative and q^0 is exact, so each part of F is off by at most
// blur·(F(Q) - F(0)) <= blur·min(F(Q), Q·F'(Q)), and each part of F' by at most blur·F'(Q).
// The c_k rise, so F'(Q) <= F(Q)·count/(Q + c_from).
func (p *pairFactors) block(from, to int) (value, slope bignum.Complex) {
	count, w := to-from, p.whole
	// The a_j stand side by side from a_count down, so one product by a word takes in a factor.
	coeffs, old := p.scratch[:(count+1)*w], p.scratch[(count+1)*w:]
	clear(coeffs)
	coeffs[0] = 1
	rad := p.blur
	for i := 1; i <= count; i++ {
		c := p.offset(from + i - 1)
		copy(old, coeffs[:i*w])
		limb.AddMulWord(coeffs[w:(i+1)*w], old, limb.Word(c))
		rad = rad.MulUp(p.size.AddUp(bignum.MagFloat(float64(c))))
	}
	slopeRad := rad.MulUp(bignum.MagFloat(float64(count))).QuoUp(p.size.AddDown(integer(p.offset(from)).AbsLower()))
	if value = p.polynomial(coeffs, rad.Min(slopeRad.MulUp(p.size))); p.withSlope {
		for i := range count {
			limb.MulWord(coeffs[i*w:][:w], coeffs[i*w:], limb.Word(count-i))
		}
		slope = p.polynomial(coeffs[:count*w], slopeRad)
	}
	return value, slope
}

// polynomial returns the value for these coefficients, the highest first, widened by rad.
func (p *pairFactors) polynomial(coeffs []limb.Word, rad bignum.Mag) bignum.Complex {
	w, width := p.whole, p.fraction+p.whole
	part := func(powers []limb.Word) bignum.Ball {
		sum := p.scratch[len(p.scratch)-width:]
		clear(sum)
		for end := len(coeffs); end > 0; end, powers = end-w, powers[width:] {
			for i, word := range coeffs[end-w : end] {
				if word != 0 {
					limb.AddMulWord(sum[i:], powers, word)
				}
			}
		}
		return signedBall(sum, -int64(p.fraction*limb.Bits), rad, p.prec)
	}
	if p.isReal {
		return bignum.Complex{Re: part(p.powers[0])}
	}
	return bignum.Complex{Re: part(p.powers[0]), Im: part(p.powers[1])}
}
