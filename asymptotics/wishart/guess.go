package wishart

import (
	"math"
	"math/cmplx"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A roughTransform gives T(x) and the derivative of x·T(x) in float64, or NaN.
type roughTransform func(x complex128) (value, slope complex128)

// roughOf returns nil for a population that has none.
func roughOf(p population) roughTransform {
	switch p := p.(type) {
	case continuous:
		share := num.At(roughBits).Ball(p.share).Float64()
		return func(x complex128) (value, slope complex128) {
			f := roughFa(-share, x)
			return complex(share, 0) * f, complex(share, 0) * (complex(1-share, 0)*f - 1/(1+x))
		}
	case patch:
		return p.rough
	}
	return nil
}

// roughSeries sums an expansion of T about a centre, within half its radius.
func roughSeries(f local, centre num.Number) roughTransform {
	a := num.At(roughBits)
	origin, radius := a.Complex(centre).Complex128(), complex(f.radius.Float64(), 0)
	scaled := make([]complex128, min(len(f.coeffs), roughBits))
	for k := range scaled {
		scaled[k] = a.Complex(a.Mul(f.coeffs[k], a.PowInt(f.radius.Ball(), int64(k)))).Complex128()
	}
	return func(x complex128) (value, slope complex128) {
		u := (x - origin) / radius
		if cmplx.Abs(u) > 0.5 {
			return cmplx.NaN(), cmplx.NaN()
		}
		for _, c := range slices.Backward(scaled) {
			value, slope = value*u+c, slope*u+value
		}
		return value, value + x*slope/radius
	}
}

// quickGuess tries Newton's method in float64, where the population allows. Like search it certifies
// nothing, and it gives up on all that is hard: extreme sizes, edges, and x near the cut but not near 0.
func (s *system) quickGuess(z, hint num.Number) (num.Number, bool) {
	const steps, converged, flat = 30, 1e-9, 1e-10
	transform := roughOf(s.population)
	if transform == nil {
		return nil, false
	}
	a := num.At(roughBits)
	goal, weight := a.Complex(z).Complex128(), complex(1/a.Ball(s.n).Float64(), 0)
	x := a.Complex(s.start(a, z, hint)).Complex128()
	for range steps {
		f, slope := transform(x)
		slope = weight*slope - 1
		step := (x*(weight*f-1) - goal) / slope
		if x -= step; imag(x) > 0 {
			x = cmplx.Conj(x)
		}
		switch size := cmplx.Abs(x); {
		case !(1e-100 < size && size < 1e100):
			return nil, false
		case cmplx.Abs(step) > converged*size*min(1, cmplx.Abs(slope)):
		case -imag(x) < flat*size && !num.IsComplex(z):
			return bignum.FromFloat(real(x)), real(slope) < 0
		default:
			return bignum.FromComplex128(x), -imag(x) > flat*size
		}
	}
	return nil, false
}

// roughFa returns F_e(x) for -1 < e < 0, or NaN. Near 0 it sums a series, and elsewhere Gauss's
// continued fraction for ₂F₁(1, 1+e; 2+e; -1/x).
func roughFa(e float64, x complex128) complex128 {
	const nats, maxTerms = 38, 400
	if size := cmplx.Abs(x); size < 0.7 {
		var sum complex128
		for k := math.Ceil(nats / -math.Log(size)); k >= 0; k-- {
			sum = complex(1/(e-k), 0) - x*sum
		}
		return sum - complex(math.Pi/math.Sin(math.Pi*e), 0)*cmplx.Pow(x, complex(e, 0))
	}
	w := 1 / x
	root := cmplx.Sqrt(1 + w)
	terms := math.Ceil(nats / -math.Log(cmplx.Abs((root-1)/(root+1))) / 2)
	if !(terms < maxTerms) {
		return cmplx.NaN()
	}
	rest := complex(1, 0)
	for k := terms; k >= 0; k-- {
		b := e + 2*k + 2
		rest = 1 + complex((k+1)*(k+1)/(b*(b+1)), 0)*w/rest
		rest = 1 + complex((e+k+1)*(e+k+1)/((b-1)*b), 0)*w/rest
	}
	return w / (complex(1+e, 0) * rest)
}
