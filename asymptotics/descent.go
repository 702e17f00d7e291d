package asymptotics

import (
	"cmp"
	"math/big"

	"specverify/bignum"
	"specverify/bignum/num"
)

// GD is gradient descent with rate α after T steps: 1 - h = (1 - αλ)^T.
type GD struct {
	Rate  num.Number
	Steps *big.Int
}

// At implements Profile.
func (p GD) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	step, steps := a.Mul(p.Rate, lambda), num.FromBigInt(p.Steps)
	_, exact := step.(num.Exact)
	if isSmall(a, step) && (!exact || p.Steps.BitLen() > 12) {
		// Forming 1 - αλ would round a small αλ away, and the power would magnify the loss.
		return fromLogResidual(a, a.Mul(steps, a.Log1p(a.Neg(step))))
	}
	residual = a.Pow(a.Sub(one, step), steps)
	return a.Sub(one, residual), residual
}

// Validate implements Profile.
func (p GD) Validate(a num.Arith) error {
	return cmp.Or(requireNumber(a, "rate", p.Rate), requireSteps(a, p.Steps))
}

// isSmall reports whether |x| <= 1/2.
func isSmall(a num.Arith, x num.Number) bool {
	return a.Complex(x).AbsUpper().Cmp(bignum.MagPow2(-1)) <= 0
}

// HeavyBall is gradient descent with rate α and momentum β after T steps. Its
// residual starts from p₋₁ = p₀ = 1 and follows p_(j+1) = (1+β-αλ)p_j - βp_(j-1).
type HeavyBall struct {
	Rate, Momentum num.Number
	Steps          *big.Int
}

// At implements Profile.
func (p HeavyBall) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	step := a.Mul(p.Rate, lambda)
	if p.Steps.BitLen() > 3 && num.Radius(step).Cmp(num.Norm(step).Scale(-24)) > 0 || p.Steps.BitLen() > 12 {
		if h, residual = p.byRoots(a, step); residual.IsFinite() {
			return h, residual
		}
	}
	return p.bySquaring(a.More(2*uint(p.Steps.BitLen())), step)
}

// bySquaring raises the recurrence to the power T, at s = αλ.
//
// With U₀ = 0, U₁ = 1 and U_(j+1) = cU_j - βU_(j-1), where c = 1+β-s, doubling gives
// U_2j = U_j(2U_(j+1) - cU_j) and U_(2j+1) = U_(j+1)² - βU_j², and p_T = U_(T+1) - βU_T.
func (p HeavyBall) bySquaring(a num.Arith, step num.Number) (h, residual num.Number) {
	beta := p.Momentum
	c := a.Sub(a.Add(one, beta), step)
	var u, next num.Number = a.Mul(c, num.Exact{}), one
	for bit := p.Steps.BitLen() - 1; bit >= 0; bit-- {
		u, next = a.Mul(u, a.Sub(a.Scale(next, 1), a.Mul(c, u))), a.Sub(a.Sqr(next), a.Mul(beta, a.Sqr(u)))
		if p.Steps.Bit(bit) == 1 {
			u, next = next, a.Sub(a.Mul(c, next), a.Mul(beta, u))
		}
	}
	residual = a.Sub(next, a.Mul(beta, u))
	return a.Sub(one, residual), residual
}

// byRoots solves the recurrence at s = αλ. It stays tight on wide balls and for
// huge T, where squaring does not, and is indeterminate where the roots meet.
//
// The characteristic roots are 1-d and 1-e, where d + e = m = 1-β+s and de = s, so
// e = (m + √(m²-4s))/2 and d = s/e. Then p_T = (e(1-d)^(T+1) - d(1-e)^(T+1))/(e-d),
// which is symmetric in d and e: either square root will do. With g(d) = 1-(1-d)^(T+1),
// h = (e·g(d) - d·g(e))/(e-d).
func (p HeavyBall) byRoots(a num.Arith, step num.Number) (h, residual num.Number) {
	m := a.Add(a.Sub(one, p.Momentum), step)
	discriminant := a.Sub(a.Sqr(m), a.Scale(step, 2))
	sign, ok := a.SignOf(discriminant)
	if !ok || sign == 0 {
		return num.Indeterminate(), num.Indeterminate()
	}
	gap := a.Sqrt(a.Abs(discriminant))
	if sign < 0 {
		gap = a.Mul(gap, bignum.Complex{Im: bignum.Int(1)})
	}
	e := a.Scale(a.Add(m, gap), -1)
	d := a.Quo(step, e)
	descent := GD{Rate: one, Steps: new(big.Int).Add(p.Steps, big.NewInt(1))}
	hd, pd := descent.At(a, d)
	he, pe := descent.At(a, e)
	combine := func(atD, atE num.Number) num.Number {
		value := a.Quo(a.Sub(a.Mul(e, atD), a.Mul(d, atE)), gap)
		if !num.IsComplex(m) {
			return num.At(a.Prec).Re(value) // a polynomial with real coefficients, at a real point
		}
		return value
	}
	return combine(hd, he), combine(pd, pe)
}

// Validate implements Profile.
func (p HeavyBall) Validate(a num.Arith) error {
	return cmp.Or(requireNumber(a, "rate", p.Rate), requireNumber(a, "momentum", p.Momentum), requireSteps(a, p.Steps))
}
