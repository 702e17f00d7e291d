package bignum

import (
	"fmt"
	"math/bits"
)

// A Complex is a box in the complex plane. The zero value is exactly 0.
//
// Functions take their principal branch. A box that meets a cut gives an
// indeterminate result, so a finite one means analytic on the box. The exception
// is a box that lies exactly on the cut: it takes the value from above.
type Complex struct{ Re, Im Ball }

// FromComplex128 returns c exactly.
func FromComplex128(c complex128) Complex { return newComplex(FromFloat(real(c)), FromFloat(imag(c))) }

// newComplex makes both parts indeterminate if one is.
func newComplex(re, im Ball) Complex {
	if !re.IsFinite() || !im.IsFinite() {
		return indeterminateComplex()
	}
	return Complex{re, im}
}

func indeterminateComplex() Complex { return Complex{Indeterminate(), Indeterminate()} }

// Complex128 returns the midpoint, rounded.
func (z Complex) Complex128() complex128 { return complex(z.Re.Float64(), z.Im.Float64()) }

// String formats z for people, as [Ball.String] does.
func (z Complex) String() string { return fmt.Sprintf("(%v + %v*i)", z.Re, z.Im) }

// Neg returns -z.
func (z Complex) Neg() Complex { return Complex{z.Re.Neg(), z.Im.Neg()} }

// Conj returns the conjugate of z.
func (z Complex) Conj() Complex { return Complex{z.Re, z.Im.Neg()} }

// MulI returns i·z.
func (z Complex) MulI() Complex { return Complex{z.Im.Neg(), z.Re} }

// Mid returns the midpoint, exactly.
func (z Complex) Mid() Complex { return Complex{z.Re.Mid(), z.Im.Mid()} }

// Scale returns z·2^e.
func (z Complex) Scale(e int64) Complex { return newComplex(z.Re.Scale(e), z.Im.Scale(e)) }

// Widen adds r to the radius of both parts.
func (z Complex) Widen(r Mag) Complex { return Complex{z.Re.Widen(r), z.Im.Widen(r)} }

// Round rounds both parts, as [Ball.Round] does.
func (z Complex) Round(prec uint) Complex { return Complex{z.Re.Round(prec), z.Im.Round(prec)} }

func hypotUp(x, y Mag) Mag {
	if x.IsZero() || y.IsZero() {
		return x.Max(y)
	}
	return x.MulUp(x).AddUp(y.MulUp(y)).SqrtUp().Min(x.AddUp(y))
}

// AbsUpper returns an upper bound for |z|.
func (z Complex) AbsUpper() Mag { return hypotUp(z.Re.AbsUpper(), z.Im.AbsUpper()) }

// AbsLower returns a lower bound for |z|.
func (z Complex) AbsLower() Mag {
	if !z.IsFinite() {
		return Mag{}
	}
	x, y := z.Re.AbsLower(), z.Im.AbsLower()
	return x.MulDown(x).AddDown(y.MulDown(y)).SqrtDown().Max(x).Max(y)
}

// Rad returns the radius of a disc about the midpoint that contains z.
func (z Complex) Rad() Mag { return hypotUp(z.Re.rad(), z.Im.rad()) }

// IsFinite reports whether neither part is indeterminate.
func (z Complex) IsFinite() bool { return z.Re.IsFinite() && z.Im.IsFinite() }

// IsExact reports whether both parts are exact.
func (z Complex) IsExact() bool { return z.Re.IsExact() && z.Im.IsExact() }

// IsZero reports whether z is exactly 0.
func (z Complex) IsZero() bool { return z.Re.IsZero() && z.Im.IsZero() }

// IsReal reports whether the imaginary part is exactly 0.
func (z Complex) IsReal() bool { return z.Im.IsZero() }

// ContainsZero reports whether 0 is a point of z. An indeterminate box contains it.
func (z Complex) ContainsZero() bool {
	return z.Re.ContainsZero() && z.Im.ContainsZero() || !z.IsFinite()
}

// Contains reports whether every point of w is in z.
func (z Complex) Contains(w Complex) bool { return z.Re.Contains(w.Re) && z.Im.Contains(w.Im) }

// Overlaps reports whether z and w share a point.
func (z Complex) Overlaps(w Complex) bool { return z.Re.Overlaps(w.Re) && z.Im.Overlaps(w.Im) }

// AccurateBits compares the larger radius with the larger part, as [Ball.AccurateBits] does.
func (z Complex) AccurateBits() int {
	if !z.IsFinite() {
		return -ExactBits
	}
	return accurateBits(z.Re.mid().magDown().Max(z.Im.mid().magDown()), z.Re.rad().Max(z.Im.rad()))
}

func (z *Complex) isWide() bool {
	return (z.Re.isWide() || z.Im.isWide()) && z.AccurateBits() < wideBits
}

// Add returns z + w.
func (z Complex) Add(w Complex, prec uint) Complex {
	return newComplex(Add(z.Re, w.Re, prec), Add(z.Im, w.Im, prec))
}

// Sub returns z - w.
func (z Complex) Sub(w Complex, prec uint) Complex {
	return newComplex(Sub(z.Re, w.Re, prec), Sub(z.Im, w.Im, prec))
}

// Mul returns z·w.
func (z Complex) Mul(w Complex, prec uint) Complex {
	return newComplex(mulAdd(nil, z.Re, w.Re, z.Im.Neg(), w.Im, prec), mulAdd(nil, z.Re, w.Im, z.Im, w.Re, prec))
}

// MulReal returns z·x.
func (z Complex) MulReal(x Ball, prec uint) Complex {
	return newComplex(Mul(z.Re, x, prec), Mul(z.Im, x, prec))
}

// QuoReal returns z/x.
func (z Complex) QuoReal(x Ball, prec uint) Complex {
	return newComplex(Quo(z.Re, x, prec), Quo(z.Im, x, prec))
}

// Sqr returns z².
func (z Complex) Sqr(prec uint) Complex {
	im := Mul(z.Re, z.Im, prec).Scale(1)
	if z.isWide() {
		return newComplex(Sub(Sqr(z.Re, prec), Sqr(z.Im, prec), prec), im)
	}
	return newComplex(mulAdd(nil, z.Re, z.Re, z.Im, z.Im.Neg(), prec), im)
}

// norm returns |z|².
func (z *Complex) norm(prec uint) Ball {
	if z.Re.isWide() || z.Im.isWide() {
		return Add(Sqr(z.Re, prec), Sqr(z.Im, prec), prec)
	}
	return mulAdd(nil, z.Re, z.Re, z.Im, z.Im, prec)
}

// Abs returns |z|.
func (z Complex) Abs(prec uint) Ball {
	switch {
	case z.Im.IsZero():
		return z.Re.Abs()
	case z.Re.IsZero():
		return z.Im.Abs()
	}
	return Sqrt(z.norm(prec+2), prec)
}

// Arg returns the argument of z, in (-π, π].
func (z Complex) Arg(prec uint) Ball {
	if z.meetsCut() {
		return Indeterminate()
	}
	return Atan2(z.Im, z.Re, prec)
}

// meetsCut reports whether z has points both on the non-positive real axis and off it.
func (z *Complex) meetsCut() bool {
	return !z.IsFinite() || !z.Re.IsPositive() && z.Im.ContainsZero() && !z.IsReal()
}

// Inv returns 1/z.
func (z Complex) Inv(prec uint) Complex {
	switch {
	case z.ContainsZero():
		return indeterminateComplex()
	case z.IsReal():
		return Complex{Re: Inv(z.Re, prec)}
	case z.isWide():
		return newComplex(inversePart(z.Re, z.Im), inversePart(z.Im, z.Re).Neg())
	}
	return z.Conj().QuoReal(z.norm(prec+2), prec)
}

// inversePart returns the range of x/(x²+y²) on a box without the origin. For
// x > 0 it falls with |y|, and rises with x up to x = |y| and then falls.
func inversePart(x, y Ball) Ball {
	s, least, most := x.span(), y.AbsLower(), y.AbsUpper()
	largest := func(from, to Mag) Mag {
		t := least.Max(from).Min(to)
		if t.IsZero() {
			return t
		}
		return t.QuoUp(t.MulDown(t).AddDown(least.MulDown(least)))
	}
	if s.straddles {
		s.near, s.far = largest(Mag{}, s.near), largest(Mag{}, s.far)
		return s.ball()
	}
	smallest := func(t Mag) Mag { return t.QuoDown(t.MulUp(t).AddUp(most.MulUp(most))) }
	s.near, s.far = smallest(s.near).Min(smallest(s.far)), largest(s.near, s.far)
	return s.ball()
}

// Quo returns z/w.
func (z Complex) Quo(w Complex, prec uint) Complex {
	switch {
	case w.IsReal():
		return z.QuoReal(w.Re, prec)
	case w.isWide() || z.isWide():
		return z.Mul(w.Inv(prec), prec)
	}
	work := prec + 4
	var reBuf, imBuf scratch
	re := mulAdd(&reBuf, z.Re, w.Re, z.Im, w.Im, work)
	im := mulAdd(&imBuf, z.Im, w.Re, z.Re, w.Im.Neg(), work)
	norm := w.norm(work)
	return newComplex(Quo(re, norm, prec), Quo(im, norm, prec))
}

// PowInt returns z^n.
func (z Complex) PowInt(n int64, prec uint) Complex {
	k := absInt(n)
	length := bits.Len64(k)
	work := prec + 2*uint(length) + 4
	switch {
	case z.IsReal():
		return newComplex(PowInt(z.Re, n, prec), Ball{})
	case !z.IsFinite():
		return indeterminateComplex()
	case n == 0:
		return Complex{Re: one}
	case k > 2 && z.AccurateBits() < wideBits+2*length: // boxes grow at each product; polar form does not
		return z.powIntPolar(n, prec)
	}
	if n == -1 {
		return z.Inv(prec)
	}
	power := z
	for i := length - 2; i >= 0; i-- {
		if power = power.Sqr(work); k>>i&1 != 0 {
			power = power.Mul(z, work)
		}
	}
	if n > 0 {
		return power.Round(prec)
	}
	if power = power.Inv(prec); !power.IsFinite() && n < -1 {
		return z.powIntPolar(n, prec)
	}
	return power
}

func (z Complex) powIntPolar(n int64, prec uint) Complex {
	if z.ContainsZero() {
		if n < 0 {
			return indeterminateComplex()
		}
		return Complex{}.Widen(PowInt(z.AbsUpper().Ball(), n, roughPrec).AbsUpper())
	}
	flip := z.Re.neg() // away from the cut
	if flip {
		z = z.Neg()
	}
	power := z.powByLog(Complex{Re: Int(n)}, prec)
	if flip && n&1 != 0 {
		return power.Neg()
	}
	return power
}
