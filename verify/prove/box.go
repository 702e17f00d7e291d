package prove

import (
	"math"
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// An Interval is the closed interval [Lo, Hi]. It may be a point.
type Interval struct{ Lo, Hi *big.Rat }

// A box is a product of ranges, one for each variable. It is never changed once made.
type box []span

type span struct{ lo, hi num.Exact }

// A side is the lower or upper end of a span, and the direction from it into the span.
type side int

const (
	lower side = 1
	upper side = -1
)

var two = num.Int(2)

func (s span) isPoint() bool    { return s.lo.Cmp(s.hi) == 0 }
func (s span) width() num.Exact { return s.hi.Sub(s.lo) }

func (s span) end(at side) num.Exact {
	if at == lower {
		return s.lo
	}
	return s.hi
}

// enclosure returns the span as a Number, exact if it is a point.
func (s span) enclosure(a num.Arith) num.Number {
	if s.isPoint() {
		return s.lo
	}
	return a.Hull(s.lo, s.hi)
}

// center returns a short decimal within a twentieth of the width from the middle.
func (s span) center() num.Exact {
	return s.shortest(num.Ratio(1, 20))
}

// shortest returns a decimal of few digits whose distance from the middle is at most share·width.
func (s span) shortest(share num.Exact) num.Exact {
	if s.isPoint() {
		return s.lo
	}
	middle, reach := s.lo.Add(s.hi).Quo(two), s.width().Mul(share)
	for exponent := int64(math.Ceil(log2(reach)*math.Log10(2))) + 1; ; exponent-- {
		if point := roundTo(middle, exponent); abs(point.Sub(middle)).Cmp(reach) <= 0 {
			return point
		}
	}
}

// cut returns where to split the span. Inequalities are tight or singular at simple
// numbers, and such a point is easiest to handle on a face, so cuts favour them.
func (s span) cut() num.Exact {
	if s.lo.Sign()*s.hi.Sign() < 0 {
		return num.Exact{}
	}
	if s.lo.Sign()*s.hi.Sign() > 0 && math.Abs(log2(s.hi)-log2(s.lo)) > 7 {
		exponent := math.Round((log2(s.hi) + log2(s.lo)) / 2 * math.Log10(2))
		return powerOfTen(int64(exponent)).Mul(num.Int(int64(s.lo.Sign())))
	}
	decimal := s.shortest(num.Ratio(1, 5))
	// A fraction p/q falls in a span by chance once its width is about 1/q². One that does so far earlier is taken.
	if q := s.simplest(); 2*log2(num.FromBigInt(q.Rat().Denom()))+log2(s.width()) < -6 && s.lo.Cmp(q) < 0 && q.Cmp(s.hi) < 0 {
		return q
	}
	return decimal
}

// simplest returns a fraction of the least denominator in the span, by continued fractions.
func (s span) simplest() num.Exact {
	whole := s.hi.Floor()
	if whole.Cmp(s.lo) >= 0 {
		return whole
	}
	one := num.Int(1)
	return whole.Add(one.Quo(span{one.Quo(s.hi.Sub(whole)), one.Quo(s.lo.Sub(whole))}.simplest()))
}

func log2(x num.Exact) float64 { return num.At(64).Ball(x).Log2() }

func abs(x num.Exact) num.Exact { return x.Mul(num.Int(int64(x.Sign()))) }

func powerOfTen(exponent int64) num.Exact {
	power := num.FromBigInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(max(exponent, -exponent)), nil))
	if exponent < 0 {
		return num.Int(1).Quo(power)
	}
	return power
}

// roundTo returns the multiple of 10^exponent nearest to x.
func roundTo(x num.Exact, exponent int64) num.Exact {
	unit := powerOfTen(exponent)
	return x.Quo(unit).Add(num.Ratio(1, 2)).Floor().Mul(unit)
}

// free returns the variables that are not fixed at a point.
func (b box) free() []int {
	var free []int
	for i, s := range b {
		if !s.isPoint() {
			free = append(free, i)
		}
	}
	return free
}

func (b box) equal(c box) bool {
	return slices.EqualFunc(b, c, func(s, t span) bool { return s.lo.Cmp(t.lo) == 0 && s.hi.Cmp(t.hi) == 0 })
}

func (b box) with(i int, s span) box {
	changed := slices.Clone(b)
	changed[i] = s
	return changed
}

func (b box) fixed(i int, at num.Exact) box { return b.with(i, span{at, at}) }

func (b box) face(i int, at side) box { return b.fixed(i, b[i].end(at)) }

// center returns a box that is one point near the middle of b.
func (b box) center() box {
	point := make(box, len(b))
	for i, s := range b {
		c := s.center()
		point[i] = span{c, c}
	}
	return point
}

func (b box) enclosure(a num.Arith) []num.Number {
	xs := make([]num.Number, len(b))
	for i, s := range b {
		xs[i] = s.enclosure(a)
	}
	return xs
}

// offset encloses x_i - point_i on b.
func (b box) offset(a num.Arith, point box, i int) bignum.Ball {
	return a.Ball(a.Hull(b[i].lo.Sub(point[i].lo), b[i].hi.Sub(point[i].lo)))
}

// resolution returns the bits needed to tell the ends of every span apart.
func (b box) resolution() float64 {
	bits := 0.0
	for _, i := range b.free() {
		bits = max(bits, max(log2(b[i].lo), log2(b[i].hi))-log2(b[i].width()))
	}
	return bits
}

func (b box) intervals() []Interval {
	intervals := make([]Interval, len(b))
	for i, s := range b {
		intervals[i] = Interval{s.lo.Rat(), s.hi.Rat()}
	}
	return intervals
}

// corners returns the vertices of b.
func (b box) corners() []box {
	corners := []box{b}
	for _, i := range b.free() {
		var more []box
		for _, c := range corners {
			more = append(more, c.face(i, lower), c.face(i, upper))
		}
		corners = more
	}
	return corners
}
