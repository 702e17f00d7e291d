package special

import "specverify/bignum"

// boundPrec is the precision of the balls that only feed an error bound.
const boundPrec = 30

// remainders bounds the error of Euler-Maclaurin summation from y on: at s itself, or
// on the disc of radius 1/reach about it.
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
// On a disc of radius ρ, each |s+i| grows by at most ρ, and the last two factors of U_m by at most
// exp(ρ|log y|) and exp(ρ|arg y|). If ρ <= 1/|log y|, that is e each: 6.6 e² < 49.
type remainders struct {
	s             bignum.Complex
	size          bignum.Mag // at most |y|
	radius, reach bignum.Mag
	rising        []bignum.Mag // |(s)_r|, times the constant factors
}

// newRemainders prepares the bounds that a cut needs, on a disc if there are derivatives in s.
func newRemainders(s, y bignum.Complex, c cut, disc bool) remainders {
	unit, last := bignum.MagPow2(0), c.longestProduct()
	r, factor := remainders{s: s, size: y.AbsLower(), reach: unit}, bignum.MagFloat(6.6)
	if c.largeDisc > 0 {
		log := y.Log(boundPrec)
		r.radius = bignum.MagFloat(c.largeDisc)
		r.reach = unit.QuoUp(r.radius)
		growth := log.AbsUpper().AddUp(log.Im.AbsUpper()).MulUp(r.radius)
		factor = factor.MulUp(bignum.Exp(growth.Ball(), boundPrec).AbsUpper())
	} else if disc {
		factor, r.reach = bignum.MagFloat(49), y.Log(boundPrec).AbsUpper().Max(unit)
		r.radius = unit.QuoUp(r.reach)
	}
	if !s.IsReal() && !y.IsReal() {
		turn := bignum.Mul(s.Im, y.Arg(boundPrec), boundPrec).AbsUpper()
		factor = factor.MulUp(bignum.Exp(turn.Ball(), boundPrec).AbsUpper())
	}
	if !y.Re.IsPositive() || r.size.Cmp(unit) < 0 {
		factor = bignum.MagInf()
	}
	r.rising = append(make([]bignum.Mag, 0, last+1), factor)
	var next bignum.Mag // at least |s+i|
	for i := range last {
		if next = next.AddUp(unit); i == 0 || !s.IsReal() || !s.Re.IsPositive() {
			next = bignum.Complex{Re: bignum.AddInt(s.Re, int64(i), boundPrec), Im: s.Im}.AbsUpper()
		}
		r.rising = append(r.rising, r.rising[i].MulUp(next.AddUp(r.radius)))
	}
	return r
}

// after bounds (s)_j times the error of ζ(s+j, x) after m corrections, as a multiple of |y^(1-s)|.
func (r remainders) after(j, m int) bignum.Mag {
	converges := r.radius.Ball().LessEq(bignum.AddInt(r.s.Re, int64(j+2*m-2), boundPrec))
	far := m > 0 && r.s.AbsUpper().AddUp(r.radius).AddUp(bignum.MagFloat(float64(j+3))).Cmp(r.size.Scale(2)) <= 0
	if !converges && !far {
		return bignum.MagInf()
	}
	inverse := bignum.MagPow2(0).QuoUp(r.size)
	step := inverse.MulUp(bignum.MagFloat(0.15916)) // above 1/(2π|y|)
	return r.rising[j+2*m].MulUp(inverse.PowUp(uint64(j))).MulUp(step.PowUp(uint64(2 * m)))
}
