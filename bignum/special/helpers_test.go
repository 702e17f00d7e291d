package special

import (
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A sampler draws seeded arguments, edge values among them.
type sampler struct{ *rand.Rand }

// trials runs check on n samples, and on more in a thorough run.
func trials(t *testing.T, n int, check func(r sampler)) {
	t.Helper()
	if os.Getenv("SPECVERIFY_THOROUGH") == "1" {
		n *= 10
	}
	r := sampler{rand.New(rand.NewPCG(7, uint64(n)))}
	for i := 0; i < n && !t.Failed(); i++ {
		check(r)
	}
}

func (r sampler) arith() num.Arith { return num.At(uint(20 * math.Pow(40, r.Float64()))) }

// between returns a rational in (lo, hi), often with a small denominator.
func (r sampler) between(lo, hi float64) num.Exact {
	for {
		den := []float64{1, 2, 32, 100, 1e6 + 3, 1e9}[r.IntN(6)]
		if top := math.Round((lo + (hi-lo)*r.Float64()) * den); lo*den < top && top < hi*den {
			return num.Ratio(int64(top), int64(den))
		}
	}
}

// positive returns a rational that is mostly moderate, and sometimes tiny or huge.
func (r sampler) positive() num.Exact {
	switch r.IntN(8) {
	case 0:
		return r.between(1, 10).Mul(powerOfTen(r.IntN(81) - 40))
	case 1:
		return r.between(0, 2000)
	case 2, 3:
		return r.between(0, 40)
	}
	return r.between(0, 2)
}

// exponent returns an s > lo other than 1.
func (r sampler) exponent(lo float64) num.Exact {
	for {
		s := r.between(lo, []float64{2, 5, 12, 60, 3000}[r.IntN(5)])
		if r.IntN(12) == 0 {
			s = r.between(lo, 4).Floor().Add(powerOfTen(-r.IntN(30)))
		}
		if s != one {
			return s
		}
	}
}

// interval returns a ball about centre with a radius up to reach, and an exact point of it, often an end.
func (r sampler) interval(centre num.Exact, reach float64) (ball, point bignum.Ball) {
	radius := bignum.MagFloat(reach * math.Pow(r.Float64(), 4))
	mid := num.At(64).Ball(centre).Mid()
	place := bignum.FromFloat(max(-1, min(1, 4*r.Float64()-2)))
	return mid.Widen(radius), bignum.Add(mid, bignum.Mul(place, radius.Ball(), 1000), 1000)
}

func powerOfTen(e int) num.Exact {
	power := num.FromBigInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(e, -e))), nil))
	if e < 0 {
		return one.Quo(power)
	}
	return power
}

func decimal(text string) num.Exact {
	q, _ := new(big.Rat).SetString(text)
	return num.FromRat(q)
}

// agree fails unless got overlaps want and both are accurate to the given bits, if those are positive.
func agree(t *testing.T, got, want num.Number, bits int, context ...any) {
	t.Helper()
	a := num.At(8000)
	g, w := a.Complex(got), a.Complex(want)
	switch {
	case !got.IsFinite() || !want.IsFinite() || !g.Overlaps(w):
		t.Errorf("%v: got %v, want %v", context, got, want)
	case bits > 0 && min(g.AccurateBits(), w.AccurateBits()) < bits:
		t.Errorf("%v: %d and %d accurate bits, want %d", context, g.AccurateBits(), w.AccurateBits(), bits)
	}
}

// generalHurwitz takes the route on plain balls, whatever the arguments.
func generalHurwitz(a num.Arith, s, x num.Number, n int) jet {
	return eulerMaclaurin(a, s, x, 1, n).zeta()[0]
}
