package wishart

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// A pole is a term β/(λ - z) of Q together with its conjugate.
type pole struct {
	offset              bignum.Complex // z less a real centre that all poles share
	weights, conjugates [2]num.Number  // β and β·ṽ
	own                 num.Number     // the square of the two terms
}

func poleAt(offset bignum.Complex, beta, weighted, own num.Number) pole {
	return pole{offset, [2]num.Number{beta, weighted}, [2]num.Number{conj(beta), conj(weighted)}, own}
}

// newPole returns the pole α·x/(λ - z) at a root off the axis.
//
// As ∫ dm/((λ-z)(λ-w)) = (ṽ(z) - ṽ(w))/(z - w), its square is 2·Re(α²·poleSquare) + 2·|β|²·Im ṽ/Im z.
func (s *system) newPole(a num.Arith, offset bignum.Complex, r root, alpha num.Number) pole {
	v := s.targetTaylor(a, r.x, 2)
	beta, weighted := a.Mul(alpha, r.x), a.Mul(alpha, a.Add(a.Mul(r.x, v[0]), s.noise))
	same := a.Re(a.Mul(a.Sqr(alpha), s.poleSquare(a, r.x, r.slope(), v[1])))
	return poleAt(offset, beta, weighted, a.Scale(a.Add(same, a.Quo(a.Im(a.Mul(weighted, conj(beta))), offset.Im)), 1))
}

// interpolationPole returns the term α·x₀/λ, as two halves.
func (s *system) interpolationPole(a num.Arith, alpha num.Number) (p pole, square num.Number, err error) {
	if square, err = s.ridgeSquare(a, zero); err != nil {
		return p, nil, err
	}
	r, err := s.solve(a, zero, nil)
	if err != nil {
		return p, nil, err
	}
	half := a.Scale(alpha, -1)
	weighted := a.Mul(half, a.Add(a.Mul(r.x, s.targetTaylor(a, r.x, 1)[0]), s.noise))
	return poleAt(bignum.Complex{}, a.Mul(half, r.x), weighted, a.Mul(a.Sqr(alpha), square)), square, nil
}
