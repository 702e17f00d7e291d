package wishart

import (
	"context"
	"math"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// The square ∫ Q² dm of a sum Q of poles is
//
//	Σ_j own_j + 4·Re Σ_j (β_j·ṽ_j·C[β] - β_j·C[βṽ]),
//
// where C[w] = Σ w_k/(z_j - z_k) runs over the poles before j, in any order, and their
// conjugates. The poles are sorted into a tree, and a far group acts through its
// moments, so that the cost grows little faster than their number.

// A group is a set of poles, all within radius of a real centre.
type group struct {
	poles   []pole
	centre  bignum.Ball
	radius  bignum.Mag
	parts   []*group // none, or two, of which the first suits moments better
	moments *moments
}

// moments hold, for w = β and w = βṽ, Σ w_k·(z_k - centre)^m over the poles and their conjugates.
type moments struct {
	plain, scaled [2][]num.Number // the second over m!
	mass          [2]num.Number   // bounds Σ|w_k|
}

// smallGroup is the size up to which poles cost less one by one than by moments.
const smallGroup = 16

// pairing sums over the pairs of poles.
type pairing struct {
	ctx        context.Context
	a          num.Arith
	goal       uint
	factorials []num.Number // one for each moment
}

// squareOf returns ∫ Q² dm for the sum Q of the poles, to goal bits of its largest term.
func squareOf(ctx context.Context, a num.Arith, poles []pole, goal uint) (num.Number, error) {
	if len(poles) == 0 {
		return zero, nil
	}
	p := pairing{ctx, a, goal, []num.Number{one}}
	for m := range int64(goal)/multipoleBits + 1 {
		p.factorials = append(p.factorials, a.Round(a.Mul(p.factorials[m], num.Int(m+1))))
	}
	return num.Result(p.within(p.newGroup(poles)))
}

// newGroup splits a long set of poles across, and a compact one into its lower and upper part.
func (p pairing) newGroup(poles []pole) *group {
	prec, first := p.a.Prec, poles[0].offset
	lo, hi, height := first.Re.Mid(), first.Re.Mid(), first.Im.Mid()
	for _, q := range poles {
		lo, hi = bignum.Min(lo, q.offset.Re.Mid(), prec), bignum.Max(hi, q.offset.Re.Mid(), prec)
		height = bignum.Max(height, q.offset.Im.Mid(), prec)
	}
	g := &group{poles: poles, centre: bignum.Add(lo, hi, prec).Scale(-1).Mid()}
	for _, q := range poles {
		g.radius = g.radius.Max(p.from(g, q).AbsUpper())
	}
	if len(poles) <= smallGroup {
		return g
	}
	tests := []func(pole) bool{
		func(q pole) bool { return q.offset.Im.Less(height.Scale(-1)) },
		func(q pole) bool { return q.offset.Re.Less(g.centre) },
	}
	if height.Scale(2).Less(bignum.Sub(hi, lo, prec)) {
		slices.Reverse(tests)
	}
	for _, test := range tests {
		lower := slices.DeleteFunc(slices.Clone(poles), func(q pole) bool { return !test(q) })
		if len(lower) > 0 && len(lower) < len(poles) {
			g.parts = []*group{p.newGroup(lower), p.newGroup(slices.DeleteFunc(slices.Clone(poles), test))}
			break
		}
	}
	return g
}

func (p pairing) from(g *group, q pole) bignum.Complex {
	return q.offset.Sub(bignum.Complex{Re: g.centre}, p.a.Prec)
}

// within returns the square of the poles of g.
func (p pairing) within(g *group) num.Number {
	if err := p.ctx.Err(); err != nil {
		return num.Fail(err)
	}
	a := p.a
	var total num.Number = zero
	cross := func(q pole, c [2]num.Number) num.Number {
		return a.Scale(a.Re(a.Sub(a.Mul(q.weights[1], c[0]), a.Mul(q.weights[0], c[1]))), 2)
	}
	if g.parts == nil {
		for j, q := range g.poles {
			total = a.Sum(total, q.own, cross(q, p.near(g.poles[:j], q)))
		}
		return total
	}
	for _, q := range g.parts[1].poles {
		total = a.Add(total, cross(q, p.field(g.parts[0], q)))
	}
	return a.Sum(total, p.within(g.parts[0]), p.within(g.parts[1]))
}

// field returns C[β] and C[βṽ] of a group, at a pole outside it.
func (p pairing) field(g *group, at pole) [2]num.Number {
	ratio := g.radius.QuoUp(p.from(g, at).AbsLower())
	switch {
	case len(g.poles) > smallGroup && atMost(ratio, bignum.MagPow2(-multipoleBits)):
		return p.far(g, at, ratio)
	case g.parts == nil:
		return p.near(g.poles, at)
	}
	first, second := p.field(g.parts[0], at), p.field(g.parts[1], at)
	return [2]num.Number{p.a.Add(first[0], second[0]), p.a.Add(first[1], second[1])}
}

func (p pairing) near(poles []pole, at pole) (c [2]num.Number) {
	prec := p.a.Prec
	kernel, weights := make([]num.Number, 0, 2*len(poles)), make([]num.Number, 2*len(poles))
	for _, q := range poles {
		kernel = append(kernel, at.offset.Sub(q.offset, prec).Inv(prec), at.offset.Sub(q.offset.Conj(), prec).Inv(prec))
	}
	for i := range c {
		for k, q := range poles {
			weights[2*k], weights[2*k+1] = q.weights[i], q.conjugates[i]
		}
		c[i] = complexDot(p.a, kernel, weights)
	}
	return c
}

// far sums the moments times powers of y = 1/(z - centre).
//
// Error bound: with u = ratio <= 1/4, at most Σ|w_k|·|y|·u^K/(1-u) remains after K terms.
func (p pairing) far(g *group, at pole, ratio bignum.Mag) (c [2]num.Number) {
	a, m := p.a, p.momentsOf(g)
	count := min(len(p.factorials), int(math.Ceil(float64(p.goal)/-ratio.Log2()))+1)
	ys := powers(a, a.Inv(p.from(g, at)), count+1)[1:]
	rest := greatest(ys[0]).MulUp(ratio.PowUp(uint64(count))).Scale(1)
	for i := range c {
		c[i] = a.Add(complexDot(a, ys, m.plain[i]), num.Noise(m.mass[i], rest, true))
	}
	return c
}

func (p pairing) momentsOf(g *group) *moments {
	if g.moments != nil {
		return g.moments
	}
	a, count := p.a, len(p.factorials)
	m := &moments{mass: [2]num.Number{zero, zero}}
	for i := range m.scaled {
		m.scaled[i], m.plain[i] = num.Repeat(zero, count), make([]num.Number, count)
	}
	if g.parts == nil {
		p.addPoles(m, g)
	}
	for _, part := range g.parts {
		p.addShifted(m, p.momentsOf(part), a.Sub(part.centre, g.centre))
	}
	for i, scaled := range m.scaled {
		for k, moment := range scaled {
			m.plain[i][k] = a.Mul(moment, p.factorials[k])
		}
	}
	g.moments = m
	return m
}

func (p pairing) addPoles(m *moments, g *group) {
	a := p.a
	offsets := make([][]num.Number, len(g.poles))
	for j, q := range g.poles {
		offsets[j] = powers(a, p.from(g, q), len(p.factorials))
	}
	column, weights := make([]num.Number, len(g.poles)), make([]num.Number, len(g.poles))
	for i := range m.scaled {
		for j, q := range g.poles {
			weights[j] = a.Scale(q.weights[i], 1)
			m.mass[i] = a.Add(m.mass[i], num.Noise(weights[j], unit, false))
		}
		for k, factorial := range p.factorials {
			for j := range column {
				column[j] = offsets[j][k]
			}
			m.scaled[i][k] = a.Quo(a.Re(complexDot(a, column, weights)), factorial)
		}
	}
}

// addShifted adds moments about another centre. Over m!, the binomial theorem is a convolution.
func (p pairing) addShifted(m, part *moments, shift num.Number) {
	a, count := p.a, len(p.factorials)
	shifts := powers(a, shift, count)
	for k, factorial := range p.factorials {
		shifts[k] = a.Round(a.Quo(shifts[k], factorial))
	}
	slices.Reverse(shifts)
	for i := range m.scaled {
		m.mass[i] = a.Add(m.mass[i], part.mass[i])
		for k := range count {
			m.scaled[i][k] = a.Add(m.scaled[i][k], a.Dot(part.scaled[i][:k+1], shifts[count-1-k:]))
		}
	}
}

// complexDot is Dot for complex scalars xs, fused where ys are scalars too.
func complexDot(a num.Arith, xs, ys []num.Number) num.Number {
	if anyOf(isStructure, ys...) {
		return a.Dot(xs, ys[:len(xs)])
	}
	var re, im bignum.Accumulator
	re.Reset(a.Prec)
	im.Reset(a.Prec)
	for i := range xs {
		x, y := a.Complex(xs[i]), a.Complex(ys[i])
		re.AddMul(x.Re, y.Re)
		re.SubMul(x.Im, y.Im)
		im.AddMul(x.Re, y.Im)
		im.AddMul(x.Im, y.Re)
	}
	return bignum.Complex{Re: re.Ball(), Im: im.Ball()}
}
