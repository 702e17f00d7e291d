package lattice

import (
	"context"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

// A cell is the integral over [-1/2, 1/2]^d of the loss F(τ) of a class, for the
// pure powers T = |τ|^-alphaT and S = |τ|^-alphaS, where alphaT - d < 2·alphaS.
//
// F is even in each coordinate and singular only at 0. The cube [0, 1/2]^d is cut into
// shells [0, 2h]^d minus [0, h]^d, with h = 1/4, 1/8, ..., each taken by a product of
// Gauss rules, and a core on which the aliased sums are nearly constant.
type cell struct {
	d              int
	alphaT, alphaS num.Number
}

// maxCellWork limits the points of all the rules times the square of the precision: about a minute's work.
const maxCellWork = 4e10

// A shell is the side h = 2^-depth of its boxes, the degree of its rules, and a bound on their error.
type shell struct {
	depth  int64
	degree int
	error  bignum.Mag
}

func (c cell) integral(ctx context.Context, a num.Arith) (num.Number, error) {
	exponents := c.exponents(a)
	atOrigin, err := epstein(ctx, a, c.d, exponents...)
	if err != nil {
		return nil, err
	}
	// F is at least its term for the alias (-1, 0, ...), which is of order 1 or more.
	target := bignum.MagPow2(guardBits - int64(a.Prec))
	var (
		shells []shell
		core   num.Number
		work   float64
	)
	for depth := int64(2); ; depth++ {
		s := c.plan(a.WithPrec(64), depth, atOrigin, target)
		shells = append(shells, s)
		points := ascendingTuples(float64(2*s.degree), c.d) - ascendingTuples(float64(s.degree), c.d)
		if work += (points + 50*float64(s.degree)) * float64(a.Prec*a.Prec); !(work < maxCellWork) || s.error.IsInf() {
			return nil, bignum.Undecidedf("the integral over the cell in d = %d is too long at this precision; try fewer digits", c.d)
		}
		if core = c.core(a, depth, atOrigin); num.Radius(core).Cmp(target) <= 0 || depth > int64(a.Prec) {
			break
		}
	}
	parts := make([]num.Number, len(shells))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range shells {
		workers.Go(func() error {
			part, err := c.sumShell(ctx, a, s)
			if err == nil {
				parts[i] = a.Ball(part).Widen(s.error)
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	total := a.Add(core, a.Sum(parts...))
	return a.Scale(total, int64(c.d)), nil
}

// exponents returns those of T, S, TS and S².
func (c cell) exponents(a num.Arith) []num.Number {
	return []num.Number{c.alphaT, c.alphaS, a.Add(c.alphaT, c.alphaS), a.Scale(c.alphaS, 1)}
}

// singularity returns 2α_S - α_T, the power of |τ| in F at 0.
func (c cell) singularity(a num.Arith) num.Number { return a.Sub(a.Scale(c.alphaS, 1), c.alphaT) }

func (c cell) sumShell(ctx context.Context, a num.Arith, s shell) (num.Number, error) {
	// An inner shell is small, so fewer bits give the same absolute error.
	decay := min(float64(c.d), a.Ball(c.singularity(a)).Float64()+float64(c.d))
	a = a.WithPrec(uint(max(48, float64(a.Prec)-decay*float64(s.depth-2))))
	classes := classLoss{a, purePower(a, c.alphaT), purePower(a, c.alphaS), num.IsZero(a.Sub(c.alphaT, c.alphaS)), zero, zero}
	mixtures, err := classes.mixtures(c.d)
	if err != nil {
		return nil, err
	}
	nodes, weights := calculus.GaussLegendre(s.degree, a.Prec)
	// The first half of the points is the rule on [0, h], the second that on [h, 2h].
	points := rule{2 * s.degree, func(i int) (tau, weight bignum.Ball) {
		tau = bignum.AddInt(nodes[i%s.degree], int64(1+2*(i/s.degree)), a.Prec)
		return tau.Scale(-s.depth - 1), weights[i%s.degree].Scale(-s.depth - 1)
	}}
	w := walk{a: a, d: c.d, mixtures: mixtures, rule: points, summand: classes.at, highest: s.degree}
	return w.sum(ctx)
}

// plan chooses the ellipse that gives a shell the least degree.
func (c cell) plan(a num.Arith, depth int64, atOrigin []num.Number, target bignum.Mag) shell {
	best := c.planOn(a, depth, min(0.6, 1.4/a.Ball(c.alphaS).Float64()), atOrigin, target)
	for _, angle := range []float64{0.15, 0.25, 0.4, 0.6, 0.72} {
		if s := c.planOn(a, depth, angle, atOrigin, target); !s.error.IsInf() && s.degree < best.degree {
			best = s
		}
	}
	return best
}

// planOn chooses the degree of a shell and bounds its error, on the ellipse whose atan ρ is about opening.
//
// A product rule errs by at most the sum, over the axes, of the error on one axis
// with the other coordinates real. On that axis take the Bernstein ellipse with
// semi-axes A and B, in units of h/2. Its real parts x lie at least h(3-A)/2 from 0 and
// from every other lattice point, so the imaginary part is at most ρ = B/(3-A) times
// each distance r. Then the continued r² has a modulus in (1 ± ρ²)r² and an argument of at most 2·atan ρ. So
//
//	|T| <= u·T(x) with u = (1-ρ²)^(-α_T/2), term by term, and
//	|S_j/[S]| <= v·S_j(x)/[S](x) with v = g/cos(α_S·atan ρ), for g = ((1+ρ²)/(1-ρ²))^(α_S/2).
//
// Near 0, where g·S'·|x|^α_S <= 1/2, the aliases cannot cancel half of S₀ whatever their
// arguments, and [S](x) is at most 3/2 of S₀(x). There v = 3g will do.
//
// In classLoss.at, (S²)' <= S'², [S²] <= [S]², (TS)' <= T'[S] and [S] >= |x|^-α_S give
//
//	|F| <= M = u·(2v²·|x|^(2α_S-α_T)·S'² + (1+v)²·T').
//
// No coordinate of x exceeds w = h(3+A)/2, so |x+j| >= (1-w)|j| bounds the primed sums by Epstein's.
// The Gauss rule of degree n >= 2 then errs by at most (h/2)·(64/15)·M·R^(2-2n)/(R²-1) with R = A+B
// (Trefethen, Approximation Theory and Approximation Practice, theorem 19.3).
func (c cell) planOn(a num.Arith, depth int64, opening float64, atOrigin []num.Number, target bignum.Mag) shell {
	slope := math.Tan(opening)
	minor := bignum.FromFloat(slope * (3 - math.Sqrt(1+8*slope*slope)) / (1 - slope*slope)) // solves ρ = slope
	major := a.Sqrt(a.Add(one, a.Sqr(minor)))
	h, dim, three := a.Scale(one, -depth), num.Int(int64(c.d)), num.Int(3)
	nearest, widest := a.Scale(a.Mul(h, a.Sub(three, major)), -1), a.Scale(a.Mul(h, a.Add(three, major)), -1)
	rho := a.Quo(minor, a.Sub(three, major))
	angle, shrink := a.Mul(c.alphaS, a.Atan(rho)), a.Sub(one, a.Sqr(rho))
	if !a.Ball(shrink).IsPositive() {
		return shell{error: bignum.MagInf()}
	}
	primed := func(i int) num.Number {
		return a.Mul(atOrigin[i], a.Pow(a.Sub(one, widest), a.Neg(c.exponents(a)[i])))
	}
	farthest := a.Mul(widest, a.Sqrt(dim))
	u := a.Pow(shrink, a.Neg(a.Scale(c.alphaT, -1)))
	v := a.Pow(a.Quo(a.Add(one, a.Sqr(rho)), shrink), a.Scale(c.alphaS, -1))
	switch {
	case a.Ball(a.Product(v, primed(1), a.Pow(farthest, c.alphaS))).Less(bignum.Int(1).Scale(-1)):
		v = a.Mul(v, three)
	case a.Ball(angle).Less(a.Ball(a.Scale(a.Pi(), -1))):
		v = a.Quo(v, a.Cos(angle))
	default:
		return shell{error: bignum.MagInf()}
	}
	power := a.Max(a.Pow(nearest, c.singularity(a)), a.Pow(farthest, c.singularity(a)))
	bound := a.Mul(u, a.Add(a.Scale(a.Mul(power, a.Sqr(a.Mul(v, primed(1)))), 1), a.Mul(a.Sqr(a.Add(one, v)), primed(0))))

	square := a.Sqr(a.Add(major, minor))
	boxes := num.Int(1<<c.d - 1)
	first := a.Quo(a.Product(boxes, dim, a.PowInt(h, int64(c.d)), num.Ratio(32, 15), bound), a.Sub(square, one))
	degree := 1 + max(1, math.Ceil((num.Norm(first).Log2()-target.Log2())/a.Ball(square).Log2()))
	if !(degree < 1e6) {
		return shell{error: bignum.MagInf()}
	}
	return shell{depth, int(degree), num.Norm(a.Mul(first, a.PowInt(square, 1-int64(degree))))}
}

// core encloses the integral over [0, ε]^d, with ε = 2^-depth, where |τ| <= δ = ε√d.
//
// With e = |τ|^α_S and D = 1 + eS', F is
//
//	|τ|^(2α_S-α_T)·(S'² + (S²)')/D² + T'·(1 + (1 + e²(S²)')/D²) - 2e(TS)'/D.
//
// Second derivatives of r^-α are at most α(α+1)r^(-α-2), and the first cancel between
// j and -j. So a primed sum is Epstein's times 1 ± α(α+1)δ²(1-δ)^(-α-2)/2.
func (c cell) core(a num.Arith, depth int64, atOrigin []num.Number) num.Number {
	side := a.Scale(one, -depth)
	delta := a.Mul(side, a.Sqrt(num.Int(int64(c.d))))
	primed := make([]num.Number, len(atOrigin))
	for i, alpha := range c.exponents(a) {
		curvature := a.Product(alpha, a.Add(alpha, one), a.Pow(a.Sub(one, delta), a.Sub(num.Int(-2), alpha)))
		primed[i] = a.Mul(atOrigin[i], a.Add(one, plusOrMinus(a.Scale(a.Mul(curvature, a.Sqr(delta)), -1))))
	}
	t, s, ts, ss := primed[0], primed[1], primed[2], primed[3]
	e := a.Hull(zero, a.Pow(delta, c.alphaS))
	inverse := a.Inv(a.Add(one, a.Mul(e, s)))
	singular := a.Mul(a.Add(a.Sqr(s), ss), a.Sqr(inverse))
	passed := a.Mul(a.Add(one, a.Mul(a.Sqr(e), ss)), a.Sqr(inverse))
	bounded := a.Sub(a.Mul(t, a.Add(one, passed)), a.Scale(a.Product(e, ts, inverse), 1))
	return a.Add(a.Mul(singular, cubePower(a, c.d, c.singularity(a), side)), a.Mul(bounded, a.PowInt(side, int64(c.d))))
}
