package scaling

import (
	"fmt"

	"specverify/bignum"
	"specverify/bignum/num"
)

// MaxPieces limits the number of linear pieces that Trace finds.
const MaxPieces = 64

// Trace returns the piecewise linear function that f computes on an interval
// from sums, rational multiples, min, max, abs and sign. The value inf is allowed.
//
// It runs f on a symbolic line. When f asks for the sign of a line that changes
// sign inside the interval, the interval is cut at that exact point and each side is run again.
func Trace(f num.Func, on Interval) (Function, error) {
	if on.From.Cmp(on.To) >= 0 {
		return nil, bignum.Domainf("the range of scales from %v to %v is empty", on.From, on.To)
	}
	var traced Function
	pending := []Interval{on}
	for cuts := 0; len(pending) > 0; pending = pending[1:] {
		here := &cell{Interval: pending[0], level: num.NewLevel()}
		value := f(num.At(256), line{here, num.Exact{}, num.Int(1)})
		if here.cut != nil {
			if cuts++; cuts >= MaxPieces {
				return nil, bignum.Domainf("a scaling profile may have at most %d linear pieces", MaxPieces)
			}
			pending = append(pending, Interval{here.From, *here.cut}, Interval{*here.cut, here.To})
			continue
		}
		if value == num.Number(num.Inf) {
			continue
		}
		piece, ok := here.line(value)
		if !ok {
			return nil, num.Err(notLinear(value))
		}
		traced = append(traced, Segment{here.Interval, piece.intercept, piece.slope})
	}
	return traced, nil
}

func notLinear(cause num.Number) num.Number {
	if num.Err(cause) != nil {
		return cause
	}
	return num.Fail(bignum.Domainf("a scaling profile must be piecewise linear with rational coefficients: use +, -, rational factors, min, max and abs"))
}

// A cell is the interval of one run, and the first point at which that run needed it cut.
type cell struct {
	Interval
	level num.Level
	cut   *num.Exact
}

func (c *cell) line(x num.Number) (line, bool) {
	if constant, ok := x.(num.Exact); ok {
		return line{cell: c, intercept: constant}, true
	}
	l, ok := x.(line)
	return l, ok && l.cell == c
}

// A line is intercept + slope·s inside a cell. It implements num.Structure.
type line struct {
	cell             *cell
	intercept, slope num.Exact
}

func (l line) with(intercept, slope num.Number) num.Number {
	c, cExact := intercept.(num.Exact)
	k, kExact := slope.(num.Exact)
	switch {
	case !cExact || !kExact:
		return notLinear(l)
	case k.Sign() == 0:
		return c
	}
	return line{l.cell, c, k}
}

func (l line) at(s num.Exact) num.Exact { return l.intercept.Add(l.slope.Mul(s)) }

func (line) IsFinite() bool { return true }

func (l line) String() string { return fmt.Sprintf("%v + %v·s", l.intercept, l.slope) }

func (l line) Level() num.Level { return l.cell.level }

func (l line) Value(a num.Arith) num.Number { return a.Hull(l.at(l.cell.From), l.at(l.cell.To)) }

func (l line) Sign(num.Arith) (int, bool) {
	if l.cell.cut == nil && l.at(l.cell.From).Sign()*l.at(l.cell.To).Sign() < 0 {
		root := l.intercept.Quo(l.slope).Neg()
		l.cell.cut = &root
	}
	return l.at(l.cell.middle()).Sign(), true
}

func (l line) Map(f func(num.Number) num.Number) num.Number {
	return l.with(f(l.intercept), f(l.slope))
}

func (l line) Add(a num.Arith, y num.Number) num.Number {
	other, ok := l.cell.line(y)
	if !ok {
		return notLinear(y)
	}
	return l.with(a.Add(l.intercept, other.intercept), a.Add(l.slope, other.slope))
}

func (l line) Mul(a num.Arith, y num.Number) num.Number {
	return l.Map(func(part num.Number) num.Number { return a.Mul(part, y) })
}

func (l line) Compose(_ num.Arith, _ num.Taylor, n int) []num.Number {
	return num.Repeat(notLinear(l), n)
}
