package wishart

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// In the bulk of a continuous spectrum x runs along the cut, at a relative distance of about
// 1/N. Discs that avoid the cut would be that small, so there the transforms are continued through it.

// A sheet is z and v near an x just below the cut, continued from that side.
type sheet struct {
	*support
	law  continuous
	x    bignum.Complex
	z, v local
}

// crossCut gives z and v majorants that reach through the cut.
//
// Let t = -Re x and R = ¾·min(t, 1-t). Bend the path of ∫ w(λ)/(λ+x) dλ into the lower half of
// the circle |λ-t| = R. It stays R away from -x, so coefficient k >= 1 is at most
// R^(1-k)·∫ |w|/|λ+x|². On the straight parts 2|λ+x|² >= |λ-t-iR|², which gives twice a
// second moment. The half circle adds at most π·max|w|/R.
func (t *support) crossCut(law continuous, x bignum.Complex, z, v local) (sheet, bool) {
	a := t.a
	if !x.Re.IsNegative() || !bignum.Int(-1).Less(x.Re) {
		return sheet{}, false
	}
	radius := x.Re.AbsLower().Min(least(a.Add(x.Re, one))).MulDown(bignum.MagFloat(0.75))
	if !atMost(x.Im.AbsUpper().Scale(2), radius) {
		return sheet{}, false
	}
	deep, moduli := bignum.Complex{Re: x.Re, Im: radius.Ball().Neg()}, x.Re.Neg().Widen(radius)
	through := func(f, atDeep local, density num.Number) local {
		straight := atDeep.size.QuoUp(atDeep.radius).MulUp(radius).Scale(1)
		return local{f.coeffs, straight.AddUp(num.Norm(a.Mul(a.Pi(), density))), radius}
	}
	s := sheet{support: t, law: law, x: x}
	s.z = through(z, t.expand(a, zero, deep, 2), s.mapDensity(moduli))
	s.v = through(v, t.expandTransform(a, target, deep, 2), s.density(target, moduli))
	return s, true
}

// density returns w(λ), the density of the weights.
func (s sheet) density(of weights, lambda num.Number) num.Number {
	a := num.At(roughBits)
	return a.Mul(a.Pow(lambda, s.law.exponent(a, of)), s.law.share)
}

// mapDensity is the density of the weights λ²/N, whose transform is in z.
func (s sheet) mapDensity(lambda num.Number) num.Number {
	a := num.At(roughBits)
	return a.Quo(a.Mul(lambda, s.density(eigenvalues, lambda)), s.n)
}

// largestDisc returns a ρ for which the premises of [support.bounds] hold.
//
// A transform continued from below exceeds the one from above by 2πi·w(-y). So with
// divided differences on this sheet, z(x) = z(y) becomes x - y = 2πi·w_z(-y)/z[x,y],
// and v(x) - v(y) is v[x,y]·(x-y) + 2πi·w_v(-y). Nothing cancels in these.
func (s sheet) largestDisc() bignum.Mag {
	a := num.At(roughBits)
	gap, rise := s.x.Im.Scale(1), s.a.Complex(s.v.coeffs[0]).Im.Scale(1)
	near := func(y, value num.Number) bool { return withinHalf(a.Complex(a.Sub(y, value)).AbsUpper(), value) }
	return largestDisc(s.z.radius.Scale(-1), func(rho bignum.Mag) bool {
		both := rho.AddUp(gap.AbsUpper()) // the disc about x that holds y too
		slope := func(f local) num.Number { return a.Add(f.coeffs[1], disc(f.spread(1, both), true)) }
		pole, turn := s.x.Conj().Neg().Widen(rho), a.Scale(a.Pi(), 1)
		newGap := a.Quo(a.Mul(turn, s.mapDensity(pole)), slope(s.z))
		return withinHalf(s.z.spread(1, rho), s.z.coeffs[1]) && near(newGap, gap) &&
			near(a.Add(a.Mul(slope(s.v), newGap), a.Mul(turn, s.density(target, pole))), rise)
	})
}
