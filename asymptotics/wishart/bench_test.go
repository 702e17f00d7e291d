package wishart_test

import (
	"math/big"
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/wishart"
	"specverify/bignum/num"
)

func BenchmarkLoss(b *testing.B) {
	nu, kappa := num.Ratio(3, 2), num.Ratio(3, 4)
	continuous := wishart.Model{Spectrum: asymptotics.Continuous{Nu: nu, Kappa: kappa}, N: num.Int(1000), Sigma2: num.Ratio(1, 10)}
	discrete := wishart.Model{Spectrum: asymptotics.Discrete{Nu: nu, Kappa: kappa}, N: num.Int(20), Sigma2: num.Ratio(1, 10)}
	for _, c := range []struct {
		name    string
		model   wishart.Model
		profile asymptotics.Profile
	}{
		{"krr", continuous, asymptotics.KRR{Eta: num.Ratio(1, 100)}},
		{"gf", continuous, asymptotics.GF{Time: num.Int(1000)}},
		{"heavyball", continuous, asymptotics.HeavyBall{Rate: num.Int(1), Momentum: num.Ratio(99, 100), Steps: big.NewInt(500)}},
		{"diverging", wishart.Model{Spectrum: asymptotics.Continuous{Nu: num.Int(2), Kappa: kappa}, N: num.Int(1)}, asymptotics.GD{Rate: num.Int(1), Steps: big.NewInt(100_000)}},
		{"cutoff", continuous, asymptotics.Cutoff{Threshold: num.Ratio(1, 100)}},
		{"optimal", continuous, asymptotics.Optimal{}},
		{"discrete-gf", discrete, asymptotics.GF{Time: num.Int(100)}},
		{"discrete-optimal", discrete, asymptotics.Optimal{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := c.model.Loss(b.Context(), num.At(110), c.profile); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkDiagonalConstant(b *testing.B) {
	for b.Loop() {
		limit := wishart.Limit{Nu: num.Int(2), Kappa: num.Ratio(1, 4)}
		if _, err := limit.DiagonalConstant(b.Context(), num.At(110), asymptotics.GF{Time: num.Int(1)}); err != nil {
			b.Fatal(err)
		}
	}
}
