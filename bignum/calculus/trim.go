package calculus

import (
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// orderedEnds checks the range of a search and returns the value parts of its ends.
func orderedEnds(a num.Arith, lo, hi num.Number) (ends [2]num.Number, err error) {
	for i, end := range []num.Number{lo, hi} {
		switch end.(type) {
		case num.Failure:
			return ends, num.Err(end)
		case num.Exact, num.Infinity:
			ends[i] = end
		default:
			if ends[i] = a.Ball(end); !ends[i].IsFinite() {
				return ends, giveUp(a, "an end of the range is not known to be real and finite")
			}
		}
	}
	switch sign, certain := a.Compare(ends[0], ends[1]); {
	case !certain:
		return ends, giveUp(a, "the ends of the range cannot be told apart")
	case sign > 0 || sign == 0 && !lo.IsFinite():
		return ends, bignum.Domainf("the range from %s to %s is empty", place(lo), place(hi))
	}
	return ends, nil
}

// inwards gives the direction from each end of a range into it.
var inwards = [2]int{1, -1}

// singularEnd reports whether f fails to be bounded on both sides of an end of a range.
func singularEnd(a num.Arith, f num.Func, end, other num.Number) bool {
	if !end.IsFinite() {
		return true
	}
	x := a.Ball(end)
	scale := num.Norm(a.Sub(end, other)).Min(x.AbsUpper().Max(bignum.MagPow2(0)))
	return !f(a, x.Widen(scale.Scale(-int64(a.Prec)))).IsFinite()
}

// trim cuts off the neighbourhood of end i of a range, as soon as settled accepts
// the expansion x of that neighbourhood. It returns the new end.
func (s *search) trim(ends [2]num.Number, i int, settled func(e series.End, x num.Number) bool) (num.Number, bool) {
	for bits := int64(2); bits <= 1<<14 && s.ctx.Err() == nil; bits *= 2 {
		a, e := s.a.More(uint(bits)), series.NewEnd(bits, shortExpansion)
		at := func(t num.Number) num.Number {
			if t = a.Mul(t, num.Int(int64(inwards[i]))); !ends[i].IsFinite() {
				return a.Neg(a.Inv(t))
			}
			return a.Add(ends[i], t)
		}
		end := at(a.Inv(powerOfTwo(bits)))
		if sign, _ := a.Compare(ends[1-i], end); sign == inwards[i] && settled(e, at(e.T())) {
			return end, true
		}
	}
	return nil, false
}
