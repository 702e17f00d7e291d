package experiment

import (
	"math"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// floatBits is the precision at which numbers are computed on their way to float64.
const floatBits = 128

// Float rounds a real number to float64.
func Float(x num.Number) float64 { return num.At(floatBits).Ball(x).Float64() }

// KernelOf rounds a kernel in d dimensions to float64.
func KernelOf(kernel asymptotics.Kernel, d int) (Kernel, error) {
	if err := kernel.Validate(num.At(floatBits), d); err != nil {
		return Kernel{}, err
	}
	var k Kernel
	switch exact := kernel.(type) {
	case asymptotics.Laplace:
		k = Laplace(Float(exact.Length))
	case asymptotics.Gaussian:
		k = Gaussian(Float(exact.Length))
	case asymptotics.Matern:
		if k = (Kernel{(Float(exact.Alpha) - float64(d)) / 2, Float(exact.Length)}); k.Smoothness > 50 {
			return Kernel{}, bignum.Domainf("an experiment needs alpha - d to be at most 100: use gaussian for a smoother kernel")
		}
	}
	if !(k.Smoothness > 0 && k.Length > 1e-100 && k.Length < 1e100) {
		return Kernel{}, bignum.Domainf("an experiment needs a length from 1e-100 to 1e100, and alpha - d above 1e-15")
	}
	return k, nil
}

// profileAt returns h(λ), raising the precision where a user's formula cancels.
func profileAt(profile asymptotics.Profile, lambda float64) (float64, error) {
	for prec := uint(floatBits); prec <= 32*floatBits; prec *= 2 {
		a := num.At(prec)
		h, _ := profile.At(a, bignum.FromFloat(lambda))
		if err := num.Err(h); err != nil {
			return 0, err
		}
		if num.IsComplex(h) {
			return 0, bignum.Domainf("a profile must be real")
		}
		if ball := a.Ball(h); ball.IsFinite() && (ball.AccurateBits() >= 50 || ball.AbsUpper().Log2() < -200) {
			return ball.Float64(), nil
		}
	}
	return 0, bignum.Undecidedf("the profile has no certain value at the eigenvalue %g", lambda)
}

// ridgeOf reports whether a profile is ridge regression, and with which ridge.
func ridgeOf(profile asymptotics.Profile) (eta float64, ok bool) {
	switch h := profile.(type) {
	case asymptotics.Interpolation:
		return 0, true
	case asymptotics.KRR:
		eta = Float(h.Eta)
		return eta, math.Abs(eta) < 1e100
	}
	return 0, false
}
