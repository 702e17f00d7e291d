package calculus_test

import (
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

func minus(f num.Func, level string) num.Func {
	return func(a arith, x number) number { return a.Sub(f(a, x), decimal(level)) }
}

func TestRoot(t *testing.T) {
	for _, p := range []problem{
		{name: "simple", f: arith.Sin, lo: num.Int(3), hi: num.Int(4), want: exact.Pi()},
		{name: "exactly 0", f: arith.Sin, lo: num.Int(-1), hi: two, want: zero},
		{name: "at an end", f: shifted(arith.Sin, "0.1"), lo: decimal("0.1"), hi: one, want: decimal("0.1")},
		{name: "double", f: shifted(arith.Sqr, "0.3"), lo: zero, hi: one, want: decimal("0.3")},
		{name: "tiny", f: minus(arith.Expm1, "1e-300"), lo: num.Int(-1), hi: one, want: exact.Log1p(decimal("1e-300"))},
		{name: "singular end", f: minus(arith.Log, "-100"), lo: zero, hi: one, want: exact.Exp(num.Int(-100))},
		{name: "infinite end", f: minus(arith.Sqr, "2"), lo: zero, hi: num.Inf, want: exact.Sqrt(two)},

		{name: "none", f: arith.Sin, lo: one, hi: two, err: bignum.ErrDomain, message: "no root"},
		{name: "several", f: arith.Sin, lo: one, hi: decimal("1e9"), err: bignum.ErrDomain, message: "3.141592654 and 6.283185307"},
		{name: "pole", f: arith.Tan, lo: one, hi: two, err: bignum.ErrImprecise, message: "1.570796327"},
		{name: "jump", f: minus(arith.Floor, "0.5"), lo: zero, hi: decimal("1.7"), err: bignum.ErrImprecise, message: "jump"},
		{name: "empty", f: arith.Sin, lo: one, hi: zero, err: bignum.ErrDomain, message: "empty"},
	} {
		got, err := calculus.Root(t.Context(), work, p.f, p.lo, p.hi)
		p.check(t, got, err)
	}
}

func doubleWell(tilt string) num.Func {
	return func(a arith, x number) number { return a.Add(a.Sqr(a.Sub(a.Sqr(x), one)), a.Mul(x, decimal(tilt))) }
}

func TestArgmin(t *testing.T) {
	entropy := func(a arith, x number) number { return a.Mul(x, a.Log(x)) }
	for _, p := range []problem{
		{name: "inside", f: arith.Cos, lo: zero, hi: num.Int(6), want: exact.Pi()},
		{name: "at an end", f: arith.Exp, lo: decimal("0.1"), hi: one, want: decimal("0.1")},
		{name: "flat", f: power("4"), lo: num.Int(-1), hi: two, want: zero},
		{name: "kink", f: shifted(arith.Abs, "0.3"), lo: zero, hi: one, want: decimal("0.3")},
		{name: "singular ends", f: entropy, lo: zero, hi: num.Inf, want: exact.Exp(num.Int(-1))},
		{name: "needle", lo: zero, hi: one, want: decimal("0.123456"), f: shifted(func(a arith, x number) number {
			return a.Neg(a.Exp(a.Mul(a.Sqr(x), decimal("-1e12"))))
		}, "0.123456")},

		{name: "tie", f: doubleWell("0"), lo: num.Int(-2), hi: two, err: bignum.ErrDomain, message: "-1 and 1"},
		{name: "undecidable tie", f: arith.Cos, lo: zero, hi: num.Int(10), err: bignum.ErrImprecise, message: "told apart"},
		{name: "not attained", f: arith.Inv, lo: one, hi: num.Inf, err: bignum.ErrImprecise, message: "falls towards inf"},
	} {
		got, err := calculus.Argmin(t.Context(), work, p.f, p.lo, p.hi)
		p.check(t, got, err)
	}
}

func TestArgminBreaksANearTie(t *testing.T) {
	for tilt, side := range map[string]int{"1e-30": -1, "-1e-30": 1} {
		got, err := calculus.Argmin(t.Context(), work, doubleWell(tilt), num.Int(-2), two)
		if sign, _ := work.SignOf(got); err != nil || sign != side {
			t.Errorf("tilt %s: %v, %v", tilt, got, err)
		}
	}
}

func TestMinimumIsBelowEverySample(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 30 {
		p, q := num.Ratio(random.Int64N(300), 10), num.Ratio(random.Int64N(200)-100, 37)
		f := func(a arith, x number) number { return a.Add(a.Sin(a.Mul(p, x)), a.Mul(q, a.Cos(a.Sqr(x)))) }
		least, err := calculus.Minimum(t.Context(), work, f, num.Int(-3), num.Int(3))
		if err != nil || work.Ball(least).AccurateBits() < 100 {
			t.Fatalf("p = %v, q = %v: %v, %v", p, q, least, err)
		}
		lowest := f(work, num.Int(3))
		for i := range int64(1200) {
			lowest = work.Min(lowest, f(work, num.Ratio(i-600, 200)))
		}
		if gap := work.Ball(work.Sub(lowest, least)); gap.IsNegative() || gap.Float64() > 0.01 {
			t.Errorf("p = %v, q = %v: minimum %v, lowest sample %v", p, q, least, lowest)
		}
	}
}

func TestSearchesCarryDerivatives(t *testing.T) {
	// Both give the cube root of p.
	root := func(a arith, p number) (number, error) {
		return calculus.Root(t.Context(), a, func(a arith, x number) number { return a.Sub(a.PowInt(x, 3), p) }, zero, two)
	}
	argmin := func(a arith, p number) (number, error) {
		return calculus.Argmin(t.Context(), a, func(a arith, x number) number { return a.Add(a.Scale(a.Sqr(x), -1), a.Quo(p, x)) }, one, two)
	}
	want := series.Taylor(exact, func(a arith, p number) number { return a.Pow(p, num.Ratio(1, 3)) }, two, 10)
	for _, search := range []func(arith, number) (number, error){root, argmin} {
		for j, got := range series.Taylor(work, func(a arith, p number) number {
			x, err := search(a, p)
			if err != nil {
				t.Fatal(err)
			}
			return x
		}, two, 10) {
			requireClose(t, "coefficient", got, want[j], 90)
		}
	}
}

func TestDerivative(t *testing.T) {
	got, err := calculus.Derivative(work, func(a arith, x number) number { return a.Pow(x, x) }, one, 10)
	problem{name: "x^x", want: num.Int(47160)}.check(t, got, err)
	got, err = calculus.Derivative(work, arith.Abs, zero, 1)
	problem{name: "kink", err: bignum.ErrImprecise, message: "smooth"}.check(t, got, err)
}

// The minimum is at the moving end, where f jumps. It has no slope there, least of all 0.
func TestMinimumAtAnEndThatCrossesAJump(t *testing.T) {
	f := func(a arith, x number) number { return a.Add(a.Sign(x), x) }
	v := series.NewVariable(2)
	got, err := calculus.Minimum(t.Context(), work, f, v.At(work.Hull(zero, num.Ratio(1, 4096))), one)
	if err == nil && v.Coefficients(got)[1].IsFinite() {
		t.Errorf("minimum = %v", got)
	}
}
