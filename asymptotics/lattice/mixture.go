package lattice

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// A shape with poles is a positive mixture of Gaussians exp(-tx), and a Gaussian
// sums over a lattice axis by axis. The mixing integral is taken by the trapezoid
// rule in log t. Only aliases j ≠ 0 are summed this way, so x = |τ+j|² >= 1/4.

// A grid holds the nodes t_i = first·exp(i·step) of a trapezoid rule, and the Gaussians at decay + t_i.
type grid struct {
	first, step num.Number
	nodes       []num.Number
	gaussians   []gaussian
}

// A mixture gives the sum of a shape over the aliases of τ, as
// factor·(Σ_i weights[i]·Σ_(j≠0) gaussian_i(τ+j) + low(|τ|²)).
type mixture struct {
	grid         *grid
	weights, low []bignum.Ball
	factor       bignum.Ball
}

// Limits on the work of one mixture.
const (
	maxNodes  = 1 << 20
	maxKummer = 1 << 20 // on the argument of ₁F₁
)

// newMixtures returns a mixture for each shape, in dimension d. Shapes without a Gaussian factor share one grid.
func newMixtures(a num.Arith, d int, shapes ...shape) ([]mixture, error) {
	var algebraic []shape
	for _, f := range shapes {
		if num.IsZero(f.decay) {
			algebraic = append(algebraic, f)
		}
	}
	shared, err := newGrid(a, d, algebraic...)
	mixtures := make([]mixture, len(shapes))
	for i, f := range shapes {
		g := shared
		if err == nil && !num.IsZero(f.decay) {
			g, err = newGrid(a, d, f)
		}
		if err != nil {
			return nil, err
		}
		mixtures[i] = g.mix(a, d, f)
	}
	return mixtures, nil
}

// newGrid chooses nodes for shapes of one decay. The choice affects only the size of the errors that mix bounds.
func newGrid(a num.Arith, d int, shapes ...shape) (*grid, error) {
	nats := float64(a.Prec) * math.Ln2
	step, bottom, top := math.Inf(1), math.Inf(1), math.Inf(-1) // in log t
	g := new(grid)
	for _, f := range shapes {
		if len(f.poles) == 0 {
			continue
		}
		p, shifts := a.Ball(f.order(a)).Float64(), f.shifts(a)
		least, greatest := shifts.Lower(64).Float64()+0.25, shifts.Upper(64).Float64()+float64(d)/4
		step = min(step, 3*math.Pi/(nats+2.7*p))
		top = max(top, math.Log((nats+2*p+math.Sqrt(2*p*nats)+8)/least))
		if num.IsZero(f.decay) {
			bottom = min(bottom, math.Log(math.Pi*math.Pi/nats), -math.Log(4*greatest))
		} else {
			bottom = min(bottom, -nats/p-math.Log(greatest+float64(d)+nats/a.Ball(f.decay).Float64()))
		}
		if !((top-bottom)/step < maxNodes && math.Exp(top)*(greatest-least) < maxKummer) {
			return nil, bignum.Undecidedf("the kernels are too smooth, or their lengths too short and unequal, for the sums over aliases at this precision")
		}
	}
	if bottom < top {
		g.first, g.step = a.Ball(a.Exp(bignum.FromFloat(bottom))).Mid(), bignum.FromFloat(step)
		for i := range int64((top-bottom)/step) + 1 {
			g.nodes = append(g.nodes, g.node(a, i))
			g.gaussians = append(g.gaussians, newGaussian(a.Ball(a.Add(shapes[0].decay, g.nodes[i])), a.Prec))
		}
	}
	if len(shapes) > 0 && !num.IsZero(shapes[0].decay) {
		g.gaussians = append(g.gaussians, newGaussian(a.Ball(shapes[0].decay), a.Prec))
	}
	return g, nil
}

func (g *grid) node(a num.Arith, i int64) num.Number {
	return a.Mul(g.first, a.Exp(a.Mul(g.step, num.Int(i))))
}

func (g *grid) mix(a num.Arith, d int, f shape) mixture {
	if len(f.poles) == 0 {
		return mixture{grid: g, weights: []bignum.Ball{bignum.Int(1)}, factor: a.Ball(f.scale)}
	}
	p := f.order(a)
	unit := a.Quo(g.step, special.Gamma(a, p))
	m := mixture{grid: g, factor: a.Ball(a.Quo(f.scale, g.captured(a, f, unit)))}
	for _, t := range g.nodes {
		m.weights = append(m.weights, a.Ball(a.Product(unit, a.Pow(t, p), f.density(a, t))))
	}
	// moment(e) = unit·Σ t^e over the nodes below the first, a geometric series.
	moment := func(e num.Number) num.Number {
		return a.Quo(a.Mul(unit, a.Pow(g.first, e)), a.Expm1(a.Mul(e, g.step)))
	}
	if num.IsZero(f.decay) {
		m.low = g.lowNodes(a, d, f, moment)
	} else {
		// At those nodes the density is at most 1, and each Gaussian at most the one at t = 0.
		m.weights = append(m.weights, a.Ball(a.Hull(zero, moment(p))))
	}
	return m
}

// captured encloses the ratio of the trapezoid sum, without the nodes above the grid, to the
// shape. The bound holds for every x >= 1/4 and every shift B, hence for their positive sums.
//
// Step: on the lines Im log t = ±3/2 the integral of |t^p·exp(-t(x+B))| is cos(3/2)^-p times
// that on the real line, so the rule is off by at most 2cos(3/2)^-p/(exp(3π/h) - 1)
// (Trefethen and Weideman, SIAM Review 56, theorem 5.1).
//
// Nodes above: each contributes unit·y^p·e^-y with y = t(x+B). From the first of them on,
// y >= y₁, and if r = exp(ph - y₁(e^h - 1)) < 1 they sum to at most unit·y₁^p·e^-y₁/(1-r),
// provided that y₁ >= p, where y^p·e^-y falls.
func (g *grid) captured(a num.Arith, f shape, unit num.Number) num.Number {
	p, h := f.order(a), g.step
	stepError := a.Quo(a.Scale(a.Pow(a.Cos(num.Ratio(3, 2)), a.Neg(p)), 1), a.Expm1(a.Quo(a.Mul(a.Pi(), num.Int(3)), h)))
	y := a.Mul(g.node(a, int64(len(g.nodes))), a.Add(f.shifts(a).Lower(a.Prec), num.Ratio(1, 4)))
	gap := a.Neg(a.Expm1(a.Sub(a.Mul(p, h), a.Mul(y, a.Expm1(h)))))
	if !a.Ball(gap).IsPositive() || !a.Ball(p).Less(a.Ball(y)) {
		return num.Indeterminate()
	}
	dropped := a.Quo(a.Product(unit, a.Pow(y, p), a.Exp(a.Neg(y))), gap)
	return a.Add(one, plusOrMinus(a.Add(stepError, dropped)))
}

func plusOrMinus(bound num.Number) num.Number { return num.Noise(bound, bignum.MagPow2(0), false) }

// lowNodes returns the part of the nodes below the grid, as a polynomial in x₀ = |τ|² <= d/4.
//
// There the Gaussian sums over the whole lattice to (π/t)^(d/2)·(1 ± δ)^d, where
// δ = 2q/(1-q) and q = exp(-π²/first), and exp(-tx₀) is taken off. Both density(t)
// and density(t)·exp(-tx₀) are means of exp(-yt) with 0 <= y <= Y = shift + d/4,
// so their Taylor series of length n are off by at most (Yt)^n/n!.
func (g *grid) lowNodes(a num.Arith, d int, f shape, moment func(num.Number) num.Number) []bignum.Ball {
	p, halfD := f.order(a), num.Ratio(int64(d), 2)
	reach := a.Add(f.shifts(a).Upper(a.Prec), num.Ratio(int64(d), 4))
	n, remainder := 1, reach // reach^n/n!
	for a.Ball(a.Mul(remainder, a.PowInt(g.first, int64(n)))).Log2() > -float64(a.Prec) {
		n++
		remainder = a.Quo(a.Mul(remainder, reach), num.Int(int64(n)))
	}
	moments := func(e num.Number) []num.Number {
		ms := make([]num.Number, n+1)
		for i := range ms {
			ms[i] = moment(a.Add(e, num.Int(int64(i))))
		}
		return ms
	}
	coeffs, whole, own := f.densityCoefficients(a, n), moments(a.Sub(p, halfD)), moments(p)
	delta := a.Quo(num.Int(2), a.Expm1(a.Quo(a.Sqr(a.Pi()), g.first)))
	constant := a.Product(a.Pow(a.Pi(), halfD), a.PowInt(a.Add(one, plusOrMinus(delta)), int64(d)),
		a.Add(a.Dot(coeffs, whole), plusOrMinus(a.Mul(remainder, whole[n]))))

	low := make([]bignum.Ball, n)
	var weight num.Number = one.Neg() // -(-1)^k/k!
	for k := range low {
		low[k] = a.Ball(a.Mul(weight, a.Dot(coeffs[:n-k], own[k:])))
		weight = a.Quo(weight, num.Int(int64(-k-1)))
	}
	low[0] = a.Ball(a.Sum(low[0], constant, plusOrMinus(a.Mul(remainder, own[n]))))
	return low
}
