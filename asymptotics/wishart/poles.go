package wishart

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// With noise, ∫ Q² dm is mostly that noise, which the loss takes off again. As dm >= σ²·dμ and μ has mass 1,
//
//	⟦f⟧² = ∫ f² dm - σ²·(∫ f dμ)²
//
// is the square of a seminorm, no greater than the norm of L²(m). Every Q has ∫ Q dμ = 1, so
// ∫ Q² dm = σ² + ⟦Q⟧², and errors can be measured against the loss itself. Also ∫ x/(λ-z) dμ = 1.

// A pole is a term β/(λ - z) of Q together with its conjugate, where β = α·x.
type pole struct {
	offset  bignum.Complex // z less a real centre that all poles share
	weights [2]parts       // β and β·ṽ
	own     num.Number     // the square of the two terms
	mean    num.Number     // their integral over μ, which is 2·Re α
	norm    bignum.Mag     // bounds their seminorm, over |α|
}

// parts are the real and the imaginary part of a Number.
type parts struct{ re, im num.Number }

func partsOf(a num.Arith, x num.Number) parts { return parts{a.Re(x), a.Im(x)} }

// seminorm bounds ⟦x/(λ-z)⟧, from ∫ |x/(λ-z)|² dm.
func (s *system) seminorm(a num.Arith, square num.Number) bignum.Mag {
	return num.Norm(a.Sub(square, s.noise)).SqrtUp()
}

// squareAbove returns ∫ |x/(λ-z)|² dm = |x|²·Im ṽ/Im z, from x and x·ṽ.
func squareAbove(a num.Arith, x, product num.Number, height bignum.Ball) num.Number {
	return a.Quo(a.Im(a.Mul(product, conj(x))), height)
}

// newPole returns the pole α·x/(λ - z) at a root off the axis.
//
// As ∫ dm/((λ-z)(λ-w)) = (ṽ(z) - ṽ(w))/(z - w), its square is 2·Re(α²·poleSquare) + 2·|α|²·squareAbove.
func (s *system) newPole(a num.Arith, offset bignum.Complex, r root, alpha num.Number) pole {
	v := s.targetTaylor(a, r.x, 2)
	product := a.Add(a.Mul(r.x, v[0]), s.noise)
	same, mixed := s.poleSquare(a, r.x, r.slope(), v[1]), squareAbove(a, r.x, product, offset.Im)
	return pole{
		offset:  offset,
		weights: [2]parts{partsOf(a, a.Mul(alpha, r.x)), partsOf(a, a.Mul(alpha, product))},
		own:     a.Scale(a.Re(a.Mul(alpha, a.Add(a.Mul(alpha, same), a.Mul(conj(alpha), mixed)))), 1),
		mean:    a.Scale(a.Re(alpha), 1),
		norm:    s.seminorm(a, mixed).Scale(1),
	}
}

// interpolationPole returns the term α·x₀/λ, as two halves.
func (s *system) interpolationPole(a num.Arith, alpha num.Number) (pole, error) {
	square, err := s.ridgeSquare(a, zero)
	if err != nil {
		return pole{}, err
	}
	r, err := s.solve(a, zero, nil)
	if err != nil {
		return pole{}, err
	}
	half := a.Scale(alpha, -1)
	weighted := a.Mul(half, a.Add(a.Mul(r.x, s.targetTaylor(a, r.x, 1)[0]), s.noise))
	return pole{
		weights: [2]parts{partsOf(a, a.Mul(half, r.x)), partsOf(a, weighted)},
		own:     a.Mul(a.Sqr(alpha), square), mean: alpha, norm: s.seminorm(a, square),
	}, nil
}
