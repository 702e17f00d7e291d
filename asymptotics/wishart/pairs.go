package wishart

import (
	"context"
	"math"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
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
	parts   []*group         // none, or two, of which the first suits moments better
	weights [2]series.Column // of a group without parts: Re w and Im w of each pole in turn
	moments *moments
}

// moments hold, for w = β and w = βṽ, Σ w_k·(z_k - centre)^m over the poles and their conjugates.
type moments struct {
	plain, scaled [2]series.Column // the second over m!
	mass          [2]num.Number    // bounds Σ|w_k|
}

// A field holds C[β] and C[βṽ].
type field [2]parts

// smallGroup is the size up to which poles cost less one by one than by moments.
const smallGroup = 32

// pairing sums over the pairs of poles.
type pairing struct {
	ctx        context.Context
	a          num.Arith
	fine       uint // the precision that tells the poles apart
	goal       uint
	factorials []bignum.Ball // one for each moment
}

// squareOf returns ∫ Q² dm for the sum Q of the poles, to goal bits of its largest term.
func squareOf(ctx context.Context, a num.Arith, poles []pole, goal uint) (num.Number, error) {
	if len(poles) == 0 {
		return zero, nil
	}
	p := pairing{ctx, a.WithPrec(min(a.Prec, goal+guardBits)), a.Prec, goal, []bignum.Ball{bignum.Int(1)}}
	for m := range int64(goal)/multipoleBits + 1 {
		p.factorials = append(p.factorials, bignum.MulInt(p.factorials[m], m+1, a.Prec))
	}
	return num.Result(p.within(p.newGroup(poles)))
}

// newGroup splits a long set of poles across, and a compact one into its lower and upper part.
func (p pairing) newGroup(poles []pole) *group {
	prec, first := p.fine, poles[0].offset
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
		return p.asLeaf(g)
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
			return g
		}
	}
	return p.asLeaf(g)
}

func (p pairing) asLeaf(g *group) *group {
	for i := range g.weights {
		var weights []num.Number
		for _, q := range g.poles {
			weights = append(weights, q.weights[i].re, q.weights[i].im)
		}
		g.weights[i] = series.NewColumn(p.a, weights)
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
	cross := func(q pole, c field) num.Number {
		beta, weighted := q.weights[0], q.weights[1]
		return a.Scale(a.Dot(
			[]num.Number{weighted.re, a.Neg(weighted.im), a.Neg(beta.re), beta.im},
			[]num.Number{c[0].re, c[0].im, c[1].re, c[1].im}), 2)
	}
	if g.parts == nil {
		for j, q := range g.poles {
			total = a.Sum(total, q.own, cross(q, p.near(g, j, q)))
		}
		return total
	}
	for _, q := range g.parts[1].poles {
		total = a.Add(total, cross(q, p.field(g.parts[0], q)))
	}
	return a.Sum(total, p.within(g.parts[0]), p.within(g.parts[1]))
}

// field returns that of a group, at a pole outside it.
func (p pairing) field(g *group, at pole) field {
	ratio := g.radius.QuoUp(p.from(g, at).AbsLower())
	switch {
	case len(g.poles) > smallGroup && atMost(ratio, bignum.MagPow2(-multipoleBits)):
		return p.far(g, at, ratio)
	case g.parts == nil:
		return p.near(g, len(g.poles), at)
	}
	c := p.field(g.parts[0], at)
	for i, other := range p.field(g.parts[1], at) {
		c[i] = parts{p.a.Add(c[i].re, other.re), p.a.Add(c[i].im, other.im)}
	}
	return c
}

// near sums over the first count poles of a group without parts. With u = 1/(z - z_k)
// and v = 1/(z - z̄_k), each gives w·u + w̄·v = Re w·(u + v) + Im w·i(u - v).
func (p pairing) near(g *group, count int, at pole) (c field) {
	prec, z := p.a.Prec, at.offset
	re, im := make([]bignum.Ball, 0, 2*count), make([]bignum.Ball, 0, 2*count)
	for _, q := range g.poles[:count] {
		across := bignum.Sub(z.Re, q.offset.Re, prec)
		square := bignum.Sqr(across, prec)
		inverse := func(up bignum.Ball) bignum.Complex {
			return vertex(across, up.Neg()).MulReal(bignum.Inv(bignum.Add(square, bignum.Sqr(up, prec), prec), prec), prec)
		}
		u, v := inverse(bignum.Sub(z.Im, q.offset.Im, prec)), inverse(bignum.Add(z.Im, q.offset.Im, prec))
		even, odd := u.Add(v, prec), u.Sub(v, prec).MulI()
		re, im = append(re, even.Re, odd.Re), append(im, even.Im, odd.Im)
	}
	for i, weights := range g.weights {
		c[i] = parts{weights(re), weights(im)}
	}
	return c
}

// far sums the moments times powers of y = 1/(z - centre).
//
// Error bound: with u = ratio <= 1/4, at most Σ|w_k|·|y|·u^K/(1-u) remains after K terms.
func (p pairing) far(g *group, at pole, ratio bignum.Mag) (c field) {
	a, m, y := p.a, p.momentsOf(g), p.from(g, at).Inv(p.a.Prec)
	count := min(len(p.factorials), int(math.Ceil(float64(p.goal)/-ratio.Log2()))+1)
	re, im := p.powers(y, count+1)
	factor := y.AbsUpper().MulUp(ratio.PowUp(uint64(count))).Scale(1)
	for i, moments := range m.plain {
		rest := num.Noise(m.mass[i], factor, false)
		c[i] = parts{a.Add(moments(re[1:]), rest), a.Add(moments(im[1:]), rest)}
	}
	return c
}

// powers returns the parts of y^k for k < count, formed by halving as in geometricTerms.
func (p pairing) powers(y bignum.Complex, count int) (re, im []bignum.Ball) {
	re, im = append(make([]bignum.Ball, 0, count), bignum.Int(1), y.Re), append(make([]bignum.Ball, 0, count), bignum.Ball{}, y.Im)
	for k := 2; k < count; k++ {
		power := vertex(re[k/2], im[k/2]).Mul(vertex(re[k-k/2], im[k-k/2]), p.a.Prec)
		re, im = append(re, power.Re), append(im, power.Im)
	}
	return re, im
}

func (p pairing) momentsOf(g *group) *moments {
	if g.moments != nil {
		return g.moments
	}
	a, m := p.a, &moments{mass: [2]num.Number{zero, zero}}
	scaled := [2][]num.Number{num.Repeat(zero, len(p.factorials)), num.Repeat(zero, len(p.factorials))}
	if g.parts == nil {
		p.addPoles(scaled, g)
		for _, q := range g.poles {
			for i, w := range q.weights {
				m.mass[i] = a.Sum(m.mass[i], num.Noise(w.re, unit.Scale(1), false), num.Noise(w.im, unit.Scale(1), false))
			}
		}
	}
	for _, part := range g.parts {
		inner := p.momentsOf(part)
		p.addShifted(scaled, inner, bignum.Sub(part.centre, g.centre, a.Prec))
		m.mass = [2]num.Number{a.Add(m.mass[0], inner.mass[0]), a.Add(m.mass[1], inner.mass[1])}
	}
	for i := range scaled {
		plain := make([]num.Number, len(p.factorials))
		for k, factorial := range p.factorials {
			plain[k] = a.Mul(scaled[i][k], factorial)
		}
		m.plain[i], m.scaled[i] = series.NewColumn(a, plain), series.NewColumn(a, scaled[i])
	}
	g.moments = m
	return m
}

// addPoles adds 2·Re(w·(z - centre)^m)/m! for the poles of a group without parts.
func (p pairing) addPoles(scaled [2][]num.Number, g *group) {
	a, rows := p.a, make([][]bignum.Ball, len(p.factorials))
	for _, q := range g.poles {
		re, im := p.powers(p.from(g, q), len(rows))
		for k := range rows {
			rows[k] = append(rows[k], re[k], im[k].Neg())
		}
	}
	for i, weights := range g.weights {
		for k, row := range rows {
			scaled[i][k] = a.Add(scaled[i][k], a.Quo(weights(row), p.factorials[k].Scale(-1)))
		}
	}
}

// addShifted adds moments about another centre. Over m!, the binomial theorem is a convolution.
func (p pairing) addShifted(scaled [2][]num.Number, part *moments, shift bignum.Ball) {
	a, count := p.a, len(p.factorials)
	shifts, power := make([]bignum.Ball, count), bignum.Int(1)
	for k, factorial := range p.factorials {
		shifts[count-1-k], power = bignum.Quo(power, factorial, a.Prec), bignum.Mul(power, shift, a.Prec)
	}
	for i, moments := range part.scaled {
		for k := range count {
			scaled[i][k] = a.Add(scaled[i][k], moments(shifts[count-1-k:]))
		}
	}
}
