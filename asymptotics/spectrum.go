package asymptotics

import (
	"cmp"
	"fmt"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A Spectrum holds the eigenvalues λ of a kernel and the coefficients c of a
// target along its eigenfunctions. It is a Continuous, a Discrete, a Circle or a
// Measured. In the power laws ν > 1 and κ > 0; Kappa may be nil where no target is needed.
type Spectrum interface {
	// Validate checks the parameters.
	Validate(a num.Arith) error
}

// Continuous is λ = x^-ν and c² = x^(-κ-1) for real x >= 1, as in (212).
type Continuous struct{ Nu, Kappa num.Number }

// Validate implements Spectrum.
func (s Continuous) Validate(a num.Arith) error { return requirePowerLaw(a, s.Nu, s.Kappa) }

// Discrete is λ = l^-ν and c² = l^(-κ-1) for integers l >= 1.
type Discrete struct{ Nu, Kappa num.Number }

// Validate implements Spectrum.
func (s Discrete) Validate(a num.Arith) error { return requirePowerLaw(a, s.Nu, s.Kappa) }

// Circle is λ = x^-ν and c² = x^(-κ-1) at x = Scale·(|l|+1), for all integers l.
type Circle struct{ Nu, Kappa, Scale num.Number }

// Validate implements Spectrum.
func (s Circle) Validate(a num.Arith) error {
	return cmp.Or(requirePowerLaw(a, s.Nu, s.Kappa), Require(a, "scale", s.Scale, Above, 0))
}

func requirePowerLaw(a num.Arith, nu, kappa num.Number) error {
	if err := Require(a, "nu", nu, Above, 1); err != nil || kappa == nil {
		return err
	}
	return Require(a, "kappa", kappa, Above, 0)
}

// Measured is a finite spectrum, in any order. An eigenvalue may be 0: its
// coefficient is the part of the target that the kernel cannot learn.
type Measured struct{ Modes []Mode }

// A Mode is an eigenvalue that occurs Multiplicity times, each time with the given c².
type Mode struct{ Eigenvalue, CoefficientSquared, Multiplicity num.Number }

// Validate implements Spectrum.
func (s Measured) Validate(a num.Arith) error {
	if len(s.Modes) == 0 {
		return bignum.Domainf("the spectrum has no modes")
	}
	for i, mode := range s.Modes {
		if err := mode.Validate(a); err != nil {
			return fmt.Errorf("mode %d: %w", i+1, err)
		}
	}
	return nil
}

// Validate checks that nothing in the mode is negative.
func (m Mode) Validate(a num.Arith) error {
	return cmp.Or(
		Require(a, "eigenvalue", m.Eigenvalue, AtLeast, 0),
		Require(a, "coefficient_squared", m.CoefficientSquared, AtLeast, 0),
		Require(a, "multiplicity", m.Multiplicity, Above, 0))
}
