package special

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// A split is the function ζ(s+δ, x) = regular + residue/(s+δ-1), kept in two
// parts so that it can be used at the pole too. A nil residue is zero.
type split struct {
	regular, residue jet
	start            num.Number // y: the residue is y^(1-s-δ)
}

// zeta returns the jet of ζ.
func (p split) zeta(a num.Arith, s num.Number) jet {
	if p.residue == nil {
		return p.regular
	}
	return p.regular.plus(a, p.residue.overLinear(a, a.Sub(s, one)))
}

// entire returns the jet of (s-1)ζ, which has no pole.
func (p split) entire(a num.Arith, s num.Number) jet {
	z := p.regular.timesLinear(a, a.Sub(s, one))
	if p.residue == nil {
		return z
	}
	return z.plus(a, p.residue)
}

// eulerMaclaurin returns n Taylor coefficients in s of ζ(s, x), for real or
// complex scalars. With y = x + N it sums
//
//	Σ_{k<N} (x+k)^-s + y^(1-s) [1/(s-1) + 1/(2y) + Σ_{j=1..M} B_2j/(2j)! (s)_(2j-1) y^-2j],
//
// or only the first sum if M = 0. The parts cancel for s < 1, so it also returns
// the arithmetic to combine them in.
func eulerMaclaurin(a num.Arith, s, x num.Number, n int) (split, num.Arith) {
	cut, err := chooseCut(a.Complex(s), a.Complex(x), n, a.Prec)
	if err != nil {
		return split{regular: num.Repeat(num.Fail(err), n), start: x}, a
	}
	a = a.WithPrec(cut.prec)
	s, x = a.Round(s), a.Round(x)
	y := a.Add(x, integer(cut.terms))
	leading := powerJet(a, y, a.Sub(integer(1), s), n)

	z := split{regular: constantJet(num.Exact{}, n), start: y}
	if cut.corrections > 0 {
		z.residue = leading
		z.regular = leading.times(a, corrections(a, s, y, cut.corrections, n))
	}
	exponent := a.Neg(s)
	for k := cut.terms - 1; k >= 0; k-- {
		z.regular = z.regular.plus(a, powerJet(a, a.Add(x, integer(k)), exponent, n))
	}
	bound, reach := remainder(a.Complex(s), a.Complex(y), cut.corrections, n > 1)
	z.regular = z.regular.widened(a, bound.MulUp(num.Norm(leading[0])), reach, num.IsComplex(s) || num.IsComplex(x))
	return z, a
}

// corrections returns 1/(2y) + Σ_{j=1..m} B_2j/(2j)! (s)_(2j-1) y^-2j. With
// w = (2πy)^-2 the sum is 2ws·h_1, where h_j = ζ(2j) - (s+2j-1)(s+2j) w h_(j+1).
func corrections(a num.Arith, s, y num.Number, m, n int) jet {
	zetas := evenZeta(m, a.Prec)
	first := a.Scale(a.Inv(y), -1)
	w := a.Sqr(a.Quo(first, a.Pi()))
	minusW := a.Neg(w)
	h := constantJet(zetas[m-1], n)
	for j := m - 1; j >= 1; j-- {
		h = h.timesLinear(a, a.Add(s, integer(2*j-1))).timesLinear(a, a.Add(s, integer(2*j))).scaled(a, minusW)
		h[0] = a.Add(h[0], zetas[j-1])
	}
	h = h.timesLinear(a, s).scaled(a, a.Scale(w, 1))
	h[0] = a.Add(h[0], first)
	return h
}

// boundPrec is the precision of the balls that only feed an error bound.
const boundPrec = 30

// remainder bounds the error of eulerMaclaurin after m corrections, as a multiple
// of |y^(1-s)|: at s itself, or on the disc of radius 1/reach about it.
//
// Let Re y > 0, |y| >= 1, and U_m = |(s)_2m| (2π|y|)^-2m |y^(1-s)| exp|Im s · arg y|.
//
//   - For m >= 1 the error is ∫ B̃_2m(t)/(2m)! (s)_2m (y+t)^(-s-2m) dt over t > 0.
//     Here |B̃_2m|/(2m)! <= 3.3 (2π)^-2m and |y+t| >= max(|y|, t), so it is at most
//     6.6 U_m once Re s + 2m >= 2.
//   - For m = 0 and Re s >= 2 the omitted series is at most (1/|y| + 2) U_0.
//   - If m >= 1 and Re s + 2m < 2 but |s| + 3 <= 4|y|, go on until the first case
//     applies. Each step adds a term below 0.34 U_m and has U_(m+1) <= 0.41 U_m, so
//     the total is again below 6.6 U_m.
//
// On a disc of radius ρ <= 1/|log y|, each |s+i| grows by at most ρ and the last
// two factors of U_m by at most e each: 6.6 e² < 49.
func remainder(s, y bignum.Complex, m int, disc bool) (bound, reach bignum.Mag) {
	unit := bignum.MagPow2(0)
	size := y.AbsLower()
	if !y.Re.IsPositive() || size.Cmp(unit) < 0 {
		return bignum.MagInf(), unit
	}
	var radius bignum.Mag
	bound, reach = bignum.MagFloat(6.6), unit
	if disc {
		bound, reach = bignum.MagFloat(49), y.Log(boundPrec).AbsUpper().Max(unit)
		radius = unit.QuoUp(reach)
	}
	converges := radius.Ball().LessEq(bignum.AddInt(s.Re, int64(2*m-2), boundPrec))
	far := m > 0 && s.AbsUpper().AddUp(bignum.MagPow2(2)).Cmp(size.Scale(2)) <= 0
	if !converges && !far {
		return bignum.MagInf(), unit
	}
	if !s.IsReal() && !y.IsReal() {
		turn := bignum.Mul(s.Im, y.Arg(boundPrec), boundPrec).AbsUpper()
		bound = bound.MulUp(bignum.Exp(turn.Ball(), boundPrec).AbsUpper())
	}
	step := bignum.MagFloat(0.15916).QuoUp(size) // 1/(2π) < 0.15916
	for i := range 2 * m {
		factor := bignum.Complex{Re: bignum.AddInt(s.Re, int64(i), boundPrec), Im: s.Im}
		bound = bound.MulUp(factor.AbsUpper().AddUp(radius)).MulUp(step)
	}
	return bound, reach
}
