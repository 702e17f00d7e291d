package wishart

import (
	"cmp"
	"context"

	"specverify/asymptotics"
	"specverify/bignum/num"
)

// A Limit is the noiseless model with a power-law spectrum as N grows, with eigenvalues in
// units of N^-ν. Its support is traced by the phase 0 < φ < π of r. Kappa may be nil for Eigenvalue.
type Limit struct{ Nu, Kappa num.Number }

// limitSpectrum is the spectrum that gives a Limit at N = 1.
type limitSpectrum struct{ nu, kappa num.Number }

func (s limitSpectrum) Validate(a num.Arith) error {
	err := asymptotics.Continuous{Nu: s.nu, Kappa: s.kappa}.Validate(a)
	if err != nil || s.kappa == nil {
		return err
	}
	return asymptotics.Require(a, "kappa/nu", a.Quo(s.kappa, s.nu), asymptotics.Below, 2)
}

func (l Limit) model() Model { return Model{Spectrum: limitSpectrum{l.Nu, l.Kappa}, N: one} }

// Constant returns the limit K of N^κ·L[h], where h acts on N^ν·λ, for 0 < κ < 2ν.
// For asymptotics.Optimal it is the least constant of any profile.
func (l Limit) Constant(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	return l.model().Loss(ctx, a, h)
}

// Eigenvalue returns the λ at the phase φ, equation (258).
func (l Limit) Eigenvalue(a num.Arith, phi num.Number) (num.Number, error) {
	if err := cmp.Or(asymptotics.Continuous{Nu: l.Nu}.Validate(a), requirePhase(a, phi)); err != nil {
		return nil, err
	}
	a = a.More(guardBits)
	return num.Result(l.atPhase(a, phi).lambda(a))
}

// DiagonalOptimal returns the profile (262) at the phase φ, for κ < ν. It minimises
// DiagonalConstant; the minimiser of Constant is Optimal.
func (l Limit) DiagonalOptimal(a num.Arith, phi num.Number) (num.Number, error) {
	if err := cmp.Or(l.validate(a), requirePhase(a, phi)); err != nil {
		return nil, err
	}
	if err := asymptotics.Require(a, "kappa/nu", a.Quo(l.Kappa, l.Nu), asymptotics.Below, 1); err != nil {
		return nil, err
	}
	a = a.More(guardBits)
	return num.Result(l.atPhase(a, phi).diagonalOptimal(a))
}

func (l Limit) validate(a num.Arith) error {
	return cmp.Or(asymptotics.Require(a, "kappa", l.Kappa, asymptotics.Above, 0), l.model().Spectrum.Validate(a))
}

// requirePhase admits φ = 0, the left edge.
func requirePhase(a num.Arith, phi num.Number) error {
	if err := asymptotics.Require(a, "phi", phi, asymptotics.AtLeast, 0); err != nil {
		return err
	}
	return asymptotics.Require(a, "phi/pi", a.Quo(phi, a.Pi()), asymptotics.Below, 1)
}
