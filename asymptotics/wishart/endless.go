package wishart

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// In the limit the support reaches to infinity, and so would the contour. What q
// does there is read from its expansions along the rays z = u/t, as t goes to 0.

const endTerms = 6

// endlessPath lays a path that ends at 2^bits·(1+i), or returns from there to the negative axis.
func (c *contour) endlessPath() ([]bignum.Complex, error) {
	if _, ok := asHeavyBall(c.q.profile); ok {
		return nil, errInfiniteConstant
	}
	// The path runs from left to right and may start at the left edge, which lies below the scale.
	for bits := max(2, int(math.Ceil(num.Norm(c.scale).Log2()))); bits < maxOctaves/2; bits += 1 + bits/4 {
		if err := c.ctx.Err(); err != nil {
			return nil, err
		}
		end, z := series.NewEnd(int64(bits), endTerms), pow2(bits)
		last := c.q.a.Ball(end.Limit(c.q.a, c.q.at(c.q.a.Inv(end.T()))))
		if last.IsFinite() && !last.ContainsZero() {
			return nil, errInfiniteConstant
		}
		corner, top := vertex(z, z), vertex(z.Neg(), z)
		if !last.IsZero() || !c.boundedBeyond(end, vertex(pow2(0), bignum.Ball{}), corner.Scale(-int64(bits))) {
			continue
		}
		closing := []bignum.Complex{corner}
		if c.boundedBeyond(end, corner.Scale(-int64(bits)), top.Scale(-int64(bits))) &&
			c.boundedBeyond(end, vertex(pow2(0).Neg(), bignum.Ball{}), top.Scale(-int64(bits))) {
			// Then q is holomorphic at infinity, and 0 there. The ray may be turned onto the
			// negative axis, where it cancels its mirror image.
			closing = append(closing, top, vertex(z.Neg(), bignum.Ball{}))
		} else if small, err := c.dropRay(end, z); err != nil {
			return nil, err
		} else if !small {
			continue
		}
		path, err := c.pathTo(z, unit)
		if err == nil && path[len(path)-1].Contains(corner) {
			closing = closing[1:]
		}
		return append(path, closing...), err
	}
	return nil, bignum.Undecidedf("1 - h must be holomorphic for large lambda, within 45 degrees of the real axis, and certainly fall faster than lambda^(-kappa/(2 nu))")
}

var errInfiniteConstant = bignum.Domainf("the constant is infinite, since h does not tend to 1 as lambda grows")

// boundedBeyond reports whether q is holomorphic and bounded at u/t, for all u between two points.
func (c *contour) boundedBeyond(end series.End, from, to bignum.Complex) bool {
	const pieces = 16
	a, step := c.q.a, to.Sub(from, roughBits).Scale(-4)
	for range pieces {
		next := from.Add(step, roughBits)
		u := a.Complex(a.Hull(from, next)).Widen(bignum.MagPow2(-guardBits))
		if !end.Range(a, c.q.at(a.Quo(u, end.T()))).IsFinite() {
			return false
		}
		from = next
	}
	return true
}

// dropRay bounds the integral along the ray at 45° from z·(1+i) on, and takes it into
// the error if it is small enough. A q that is bounded between the ray and its mirror
// image and tends to 0 on both does so between them too, so no arc at infinity contributes.
//
// On the ray |t-z| >= (t+η)·sin(π/8) for t >= 0 and η = |z|. Both -x/z and each 1/(λ-z) are
// Stieltjes transforms, so the integrand is at most 7·|q|·R(η)/η, where R² is the square of a
// ridge. Here R² is a multiple of x^a/|z'(x)| with a = κ/ν, while x/η falls and |z'| rises, so
// R(η) <= R(z)·(η/z)^(a/2). Put η = √2/t, and note 7·2^(a/4) < 10.
func (c *contour) dropRay(end series.End, z bignum.Ball) (small bool, err error) {
	a := c.q.a
	square, err := c.ridgeSquare(c.a, z)
	if err != nil {
		return false, err
	}
	interpolation, err := c.ridgeSquare(c.a, zero)
	if err != nil {
		return false, err
	}
	nu, kappa := exponents(c.spectrum)
	power := a.Neg(a.Scale(a.Quo(kappa, nu), -1))
	q := c.q.at(a.Quo(vertex(pow2(0), pow2(0)), end.T()))
	integral := end.Integral(a, a.Mul(num.Noise(q, unit, false), a.Pow(end.T(), a.Sub(power, one))))
	slack := c.norm(integral, num.Norm(square).SqrtUp().MulUp(num.Norm(a.Pow(z, power))).MulUp(bignum.MagFloat(10)))
	if !num.IsZero(q) && !num.Vanishes(q) || !atMost(num.Norm(slack), num.Norm(interpolation).SqrtUp().Scale(-int64(c.goal))) {
		return false, nil
	}
	c.slack = a.Add(c.slack, slack)
	return true, nil
}
