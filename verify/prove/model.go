package prove

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A model holds the Taylor coefficients of a function at the center of a box and on the whole of it.
// Variables are numbered as in free.
type model struct {
	a         num.Arith
	box       box
	center    box
	free      []int
	monomials []series.Monomial
	onBox     []num.Number
	atCenter  []num.Number // up to one order less
	offsets   []bignum.Ball
}

// modelOrder balances the cost of a Taylor form, which grows fast with the dimension, against the boxes it saves.
func modelOrder(dimension int) int {
	orders := []int{6, 6, 4, 4, 3, 3}
	if dimension > len(orders) {
		return 2
	}
	return orders[dimension-1]
}

// newModel expands f on a box with free variables. The value is f at the center.
func newModel(a num.Arith, f function, b, center box, value num.Number, order int) model {
	m := model{a: a, box: b, center: center, free: b.free(), atCenter: []num.Number{value}}
	m.monomials, m.onBox = f.jet(a, b.enclosure(a), m.free, order)
	if bad := slices.IndexFunc(m.onBox, func(c num.Number) bool { return !a.Ball(c).IsFinite() }); bad >= 0 {
		order = m.monomials[bad].Order - 1
		m.monomials = slices.DeleteFunc(slices.Clone(m.monomials), func(t series.Monomial) bool { return t.Order > order })
	}
	if order > 1 {
		point := center.enclosure(a)
		for _, i := range m.free {
			switch {
			case a.Ball(value).AccurateBits() > 0 && !num.Radius(value).IsZero():
				point[i] = blurred(a.Ball(point[i]), b.offset(a, center, i))
			case !num.IsZero(value): // only an exact tie repays exact arithmetic
				point[i] = a.Round(point[i])
			}
		}
		_, coeffs := f.jet(a, point, m.free, order-1)
		m.atCenter = append(m.atCenter, coeffs[1:]...)
	}
	for _, i := range m.free {
		m.offsets = append(m.offsets, b.offset(a, center, i))
	}
	return m
}

// blurred widens a coordinate of the center by far less than the box, since special functions are then much cheaper.
func blurred(x, offset bignum.Ball) bignum.Ball { return x.Widen(offset.AbsUpper().Scale(-24)) }

// order returns the greatest order whose coefficients all exist on the box; -1 if the function may be undefined.
func (m model) order() int {
	if len(m.monomials) == 0 {
		return -1
	}
	return m.monomials[len(m.monomials)-1].Order
}

// enclose returns the range of the function, or if variable is not negative, of that partial derivative.
//
// By Taylor's theorem, for each k, it lies in the polynomial of the coefficients
// below order k at the center, plus the terms of order k with their coefficients
// anywhere on the box. All these enclosures are intersected.
func (m model) enclose(variable int) bignum.Ball {
	prec := m.a.Prec
	best := bignum.Indeterminate()
	var polynomial, atCenter, onBox bignum.Ball
	for j, t := range m.monomials {
		weight := m.weight(t, variable)
		onBox = bignum.Add(onBox, bignum.Mul(m.a.Ball(m.onBox[j]), weight, prec), prec)
		if j < len(m.atCenter) {
			atCenter = bignum.Add(atCenter, bignum.Mul(m.a.Ball(m.atCenter[j]), weight, prec), prec)
		}
		if j+1 < len(m.monomials) && m.monomials[j+1].Order == t.Order {
			continue
		}
		if form := bignum.Add(polynomial, onBox, prec); variable < 0 || t.Order > 0 {
			best = tighter(best, form, prec)
		}
		polynomial, atCenter, onBox = bignum.Add(polynomial, atCenter, prec), bignum.Ball{}, bignum.Ball{}
	}
	return best
}

// tighter intersects two enclosures, unless one already shows a sign that rounding the intersection might lose.
func tighter(x, y bignum.Ball, prec uint) bignum.Ball {
	switch {
	case !x.IsFinite() || y.IsFinite() && !y.ContainsZero():
		return y
	case !y.IsFinite() || x.IsNonNegative() || x.IsNonPositive():
		return x
	case y.IsNonNegative() || y.IsNonPositive():
		return y
	}
	return bignum.Intersect(x, y, prec)
}

// weight encloses a monomial of the offsets from the center, or its derivative in one variable.
func (m model) weight(t series.Monomial, variable int) bignum.Ball {
	prec, weight := m.a.Prec, bignum.Int(1)
	for k, power := range t.Powers {
		if k == variable {
			weight, power = bignum.MulInt(weight, int64(power), prec), power-1
		}
		if power > 0 {
			weight = bignum.Mul(weight, bignum.PowInt(m.offsets[k], int64(power), prec), prec)
		}
	}
	return weight
}

// lowestFace returns the face of the box that holds the minimum, by fixing each
// variable in which the function is monotone. It reports whether there was any.
func (m model) lowestFace() (box, bool) {
	face, reduced := m.box, false
	for k, i := range m.free {
		switch slope := m.enclose(k); {
		case slope.IsNonNegative():
			face, reduced = face.face(i, lower), true
		case slope.IsNonPositive():
			face, reduced = face.face(i, upper), true
		}
	}
	return face, reduced
}

// downhill returns the corner towards which the function falls at the center.
func (m model) downhill() box {
	corner := m.box
	for k, i := range m.free {
		if 1+k < len(m.atCenter) && m.a.Ball(m.atCenter[1+k]).Mid().IsNegative() {
			corner = corner.face(i, upper)
		} else {
			corner = corner.face(i, lower)
		}
	}
	return corner
}

// spreads returns how much each variable adds to the width of the narrowest Taylor form.
func (m model) spreads() []bignum.Mag {
	var (
		best      []bignum.Mag
		bestTotal = bignum.MagInf()
	)
	for order := 1; order <= m.order(); order++ {
		spreads, total := make([]bignum.Mag, len(m.free)), bignum.Mag{}
		for j, t := range m.monomials {
			if t.Order == 0 || t.Order > order {
				continue
			}
			c := m.onBox[j]
			if t.Order < order {
				c = m.atCenter[j]
			}
			size := num.Norm(c).MulUp(m.weight(t, -1).AbsUpper())
			total = total.AddUp(size)
			for k, power := range t.Powers {
				spreads[k] = spreads[k].AddUp(size.MulUp(bignum.MagFloat(float64(power) / float64(t.Order))))
			}
		}
		if total.Cmp(bestTotal) < 0 {
			best, bestTotal = spreads, total
		}
	}
	return best
}

// isConvex reports whether the Hessian is positive semidefinite on the whole box.
// Symmetric elimination on enclosures shows it, if each pivot is positive or its whole row is 0.
func (m model) isConvex() bool {
	if m.order() < 2 {
		return false
	}
	a, n := m.a, len(m.free)
	hessian := make([][]num.Number, n)
	for i := range hessian {
		hessian[i] = make([]num.Number, n)
	}
	for j, t := range m.monomials {
		if t.Order != 2 {
			continue
		}
		first := slices.IndexFunc(t.Powers, func(p int) bool { return p > 0 })
		if t.Powers[first] == 2 {
			hessian[first][first] = a.Scale(m.onBox[j], 1)
		} else {
			hessian[first][first+1+slices.Index(t.Powers[first+1:], 1)] = m.onBox[j]
		}
	}
	for i, row := range hessian {
		if !slices.ContainsFunc(row[i+1:], func(c num.Number) bool { return !num.IsZero(c) }) && a.Ball(row[i]).IsNonNegative() {
			continue
		}
		if !a.Ball(row[i]).IsPositive() {
			return false
		}
		for j := i + 1; j < n; j++ {
			for k := j; k < n; k++ {
				hessian[j][k] = a.Sub(hessian[j][k], a.Quo(a.Mul(row[j], row[k]), row[i]))
			}
		}
	}
	return true
}
