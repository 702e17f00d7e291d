package series_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

var one, two = num.Int(1), num.Int(2)

func ExampleTaylor() {
	fmt.Println(series.Taylor(num.At(64), num.Arith.Tan, num.Int(0), 8))
	// Output: [0 1 0 1/3 0 2/15 0 17/315]
}

// primitives are all defined for arguments from 0.1 to 1.4.
var primitives = map[string]num.Func{
	"exp": num.Arith.Exp, "expm1": num.Arith.Expm1, "log": num.Arith.Log, "log1p": num.Arith.Log1p, "sqrt": num.Arith.Sqrt,
	"inv": num.Arith.Inv, "sqr": num.Arith.Sqr, "sin": num.Arith.Sin, "cos": num.Arith.Cos, "tan": num.Arith.Tan,
	"cot": num.Arith.Cot, "sinc": num.Arith.Sinc, "atan": num.Arith.Atan, "sinh": num.Arith.Sinh, "cosh": num.Arith.Cosh,
	"tanh": num.Arith.Tanh, "abs": num.Arith.Abs,
	"sinc(9x)": func(a num.Arith, x num.Number) num.Number { return a.Sinc(a.Mul(x, num.Int(9))) },
	"x^5":      func(a num.Arith, x num.Number) num.Number { return a.PowInt(x, 5) },
	"x^-pi":    func(a num.Arith, x num.Number) num.Number { return a.Pow(x, a.Neg(a.Pi())) },
	"x^x":      func(a num.Arith, x num.Number) num.Number { return a.Pow(x, x) },
}

// Taylor's theorem, with the last coefficient enclosed on the step, must contain the value and be narrow.
func TestTaylorEnclosesAStep(t *testing.T) {
	a, r := num.At(200), rand.New(rand.NewPCG(1, 2))
	inners := []num.Func{
		func(_ num.Arith, x num.Number) num.Number { return x },
		func(a num.Arith, x num.Number) num.Number { return a.Quo(a.Exp(x), a.Add(two, a.Sqr(x))) },
	}
	for name, outer := range primitives {
		for _, inner := range inners {
			for _, n := range []int{1, 2, 3, 9} {
				f := func(a num.Arith, x num.Number) num.Number { return outer(a, inner(a, x)) }
				x, step := num.Ratio(100+r.Int64N(1200), 1000), num.Ratio(1, 1<<16)
				coeffs := append(series.Taylor(a, f, x, n), series.Taylor(a, f, a.Hull(x, x.Add(step)), n+1)[n])
				got, want := a.Ball(a.Horner(coeffs, step)), a.Ball(f(a, x.Add(step)))
				if !got.IsFinite() || !got.Overlaps(want) || got.AccurateBits() < 9*n {
					t.Errorf("%s at %v with %d terms: %v, want %v", name, x, n, got, want)
				}
			}
		}
	}
}

// A Jet must agree with one series nested in another.
func TestJetAgreesWithNestedSeries(t *testing.T) {
	const order = 4
	a, x0, y0 := num.At(128), num.Ratio(7, 10), num.Ratio(3, 10)
	for name, outer := range primitives {
		f := func(x, y num.Number) num.Number { return a.Mul(outer(a, a.Add(a.Mul(x, y), a.Sqr(x))), y) }
		space := series.NewSpace(2, order)
		got := space.Coefficients(f(space.Variable(0, x0), space.Variable(1, y0)))
		for i, m := range space.Monomials() {
			want := series.Taylor(a, func(a num.Arith, x num.Number) num.Number {
				return series.Taylor(a, func(_ num.Arith, y num.Number) num.Number { return f(x, y) }, y0, order+1)[m.Powers[1]]
			}, x0, order+1)[m.Powers[0]]
			if gap := a.Ball(a.Sub(got[i], want)); !gap.ContainsZero() || gap.Rad().Cmp(bignum.MagPow2(-90)) > 0 {
				t.Errorf("%s, powers %v: %v, want %v", name, m.Powers, got[i], want)
			}
		}
	}
}

func TestBreaksHaveNoDerivatives(t *testing.T) {
	a := num.At(64)
	for name, c := range map[string]struct {
		f      num.Func
		finite int
	}{
		"abs": {num.Arith.Abs, 2}, "sign": {num.Arith.Sign, 1}, "floor": {num.Arith.Floor, 1}, "sqrt": {num.Arith.Sqrt, 1}, "inv": {num.Arith.Inv, 0},
		"0*abs":     {func(a num.Arith, x num.Number) num.Number { return a.Mul(num.Int(0), a.Abs(x)) }, 2},
		"exp(abs)":  {func(a num.Arith, x num.Number) num.Number { return a.Exp(a.Abs(x)) }, 2},
		"cos(sign)": {func(a num.Arith, x num.Number) num.Number { return a.Cos(a.Sign(x)) }, 1},
	} {
		for _, at := range []num.Number{num.Int(0), a.Hull(num.Int(0), num.Ratio(1, 2))} {
			for j, coefficient := range series.Taylor(a, c.f, at, 5) {
				if coefficient.IsFinite() != (j < c.finite) {
					t.Errorf("%s at %v: coefficient %d is %v", name, at, j, coefficient)
				}
			}
		}
	}
}

// A jet across a kink has a value but no curvature. That value must not turn up as anything else's.
func TestAPartlyKnownOperandIsNotTakenForTheResult(t *testing.T) {
	a, space := num.At(64), series.NewSpace(1, 2)
	kinked := a.Add(a.Abs(space.Variable(0, a.Hull(num.Ratio(-1, 8), num.Ratio(1, 8)))), num.Int(2))
	end := series.NewEnd(4, 4)
	for name, c := range map[string]struct{ got, want num.Number }{
		"slope of a constant":    {series.Taylor(a, func(num.Arith, num.Number) num.Number { return kinked }, num.Int(0), 2)[1], num.Int(0)},
		"integral of a constant": {end.Integral(a, kinked), num.Ratio(1, 8)},
	} {
		if !a.Ball(c.got).Overlaps(a.Ball(c.want)) {
			t.Errorf("%s = %v, which misses %v", name, c.got, c.want)
		}
	}
}

func TestAColumnCombinesNumbersOfEveryKind(t *testing.T) {
	a, xs := num.At(64), []bignum.Ball{bignum.Int(3), bignum.Int(-5), bignum.Int(7)}
	jet, small := series.NewSpace(2, 2).Variable(1, two), series.NewEnd(10, 3).T()
	line := series.NewVariable(4).At(one)
	for _, ys := range [][]num.Number{
		{one, a.Pi(), two},
		{one, bignum.Complex{Im: bignum.Int(1)}, two},
		{line, a.Exp(line), two, a.Sqr(line)},
		{a.Sin(jet), one, jet},
		{jet, a.Exp(a.Mul(line, jet)), line},
		{a.Exp(small), a.Mul(small, line), small},
	} {
		want := a.Dot([]num.Number{xs[0], xs[1], xs[2]}, ys)
		if got := series.NewColumn(a, ys)(xs); num.Norm(a.Sub(got, want)).Log2() > -9 {
			t.Errorf("%v: got %v, want %v", ys, got, want)
		}
	}
	if got := series.NewColumn(a, []num.Number{line, num.Indeterminate(), one})(xs); got.IsFinite() {
		t.Errorf("got %v from an unknown term", got)
	}
}
