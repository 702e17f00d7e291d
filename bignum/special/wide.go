package special

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// wideBits is the accuracy below which a ball counts as an interval: then the
// overestimate of plain ball arithmetic matters, and the precision does not.
const wideBits = 24

// isWide reports whether s and x are real and one of them is an interval.
func isWide(a num.Arith, s, x num.Number) bool {
	return !num.IsComplex(s) && !num.IsComplex(x) &&
		(num.Radius(s).Log2() > -wideBits || a.Ball(x).AccurateBits() < wideBits)
}

// wideJet expands ζ(s, x) in s over a box on one side of the pole. The first term
// of the series varies most, and is taken apart.
func wideJet(a num.Arith, s, x bignum.Ball, n int) jet {
	rest := bignum.AddInt(x, 1, a.Prec)
	first := powerJet(a, x, s.Neg(), n)
	if !bignum.Int(1).Less(s) {
		return first.plus(a, meanValueJet(a, s, rest, n))
	}
	p := first.plus(a, plainJet(a, s, rest, n))
	if a.Ball(p[0]).AccurateBits() >= 5 {
		return p // the terms move together, so little is lost
	}
	return first.plus(a, monotoneJet(a.WithPrec(min(a.Prec, 64)), s, rest, n))
}

// monotoneJet expands ζ(s, x) for s > 1 and x >= 1. Coefficient i is
// (-1)^i/i! Σ log^i(x+k) (x+k)^-s, whose terms all shrink as s grows, and for i = 0
// also as x grows.
func monotoneJet(a num.Arith, s, x bignum.Ball, n int) jet {
	left, right := s.Lower(a.Prec), s.Upper(a.Prec)
	if !bignum.Int(1).Less(left) {
		return plainJet(a, s, x, n)
	}
	p := make(jet, n)
	p[0] = a.Hull(zetaJet(a, left, x.Lower(a.Prec), 1)[0], zetaJet(a, right, x.Upper(a.Prec), 1)[0])
	if n > 1 {
		largest, least := plainJet(a, left, x, n), plainJet(a, right, x, n)
		for i := 1; i < n; i++ {
			p[i] = a.Hull(largest[i], least[i])
		}
	}
	return p
}

// meanValueJet expands ζ(s, x) where the terms of the sum cancel. Each coefficient
// differs from its value at the centre by at most its slopes over the box times
// the radii, and ∂ζ(s, x)/∂x = -s ζ(s+1, x).
func meanValueJet(a num.Arith, s, x bignum.Ball, n int) jet {
	plain := plainJet(a, s, x, n+1)
	if !plain[n].IsFinite() {
		return plain[:n]
	}
	centre := plainJet(a, s.Mid(), x.Mid(), n)
	slopeInX := constantJet(num.Exact{}, n)
	if !x.IsExact() {
		slopeInX = entireJet(a, bignum.AddInt(s, 1, a.Prec), x, n)
	}
	for i, c := range centre {
		spread := num.Norm(a.Mul(plain[i+1], integer(i+1))).MulUp(s.Rad()).AddUp(num.Norm(slopeInX[i]).MulUp(x.Rad()))
		if form := a.Ball(c).Widen(spread); form.IsFinite() {
			plain[i] = bignum.Intersect(form, a.Ball(plain[i]), a.Prec)
		}
	}
	return plain[:n]
}
