package asymptotics_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

var one = num.Int(1)

func ExampleKRR() {
	fmt.Println(asymptotics.KRR{Eta: num.Ratio(1, 10)}.At(num.At(64), num.Ratio(3, 10)))
	// Output: 3/4 1/4
}

// Both descents must enclose their recurrence, run step by step, on exact, wide and complex eigenvalues.
func TestDescentsFollowTheirRecurrence(t *testing.T) {
	a, slow, r := num.At(100), num.At(1500), rand.New(rand.NewPCG(5, 6))
	for range 400 {
		rate, steps := num.Ratio(1+r.Int64N(20), 10), r.Int64N(1+r.Int64N(300))
		momentum := num.Ratio(r.Int64N(10)*r.Int64N(2), 10)
		var profile asymptotics.Profile = asymptotics.HeavyBall{Rate: rate, Momentum: momentum, Steps: big.NewInt(steps)}
		if momentum.Sign() == 0 && r.IntN(2) == 0 {
			profile = asymptotics.GD{Rate: rate, Steps: big.NewInt(steps)}
		}
		point := a.Scale(num.Ratio(1+r.Int64N(99), 64), -r.Int64N(20)*r.Int64N(2))
		if r.IntN(3) == 0 {
			point = a.Mul(point, bignum.Complex{Re: bignum.Int(1), Im: bignum.FromFloat(0.125)})
		}
		var before, want num.Number = one, one
		for range steps {
			factor := slow.Round(slow.Sub(one.Add(momentum), slow.Mul(rate, point)))
			before, want = want, slow.Sub(slow.Mul(factor, want), slow.Mul(momentum, before))
		}
		wide := a.Add(point, num.Noise(point, bignum.MagPow2(-10), num.IsComplex(point)))
		for _, lambda := range []num.Number{point, a.Round(point), wide} {
			h, residual := profile.At(a, lambda)
			tight := num.Radius(residual).Cmp(num.Norm(want).AddUp(bignum.MagPow2(0)).Scale(-60)) <= 0
			if !residual.IsFinite() || !a.Complex(residual).Overlaps(slow.Complex(want)) ||
				!a.Complex(h).Overlaps(slow.Complex(slow.Sub(one, want))) || num.Radius(lambda).IsZero() && !tight {
				t.Fatalf("%+v at %v: h = %v, residual %v, want %v", profile, lambda, h, residual, want)
			}
		}
	}
}

func TestManyStepsApproachTheFlow(t *testing.T) {
	a, steps := num.At(128), new(big.Int).Exp(big.NewInt(10), big.NewInt(40), nil)
	lambda := a.Round(a.Inv(num.FromBigInt(steps)))
	want, _ := asymptotics.GF{Time: one}.At(a, one)
	for _, profile := range []asymptotics.Profile{
		asymptotics.GD{Rate: one, Steps: steps},
		asymptotics.HeavyBall{Rate: num.Ratio(1, 4), Momentum: num.Ratio(3, 4), Steps: steps},
	} {
		if h, _ := profile.At(a, lambda); num.Norm(a.Sub(h, want)).Cmp(bignum.MagPow2(-110)) > 0 {
			t.Errorf("%T: %v, want %v", profile, h, want)
		}
	}
}

func TestCutoffAtItsThreshold(t *testing.T) {
	a, cutoff := num.At(64), asymptotics.Cutoff{Threshold: one}
	if h, _ := cutoff.At(a, one); h != num.Number(one) {
		t.Errorf("at the threshold h = %v", h)
	}
	h, _ := cutoff.At(a, a.Hull(num.Int(0), one))
	if ball := a.Ball(h); !ball.Contains(bignum.Int(0)) || !ball.Contains(bignum.Int(1)) {
		t.Errorf("up to the threshold h = %v", h)
	}
}

func TestRequire(t *testing.T) {
	a := num.At(64)
	for _, c := range []struct {
		x    num.Number
		rel  asymptotics.Relation
		want error
	}{
		{one, asymptotics.Above, bignum.ErrDomain}, {one, asymptotics.AtLeast, nil}, {a.Pi(), asymptotics.AtMost, bignum.ErrDomain},
		{a.Hull(one, num.Int(2)), asymptotics.AtLeast, nil}, {a.Hull(one, num.Int(2)), asymptotics.Above, bignum.ErrImprecise},
		{num.Indeterminate(), asymptotics.Below, bignum.ErrImprecise}, {nil, asymptotics.Below, bignum.ErrDomain},
	} {
		if err := asymptotics.Require(a, "x", c.x, c.rel, 1); !errors.Is(err, c.want) {
			t.Errorf("%v %v 1: %v, want %v", c.x, c.rel, err, c.want)
		}
	}
}
