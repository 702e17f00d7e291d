package experiment

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// A population is a spectrum in float64: its leading modes, and sums over the others.
type population struct {
	eigenvalues, coefficients []float64
	tail                      tail
}

// A tail holds Σλ, Σλ², Σc² and Σλc² over the modes that are not drawn.
type tail struct{ lambda, lambda2, c2, lambdaC2 float64 }

// add takes count copies of a mode, into the head while that has room for them.
func (p *population) add(lambda, c2, count float64, room int) {
	for ; count > 0 && lambda > 0 && len(p.eigenvalues) < room; count-- {
		p.eigenvalues, p.coefficients = append(p.eigenvalues, lambda), append(p.coefficients, math.Sqrt(c2))
	}
	p.tail.lambda += count * lambda
	p.tail.lambda2 += count * lambda * lambda
	p.tail.c2 += count * c2
	p.tail.lambdaC2 += count * lambda * c2
}

// featureCount is a float64 since multiplicities can be huge.
func (r Regression) featureCount() float64 {
	measured, isMeasured := r.Spectrum.(asymptotics.Measured)
	if n := float64(r.N); !isMeasured { // on a lattice, a multiple of N leaves each class of aliases the same tail
		return cmp.Or(float64(r.Features), n*max(10, math.Ceil(1000/n)))
	}
	all := 0.0
	for _, mode := range measured.Modes {
		all += Float(mode.Multiplicity)
	}
	return min(cmp.Or(float64(r.Features), all), all)
}

func populationOf(spectrum asymptotics.Spectrum, features int) (p population, err error) {
	switch s := spectrum.(type) {
	case asymptotics.Discrete:
		p, err = powerLaw(s.Nu, s.Kappa, 1, 1, features)
	case asymptotics.Circle:
		p, err = powerLaw(s.Nu, s.Kappa, Float(s.Scale), 2, features)
	case asymptotics.Measured:
		p, err = measured(s, features)
	default:
		err = bignum.Domainf("a continuous spectrum has no modes to draw: use the discrete one, or a file")
	}
	if err == nil && (len(p.eigenvalues) == 0 || p.eigenvalues[0] < 1e-100 || p.eigenvalues[0] > 1e100) {
		err = bignum.Domainf("a simulation needs the largest eigenvalue to be from 1e-100 to 1e100")
	}
	return p, err
}

// powerLaw has λ = x^-ν and c² = x^(-κ-1) at x = scale·l: once for l = 1, and copies times for the others.
func powerLaw(nuNumber, kappaNumber num.Number, scale, copies float64, features int) (population, error) {
	if kappaNumber == nil {
		return population{}, bignum.Domainf("kappa is missing")
	}
	nu, a := Float(nuNumber), Float(kappaNumber)+1
	if !(nu > 1 && a > 1 && nu+a < 1000) {
		return population{}, bignum.Domainf("a simulation needs nu - 1 and kappa to be above 1e-15, and nu + kappa below 999")
	}
	var p population
	l := 1.0
	for count := 1.0; len(p.eigenvalues) < features; l, count = l+1, copies {
		lambda := math.Pow(scale*l, -nu)
		if lambda == 0 {
			break
		}
		p.add(lambda, math.Pow(scale*l, -a), count, features)
	}
	rest := func(s float64) float64 {
		if math.Pow(l, -s) == 0 { // where Zeta would divide 0 by 0
			return 0
		}
		return copies * math.Pow(scale, -s) * mathext.Zeta(s, l)
	}
	p.tail = tail{p.tail.lambda + rest(nu), p.tail.lambda2 + rest(2*nu), p.tail.c2 + rest(a), p.tail.lambdaC2 + rest(nu+a)}
	return p, nil
}

func measured(s asymptotics.Measured, features int) (population, error) {
	modes := make([][3]float64, len(s.Modes))
	for i, mode := range s.Modes {
		modes[i] = [3]float64{Float(mode.Eigenvalue), Float(mode.CoefficientSquared), Float(mode.Multiplicity)}
		if count := modes[i][2]; count != math.Trunc(count) {
			return population{}, bignum.Domainf("mode %d has the multiplicity %g, and a simulation needs a whole number", i+1, count)
		}
	}
	slices.SortStableFunc(modes, func(x, y [3]float64) int { return cmp.Compare(y[0], x[0]) })
	var p population
	for _, mode := range modes {
		p.add(mode[0], mode[1], mode[2], features)
	}
	return p, nil
}
