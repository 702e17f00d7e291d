package calculus

import (
	"context"
	"math"
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A panel is the interval center ± half of one integrand.
type panel struct {
	f            num.Func
	center, half bignum.Ball
	extra        uint // the bits it takes to tell the panel's points apart
	isComplex    bool
}

// A remainder bounds the error of a rule of degree or order n, as factor times the leaves of bound.
type remainder func(n int) (bound num.Number, factor bignum.Mag)

func (r remainder) size(n int) bignum.Mag {
	bound, factor := r(n)
	return num.Norm(bound).MulUp(factor)
}

// degree returns the least cached degree up to limit that meets the tolerance.
func (r remainder) degree(tolerance bignum.Mag, limit int) (int, bool) {
	for n := 1; n <= limit; n = nextDegree(n) {
		if r.size(n).Cmp(tolerance) <= 0 {
			return n, true
		}
	}
	return 0, false
}

// nextDegree steps through the degrees in use: four an octave, and two once nodes are costly.
func nextDegree(n int) int {
	octave := 1 << (bits.Len(uint(n)) - 1)
	if n >= 64 {
		return n + octave/2
	}
	return n + max(octave/4, min(n, 2))
}

// maxDegree is the highest degree for an integral that has been cut so many times.
// At high precision nodes cost more than values, so they pay only if many panels share them.
func maxDegree(prec uint, cuts int) int {
	return int(min(prec/2+40, (prec/10+90)*uint(1+min(cuts/12, 1))))
}

// ellipseRemainder is the remainder for an f that is holomorphic, and at most M,
// on the ellipse with foci at the panel's ends and half-axes half·(ρ ± 1/ρ)/2.
//
// There f has Chebyshev coefficients |a_k| <= 2Mρ^-k. The rule is exact for odd k
// and for k < 2n, and errs on any other T_k by at most 2 + 2/(k²-1) <= 8/3.
// Summing gives half·(16/3)·M·ρ^-2n/(1-ρ^-2).
func (p panel) ellipseRemainder(bound num.Number, rho float64) remainder {
	unit := bignum.MagPow2(0)
	ratio := unit.QuoUp(bignum.FromFloat(rho).AbsLower()).PowUp(2)
	scale := p.half.AbsUpper().MulUp(bignum.MagFloat(5.5)).QuoUp(unit.SubDown(ratio))
	return func(n int) (num.Number, bignum.Mag) { return bound, scale.MulUp(ratio.PowUp(uint64(n))) }
}

// ellipses are the values of ρ that are tried.
var ellipses = [...]float64{1.25, 1.5, 2, 2.75, 4, 7, 16, 64, 1 << 10, 1 << 16, 1 << 32, 1 << 64}

// probe looks for the ellipse that gives the lowest degree. It starts from the
// smallest that would do if f stayed as small as sample, and stops when a larger
// one fails or would not repay its probes.
func (p panel) probe(a num.Arith, sample num.Number, tolerance bignum.Mag, limit int) (best remainder) {
	bitsWanted := func(size num.Number) float64 {
		return max(2, num.Norm(size).MulUp(p.half.AbsUpper()).Log2()-tolerance.Log2()+4)
	}
	wanted := bitsWanted(sample)
	degree, before := limit+1, math.Inf(1)
	for _, rho := range ellipses {
		hope := int(min(wanted/(2*math.Log2(rho)), 1<<30)) + 1
		if hope > limit {
			continue
		}
		if best != nil && degree-hope < 6 {
			break
		}
		// A probe costs about six values, or far less than one at high precision.
		budget := min(degree-hope, hope)/6 + 1
		if best == nil {
			budget = max(3, hope/24)
		}
		ellipse := region{p.center, p.half, (rho + 1/rho) / 2, (rho - 1/rho) / 2, true}
		bound, ok := ellipse.bound(a, p.f, !p.isComplex, min(budget, 48))
		if !ok {
			break
		}
		r := p.ellipseRemainder(bound, rho)
		n, ok := r.degree(tolerance, degree-1)
		if ok {
			best, degree = r, n
		} else if best != nil {
			break
		}
		// A larger ellipse has no smaller bound, and where f grows fast it gains nothing.
		wanted = max(wanted, bitsWanted(bound))
		if wanted/math.Log2(rho) > 0.95*before {
			break
		}
		before = wanted / math.Log2(rho)
	}
	return best
}

// taylorRemainder is the remainder for an f with 2n real derivatives, n <= limit.
//
// The rule integrates the Hermite interpolant at its nodes exactly, and f differs
// from that by a mean of f^(2n)/(2n)! times the square of the nodal polynomial.
// No monic polynomial has a smaller integral of its square, and Chebyshev's has
// at most 8·4^-n on [-1, 1].
func (p panel) taylorRemainder(a num.Arith, limit int) remainder {
	scaled := func(a num.Arith, s num.Number) num.Number { return p.f(a, a.Add(p.center, a.Mul(p.half, s))) }
	coeffs := series.Taylor(a, scaled, bignum.Ball{}.Widen(bignum.MagPow2(0)), 2*limit+1)
	return func(n int) (num.Number, bignum.Mag) {
		if n > limit {
			return num.Indeterminate(), bignum.MagInf()
		}
		return coeffs[2*n], p.half.AbsUpper().Scale(3 - 2*int64(n))
	}
}

// integrate applies the n-point rule and adds its error.
func (p panel) integrate(ctx context.Context, a num.Arith, n int, r remainder) (num.Number, error) {
	rule, err := cachedRule(ctx, n, a.Prec)
	if err != nil {
		return nil, err
	}
	fine := a.More(p.extra)
	weights, values := make([]num.Number, n), make([]num.Number, n)
	for i, node := range rule.nodes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		x := bignum.Add(p.center, bignum.Mul(p.half, node, a.Prec), fine.Prec)
		weights[i], values[i] = rule.weights[i], p.f(fine, x)
	}
	bound, factor := r(n)
	return num.Result(a.Add(a.Mul(a.Dot(weights, values), p.half), num.Noise(bound, factor, p.isComplex)))
}
