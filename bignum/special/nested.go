package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A nestedSum is a series c_0 ± g_0 (c_1 ± g_1 (c_2 ± ...)), where
//
//	g_j = (σ+2j)(σ+2j+1) w / d_j,   w > 0,   d_j a power of two.
//
// The numerator steps by differences, so a term costs one product in fixed point,
// and that on fewer limbs the smaller the term is. There are two kinds:
//
//   - The Bernoulli sum of Euler-Maclaurin has c_j = ζ(2j+2), d_j = 1 and signs that
//     alternate. It diverges, and stands for the function that it envelops.
//   - The sum over a block of equally spaced powers has the c_j and d_j of
//     [blockMoments] and positive terms, each with a bound below half the one before.
//
// This holds from the first step with σ+2j > 0 on, and the earlier ones are done on balls.
// Counting from there, what follows P_j = g_0···g_(j-1) is at most 3·P_j in both kinds.
type nestedSum struct {
	first            int         // the first step in fixed point
	sigma            bignum.Ball // σ + 2·first
	constant, linear bignum.Ball // σ(σ+1) and 4σ+2, for that σ
	block            int         // the number of powers, or 0 for the Bernoulli sum
}

func newNestedSum(sigma bignum.Ball, block int, prec uint) nestedSum {
	first := 0
	for ; sigma.IsFinite() && !sigma.IsPositive(); first++ {
		sigma = bignum.AddInt(sigma, 2, prec)
	}
	return nestedSum{
		block:    block,
		first:    first,
		sigma:    sigma,
		constant: bignum.Mul(sigma, bignum.AddInt(sigma, 1, prec), prec),
		linear:   bignum.AddInt(sigma.Scale(2), 2, prec),
	}
}

// headroom is the number of bits by which the coefficients are scaled down, so
// that every partial sum is a fraction.
const headroom = 2

// at returns the sum to about prec bits after the point.
func (q nestedSum) at(w bignum.Ball, prec uint) bignum.Ball {
	sum, n := q.inFixedPoint(w, prec), limb.Count(prec)
	low := headroom - int64(n*limb.Bits)
	for j := q.first - 1; j >= 0; j-- {
		sigma := bignum.AddInt(q.sigma, int64(2*(j-q.first)), prec)
		g := bignum.Mul(bignum.Mul(sigma, bignum.AddInt(sigma, 1, prec), prec), w, prec)
		if q.block > 0 {
			g = g.Scale(-int64(divisorBits(j + 1)[j]))
		} else {
			g = g.Neg()
		}
		coeff := bignum.FromLimbs(q.coefficients(j+1, n)[j], low, false, bignum.MagPow2(low+1), prec)
		sum = bignum.Add(coeff, bignum.Mul(g, sum, prec), prec)
	}
	return sum
}

// inFixedPoint returns the sum from the first step in fixed point on.
//
// Error bound, in units of 2^headroom. Step j works on k limbs, where P_j is below
// 2·2^(-64(n-k)). It loses k ulps in the product, 2 in g_j and 2 in c_j, so after
// multiplication by P_j under 2(n+4) ulps of n limbs. The coefficients of
// g_j·d_j = A + jB + j²C are each off by at most e, which costs (1+j+j²)·e·P_j/d_j.
// Where k <= n-2 they may be cut to k+1 limbs after the point, which costs g_j under one ulp more.
func (q nestedSum) inFixedPoint(w bignum.Ball, prec uint) bignum.Ball {
	n := limb.Count(prec)
	work := uint(n * limb.Bits)
	a, b, c := bignum.Mul(w, q.constant, work), bignum.Mul(w, q.linear, work), w.Scale(2)
	if !a.IsFinite() || !b.IsFinite() {
		return bignum.Indeterminate()
	}
	var shifts []uint8
	if q.block > 0 {
		shifts = divisorBits(q.first + int(prec) + 8)[q.first:]
	}
	var drops [24]int
	p := newSchedule(floatAbove(a), floatAbove(b), floatAbove(c), shifts, prec, drops[:0])

	var stack [5 * 18]limb.Word
	scratch := limb.Scratch(stack[:], 5*(n+1))
	g, step, second := scratch[:n+1], scratch[n+1:2*n+2], scratch[2*n+2:3*n+3] // with one limb before the point
	sum, quotient := scratch[3*n+3:4*n+3], scratch[4*n+3:]
	low, coeffs := -int64(work), q.coefficients(q.first+p.terms, n)[q.first:]
	var overflow limb.Word
	for j, skip, cut := p.terms-1, len(p.drops), n+1; j >= 0 && overflow == 0; j-- {
		for skip > 0 && j < p.drops[skip-1] {
			skip--
		}
		if cut > max(0, skip-1) { // start from g_(j+1), and step = g_(j+1) - g_j = B + (2j+1)C, on more limbs
			cut = max(0, min(skip-1, n)) &^ 3
			g, step, second, next := g[cut:], step[cut:], second[cut:], limb.Word(j+1)
			a.Limbs(g, low+int64(cut*limb.Bits))
			b.Limbs(step, low+int64(cut*limb.Bits))
			c.Limbs(second, low+int64(cut*limb.Bits))
			limb.AddMulWord(g, step, next)
			limb.AddMulWord(g, second, next*next)
			limb.AddMulWord(step, second, 2*next-1)
			limb.Add(second, second, second)
		}
		limb.Sub(g[cut:], g[cut:], step[cut:])
		limb.Sub(step[cut:], step[cut:], second[cut:])
		h, coeff := sum[skip:], coeffs[j][skip:]
		if q.block == 0 {
			limb.MulHigh(h, h, g[skip:])
			overflow = g[n] | limb.Sub(h, coeff, h)
		} else {
			limb.Extract(quotient[:len(h)], g[skip:], int64(shifts[j]))
			limb.MulHigh(h, h, quotient)
			overflow = g[n]>>shifts[j] | limb.Add(h, coeff, h)
		}
	}
	if overflow != 0 {
		return bignum.Indeterminate()
	}
	e := a.Rad().Max(b.Rad()).Max(c.Rad()).AddUp(bignum.MagPow2(low))
	rounding := bignum.MagFloat(float64(2 * p.terms * (n + 4))).Scale(low)
	rad := rounding.AddUp(p.rest).AddUp(e.MulUp(p.drift))
	return bignum.FromLimbs(sum, low+headroom, false, rad.Scale(headroom), work)
}

// A schedule says how a nestedSum is evaluated.
type schedule struct {
	terms int        // M
	drops []int      // from step drops[i] on, i+1 limbs are left out
	rest  bignum.Mag // at least P_M
	drift bignum.Mag // at least Σ_{j<M} (1+j+j²) P_j/d_j
}

// newSchedule follows P_j from upper bounds on A, B and C, until it is below 2^-prec
// or stops falling.
//
// The float64 values here are positive and far from the ends of the range, so each
// operation errs by a factor within 1 ± 2^-53. Each result depends on fewer than
// 2^50 such factors, so the true value is below twice the computed one.
func newSchedule(a, b, c float64, shifts []uint8, prec uint, drops []int) schedule {
	n := limb.Count(prec)
	goal := 1 / float64(uint64(1)<<(prec-1-uint(n-1)*limb.Bits)) // for P_j scaled to the last limb
	product, scale, drift, j := 1.0, 1.0, 0.0, 0                 // P_j is at most product·scale
	for ; len(drops) < n-1 || len(drops) < n && product > goal; j++ {
		t := float64(j)
		g, inverse := a+t*(b+t*c), 1.0
		if j < len(shifts) {
			inverse = math.Float64frombits(uint64(1023-int(shifts[j])) << 52)
		}
		if g *= inverse; g > 0.98 {
			break
		}
		drift += (1 + t + t*t) * inverse * product * scale
		for product *= g; product < 0x1p-64; product *= 0x1p64 {
			drops, scale = append(drops, j+1), 0x1p-64
		}
	}
	return schedule{j, drops, bignum.MagFloat(2 * product).Scale(-limb.Bits * int64(len(drops))), bignum.MagFloat(2 * drift)}
}

// floatAbove returns a float64 that is at least |x| and at least 2^-500.
func floatAbove(x bignum.Ball) float64 { return max(x.AbsUpper().Float64(), 0x1p-500) }
