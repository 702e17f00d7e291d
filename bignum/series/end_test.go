package series_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

func ExampleEnd_Limit() {
	a, end := num.At(64), series.NewEnd(10, 6)
	t := end.T()
	fmt.Println(end.Limit(a, a.Quo(a.Sub(a.Cos(t), num.Int(1)), a.Sqr(t))))
	// Output: -1/2
}

// randomFunc builds a formula that is often singular at 0.
func randomFunc(r *rand.Rand, depth int) (num.Func, string) {
	if depth == 0 {
		p := num.Ratio(r.Int64N(9)-4, 1+r.Int64N(3))
		return func(a num.Arith, t num.Number) num.Number { return a.Pow(t, p) }, fmt.Sprintf("t^(%v)", p)
	}
	f, fText := randomFunc(r, depth-1)
	if r.IntN(2) == 0 {
		g, gText := randomFunc(r, r.IntN(depth))
		i := r.IntN(6)
		op := []func(num.Arith, num.Number, num.Number) num.Number{num.Arith.Add, num.Arith.Sub, num.Arith.Mul, num.Arith.Quo, num.Arith.Min, num.Arith.Pow}[i]
		return func(a num.Arith, t num.Number) num.Number { return op(a, f(a, t), g(a, t)) }, fmt.Sprintf("(%s %c %s)", fText, "+-*/m^"[i], gText)
	}
	names := []string{"exp", "expm1", "log", "log1p", "sqrt", "inv", "sin", "cos", "cot", "sinc", "atan", "sinh", "cosh", "tanh", "abs", "x^5", "x^-pi"}
	name := names[r.IntN(len(names))]
	sign := num.Int(1 - 2*r.Int64N(2))
	return func(a num.Arith, t num.Number) num.Number { return primitives[name](a, a.Mul(sign, f(a, t))) }, fmt.Sprintf("%s(%v*%s)", name, sign, fText)
}

// Whatever is finite on the End must be defined at its points, and contain the values there.
func TestExpansionsContainTheirFunctions(t *testing.T) {
	a, exact, r := num.At(80), num.At(600), rand.New(rand.NewPCG(3, 4))
	checked := 0
	for range 1500 {
		f, text := randomFunc(r, 1+r.IntN(3))
		bits := 2 + r.Int64N(8)
		end := series.NewEnd(bits, 2+r.IntN(5))
		y := f(a, end.T())
		if !y.IsFinite() {
			continue
		}
		for _, point := range []num.Number{exact.Scale(one, -bits), exact.Scale(num.Ratio(5, 7), -bits-r.Int64N(12))} {
			want := f(exact, point)
			if num.Err(want) != nil {
				t.Fatalf("%s = %v on 2^-%d, but at %v: %v", text, y, bits, point, want)
			}
			for _, enclosure := range []num.Number{end.At(exact, y, point), end.Range(a, y)} {
				if want.IsFinite() && enclosure.IsFinite() && !exact.Ball(enclosure).Overlaps(exact.Ball(want)) {
					t.Fatalf("%s = %v on 2^-%d gives %v at %v, want %v", text, y, bits, enclosure, point, want)
				}
			}
			checked++
		}
	}
	if checked < 1500 {
		t.Errorf("only %d points had a finite expansion", checked)
	}
}

// The integral of F' over the End is F at its edge, for an F that vanishes at 0.
func TestIntegralOfADerivative(t *testing.T) {
	a := num.At(128)
	logarithm := func(a num.Arith, t num.Number) num.Number { return a.Neg(a.Log(t)) }
	for name, c := range map[string]struct {
		primitive num.Func
		accuracy  int
	}{
		"t^1e-8": {func(a num.Arith, t num.Number) num.Number { return a.Pow(t, num.Ratio(1, 1e8)) }, 100},
		"t^pi":   {func(a num.Arith, t num.Number) num.Number { return a.Pow(t, a.Pi()) }, 100},
		"1/L":    {func(a num.Arith, t num.Number) num.Number { return a.Inv(logarithm(a, t)) }, 100},
		"sin(sqrt t)L^3": {func(a num.Arith, t num.Number) num.Number {
			return a.Mul(a.Sin(a.Sqrt(t)), a.PowInt(logarithm(a, t), 3))
		}, 20},
		"t^t - 1":     {func(a num.Arith, t num.Number) num.Number { return a.Sub(a.Pow(t, t), one) }, 30},
		"t*sqrt(L)":   {func(a num.Arith, t num.Number) num.Number { return a.Mul(t, a.Sqrt(logarithm(a, t))) }, 3},
		"1/cosh(1/t)": {func(a num.Arith, t num.Number) num.Number { return a.Inv(a.Cosh(a.Inv(t))) }, -10},
	} {
		end := series.NewEnd(20, 8)
		got := a.Ball(end.Integral(a, series.Taylor(a, c.primitive, end.T(), 2)[1]))
		if want := a.Ball(c.primitive(a, a.Scale(one, -20))); !got.IsFinite() || !got.Overlaps(want) || got.AccurateBits() < c.accuracy && c.accuracy > 0 {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}

func TestDivergence(t *testing.T) {
	a, end := num.At(64), series.NewEnd(8, 4)
	x := end.T()
	for name, y := range map[string]num.Number{"1/t": a.Inv(x), "1/(t log t)": a.Inv(a.Mul(x, a.Log(x))), "exp(1/t)": a.Exp(a.Inv(x))} {
		if got := end.Integral(a, y); !errors.Is(num.Err(got), bignum.ErrDomain) {
			t.Errorf("%s: %v, want a divergence", name, got)
		}
	}
	if got := end.Integral(a, a.Quo(a.Sin(a.Inv(x)), x)); got.IsFinite() || num.Err(got) != nil {
		t.Errorf("sin(1/t)/t: %v, want indeterminate", got)
	}
}

func TestDerivativeInAnExponent(t *testing.T) {
	a := num.At(128)
	got := series.Taylor(a, func(a num.Arith, p num.Number) num.Number {
		end := series.NewEnd(4, 6)
		return end.Integral(a, a.Pow(end.T(), p))
	}, num.Ratio(-1, 2), 3)
	want := series.Taylor(a, func(a num.Arith, p num.Number) num.Number {
		return a.Quo(a.Pow(num.Ratio(1, 16), a.Add(p, one)), a.Add(p, one))
	}, num.Ratio(-1, 2), 3)
	for j := range want {
		if ball := a.Ball(got[j]); !ball.Overlaps(a.Ball(want[j])) || ball.AccurateBits() < 100 {
			t.Errorf("coefficient %d: %v, want %v", j, got[j], want[j])
		}
	}
}
