package experiment

import (
	"math"
	"slices"
	"sort"

	"specverify/asymptotics"
	"specverify/asymptotics/circle"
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

// resolveOptimal replaces the optimal profile by the Circle model's (12), read at the nearest exact eigenvalue.
func (r Regression) resolveOptimal(profiles []asymptotics.Profile) ([]asymptotics.Profile, error) {
	isOptimal := func(h asymptotics.Profile) bool { _, ok := h.(asymptotics.Optimal); return ok }
	if !slices.ContainsFunc(profiles, isOptimal) {
		return profiles, nil
	}
	s, ok := r.Spectrum.(asymptotics.Circle)
	if !ok || r.Model != Circle {
		return nil, bignum.Domainf("optimal can be simulated only on the Circle model: elsewhere it is not defined at random eigenvalues, which stray beyond the support")
	}
	a, model := num.At(floatBits), circle.Model{Nu: s.Nu, Kappa: s.Kappa, Scale: s.Scale, N: num.Int(int64(r.N)), Sigma2: bignum.FromFloat(r.Sigma2)}
	eigenvalues, values := make([]float64, r.N/2+1), make([]num.Number, r.N/2+1)
	for k := range values {
		lambda, err := model.Eigenvalue(a, num.Int(int64(k)))
		if err == nil {
			eigenvalues[k] = Float(lambda)
			values[k], err = model.Optimal(a, num.Int(int64(k)))
		}
		if err != nil {
			return nil, err
		}
	}
	nearest := asymptotics.Custom{H: func(_ num.Arith, lambda num.Number) num.Number {
		x := Float(lambda)
		return values[sort.Search(len(values)-1, func(k int) bool { return 2*x > eigenvalues[k]+eigenvalues[k+1] })]
	}}
	profiles = slices.Clone(profiles)
	for i, h := range profiles {
		if isOptimal(h) {
			profiles[i] = nearest
		}
	}
	return profiles, nil
}
