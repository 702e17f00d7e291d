package bignum

import (
	"math/bits"

	"specverify/bignum/internal/limb"
)

// The formulas here keep the two parts apart, so that a part which is tiny beside
// the other still has its own relative accuracy.

// Sqrt returns the principal square root of z.
func (z Complex) Sqrt(prec uint) Complex {
	switch {
	case z.meetsCut():
		return indeterminateComplex()
	case z.IsReal() && z.Re.neg():
		return newComplex(Ball{}, Sqrt(z.Re.Neg(), prec))
	case z.IsReal():
		return newComplex(Sqrt(z.Re, prec), Ball{})
	case z.isWide():
		return z.sqrtWide()
	}
	work := prec + 4
	larger := Sqrt(Add(z.Abs(work), z.Re.negIf(z.Re.neg()), work).Scale(-1), work)
	smaller := Quo(z.Im, larger, prec).Scale(-1)
	if z.Re.neg() {
		return newComplex(smaller.negIf(z.Im.neg()), larger.Round(prec).negIf(z.Im.neg()))
	}
	return newComplex(larger.Round(prec), smaller)
}

// sqrtWide uses corners: the real part of the root rises with Re z and |Im z|,
// and the size of the imaginary part falls with Re z and rises with |Im z|.
func (z Complex) sqrtWide() Complex {
	left, right := z.Re.ends()
	root := func(x Ball, y Mag) Complex { return Complex{x, y.Ball()}.Sqrt(roughPrec) }
	im, least := z.Im.span(), z.Im.AbsLower()
	most := im.far.Max(im.near)
	re := span{near: root(left, least).Re.AbsLower(), far: root(right, most).Re.AbsUpper()}
	if im.far = root(left, im.far).Im.AbsUpper(); im.straddles {
		im.near = root(left, im.near).Im.AbsUpper()
	} else {
		im.near = root(right, im.near).Im.AbsLower()
	}
	return newComplex(re.ball(), im.ball())
}

// Exp returns e^z.
func (z Complex) Exp(prec uint) Complex {
	sin, cos := SinCos(z.Im, prec+2)
	return Complex{cos, sin}.MulReal(Exp(z.Re, prec+2), prec)
}

// Expm1 returns e^z - 1. Near 0 its real part is expm1(x)·cos y - 2sin²(y/2).
func (z Complex) Expm1(prec uint) Complex {
	work := prec + 4
	if z.IsReal() {
		return newComplex(Expm1(z.Re, prec), Ball{})
	}
	if !z.Re.AbsUpper().below(-1) || z.Im.isBroad() && !z.Im.AbsUpper().below(-1) {
		return z.Exp(work).Sub(Complex{Re: one}, prec)
	}
	e := Expm1(z.Re, work)
	sin, cos := SinCos(z.Im.Scale(-1), work)
	versine := Sqr(sin, work).Scale(1)
	re := Sub(Mul(e, Sub(one, versine, work), work), versine, prec)
	return newComplex(re, Mul(Add(e, one, work), Mul(sin, cos, work), prec).Scale(1))
}

// Log returns the principal logarithm of z.
func (z Complex) Log(prec uint) Complex { return newComplex(z.logAbs(prec), z.Arg(prec)) }

// logAbs returns log|z|. Near the unit circle it is log1p((x-1)(x+1) + y²)/2, for
// the larger part x.
func (z Complex) logAbs(prec uint) Ball {
	x, y := z.Re.Abs(), z.Im.Abs()
	if x.mid().cmp(y.mid()) < 0 {
		x, y = y, x
	}
	if y.IsZero() {
		return Log(x, prec)
	}
	work := prec + 8
	log := Log(z.norm(work), prec)
	if log.IsFinite() && log.AbsUpper().below(-6) && !z.isWide() {
		below, above := Sub(x, one, work), Add(x, one, work)
		log = Log1p(mulAdd(nil, below, above, y, y, work), prec)
	}
	return log.Scale(-1)
}

// Log1p returns log(1+z). Near 0 its real part is log1p(x(2+x) + y²)/2.
func (z Complex) Log1p(prec uint) Complex {
	work := prec + 4
	shifted := Complex{Add(z.Re, one, work), z.Im}
	switch {
	case z.IsReal() && shifted.Re.IsPositive():
		return Complex{Re: Log1p(z.Re, prec)}
	case !z.AbsUpper().below(-2):
		return shifted.Log(prec)
	}
	excess := Add(Mul(z.Re, AddInt(z.Re, 2, work), work), Sqr(z.Im, work), work)
	return newComplex(Log1p(excess, prec).Scale(-1), shifted.Arg(prec))
}

// Pow returns the principal power z^w. z may be exactly 0 if Re w > 0, and
// anything if w is exactly a non-negative integer.
func (z Complex) Pow(w Complex, prec uint) Complex {
	switch {
	case w.IsReal():
		return z.PowReal(w.Re, prec)
	case z.IsZero() && w.Re.IsPositive() && w.IsFinite():
		return z
	}
	return z.powByLog(w, prec)
}

// PowReal returns the principal power z^y.
func (z Complex) PowReal(y Ball, prec uint) Complex {
	if n, ok := y.Int64(); ok {
		return z.PowInt(n, prec)
	}
	work := prec + 8
	switch n, half := y.Scale(1).Int64(); {
	case z.IsReal() && (z.Re.IsNonNegative() || y.IsInteger()):
		return newComplex(Pow(z.Re, y, prec), Ball{})
	case z.IsReal() && z.Re.IsNegative():
		sin, cos := SinCosPi(y, work)
		return Complex{cos, sin}.MulReal(Pow(z.Re.Neg(), y, work), prec)
	case half && absInt(n) < 64 && (n == 1 || !z.isWide()):
		return z.Sqrt(work).PowInt(n, prec)
	}
	return z.powByLog(Complex{Re: y}, prec)
}

// powByLog returns exp(w·log z), with room for the bits of the product before the point.
func (z Complex) powByLog(w Complex, prec uint) Complex {
	size := absInt(max(z.Re.AbsUpper().exp, z.Im.AbsUpper().exp))
	work := prec + uint(max(0, min(max(w.Re.exp, w.Im.exp), limb.Bits))) + uint(bits.Len64(size+4))
	log := z.Log(work)
	if w.IsReal() {
		return log.MulReal(w.Re, work).Exp(prec)
	}
	return log.Mul(w, work).Exp(prec)
}

// Sin returns sin x·cosh y + i·cos x·sinh y.
func (z Complex) Sin(prec uint) Complex {
	sin, cos := SinCos(z.Re, prec+2)
	sinh, cosh := sinhCosh(z.Im, prec+2)
	return newComplex(Mul(sin, cosh, prec), Mul(cos, sinh, prec))
}

// Cos returns cos x·cosh y - i·sin x·sinh y.
func (z Complex) Cos(prec uint) Complex {
	sin, cos := SinCos(z.Re, prec+2)
	sinh, cosh := sinhCosh(z.Im, prec+2)
	return newComplex(Mul(cos, cosh, prec), Mul(sin, sinh, prec).Neg())
}

// Sinh returns the hyperbolic sine of z.
func (z Complex) Sinh(prec uint) Complex { return z.MulI().Sin(prec).MulI().Neg() }

// Cosh returns the hyperbolic cosine of z.
func (z Complex) Cosh(prec uint) Complex { return z.MulI().Cos(prec) }

// Tanh returns the hyperbolic tangent of z.
func (z Complex) Tanh(prec uint) Complex { return z.MulI().Tan(prec).MulI().Neg() }

// Tan returns the tangent of z.
func (z Complex) Tan(prec uint) Complex {
	if z.IsReal() {
		return newComplex(Tan(z.Re, prec), Ball{})
	}
	sin, cos := SinCos(z.Re, prec+6)
	return tangent(sin, cos, z.Im, prec)
}

// Cot returns the cotangent of z, which is tan(π/2 - z).
func (z Complex) Cot(prec uint) Complex {
	if z.IsReal() {
		return newComplex(Cot(z.Re, prec), Ball{})
	}
	sin, cos := SinCos(z.Re, prec+6)
	return tangent(cos, sin, z.Im.Neg(), prec)
}

// tangent returns tan(x+iy) = (sin x·cos x·S + iT) / (cos² x·S + T²), with
// T = tanh y and S = 1/cosh² y. Nothing cancels, and nothing grows with y.
func tangent(sin, cos, y Ball, prec uint) Complex {
	work := prec + 6
	tanh, sech := Tanh(y, work), sechSquared(y.Abs(), work)
	denominator := Add(Mul(Sqr(cos, work), sech, work), Sqr(tanh, work), work)
	if y.isBroad() {
		denominator = Intersect(denominator, Sub(one, Mul(Sqr(sin, work), sech, work), work), work)
	}
	return Complex{Mul(Mul(sin, cos, work), sech, work), tanh}.QuoReal(denominator, prec)
}

// sechSquared returns 1/cosh² y = 4e/(1+e)², with e = exp(-2y), for y >= 0.
func sechSquared(y Ball, prec uint) Ball {
	if y.IsFinite() && y.isBroad() {
		return byEnds(y, prec, sechSquared)
	}
	e := Exp(y.Scale(1).Neg(), prec)
	return Quo(e.Scale(2), Sqr(Add(e, one, prec), prec), prec)
}

// Sinc returns sin(z)/z, which is 1 at 0.
//
// Error bound: sinc z is the mean of cos(tz) over 0 < t < 1, so it is at most cosh(Im z).
func (z Complex) Sinc(prec uint) Complex {
	size := z.AbsUpper()
	switch {
	case !z.IsFinite():
		return indeterminateComplex()
	case z.IsReal():
		return newComplex(Sinc(z.Re, prec), Ball{})
	case size.below(-wideBits-int64(prec)/32) || size.below(1) && z.isWide():
		return z.sincTaylor(prec)
	}
	quotient := z.Sin(prec+4).Quo(z, prec)
	if z.isWide() {
		bound := aroundZero(Cosh(z.Im, roughPrec).AbsUpper())
		return newComplex(Intersect(quotient.Re, bound, prec), Intersect(quotient.Im, bound, prec))
	}
	return quotient
}

// sincTaylor sums the series for |z| < 2, where the tail is at most twice its first term.
func (z Complex) sincTaylor(prec uint) Complex {
	work := prec + 8
	square := z.Sqr(work).Neg()
	sum, term := Complex{Re: one}, Complex{Re: one}
	enough := square.AbsUpper().Scale(-int64(work)).Max(square.Rad().Scale(-wideBits))
	for k := int64(2); ; k += 2 {
		term = term.Mul(square, work).QuoReal(Int(k*(k+1)), work)
		if size := term.AbsUpper(); size.Cmp(enough) <= 0 || size.below(-MaxExponent/2) {
			return sum.Widen(size.Scale(1)).Round(prec)
		}
		sum = sum.Add(term, work)
	}
}

// Atan returns the principal arctangent of z, (i/2)(log(1-iz) - log(1+iz)). Its
// cuts run from ±i outward along the imaginary axis.
func (z Complex) Atan(prec uint) Complex {
	if z.IsReal() {
		return newComplex(Atan(z.Re, prec), Ball{})
	}
	work := prec + 4
	minus := Complex{Add(one, z.Im, work), z.Re.Neg()} // 1 - iz
	plus := Complex{Sub(one, z.Im, work), z.Re}        // 1 + iz
	// The real part is half the argument of 1 - |z|² + 2ix, and odd in z on the cuts too.
	twice := Complex{mulAdd(nil, minus.Re, plus.Re, minus.Im, plus.Im, work), z.Re.Scale(1)}
	if z.Re.isWide() || z.Im.isWide() {
		twice.Re = Intersect(twice.Re, Sub(one, z.norm(work), work), work)
	}
	re := twice.Arg(prec).negIf(z.Re.IsZero() && z.Im.neg()).Scale(-1)
	// The imaginary part is odd in y, and for y >= 0 is log1p(4y/|1+iz|²)/4.
	nearer := plus
	if z.Im.neg() {
		nearer = minus
	}
	im := Log1p(Quo(z.Im.negIf(z.Im.neg()).Scale(2), nearer.norm(work), work), prec).negIf(z.Im.neg()).Scale(-2)
	if z.isWide() {
		im = Intersect(im, Sub(minus.logAbs(work), plus.logAbs(work), prec).Scale(-1), prec)
	}
	return newComplex(re, im)
}
