package wishart

import (
	"testing"

	"specverify/asymptotics"
	"specverify/bignum/num"
)

// With a low goal at a high precision the error of the Gauss rules is nearly all of the radius.
func TestACoarseContourEnclosesARidge(t *testing.T) {
	eta, law := num.Ratio(1, 10), asymptotics.Continuous{Nu: num.Ratio(3, 2), Kappa: one}
	h := asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Quo(x, a.Add(x, eta)) }}
	for _, sigma2 := range []num.Exact{zero, one} {
		s, a, err := Model{Spectrum: law, N: num.Int(20), Sigma2: sigma2}.open(t.Context(), num.At(128))
		if err != nil {
			t.Fatal(err)
		}
		want, err := s.ridgeSquare(a, eta)
		if err != nil {
			t.Fatal(err)
		}
		for goal := uint(2); goal <= 20; goal++ {
			got, err := s.contourSquare(a, h, goal)
			if err != nil {
				t.Fatal(err)
			}
			if ball := a.Ball(got); !ball.Contains(a.Ball(want)) || ball.AccurateBits() < int(goal)-8 {
				t.Errorf("with noise %v and a goal of %d bits: %v against %v", sigma2, goal, got, want)
			}
		}
	}
}
