package special

import (
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A polynomial encloses a function on |z| < 1 by Σ a_j z^j in fixed point.
// Coefficient j has just the limbs, two or more, that hold Σ_{i>=j} |a_i|, so small terms are cheap.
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

// newPolynomial rounds the coefficients to about prec bits of their sum, or n limbs if that is less. The function is within rest of the polynomial.
//
// Error bound: a step of Horner's rule on k limbs loses one ulp in the coefficient, one
// in z and k+1 in the product, and |z| < 1 magnifies nothing.
func newPolynomial(coeffs []bignum.Ball, rest bignum.Mag, n int, prec uint) *polynomial {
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
	p.low = tails[0].Ball().Exponent() - int64(min(n*limb.Bits, int(prec)+bits.Len(uint(len(coeffs)*(n+3)))))
	for j, c := range coeffs {
		size := min(n, 2)
		for tails[j].Cmp(bignum.MagPow2(p.low+int64(size*limb.Bits))) >= 0 {
			size++
		}
		limbs := make([]limb.Word, size)
		p.coeffs[j] = fixedCoefficient{limbs, c.Limbs(limbs, p.low)}
	}
	p.err = p.err.AddUp(bignum.MagFloat(float64(len(coeffs) * (n + 3))).Scale(p.low))
	return p
}

// at sets sum, which is 0 and one limb longer than z, to the value at every point within
// spread <= 1/(2·degree) of the fraction ±z. Truncation only shrinks a product, so no
// partial sum outgrows its limbs.
func (p *polynomial) at(sum *fixed, z []limb.Word, zNeg bool, spread bignum.Mag) {
	j, neg, n := len(p.coeffs)-1, false, len(z)
	if n >= 2 {
		j, neg = p.shortTerms(sum.limbs, uint64(z[n-1]), uint64(z[n-2]), zNeg)
	}
	for ; j >= 0; j-- {
		c := &p.coeffs[j]
		h := sum.limbs[:len(c.limbs)]
		limb.MulHigh(h, h, z[n-len(h):])
		if neg != zNeg == c.neg { // addSigned, without the call
			limb.Add(h, h, c.limbs)
		} else if limb.Sub(h, c.limbs, h) != 0 {
			limb.Neg(h, h)
			neg = !c.neg
			continue
		}
		neg = c.neg
	}
	sum.low, sum.neg, sum.rad = p.low, neg, p.err.AddUp(p.slope.MulUp(spread))
}

// shortTerms does the steps on two limbs in registers. It returns the next step and the sign so far.
func (p *polynomial) shortTerms(sum []limb.Word, z1, z0 uint64, zNeg bool) (j int, neg bool) {
	var h1, h0, carry uint64
	for j = len(p.coeffs) - 1; j >= 0 && len(p.coeffs[j].limbs) == 2; j-- {
		left, _ := bits.Mul64(h1, z0)
		right, _ := bits.Mul64(h0, z1)
		h1, h0 = bits.Mul64(h1, z1)
		h0, carry = bits.Add64(h0, left, 0)
		h1, _ = bits.Add64(h1, 0, carry)
		h0, carry = bits.Add64(h0, right, 0)
		h1, _ = bits.Add64(h1, 0, carry)
		c := &p.coeffs[j]
		c1, c0 := uint64(c.limbs[1]), uint64(c.limbs[0])
		sameSign := neg != zNeg == c.neg
		if neg = c.neg; sameSign {
			h0, carry = bits.Add64(c0, h0, 0)
			h1, _ = bits.Add64(c1, h1, carry)
			continue
		}
		h0, carry = bits.Sub64(c0, h0, 0)
		if h1, carry = bits.Sub64(c1, h1, carry); carry != 0 {
			h0, carry = bits.Sub64(0, h0, 0)
			h1, _ = bits.Sub64(0, h1, carry)
			neg = !neg
		}
	}
	sum[0], sum[1] = limb.Word(h0), limb.Word(h1)
	return j, neg
}
