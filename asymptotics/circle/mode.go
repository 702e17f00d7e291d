package circle

import (
	"specverify/asymptotics"
	"specverify/bignum/num"
)

// modes describes the eigenspaces of the kernel matrix as functions of u = k/N, for 0 <= u <= 1/2,
// in units that leave N only in offset, unit and noise. The limit N → ∞ has offset 0, unit 1 and no noise.
//
// With τ = u + offset, the N-deformation of exponent α is N^-α (τ^-α + R_α(u)): the frequency k itself and its
// aliases. Keeping the two apart is what lets the loss be written without cancellation.
type modes struct {
	nu, a  num.Number // a = κ + 1
	offset num.Number // 1/N
	unit   num.Number // (scale·N)^-ν, the unit of eigenvalues
	noise  num.Number // σ²/N, in the unit (scale·N)^-a of squared coefficients

	roundNu, roundA num.Number // nu and a as balls, for the hot loop

	kernel, kernelSquared, target, overlap aliases // R_ν, R_2ν, R_a, R_(ν+a)
}

// newModes returns noiseless modes of unit 1.
func newModes(a num.Arith, nu, kappa, offset num.Number, use usage) *modes {
	exponent, centre := a.Add(kappa, num.Int(1)), a.Add(offset, num.Int(1))
	return &modes{
		nu: nu, a: exponent, offset: offset, unit: num.Int(1), noise: num.Int(0),
		roundNu: a.Round(nu), roundA: a.Round(exponent),
		kernel:        newAliases(a, nu, centre, use),
		kernelSquared: newAliases(a, a.Scale(nu, 1), centre, use),
		target:        newAliases(a, exponent, centre, use),
		overlap:       newAliases(a, a.Add(nu, exponent), centre, use),
	}
}

// mode is one eigenspace. Each e_α = τ^α R_α(u) is the weight of the aliases beside that of the frequency itself.
type mode struct {
	tau             num.Number
	tauNu, tauA     num.Number // τ^ν, τ^a
	kernel          num.Number // R_ν
	target, overlap num.Number // R_a, R_(ν+a)
	eNu, e2Nu       num.Number
}

func (m *modes) at(a num.Arith, u num.Number) mode {
	tau := a.Add(u, m.offset)
	d := mode{tau: tau, kernel: m.kernel.at(a, u), target: m.target.at(a, u), overlap: m.overlap.at(a, u)}
	if num.IsScalar(tau) {
		log := a.Log(tau)
		d.tauNu, d.tauA = a.Exp(a.Mul(m.roundNu, log)), a.Exp(a.Mul(m.roundA, log))
	} else {
		d.tauNu, d.tauA = a.Pow(tau, m.nu), a.Pow(tau, m.a)
	}
	d.eNu = a.Mul(d.tauNu, d.kernel)
	d.e2Nu = a.Mul(a.Sqr(d.tauNu), m.kernelSquared.at(a, u))
	return d
}

// inverse returns τ^-exponent, given power = τ^exponent. An expansion whose exponent varies cannot be inverted.
func (d mode) inverse(a num.Arith, power, exponent num.Number) num.Number {
	if num.IsScalar(d.tau) {
		return a.Inv(power)
	}
	return a.Pow(d.tau, a.Neg(exponent))
}

// eigenvalue returns Λ at u, without the work that only the loss needs.
func (m *modes) eigenvalue(a num.Arith, u num.Number) num.Number {
	return a.Mul(m.unit, a.Add(a.Pow(a.Add(u, m.offset), a.Neg(m.nu)), m.kernel.at(a, u)))
}

// loss returns the summand of (11) as a function of u, in the unit (scale·N)^-a.
// With p = 1 - h, g = h/(1+e_ν), r = 1 - g = (e_ν+p)/(1+e_ν) and q = (1+e_2ν) g², it is
//
//	τ^-a (r² + e_2ν g²) + R_a + q (R_a + noise) - 2 τ^ν R_(ν+a) g.
func (m *modes) loss(profile asymptotics.Profile) num.Func {
	if _, ok := profile.(asymptotics.Optimal); ok {
		return m.leastLoss
	}
	return func(a num.Arith, u num.Number) num.Number {
		d := m.at(a, u)
		h, p := profile.At(a, a.Mul(m.unit, a.Add(d.inverse(a, d.tauNu, m.nu), d.kernel)))
		share := a.Inv(a.Add(d.eNu, num.Int(1)))
		g, r := a.Mul(h, share), a.Mul(a.Add(d.eNu, p), share)
		gg := a.Sqr(g)
		leak := a.Mul(d.e2Nu, gg)
		own := a.Mul(a.Add(a.Sqr(r), leak), d.inverse(a, d.tauA, m.a))
		mistaken := a.Mul(a.Add(gg, leak), a.Add(d.target, m.noise))
		recovered := a.Scale(a.Mul(a.Mul(d.tauNu, d.overlap), g), 1)
		return a.Sub(a.Sum(own, d.target, mistaken), recovered)
	}
}

// leastLoss is loss under the optimal profile, from (95): R_a + τ^-a (δ - e(2+e)) / (1+δ), with e = e_(ν+a).
func (m *modes) leastLoss(a num.Arith, u num.Number) num.Number {
	d := m.at(a, u)
	e, delta := m.excesses(a, d)
	gap := a.Sub(delta, a.Mul(e, a.Add(e, num.Int(2))))
	return a.Add(d.target, a.Mul(a.Quo(gap, a.Add(delta, num.Int(1))), d.inverse(a, d.tauA, m.a)))
}

// optimal returns h* = (1+e_ν)(1+e_(ν+a)) / (1+δ), which is (12).
func (m *modes) optimal(a num.Arith, u num.Number) num.Number {
	d := m.at(a, u)
	e, delta := m.excesses(a, d)
	one := num.Int(1)
	return a.Quo(a.Mul(a.Add(d.eNu, one), a.Add(e, one)), a.Add(delta, one))
}

// excesses returns e_(ν+a), and δ with 1 + δ = (1+e_2ν)(1 + e_a + τ^a noise).
func (m *modes) excesses(a num.Arith, d mode) (overlap, delta num.Number) {
	y := a.Mul(d.tauA, a.Add(d.target, m.noise))
	return a.Product(d.tauNu, d.tauA, d.overlap), a.Sum(y, d.e2Nu, a.Mul(y, d.e2Nu))
}
