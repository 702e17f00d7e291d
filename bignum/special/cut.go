package special

import (
	"math"

	"specverify/bignum"
)

// A cut says where Euler-Maclaurin summation stops. It comes from float64
// estimates: a poor choice gives a wide ball, never a wrong one.
type cut struct {
	terms       int     // N, the powers that are added one by one
	corrections []int   // M, the Bernoulli terms, for each row
	prec        uint    // the working precision
	rough       bool    // float64 has the bits and the range for it
	largeDisc   float64 // for a long jet, the radius about s on which the error is bounded
}

// longestProduct returns the greatest r for which (s)_r is needed.
func (c cut) longestProduct() (r int) {
	for j, m := range c.corrections {
		r = max(r, j+2*m)
	}
	return r
}

// maxTerms limits the length of any one sum in this package.
const maxTerms = 200_000

// maxCancellation limits the bits that a sum may lose for negative s.
const maxCancellation = 20_000

// longJet is the number of Taylor coefficients in s above which their decay matters. The pole makes them fall
// like |s-1|^-i at best, and an error that is bounded on a disc of that radius falls as fast.
const longJet = 32

// An estimate describes the arguments in float64, at the least favourable ends.
type estimate struct {
	sigma, spread, tau float64 // least Re s, width of Re s, largest |Im s|
	re, im             float64 // least Re x, least |Im x|
	radius             float64 // of the disc about s on which the error is bounded
	largeDisc          float64 // that radius, for a long jet
	logScale           float64 // log of the result's size over |x+1|^-σ
}

func chooseCut(s, x bignum.Complex, rows, n int, prec uint) (cut, error) {
	e := estimate{
		sigma: lowerEnd(s.Re), spread: 2 * magnitude(s.Re.Rad()), tau: magnitude(s.Im.AbsUpper()),
		re: lowerEnd(x.Re), im: magnitude(x.Im.AbsLower()),
	}
	bits := min(float64(prec), usefulBits(s, x)) + 2
	wanted := min(float64(prec), usefulBits(s, x)-8)
	if n > longJet {
		most := float64(n) // beyond this the powers, with their log^i/i!, outweigh the pole
		if e.sigma < 0 {
			most /= 8
		}
		e.largeDisc = max(1, min(math.Hypot(e.sigma-1, e.tau), most))
		e.radius = e.largeDisc
		bits += math.Log2(float64(n))
	} else if n > 1 {
		reach := math.Log(math.Abs(e.re) + e.im + bits)
		e.radius = 1
		bits += float64(n-1)*math.Log2(reach) + 3
	}
	e = e.shifted(0)
	corrections := make([]int, 0, rows)
	for terms := e.firstGuess(bits); terms <= maxTerms; terms += terms/8 + 1 {
		corrections = corrections[:0]
		for j := range rows {
			m, ok := e.shifted(j).corrections(float64(terms), bits)
			if !ok {
				break
			}
			corrections = append(corrections, m)
		}
		if len(corrections) < rows {
			continue
		}
		lost := max(0, e.logPower(float64(terms))+e.logGrowth(float64(terms))-e.logScale) / math.Ln2
		if lost > maxCancellation+bits {
			break
		}
		// The exponent s·log y must be right to the last bit too.
		exponent := math.Log2(2+math.Abs(e.sigma)+e.tau) + math.Log2(math.Log(math.Abs(e.re)+e.im+bits))
		extra := lost + min(exponent, 128) + math.Log2(float64(terms+rows+1))
		span := (math.Abs(e.sigma) + e.spread + float64(rows+2*corrections[0])) * math.Log2(e.re+float64(terms)+2)
		rough := wanted+lost <= intervalBits && span+float64(4*n) < 800 && (e.sigma+e.spread+float64(rows))*math.Log2(e.re) > -800
		return cut{terms, corrections, uint(max(bits+extra, float64(prec))), rough, e.largeDisc}, nil
	}
	if e.spread > 1 || x.Rad().Log2() > 0 {
		return cut{}, bignum.Imprecisef("the arguments of the zeta function are known too roughly")
	}
	return cut{}, bignum.Undecidedf("the zeta function would need too many terms at s = %.6g, a = %.6g", s.Complex128(), x.Complex128())
}

// shifted returns the estimate for s + j. For negative s the size of the result is
// that of the Fourier series, or of x^-s if that is larger.
func (e estimate) shifted(j int) estimate {
	e.sigma, e.logScale = e.sigma+float64(j), 0
	if e.sigma < 0 {
		logGamma, _ := math.Lgamma(1 - e.sigma)
		size := max(logGamma-(1-e.sigma)*math.Log(2*math.Pi), -e.sigma*math.Log(math.Hypot(e.re, e.im)))
		e.logScale = min(0, size+e.sigma*math.Log(e.second()))
	}
	return e
}

// usefulBits is the accuracy beyond which the radii of s and x hide any gain.
func usefulBits(s, x bignum.Complex) float64 {
	blur := max(s.Rad().Log2(), x.Rad().Log2()-max(0, x.AbsUpper().Log2()))
	return max(0, -blur) + 12
}

// firstGuess returns about the least N that can work: the N from which the
// series itself is negligible, or else the N at which the smallest correction is.
func (e estimate) firstGuess(bits float64) int {
	terms := max(0, 0.125*bits+1-math.Hypot(max(e.re, 0), e.im))
	if e.sigma > 3 {
		terms = min(terms, e.second()*math.Expm1(bits*math.Ln2/(e.sigma-1))+2)
	}
	return int(min(math.Ceil(max(terms, 1.01-e.re)), maxTerms+1))
}

// second is the base of the second term, by which accuracy is measured: the first
// may be huge, and its derivatives in s vanish at x = 1.
func (e estimate) second() float64 { return math.Hypot(max(e.re, 0)+1, e.im) }

// logPower estimates log|y^-σ| - log|(x+1)^-σ| for y = x + terms.
func (e estimate) logPower(terms float64) float64 {
	if e.re > 0 && e.im == 0 {
		return -e.sigma * math.Log1p((terms-1)/(e.re+1))
	}
	return -e.sigma * math.Log(math.Hypot(e.re+terms, e.im)/e.second())
}

// logGrowth estimates the logarithm of the factor by which the bound grows on a large disc.
func (e estimate) logGrowth(terms float64) float64 {
	if e.largeDisc == 0 {
		return 0
	}
	return e.largeDisc * (math.Log(math.Hypot(e.re+terms, e.im)) + 2*math.Atan2(e.im, e.re+terms))
}

// corrections follows the bound of remainders until it is small enough.
func (e estimate) corrections(terms, bits float64) (int, bool) {
	y := math.Hypot(e.re+terms, e.im)
	excess := bits*math.Ln2 + e.logPower(terms) + e.logGrowth(terms) - e.logScale + e.tau*math.Atan2(e.im, e.re+terms) + 2
	far := math.Hypot(math.Abs(e.sigma)+e.spread, e.tau)+e.largeDisc+5 < 4*y
	if e.sigma > 2.01+e.radius && excess+math.Log(y) < 0 {
		return 0, true
	}
	excess += math.Log(y / max(1, e.second()/(2+math.Abs(e.sigma)+e.tau))) // the result is worth x/|s| terms
	gain, goal := 1.0, math.Exp(-excess)                                   // the logarithms of the factors are taken many at a time
	for m := 1; m <= int(min(bits+max(0, -e.sigma)+4*e.largeDisc, maxTerms)); m++ {
		centre := e.sigma + float64(2*m) - 1.5
		factor := (max(math.Abs(centre), math.Abs(centre+e.spread)) + e.tau + e.radius + 0.5) / (2 * math.Pi * y)
		if factor > 1 && centre > 0 {
			break
		}
		if gain *= factor * factor; gain < 1e-100 || gain > 1e100 {
			excess += math.Log(gain)
			gain, goal = 1, math.Exp(-excess)
		}
		if gain < goal && (far || e.sigma+float64(2*m) > 2.01+e.radius) {
			return m, true
		}
	}
	return 0, false
}

// hugeFloat stands for any larger number in an estimate.
const hugeFloat = 1e150

func lowerEnd(x bignum.Ball) float64 {
	return max(-hugeFloat, min(x.Lower(64).Float64(), hugeFloat))
}

func magnitude(m bignum.Mag) float64 { return min(m.Float64(), hugeFloat) }
