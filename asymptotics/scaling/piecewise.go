package scaling

import (
	"slices"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

// An Interval is the closed interval [From, To], possibly a point.
type Interval struct{ From, To num.Exact }

func (i Interval) contains(s num.Exact) bool { return i.From.Cmp(s) <= 0 && s.Cmp(i.To) <= 0 }

func (i Interval) middle() num.Exact { return i.From.Add(i.To).Mul(num.Ratio(1, 2)) }

func (i Interval) String() string {
	if i.From.Cmp(i.To) == 0 {
		return i.From.String()
	}
	return i.From.String() + ".." + i.To.String()
}

// A Set is a union of disjoint Intervals, in ascending order.
type Set []Interval

func (set Set) String() string {
	parts := make([]string, len(set))
	for i, interval := range set {
		parts[i] = interval.String()
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// Contains reports whether s is in the set.
func (set Set) Contains(s num.Exact) bool {
	return slices.ContainsFunc(set, func(i Interval) bool { return i.contains(s) })
}

// Points lists a finite set.
func (set Set) Points() ([]num.Exact, error) {
	points := make([]num.Exact, len(set))
	for k, i := range set {
		if points[k] = i.From; i.From.Cmp(i.To) != 0 {
			return nil, bignum.Domainf("the scales %v fill a whole interval", set)
		}
	}
	return points, nil
}

func union(intervals []Interval) Set {
	slices.SortFunc(intervals, func(a, b Interval) int { return a.From.Cmp(b.From) })
	var set Set
	for _, next := range intervals {
		if last := len(set) - 1; last >= 0 && set[last].contains(next.From) {
			set[last].To = greater(set[last].To, next.To)
		} else {
			set = append(set, next)
		}
	}
	return set
}

func lesser(x, y num.Exact) num.Exact {
	return slices.MinFunc([]num.Exact{x, y}, num.Exact.Cmp)
}

func greater(x, y num.Exact) num.Exact {
	return slices.MaxFunc([]num.Exact{x, y}, num.Exact.Cmp)
}

// A Segment is the function Intercept + Slope·s on an Interval, and infinite off it.
type Segment struct {
	Interval
	Intercept, Slope num.Exact
}

func (g Segment) at(s num.Exact) num.Exact { return g.Intercept.Add(g.Slope.Mul(s)) }

// A Function is the pointwise minimum of its Segments: piecewise linear, infinite
// where no segment reaches, and at a jump equal to the lower side.
type Function []Segment

// Line returns intercept + slope·s on the interval.
func Line(on Interval, intercept, slope num.Exact) Function {
	return Function{{on, intercept, slope}}
}

// Min returns the pointwise minimum.
func Min(fs ...Function) Function { return slices.Concat(fs...) }

// Add returns f + g.
func (f Function) Add(g Function) Function {
	var sum Function
	for _, a := range f {
		for _, b := range g {
			if both := (Interval{greater(a.From, b.From), lesser(a.To, b.To)}); both.From.Cmp(both.To) <= 0 {
				sum = append(sum, Segment{both, a.Intercept.Add(b.Intercept), a.Slope.Add(b.Slope)})
			}
		}
	}
	return sum
}

// twice returns 2f, the scale of a square.
func (f Function) twice() Function {
	doubled := slices.Clone(f)
	for i, g := range f {
		doubled[i].Intercept, doubled[i].Slope = g.Intercept.Add(g.Intercept), g.Slope.Add(g.Slope)
	}
	return doubled
}

// shifted returns s -> f(s - by).
func (f Function) shifted(by num.Exact) Function {
	moved := make(Function, len(f))
	for i, g := range f {
		moved[i] = Segment{Interval{g.From.Add(by), g.To.Add(by)}, g.at(by.Neg()), g.Slope}
	}
	return moved
}

// reflected returns s -> f(-s).
func (f Function) reflected() Function {
	mirror := make(Function, len(f))
	for i, g := range f {
		mirror[i] = Segment{Interval{g.To.Neg(), g.From.Neg()}, g.Intercept, g.Slope.Neg()}
	}
	return mirror
}

// lowest returns the segment that gives f its value at s, unless f is infinite there.
func (f Function) lowest(s num.Exact) (lowest Segment, finite bool) {
	for _, g := range f {
		if g.contains(s) && (!finite || g.at(s).Cmp(lowest.at(s)) < 0) {
			lowest, finite = g, true
		}
	}
	return lowest, finite
}

// At returns f(s), unless that is infinite.
func (f Function) At(s num.Exact) (value num.Exact, finite bool) {
	g, finite := f.lowest(s)
	return g.at(s), finite
}

// An Extremum is the least or greatest value of a Function and the set on which it is taken.
type Extremum struct {
	Value num.Exact
	Where Set
}

// extremum returns the least (direction -1) or greatest (1) value on the segments, each of which has it at an end.
func extremum(segments []Segment, direction int) Extremum {
	var (
		best  num.Exact
		where []Interval
	)
	for _, g := range segments {
		if rise := g.Slope.Sign() * direction; rise > 0 {
			g.From = g.To
		} else if rise < 0 {
			g.To = g.From
		}
		switch value := g.at(g.From); {
		case where == nil || value.Cmp(best) == direction:
			best, where = value, []Interval{g.Interval}
		case value.Cmp(best) == 0:
			where = append(where, g.Interval)
		}
	}
	return Extremum{best, union(where)}
}

// Minimum returns the least value of f, unless f is infinite everywhere.
func (f Function) Minimum() (minimum Extremum, finite bool) { return extremum(f, -1), len(f) > 0 }

// Maximum returns the greatest value of f on the interval. It fails unless f is finite and continuous there.
func (f Function) Maximum(on Interval) (maximum Extremum, ok bool) {
	// Between neighbouring ends and crossings of segments, one segment is the lowest throughout.
	breaks := []num.Exact{on.From, on.To}
	for i, a := range f {
		breaks = append(breaks, a.From, a.To)
		for _, b := range f[:i] {
			if tilt := a.Slope.Sub(b.Slope); tilt.Sign() != 0 {
				if s := b.Intercept.Sub(a.Intercept).Quo(tilt); a.contains(s) && b.contains(s) {
					breaks = append(breaks, s)
				}
			}
		}
	}
	breaks = slices.DeleteFunc(breaks, func(s num.Exact) bool { return !on.contains(s) })
	slices.SortFunc(breaks, num.Exact.Cmp)
	pieces := make([]Segment, len(breaks)-1)
	for i := range pieces {
		between := Interval{breaks[i], breaks[i+1]}
		piece, finite := f.lowest(between.middle())
		for _, end := range breaks[i : i+2] {
			if value, _ := f.At(end); !finite || value.Cmp(piece.at(end)) != 0 {
				return Extremum{}, false
			}
		}
		piece.Interval = between
		pieces[i] = piece
	}
	return extremum(pieces, 1), true
}
