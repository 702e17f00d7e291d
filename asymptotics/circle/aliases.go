package circle

import (
	"math"
	"sort"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/bignum/special"
)

// aliases is the even function R(u) = ζ(α, c+u) + ζ(α, c-u), for α > 1 and c >= 1.
// With c = 1 + 1/N and u = k/N, N^-α R(u) is the sum of (|l|+1)^-α over the
// frequencies l ≠ k that N points cannot tell from k.
type aliases struct {
	alpha, centre num.Number
	// even holds the Taylor coefficients of u^0, u^2, ... once tabulated. All are positive.
	even []bignum.Ball
}

// maxTabulated is the largest α whose series is short enough to pay.
const maxTabulated = 500

// usage tells whether a function is worth tabulating.
type usage bool

const once, often usage = false, true

// newAliases returns R. If it is used often it gets enough of its series for |u| <= 1/2 at the precision
// of a, and a polynomial takes the place of two Hurwitz functions.
func newAliases(a num.Arith, alpha, centre num.Number, use usage) aliases {
	r, ball := aliases{alpha: alpha, centre: centre}, a.Ball(alpha)
	if use == once || !num.IsScalar(alpha) || ball.Float64() > maxTabulated || ball.AccurateBits() < 32 {
		return r
	}
	// Term j at u = 1/2 is about (α)_2j / ((2j)! 4^j) of the first; estimates only choose the length.
	terms := 1
	for size, s := 0.0, ball.Float64(); size > -float64(a.Prec); terms++ {
		m := float64(2 * terms)
		size += math.Log2((s + m - 2) * (s + m - 1) / (4 * (m - 1) * m))
	}
	taylor := r.taylor(a, num.Int(0), 2*terms-1)
	r.even = make([]bignum.Ball, terms)
	for j := range r.even {
		r.even[j] = a.Ball(taylor[2*j])
	}
	return r
}

// at returns R(u).
func (r aliases) at(a num.Arith, u num.Number) num.Number {
	if r.even != nil && num.IsScalar(u) {
		if value := r.sumSeries(a, u); value.IsFinite() {
			return value
		}
	}
	return a.Apply(r.taylor, u)
}

// taylor returns the first n Taylor coefficients of R at u.
func (r aliases) taylor(a num.Arith, u num.Number, n int) []num.Number {
	if r.even != nil && !num.IsComplex(u) && num.Norm(u).Cmp(bignum.MagPow2(-3)) <= 0 && n < len(r.even) {
		return r.shiftSeries(a, u, n)
	}
	zeta := func(a num.Arith, x num.Number) num.Number { return special.Hurwitz(a, r.alpha, x) }
	right := series.Taylor(a, zeta, a.Add(r.centre, u), n)
	left := right
	if !num.IsZero(u) {
		left = series.Taylor(a, zeta, a.Sub(r.centre, u), n)
	}
	sum := make([]num.Number, n)
	for j := range sum {
		switch {
		case j%2 == 0:
			sum[j] = a.Add(right[j], left[j])
		case num.IsZero(u):
			sum[j] = num.Int(0)
		default:
			sum[j] = a.Sub(right[j], left[j])
		}
	}
	return sum
}

// sumSeries returns R(u) for a scalar u from the table, or an indeterminate value.
func (r aliases) sumSeries(a num.Arith, u num.Number) num.Number {
	square := a.Round(a.Sqr(u))
	size := num.Norm(square)
	terms := r.termsNeeded(size.Log2(), usefulBits(a, square))
	tail := r.tailBound(a, size, terms)
	z, isComplex := square.(bignum.Complex)
	if !isComplex {
		return hornerFalling(r.even[:terms], a.Ball(square), a.Prec).Widen(tail)
	}
	sum := bignum.Complex{Re: r.even[terms-1]}
	for j := terms - 2; j >= 0; j-- {
		sum = sum.Mul(z, a.Prec)
		sum.Re = bignum.Add(sum.Re, r.even[j], a.Prec)
	}
	return sum.Widen(tail)
}

// hornerFalling sums a polynomial whose terms fall at x. Later runs of terms get only the bits that reach the result.
func hornerFalling(coeffs []bignum.Ball, x bignum.Ball, prec uint) bignum.Ball {
	const run = 32
	var sum bignum.Ball
	var chunk [run + 1]bignum.Ball
	for from := (len(coeffs) - 1) / run * run; from >= 0; from -= run {
		bits := prec
		if from > 0 {
			fall := coeffs[0].Log2() - coeffs[from].Log2() - float64(from)*x.Log2()
			bits -= uint(min(max(fall-8, 0), float64(prec)*15/16))
		}
		n := copy(chunk[:run], coeffs[from:])
		chunk[n] = sum
		sum = bignum.Horner(chunk[:n+1], x.Round(bits), bits)
	}
	return sum
}

// shiftSeries returns the Taylor coefficients at a small real u from the table.
//
// On the disc of radius |u| about u the omitted tail is at most its bound at 2|u|. By Cauchy's
// estimate its coefficient j is at most that over |u|^j. At u = 0 it starts beyond the n coefficients.
func (r aliases) shiftSeries(a num.Arith, u num.Number, n int) []num.Number {
	radius := num.Norm(u)
	square := radius.PowUp(2).Scale(2)
	terms := min(n/2+r.termsNeeded(square.Log2(), usefulBits(a, u)), len(r.even)-1)
	table := make([]num.Number, terms)
	for j := range table {
		table[j] = r.even[j]
	}
	coeffs := series.Taylor(a, func(a num.Arith, u num.Number) num.Number { return a.Horner(table, a.Sqr(u)) }, u, n)
	if tail := r.tailBound(a, square, terms); !radius.IsZero() {
		for j, c := range coeffs {
			coeffs[j], tail = a.Ball(c).Widen(tail), tail.QuoUp(radius)
		}
	}
	return coeffs
}

// usefulBits is the accuracy worth asking of a function of u. A wide u, as in a search for bounds, needs few terms.
func usefulBits(a num.Arith, u num.Number) int {
	return min(max(a.Complex(u).AccurateBits(), 0), int(a.Prec)) + 6
}

// termsNeeded estimates where the series at |u²| = 2^logSquare has fallen by that many bits.
func (r aliases) termsNeeded(logSquare float64, bits int) int {
	negligible := r.even[0].Log2() - float64(bits)
	return 1 + sort.Search(len(r.even)-2, func(j int) bool {
		return r.even[j+1].Log2()+float64(j+1)*logSquare < negligible
	})
}

// tailBound bounds the terms j >= from of the series, for |u²| <= square.
//
// Coefficient j is 2 (α)_2j / (2j)! · ζ(α+2j, c), and ζ(s+2, c) <= ζ(s, c) as c >= 1. So term j+1 is at most
// q_j = |u²| (α+2j)(α+2j+1) / ((2j+1)(2j+2)) times term j, and q_j falls with j as α > 1: the tail is geometric.
func (r aliases) tailBound(a num.Arith, square bignum.Mag, from int) bignum.Mag {
	m := int64(2 * from)
	growth := bignum.MagFloat(float64(m + 1)).AddUp(a.Ball(r.alpha).AbsUpper())
	ratio := growth.MulUp(growth).MulUp(square).QuoUp(bignum.Int((m + 1) * (m + 2)).AbsLower())
	return r.even[from].AbsUpper().MulUp(square.PowUp(uint64(from))).QuoUp(bignum.MagPow2(0).SubDown(ratio))
}
