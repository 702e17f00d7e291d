package calculus

import (
	"slices"
	"sort"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// The Euler-Maclaurin formula is used in its midpoint form. With A = first - 1/2,
// B = last + 1/2 and an even order m,
//
//	Σ f(k) = ∫_A^B f + Σ_(even j, 2 <= j <= m) B_j(1/2)/j! · [f^(j-1)]_A^B + R,
//	|R| <= |B_m|/m! · ∫_A^B |f^(m)| <= 4·(2π)^-m · ∫_A^B |f^(m)|.
//
// The last integral is bounded block by block.

// A smoothBlock is a block with a bound on its share of R, for each order.
type smoothBlock struct {
	block
	remainder remainder
	isComplex bool
	extra     uint
}

// eulerFactor bounds 4·m!/(2π·reach)^m.
func eulerFactor(order int, reach bignum.Ball) bignum.Mag {
	factor, circle := bignum.MagPow2(2), bignum.FromFloat(6.283).AbsLower().MulDown(reach.AbsLower())
	for j := 1; j <= order; j++ {
		factor = factor.MulUp(bignum.MagFloat(float64(j))).QuoUp(circle)
	}
	return factor
}

// eulerOrder returns the least even order whose factor is below 2^-bits, or else the best.
func eulerOrder(reach int64, bits uint) int {
	return 2 + 2*sort.Search(3*int(reach), func(i int) bool {
		return eulerFactor(2+2*i, bignum.Int(reach)).Cmp(bignum.MagPow2(-int64(bits))) <= 0
	})
}

// cauchyRemainder bounds |f^(m)|/m! by M/reach^m, where |f| <= M within reach of
// the block. It returns nil unless f is holomorphic there.
func (b smoothBlock) cauchyRemainder(a num.Arith, f num.Func, reach bignum.Ball) remainder {
	half := a.Ball(b.count()).Scale(-1)
	height := bignum.Quo(reach, half, a.Prec).AbsUpper().Max(bignum.MagPow2(-900)).Ball().Float64()
	strip := region{center: a.Ball(b.first.Add(b.last)).Scale(-1), scale: half, width: 1 + height, height: height}
	bound, ok := strip.bound(a, f, !b.isComplex, 3)
	if !ok {
		return nil
	}
	return func(order int) (num.Number, bignum.Mag) {
		return bound, eulerFactor(order, reach).MulUp(num.Norm(b.count()))
	}
}

// taylorRemainder takes f^(m)/m! from Taylor arithmetic on the whole block.
func (b smoothBlock) taylorRemainder(a num.Arith, f num.Func, limit int) remainder {
	from, to := b.ends()
	coeffs := series.Taylor(a, f, a.Hull(from, to), limit+1)
	return func(order int) (num.Number, bignum.Mag) {
		return coeffs[order], eulerFactor(order, bignum.Int(1)).MulUp(num.Norm(b.count()))
	}
}

// ends returns A and B.
func (b block) ends() (from, to num.Exact) {
	return b.first.Sub(num.Ratio(1, 2)), b.last.Add(num.Ratio(1, 2))
}

// eulerMaclaurin sums a run of smooth blocks that make up whole.
func (s *summation) eulerMaclaurin(whole block, run []smoothBlock) (num.Number, error) {
	order := 2 + 2*sort.Search(s.order/2-1, func(i int) bool {
		return !slices.ContainsFunc(run, func(b smoothBlock) bool { return b.remainder.size(2+2*i).Cmp(s.tolerance) > 0 })
	})
	from, to := whole.ends()
	total, err := s.integral(from, to)
	if err != nil {
		return nil, err
	}
	weights := eulerWeights(s.a, order)
	correction := func(at num.Exact, extra uint) num.Number {
		fine := s.a.More(extra)
		return s.a.Dot(weights, series.Taylor(fine, s.f, fine.Round(at), order))
	}
	total = s.a.Add(total, s.a.Sub(correction(to, run[len(run)-1].extra), correction(from, run[0].extra)))
	for _, b := range run {
		bound, factor := b.remainder(order)
		total = s.a.Add(total, num.Noise(bound, factor, b.isComplex))
	}
	if !total.IsFinite() {
		return nil, undefinedAt(s.a, total, whole.first)
	}
	return total, nil
}

// integral integrates f over a run. Far out in a series, two tails known by their
// expansions are cheaper than all the decades between them.
func (s *summation) integral(from, to num.Exact) (num.Number, error) {
	o, a := Options{Tolerance: s.tolerance.Scale(guardBits / 2)}, s.a.WithPrec(s.a.Prec-guardBits)
	if s.endless && from.Sign() > 0 && bitsBetween(num.Norm(to), num.Norm(from)) > s.a.Prec/4 {
		if far, err := o.Integral(s.ctx, a, s.f, to, num.Inf); err == nil {
			near, err := o.Integral(s.ctx, a, s.f, from, num.Inf)
			if err != nil {
				return nil, err
			}
			return s.a.Sub(near, far), nil
		}
	}
	return o.Integral(s.ctx, a, s.f, from, to)
}

// eulerWeights returns the factors of the Taylor coefficients 0 to order-1 in the
// correction at an end: B_j(1/2)/j for coefficient j-1 if j is even, and else 0.
// They come from (x/2)/sin(x/2) = Σ |B_j(1/2)|·x^j/j!, with signs that alternate.
func eulerWeights(a num.Arith, order int) []num.Number {
	a = a.More(uint(order))                   // the inversion loses less than a bit at each order
	sinc := num.Repeat(num.Int(0), order/2+1) // sin(x/2)/(x/2), in powers of x²
	sinc[0] = bignum.Int(1)
	for j := 2; j <= order; j += 2 {
		sinc[j/2] = a.Quo(sinc[j/2-1], num.Int(-4*int64(j*(j+1))))
	}
	v := series.NewVariable(len(sinc))
	coeffs := v.Coefficients(a.Inv(v.Series(sinc)))
	weights := num.Repeat(num.Int(0), order)
	var factorial num.Number = bignum.Int(-1)
	for j := 2; j <= order; j += 2 {
		weights[j-1] = a.Mul(coeffs[j/2], factorial)
		factorial = a.Mul(factorial, num.Int(-int64(j*(j+1))))
	}
	return weights
}
