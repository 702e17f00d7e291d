package special

import (
	"errors"
	"math/big"
	"sync"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

func TestBernoulliRecurrence(t *testing.T) {
	for _, n := range []int64{1, 2, 3, 12, 101, 300} {
		var sum num.Exact
		for k := range n + 1 {
			sum = sum.Add(num.FromBigInt(new(big.Int).Binomial(n+1, k)).Mul(Bernoulli(int(k))))
		}
		if sum.Sign() != 0 {
			t.Errorf("Σ binomial(%d, k) B_k = %v, want 0", n+1, sum)
		}
	}
}

func TestEvenZetaRoutesAgree(t *testing.T) {
	const prec = 640
	for j, want := range evenZetaByTangents(1, 400, prec) {
		agree(t, evenZeta(j+1, prec)[j], want, prec+8, j+1)
	}
}

func TestFixedPointMatchesBalls(t *testing.T) {
	trials(t, 1000, func(r sampler) {
		a, s, x := r.arith(), r.exponent([]float64{0, 0, -20}[r.IntN(3)]), r.positive()
		if s.IsInteger() && s.Sign() <= 0 {
			return
		}
		got, ok := fastHurwitz(a, s, x)
		if !ok {
			t.Errorf("the fast route refuses s = %v, x = %v at %d bits", s, x, a.Prec)
			return
		}
		slack := 13
		if s.Cmp(one) < 0 { // there are zeros, and s may be very near one
			slack = 28 + exactBits(s)/2
		}
		agree(t, got, generalHurwitz(a.More(200), s, x, 1)[0], int(a.Prec)-slack, s, x, a.Prec)
	})
}

func TestRiemannShortCuts(t *testing.T) {
	trials(t, 100, func(r sampler) {
		a, s := r.arith(), r.between(-40, 40).Add(num.Ratio(1, 7))
		if r.IntN(2) == 0 {
			s = num.Int(2 + r.Int64N(100))
		}
		agree(t, Zeta(a, s), generalHurwitz(a.More(100), s, one, 1)[0], int(a.Prec)-13, s, a.Prec)
	})
}

func TestShifts(t *testing.T) {
	trials(t, 150, func(r sampler) {
		a, s, x := r.arith(), r.exponent(1), r.positive()
		values := HurwitzShifts(a, s, x, 1+r.IntN(100))
		for _, j := range []int{0, r.IntN(len(values)), len(values) - 1} {
			agree(t, values[j], Hurwitz(a.More(100), s.Add(num.Int(int64(j))), x), int(a.Prec)-16, s, j, x, a.Prec)
		}
	})
}

func TestPlan(t *testing.T) {
	trials(t, 60, func(r sampler) {
		a, s := r.arith(), r.exponent(-6)
		plan, centre, tables := NewHurwitzPlan(a, s), r.between(0, []float64{1, 3, 1e5}[r.IntN(3)]), 0
		for range 30 {
			var x num.Number = centre.Mul(r.between(0.999, 1.001))
			point := x
			if r.IntN(4) == 0 {
				x, point = r.interval(centre, 1e-8*a.Ball(centre).Float64())
			}
			if _, ok := plan.lookUp(x); ok {
				tables++
			}
			bits := 0
			if num.Radius(x).IsZero() && s.Cmp(one) > 0 {
				bits = int(a.Prec) - 13
			}
			agree(t, plan.At(x), Hurwitz(a.More(100), s, point), bits, s, x, a.Prec)
		}
		if tables == 0 && plan.prec > 0 {
			t.Errorf("no table was used for s = %v near %v", s, centre)
		}
	})
}

func TestPlanBelowOne(t *testing.T) {
	trials(t, 12, func(r sampler) {
		const rows = 20_000
		a, s := num.At(uint(30+r.IntN(300))), r.between(-6, 40).Add(num.Ratio(1, 101))
		plan := NewHurwitzPlan(a, s)
		for k := int64(1); k < rows; k++ {
			x := num.Ratio(k, rows)
			if got := plan.At(x); k%625 == 0 || r.IntN(500) == 0 { // the first are ends of cells
				agree(t, got, Hurwitz(a.More(100), s, x), max(0, s.Cmp(one))*(int(a.Prec)-13), s, x, a.Prec)
			}
		}
		if plan.belowOne[cellsPerOctave].table.Load() == nil {
			t.Errorf("no table was made below 1/2 for s = %v", s)
		}
	})
}

func TestPlanIsSafeToShare(t *testing.T) {
	a, s := num.At(128), decimal("1.37")
	plan := NewHurwitzPlan(a, s)
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for k := range int64(255) {
				tau := num.Ratio(k+1, 256)
				agree(t, plan.Symmetric(tau), SymZeta(a, s, tau), 120, tau)
			}
		})
	}
	workers.Wait()
}

func TestFourierMatchesEulerMaclaurin(t *testing.T) {
	trials(t, 40, func(r sampler) {
		a, s, x, n := num.At(100), r.between(-120, -30), r.between(0, 7), 1+r.IntN(3)
		got, ok := fourierJet(a, s, x, n)
		if !ok {
			t.Fatalf("the Fourier series refuses s = %v, x = %v", s, x)
		}
		agree(t, got[n-1], generalHurwitz(a.More(300), s, x, n)[n-1], 0, s, x, n)
		if !s.IsInteger() {
			agree(t, got[n-1], got[n-1], 70, s, x, n)
		}
	})
}

// Along any line in (s, x), ζ(s, x) - ζ(s, x+1) = x^-s and ζ(s, x) + ζ(s, x+1/2) = 2^s ζ(s, 2x).
// The second fixes the constants that the first leaves open.
func TestMixedSeries(t *testing.T) {
	trials(t, 40, func(r sampler) {
		a, v := num.At(200), series.NewVariable(5)
		var s0, x0 num.Number = r.exponent(-5), r.between(0, 3)
		if r.IntN(3) == 0 {
			x0 = bignum.Complex{Re: a.Ball(x0), Im: a.Ball(r.between(-9, 9))}
		}
		if r.IntN(4) == 0 {
			s0 = bignum.Complex{Re: a.Ball(r.between(-3, 3)), Im: a.Ball(r.between(1, 30))}
		}
		s := v.Series([]num.Number{s0, r.between(-2, 2).Floor()})
		x := v.Series([]num.Number{x0, r.between(-2, 2).Floor()})
		z := Hurwitz(a, s, x)
		step := v.Coefficients(a.Add(Hurwitz(a, s, a.Add(x, one)), a.Pow(x, a.Neg(s))))
		double := v.Coefficients(a.Sub(a.Mul(a.Pow(num.Int(2), s), Hurwitz(a, s, a.Scale(x, 1))), Hurwitz(a, s, a.Add(x, half))))
		for j, c := range v.Coefficients(z) {
			agree(t, c, step[j], 0, s, x, j)
			agree(t, c, double[j], 0, s, x, j)
		}
		if num.Radius(z).Cmp(num.Norm(z).Scale(-80)) > 0 {
			t.Errorf("ζ(%v, %v) = %v is too wide", s, x, z)
		}
	})
}

func TestWideBallsContainTheirPoints(t *testing.T) {
	trials(t, 400, func(r sampler) {
		a, order := num.At(64), r.IntN(5)
		s0, x0 := r.between(-4, 12), r.between(0, 3)
		if s0 == one {
			return
		}
		s, sPoint := r.interval(s0, 0.9*a.Ball(s0.Sub(one)).Abs().Float64())
		x, xPoint := r.interval(x0, 0.9*a.Ball(x0).Float64())
		agree(t, HurwitzDerivative(a, s, x, order), HurwitzDerivative(a.More(64), sPoint, xPoint, order), 0, s, x, order)

		height, heightPoint := r.interval(r.between(-2, 2), 1)
		agree(t, Hurwitz(a, s, bignum.Complex{Re: x, Im: height}),
			Hurwitz(a.More(64), sPoint, bignum.Complex{Re: xPoint, Im: heightPoint}), 0, s, x, height)
	})
}

func TestWideBallsAreTight(t *testing.T) {
	a := num.At(64)
	for _, box := range [][4]string{
		{"1.2", "1.3", "0.1", "0.12"}, {"1.2", "4", "0.1", "0.5"}, {"3", "3.01", "0.2", "0.2"},
		{"0.4", "0.42", "0.1", "0.11"}, {"-2.5", "-2.49", "0.1", "0.101"}, {"-12.05", "-11.95", "1", "1"},
		{"-7.3", "-7.2", "0.3", "0.32"},
	} {
		s, x := a.Hull(decimal(box[0]), decimal(box[1])), a.Hull(decimal(box[2]), decimal(box[3]))
		for order := range 5 {
			corners := HurwitzDerivative(a, decimal(box[0]), decimal(box[2]), order)
			for _, c := range [][2]int{{0, 3}, {1, 2}, {1, 3}} {
				corners = a.Hull(corners, HurwitzDerivative(a, decimal(box[c[0]]), decimal(box[c[1]]), order))
			}
			if got := HurwitzDerivative(a, s, x, order); num.Radius(got).Cmp(num.Radius(corners).Scale(2)) > 0 {
				t.Errorf("order %d on %v: got %v, while the corners span %v", order, box, got, corners)
			}
		}
	}
}

func TestExactValues(t *testing.T) {
	a := num.At(64)
	for i, c := range []struct {
		got  num.Number
		want string
	}{
		{Hurwitz(a, num.Int(0), half), "0"}, {Zeta(a, num.Int(0)), "-1/2"}, {Zeta(a, num.Int(-1)), "-1/12"},
		{Zeta(a, num.Int(-2)), "0"}, {Zeta(a, decimal("-1e30")), "0"}, {Hurwitz(a, num.Int(-100), num.Int(2)), "-1"},
		{Hurwitz(a, num.Int(-1), decimal("1/3")), "1/36"}, {SymZeta(a, num.Int(-2), decimal("0.3")), "0"},
		{Gamma(a, num.Int(6)), "120"}, {Beta(a, half, num.Int(2)), "4/3"}, {LogGamma(a, num.Int(2)), "0"},
	} {
		if got, ok := c.got.(num.Exact); !ok || got.Cmp(decimal(c.want)) != 0 {
			t.Errorf("case %d: got %v, want exactly %s", i, c.got, c.want)
		}
	}
}

func TestOutsideTheDomain(t *testing.T) {
	a, two := num.At(64), num.Int(2)
	for i, got := range []num.Number{
		Zeta(a, one), ZetaDerivative(a, one, 2), ZetaDerivative(a, two, MaxOrder+1), Hurwitz(a, two, num.Int(0)),
		Hurwitz(a, two.Neg(), half.Neg()), SymZeta(a, two, one), Gamma(a, num.Int(0)), Gamma(a, decimal("-1e40")),
		Gamma(a, decimal("1e30")), Digamma(a, two.Neg()), Beta(a, half, one.Neg()), LogGamma(a, half.Neg()),
		NewHurwitzPlan(a, one).At(half), NewHurwitzPlan(a, two).At(half.Neg()),
	} {
		if !errors.Is(num.Err(got), bignum.ErrDomain) {
			t.Errorf("case %d: got %v, want a domain error", i, got)
		}
	}
	around := func(x num.Exact) num.Number { return a.Ball(x).Widen(bignum.MagPow2(-40)) }
	for i, got := range []num.Number{
		Zeta(a, around(one)), Hurwitz(a, two.Neg(), around(num.Int(0))), Gamma(a, around(two.Neg())),
		Digamma(a, around(num.Int(0))), Beta(a, around(num.Int(0)), one), Zeta(a, num.Indeterminate()), Gamma(a, num.Indeterminate()),
		Hurwitz(a, two, bignum.Complex{Re: a.Ball(half.Neg()), Im: a.Ball(around(num.Int(0)))}),
	} {
		if got.IsFinite() || num.Err(got) != nil {
			t.Errorf("case %d: got %v, want an indeterminate ball", i, got)
		}
	}
}

// Boxes take the route on float64 intervals. Each coefficient must hold that of a point, and be
// about as tight as on balls, which a complex x on the real axis gets.
func TestIntervalsAgreeWithBalls(t *testing.T) {
	a, used := num.At(64), 0
	trials(t, 150, func(r sampler) {
		s, sPoint := r.interval(r.between(-3, 12), 0.1)
		centre := r.between(0, 4)
		x, xPoint := r.interval(centre, 0.3*a.Ball(centre).Float64())
		rows, n := 1+r.IntN(6), 1+r.IntN(6)
		if c, err := chooseCut(a.Complex(s), a.Complex(x), rows, n, a.Prec); err != nil || !c.rough {
			return
		}
		used++
		got, balls := eulerMaclaurin(a, s, x, rows, n), eulerMaclaurin(a, s, a.Complex(x), rows, n)
		if a.Ball(got.gap).ContainsZero() {
			return
		}
		want, loose := eulerMaclaurin(num.At(200), sPoint, xPoint, rows, n).zeta(), balls.zeta()
		for j, row := range got.zeta() {
			for i, c := range row {
				if !a.Ball(c).Contains(a.Ball(want[j][i])) || num.Radius(c).Cmp(num.Radius(loose[j][i]).Scale(1).Max(num.Norm(c).Scale(-36))) > 0 {
					t.Errorf("s = %v, x = %v, coefficient %d, %d: got %v, want %v within %v", s, x, j, i, c, want[j][i], loose[j][i])
				}
			}
		}
	})
	if used < 100 {
		t.Errorf("only %d boxes took that route", used)
	}
}

func TestZetaOfBalls(t *testing.T) {
	a := num.At(200)
	if got := Zeta(a, bignum.Int(-8)); !num.IsZero(got) {
		t.Errorf("ζ(-8) = %v", got)
	}
	nearZero := bignum.Add(bignum.Int(-6), bignum.Int(1).Scale(-500), 600)
	agree(t, Zeta(a, nearZero), a.Scale(ZetaDerivative(a, num.Int(-6), 1), -500), 180)
	large := a.Ball(decimal("37.7")).Widen(bignum.MagPow2(-100))
	agree(t, Zeta(a, large), Zeta(a, large.Upper(400)), 125)
}

// A long jet has its error bounded on a large disc. Its first coefficients are those of a short one.
func TestLongJets(t *testing.T) {
	trials(t, 40, func(r sampler) {
		a, n := num.At(30+r.UintN(150)), longJet+1+r.IntN(100)
		var s, x num.Number = r.between(-30, 60).Add(num.Ratio(1, 7)), r.between(0, 5)
		if r.IntN(4) == 0 {
			s, x = bignum.Complex{Re: a.More(700).Ball(s), Im: integer(r.IntN(9))}, bignum.Complex{Re: a.More(700).Ball(x), Im: integer(r.IntN(9) - 4)}
		}
		long, finer := generalHurwitz(a, s, x, n), generalHurwitz(a.More(300), s, x, n)
		for i, want := range generalHurwitz(a.More(300), s, x, longJet) {
			agree(t, long[i], want, 0, s, x, i)
		}
		for i, want := range finer {
			agree(t, long[i], want, 0, s, x, i)
		}
	})
	// The pole outweighs all else: ζ^(n)(s) = n!/(s-1)^(n+1) to hundreds of digits.
	a := num.At(120)
	agree(t, ZetaDerivative(a, num.Ratio(5, 2), MaxOrder), a.Mul(factorial(MaxOrder), a.PowInt(num.Ratio(3, 2), -MaxOrder-1)), 100)
}
