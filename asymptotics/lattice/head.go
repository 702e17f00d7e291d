package lattice

import (
	"context"
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// maxHead limits the |k|² up to which headSum sums term by term.
const maxHead = 1 << 20

// headSum returns Σ T(k)/S(k)² over Z^d, with the scales of both left out.
// Frequencies with |k|² <= X are summed directly.
func headSum(ctx context.Context, a num.Arith, d int, teacher shape, student pole) (num.Number, error) {
	ratio := shape{one, teacher.decay, append([]pole{{a.Neg(a.Scale(student.exponent, 1)), student.shift}}, teacher.poles...)}
	growth, shift := -a.Ball(ratio.poles[0].exponent).Float64(), ratio.shifts(a).Upper(64).Float64()
	reach := (64 + a.Ball(teacher.order(a)).Float64()) * max(1, shift)
	if len(teacher.poles) == 0 {
		g := a.Ball(teacher.decay).Float64()
		reach = 2 + 2*(float64(a.Prec)+4*growth*math.Log(4+growth/g))/g
	}
	if !(reach < maxHead) {
		return nil, bignum.Undecidedf("the kernels' lengths are too short for the sum over frequencies")
	}
	counts := squareCounts(d, int(reach))
	var (
		tail num.Number
		err  error
	)
	if len(teacher.poles) == 0 {
		tail = gaussianTail(a, d, ratio, len(counts))
	} else if tail, err = algebraicTail(ctx, a, d, ratio, counts); err != nil {
		return nil, err
	}
	return a.Add(shellSum(a, counts, 0, ratio), tail), nil
}

// squareCounts returns, for each x <= limit, the number of k in Z^d with |k|² = x.
func squareCounts(d, limit int) []int64 {
	counts := make([]int64, limit+1)
	counts[0] = 1
	for range d {
		for x := limit; x > 0; x-- {
			for k := 1; k*k <= x; k++ {
				counts[x] += 2 * counts[x-k*k]
			}
		}
	}
	return counts
}

// shellSum sums f over the lattice points with from <= |k|² < len(counts).
func shellSum(a num.Arith, counts []int64, from int, f shape) num.Number {
	var sum num.Number = zero
	for x := from; x < len(counts); x++ {
		if counts[x] != 0 {
			sum = a.Add(sum, a.Mul(f.at(a, bignum.Int(int64(x))), num.Int(counts[x])))
		}
	}
	return sum
}

// gaussianTail bounds the sum of f = (x+b)^α·exp(-gx) over x >= from.
//
// If (from+b)·g >= 2α, then (x+b)^α·exp(-gx/2) falls from there on. The other
// half of the exponential sums to at most (1 + √(2π/g))^d over the whole lattice.
func gaussianTail(a num.Arith, d int, f shape, from int) num.Number {
	x, p := num.Int(int64(from)), f.poles[0]
	f.decay = a.Scale(f.decay, -1)
	if !a.Ball(a.Add(a.Mul(a.Add(x, p.shift), f.decay), p.exponent)).IsPositive() {
		return num.Indeterminate()
	}
	lattice := a.PowInt(a.Add(one, a.Sqrt(a.Quo(a.Pi(), f.decay))), int64(d))
	return a.Hull(zero, a.Mul(f.at(a, x), lattice))
}

// algebraicTail sums f = x^-p·φ(1/x), where φ(u) = Π(1+bu)^-exponent, over x >= X = len(counts).
//
// Each Taylor term φ_n·x^(-p-n) sums to a tail of an Epstein zeta function.
// The last coefficient is enclosed on all of 0 <= u <= 1/X, which is Lagrange's remainder.
func algebraicTail(ctx context.Context, a num.Arith, d int, f shape, counts []int64) (num.Number, error) {
	inverse := num.Ratio(1, int64(len(counts)))
	shift := f.shifts(a).Upper(64).Log2()
	n := int(float64(a.Prec)/(math.Log2(float64(len(counts)))-shift-1)) + 2
	a = a.More(uint(float64(n) * max(0, shift+1))) // the tails are differences, and φ_n grows like b^n
	phi := func(a num.Arith, u num.Number) num.Number {
		var product num.Number = one
		for _, p := range f.poles {
			product = a.Mul(product, a.Pow(a.Add(one, a.Mul(p.shift, u)), a.Neg(p.exponent)))
		}
		return product
	}
	coeffs := append(series.Taylor(a, phi, zero, n), series.Taylor(a, phi, a.Hull(zero, inverse), n+1)[n])
	exponents := make([]num.Number, n+1)
	for i := range exponents {
		exponents[i] = a.Scale(a.Add(f.order(a), num.Int(int64(i))), 1)
	}
	tails, err := epstein(ctx, a, d, exponents...)
	if err != nil {
		return nil, err
	}
	for i, s := range exponents {
		tails[i] = a.Sub(tails[i], shellSum(a, counts, 1, purePower(a, s)))
	}
	return a.Dot(coeffs, tails), ctx.Err()
}
