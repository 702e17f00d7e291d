package wishart

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// measured is a finite spectrum. Its eigenvalues are grouped, so that after one
// pass over them a transform costs the same however many there are.
type measured struct {
	levels   []level // ascending
	clusters []*cluster
	floors   [][2][]num.Number // the moments about 0 of all clusters up to each, by weights
	spent    int               // coefficients so far, times clusters
	totals   extent
	prec     uint
}

// A level is a positive eigenvalue with the weights of all its modes.
type level struct {
	eigenvalue, count bignum.Ball
	weights           [2]bignum.Ball
}

func newMeasured(a num.Arith, modes []asymptotics.Mode) (*measured, error) {
	m := &measured{prec: a.Prec, totals: extent{rank: zero, signal: zero, unlearnable: zero}}
	for _, mode := range modes {
		if anyOf(func(x num.Number) bool { return isStructure(x) || num.IsComplex(x) }, mode.Eigenvalue, mode.CoefficientSquared, mode.Multiplicity) {
			return nil, bignum.Undecidedf("the modes of a measured spectrum must be plain real numbers")
		}
		lambda, count := a.Ball(mode.Eigenvalue), a.Ball(mode.Multiplicity)
		signal := bignum.Mul(count, a.Ball(mode.CoefficientSquared), a.Prec)
		m.totals.signal = a.Add(m.totals.signal, signal)
		switch {
		case lambda.IsZero():
			m.totals.unlearnable = a.Add(m.totals.unlearnable, signal)
		case lambda.IsPositive():
			m.totals.rank = a.Add(m.totals.rank, mode.Multiplicity)
			m.levels = append(m.levels, level{lambda, count, [2]bignum.Ball{bignum.Mul(count, lambda, a.Prec), signal}})
		default:
			return nil, bignum.Imprecisef("cannot tell whether an eigenvalue is 0")
		}
	}
	if len(m.levels) == 0 {
		return nil, bignum.Domainf("the spectrum has no positive eigenvalue")
	}
	slices.SortStableFunc(m.levels, func(x, y level) int {
		switch p, q := x.eigenvalue.Mid(), y.eigenvalue.Mid(); {
		case p.Less(q):
			return -1
		case q.Less(p):
			return 1
		}
		return 0
	})
	// A cluster spans a factor of at most 4/3, so that it is far from every x 45° or more off the poles.
	for rest := m.levels; len(rest) > 0; {
		count := max(1, countBelow(rest, bignum.Mul(rest[0].eigenvalue, bignum.Ratio(4, 3, roughBits), roughBits)))
		m.clusters, rest = append(m.clusters, newCluster(a.Prec, rest[:count])), rest[count:]
	}
	m.floors = make([][2][]num.Number, len(m.clusters))
	m.totals.lowest, m.totals.highest = m.levels[0].eigenvalue, m.levels[0].eigenvalue
	for _, l := range m.levels {
		if !a.Ball(m.totals.lowest).LessEq(l.eigenvalue) {
			m.totals.lowest = a.Min(m.totals.lowest, l.eigenvalue)
		}
		m.totals.highest = a.Max(l.eigenvalue, m.totals.highest)
	}
	return m, nil
}

func countBelow(levels []level, bound bignum.Ball) int {
	return sort.Search(len(levels), func(i int) bool { return !levels[i].eigenvalue.Mid().Less(bound) })
}

func (m *measured) extent(num.Arith) extent { return m.totals }

func (m *measured) neighbours(num.Arith, num.Number) iter.Seq2[num.Number, num.Number] {
	return func(yield func(upper, lower num.Number) bool) {
		for i := len(m.levels) - 1; i > 0; i-- {
			if !yield(m.levels[i].eigenvalue, m.levels[i-1].eigenvalue) {
				return
			}
		}
	}
}

// scale is the trace beyond the n largest eigenvalues, over n.
func (m *measured) scale(a num.Arith, n num.Number) num.Number {
	var tail bignum.Accumulator
	tail.Reset(a.Prec)
	surplus := a.Ball(a.Sub(m.totals.rank, n)).Mid()
	for _, l := range m.levels {
		if !surplus.IsPositive() {
			break
		}
		tail.AddMul(l.eigenvalue, bignum.Min(l.count, surplus, a.Prec))
		surplus = bignum.Sub(surplus, l.count, a.Prec).Mid()
	}
	return a.Quo(tail.Ball(), n)
}

func (m *measured) transform(a num.Arith, of weights, x num.Number, n int) []num.Number {
	sum := num.Repeat(zero, n)
	for _, c := range m.clusters[m.addFloor(a, sum, of, x):] {
		c.addTo(a, sum, of, x)
	}
	return sum
}

func (m *measured) distance(a num.Arith, x num.Number) bignum.Mag {
	d := bignum.MagInf()
	for _, c := range m.clusters {
		d = d.Min(c.distance(a, x))
	}
	return d
}

// A cluster is a run of levels. Its moments and its halves are made when first needed.
type cluster struct {
	levels  []level
	prec    uint
	centre  bignum.Ball
	radius  bignum.Mag
	halves  []*cluster
	moments [2][]num.Number // by weights
	offsets []bignum.Ball   // λ - centre
	powers  []bignum.Ball   // of the offsets, for the next moment
}

// smallCluster is the size up to which summing costs less than a multipole.
const smallCluster = 12

func newCluster(prec uint, levels []level) *cluster {
	c := &cluster{levels: levels, prec: prec}
	c.centre = bignum.Add(levels[0].eigenvalue, levels[len(levels)-1].eigenvalue, prec).Scale(-1).Mid()
	for _, l := range levels {
		offset := bignum.Sub(l.eigenvalue, c.centre, prec)
		c.offsets, c.radius = append(c.offsets, offset), c.radius.Max(offset.AbsUpper())
	}
	return c
}

func (c *cluster) multipole(of weights) multipole {
	return multipole{c.centre, c.radius, func(count int) []num.Number {
		for len(c.moments[of]) < count {
			c.addMoment()
		}
		return c.moments[of]
	}}
}

func (c *cluster) addMoment() {
	if c.powers == nil {
		c.powers = slices.Repeat([]bignum.Ball{bignum.Int(1)}, len(c.levels))
	}
	for of := range c.moments {
		var sum bignum.Accumulator
		sum.Reset(c.prec)
		for i, power := range c.powers {
			sum.AddMul(c.levels[i].weights[of], power)
		}
		c.moments[of] = append(c.moments[of], sum.Ball())
	}
	for i, offset := range c.offsets {
		c.powers[i] = bignum.Mul(c.powers[i], offset, c.prec)
	}
}

func (c *cluster) split() []*cluster {
	if c.halves == nil {
		cut := cmp.Or(countBelow(c.levels, c.centre)%len(c.levels), len(c.levels)/2)
		c.halves = []*cluster{newCluster(c.prec, c.levels[:cut]), newCluster(c.prec, c.levels[cut:])}
	}
	return c.halves
}

func (c *cluster) addTo(a num.Arith, sum []num.Number, of weights, x num.Number) {
	switch group := c.multipole(of); {
	case len(c.levels) <= smallCluster:
		for _, l := range c.levels {
			addPole(a, sum, l.weights[of], l.eigenvalue, x)
		}
	case group.isFar(a, x):
		group.addTo(a, sum, x)
	default:
		for _, half := range c.split() {
			half.addTo(a, sum, of, x)
		}
	}
}

func (c *cluster) distance(a num.Arith, x num.Number) bignum.Mag {
	toCentre := least(a.Add(c.centre, x))
	if len(c.levels) == 1 || atMost(c.radius, toCentre.Scale(-multipoleBits)) {
		return toCentre.SubDown(c.radius)
	}
	halves := c.split()
	return halves[0].distance(a, x).Min(halves[1].distance(a, x))
}
