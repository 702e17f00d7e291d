package calculus

import (
	"context"

	"specverify/bignum"
	"specverify/bignum/num"
)

const (
	guardBits = 12 // added to the working precision, for the rounding errors of many pieces
	probeBits = 56 // the precision at which bounds are taken
)

// An agenda cuts an integral or a sum into pieces that can each be evaluated
// to the tolerance. It only plans: bounds are cheap and values are not, so a
// hopeless problem fails before any value is computed.
//
// The piece with the widest crude enclosure goes first. That finds the bulk of
// the result, a spike too, before any work is spent on what is negligible beside it.
type agenda struct {
	ctx       context.Context
	a         num.Arith
	tolerance bignum.Mag // for each piece; it grows as the size of the result shows
	settled   num.Number // the sum of the pieces that need no more work
	probePrec uint
	spent     int // how many pieces have been cut
	pending   queue[piece]
}

type piece struct {
	crude  num.Number // encloses the piece's share of the result
	radius bignum.Mag
	refine func() error // plans the piece, or adds smaller ones in its place
}

func newAgenda(ctx context.Context, a num.Arith, tolerance bignum.Mag) *agenda {
	return &agenda{
		ctx: ctx, a: a.More(guardBits), tolerance: tolerance.Scale(-guardBits / 2), settled: num.Int(0), probePrec: probeBits,
		pending: queue[piece]{compare: func(x, y piece) int { return x.radius.Cmp(y.radius) }},
	}
}

func (g *agenda) add(crude num.Number, refine func() error) {
	radius := num.Radius(crude)
	if !radius.IsInf() && radius.Scale(2).Cmp(num.Norm(crude)) <= 0 {
		g.tolerance = g.tolerance.Max(g.rounding(crude))
	}
	g.pending.push(piece{crude, radius, refine})
}

// settle adds a finished piece to the result.
func (g *agenda) settle(value num.Number) {
	g.settled = g.a.Add(g.settled, value)
}

// settleCrudely settles a piece as values·width, if wide input has made a single
// sample about as uncertain as all the values together.
func (g *agenda) settleCrudely(values, sample, width num.Number) bool {
	if num.Radius(values).Cmp(num.Radius(sample).Scale(1)) > 0 {
		return false
	}
	g.tolerance = g.toleranceWith(g.a.Mul(sample, width))
	g.settle(g.a.Mul(values, width))
	return true
}

// run refines pieces until all are planned or negligible.
func (g *agenda) run() error {
	for p, ok := g.pending.pop(); ok; p, ok = g.pending.pop() {
		if err := g.ctx.Err(); err != nil {
			return err
		}
		if p.radius.Cmp(g.tolerance) <= 0 {
			g.settle(p.crude)
			continue
		}
		if err := p.refine(); err != nil {
			return err
		}
	}
	return nil
}

func (g *agenda) overspent() bool { return g.spent > 8000+60*int(g.a.Prec) }

// spend takes the cutting of one piece from the budget.
func (g *agenda) spend(at num.Number) error {
	if g.spent++; g.overspent() {
		return bignum.Undecidedf("the function oscillates, jumps or cancels too much, near %s for one, to be bounded piece by piece", place(at))
	}
	return nil
}

// toleranceWith returns the tolerance that is right if the result has a part
// of about the given size. No error need be far below that part's rounding
// error, nor below its radius, which wide input or cancellation has caused.
func (g *agenda) toleranceWith(part num.Number) bignum.Mag {
	return g.tolerance.Max(g.rounding(part)).Max(num.Radius(part).Scale(-5))
}

func (g *agenda) rounding(part num.Number) bignum.Mag {
	return num.Norm(part).Scale(guardBits/2 - int64(g.a.Prec))
}

// observe raises the precision of the bounds by the bits that y, a value at a
// point, has lost to cancellation.
func (g *agenda) observe(y num.Number) {
	prec := float64(g.a.Prec)
	if lost := prec + num.Radius(y).Log2() - num.Norm(y).Log2(); lost > probeBits/2 {
		g.probePrec = max(g.probePrec, uint(min(prec, lost+probeBits/2)))
	}
}
