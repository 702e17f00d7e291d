package experiment

import (
	"context"

	"specverify/asymptotics"
	"specverify/asymptotics/wishart"
	"specverify/bignum"
	"specverify/bignum/num"
)

// Measured returns the projection as the spectrum of a model.
func (p Projection) Measured() asymptotics.Measured {
	modes := make([]asymptotics.Mode, len(p.Eigenvalues))
	for i, lambda := range p.Eigenvalues {
		modes[i] = asymptotics.Mode{Eigenvalue: bignum.FromFloat(lambda), CoefficientSquared: bignum.FromFloat(p.Squares[i]), Multiplicity: num.Int(1)}
	}
	return asymptotics.Measured{Modes: modes}
}

// Predict returns the test error of ridge regression on n < ñ samples, by the Wishart model.
//
// Twice its loss is the mean squared error E over all ñ samples. A share f = n/ñ of them
// is trained on, where the error is (η/η_eff)² times the test error T.
// So E = (1 - f) T + f (η/η_eff)² T.
func (p Projection) Predict(ctx context.Context, n int, ridge float64) (float64, error) {
	a, eta := num.At(floatBits), bignum.FromFloat(ridge)
	model := wishart.Model{Spectrum: p.Measured(), N: num.Int(int64(n))}
	loss, err := model.Loss(ctx, a, asymptotics.KRR{Eta: eta})
	if err != nil {
		return 0, err
	}
	effective, err := model.EffectiveRidge(ctx, a, eta)
	if err != nil {
		return 0, err
	}
	f := float64(n) / float64(len(p.Eigenvalues))
	test := 2 * Float(loss) / (1 - f + f*square(ridge/Float(effective)))
	if !finite(test) {
		return 0, bignum.Undecidedf("the measured spectrum gives no prediction at n = %d", n)
	}
	return test, nil
}
