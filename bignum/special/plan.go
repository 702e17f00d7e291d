package special

import (
	"math"
	"sync/atomic"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// A HurwitzPlan evaluates ζ(s, x) at many x for one s. It is safe for concurrent use.
//
// It cuts each octave of x >= 1 into cells, and gives a cell a Taylor polynomial once
// it has been asked often enough to repay that; below 1 it uses ζ(s, x) = x^-s + ζ(s, x+1),
// unless the cell of x itself is very busy. Until then, and for any x that is not a narrow real, it calls [Hurwitz]. So it is
// never much slower, and the two kinds of result may differ in their radii.
type HurwitzPlan struct {
	a        num.Arith
	s        num.Number
	exponent bignum.Ball // -s
	prec     uint        // with guard bits; 0 if s is not one to make tables for
	limbs    int
	kernel   powerKernel
	octaves  [planOctaves]atomic.Pointer[[cellsPerOctave]planCell]
	belowOne [lowOctaves * cellsPerOctave]planCell // downward

	// Calls that could use a cell, and cells that have had one.
	calls, visited atomic.Int64
}

type planCell struct {
	calls atomic.Int64
	table atomic.Pointer[polynomial]
	taken atomic.Bool // somebody has begun on the table
}

const (
	planOctaves  = 40
	lowOctaves   = 5
	planExponent = 7 // tables are for |s| < 2^planExponent
)

// NewHurwitzPlan returns a plan for ζ(s, ·). Making one costs next to nothing.
func NewHurwitzPlan(a num.Arith, s num.Number) *HurwitzPlan {
	p := &HurwitzPlan{a: a, s: s}
	ball := a.Ball(s)
	// At the integers s <= 1 the function has a pole or exact values.
	if num.IsScalar(s) && !num.IsComplex(s) && ball.AccurateBits() >= wideBits && ball.Exponent() <= planExponent &&
		(!ball.IsInteger() || ball.Float64() > 1) {
		p.prec = a.Prec + 4 + uint(0.7*math.Abs(ball.Float64()))
		p.exponent = a.WithPrec(p.prec).Ball(s).Neg()
		p.limbs = max(limb.Count(p.prec), kernelLimbs(p.exponent, a.Prec))
		p.kernel = newPowerKernel(p.exponent, p.limbs)
	}
	return p
}

// At returns ζ(s, x).
func (p *HurwitzPlan) At(x num.Number) num.Number {
	if value, ok := p.lookUp(x); ok {
		return value
	}
	return Hurwitz(p.a, p.s, x)
}

// Symmetric returns ζ(s, τ) + ζ(s, 1-τ), like [SymZeta].
func (p *HurwitzPlan) Symmetric(tau num.Number) num.Number { return symmetrise(p.a, tau, p.At) }

func (p *HurwitzPlan) lookUp(x num.Number) (bignum.Ball, bool) {
	ball, ok := narrowPositive(x, p.prec)
	if !ok || p.prec == 0 || ball.Exponent() > planOctaves {
		return ball, false
	}
	var stack [20]limb.Word
	value := fixed{limbs: limb.Scratch(stack[:], p.limbs+1)}
	switch below := ball.Exponent() <= 0; {
	case below && ball.Exponent() > -lowOctaves && onCell(&value, ball, false, p.lowTable):
	case !onCell(&value, ball, below, p.table):
		return ball, false
	case !below:
	case p.kernel.exponent == nil:
		return bignum.Add(value.ball(p.prec), bignum.Pow(ball, p.exponent, p.a.Prec), p.prec), true
	default:
		p.kernel.addPowers(&value, ball, 1)
	}
	return value.ball(p.prec), true
}

// table returns the polynomial of a cell, or nil if it has not yet earned one.
func (p *HurwitzPlan) table(c cell) *polynomial {
	octave := &p.octaves[c/cellsPerOctave]
	if octave.Load() == nil {
		octave.CompareAndSwap(nil, new([cellsPerOctave]planCell))
	}
	state := &octave.Load()[c%cellsPerOctave]
	if table := state.table.Load(); table != nil {
		return table
	}
	// A table costs a few times this many direct values. A new cell is judged by the others.
	worth := int64(4 + p.limbs/4)
	calls := state.calls.Add(1)
	if calls == 1 {
		p.visited.Add(1)
	}
	if calls < worth && p.calls.Add(1) < worth*p.visited.Load() || state.taken.Swap(true) {
		return nil
	}
	p.calls.Add(worth)
	state.table.Store(p.expand(c))
	return state.table.Load()
}

// lowTable is table for a cell below 1, where it only saves a power. A sweep is foreseen from the cell before.
func (p *HurwitzPlan) lowTable(c cell) *polynomial {
	i, worth := int(-1-c), int64(240+20*p.limbs)
	state := &p.belowOne[i]
	if table := state.table.Load(); table != nil {
		return table
	}
	before := &p.belowOne[min(i+1, len(p.belowOne)-1)]
	if state.calls.Add(1) < worth && before.table.Load() == nil || state.taken.Swap(true) {
		return nil
	}
	state.table.Store(p.expand(c))
	return state.table.Load()
}

// expand returns the polynomial of a cell. As s + count > 1, the derivative of order count falls with x.
func (p *HurwitzPlan) expand(c cell) *polynomial {
	minusS := p.exponent.Float64()
	count := max(c.degree(math.Abs(minusS), p.a.Prec+4), int(minusS)+3)
	taylor := taylorInX(p.a.WithPrec(p.prec-4), p.s, c.centre(), count, float64(p.a.Prec)/float64(count))
	next := num.Norm(Hurwitz(num.At(boundPrec), bignum.AddInt(p.exponent.Neg(), int64(count), 64), c.edge()))
	for i := range count { // |(s)_count|/count!
		next = next.MulUp(p.exponent.AbsUpper().AddUp(bignum.MagFloat(float64(i)))).QuoUp(bignum.MagFloat(float64(i + 1)))
	}
	return c.polynomial(taylor, next, p.limbs, p.prec-4)
}
