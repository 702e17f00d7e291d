package wishart

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// On the support the two roots x(λ+i0) and y = x(λ-i0) are conjugate. Each continues
// holomorphically off the axis, and with them Im x = (x-y)/2i and V = -(v(x) - v(y))/(x-y).
// Next to an edge they are the two branches of one function of s = ±√|λ - edge|.

// An arc is a piece of the support, with a disc |s| <= radius on which its points are holomorphic and bounded.
type arc struct {
	centre   num.Number
	side     side // λ = centre + s if that is 0, and else centre + side·s²
	from, to num.Number
	radius   bignum.Mag
	bound    point
	x, rate  num.Number // x and dx/ds at s = 0
	near     *system    // which solves on the arc; nil until needed
}

// A point holds what the integrands need to know at some s.
type point struct {
	offset       num.Number // λ less the centre of the arc
	weight, mass num.Number // -Im x/π and Im r/π, each times |dλ/ds|
	load, gain   num.Number // Im ṽ/Im r = σ² + xy·V, and its inverse
	overlap      num.Number // Im(xv)/Im x = v(y) - x·V
}

func (c *arc) offset(a num.Arith, s num.Number) num.Number {
	if c.side == 0 {
		return s
	}
	return a.Mul(num.Int(int64(c.side)), a.Sqr(s))
}

// span is the radius of the disc in λ.
func (c *arc) span(a num.Arith) num.Number { return a.Abs(c.offset(a, c.radius.Ball())) }

// guess follows the tangent to λ.
func (c *arc) guess(a num.Arith, lambda num.Number) num.Number {
	s := mid(a, a.Sub(lambda, c.centre))
	if c.side != 0 {
		s = a.Sqrt(a.Abs(s))
	}
	return a.Add(c.x, a.Mul(c.rate, s))
}

// pointAt solves at a narrow real s. Elsewhere on the disc it gives the bounds.
func (t *support) pointAt(a num.Arith, c *arc, s num.Number) point {
	p, fine := c.bound, t.a
	p.offset = c.offset(a, s)
	if isStructure(s) || !atMost(a.Complex(s).AbsUpper(), c.radius) {
		unknown := num.Indeterminate()
		return point{unknown, unknown, unknown, unknown, unknown, unknown}
	}
	if !num.IsComplex(s) && atMost(num.Radius(s), least(s).Scale(-wideBits)) && !num.IsZero(p.offset) {
		lambda := fine.Add(c.centre, c.offset(fine, s))
		if c.near == nil {
			const bend = 1.25 // allows for the way x leaves its tangent
			farthest := greatest(c.from).Max(greatest(c.to))
			c.near = t.patchAt(fine, c.x, greatest(c.rate).MulUp(farthest).MulUp(bignum.MagFloat(bend)))
		}
		if r, err := c.near.solve(fine, lambda, c.guess(fine, lambda)); err == nil && num.IsComplex(r.x) {
			return c.near.pointOf(fine, c, s, fine.Complex(r.x))
		}
	}
	for _, part := range [...]*num.Number{&p.weight, &p.mass, &p.load, &p.gain, &p.overlap} {
		*part = num.Noise(*part, unit, num.IsComplex(s))
	}
	return p
}

func (s *system) pointOf(a num.Arith, c *arc, at num.Number, x bignum.Complex) point {
	v, norm := a.Complex(s.targetTaylor(a, x, 1)[0]), a.Add(a.Sqr(x.Re), a.Sqr(x.Im))
	slope := a.Quo(v.Im, x.Im) // -V
	p := point{offset: c.offset(a, at), weight: a.Quo(x.Im.Neg(), a.Pi())}
	if c.side != 0 {
		p.weight = a.Mul(p.weight, a.Scale(at, 1))
	}
	p.mass, p.load = a.Quo(p.weight, norm), a.Sub(s.noise, a.Mul(norm, slope))
	p.gain, p.overlap = a.Inv(p.load), a.Add(v.Re, a.Mul(x.Re, slope))
	return p
}

// bounds returns those of a disc on which x, y and the numerator and denominator of V each
// stay within half of their values at the centre, x and secant, while |v| and |π·weight| are at most v and height.
//
// Then xy·V lies between 1/12 and 7 times its positive central value in modulus, and
// within 2π/3 of the positive axis. So adding σ² gives at least half the sum of the moduli.
func (t *support) bounds(x, secant num.Number, v, height bignum.Mag) point {
	a := num.At(roughBits)
	size := a.Modulus(a.Complexify(x))
	product, weight := a.Mul(a.Sqr(size), secant), a.Quo(height.Ball(), a.Pi())
	return point{
		weight: weight, mass: a.Quo(a.Scale(weight, 2), a.Sqr(size)),
		load:    a.Add(t.noise, a.Mul(product, num.Int(7))),
		gain:    a.Quo(num.Int(2), a.Add(t.noise, a.Quo(product, num.Int(12)))),
		overlap: a.Add(v.Ball(), a.Product(num.Int(5), size, secant)),
	}
}

// arcOrder is the number of Taylor coefficients from which discs are certified.
const arcOrder = 7

// largestDisc returns the first ρ that passes, of those that shrink from start, or 0.
func largestDisc(start bignum.Mag, passes func(rho bignum.Mag) bool) bignum.Mag {
	const tries = 400
	for rho, i := start, 0; i < tries && !rho.IsZero(); rho, i = rho.MulDown(bignum.MagFloat(0.85)), i+1 {
		if passes(rho) {
			return rho
		}
	}
	return bignum.Mag{}
}

func withinHalf(change bignum.Mag, value num.Number) bool {
	return atMost(change, least(value).Scale(-1))
}

// innerArc returns the arc about a λ inside the support, without its range.
//
// If z(x+δ) - λ = δ·g(δ) with |g| >= m > 0 for |δ| <= ρ, then by Rouché's theorem that
// disc holds exactly one root for each |s| < ρ·m. Since x - y does not vanish,
// Im x keeps its sign for real s, and the root is the physical one.
func (t *support) innerArc(lambda bignum.Ball, hint num.Number) (*arc, error) {
	a := t.a
	r, err := t.solve(a, lambda, hint)
	if err != nil {
		return nil, err
	}
	if !num.IsComplex(r.x) {
		return &arc{}, nil
	}
	x := a.Complex(r.x)
	z, v := t.expand(a, lambda, x, arcOrder), t.expandTransform(a, target, x, arcOrder)
	gap, rise := x.Im.Scale(1), a.Complex(v.coeffs[0]).Im.Scale(1)
	rho := largestDisc(x.Im.AbsLower().Scale(-1), func(rho bignum.Mag) bool {
		return withinHalf(z.spread(1, rho), z.coeffs[1]) && withinHalf(v.change(rho).Scale(1), rise)
	})
	if law, ok := t.population.(continuous); ok {
		if sheet, ok := t.crossCut(law, x, z, v); ok {
			if wider := sheet.largestDisc(); atMost(rho, wider) {
				rho, z, v = wider, sheet.z, sheet.v
			}
		}
	}
	return &arc{
		centre: lambda, x: x, rate: a.Inv(r.slope()),
		radius: rho.MulDown(least(z.coeffs[1]).SubDown(z.spread(1, rho))).MulDown(inside),
		bound:  t.bounds(x, a.Quo(rise.Neg(), gap), v.bound(rho), gap.AbsUpper()),
	}, nil
}

// inside shrinks a radius, to make a closed disc of an open one.
var inside = bignum.MagFloat(0.99)

// edgeDisc returns the arc at an edge, without its range.
//
// If z(x+δ) - edge = δ²·g(δ), with g within half of g(0) and |g| >= m for |δ| <= ρ, then δ·√g
// is holomorphic and takes each value below ρ·√m exactly once. V is a mean of -v'.
func (t *support) edgeDisc(e edge, which side) *arc {
	a := t.a
	z, v := t.expand(a, zero, e.x, arcOrder), t.expandTransform(a, target, e.x, arcOrder)
	rho := largestDisc(least(e.x).Min(z.radius).Scale(-1), func(rho bignum.Mag) bool {
		return withinHalf(z.spread(2, rho), z.coeffs[2]) && withinHalf(v.spread(1, rho), v.coeffs[1])
	})
	radius := rho.MulDown(least(z.coeffs[2]).SubDown(z.spread(2, rho)).SqrtDown()).MulDown(inside)
	return &arc{
		centre: e.z, side: which, from: zero, radius: radius, x: e.x,
		rate:  bignum.Complex{Im: a.Ball(a.Inv(a.Sqrt(a.Abs(z.coeffs[2])))).Neg()},
		bound: t.bounds(e.x, a.Neg(v.coeffs[1]), v.bound(rho), rho.MulUp(radius).Scale(1)),
	}
}

// edgeArc returns the arc at an edge, and the exact λ at its other end.
func (t *support) edgeArc(e edge, which side) (*arc, bignum.Ball, error) {
	a, c := t.a, t.edgeDisc(e, which)
	end := a.Ball(a.Add(e.z, c.offset(a, c.radius.Scale(-1).Ball()))).Mid()
	length := a.Mul(num.Int(int64(which)), a.Sub(end, e.z))
	if isWide(length) || !a.Ball(length).IsPositive() {
		return nil, end, stalled(e.z)
	}
	c.to = a.Sqrt(length)
	return c, end, nil
}
