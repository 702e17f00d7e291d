package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// The octave from 2^e to 2^(e+1) is cut into 2^cellBits equal cells.
// On each, a function that is singular only at x <= 0 has a short Taylor polynomial.
const (
	cellBits       = 3
	cellsPerOctave = 1 << cellBits
)

// A cell is numbered from 0, at x = 1, upward and downward.
type cell int

// cellMargin is how far, in half widths, a ball may reach out of its cell.
// It is less than half the reciprocal of any degree.
var cellMargin = bignum.MagPow2(-20)

// unit returns the e for which half the width of the cell is 2^e.
func (c cell) unit() int64 { return int64(c>>cellBits) - cellBits - 1 }

// halves returns the centre in half widths.
func (c cell) halves() int { return 2*(cellsPerOctave+int(c)&(cellsPerOctave-1)) + 1 }

func (c cell) centre() bignum.Ball { return integer(c.halves()).Scale(c.unit()) }

// edge returns the least x that the cell may be asked for.
func (c cell) edge() bignum.Ball {
	return bignum.Sub(c.centre(), cellMargin.AddUp(bignum.MagPow2(0)).Scale(c.unit()).Ball(), 64)
}

// degree estimates how many terms give prec bits of a function that is singular like x^-sigma.
func (c cell) degree(sigma float64, prec uint) int {
	decay, count := math.Log2(float64(c.halves()-1)), 1
	for size := 0.0; size > -float64(prec); count++ {
		size += math.Log2((sigma+float64(count))/float64(count)) - decay
	}
	return count
}

// polynomial takes Taylor coefficients at the centre, and a bound on the next one over the
// whole cell for Lagrange's remainder. Its variable z runs from -1 to 1 across the
// cell; within the margin |z|^degree < 2.
func (c cell) polynomial(taylor []num.Number, next bignum.Mag, n int, prec uint) *polynomial {
	coeffs := make([]bignum.Ball, len(taylor))
	for j, t := range taylor {
		coeffs[j] = num.At(uint(n * limb.Bits)).Ball(t).Scale(c.unit() * int64(j))
	}
	return newPolynomial(coeffs, next.Scale(c.unit()*int64(len(coeffs))+1), n, prec)
}

// onCell evaluates at x > 0 the polynomial that tables has for its cell, if any; or at x+1, for an x < 1
// that is to be shifted. The value is 0 at first, and has one limb more than the polynomial.
func onCell(value *fixed, x bignum.Ball, shifted bool, tables func(cell) *polynomial) bool {
	// After the leading bit come the cell and then the place in it.
	first, n := cell(x.Exponent()-1)<<cellBits, len(value.limbs)-1
	if shifted {
		first = 0
	}
	var stack [20]limb.Word
	digits := limb.Scratch(stack[:], n+1)
	x.Limbs(digits, first.unit()-int64(n*limb.Bits))
	spread := x.Rad().Scale(-first.unit()).AddUp(bignum.MagPow2(-int64(n * limb.Bits)))
	if spread.Cmp(cellMargin) > 0 {
		return false
	}
	table := tables(first + cell(digits[n]>>1%cellsPerOctave))
	if table == nil {
		return false
	}
	z, left := digits[:n], digits[n]&1 == 0
	if left {
		for i := range z {
			z[i] = ^z[i] // 1 - z, less one ulp
		}
	}
	table.at(value, z, left, spread)
	return true
}
