package circle

import (
	"cmp"
	"math/big"

	"specverify/asymptotics"
	"specverify/asymptotics/internal/ladder"
	"specverify/bignum/num"
)

// A Curve is a quantity as a function of the frequency, set up for many evaluations at one precision.
// It returns errors, those of its set-up too, as a [num.Failure], and is safe for concurrent use.
type Curve func(frequency num.Number) num.Number

func failing(err error) Curve { return func(num.Number) num.Number { return num.Fail(err) } }

// Deformation returns the N-deformation (10) of a power law: the sum of (|k+mn|+1)^-alpha over all
// integers m, for alpha > 1 and integers k and n >= 1.
func Deformation(a num.Arith, alpha, k, n num.Number) (num.Number, error) {
	return num.Result(deformations(a, alpha, n, num.Int(1), once)(k))
}

// DeformationCurve is [Deformation] for many k.
func DeformationCurve(a num.Arith, alpha, n num.Number) Curve {
	return deformations(a, alpha, n, num.Int(1), often)
}

// deformations returns the deformation of (scale·(|l|+1))^-alpha.
func deformations(a num.Arith, alpha, n, scale num.Number, use usage) Curve {
	size, err := ladder.Size(a, n)
	if err = cmp.Or(asymptotics.Require(a, "alpha", alpha, asymptotics.Above, 1), err); err != nil {
		return failing(err)
	}
	a, n = a.More(guardBits), num.FromBigInt(size)
	exponent := a.Neg(alpha)
	unit := a.Pow(a.Round(a.Mul(scale, n)), exponent)
	r := newAliases(a, alpha, a.Add(a.Inv(n), num.Int(1)), use)
	return overFrequencies(a, size, func(k num.Number) num.Number {
		own := a.Pow(a.Round(a.Mul(scale, a.Add(k, num.Int(1)))), exponent)
		return a.Add(own, a.Mul(unit, r.at(a, a.Quo(k, n))))
	})
}

// Eigenvalue returns the eigenvalue of the kernel matrix K/N at the integer frequency k.
func (m Model) Eigenvalue(a num.Arith, k num.Number) (num.Number, error) {
	return num.Result(m.eigenvalues(a, once)(k))
}

// EigenvalueCurve is [Model.Eigenvalue] for many k.
func (m Model) EigenvalueCurve(a num.Arith) Curve { return m.eigenvalues(a, often) }

func (m Model) eigenvalues(a num.Arith, use usage) Curve {
	m = m.withDefaults()
	if err := (asymptotics.Circle{Nu: m.Nu, Scale: m.Scale}).Validate(a); err != nil {
		return failing(err)
	}
	return deformations(a, m.Nu, m.N, m.Scale, use)
}

// Optimal returns the optimal profile (12) at the eigenvalue of the integer frequency k.
func (m Model) Optimal(a num.Arith, k num.Number) (num.Number, error) {
	return num.Result(m.optimal(a, once)(k))
}

// OptimalCurve is [Model.Optimal] for many k.
func (m Model) OptimalCurve(a num.Arith) Curve { return m.optimal(a, often) }

func (m Model) optimal(a num.Arith, use usage) Curve {
	a, m = a.More(guardBits), m.withDefaults()
	size, err := m.validate(a)
	if err != nil {
		return failing(err)
	}
	modes := m.modes(a, use)
	return overFrequencies(a, size, func(k num.Number) num.Number { return modes.optimal(a, a.Mul(k, modes.offset)) })
}

// Optimal returns the optimal profile (23) at 0 < tau < 1.
func (l Limit) Optimal(a num.Arith, tau num.Number) (num.Number, error) {
	return num.Result(l.optimal(a, once)(tau))
}

// OptimalCurve is [Limit.Optimal] for many tau.
func (l Limit) OptimalCurve(a num.Arith) Curve { return l.optimal(a, often) }

func (l Limit) optimal(a num.Arith, use usage) Curve {
	a = a.More(guardBits)
	if err := l.validate(a); err != nil {
		return failing(err)
	}
	modes := l.modes(a, use)
	return func(tau num.Number) num.Number {
		if err := cmp.Or(
			asymptotics.Require(a, "tau", tau, asymptotics.Above, 0),
			asymptotics.Require(a, "tau", tau, asymptotics.Below, 1),
		); err != nil {
			return num.Fail(err)
		}
		if a.Complex(tau).Re.Float64() > 0.5 { // either side is right; the lower has the smaller aliases
			tau = a.Sub(num.Int(1), tau)
		}
		return modes.optimal(a, tau)
	}
}

// overFrequencies extends f from 0 <= k <= n/2 to all integers, evenly and with the period n.
func overFrequencies(a num.Arith, n *big.Int, f Curve) Curve {
	return func(k num.Number) num.Number {
		index, err := ladder.Integer(a, "k", k)
		if err != nil {
			return num.Fail(err)
		}
		nearest := new(big.Int).Mod(index, n)
		if mirror := new(big.Int).Sub(n, nearest); mirror.Cmp(nearest) < 0 {
			nearest = mirror
		}
		return f(num.FromBigInt(nearest))
	}
}
