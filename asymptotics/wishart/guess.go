package wishart

import (
	"math"
	"math/cmplx"

	"specverify/bignum"
	"specverify/bignum/num"
)

// quickGuess tries Newton's method in float64, for a continuous spectrum. Like search it certifies
// nothing, and it gives up on all that is hard: extreme sizes, edges, and x near the cut but not near 0.
func (s *system) quickGuess(z, hint num.Number) (num.Number, bool) {
	const steps, converged, flat = 30, 1e-9, 1e-10
	law, ok := s.population.(continuous)
	if !ok {
		return nil, false
	}
	a := num.At(roughBits)
	share, goal := a.Ball(law.share).Float64(), a.Complex(z).Complex128()
	weight := complex(share/a.Ball(s.n).Float64(), 0)
	x := a.Complex(s.start(a, z, hint)).Complex128()
	for range steps {
		f := roughFa(-share, x)
		slope := weight*(complex(1-share, 0)*f-1/(1+x)) - 1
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
