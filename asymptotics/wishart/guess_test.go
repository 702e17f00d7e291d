package wishart

import (
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

func TestRoughFa(t *testing.T) {
	rng, a := rand.New(rand.NewPCG(1, 2)), num.At(64)
	for range 200 {
		e, x := -0.05-0.9*rng.Float64(), cmplx.Rect(3*rng.ExpFloat64()*rng.Float64(), -3*rng.Float64())
		want := a.Complex(special.Fa(a, bignum.FromFloat(e), bignum.FromComplex128(x))).Complex128()
		if got := roughFa(e, x); !(cmplx.Abs(got-want) < 1e-13*cmplx.Abs(want)) {
			t.Errorf("F_%v(%v) is guessed as %v, but is %v", e, x, got, want)
		}
	}
}
