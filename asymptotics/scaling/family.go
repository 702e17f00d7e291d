package scaling

import (
	"fmt"

	"specverify/bignum/num"
)

// A Profile holds the scaling profiles of h and of 1 - h.
type Profile struct{ H, Residual Function }

// A Family is an algorithm with one parameter, such as a ridge, whose scale s₀ is
// free. It returns its Profile as a function of u = s - s₀, for -ν <= u <= ν.
type Family func(Model) (Profile, error)

// sides returns the intervals u <= 0 and u >= 0: eigenvalues above the parameter, and below it.
func (m Model) sides() (above, below Interval) {
	return Interval{From: m.Nu.Neg()}, Interval{To: m.Nu}
}

// powerTails is the Profile whose h falls like λ^order below the parameter, and 1 - h like λ^-order above.
func (m Model) powerTails(order num.Exact) Profile {
	above, below := m.sides()
	return Profile{
		H:        Min(Line(above, zero, zero), Line(below, zero, order)),
		Residual: Min(Line(above, zero, order.Neg()), Line(below, zero, zero)),
	}
}

// KRR is the Family h = λ/(λ+η), where s₀ is the scale of η.
func KRR(m Model) (Profile, error) { return m.powerTails(one), nil }

// GF is the Family h = 1 - exp(-tλ), where s₀ is the scale of 1/t. Its residual
// falls faster than any power, so its scale is infinite for u < 0.
func GF(m Model) (Profile, error) {
	_, below := m.sides()
	return Profile{H: m.powerTails(one).H, Residual: Line(below, zero, zero)}, nil
}

// Cutoff is the Family that keeps λ >= θ, where s₀ is the scale of θ.
func Cutoff(m Model) (Profile, error) {
	above, below := m.sides()
	return Profile{H: Line(above, zero, zero), Residual: Line(below, zero, zero)}, nil
}

// Optimal is the Family that holds the optimal profile of the model. With noise
// that is c²/(c² + σ²/N), where c² = λ^((κ+1)/ν). Without, h - 1 is of the order
// τ^min(ν, κ+1), where τ^ν = N^-ν/λ, by (132).
func Optimal(m Model) (Profile, error) {
	order := m.Kappa.Add(one).Quo(m.Nu)
	if !m.Noisy {
		order = lesser(order, one)
	}
	return m.powerTails(order), nil
}

// Custom returns the Family whose scaling profiles, as functions of u = s - s₀,
// are computed by h and residual. They must be formulas that [Trace] can follow.
func Custom(h, residual num.Func) Family {
	return func(m Model) (Profile, error) {
		span := Interval{m.Nu.Neg(), m.Nu}
		ofH, err := Trace(h, span)
		if err != nil {
			return Profile{}, fmt.Errorf("h: %w", err)
		}
		ofResidual, err := Trace(residual, span)
		if err != nil {
			return Profile{}, fmt.Errorf("residual: %w", err)
		}
		return Profile{ofH, ofResidual}, nil
	}
}
