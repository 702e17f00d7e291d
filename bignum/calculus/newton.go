package calculus

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// In this file g is the function whose zeros are sought: f or f'.

// newton shrinks c, on which g is strictly monotone in the given direction,
// around the zero of g. It reports false if there is certainly none.
//
// By the mean value theorem a zero lies in m - g(m)/g'(c), for any m in c.
func (s *search) newton(c cell, direction int) (zero bignum.Ball, possible bool, err error) {
	least, aside := uint(0), false
	for c.extraBits() < s.a.Prec && c.lo.Less(c.hi) {
		if err := s.ctx.Err(); err != nil {
			return zero, false, err
		}
		prec := max(least, min(s.a.Prec+guardBits, 2*c.extraBits()+probeBits))
		a, x, m, before := s.a.WithPrec(prec), c.ball(prec), c.middle(), c
		if aside {
			left, _ := c.halves()
			m = left.middle()
		} else if c.lo.IsNegative() && c.hi.IsPositive() {
			m = bignum.Ball{} // this finds a zero at 0 exactly, and a tiny one at once
		}
		atMiddle, _ := s.taylor(a, m, x.AbsUpper(), s.order+1)
		value := atMiddle[s.order]
		switch sign, certain := a.SignOf(value); {
		case certain && sign == 0:
			return m, true, nil
		case certain && sign == direction:
			c.hi = m
		case certain:
			c.lo = m
		}
		onCell, _ := s.taylor(a.WithPrec(max(least, c.extraBits()+probeBits)), x, x.AbsUpper(), s.order+2)
		slope := bignum.MulInt(onCell[s.order+1], int64(s.order+1), prec)
		if next := bignum.Sub(m, bignum.Quo(value, slope, prec), prec); next.IsFinite() {
			if next.Less(c.lo) || c.hi.Less(next) {
				return zero, false, nil
			}
			if lo := next.Lower(prec); c.lo.Less(lo) {
				c.lo = lo
			}
			if hi := next.Upper(prec); hi.Less(c.hi) {
				c.hi = hi
			}
		}
		// A zero right at m, under a slope that is no use yet, shows only from the side.
		if aside = !aside && value.ContainsZero() && slope.ContainsZero(); aside {
			continue
		}
		if value.ContainsZero() || !value.IsFinite() {
			if c.radius().Scale(1).Cmp(before.radius()) >= 0 && prec > s.a.Prec {
				break
			}
			least = s.a.Prec + guardBits
		}
		if c.radius().Cmp(s.floor.Scale(-1<<16)) < 0 {
			break
		}
	}
	return c.ball(s.a.Prec), true, nil
}

// maxMultiplicity limits the order of the zeros that are recognised as fractions.
const maxMultiplicity = 16

// exactZero looks for a fraction that is the only zero of g on x: one at which
// some Taylor coefficients of g are exactly 0, while the next is not 0 on all of x.
func (s *search) exactZero(x bignum.Ball) (num.Exact, bool) {
	at, ok := simplePoint(x, s.a.Prec)
	if !ok {
		return at, false
	}
	vanishing := func(n int) int {
		coeffs := series.Taylor(s.a, s.f, at, s.order+n)[s.order:]
		if i := slices.IndexFunc(coeffs, func(c num.Number) bool { return !num.IsZero(c) }); i >= 0 {
			return i
		}
		return n
	}
	multiplicity := vanishing(2)
	if multiplicity == 2 {
		multiplicity = vanishing(maxMultiplicity)
	}
	if multiplicity == 0 {
		return at, false
	}
	sign, certain := s.a.SignOf(series.Taylor(s.a, s.f, x, s.order+multiplicity+1)[s.order+multiplicity])
	return at, certain && sign != 0
}
