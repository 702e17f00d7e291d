package circle_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/circle"
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

var a = num.At(128)

func parse(text string) num.Number {
	x, err := num.Parse(text, a)
	if err != nil {
		panic(err)
	}
	return x
}

func model(nu, kappa, n, sigma2 string) circle.Model {
	return circle.Model{Nu: parse(nu), Kappa: parse(kappa), N: parse(n), Sigma2: parse(sigma2)}
}

func value(x num.Number, err error) num.Number {
	if err != nil {
		return num.Fail(err)
	}
	return x
}

// agree fails unless got and want overlap, and both have 90 accurate bits.
func agree(t *testing.T, name string, got, want num.Number) {
	t.Helper()
	x, y := a.Ball(got), a.Ball(want)
	if !x.Overlaps(y) || min(x.AccurateBits(), y.AccurateBits()) < 90 {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

var profiles = map[string]asymptotics.Profile{
	"krr":           asymptotics.KRR{Eta: parse("0.003")},
	"krr with pole": asymptotics.KRR{Eta: parse("-0.003")},
	"gf":            asymptotics.GF{Time: parse("300")},
	"gd":            asymptotics.GD{Rate: parse("0.5"), Steps: big.NewInt(700)},
	"heavyball":     asymptotics.HeavyBall{Rate: parse("0.5"), Momentum: parse("0.9"), Steps: big.NewInt(40)},
	"cutoff":        asymptotics.Cutoff{Threshold: parse("0.02")},
	"interpolation": asymptotics.Interpolation{},
	"custom":        asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Min(num.Int(1), a.Mul(x, num.Int(200))) }},
}

// printedLoss is (11) as the paper writes it, over all N modes.
func printedLoss(m circle.Model, profile asymptotics.Profile) num.Number {
	a := num.At(200)
	n, _ := m.N.(num.Exact).Int64()
	exponent := a.Add(m.Kappa, num.Int(1))
	var sum num.Number = num.Int(0)
	for k := range n {
		deformed := func(alpha num.Number) num.Number {
			return a.Mul(a.Pow(m.Scale, a.Neg(alpha)), value(circle.Deformation(a, alpha, num.Int(k), m.N)))
		}
		lambda, signal := deformed(m.Nu), deformed(exponent)
		h, _ := profile.At(a, lambda)
		gain := a.Quo(h, lambda)
		learned := a.Product(a.Add(signal, a.Quo(m.Sigma2, m.N)), deformed(a.Scale(m.Nu, 1)), gain, gain)
		sum = a.Sum(sum, learned, a.Product(num.Int(-2), deformed(a.Add(m.Nu, exponent)), gain), signal)
	}
	return a.Scale(sum, -1)
}

func TestLossIsThePrintedFormula(t *testing.T) {
	for _, n := range []string{"1", "2", "3", "50", "61"} {
		m := model("1.37", "2.2", n, "0.1")
		m.Scale = parse("1.5")
		for name, h := range profiles {
			agree(t, name+" at n="+n, value(m.Loss(t.Context(), a, h)), printedLoss(m, h))
		}
	}
}

func TestLongSumIsTheDirectSum(t *testing.T) {
	for _, m := range []circle.Model{model("1.5", "0.5", "1500", "1"), model("1.37", "5", "1201", "0")} {
		long, direct := m, m
		long.DirectTerms, direct.DirectTerms = 4, 1000
		for name, h := range profiles {
			agree(t, name, value(long.Loss(t.Context(), a, h)), value(direct.Loss(t.Context(), a, h)))
		}
	}
}

// At N = 1e60 the loss is its leading term to more than 40 digits.
func TestConstantIsTheLimitOfTheLoss(t *testing.T) {
	unit := parse("1e-120") // N^-ν
	ridge := func(eta num.Number) asymptotics.Profile {
		return asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Quo(x, a.Add(x, eta)) }}
	}
	for name, pair := range map[string][2]asymptotics.Profile{
		"optimal": {asymptotics.Optimal{}, asymptotics.Optimal{}},
		"gf":      {asymptotics.GF{Time: parse("0.1")}, asymptotics.GF{Time: a.Quo(parse("0.1"), unit)}},
		"cutoff":  {asymptotics.Cutoff{Threshold: parse("30")}, asymptotics.Cutoff{Threshold: a.Mul(parse("30"), unit)}},
		"custom":  {ridge(parse("-4")), asymptotics.KRR{Eta: a.Mul(parse("-4"), unit)}},
	} {
		for kappa, rate := range map[string]string{"1.5": "1e-90", "6": "1e-240"} {
			m := model("2", kappa, "1e60", "0")
			constant := value(circle.Limit{Nu: m.Nu, Kappa: m.Kappa}.Constant(t.Context(), a, pair[0]))
			agree(t, name+" at kappa="+kappa, a.Mul(constant, parse(rate)), value(m.Loss(t.Context(), a, pair[1])))
		}
	}
}

func TestDerivativesFlowThrough(t *testing.T) {
	for name, f := range map[string]num.Func{
		"loss in eta": func(a num.Arith, x num.Number) num.Number {
			return value(model("1.5", "1", "5000", "1").Loss(t.Context(), a, asymptotics.KRR{Eta: x}))
		},
		"loss in nu": func(a num.Arith, x num.Number) num.Number {
			return value(circle.Model{Nu: x, Kappa: num.Int(1), N: num.Int(9)}.Loss(t.Context(), a, asymptotics.Optimal{}))
		},
		"constant in the threshold": func(a num.Arith, x num.Number) num.Number {
			return value(circle.Limit{Nu: num.Int(2), Kappa: num.Int(1)}.Constant(t.Context(), a, asymptotics.Cutoff{Threshold: a.Mul(x, num.Int(20))}))
		},
		"limit optimal in kappa": func(a num.Arith, x num.Number) num.Number {
			return value(circle.Limit{Nu: num.Int(2), Kappa: x}.Optimal(a, parse("0.3")))
		},
	} {
		at, step := parse("1.5"), parse("1e-12")
		slope := a.Ball(series.Taylor(a, f, at, 2)[1])
		quotient := a.Ball(a.Quo(a.Sub(f(a, a.Add(at, step)), f(a, a.Sub(at, step))), a.Scale(step, 1)))
		if slope.AccurateBits() < 60 || !quotient.Widen(slope.AbsUpper().Scale(-60)).Contains(slope) {
			t.Errorf("%s: derivative %v, difference quotient %v", name, slope, quotient)
		}
	}
}

func TestWideBallsAreEnclosedTightly(t *testing.T) {
	wide := func(lo, hi string) num.Number { return a.Hull(parse(lo), parse(hi)) }
	box := a.Ball(value(circle.Limit{Nu: wide("1.5", "1.51"), Kappa: wide("2", "2.01")}.Optimal(a, wide("0.3", "0.301"))))
	if box.AccurateBits() < 4 {
		t.Errorf("the enclosure %v is too wide", box)
	}
	for _, corner := range [][3]string{{"1.5", "2.01", "0.301"}, {"1.51", "2", "0.3"}} {
		point := value(circle.Limit{Nu: parse(corner[0]), Kappa: parse(corner[1])}.Optimal(a, parse(corner[2])))
		if !box.Contains(a.Ball(point)) {
			t.Errorf("%v misses %v at %v", box, point, corner)
		}
	}
}

func TestErrors(t *testing.T) {
	ctx, ridge := t.Context(), asymptotics.KRR{Eta: num.Int(1)}
	limit := func(kappa string) circle.Limit { return circle.Limit{Nu: parse("1.5"), Kappa: parse(kappa)} }
	eigenvalue := value(model("1.5", "1", "9", "0").Eigenvalue(a, num.Int(2)))
	stopped, stop := context.WithCancel(ctx)
	stop()
	for _, c := range []struct {
		got  num.Number
		kind error
		text string
	}{
		{value(model("1", "1", "9", "0").Loss(ctx, a, ridge)), bignum.ErrDomain, "nu"},
		{value(model("2", "0", "9", "0").Loss(ctx, a, ridge)), bignum.ErrDomain, "kappa"},
		{value(model("2", "1", "0", "0").Loss(ctx, a, ridge)), bignum.ErrDomain, "n must be >= 1"},
		{value(model("2", "1", "2.5", "0").Loss(ctx, a, ridge)), bignum.ErrDomain, "integer"},
		{value(model("2", "1", "1e1001", "0").Loss(ctx, a, ridge)), bignum.ErrDomain, "at most"},
		{value(model("2", "1", "9", "-1").Loss(ctx, a, ridge)), bignum.ErrDomain, "sigma2"},
		{value(circle.Model{}.Loss(ctx, a, ridge)), bignum.ErrDomain, "missing"},
		{value(model("2", "1", "1e50", "0").Loss(stopped, a, ridge)), context.Canceled, ""},
		{value(model("1.5", "1", "9", "0").Loss(ctx, a, asymptotics.Cutoff{Threshold: eigenvalue})), bignum.ErrImprecise, "threshold"},
		{value(model("1.5", "1", "9", "0").Loss(ctx, a, asymptotics.KRR{Eta: a.Neg(eigenvalue)})), bignum.ErrImprecise, "pole"},
		{value(limit("1").Optimal(a, num.Int(1))), bignum.ErrDomain, "tau"},
		{value(limit("3").Constant(ctx, a, ridge)), bignum.ErrDomain, "kappa = 2*nu"},
		{value(limit("1").Constant(ctx, a, asymptotics.KRR{Eta: num.Int(-10)})), bignum.ErrDomain, "-9.55"},
		{value(limit("5").Constant(ctx, a, asymptotics.GF{Time: num.Int(0)})), bignum.ErrDomain, "time"},
		{value(limit("1").Constant(ctx, a, profiles["gd"])), bignum.ErrDomain, "unbounded"},
	} {
		if err := num.Err(c.got); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("got %v, want %v naming %q", c.got, c.kind, c.text)
		}
	}
}
