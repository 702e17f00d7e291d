// Package circle computes the Circle model of Velikanov, Panov and Yarotsky, "Generalization error of
// spectral algorithms" (ICLR 2024), whose equation numbers it cites: kernel regression on N equally spaced
// points of a circle, with a kernel and a target whose Fourier coefficients follow power laws.
//
// [Model] is the exact theory at any N, and [Limit] its noiseless limit N → ∞. Results enclose the true
// value. Real parameters may be wide balls, and may carry derivatives.
package circle

import (
	"cmp"
	"context"
	"math/big"

	"specverify/asymptotics"
	"specverify/asymptotics/internal/ladder"
	"specverify/bignum/num"
)

// guardBits covers the rounding in one term, and in the logarithm behind its powers.
const guardBits = 16

// tabulateFrom is the N from which tabulating the aliases costs less than it saves.
const tabulateFrom = 48

// Model is the Circle model with N observations. Frequency l has the eigenvalue (Scale·(|l|+1))^-Nu
// and the squared target coefficient (Scale·(|l|+1))^-(Kappa+1).
type Model struct {
	Nu     num.Number // greater than 1
	Kappa  num.Number // positive; Eigenvalue does not use it
	N      num.Number // an integer from 1 to 1e1000
	Sigma2 num.Number // the variance of the noise; nil is 0
	Scale  num.Number // positive; nil is 1

	// DirectTerms overrides the length up to which a run of modes is summed term by term.
	// It changes the method and not the value; 0 leaves the choice to the program.
	DirectTerms int
}

// Loss returns the generalization error (11) of the profile h. The cost grows like log N.
func (m Model) Loss(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	fine := a.More(2 * guardBits)
	modes, size, err := m.modes(fine)
	if err != nil {
		return nil, err
	}
	if err := h.Validate(a); err != nil {
		return nil, err
	}
	rungs := ladder.Folded(size)
	rungs.DirectTerms = m.DirectTerms
	rungs.Eigenvalue = func(a num.Arith, k num.Number) num.Number { return m.eigenvalues(a, once)(k) }
	if size.Cmp(big.NewInt(tabulateFrom)) >= 0 {
		modes.tabulate(fine)
	}
	rungs.Term = func(h asymptotics.Profile) num.Func {
		loss := modes.loss(h)
		return func(a num.Arith, k num.Number) num.Number { return loss(a, a.Mul(k, modes.offset)) }
	}
	sum, err := rungs.Sum(ctx, a.More(guardBits), h)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Mul(sum, fine.Pow(fine.Mul(m.spectrum().Scale, m.N), fine.Neg(modes.a))))
}

func (m Model) spectrum() asymptotics.Circle {
	return asymptotics.Circle{Nu: m.Nu, Kappa: m.Kappa, Scale: cmp.Or[num.Number](m.Scale, num.Int(1))}
}

// modes checks the parameters, and returns the modes and N.
func (m Model) modes(a num.Arith) (*modes, *big.Int, error) {
	spectrum, sigma2 := m.spectrum(), cmp.Or[num.Number](m.Sigma2, num.Int(0))
	size, err := ladder.Size(a, m.N)
	if err = cmp.Or(
		spectrum.Validate(a),
		asymptotics.Require(a, "kappa", m.Kappa, asymptotics.Above, 0),
		asymptotics.Require(a, "sigma2", sigma2, asymptotics.AtLeast, 0),
		err,
	); err != nil {
		return nil, nil, err
	}
	n := num.FromBigInt(size)
	modes := newModes(a, m.Nu, m.Kappa, a.Round(a.Inv(n)))
	length := a.Round(a.Mul(spectrum.Scale, n))
	modes.unit = a.Pow(length, a.Neg(m.Nu))
	modes.noise = a.Product(sigma2, modes.offset, a.Pow(length, modes.a))
	return modes, size, nil
}
