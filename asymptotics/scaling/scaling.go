// Package scaling is the calculus of scales of section 5.1 and appendix C of
// Velikanov, Panov and Yarotsky, in exact rational arithmetic.
//
// A sequence u_N has the scale S if log|u_N|/log N tends to -S. A family of
// functions g_N has the scaling profile S_g(s) if g_N(λ_N) has the scale S_g(s)
// whenever λ_N has the scale s. Logarithmic factors are invisible.
package scaling

import (
	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

var zero, one = num.Exact{}, num.Int(1)

// Integral returns the scale of the integral of |g_N(λ)| from N^-depth to 1, and
// the scales at which it localizes, by Proposition 2: the minimum of S_g(s) + s.
func Integral(g Function, depth num.Exact) (Extremum, error) {
	return least(g.Add(Line(Interval{To: depth}, zero, one)))
}

// Sum returns the scale of the sum of |g_N(λ)| over the N greatest eigenvalues
// l^-ν, by Proposition 5: the minimum of S_g(s) - s/ν.
func Sum(g Function, nu num.Exact) (Extremum, error) {
	if err := asymptotics.Require(num.At(64), "nu", nu, asymptotics.Above, 0); err != nil {
		return Extremum{}, err
	}
	return least(g.Add(Line(Interval{To: nu}, zero, one.Quo(nu).Neg())))
}

func least(f Function) (Extremum, error) {
	minimum, finite := f.Minimum()
	if !finite {
		return Extremum{}, bignum.Domainf("the scale is infinite: the quantity falls faster than any power of N")
	}
	return minimum, nil
}

// A Model is the power-law spectrum λ_l = l^-ν, c_l² = l^(-κ-1), either with
// noise (the NMNO model) or without (the Circle model).
type Model struct {
	Nu, Kappa num.Exact
	Noisy     bool
}

// scales returns the range of the scales of the N greatest eigenvalues.
func (m Model) scales() Interval { return Interval{To: m.Nu} }

func (m Model) profile(family Family) (Profile, error) {
	if err := (asymptotics.Discrete{Nu: m.Nu, Kappa: m.Kappa}).Validate(num.At(64)); err != nil {
		return Profile{}, err
	}
	return family(m)
}

// A term of the loss has, at eigenvalues of scale s, the scale weight(s) + factor(s - s₀).
type term struct {
	weight Segment
	factor Function
}

// terms returns the parts of the loss. Eigenvalues of scale s number N^(s/ν) and
// carry a target mass of scale κs/ν.
//
// With noise they lose c²(1-h)² + h²σ²/N, which gives (18). On the circle without
// noise they lose c²((1-h)² + τ^2ν + τ^(κ+1)) up to constants, where τ has the scale
// 1 - s/ν; the last two come from aliasing, as in (21).
func (m Model) terms(p Profile) []term {
	weight := func(intercept, atNu num.Exact) Segment {
		return Segment{m.scales(), intercept, atNu.Sub(intercept).Quo(m.Nu)}
	}
	signal := term{weight(zero, m.Kappa), p.Residual.twice()}
	if m.Noisy {
		return []term{signal, {weight(one, zero), p.H.twice()}}
	}
	always := Line(Interval{m.Nu.Neg(), m.Nu}, zero, zero)
	return []term{signal, {weight(m.Nu.Add(m.Nu), m.Kappa), always}, {weight(m.Kappa.Add(one), m.Kappa), always}}
}

// Loss returns the scale of the loss of the family at the parameter scale s₀, in
// [0, ν], and the scales at which it localizes (Proposition 3).
func (m Model) Loss(family Family, s0 num.Exact) (Extremum, error) {
	profile, err := m.profile(family)
	if err != nil {
		return Extremum{}, err
	}
	if !m.scales().contains(s0) {
		return Extremum{}, bignum.Domainf("the scale of the parameter must lie in %v, but is %v", m.scales(), s0)
	}
	var density Function
	for _, t := range m.terms(profile) {
		density = Min(density, Function{t.weight}.Add(t.factor.shifted(s0)))
	}
	return least(density)
}

// Rate returns the greatest scale of the loss that the family reaches, which is
// the best exponent of 1/N, and the parameter scales in [0, ν] that reach it.
//
// A term takes its minimum at an end of [0, ν], or at s₀ + u for a break u of its
// factor. Each of these candidates is piecewise linear in s₀.
func (m Model) Rate(family Family) (Extremum, error) {
	profile, err := m.profile(family)
	if err != nil {
		return Extremum{}, err
	}
	var loss Function
	for _, t := range m.terms(profile) {
		for _, end := range []num.Exact{zero, m.Nu} {
			loss = Min(loss, Line(m.scales(), t.weight.at(end), zero).Add(t.factor.reflected().shifted(end)))
		}
		for _, piece := range t.factor {
			for _, u := range []num.Exact{piece.From, piece.To} {
				loss = Min(loss, Line(m.scales(), piece.at(u), zero).Add(Function{t.weight}.shifted(u.Neg())))
			}
		}
	}
	best, ok := loss.Maximum(m.scales())
	if !ok {
		return Extremum{}, bignum.Undecidedf("the scale of the loss is infinite or jumps as the parameter's scale varies, so no best one need exist")
	}
	return best, nil
}

// BestScale returns the greatest of the parameter scales that reach the Rate.
func (m Model) BestScale(family Family) (num.Exact, error) {
	rate, err := m.Rate(family)
	if err != nil {
		return zero, err
	}
	return rate.Where[len(rate.Where)-1].To, nil
}

// MeetsOptimalConditions reports whether the family at the parameter scale s₀ meets
// the conditions of Proposition 4, under which the noisy loss has the scale κ/(κ+1).
// With s* = ν/(κ+1) they are S_h(s) >= (s-s*)/2ν on [s*, ν] and S_(1-h)(s) >= κ(s*-s)/2ν on [0, s*].
func (m Model) MeetsOptimalConditions(family Family, s0 num.Exact) (bool, error) {
	profile, err := m.profile(family)
	if err != nil {
		return false, err
	}
	critical, slope := m.Nu.Quo(m.Kappa.Add(one)), one.Quo(m.Nu.Add(m.Nu))
	margin := func(f Function, on Interval, slope num.Exact) Function {
		return f.shifted(s0).Add(Line(on, critical.Mul(slope), slope.Neg()))
	}
	worst, finite := Min(
		margin(profile.H, Interval{critical, m.Nu}, slope),
		margin(profile.Residual, Interval{To: critical}, m.Kappa.Mul(slope).Neg())).Minimum()
	return !finite || worst.Value.Sign() >= 0, nil
}
