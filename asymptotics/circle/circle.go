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
	m = m.withDefaults()
	size, err := m.validate(a)
	if err = cmp.Or(err, h.Validate(a)); err != nil {
		return nil, err
	}
	rungs := ladder.Folded(size, 0)
	rungs.DirectTerms = m.DirectTerms
	rungs.Eigenvalue = func(a num.Arith, k num.Number) num.Number { return m.eigenvalues(a, once)(k) }
	rungs.Terms = func(a num.Arith) func(asymptotics.Profile) num.Func {
		modes := m.modes(a.More(guardBits), size.Cmp(big.NewInt(tabulateFrom)) >= 0)
		return func(h asymptotics.Profile) num.Func {
			loss := modes.loss(h)
			return func(a num.Arith, k num.Number) num.Number { return loss(a, a.Mul(k, modes.offset)) }
		}
	}
	a = a.More(guardBits)
	sum, err := rungs.Sum(ctx, a, h)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Mul(sum, a.Pow(a.Mul(m.Scale, m.N), a.Sub(num.Int(-1), m.Kappa))))
}

func (m Model) withDefaults() Model {
	m.Sigma2, m.Scale = cmp.Or[num.Number](m.Sigma2, num.Int(0)), cmp.Or[num.Number](m.Scale, num.Int(1))
	return m
}

// validate checks all parameters, and returns N.
func (m Model) validate(a num.Arith) (*big.Int, error) {
	size, err := ladder.Size(a, m.N)
	return size, cmp.Or(
		asymptotics.Circle{Nu: m.Nu, Scale: m.Scale}.Validate(a),
		asymptotics.Require(a, "kappa", m.Kappa, asymptotics.Above, 0),
		err,
		asymptotics.Require(a, "sigma2", m.Sigma2, asymptotics.AtLeast, 0),
	)
}

// modes returns the modes of a valid model.
func (m Model) modes(a num.Arith, use usage) *modes {
	modes := newModes(a, m.Nu, m.Kappa, a.Round(a.Inv(m.N)), use)
	length := a.Round(a.Mul(m.Scale, m.N))
	modes.unit = a.Pow(length, a.Neg(m.Nu))
	modes.noise = a.Product(m.Sigma2, modes.offset, a.Pow(length, modes.a))
	return modes
}
