package circle_test

import (
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/circle"
	"specverify/bignum/num"
)

func BenchmarkLoss(b *testing.B) {
	for _, c := range []struct {
		n    string
		prec uint
	}{{"2000", 190}, {"20000", 190}, {"1e6", 128}, {"1e12", 128}, {"1e100", 128}} {
		b.Run(c.n, func(b *testing.B) {
			m := model("1.37", "0.81", c.n, "1")
			for b.Loop() {
				if _, err := m.Loss(b.Context(), num.At(c.prec), asymptotics.GF{Time: num.Int(1e6)}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkConstant(b *testing.B) {
	limit := circle.Limit{Nu: parse("1.5"), Kappa: parse("0.25")}
	for b.Loop() {
		if _, err := limit.Constant(b.Context(), a, asymptotics.KRR{Eta: num.Int(8)}); err != nil {
			b.Fatal(err)
		}
	}
}
