package calculus_test

import (
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

func alternating(f num.Func) num.Func {
	return func(a arith, k number) number { return a.Mul(a.Pow(num.Int(-1), a.Add(k, one)), f(a, k)) }
}

func TestSum(t *testing.T) {
	pi, n := exact.Pi(), decimal("1e50")
	telescoping := func(a arith, k number) number { return a.Inv(a.Mul(k, a.Add(k, one))) }
	for _, p := range []problem{
		{name: "long", f: telescoping, lo: num.Int(7), hi: n, want: exact.Sub(num.Ratio(1, 7), exact.Inv(exact.Add(n, one)))},
		{name: "growing", f: power("3"), lo: one, hi: n, want: exact.Sqr(exact.Scale(exact.Mul(n, exact.Add(n, one)), -1))},
		{name: "power law", f: power("-2"), lo: one, hi: num.Inf, want: exact.Quo(exact.Sqr(pi), num.Int(6))},
		{name: "both ways", f: lorentzian, lo: num.NegInf, hi: num.Inf, want: exact.Quo(pi, exact.Tanh(pi))},
		{name: "pole between integers", f: shifted(power("-2"), "123456789.5"), lo: num.NegInf, hi: num.Inf, want: exact.Sqr(pi)},
		{name: "kink", f: shifted(arith.Abs, "10000000.5"), lo: one, hi: decimal("2e7"), want: decimal("1e14")},
		{name: "geometric", lo: zero, hi: num.Inf, want: decimal("1e6"), f: func(a arith, k number) number {
			return a.Pow(decimal("0.999999"), k)
		}},
		{name: "alternating", f: alternating(arith.Inv), lo: one, hi: num.Inf, want: exact.Log(two)},
		{name: "alternating, even count", f: alternating(power("1")), lo: two, hi: num.Int(100001), want: num.Int(50000)},
		{name: "alternating, odd count", f: alternating(power("1")), lo: one, hi: num.Int(100001), want: num.Int(50001)},
		{name: "not holomorphic", lo: one, hi: num.Inf, want: exact.Scale(exact.Sub(exact.Quo(pi, exact.Tanh(pi)), one), -1), f: func(a arith, k number) number {
			return a.Im(a.Inv(a.Sub(k, imaginaryUnit)))
		}},
		{name: "waves", f: arith.Sinc, lo: one, hi: num.Inf, want: exact.Scale(exact.Sub(pi, one), -1)},
		{name: "alternating waves", f: alternating(arith.Sinc), lo: one, hi: num.Inf, want: num.Ratio(1, 2)},
		{name: "waves on a steady part", lo: num.NegInf, hi: num.Inf, want: pi, f: func(a arith, k number) number { return a.Sqr(a.Sinc(k)) }},

		{name: "waves in step with the index", lo: one, hi: num.Inf, err: bignum.ErrImprecise, message: "at inf", f: func(a arith, k number) number {
			return a.Quo(a.Cos(a.Product(two, a.Pi(), k)), k)
		}},
		{name: "harmonic", f: arith.Inv, lo: one, hi: num.Inf, err: bignum.ErrDomain, message: "diverges"},
		{name: "pairs converge, terms do not", f: alternating(power("0")), lo: one, hi: num.Inf, err: bignum.ErrDomain, message: "diverges"},
		{name: "pole on an integer", f: shifted(arith.Inv, "5000"), lo: one, hi: n, err: bignum.ErrDomain, message: "at 5000"},
		{name: "fractional end", f: arith.Inv, lo: decimal("1.5"), hi: two, err: bignum.ErrDomain, message: "integers"},
	} {
		got, err := calculus.Sum(t.Context(), work, p.f, p.lo, p.hi)
		p.check(t, got, err)
	}
}

func TestShortSumsAreExact(t *testing.T) {
	for to, want := range map[int64]num.Exact{0: zero, 1: one, 4: num.Ratio(25, 12)} {
		if got, err := calculus.Sum(t.Context(), work, arith.Inv, one, num.Int(to)); got != number(want) {
			t.Errorf("H(%d) = %v, %v", to, got, err)
		}
	}
}

func TestEulerMaclaurinOverlapsTheDirectSum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		center, s := num.Ratio(random.Int64N(3000), 7), num.Ratio(random.Int64N(60)-10, 10)
		f := func(a arith, k number) number { return a.Pow(lorentzian(a, a.Sub(a.Round(k), center)), s) }
		from, to, prec := num.Int(random.Int64N(400)-200), num.Int(300+random.Int64N(500)), 8+random.UintN(100)
		want, err := calculus.Options{DirectTerms: 1 << 20}.Sum(t.Context(), num.At(200), f, from, to)
		if err != nil {
			t.Fatal(err)
		}
		got, err := calculus.Options{DirectTerms: 4}.Sum(t.Context(), num.At(prec), f, from, to)
		if err != nil {
			t.Fatal(err)
		}
		requireClose(t, "sum", got, want, int64(prec)-8)
	}
}

func TestLongSumsCostTheLogarithm(t *testing.T) {
	for n, limit := range map[string]int{"1e4": 600, "1e12": 1500, "1e100": 12000} {
		calls := 0
		if _, err := calculus.Sum(t.Context(), work, counted(power("-0.9"), &calls), one, decimal(n)); err != nil || calls > limit {
			t.Errorf("%s terms: %v after %d calls", n, err, calls)
		}
	}
}
