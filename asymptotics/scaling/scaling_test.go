package scaling_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"specverify/asymptotics/scaling"
	"specverify/bignum"
	"specverify/bignum/num"
)

func ExampleModel_Rate() {
	model := scaling.Model{Nu: num.Ratio(3, 2), Kappa: num.Int(5), Noisy: true}
	rate, _ := model.Rate(scaling.KRR)
	loss, _ := model.Loss(scaling.KRR, rate.Where[0].From)
	fmt.Println("rate", rate.Value, "at the ridge scale", rate.Where, "localized at", loss.Where)
	// Output: rate 3/4 at the ridge scale {3/8} localized at {0, 3/8}
}

// ramp returns u -> max(slope·u, 0), cut off at top.
func ramp(slope, top num.Exact) num.Func {
	return func(a num.Arith, u num.Number) num.Number { return a.Min(a.Max(a.Mul(slope, u), num.Int(0)), top) }
}

// Rate maximises over all s₀ at once, Loss takes one s₀: no s₀ may beat the Rate, and only its own may reach it.
func TestRateIsTheMaximumOfLoss(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	fraction := func() num.Exact { return num.Ratio(1+r.Int64N(24), 4) }
	for range 60 {
		m := scaling.Model{Nu: fraction().Add(num.Int(1)), Kappa: fraction().Add(fraction()), Noisy: r.IntN(2) == 0}
		custom := scaling.Custom(ramp(fraction(), fraction()), ramp(fraction().Neg(), fraction()))
		for i, family := range []scaling.Family{scaling.KRR, scaling.GF, scaling.Cutoff, scaling.Optimal, custom} {
			rate, err := m.Rate(family)
			if err != nil {
				t.Fatal(err)
			}
			scales := []num.Exact{rate.Where[0].From, rate.Where[0].To}
			for k := range int64(13) {
				scales = append(scales, m.Nu.Mul(num.Ratio(k, 12)))
			}
			for _, s0 := range scales {
				loss, err := m.Loss(family, s0)
				if order := loss.Value.Cmp(rate.Value); err != nil || order > 0 || (order == 0) != rate.Where.Contains(s0) {
					t.Fatalf("%+v, family %d: the loss at %v is %v (%v), the rate %v", m, i, s0, loss, err, rate)
				}
				meets, _ := m.MeetsOptimalConditions(family, s0)
				if best := m.Kappa.Quo(m.Kappa.Add(num.Int(1))); m.Noisy && meets != (loss.Value.Cmp(best) == 0) {
					t.Fatalf("%+v, family %d at %v: Proposition 4 says %t, but the scale is %v", m, i, s0, meets, loss.Value)
				}
			}
		}
	}
}

func TestTraceFindsThePieces(t *testing.T) {
	f := func(a num.Arith, s num.Number) num.Number {
		return a.Abs(a.Sub(a.Abs(a.Sub(a.Mul(s, num.Int(3)), num.Int(1))), a.Max(s, num.Ratio(1, 7))))
	}
	traced, err := scaling.Trace(f, scaling.Interval{From: num.Int(-1), To: num.Int(2)})
	if err != nil {
		t.Fatal(err)
	}
	for k := range int64(127) {
		s := num.Ratio(k-42, 42)
		if got, finite := traced.At(s); !finite || got.String() != f(num.At(64), s).String() {
			t.Errorf("at %v: %v, want %v", s, got, f(num.At(64), s))
		}
	}
	for _, curved := range []num.Func{num.Arith.Sqr, num.Arith.Exp, func(a num.Arith, s num.Number) num.Number { return a.Mul(s, s) }} {
		if _, err := scaling.Trace(curved, scaling.Interval{To: num.Int(1)}); !errors.Is(err, bignum.ErrDomain) {
			t.Errorf("a curve gave %v", err)
		}
	}
}
