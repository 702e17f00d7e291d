package experiment

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/circle"
	"specverify/bignum"
	"specverify/bignum/num"
)

func discrete(nu, kappa float64) asymptotics.Discrete {
	return asymptotics.Discrete{Nu: bignum.FromFloat(nu), Kappa: bignum.FromFloat(kappa)}
}

func flat(modes int64) asymptotics.Measured {
	return asymptotics.Measured{Modes: []asymptotics.Mode{{Eigenvalue: num.Int(1), CoefficientSquared: num.Int(1), Multiplicity: num.Int(modes)}}}
}

func simulate(t *testing.T, r Regression, s Sampling, profiles ...asymptotics.Profile) []Estimate {
	t.Helper()
	losses, err := r.Loss(t.Context(), s, profiles...)
	if err != nil {
		t.Fatal(err)
	}
	return losses
}

// Least squares on P isotropic Gaussian features has an exact mean, by that of an inverse Wishart matrix.
func TestIsotropicLeastSquares(t *testing.T) {
	for _, c := range []struct {
		p, n int
		want float64
	}{
		{10, 30, 10.0 / (30 - 10 - 1) / 2},
		{30, 10, (30 - 10 + 10.0/(30-10-1)) / 2},
	} {
		loss := simulate(t, Regression{Spectrum: flat(int64(c.p)), N: c.n, Sigma2: 1}, Sampling{Draws: 1000}, asymptotics.Interpolation{})[0]
		near(t, "the loss", loss.Value, c.want, 4*loss.Error)
		near(t, "its relative error", loss.Error/c.want, 0, 0.01)
	}
}

func TestCircleAgreesWithItsTheory(t *testing.T) {
	spectrum := asymptotics.Circle{Nu: num.Ratio(3, 2), Kappa: num.Int(1), Scale: num.Int(2)}
	profiles := []asymptotics.Profile{asymptotics.GF{Time: num.Int(20)}, asymptotics.Optimal{}}
	for _, n := range []int{5, 12} {
		theory := circle.Model{Nu: spectrum.Nu, Kappa: spectrum.Kappa, Scale: spectrum.Scale, N: num.Int(int64(n)), Sigma2: num.Ratio(1, 4)}
		for i, loss := range simulate(t, Regression{Model: Circle, Spectrum: spectrum, N: n, Sigma2: 0.25}, Sampling{Draws: 300}, profiles...) {
			want, err := theory.Loss(t.Context(), num.At(64), profiles[i])
			if err != nil {
				t.Fatal(err)
			}
			near(t, "the loss", loss.Value, Float(want), min(4*loss.Error, loss.Value/50))
		}
	}
}

func TestRoutesAndJobsAgree(t *testing.T) {
	ridge := asymptotics.KRR{Eta: num.Ratio(1, 100)}
	typed := asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Quo(x, a.Add(x, ridge.Eta)) }}
	for _, model := range []Model{Wishart, Cosine, Circle} {
		r := Regression{Model: model, Spectrum: discrete(1.5, 2), N: 20, Sigma2: 0.5, Features: 150}
		byCholesky := simulate(t, r, Sampling{Draws: 6, Jobs: 1}, ridge)[0]
		byEigenvectors := simulate(t, r, Sampling{Draws: 6, Jobs: 1}, ridge, typed)
		for _, loss := range byEigenvectors {
			near(t, "the loss by eigenvectors", loss.Value, byCholesky.Value, 1e-12)
		}
		if !slices.Equal(byEigenvectors, simulate(t, r, Sampling{Draws: 6, Jobs: 4}, ridge, typed)) {
			t.Error("the loss depends on the number of jobs")
		}
		if byCholesky == simulate(t, r, Sampling{Draws: 6, Seed: 2}, ridge)[0] {
			t.Error("the loss does not depend on the seed")
		}
	}
}

func TestRegressionRefuses(t *testing.T) {
	diverging := asymptotics.GD{Rate: num.Int(100), Steps: big.NewInt(1000)}
	for _, c := range []struct {
		Regression
		h    asymptotics.Profile
		kind error
		want string
	}{
		{Regression{Spectrum: discrete(20, 1), N: 30}, asymptotics.Interpolation{}, bignum.ErrUndecided, "singular"},
		{Regression{Spectrum: discrete(2, 1), N: 5}, diverging, bignum.ErrUndecided, "diverges"},
		{Regression{Spectrum: discrete(2, 1), N: 1e6}, asymptotics.Interpolation{}, bignum.ErrDomain, "GiB of memory"},
		{Regression{Spectrum: flat(1e15), N: 5}, asymptotics.Interpolation{}, bignum.ErrDomain, "GiB of memory"},
		{Regression{Spectrum: discrete(1, 1), N: 5}, asymptotics.Interpolation{}, bignum.ErrDomain, "nu"},
		{Regression{Spectrum: asymptotics.Continuous(discrete(2, 1)), N: 5}, asymptotics.Interpolation{}, bignum.ErrDomain, "continuous"},
	} {
		if _, err := c.Loss(t.Context(), Sampling{Draws: 2}, c.h); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// A student that is too short to reach the test point predicts 0, and a long one repeats its only sample.
func TestSphereLimits(t *testing.T) {
	loss, err := Sphere{D: 2, Teacher: Laplace(1), Student: Gaussian(1e-6)}.Loss(t.Context(), Sampling{Draws: 2}, 10)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "the loss of predicting 0", loss.Value, 1, 1e-12)
	// On the 2-sphere r² is uniform on [0, 4].
	loss, _ = Sphere{D: 2, Teacher: Gaussian(1), Student: Laplace(1e9), Sigma2: 3}.Loss(t.Context(), Sampling{Draws: 100}, 1)
	near(t, "the loss of a constant", loss.Value, 2-2*(1-math.Exp(-4))/4+3, 4*loss.Error)
}

// The values are from an independent computation at 800 bits, with the test point integrated out.
func TestCircleDesign(t *testing.T) {
	for _, c := range []struct {
		design          CircleDesign
		want, tolerance float64
	}{
		{CircleDesign{Laplace(1), Gaussian(1), RegularAngles(32)}, 0.078, 0.0005},
		{CircleDesign{Laplace(1), Kernel{1.5, 1}, append(RegularAngles(8), big.NewRat(1, 1e18))}, 7.4e14, 0.05e14},
	} {
		loss, err := c.design.Loss(t.Context(), 257)
		if err != nil || loss.AccurateBits() < 53 {
			t.Fatal(loss, err)
		}
		near(t, "the loss", loss.Float64(), c.want, c.tolerance)
	}
	if _, err := (CircleDesign{Laplace(1), Laplace(1), append(RegularAngles(2), new(big.Rat))}).Loss(t.Context(), 3); err == nil {
		t.Error("a repeated point gave a loss")
	}
}
