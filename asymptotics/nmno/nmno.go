// Package nmno computes the Naive Model for Noisy Observations of Velikanov, Panov and Yarotsky,
// "Generalization error of spectral algorithms" (ICLR 2024), whose equation numbers it cites. The model
// keeps the N largest population eigenvalues and charges each its unlearned signal and its learned noise:
//
//	L = ½ Σ c² (1-h(λ))² + (σ²/N) h(λ)².
//
// Results enclose the true value. Real parameters may be wide balls, and may carry derivatives.
package nmno

import (
	"cmp"
	"context"
	"math/big"

	"specverify/asymptotics"
	"specverify/asymptotics/internal/ladder"
	"specverify/bignum"
	"specverify/bignum/num"
)

// guardBits covers the rounding in one term, and in the logarithm behind its powers.
const guardBits = 16

// Model is the naive model with N observations.
type Model struct {
	Spectrum asymptotics.Spectrum // Continuous, Discrete, Circle or Measured
	N        num.Number           // an integer from 1 to 1e1000; Constant does not use it
	Sigma2   num.Number           // the variance of the noise; nil is 0

	// DirectTerms overrides the length up to which a run of modes is summed term by term.
	// It changes the method and not the value; 0 leaves the choice to the program.
	DirectTerms int
}

// Loss returns the loss (17) of the profile h. For a power law the cost grows like log N.
func (m Model) Loss(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	sigma2 := cmp.Or[num.Number](m.Sigma2, num.Int(0))
	size, err := ladder.Size(a, m.N)
	if err = cmp.Or(
		m.validateSpectrum(a),
		asymptotics.Require(a, "sigma2", sigma2, asymptotics.AtLeast, 0),
		h.Validate(a),
		err,
	); err != nil {
		return nil, err
	}
	a = a.More(guardBits)
	noise := a.Quo(sigma2, num.FromBigInt(size))
	if measured, ok := m.Spectrum.(asymptotics.Measured); ok {
		return measuredLoss(ctx, a, h, measured, size, noise)
	}
	law, err := newPowerLaw(a, m.Spectrum)
	if err != nil {
		return nil, err
	}
	switch h.(type) {
	case asymptotics.Interpolation:
		return a.Scale(sigma2, -1), nil
	case asymptotics.Optimal:
		if num.IsZero(sigma2) {
			return sigma2, nil
		}
	}
	switch m.Spectrum.(type) {
	case asymptotics.Continuous:
		return law.continuousLoss(ctx, a, h, size, noise)
	case asymptotics.Circle:
		return m.sum(ctx, a, h, law, noise, ladder.Folded(size, 1))
	}
	sum, err := m.sum(ctx, a, h, law, noise, ladder.Ladder{First: big.NewInt(1), Last: size})
	if err != nil {
		return nil, err
	}
	return a.Scale(sum, -1), nil
}

func (m Model) validateSpectrum(a num.Arith) error {
	if m.Spectrum == nil {
		return bignum.Domainf("the spectrum is missing")
	}
	return m.Spectrum.Validate(a)
}

// sum adds the loss of a power law over the ranks in rungs.
func (m Model) sum(ctx context.Context, a num.Arith, h asymptotics.Profile, law powerLaw, noise num.Number, rungs ladder.Ladder) (num.Number, error) {
	rungs.Eigenvalue, rungs.Terms, rungs.DirectTerms = law.eigenvalue, law.terms(noise), m.DirectTerms
	return rungs.Sum(ctx, a, h)
}

// modeLoss returns c² (1-h)² + noise·h² at one eigenvalue. The optimal h is c² / (c² + noise).
func modeLoss(a num.Arith, profile asymptotics.Profile, lambda, signal, noise num.Number) num.Number {
	if _, ok := profile.(asymptotics.Optimal); ok {
		if num.IsZero(signal) || num.IsZero(noise) {
			return num.Int(0)
		}
		return a.Quo(noise, a.Add(a.Quo(noise, signal), num.Int(1)))
	}
	h, residual := profile.At(a, lambda)
	return a.Add(a.Mul(signal, a.Sqr(residual)), a.Mul(noise, a.Sqr(h)))
}
