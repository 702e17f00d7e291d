package wishart

import "specverify/bignum/num"

// A phase is a point x = ρ·exp(-iφ) of the support. With a = κ/ν and b = 1 - 1/ν, all
// formulas are written with sinc, which makes them regular at φ = 0 and at a = 1.
type phase struct {
	Limit
	phi, sinc num.Number // φ and sinc φ
}

func (l Limit) atPhase(a num.Arith, phi num.Number) phase {
	phi = a.Round(phi)
	return phase{l, phi, a.Sinc(phi)}
}

// atTurn is the phase π·(1-u), without cancellation as u nears 0.
func (l Limit) atTurn(a num.Arith, u num.Number) phase {
	phi := a.Mul(a.Pi(), a.Sub(one, u))
	if a.Complex(u).Re.Float64() > 0.5 {
		return l.atPhase(a, phi)
	}
	return phase{l, phi, a.Quo(a.Sin(a.Mul(a.Pi(), u)), phi)}
}

func (l Limit) a(a num.Arith) num.Number { return a.Quo(l.Kappa, l.Nu) }

func (l Limit) b(a num.Arith) num.Number { return a.Sub(one, a.Inv(l.Nu)) }

// sincOf returns sinc cφ.
func (p phase) sincOf(a num.Arith, c num.Number) num.Number { return a.Sinc(a.Mul(c, p.phi)) }

// root returns ρ^(1/ν) = C·sin bφ/sin φ, which makes z = -x + C·x^b real. As sin(π/ν) = sin πb,
// C·b = 1/(ν·sinc πb).
func (p phase) root(a num.Arith) num.Number {
	b := p.b(a)
	return a.Quo(p.sincOf(a, b), a.Product(p.Nu, a.Sinc(a.Mul(a.Pi(), b)), p.sinc))
}

// tilt returns sinc(φ/ν)/sinc bφ, which is (ν-1)·λ/ρ.
func (p phase) tilt(a num.Arith) num.Number {
	return a.Quo(p.sincOf(a, a.Inv(p.Nu)), p.sincOf(a, p.b(a)))
}

// stretch returns λ/ρ.
func (p phase) stretch(a num.Arith) num.Number { return a.Quo(p.tilt(a), a.Sub(p.Nu, one)) }

func (p phase) lambda(a num.Arith) num.Number { return a.Mul(a.Pow(p.root(a), p.Nu), p.stretch(a)) }

// diagonalOptimal is (262), in the form 1 + sin((a-b)φ)·sin φ/(sin bφ·sin((1-a)φ)).
func (p phase) diagonalOptimal(a num.Arith) num.Number { return a.Add(one, p.overlearning(a)) }

func (p phase) overlearning(a num.Arith) num.Number {
	b, rest := p.b(a), a.Sub(one, p.a(a))
	gap := a.Quo(a.Sub(a.Add(p.Kappa, one), p.Nu), p.Nu) // a - b
	return a.Quo(a.Product(gap, p.sincOf(a, gap), p.sinc), a.Product(b, rest, p.sincOf(a, b), p.sincOf(a, rest)))
}

// density returns π·dμ/dφ, where dμ = Im r dλ/π.
//
// Along the support dλ = z'(x)·dx = (bλ - x/ν)·(dρ/ρ - i·dφ) is real, which gives
// dλ/dφ = |bλ - x/ν|²/Im(bλ - x/ν) = (ρ/ν)·((tilt - cos φ)² + sin²φ)/sin φ, and Im r = sin φ/ρ.
func (p phase) density(a num.Arith) num.Number {
	sum := a.Add(a.Sqr(a.Sub(p.tilt(a), a.Cos(p.phi))), a.Sqr(a.Mul(p.phi, p.sinc)))
	return a.Quo(sum, p.Nu)
}

// gain returns dμ/dm = Im r/Im v, where Im v = π·ρ^(a-1)·sin((1-a)φ)/(ν·sin πa).
func (p phase) gain(a num.Arith) num.Number {
	rest := a.Sub(one, p.a(a))
	scaled := a.Product(p.Nu, a.Sinc(a.Mul(a.Pi(), rest)), p.sinc, a.Pow(p.root(a), a.Neg(p.Kappa)))
	return a.Quo(scaled, p.sincOf(a, rest))
}
