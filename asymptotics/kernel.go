package asymptotics

import (
	"cmp"

	"specverify/bignum/num"
)

// A Kernel is an isotropic kernel on R^d with K(0) = 1: a Matern, a Laplace or a Gaussian.
type Kernel interface {
	// Validate checks the parameters for dimension d.
	Validate(a num.Arith, d int) error
}

// Matern is the kernel whose Fourier transform is proportional to
// (1 + (Length·ω)²)^(-Alpha/2). It needs Alpha > d.
type Matern struct{ Alpha, Length num.Number }

// Validate implements Kernel.
func (k Matern) Validate(a num.Arith, d int) error {
	return cmp.Or(Require(a, "alpha", k.Alpha, Above, int64(d)), Require(a, "length", k.Length, Above, 0))
}

// Laplace is the kernel exp(-r/Length).
type Laplace struct{ Length num.Number }

// Matern returns the same kernel as a Matern, whose Alpha is d+1.
func (k Laplace) Matern(d int) Matern { return Matern{Alpha: num.Int(int64(d) + 1), Length: k.Length} }

// Validate implements Kernel.
func (k Laplace) Validate(a num.Arith, d int) error { return k.Matern(d).Validate(a, d) }

// Gaussian is the kernel exp(-(r/Length)²).
type Gaussian struct{ Length num.Number }

// Validate implements Kernel.
func (k Gaussian) Validate(a num.Arith, _ int) error { return Require(a, "length", k.Length, Above, 0) }
