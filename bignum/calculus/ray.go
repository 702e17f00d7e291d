package calculus

import (
	"errors"
	"math"
	"sync"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A ray is the half-line x = origin + direction·s, s > 0.
type ray struct {
	origin    num.Number
	direction num.Exact
}

func (r ray) at(a num.Arith, s num.Number) num.Number { return a.Add(r.origin, a.Mul(r.direction, s)) }

// logChart is the chart s = e^u. Near the origin it adds the bits that hold s beside it.
func (r ray) logChart(a num.Arith, u num.Number) (num.Arith, num.Number, num.Number) {
	s := a.Exp(u)
	if !num.IsZero(r.origin) {
		if depth := num.Norm(r.origin).Log2() - a.Complex(u).Re.Float64()*math.Log2E; depth > 0 {
			a = a.More(uint(min(depth, 1<<20)))
		}
	}
	return a, r.at(a, s), s
}

// An improperEnd is the part of an integral or a sum that lies within 2^-bits of
// a point, or beyond 2^bits, where expansions must stand in for values.
type improperEnd struct {
	name    string                    // "the integral" or "the sum"
	at      num.Number                // for messages
	enclose func(bits int64) endValue // the whole part
	strip   func(from, to int64)      // puts on the agenda what lies between two depths
}

// shortExpansion is enough terms to show how a function behaves, after some cancellation.
const shortExpansion = 6

// expansionTerms is the length of expansions. Fewer terms mean a deeper end, so more
// panels and more cancellation in them; more terms cost their cube.
func expansionTerms(prec uint) int { return max(int(math.Sqrt(float64(prec))), shortExpansion) }

// approach puts the end on the agenda, to be cut back until it is known well enough.
// It was known to the radius before at the depth before this one.
func (g *agenda) approach(end improperEnd, bits, deepest int64, before bignum.Mag) {
	part := end.enclose(bits)
	value := part.value
	g.add(value, func() error {
		if part.diverges {
			return bignum.Domainf("%s diverges at %s", end.name, place(end.at))
		}
		// A radius that has stopped falling comes from rounding or from wide input.
		radius := num.Radius(value)
		stalled := !radius.IsInf() && radius.Scale(1).Cmp(before) > 0
		if stalled && radius.Cmp(g.tolerance.Max(g.rounding(value)).Scale(int64(g.a.Prec/2))) <= 0 {
			g.tolerance = g.toleranceWith(value)
			g.settle(value)
			return nil
		}
		if err := num.Err(value); err != nil && !errors.Is(err, bignum.ErrImprecise) {
			return undefinedAt(g.a, value, end.at)
		}
		if bits > deepest {
			return giveUp(g.a, "%s cannot be bounded at %s: no expansion in powers, logarithms and exponentials shows how it converges there",
				end.name, place(end.at))
		}
		// Guess that the radius falls geometrically with the depth, from the size of the result.
		deeper := 2*bits + 8
		short := radius.Log2() - g.tolerance.Max(g.rounding(value)).Log2()
		if gained := float64(g.a.Prec) - short; part.pace > 0 && !radius.IsInf() {
			deeper = bits + 1 + int64(min(max(short, 0)/float64(part.pace), 4))
		} else if part.steep {
			deeper = bits + 1 + bits/4
		} else if gained > 0 {
			deeper = min(4*bits, bits+2+int64(1.1*float64(bits)*max(short, 0)/gained))
		}
		end.strip(bits, deeper)
		g.approach(end, deeper, deepest, radius)
		return nil
	})
}

// An endValue encloses the whole part of an improperEnd at one depth.
type endValue struct {
	value    num.Number
	diverges bool // certainly
	steep    bool // the function may change faster than any power
	pace     int  // if not 0, depth is dear, and each bit of it gains about so many of accuracy
}

// endIntegral returns ∫ y dt over the End.
func endIntegral(a num.Arith, e series.End, y num.Number) endValue {
	integral := e.Integral(a, y)
	return endValue{value: integral, diverges: y.IsFinite() && num.Err(integral) != nil, steep: !y.IsFinite() || e.Exponential(y)}
}

// tailIntegral returns ∫ y dx over the End, for x = 1/t.
func tailIntegral(a num.Arith, e series.End, y num.Number) endValue {
	return endIntegral(a, e, a.Mul(y, a.PowInt(e.T(), -2)))
}

// or returns whichever of two enclosures of one end says more.
func (v endValue) or(other endValue) endValue {
	if !v.diverges && (other.diverges || num.Radius(other.value).Cmp(num.Radius(v.value)) < 0 || !v.value.IsFinite() && num.Err(v.value) == nil) {
		return other
	}
	return v
}

// orByParts improves plain, an enclosure of the integral of f from 2^bits on, where f oscillates.
func (q *quadrature) orByParts(f num.Func, plain func(bits int64) endValue) func(bits int64) endValue {
	hasWaves := sync.OnceValue(func() bool { return oscillates(q.a, f, integrateWave) })
	return func(bits int64) endValue {
		part := plain(bits)
		// An expansion that has met no wave is far more accurate than its first terms.
		if accurate := num.Radius(part.value).Scale(min(4*bits, int64(q.a.Prec)/2)).Cmp(num.Norm(part.value)) < 0; accurate || !hasWaves() {
			return part
		}
		return part.or(oscillatingIntegral(q.a, f, bits))
	}
}

// addEnd starts the approach at a depth of at least least, and returns that depth.
func (g *agenda) addEnd(end improperEnd, least int64) (bits int64) {
	bits = max(least, 6)
	g.approach(end, bits, bits+1000+4*int64(g.a.Prec), bignum.MagInf())
	return bits
}

// logOfPower returns log 2^bits.
func (q *quadrature) logOfPower(bits int64) bignum.Ball {
	return bignum.MulInt(bignum.Ln2(q.finest), bits, q.finest)
}

func (q *quadrature) log(s num.Number) bignum.Ball {
	return bignum.Log(q.a.WithPrec(q.finest).Ball(s), q.finest)
}

// addSingular puts the integral over 0 < s <= length on the agenda.
func (q *quadrature) addSingular(r ray, length num.Number) {
	inverted := func(a num.Arith, u num.Number) num.Number { return a.Mul(q.f(a, r.at(a, a.Inv(u))), a.PowInt(u, -2)) }
	bits := q.addEnd(improperEnd{
		name: "the integral", at: r.origin,
		enclose: q.orByParts(inverted, func(bits int64) endValue {
			e := series.NewEnd(bits, expansionTerms(q.a.Prec))
			part := endIntegral(q.a, e, q.f(q.a, r.at(q.a, e.T())))
			if !part.value.IsFinite() && num.Err(part.value) == nil {
				// A bounded integrand needs no expansion.
				reach := bignum.MagPow2(-bits).Ball()
				part.value = q.a.Mul(q.f(q.a, r.at(q.a, q.a.Hull(num.Int(0), reach))), reach)
			}
			return part
		}),
		strip: func(from, to int64) { q.addPanel(r.logChart, q.logOfPower(-to), q.logOfPower(-from), 0) },
	}, 2-int64(num.Norm(length).Log2()))
	q.addPanel(r.logChart, q.logOfPower(-bits), q.log(length), 0)
}

// addTail puts the integral over s >= start on the agenda.
func (q *quadrature) addTail(r ray, start num.Number) {
	along := func(a num.Arith, s num.Number) num.Number { return q.f(a, r.at(a, s)) }
	bits := q.addEnd(improperEnd{
		name: "the integral", at: num.Infinity(r.direction.Sign()),
		enclose: q.orByParts(along, func(bits int64) endValue {
			e := series.NewEnd(bits, expansionTerms(q.a.Prec))
			return tailIntegral(q.a, e, along(q.a, q.a.Inv(e.T())))
		}),
		strip: func(from, to int64) { q.addPanel(r.logChart, q.logOfPower(from), q.logOfPower(to), 0) },
	}, 2+int64(num.Norm(start).Log2()))
	q.addPanel(r.logChart, q.log(start), q.logOfPower(bits), 0)
}
