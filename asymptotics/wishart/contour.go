package wishart

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

// A contour computes ∫ Q² dm from
//
//	Q(λ) = α₀·x₀/λ + (1/2πi)·∮ q(z)·x(z)/(z·(λ-z)) dz,
//
// taken anticlockwise round the support. If it also goes round 0 then α₀ = h(0), and
// otherwise α₀ = 1. Both sides are linear in q and, by residues, agree for sums of ridges.
//
// A quadrature rule turns Q into a sum of poles, whose square is known exactly. The
// integrand takes its values in L²(m), so the only error to bound is the norm of that
// of one ordinary quadrature. The path is a polygon in the upper half-plane, from left
// to right; its mirror image gives the conjugate poles.
type contour struct {
	*system
	a      num.Arith
	q      residual
	centre bignum.Ball // the vertices are offsets from it
	lo, hi num.Number  // the support lies between them and at 0; hi may be nil

	headroom  int64 // the number of bits by which q may exceed its size on the real axis
	piecewise bool  // whether breaks are looked for
	breaks    []interval
	goal      uint
	tolerance bignum.Mag
	nearby    reference
	peak      root // where the integrand is largest; its x may be nil
	panels    int
	poles     []pole
	// The leaves of size and slack bound the seminorms of those of the poles' sum and of its error.
	size, slack num.Number
}

// maxPoles limits the nodes of a contour, and maxPanels the panels that are examined.
const (
	maxPoles  = 200_000
	maxPanels = 20_000
)

// A reference is a point ζ above the axis, from which the integrand is bounded elsewhere.
type reference struct {
	offset bignum.Complex
	root   root
	norm   bignum.Mag // ‖1/(λ-ζ)‖ = √(Im ṽ/Im ζ)
	excess bignum.Mag // ⟦x/(λ-ζ)⟧
}

func (c *contour) point(offset bignum.Complex) bignum.Complex {
	return bignum.Complex{Re: bignum.Add(c.centre, offset.Re, c.a.Prec), Im: offset.Im}
}

// solveNear solves at an offset, starting from the tangent at another root.
func (c *contour) solveNear(a num.Arith, offset bignum.Complex, from root) (root, error) {
	var hint num.Number
	z := c.point(offset)
	if from.x != nil {
		rough := num.At(roughBits)
		hint = rough.Add(from.x, rough.Quo(rough.Sub(z, from.z), from.slope()))
	}
	return c.solve(a, z, hint)
}

// imTarget returns Im ṽ at a root. It expands about the midpoint, since in a gap of a discrete
// spectrum the ball may meet the axis, where the sum has no cut but its formula has one.
func (c *contour) imTarget(r root) bignum.Ball {
	a, centre := c.a, mid(c.a, r.x)
	v := c.expandTransform(a, target, centre, 2).from(a, 0, a.Sub(r.x, centre))
	return a.Complex(a.Add(v, a.Quo(c.noise, r.x))).Im
}

func (c *contour) refer(offset bignum.Complex) error {
	r, err := c.solveNear(c.a, offset, c.nearby.root)
	if err != nil {
		return err
	}
	a := c.a
	square := a.Quo(c.imTarget(r), offset.Im)
	c.nearby = reference{offset, r, num.Norm(square).SqrtUp(), c.seminorm(a, a.Mul(a.Sqr(a.Modulus(r.x)), square))}
	return nil
}

// kernel bounds |x(z)/z|·‖1/(λ-z)‖ on a box of offsets. It is infinite if the box may meet the support.
//
// Let the box be d from the support and at most δ from ζ. Then |t-ζ| <= F·|t-z| on the
// support, with F = 1 + δ/d, and so ‖1/(λ-z)‖ <= F·‖1/(λ-ζ)‖. Also -x maps the upper
// half-plane to itself, so (x(ζ) - x(z))/(z-ζ) = 1 + ∫ dρ(t)/((t-z)(t-ζ)) for a positive ρ
// between the edges, which is at most F·|Im x(ζ)|/Im ζ.
func (c *contour) kernel(box bignum.Complex) bignum.Mag {
	ref, z := c.nearby, c.point(box)
	if ref.root.x == nil {
		return bignum.MagInf()
	}
	d := segmentDistance(c.a, z, c.lo, c.hi).Min(z.AbsLower())
	if d.IsZero() {
		return bignum.MagInf()
	}
	delta, x := box.Sub(ref.offset, c.a.Prec).AbsUpper(), c.a.Complex(ref.root.x)
	f := unit.AddUp(delta.QuoUp(d))
	change := delta.MulUp(f).MulUp(x.Im.AbsUpper()).QuoUp(ref.offset.Im.AbsLower())
	return x.AbsUpper().AddUp(change).QuoUp(z.AbsLower()).MulUp(f).MulUp(ref.norm)
}

// A segment is the part middle ± half of the path.
type segment struct{ middle, half bignum.Complex }

func (c *contour) between(from, to bignum.Complex) segment {
	const exact = 4 * roughBits // beyond the bits of the vertices, so that halves leave no gap; a radius would cover one
	return segment{from.Add(to, c.a.Prec+exact).Scale(-1), to.Sub(from, c.a.Prec+exact).Scale(-1)}
}

// box encloses the ellipse with foci at the ends and half-axes |half|·(ρ ± 1/ρ)/2. For ρ = 1 that is the segment.
func (g segment) box(rho float64) bignum.Complex {
	r := bignum.MagFloat(rho)
	major, minor := r.AddUp(unit.QuoUp(r)).Scale(-1), r.SubUp(unit.QuoDown(r)).Scale(-1)
	dx, dy := g.half.Re.AbsUpper(), g.half.Im.AbsUpper()
	return bignum.Complex{
		Re: g.middle.Re.Widen(modulus(major.MulUp(dx), minor.MulUp(dy))),
		Im: g.middle.Im.Widen(modulus(major.MulUp(dy), minor.MulUp(dx))),
	}
}

// ellipses are the values of ρ that are tried. They are short binary fractions, exact as Mags.
var ellipses = [...]float64{1.75, 2.25, 2.75, 3.25, 4, 5.5, 8, 16, 64}

// coverBudget is the number of evaluations of q that a bound on one box may take.
const coverBudget = 48

// aim sets the tolerance from the seminorm of the integrand at the vertices and between them.
func (c *contour) aim(path []bignum.Complex) error {
	scale := num.Norm(c.size)
	for i, to := range path[1:] {
		if c.bridges(path[i], to) {
			continue
		}
		g := c.between(path[i], to)
		var largest, width bignum.Mag
		for _, offset := range [...]bignum.Complex{path[i], g.middle, to} {
			value := c.q.at(c.point(offset))
			largest, width = largest.Max(num.Norm(value)), width.Max(num.Radius(value))
		}
		length := g.half.AbsUpper()
		if i > 0 && atMost(largest.MulUp(length).MulUp(c.kernel(g.middle)), scale) {
			continue
		}
		if err := c.refer(g.middle); err != nil {
			return err
		}
		// Nothing is gained by integrating a wide q accurately.
		weight := length.MulUp(c.nearby.excess).QuoUp(least(c.nearby.root.z))
		c.tolerance = c.tolerance.Max(width.MulUp(weight).Scale(-guardBits))
		if size := largest.MulUp(weight); !atMost(size, scale) {
			scale, c.peak = size, c.nearby.root
		}
	}
	c.tolerance = c.tolerance.Max(scale.Scale(-int64(c.goal)))
	if c.tolerance.IsInf() {
		return bignum.Imprecisef("the profile cannot be bounded on the contour")
	}
	return nil
}

// integrate adds the poles and the error of the path from one offset to another.
func (c *contour) integrate(from, to bignum.Complex) error {
	if c.panels++; c.panels > maxPanels || len(c.poles) > maxPoles {
		return bignum.Undecidedf("the contour for this profile needs more than %d panels or %d nodes", maxPanels, maxPoles)
	}
	if err := c.ctx.Err(); err != nil {
		return err
	}
	g := c.between(from, to)
	length := g.half.AbsUpper().Scale(1)
	if q, ok := c.q.cover(c.point(g.box(1)), bignum.MagInf(), coverBudget); ok {
		whole := func() num.Number { return c.norm(q, length.MulUp(c.kernel(g.box(1)))) }
		if !atMost(num.Norm(whole()), c.tolerance) {
			if err := c.refer(g.middle); err != nil {
				return err
			}
		}
		if atMost(num.Norm(whole()), c.tolerance) {
			c.slack = c.a.Add(c.slack, whole())
			return nil
		}
		if degree, slack := c.rule(g); degree > 0 && whole().IsFinite() {
			c.slack = c.a.Add(c.slack, slack)
			return c.addPoles(g, degree)
		}
	}
	if atMost(length, c.point(g.middle).AbsUpper().Scale(-3*int64(c.a.Prec))) {
		return bignum.Imprecisef("the profile cannot be bounded on the contour")
	}
	if err := c.integrate(from, g.middle); err != nil {
		return err
	}
	return c.integrate(g.middle, to)
}

// norm turns a bound on an integral of q times the kernel over the upper half into
// one on the part of Q from both halves, by the factor 2/2π < 1/3.
func (c *contour) norm(q num.Number, factor bignum.Mag) num.Number {
	if num.IsZero(q) {
		return zero
	}
	return num.Noise(q, factor.QuoUp(bignum.MagFloat(3)), false)
}

// rule returns the least degree that meets the tolerance on a segment, or 0, and the error.
//
// Error bound: if the integrand is holomorphic and of norm at most M on the ellipse, its
// Chebyshev coefficients are at most 2M·ρ^-k. The rule of degree n is exact for odd k and for
// k < 2n, and errs on the others by at most 8/3, which sums to |half|·(16/3)·M·ρ^-2n/(1-ρ^-2) < 8·|half|·M·ρ^-2n.
func (c *contour) rule(g segment) (degree int, slack num.Number) {
	const step = 4 // few degrees, few sets of nodes
	limit := float64(c.goal)/2 + guardBits
	for _, rho := range ellipses {
		factor := c.kernel(g.box(rho)).MulUp(g.half.AbsUpper()).Scale(3)
		if factor.IsInf() {
			break
		}
		q, ok := c.q.cover(c.point(g.box(rho)), bignum.MagInf(), coverBudget)
		if !ok {
			break
		}
		needed := max(1, (num.Norm(q).MulUp(factor).Log2()-c.tolerance.Log2())/(2*math.Log2(rho)))
		if needed < limit {
			limit, degree = needed, step*int(math.Ceil(needed/step))
			slack = c.norm(q, factor.MulUp(unit.QuoUp(bignum.MagFloat(rho)).PowUp(2*uint64(degree))))
		}
	}
	return degree, slack
}

// addPoles applies the Gauss-Legendre rule. Going from left to right, against the
// contour, a node of weight ω gives the pole with α = -ω·half·q/(2πi·z).
func (c *contour) addPoles(g segment, degree int) error {
	a := c.a
	if c.piecewise { // its extra bits serve only to place the nodes
		a = a.WithPrec(a.Prec - breakBits(c.goal))
	}
	nodes, weights := calculus.GaussLegendre(degree, a.Prec)
	factor := a.Quo(g.half.MulI(), bignum.Pi(a.Prec).Scale(1))
	last := c.nearby.root
	for k, node := range nodes {
		offset := g.middle.Add(g.half.MulReal(node, a.Prec), c.a.Prec)
		r, err := c.solveNear(a, offset, last)
		if err != nil {
			return err
		}
		alpha := a.Mul(c.q.at(c.point(offset)), a.Quo(a.Mul(factor, weights[k]), r.z))
		centre := midpoints(a, alpha)
		c.add(c.newPole(a, offset, r, centre), centre, alpha)
		last = r
	}
	return nil
}

// add takes in a pole that was made with the midpoints of α. The rest of α goes into the
// error: the sum over pairs would magnify the width of a wide q, as its terms cancel.
func (c *contour) add(p pole, centre, alpha num.Number) {
	c.poles = append(c.poles, p)
	c.size = c.a.Add(c.size, num.Noise(centre, p.norm, false))
	c.slack = c.a.Add(c.slack, num.Noise(c.a.Sub(alpha, centre), p.norm, false))
}

// along returns ∫ Q² dm, once the poles and errors from elsewhere than the path are in.
//
// If Q is the sum P of the poles plus an error e, then ⟦Q⟧² is within (2⟦P⟧ + ⟦e⟧)·⟦e⟧ of ⟦P⟧².
func (c *contour) along(path []bignum.Complex) (num.Number, error) {
	if err := c.aim(path); err != nil {
		return nil, err
	}
	for i, to := range path[1:] {
		add := c.integrate
		if c.bridges(path[i], to) {
			add = c.skip
		}
		if err := add(path[i], to); err != nil {
			return nil, err
		}
	}
	a := c.a
	// The square of the poles holds the noise too, and needs as many more bits as that exceeds the rest.
	loss := num.Norm(c.size).PowUp(2).Max(num.Norm(c.noise).Scale(-int64(a.Prec)))
	var cancelled float64
	if atMost(loss, num.Norm(c.noise)) && !loss.IsZero() {
		cancelled = num.Norm(c.noise).QuoUp(loss).Log2()
	}
	goal := c.goal + guardBits + uint(cancelled)
	c.dropConstant()
	square, err := squareOf(c.ctx, a, c.poles, goal)
	if err != nil {
		return nil, err
	}
	var mean num.Number = zero
	for _, p := range c.poles {
		mean = a.Add(mean, p.mean)
	}
	return num.Result(a.Sum(square, a.Mul(c.noise, a.Sub(one, a.Sqr(mean))), a.Mul(a.Add(a.Scale(c.size, 1), c.slack), c.slack)))
}

// dropConstant takes the real part of v at the peak off ṽ. Only differences of ṽ count, and they may be far smaller.
func (c *contour) dropConstant() {
	if c.peak.x == nil {
		return
	}
	a := c.a
	constant := a.Complex(c.targetTaylor(a, c.peak.x, 1)[0]).Re.Mid()
	for i := range c.poles {
		w := &c.poles[i].weights
		w[1] = parts{a.Sub(w[1].re, a.Mul(w[0].re, constant)), a.Sub(w[1].im, a.Mul(w[0].im, constant))}
	}
}

// addInterpolation adds the term α₀·x₀/λ. The centre must be 0.
func (c *contour) addInterpolation(alpha num.Number) error {
	if num.IsZero(alpha) {
		return nil
	}
	centre := midpoints(c.a, alpha)
	p, err := c.interpolationPole(c.a, centre)
	if err == nil {
		c.add(p, centre, alpha)
	}
	return err
}
