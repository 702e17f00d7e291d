package direct

import (
	"context"
	"errors"
	"math"
	"math/big"
)

// Circle is kernel regression on N evenly spaced points of the circle, shifted at
// random. The Fourier mode l has the kernel eigenvalue (|l|+1)^-Nu and the squared
// target coefficient (|l|+1)^-(Kappa+1); the labels have noise of variance Sigma2.
type Circle struct {
	Nu, Kappa, Sigma2 *big.Rat
	N                 int
}

// Loss returns half the mean squared error of the algorithm, from N×N matrices.
//
// The prediction is k(x)ᵀAy. Write S_α(x) = Σ_l (|l|+1)^-α cos 2πlx, and S_α also for
// the matrix S_α((i-j)/N). With a = Kappa+1, averaging over x, the shift and the noise gives
//
//	2·loss = tr(Aᵀ S_2ν A (S_a + Sigma2)) - 2 tr(A S_{ν+a}) + S_a(0).
//
// Nothing is diagonalised and no zeta function is used.
func (c Circle) Loss(ctx context.Context, algorithm Algorithm, prec uint) (*big.Float, error) {
	if c.Nu.Cmp(big.NewRat(1, 1)) <= 0 || c.Kappa.Sign() <= 0 || c.N < 1 || c.N > maxPoints {
		return nil, errors.New("the explicit Circle model needs nu > 1, kappa > 0 and 1 <= n <= 64")
	}
	p := precision(prec)
	nu, a := p.rat(c.Nu), p.add(p.rat(c.Kappa), p.int(1))
	series, err := p.fourierMatrices(ctx, c.N, nu, p.add(nu, nu), a, p.add(nu, a))
	if err != nil {
		return nil, err
	}
	kernel, squaredKernel, target, cross := series[0], series[1], series[2], series[3]

	perPoint := p.scalar(c.N, p.quo(p.int(1), p.int(c.N)))
	fit, err := algorithm.minimise(p, p.product(kernel, perPoint), perPoint)
	if err != nil {
		return nil, err
	}
	labels := p.addScaled(target, p.rat(c.Sigma2), p.scalar(c.N, p.int(1)))
	predicted := p.trace(p.product(fit.transpose(), squaredKernel, fit, labels))
	return p.sub(p.quo(p.add(predicted, target[0][0]), p.int(2)), p.trace(p.product(fit, cross))), nil
}

const maxPoints = 64

// fourierMatrices returns the matrix S_α((i-j)/n) for each exponent α > 1.
//
// Γ(α)(l+1)^-α is the integral of t^α e^-t q^l dt/t with q = e^-t, and the sum over l
// of q^|l| cos 2πlx is Poisson's kernel (1-q²)/((1-q)² + 4q sin²πx). So S_α(x) is the
// mean of that kernel under the weight t^α e^-t dt/t. After t = exp(u - e^-u) the weight
// falls doubly exponentially at both ends, and the trapezoid rule in u converges fast.
func (p precision) fourierMatrices(ctx context.Context, n int, exponents ...*big.Float) ([]matrix, error) {
	chords := make([]*big.Float, n) // 4 sin²πx
	for d := range chords {
		sin := p.sin(p.quo(p.mul(p.pi(), p.int(d)), p.int(n)))
		chords[d] = p.mul(p.int(4), p.mul(sin, sin))
	}
	sums := make([][]*big.Float, len(exponents)) // for each distance, then the total weight
	least, greatest := math.Inf(1), 0.0
	for e, alpha := range exponents {
		for range n + 1 {
			sums[e] = append(sums[e], p.zero())
		}
		f, _ := alpha.Float64()
		least, greatest = min(least, f), max(greatest, f)
	}
	nats := float64(p) * math.Ln2
	perUnit := math.Ceil((nats + greatest) / math.Pi) // enough for poles 1/2 from the real axis
	first, last := -math.Log(1+nats/max(least-1, 1e-3)), math.Log(nats+10*greatest)+0.1
	for k := int(first*perUnit) - 1; k <= int(last*perUnit); k++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		u := p.quo(p.int(k), p.int(int(perUnit)))
		decay := Exp(p.neg(u))
		logT := p.sub(u, decay)
		t := Exp(logT)
		poisson := append(p.poissonKernel(t, chords), p.int(1))
		for e, alpha := range exponents {
			weight := p.mul(Exp(p.sub(p.mul(alpha, logT), t)), p.add(p.int(1), decay))
			for d, sum := range sums[e] {
				sum.Add(sum, p.mul(weight, poisson[d]))
			}
		}
	}
	matrices := make([]matrix, len(sums))
	for e, sum := range sums {
		matrices[e] = newMatrix(n, func(i, j int) *big.Float { return p.quo(sum[max(i-j, j-i)], sum[n]) })
	}
	return matrices, nil
}

func (p precision) poissonKernel(t *big.Float, chords []*big.Float) []*big.Float {
	gap := p.oneMinusExp(t)
	q := p.sub(p.int(1), gap)
	values := make([]*big.Float, len(chords))
	for d, chord := range chords {
		values[d] = p.quo(p.mul(gap, p.add(p.int(1), q)), p.add(p.mul(gap, gap), p.mul(q, chord)))
	}
	return values
}
