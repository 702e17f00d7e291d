package calculus

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"

	"specverify/bignum"
)

// GaussLegendre returns the nodes, in ascending order, and the weights of the
// n-point Gauss-Legendre rule on [-1, 1], each to at least prec bits.
// The slices are cached and shared: do not modify them. They are empty if n < 1.
func GaussLegendre(n int, prec uint) (nodes, weights []bignum.Ball) {
	r, _ := cachedRule(context.Background(), n, prec) // only cancellation fails
	return r.nodes, r.weights
}

type rule struct{ nodes, weights []bignum.Ball }

type ruleKey struct {
	degree int
	prec   uint
}

// rules maps a ruleKey to its rule. A more precise rule never stands in for a
// less precise one, so no result depends on what was computed before it.
var rules sync.Map

func cachedRule(ctx context.Context, n int, prec uint) (rule, error) {
	if n < 1 {
		return rule{}, nil
	}
	key := ruleKey{n, (prec + 63) / 64 * 64}
	if r, ok := rules.Load(key); ok {
		return r.(rule), nil
	}
	r, err := newRule(ctx, n, key.prec)
	if err == nil {
		rules.Store(key, r)
	}
	return r, err
}

// newRule encloses the non-negative roots of P_n and mirrors them. As the n
// balls are disjoint and each holds a root, they hold all the roots.
func newRule(ctx context.Context, n int, prec uint) (rule, error) {
	guesses := make([]float64, n)
	quad.Legendre{}.FixedLocations(guesses, make([]float64, n), -1, 1)
	slices.Sort(guesses)
	if n%2 == 1 {
		guesses[n/2] = 0
	}
	r := rule{make([]bignum.Ball, n), make([]bignum.Ball, n)}
	for i := n / 2; i < n; i++ {
		if err := ctx.Err(); err != nil {
			return rule{}, err
		}
		node, weight := legendreNode(n, guesses[i], prec)
		r.nodes[n-1-i], r.weights[n-1-i] = node.Neg(), weight
		r.nodes[i], r.weights[i] = node, weight
		if i > 0 && !r.nodes[i-1].Less(node) && i != n-1-i {
			r.weights[i] = bignum.Indeterminate()
		}
	}
	return r, nil
}

// legendreNode encloses the root of P_n next to guess, and its weight
// 2/((1-x²) P_n'(x)²).
//
// Newton's method gives a point x with half the bits wanted. On [-1, 1] the
// k-th derivative of P_n is largest at 1, so at most (n+1)^2k. Within r of x,
// then, P_n' lies in S = P_n'(x) ± r(n+1)^4, and if the step -P_n(x)/S is no
// longer than r, it leads to a root. Taylor's theorem moves P_n' to that root.
func legendreNode(n int, guess float64, prec uint) (node, weight bignum.Ball) {
	logN := uint(bits.Len(uint(n)))
	work := prec + 4*logN + 16
	x := polishNode(n, guess, work/2+3*logN, logN)
	value, slope := legendre(n, x, work)

	reach := value.AbsUpper().QuoUp(slope.AbsLower()).Scale(1)
	growth := bignum.MagFloat(float64(n + 1)).PowUp(2)
	step := bignum.Quo(value, slope.Widen(reach.MulUp(growth.PowUp(2))), work).Neg()
	if step.AbsUpper().Cmp(reach) > 0 || !x.Widen(reach).Less(bignum.Int(1)) {
		return bignum.Indeterminate(), bignum.Indeterminate()
	}
	node = bignum.Add(x, step, work)

	// Legendre's equation: (1-x²) P'' = 2x P' - n(n+1) P.
	curvature := bignum.Sub(bignum.Mul(x, slope, work).Scale(1), bignum.MulInt(value, int64(n)*int64(n+1), work), work)
	curvature = bignum.Quo(curvature, oneMinusSquare(x, work), work)
	slope = bignum.Add(slope, bignum.Mul(curvature, step, work), work).Widen(reach.PowUp(2).MulUp(growth.PowUp(3)))
	weight = bignum.Inv(bignum.Mul(oneMinusSquare(node, work), bignum.Sqr(slope, work), work), work).Scale(1)
	return node.Round(prec), weight.Round(prec)
}

// polishNode improves a float64 root of P_n to about the given number of bits.
// A Newton step doubles the bits, less 2 log n for the curvature.
func polishNode(n int, guess float64, accuracy, logN uint) bignum.Ball {
	x := bignum.FromFloat(guess)
	if before := accuracy/2 + logN + 2; before > 50 && before < accuracy {
		x = polishNode(n, guess, before, logN)
	}
	work := accuracy + 2*logN + 8
	value, slope := legendre(n, x, work)
	return bignum.Sub(x, bignum.Quo(value, slope, work), work).Mid()
}

// legendre encloses P_n(x) and P_n'(x) at an exact x in (-1, 1), by the recurrence
// (k+1) P_{k+1} = (2k+1) x P_k - k P_{k-1} in fixed point: balls would lose
// 1.3 bits at each step.
//
// A step errs by e_k, with |e_k| < 3 units. The errors of the P_k then have the
// generating function g(z) ∫ g(z) Σ (k+1) e_k z^k dz, where g = Σ P_k(x) z^k has
// coefficients of size at most 1. So P_n errs by at most 3(n+1)(n+2)/4 units.
func legendre(n int, x bignum.Ball, prec uint) (value, slope bignum.Ball) {
	ratio, _ := x.Rat()
	shift := uint(ratio.Denom().BitLen() - 1)
	previous, current := new(big.Int), new(big.Int).Lsh(big.NewInt(1), prec)
	var product, next, small, remainder big.Int
	for k := range int64(n) {
		product.Rsh(product.Mul(current, ratio.Num()), shift)
		next.Mul(&product, small.SetInt64(2*k+1))
		next.Sub(&next, product.Mul(previous, small.SetInt64(k)))
		previous.QuoRem(&next, small.SetInt64(k+1), &remainder)
		previous, current = current, previous
	}
	units := bignum.MagFloat(float64(n + 2)).PowUp(2)
	ball := func(fixed *big.Int) bignum.Ball {
		return bignum.FromBigInt(fixed).Widen(units).Scale(-int64(prec))
	}
	// (1-x²) P_n' = n (P_{n-1} - x P_n).
	value = ball(current)
	slope = bignum.MulInt(bignum.Sub(ball(previous), bignum.Mul(x, value, prec), prec), int64(n), prec)
	return value, bignum.Quo(slope, oneMinusSquare(x, prec), prec)
}

func oneMinusSquare(x bignum.Ball, prec uint) bignum.Ball {
	return bignum.Mul(bignum.AddInt(x, 1, prec), bignum.AddInt(x.Neg(), 1, prec), prec)
}
