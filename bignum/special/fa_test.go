package special_test

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/bignum/special"
)

func ExampleFa() {
	a := num.At(128)
	fmt.Println(a.Ball(special.Fa(a, num.Ratio(1, 2), num.Int(1))).Decimal(20)) // 2 - π/2
	// Output: 0.42920367320510338077
}

// faSample favours integer exponents and their neighbours, and x near 0, -1, the cut and the unit circle.
func faSample(r *rand.Rand) (exponent num.Exact, x num.Number) {
	whole := num.Int([]int64{0, 0, 1, 2, 7, 300}[r.IntN(6)])
	exponent = whole.Add([]num.Exact{{}, num.Ratio(1, 1e18), num.Ratio(-1, 1e9), num.Ratio(1, 2), num.Ratio(-r.Int64N(1000), 1000)}[r.IntN(5)])
	size := math.Pow(10, -12*r.Float64()*r.Float64())
	angle := []float64{0, math.Pi - 1e-12, 1e-9 - math.Pi, 6 * (r.Float64() - 0.5)}[r.IntN(4)]
	step := cmplx.Rect(size, angle)
	z := []complex128{step, 1 / step, -1 - step, step / complex(size, 0)}[r.IntN(4)]
	if imag(z) == 0 {
		return exponent, bignum.FromFloat(real(z))
	}
	return exponent, bignum.FromComplex128(z)
}

// F_(a+1) = 1/(a+1) - x·F_a ties together values that come from different moments, and often from different expansions.
func TestFaRecurrenceAndTightness(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 600 {
		exponent, x := faSample(r)
		a := num.At(uint(20 + r.IntN(400)))
		fine, next := a.More(300), exponent.Add(num.Int(1))
		got := a.Complex(special.Fa(a, next, x))
		want := fine.Complex(fine.Sub(fine.Inv(next), fine.Mul(x, special.Fa(fine, exponent, x))))
		if !want.IsFinite() || !got.Overlaps(want) || got.AccurateBits() < int(a.Prec)-16 {
			t.Errorf("F(%v, %v) at %d bits = %v, want %v", next, x, a.Prec, got, want)
		}
	}
}

// Quadrature of the definition is the second route, for derivatives in both arguments too.
func TestFaAgainstQuadrature(t *testing.T) {
	a := num.At(80)
	for _, exponent := range []num.Exact{num.Ratio(-3, 4), {}, num.Int(2), num.Ratio(7, 3)} {
		for _, z := range []complex128{0.001, 3, -1.001, -0.5 + 0.8i, -0.3 - 0.05i, -1 + 0.002i} {
			x := bignum.FromComplex128(z)
			space := series.NewSpace(2, 2)
			got := space.Coefficients(special.Fa(a, space.Variable(0, exponent), space.Variable(1, x)))
			for i, m := range space.Monomials() {
				j, k := int64(m.Powers[0]), int64(m.Powers[1])
				want, err := calculus.Integral(t.Context(), a.WithPrec(50), func(a num.Arith, u num.Number) num.Number {
					weight := a.Quo(a.Mul(a.Pow(u, exponent), a.PowInt(a.Log(u), j)), num.Int(max(j, 1)))
					return a.Neg(a.Mul(weight, a.PowInt(a.Neg(a.Add(u, x)), -k-1)))
				}, num.Int(0), num.Int(1))
				if err != nil || !a.Complex(got[i]).Overlaps(a.Complex(want)) || a.Complex(got[i]).AccurateBits() < 45 {
					t.Errorf("F(%v, %v), powers %v: %v, want %v (%v)", exponent, z, m.Powers, got[i], want, err)
				}
			}
		}
	}
}

func TestFaOnWideBalls(t *testing.T) {
	a, r := num.At(64), rand.New(rand.NewPCG(9, 10))
	finite := 0
	for range 600 {
		exponent, x := faSample(r)
		share := bignum.MagPow2(-4 - r.Int64N(30))
		gap := a.Min(num.Norm(x).Ball(), num.Norm(a.Add(x, num.Int(1))).Ball())
		wideX := a.Add(x, a.Mul(a.Hull(num.Int(0), share.Ball()), gap))
		wideExponent := a.Add(exponent, a.Hull(num.Int(0), a.Mul(share.Ball(), num.Int(r.Int64N(2)))))
		got := special.FaTaylor(wideExponent)(a, wideX, 3)
		for k, want := range special.FaTaylor(exponent)(a.More(100), x, 3) {
			if !a.Complex(got[k]).Overlaps(a.Complex(want)) {
				t.Errorf("F(%v, %v), coefficient %d: %v misses %v", wideExponent, wideX, k, got[k], want)
			}
		}
		if got[0].IsFinite() {
			finite++
		}
	}
	if finite < 500 {
		t.Errorf("only %d enclosures were finite", finite)
	}
}

func TestFaDomain(t *testing.T) {
	a, half := num.At(64), num.Ratio(1, 2)
	for _, c := range [][2]num.Number{{half, num.Int(0)}, {half, num.Int(-1)}, {half, a.Complexify(half.Neg())}, {num.Int(-1), half}} {
		if y := special.Fa(a, c[0], c[1]); !errors.Is(num.Err(y), bignum.ErrDomain) {
			t.Errorf("F(%v, %v) = %v", c[0], c[1], y)
		}
	}
	if y := special.Fa(a, half, a.Complex(half.Neg()).Widen(bignum.MagPow2(-40))); y.IsFinite() {
		t.Errorf("across the cut: %v", y)
	}
}

func BenchmarkFa(b *testing.B) {
	for _, z := range []complex128{0.01 + 0.02i, -0.5 + 0.8i, 3 + 1i} {
		for _, prec := range []uint{100, 333, 3322} {
			b.Run(fmt.Sprint(z, prec), func(b *testing.B) {
				a := num.At(prec)
				var x num.Number = bignum.FromComplex128(z).QuoReal(bignum.Ratio(999, 1000, prec), prec)
				for b.Loop() {
					special.Fa(a, num.Ratio(-100, 137), x)
				}
			})
		}
	}
}
