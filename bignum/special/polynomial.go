package special

import (
	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A polynomial encloses a function on |z| < 1 by Σ a_j z^j in fixed point.
// Coefficient j has just the limbs that hold Σ_{i>=j} |a_i|, so small terms are cheap.
type polynomial struct {
	coeffs []fixedCoefficient
	low    int64      // the weight of the last bit
	err    bignum.Mag // of a value at an exact z
	slope  bignum.Mag // 2 Σ j|a_j|, which bounds the derivative on |z| <= 1 + 1/(2·degree)
}

type fixedCoefficient struct {
	limbs []limb.Word
	neg   bool
}

// newPolynomial rounds the coefficients to prec bits of their sum. The function is within rest of the polynomial.
//
// Error bound: a step of Horner's rule on k limbs loses one ulp in the coefficient, one
// in z and k in the product, and |z| < 1 magnifies nothing.
func newPolynomial(coeffs []bignum.Ball, rest bignum.Mag, prec uint) *polynomial {
	n := limb.Count(prec)
	p := &polynomial{coeffs: make([]fixedCoefficient, len(coeffs)), err: rest}
	tails := make([]bignum.Mag, len(coeffs)+1)
	for j := len(coeffs) - 1; j >= 0; j-- {
		tails[j] = tails[j+1].AddUp(coeffs[j].AbsUpper())
		p.slope = p.slope.AddUp(tails[j+1].Scale(1))
		p.err = p.err.AddUp(coeffs[j].Rad())
	}
	if tails[0].IsInf() || rest.IsInf() {
		return nil
	}
	p.low = tails[0].Ball().Exponent() - int64(n*limb.Bits)
	for j, c := range coeffs {
		size := 1
		if !tails[j].IsZero() {
			size = limb.Count(uint(max(0, tails[j].Ball().Exponent()-p.low)))
		}
		limbs := make([]limb.Word, size)
		p.coeffs[j] = fixedCoefficient{limbs, c.Limbs(limbs, p.low)}
	}
	p.err = p.err.AddUp(bignum.MagFloat(float64(len(coeffs) * (n + 2))).Scale(p.low))
	return p
}

// limbs returns the length of the fraction that at takes.
func (p *polynomial) limbs() int { return len(p.coeffs[0].limbs) }

// at returns the value at every point within spread <= 1/(2·degree) of the fraction ±z.
// Truncation only shrinks a product, so no partial sum outgrows its limbs.
func (p *polynomial) at(z []limb.Word, zNeg bool, spread bignum.Mag, prec uint) bignum.Ball {
	n := p.limbs()
	var stack [20]limb.Word
	sum := limb.Scratch(stack[:], n)
	neg := false
	for j := len(p.coeffs) - 1; j >= 0; j-- {
		c := &p.coeffs[j]
		h := sum[:len(c.limbs)]
		limb.MulHigh(h, h, z[n-len(h):])
		if neg != zNeg == c.neg {
			limb.Add(h, h, c.limbs)
			neg = c.neg
		} else if neg = c.neg; limb.Sub(h, c.limbs, h) != 0 {
			limb.Neg(h, h)
			neg = !neg
		}
	}
	return bignum.FromLimbs(sum, p.low, neg, p.err.AddUp(p.slope.MulUp(spread)), prec)
}
