package calculus

import "specverify/bignum"

// Options tunes [Integral] and [Sum]. The zero value gives their defaults.
type Options struct {
	// Tolerance is an absolute error that is good enough. Without it the aim
	// is 2^-Prec of the integral or sum of |f|.
	Tolerance bignum.Mag

	// DirectTerms, if positive, is the length up to which a sum, or a block of
	// it, is added term by term. Tests set it low to force Euler-Maclaurin.
	DirectTerms int
}
