package bignum

// sinhCosh returns, for |x| < 1, (e + t)/2 and 1 + et/2, with e = expm1|x| and t = e/(1+e):
// nothing cancels.
func sinhCosh(x Ball, prec uint) (sinh, cosh Ball) {
	if x.IsFinite() && (x.isWide() || x.isBroad()) {
		return byEnds(x, prec, Sinh), byEnds(x.Abs(), prec, Cosh)
	}
	work := prec + 4
	if x.exp > 0 {
		e := Exp(x.Abs(), work).Scale(-1)
		t := Inv(e, work).Scale(-2)
		return Sub(e, t, prec).negIf(x.neg()), Add(e, t, prec)
	}
	e := Expm1(x.Abs(), work)
	t := Quo(e, Add(e, one, work), work)
	sinh = Add(e, t, work)
	return sinh.Round(prec).Scale(-1).negIf(x.neg()), Add(one, Mul(e, t, work).Scale(-1), prec)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x Ball, prec uint) Ball {
	sinh, _ := sinhCosh(x, prec)
	return sinh
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x Ball, prec uint) Ball {
	_, cosh := sinhCosh(x, prec)
	return cosh
}

// Tanh returns the hyperbolic tangent of x: -e/(2+e), with e = expm1(-2|x|).
func Tanh(x Ball, prec uint) Ball {
	if x.IsFinite() && (x.isWide() || x.isBroad()) {
		return withinUnit(byEnds(x, prec, Tanh), prec)
	}
	work := prec + 4
	e := Expm1(x.Abs().Neg().Scale(1), work)
	return Quo(e, AddInt(e, 2, work), prec).negIf(!x.neg())
}
