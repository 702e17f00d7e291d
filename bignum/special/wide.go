package special

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// wideBits is the accuracy below which a ball counts as an interval: then the
// overestimate of plain ball arithmetic matters, and the precision does not.
const wideBits = 24

// isWide reports whether the scalars s and x are real and one of them is an interval.
func isWide(a num.Arith, s, x num.Number) bool {
	return isReal(s) && isReal(x) && (num.Radius(s).Log2() > -wideBits || a.Ball(x).AccurateBits() < wideBits)
}

// taylorForm expands ζ over a box that reaches below s = 1, where the terms of the sum cancel
// and plain balls are far too wide. By Taylor's theorem each coefficient differs from its
// value at the centre by the later ones times powers of the radii, the last taken over the box.
func taylorForm(a num.Arith, s, x bignum.Ball, rows, n int) []jet {
	order := 4 + int(max(0, min(-s.Float64(), 12))) // more cancels as s falls
	moreRows, moreColumns := order, order
	if x.IsExact() {
		moreRows = 0
	}
	if s.IsExact() {
		moreColumns = 0
	}
	box := plainSeries(a, s, x, rows+moreRows, n+moreColumns)
	centre := plainSeries(a, s.Mid(), x.Mid(), rows+moreRows, n+moreColumns)
	tight := make([]jet, rows)
	for j := range tight {
		tight[j] = slices.Clone(box[j][:n])
		for i, plain := range tight[j] {
			var spread bignum.Mag
			for p, across := range binomialTerms(j, moreRows, x.Rad()) {
				for q, along := range binomialTerms(i, min(moreColumns, order-p), s.Rad()) {
					source := centre
					if p+q == order {
						source = box
					}
					if p+q > 0 {
						spread = spread.AddUp(num.Norm(source[j+p][i+q]).MulUp(across).MulUp(along))
					}
				}
			}
			if form := a.Ball(centre[j][i]).Widen(spread); form.IsFinite() && plain.IsFinite() {
				tight[j][i] = bignum.Intersect(form, a.Ball(plain), a.Prec)
			}
		}
	}
	return tight
}

// binomialTerms bounds binomial(j+p, p)·radius^p for p <= last.
func binomialTerms(j, last int, radius bignum.Mag) []bignum.Mag {
	terms := []bignum.Mag{bignum.MagPow2(0)}
	for p := 1; p <= last; p++ {
		terms = append(terms, terms[p-1].MulUp(radius).MulUp(bignum.MagFloat(float64(j+p))).QuoUp(bignum.MagFloat(float64(p))))
	}
	return terms
}
