package special

import "specverify/bignum"

// Stirling's series is summed at the midpoint of a narrow ball, since the radius would not cancel
// between the series and the shift. These bounds then add what the radius is worth.

// inverseSquares bounds ∫ |z+t|^-2 dt over t > 0, and the greatest value of the integrand.
// They are at most 1/d and 1/d² if Re z >= d > 0, and at most π/d and 1/d² if |Im z| >= d.
//
// As ψ(z) - log z = Σ_k ∫_0^1 (1/(z+k+t) - 1/(z+k)) dt, the integral bounds |ψ(z) - log z|.
// As the integrand has one peak, the sum of both bounds |ψ'(z)| <= Σ_k |z+k|^-2.
func inverseSquares(z bignum.Complex) (integral, peak bignum.Mag) {
	d, weight := z.Im.AbsLower(), bignum.MagFloat(3.1416)
	if z.Re.IsPositive() && z.Re.AbsLower().Cmp(d) >= 0 {
		d, weight = z.Re.AbsLower(), bignum.MagPow2(0)
	}
	inverse := bignum.MagPow2(0).QuoUp(d)
	return weight.MulUp(inverse), inverse.MulUp(inverse)
}

// logGammaSpread bounds how far log Γ moves from its value at the midpoint of a narrow z.
// If e is the exponent of |z|, then |log z| <= |e| + 1 + |arg z|.
func logGammaSpread(z bignum.Complex) bignum.Mag {
	if z.IsExact() {
		return bignum.Mag{}
	}
	e := z.AbsUpper().Ball().Exponent()
	log := max(e, -e) + 1
	if !z.IsReal() {
		log += 4
	}
	integral, _ := inverseSquares(z)
	return bignum.MagFloat(float64(log)).AddUp(integral).MulUp(z.Rad())
}

// digammaSpread is the same for ψ.
func digammaSpread(z bignum.Complex) bignum.Mag {
	if z.IsExact() {
		return bignum.Mag{}
	}
	integral, peak := inverseSquares(z)
	return integral.AddUp(peak).MulUp(z.Rad())
}
