package calculus

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// Options tunes [Integral] and [Sum]. The zero value gives their defaults.
type Options struct {
	// Tolerance is an absolute error that is good enough. Without it the aim
	// is 2^-Prec of the integral or sum of |f|.
	Tolerance bignum.Mag

	// DirectTerms, if positive, is the length up to which a sum, or a block of
	// it, is added term by term. Tests set it low to force Euler-Maclaurin.
	DirectTerms int

	// Bound, if set, stands in for a scalar f on complex balls. It must be finite
	// only where f is holomorphic on the ball, and at least as large in modulus.
	Bound num.Func
}

// majorant returns what to evaluate on complex balls for an f with values like sample.
func (o Options) majorant(f num.Func, sample num.Number) num.Func {
	if o.Bound != nil && num.IsScalar(sample) {
		return o.Bound
	}
	return f
}
