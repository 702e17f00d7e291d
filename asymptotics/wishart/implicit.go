package wishart

import (
	"errors"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// implicit evaluates a quantity that is defined by an equation in z, ν and N, for Numbers of any kind.
//
// values solves it at narrow scalars; each value must be monotone in each of the
// three wherever z is real. vary then receives them as Taylor series whose total
// degree is at most degree, and supplies the derivatives.
func (s *system) implicit(a num.Arith, z num.Number,
	values func(s *system, z num.Number) ([]num.Number, error),
	vary func(s *system, z num.Number, values []num.Number, degree int) num.Number,
) num.Number {
	nu, _ := exponents(s.spectrum)
	at := func(args []num.Number) (*system, error) {
		if !anyOf(isStructure, nu, s.n) && !anyOf(isWide, nu, s.n) {
			return s, nil
		}
		return s.with(a, args[0], args[2])
	}
	// In the limit eigenvalues lie on both sides of 1, and move apart as ν grows.
	// Then only x = C^ν, at z = 0, is monotone in ν.
	firstMonotone := 0
	if _, isLimit := s.spectrum.(limitSpectrum); isLimit && !num.IsZero(z) {
		firstMonotone = 1
	}
	return onSeries(a, []num.Number{nu, z, s.n}, 0, func(args []num.Number, degree int) num.Number {
		scalars := slices.Clone(args)
		for i, x := range args {
			for isStructure(x) {
				x = x.(num.Structure).Value(a)
			}
			scalars[i] = x
		}
		known, err := overCorners(a, scalars, firstMonotone, func(args []num.Number) ([]num.Number, error) {
			corner, err := at(args)
			if err != nil {
				return nil, err
			}
			return values(corner, args[1])
		})
		if err != nil {
			return num.Fail(err)
		}
		varied, err := at(args)
		if err != nil {
			return num.Fail(err)
		}
		return vary(varied, args[1], known, degree)
	})
}

// onSeries evaluates f on Numbers of any kind, given f on Taylor series of a known total degree.
func onSeries(a num.Arith, args []num.Number, first int, f func(args []num.Number, degree int) num.Number) num.Number {
	i := slices.IndexFunc(args[first:], isStructure)
	if i < 0 {
		return f(args, 0)
	}
	i += first
	if degree, ok := commonDegree(a, args[i], args[i+1:]); ok && first == 0 {
		return f(args, degree)
	}
	return a.Apply(func(a num.Arith, at num.Number, n int) []num.Number {
		return series.Taylor(a, func(a num.Arith, x num.Number) num.Number {
			inner := slices.Clone(args)
			inner[i] = x
			return onSeries(a, inner, i+1, func(args []num.Number, degree int) num.Number { return f(args, degree+n-1) })
		}, at, n)
	}, args[i])
}

// commonDegree returns the degree of x, if it is a jet with a scalar value and the other structures are like it.
func commonDegree(a num.Arith, x num.Number, others []num.Number) (degree int, ok bool) {
	unlike := func(y num.Number) bool {
		jet, isJet := y.(series.Jet)
		return isStructure(y) && (!isJet || jet.Level() != num.LevelOf(x) || !num.IsScalar(jet.Value(a)))
	}
	if unlike(x) || anyOf(unlike, others...) {
		return 0, false
	}
	a.Apply(func(_ num.Arith, _ num.Number, n int) []num.Number {
		degree = n - 1
		return num.Repeat(zero, n)
	}, x)
	return degree, true
}

// overCorners encloses values that are monotone in each argument by their hull over the corners of a box.
func overCorners(a num.Arith, args []num.Number, first int, f func(args []num.Number) ([]num.Number, error)) ([]num.Number, error) {
	i := slices.IndexFunc(args[first:], isWide)
	if i < 0 || anyOf(num.IsComplex, args...) {
		return f(args)
	}
	i += first
	var (
		values [2][]num.Number
		errs   [2]error
	)
	for j, end := range [...]bignum.Ball{a.Ball(args[i]).Lower(a.Prec), a.Ball(args[i]).Upper(a.Prec)} {
		corner := slices.Clone(args)
		corner[i] = end
		values[j], errs[j] = overCorners(a, corner, i+1, f)
	}
	if errors.Is(errs[0], bignum.ErrDomain) != errors.Is(errs[1], bignum.ErrDomain) {
		return nil, bignum.Imprecisef("the arguments may be outside the domain")
	}
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	for k, other := range values[1] {
		values[0][k] = a.Hull(values[0][k], other)
	}
	return values[0], nil
}

// variation returns a Taylor series less its value.
func variation(a num.Arith, x num.Number) num.Number {
	return a.Apply(func(_ num.Arith, _ num.Number, n int) []num.Number {
		coeffs := num.Repeat(zero, n+1)
		coeffs[1] = one
		return coeffs[:n]
	}, x)
}

// displacement solves Σ coeffs[k]·δ^k = 0 for a series δ of value 0, where the value
// of coeffs[0] is known to vanish. Each step makes one more degree of δ right.
func displacement(a num.Arith, coeffs []num.Number, degree int) num.Number {
	var delta num.Number = zero
	negated := a.Neg(variation(a, coeffs[0]))
	for known := range degree {
		delta = a.Quo(negated, a.Horner(coeffs[1:known+2], delta))
	}
	return delta
}
