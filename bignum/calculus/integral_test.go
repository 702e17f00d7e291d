package calculus_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

func lorentzian(a arith, x number) number { return a.Inv(a.Add(one, a.Sqr(x))) }

func shifted(f num.Func, by string) num.Func {
	return func(a arith, x number) number { return f(a, a.Sub(x, decimal(by))) }
}

func TestIntegral(t *testing.T) {
	pi, gaussian := exact.Pi(), func(a arith, x number) number { return a.Exp(a.Neg(a.Sqr(x))) }
	spike := func(a arith, x number) number { return gaussian(a, a.Mul(x, decimal("1e6"))) }
	for _, p := range []problem{
		{name: "smooth", f: lorentzian, lo: zero, hi: one, want: exact.Scale(pi, -2)},
		{name: "reversed", f: arith.Cos, lo: one, hi: zero, want: exact.Neg(exact.Sin(one))},
		{name: "to a ball", f: arith.Sin, lo: zero, hi: work.Pi(), want: two},
		{name: "tiny", f: arith.Exp, lo: num.Int(-1020), hi: num.Int(-1010), want: exact.Sub(exact.Exp(num.Int(-1010)), exact.Exp(num.Int(-1020)))},
		{name: "spike", f: shifted(spike, "0.123456"), lo: zero, hi: one, want: exact.Mul(exact.Sqrt(pi), decimal("1e-6"))},
		{name: "oscillating", f: arith.Cos, lo: zero, hi: num.Int(1000), want: exact.Sin(num.Int(1000))},
		{name: "many decades", f: arith.Inv, lo: one, hi: decimal("1e100"), want: exact.Log(decimal("1e100"))},
		{name: "kink", f: shifted(arith.Abs, "0.3"), lo: zero, hi: one, want: decimal("0.29")},
		{name: "jumps", f: arith.Floor, lo: one, hi: num.Int(11), want: num.Int(55)},
		{name: "almost divergent", f: power("-0.99999999"), lo: zero, hi: one, want: decimal("1e8")},
		{name: "logarithm", f: arith.Log, lo: zero, hi: one, want: num.Int(-1)},
		{name: "both ends", lo: num.Int(-1), hi: one, want: pi, f: func(a arith, x number) number {
			return a.Inv(a.Sqrt(a.Sub(one, a.Sqr(x))))
		}},
		{name: "singular inside", lo: num.Int(-1), hi: num.Int(4), want: num.Int(6), f: func(a arith, x number) number {
			return a.Inv(a.Sqrt(a.Abs(x)))
		}},
		{name: "removable", lo: zero, hi: num.Inf, want: exact.Quo(exact.Sqr(pi), num.Int(6)), f: func(a arith, x number) number {
			return a.Quo(x, a.Sub(a.Exp(x), one))
		}},
		{name: "whole line", f: gaussian, lo: num.NegInf, hi: num.Inf, want: exact.Sqrt(pi)},
		{name: "power tail", f: lorentzian, lo: num.NegInf, hi: zero, want: exact.Scale(pi, -1)},
		{name: "complex", lo: zero, hi: one, want: exact.Quo(exact.Expm1(imaginaryUnit), imaginaryUnit), f: func(a arith, x number) number {
			return a.Exp(a.Mul(x, imaginaryUnit))
		}},
		{name: "not holomorphic", lo: zero, hi: two, want: exact.Sin(two), f: func(a arith, x number) number {
			return a.Re(a.Exp(a.Mul(x, imaginaryUnit)))
		}},
		{name: "waves", f: arith.Sinc, lo: zero, hi: num.Inf, want: exact.Scale(pi, -1)},
		{name: "waves on a steady part", lo: num.NegInf, hi: num.Inf, want: pi, f: func(a arith, x number) number { return a.Sqr(a.Sinc(x)) }},
		{name: "chirp", lo: zero, hi: num.Inf, want: exact.Sqrt(exact.Scale(pi, -3)), f: func(a arith, x number) number { return a.Cos(a.Sqr(x)) }},
		{name: "waves at a point", lo: zero, hi: num.Inf, want: exact.Scale(pi, -1), f: func(a arith, x number) number {
			return a.Quo(a.Sin(a.Inv(x)), x)
		}},
		{name: "complex waves", lo: num.NegInf, hi: num.Inf, want: exact.Product(two, pi, imaginaryUnit, exact.Exp(one.Neg())), f: func(a arith, x number) number {
			return a.Quo(a.Exp(a.Mul(x, imaginaryUnit)), a.Sub(x, imaginaryUnit))
		}},

		{name: "waves that do not die", f: arith.Sin, lo: zero, hi: num.Inf, err: bignum.ErrImprecise, message: "cannot be bounded at inf"},
		{name: "waves on a slow tail", lo: one, hi: num.Inf, err: bignum.ErrDomain, message: "diverges at inf", f: func(a arith, x number) number {
			return a.Mul(a.Sin(x), a.Sinc(x))
		}},
		{name: "pole at an end", f: arith.Inv, lo: zero, hi: one, err: bignum.ErrDomain, message: "diverges at 0"},
		{name: "pole inside", f: shifted(arith.Inv, "0.3"), lo: zero, hi: one, err: bignum.ErrDomain, message: "diverges at 0.3"},
		{name: "slow tail", f: arith.Inv, lo: one, hi: num.Inf, err: bignum.ErrDomain, message: "diverges at inf"},
		{name: "undefined", f: shifted(arith.Sqrt, "0.5"), lo: zero, hi: one, err: bignum.ErrDomain, message: "square root"},
		{name: "irrational pole", f: arith.Tan, lo: one, hi: two, err: bignum.ErrImprecise, message: "1.570796327"},
	} {
		got, err := calculus.Integral(t.Context(), work, p.f, p.lo, p.hi)
		p.check(t, got, err)
	}
}

// At low precision, with a pole close to the range, the bounds are all that keeps the value in the ball.
func TestIntegralEnclosesAtAnyPrecision(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		center, width := num.Ratio(random.Int64N(4000)-2000, 1000), num.Ratio(1, 1+random.Int64N(1<<random.IntN(20)))
		at := func(a arith, x number) number { return a.Quo(a.Sub(x, center), width) }
		f := func(a arith, x number) number { return lorentzian(a, at(a, x)) }
		want := exact.Mul(width, exact.Sub(exact.Atan(at(exact, one)), exact.Atan(at(exact, num.Int(-1)))))
		prec := 2 + random.UintN(150)
		// A coarse tolerance leaves the truncation error far above the rounding error.
		options := calculus.Options{Tolerance: num.Norm(want).Scale(-int64(prec))}
		got, err := options.Integral(t.Context(), num.At(200), f, num.Int(-1), one)
		if err != nil {
			t.Fatal(err)
		}
		requireClose(t, "pole at "+center.String(), got, want, int64(prec)-4)
	}
}

// With a coarse tolerance the tail starts early, and its bound is all that keeps the value in the ball.
func TestOscillatingTailsEncloseAtAnyPrecision(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		omega, a := num.Ratio(1+random.Int64N(60), 10), num.At(10+random.UintN(60))
		wave := func(a arith, x number) number { return a.Mul(a.Cos(a.Mul(omega, x)), lorentzian(a, x)) }
		integral, err := calculus.Integral(t.Context(), a, wave, zero, num.Inf)
		if err != nil {
			t.Fatal(err)
		}
		pi, bits := exact.Pi(), int64(a.Prec)-16
		requireClose(t, "integral at "+omega.String(), integral, exact.Scale(exact.Mul(pi, exact.Exp(omega.Neg())), -1), bits)
		sum, err := calculus.Sum(t.Context(), a, wave, num.NegInf, num.Inf)
		if err != nil {
			t.Fatal(err)
		}
		requireClose(t, "sum at "+omega.String(), sum, exact.Quo(exact.Mul(pi, exact.Cosh(exact.Sub(pi, omega))), exact.Sinh(pi)), bits)
	}
}

func TestIntegralCarriesDerivatives(t *testing.T) {
	// ∫ from 0 to p of x^p = p^(p+1)/(p+1).
	integral := func(a arith, p number) number {
		value, err := calculus.Integral(t.Context(), a, func(a arith, x number) number { return a.Pow(x, p) }, zero, p)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	closed := func(a arith, p number) number { return a.Quo(a.Pow(p, a.Add(p, one)), a.Add(p, one)) }
	want := series.Taylor(exact, closed, decimal("1.5"), 4)
	for j, got := range series.Taylor(work, integral, decimal("1.5"), 4) {
		requireClose(t, "coefficient", got, want[j], 100)
	}
}

func TestWideInputIsCheapAndEnclosed(t *testing.T) {
	p, calls := work.Hull(decimal("0.99"), decimal("1.01")), 0
	got, err := calculus.Integral(t.Context(), work, counted(func(a arith, x number) number { return a.Exp(a.Mul(p, x)) }, &calls), zero, p)
	if err != nil || calls > 30 {
		t.Fatalf("%v after %d calls", err, calls)
	}
	for _, end := range []number{decimal("0.99"), decimal("1.01")} {
		requireClose(t, "wide", got, exact.Quo(exact.Expm1(exact.Sqr(end)), end), 4)
	}
}

func TestCancellationStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range []func(context.Context, arith, num.Func, number, number) (number, error){
		calculus.Integral, calculus.Sum, calculus.Root, calculus.Minimum,
	} {
		if _, err := method(ctx, work, arith.Sin, one, num.Int(4)); !errors.Is(err, context.Canceled) {
			t.Errorf("error = %v", err)
		}
	}
}
