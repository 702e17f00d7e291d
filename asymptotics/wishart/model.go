// Package wishart computes the deterministic theory of the Wishart model of
// Velikanov, Panov and Yarotsky, "Generalization error of spectral algorithms":
// kernel regression on N samples of independent Gaussian features.
//
// Everything follows from two Stieltjes transforms of the population spectrum,
//
//	T(x) = Σ λ/(λ+x)   and   v(x) = Σ c²/(λ+x),
//
// and from the fixed-point equation (13), which for x = 1/r reads
//
//	z = x·(T(x)/N - 1).
//
// Noise acts as a part of the target at eigenvalue 0, so ṽ = v + σ²/x is used
// throughout. A [Model] is the theory at finite N, and a [Limit] its noiseless
// limit as N grows. The derivations are in docs/wishart.md.
package wishart

import (
	"cmp"
	"context"
	"iter"
	"math"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// A Model is the Wishart model at N > 0 samples, with noise of variance Sigma2 (nil for none).
// The spectrum is Continuous, Discrete or Measured.
type Model struct {
	Spectrum  asymptotics.Spectrum
	N, Sigma2 num.Number
}

// A population is a spectrum as the theory sees it. Its eigenvalues are positive.
// It may cache, so it serves one computation only.
type population interface {
	// transform returns n Taylor coefficients of T or v at a scalar x.
	transform(a num.Arith, of weights, x num.Number, n int) []num.Number
	// distance is a lower bound of |λ+x| over the eigenvalues.
	distance(a num.Arith, x num.Number) bignum.Mag
	// scale estimates the effective ridge of interpolation at n samples.
	scale(a num.Arith, n num.Number) num.Number
	// neighbours yields, from the top, the pairs of adjacent eigenvalues that a gap might part at n samples.
	neighbours(a num.Arith, n num.Number) iter.Seq2[num.Number, num.Number]
	// extent describes the spectrum as a whole.
	extent(a num.Arith) extent
}

// weights select the numerators of a transform Σ w/(λ+x).
type weights int

const (
	eigenvalues weights = iota // w = λ, which gives T
	target                     // w = c², which gives v
)

// An extent holds the totals of a spectrum. A field is nil where it is infinite.
type extent struct {
	lowest, highest num.Number // eigenvalues
	rank            num.Number // their number
	signal          num.Number // Σc², eigenvalue 0 included
	unlearnable     num.Number // the part of that at eigenvalue 0
}

// A system is a Model that is being computed.
type system struct {
	ctx context.Context
	population
	spectrum asymptotics.Spectrum
	n        num.Number
	sigma2   num.Number
	noise    num.Number // sigma2 and the unlearnable signal
	extent   extent
	scale    num.Number
}

var (
	zero = num.Exact{}
	one  = num.Int(1)
)

const (
	guardBits = 16
	roughBits = 64 // the precision of guesses and bounds

	// maxLogN limits N to 2^±maxLogN, about 1e±1200: the working precision grows with log N.
	maxLogN = 4000
)

// open validates the model. It returns arithmetic with the guard bits that N
// calls for: the spectrum moves by a relative 1/N, and that has to be resolved.
func (m Model) open(ctx context.Context, a num.Arith) (*system, num.Arith, error) {
	if m.Spectrum == nil {
		return nil, a, bignum.Domainf("the spectrum is missing")
	}
	sigma2 := cmp.Or[num.Number](m.Sigma2, zero)
	err := cmp.Or(m.Spectrum.Validate(a),
		asymptotics.Require(a, "n", m.N, asymptotics.Above, 0),
		asymptotics.Require(a, "sigma2", sigma2, asymptotics.AtLeast, 0))
	if err != nil {
		return nil, a, err
	}
	if nu, kappa := exponents(m.Spectrum); anyOf(num.IsComplex, nu, kappa, m.N, sigma2) {
		return nil, a, bignum.Undecidedf("the parameters of the Wishart model must be real")
	}
	logN := math.Abs(num.Norm(m.N).Log2())
	if logN > maxLogN {
		return nil, a, bignum.Domainf("n is beyond the limit of 2^±%d", maxLogN)
	}
	// For κ > ν, v has a constant part up to N^ν times larger than the part that matters.
	nu, kappa := exponents(m.Spectrum)
	constant := a.Ball(a.Min(nu, a.Max(a.Sub(kappa, nu), zero))).Float64() * logN
	a = a.More(guardBits + uint(logN) + uint(min(constant, 4*maxLogN)))
	s, err := newSystem(ctx, a, m.Spectrum, m.N, sigma2)
	return s, a, err
}

func newSystem(ctx context.Context, a num.Arith, spectrum asymptotics.Spectrum, n, sigma2 num.Number) (*system, error) {
	s := &system{ctx: ctx, spectrum: spectrum, sigma2: sigma2}
	switch spectrum := spectrum.(type) {
	case asymptotics.Continuous:
		s.population = newContinuous(a, spectrum.Nu, spectrum.Kappa)
	case asymptotics.Discrete:
		s.population = newDiscrete(a, spectrum.Nu, spectrum.Kappa)
	case limitSpectrum:
		s.population = newScaleFree(a, spectrum.nu, spectrum.kappa)
	case asymptotics.Measured:
		measured, err := newMeasured(a, spectrum.Modes)
		if err != nil {
			return nil, err
		}
		s.population = measured
	default:
		return nil, bignum.Domainf("the spectrum must be continuous, discrete or a file")
	}
	s.extent = s.population.extent(a)
	s.noise = a.Add(sigma2, s.extent.unlearnable)
	return s.atSize(n), nil
}

// atSize returns the system at n samples.
func (s *system) atSize(n num.Number) *system {
	resized, rough := *s, num.At(roughBits)
	resized.n = n
	resized.scale = mid(rough, s.population.scale(rough, mid(rough, n)))
	return &resized
}

// with returns the system at another ν, which a Measured spectrum ignores, and another N.
func (s *system) with(a num.Arith, nu, n num.Number) (*system, error) {
	switch spectrum := s.spectrum.(type) {
	case asymptotics.Continuous:
		return newSystem(s.ctx, a, asymptotics.Continuous{Nu: nu}, n, zero)
	case asymptotics.Discrete:
		if nu != nil && (!num.IsScalar(spectrum.Nu) || !num.Radius(spectrum.Nu).IsZero()) {
			return newSystem(s.ctx, a, asymptotics.Discrete{Nu: nu}, n, zero)
		}
	case limitSpectrum:
		return newSystem(s.ctx, a, limitSpectrum{nu: nu}, n, zero)
	}
	return s.atSize(n), nil
}

// exponents returns ν and κ, each 0 where the spectrum has none.
func exponents(spectrum asymptotics.Spectrum) (nu, kappa num.Number) {
	switch spectrum := spectrum.(type) {
	case asymptotics.Continuous:
		nu, kappa = spectrum.Nu, spectrum.Kappa
	case asymptotics.Discrete:
		nu, kappa = spectrum.Nu, spectrum.Kappa
	case limitSpectrum:
		nu, kappa = spectrum.nu, spectrum.kappa
	}
	return cmp.Or[num.Number](nu, zero), cmp.Or[num.Number](kappa, zero)
}

// goalBeside returns the bits to aim at in an integral of order 1 from which a result of order 1/N is left.
func (s *system) goalBeside(a num.Arith) uint {
	return a.Prec + guardBits/2 + uint(max(0, num.Norm(s.n).Log2()))
}

// requireTarget checks that the spectrum has its coefficients.
func (s *system) requireTarget() error {
	if nu, kappa := exponents(s.spectrum); !num.IsZero(nu) && num.IsZero(kappa) {
		return bignum.Domainf("kappa is missing")
	}
	return nil
}

// requireScalars refuses derivatives in the parameters of the model, for a quantity that has no bound on them.
func (s *system) requireScalars(quantity string) error {
	if nu, kappa := exponents(s.spectrum); anyOf(isStructure, nu, kappa, s.n, s.noise) {
		return bignum.Undecidedf("%s has no certified derivatives in nu, kappa, n or sigma2", quantity)
	}
	return nil
}

// excess returns the sign of M - N, where M counts the positive eigenvalues.
// If it is negative the kernel matrix has an atom of N - M eigenvalues at 0.
func (s *system) excess(a num.Arith) (int, error) {
	if s.extent.rank == nil {
		return 1, nil
	}
	sign, ok := a.Compare(s.extent.rank, s.n)
	if !ok {
		return 0, bignum.Imprecisef("cannot tell whether n exceeds the number of positive eigenvalues")
	}
	return sign, nil
}
