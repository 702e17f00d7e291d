package bignum_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	. "specverify/bignum"
	"specverify/bignum/balltest"
)

func TestMagRoundsAsNamed(t *testing.T) {
	positivePart := func(z, x, y *big.Rat) *big.Rat {
		if z.Sub(x, y).Sign() < 0 {
			z.SetInt64(0)
		}
		return z
	}
	trials(3000, func(r trial) {
		x, y := r.point().AbsUpper(), r.point().AbsUpper().Max(MagPow2(-4000))
		for name, op := range map[string]struct {
			up, down Mag
			exact    func(z, x, y *big.Rat) *big.Rat
		}{
			"add": {x.AddUp(y), x.AddDown(y), (*big.Rat).Add},
			"sub": {x.SubUp(y), x.SubDown(y), positivePart},
			"mul": {x.MulUp(y), x.MulDown(y), (*big.Rat).Mul},
			"quo": {x.QuoUp(y), x.QuoDown(y), (*big.Rat).Quo},
		} {
			want := op.exact(new(big.Rat), rat(x.Ball()), rat(y.Ball()))
			if rat(op.down.Ball()).Cmp(want) > 0 || rat(op.up.Ball()).Cmp(want) < 0 || op.up.SubUp(op.down).Cmp(op.up.Scale(-28)) > 0 {
				t.Fatalf("%s of %v and %v is between %v and %v", name, x, y, op.down, op.up)
			}
		}
		square := func(m Mag) Ball { return Sqr(m.Ball(), 64) }
		if !square(x.SqrtDown()).LessEq(x.Ball()) || !x.Ball().LessEq(square(x.SqrtUp())) || !PowInt(x.Ball(), 7, 256).LessEq(x.PowUp(7).Ball()) {
			t.Fatalf("a root or power of %v rounds the wrong way", x)
		}
	})
}

func TestArithmeticAgainstRationals(t *testing.T) {
	pick := func(sign int) func(z, x, y *big.Rat) *big.Rat {
		return func(_, x, y *big.Rat) *big.Rat {
			if x.Cmp(y) == sign {
				return x
			}
			return y
		}
	}
	for name, op := range map[string]struct {
		ball  func(x, y Ball, prec uint) Ball
		exact func(z, x, y *big.Rat) *big.Rat
	}{
		"Add": {Add, (*big.Rat).Add}, "Sub": {Sub, (*big.Rat).Sub}, "Mul": {Mul, (*big.Rat).Mul}, "Quo": {Quo, (*big.Rat).Quo},
		"Min": {Min, pick(-1)}, "Max": {Max, pick(1)},
		"Sqr":    {func(x, _ Ball, prec uint) Ball { return Sqr(x, prec) }, func(z, x, _ *big.Rat) *big.Rat { return z.Mul(x, x) }},
		"Abs":    {func(x, _ Ball, _ uint) Ball { return x.Abs() }, func(z, x, _ *big.Rat) *big.Rat { return z.Abs(x) }},
		"Round":  {func(x, _ Ball, prec uint) Ball { return x.Round(prec) }, func(_, x, _ *big.Rat) *big.Rat { return x }},
		"AddInt": {func(x, _ Ball, prec uint) Ball { return AddInt(x, -3, prec) }, func(z, x, _ *big.Rat) *big.Rat { return z.Sub(x, big.NewRat(3, 1)) }},
		"Cube":   {func(x, _ Ball, prec uint) Ball { return PowInt(x, 3, prec) }, func(z, x, _ *big.Rat) *big.Rat { return z.Mul(z.Mul(x, x), x) }},
		"Floor": {func(x, _ Ball, prec uint) Ball { return Floor(x, prec) },
			func(z, x, _ *big.Rat) *big.Rat { return z.SetInt(new(big.Int).Div(x.Num(), x.Denom())) }},
		"Sign": {func(x, _ Ball, _ uint) Ball { return Sign(x) }, func(z, x, _ *big.Rat) *big.Rat { return z.SetInt64(int64(x.Sign())) }},
	} {
		trials(800, func(r trial) {
			x, y := r.ball(), r.ball()
			z := op.ball(x, y, r.prec)
			if z.IsFinite() == (name == "Quo" && y.ContainsZero()) {
				t.Fatalf("%s(%v, %v) = %v", name, x, y, z)
			}
			if !z.IsFinite() {
				return
			}
			want := op.exact(new(big.Rat), rat(r.in(x)), rat(r.in(y)))
			if !holds(z, want) {
				t.Fatalf("%s(%v, %v) = %v at %d bits misses %v", name, x, y, z, r.prec, want)
			}
			fits := new(big.Float).SetPrec(r.prec).SetRat(want).Acc()
			if x.IsExact() && y.IsExact() && (z.AccurateBits() < int(r.prec)-4 || fits == big.Exact && !z.IsExact()) {
				t.Fatalf("%s(%v, %v) = %v at %d bits is loose", name, x, y, z, r.prec)
			}
		})
	}
}

func TestExactQuotientsAndRoots(t *testing.T) {
	trials(2000, func(r trial) {
		x, y, prec := r.point(), r.point(), 5*r.prec+200
		if q := Quo(Mul(x, y, 2*prec), y, prec); !y.IsZero() && (!q.IsExact() || !q.Contains(x)) {
			t.Fatalf("%v·%v/%[2]v = %v", x, y, q)
		}
		if root := Sqrt(Sqr(x, 2*prec), prec); !root.IsExact() || !root.Contains(x.Abs()) {
			t.Fatalf("sqrt(%v²) = %v", x, root)
		}
	})
}

func TestPredicatesAreExact(t *testing.T) {
	trials(4000, func(r trial) {
		x := r.ball()
		y := []Ball{r.ball(), r.in(x), r.in(x).Widen(x.Rad()), x.Mid().Widen(r.ball().Rad())}[r.IntN(4)]
		xLo, xHi := ends(x)
		yLo, yHi := ends(y)
		for name, agree := range map[string]bool{
			"Less":          x.Less(y) == (xHi.Cmp(yLo) < 0),
			"LessEq":        x.LessEq(y) == (xHi.Cmp(yLo) <= 0),
			"Contains":      x.Contains(y) == (xLo.Cmp(yLo) <= 0 && yHi.Cmp(xHi) <= 0),
			"Overlaps":      x.Overlaps(y) == (xLo.Cmp(yHi) <= 0 && yLo.Cmp(xHi) <= 0),
			"IsPositive":    x.IsPositive() == (xLo.Sign() > 0),
			"IsNonNegative": x.IsNonNegative() == (xLo.Sign() >= 0),
			"IsNegative":    x.IsNegative() == (xHi.Sign() < 0),
			"IsNonPositive": x.IsNonPositive() == (xHi.Sign() <= 0),
			"ContainsZero":  x.ContainsZero() == x.AbsLower().IsZero(),
			"Lower":         rat(x.Lower(r.prec)).Cmp(xLo) <= 0 && rat(x.Lower(r.prec)).Sign() == xLo.Sign(),
			"Upper":         rat(x.Upper(r.prec)).Cmp(xHi) >= 0,
			"Hull":          Hull(x, y, r.prec).Contains(x) && Hull(x, y, r.prec).Contains(y),
			"Hull's sign":   !x.IsNonNegative() || !y.IsNonNegative() || Hull(x, y, r.prec).IsNonNegative(),
			"Intersect":     yLo.Cmp(xHi) > 0 || yLo.Cmp(xLo) < 0 || holds(Intersect(x, y, r.prec), yLo),
		} {
			if !agree {
				t.Fatalf("%s is wrong on %v and %v at %d bits", name, x, y, r.prec)
			}
		}
	})
}

func TestFusedSums(t *testing.T) {
	var sum Accumulator
	trials(1000, func(r trial) {
		n := r.IntN(7)
		xs, ys, at := make([]Ball, n), make([]Ball, n), r.ball()
		dot, polynomial, point, largest := new(big.Rat), new(big.Rat), rat(r.in(at)), Mag{}
		exact := r.IntN(2) == 0
		sum.Reset(r.prec)
		for i := n - 1; i >= 0; i-- {
			if xs[i], ys[i] = r.ball(), r.ball(); exact {
				xs[i], ys[i] = xs[i].Mid(), ys[i].Mid()
			}
			x := rat(r.in(xs[i]))
			dot.Add(dot, new(big.Rat).Mul(x, rat(r.in(ys[i]))))
			polynomial.Add(polynomial.Mul(polynomial, point), x)
			largest = largest.Max(xs[i].AbsUpper().MulUp(ys[i].AbsUpper()))
			if i%2 == 0 {
				sum.SubMul(xs[i], ys[i])
			} else {
				sum.Sub(Mul(xs[i], ys[i], r.prec))
			}
		}
		z := Dot(xs, ys, r.prec)
		if !holds(z, dot) || !holds(sum.Ball().Neg(), dot) || !holds(Horner(xs, at, r.prec), polynomial) {
			t.Fatalf("a sum over %v and %v at %d bits misses", xs, ys, r.prec)
		}
		if exact && z.Rad().Cmp(largest.Scale(4-int64(r.prec))) > 0 {
			t.Fatalf("Dot(%v, %v) = %v at %d bits is loose", xs, ys, z, r.prec)
		}
	})
}

// narrow returns a ball such as a long computation leaves: of any length, and with a radius near its last bit.
func (t trial) narrow() Ball {
	x := t.point()
	if x.IsZero() || t.IntN(5) == 0 {
		return x
	}
	return x.Widen(balltest.Mantissa(t.Rand, 30).AbsUpper().Scale(x.Exponent() - max(11, int64(t.prec)+t.Int64N(80)-20)))
}

// The result must hold the values at the corners, and be no wider than they and the rounding demand.
func TestNarrowOperands(t *testing.T) {
	trials(3000, func(r trial) {
		xs, ys := make([]Ball, 1+r.IntN(5)), make([]Ball, 5)
		var lo, hi big.Rat
		var largest Mag
		for i := range xs {
			xs[i], ys[i] = r.narrow(), r.narrow()
			least, most := corners(xs[i], ys[i], (*big.Rat).Mul)
			lo.Add(&lo, least)
			hi.Add(&hi, most)
			largest = largest.Max(xs[i].AbsUpper().MulUp(ys[i].AbsUpper()))
		}
		check := func(name string, z Ball, size Mag, lo, hi *big.Rat) {
			spread := FromRat(new(big.Rat).Sub(hi, lo), 64).AbsUpper().MulUp(MagFloat(0.51))
			if !z.IsFinite() || !holds(z, lo) || !holds(z, hi) || z.Rad().Cmp(spread.AddUp(size.Scale(5-int64(r.prec)))) > 0 {
				t.Fatalf("%s(%v, %v) = %v at %d bits", name, xs, ys, z, r.prec)
			}
		}
		check("Dot", Dot(xs, ys, r.prec), largest, &lo, &hi)
		x, y := xs[0], ys[0]
		least, most := corners(x, y, (*big.Rat).Add)
		check("Add", Add(x, y, r.prec), x.AbsUpper().Max(y.AbsUpper()), least, most)
		least, most = corners(x, y, (*big.Rat).Mul)
		check("Mul", Mul(x, y, r.prec), x.AbsUpper().MulUp(y.AbsUpper()), least, most)
		if !y.ContainsZero() {
			least, most = corners(x, y, (*big.Rat).Quo)
			check("Quo", Quo(x, y, r.prec), x.AbsUpper().QuoUp(y.AbsLower()), least, most)
		}
	})
}

// corners returns the least and the greatest value of op at the ends of x and y.
func corners(x, y Ball, op func(z, x, y *big.Rat) *big.Rat) (least, most *big.Rat) {
	a, b := ends(x)
	c, d := ends(y)
	values := []*big.Rat{op(new(big.Rat), a, c), op(new(big.Rat), a, d), op(new(big.Rat), b, c), op(new(big.Rat), b, d)}
	return slices.MinFunc(values, (*big.Rat).Cmp), slices.MaxFunc(values, (*big.Rat).Cmp)
}

func TestOneAllocationForEachResult(t *testing.T) {
	for _, prec := range []uint{100, 1000} {
		x, y := Ratio(10, 7, prec), Ratio(-5, 3, prec)
		xs := []Ball{x, y, x, y}
		for name, f := range map[string]func() Ball{
			"Add": func() Ball { return Add(x, y, prec) }, "Mul": func() Ball { return Mul(x, y, prec) },
			"Quo": func() Ball { return Quo(x, y, prec) }, "Sqrt": func() Ball { return Sqrt(x, prec) },
			"Exp": func() Ball { return Exp(x, prec) }, "Pow": func() Ball { return Pow(x, y, prec) },
			"Dot": func() Ball { return Dot(xs, xs, prec) }, "Horner": func() Ball { return Horner(xs, x, prec) },
			"MulInt": func() Ball { return MulInt(x, 3, prec) }, "AddInt": func() Ball { return AddInt(x, 3, prec) },
		} {
			if n := testing.AllocsPerRun(20, func() { f() }); n > 1 {
				t.Errorf("%s allocates %v times at %d bits", name, n, prec)
			}
		}
	}
}

func TestExponentsNeverWrap(t *testing.T) {
	huge, tiny := Int(1).Scale(MaxExponent-1), Int(1).Scale(1-MaxExponent)
	for i, x := range []Ball{Sqr(huge, 64), Quo(huge, tiny, 64), huge.Scale(math.MaxInt64), PowInt(Int(3), math.MaxInt64, 64),
		PowInt(tiny, -5, 64), Exp(huge, 64), Mul(Int(0), Indeterminate(), 64), Dot([]Ball{huge}, []Ball{huge}, 64),
		Dot([]Ball{{}}, []Ball{Indeterminate()}, 64), Pow(Int(2), huge, 64)} {
		if x.IsFinite() {
			t.Errorf("overflow %d gives %v", i, x)
		}
	}
	for i, x := range []Ball{Sqr(tiny, 64), Quo(tiny, huge, 64), tiny.Scale(math.MinInt64), PowInt(Int(3), math.MinInt64, 64),
		PowInt(huge, -5, 64), Exp(huge.Neg(), 64), Dot([]Ball{tiny, tiny}, []Ball{tiny, tiny}, 64), Pow(Int(2), huge.Neg(), 64)} {
		if !x.ContainsZero() || x.IsExact() || x.AbsUpper().Cmp(MagPow2(-MaxExponent/2)) > 0 {
			t.Errorf("underflow %d gives %v", i, x)
		}
	}
	if sum := Add(huge, tiny, 64); !huge.Less(sum.Upper(64)) || sum.AccurateBits() < 60 || !tiny.Less(huge) {
		t.Errorf("huge + tiny = %v", sum)
	}
}

func TestConversions(t *testing.T) {
	for _, n := range []int64{0, 1, -1, 12345, math.MaxInt64, math.MinInt64} {
		small, ok := Int(n).Int64()
		if large, _ := Int(n).BigInt(); !ok || small != n || large.Int64() != n || !FromBigInt(large).Contains(Int(n)) {
			t.Errorf("%d comes back as %d, %v", n, small, large)
		}
	}
	for _, x := range []Ball{Int(math.MinInt64).Neg(), Int(math.MaxInt64).Scale(1), Ratio(1, 2, 64), Ratio(1, 0, 64), interval(1, 3)} {
		if n, ok := x.Int64(); ok {
			t.Errorf("%v converts to %d", x, n)
		}
	}
	for _, f := range []float64{0, -0.1, math.MaxFloat64, math.SmallestNonzeroFloat64} {
		if got := FromFloat(f).Float64(); got != f || !FromFloat(f).Abs().LessEq(MagFloat(f).Ball()) {
			t.Errorf("%g comes back as %g", f, got)
		}
	}
	trials(500, func(r trial) {
		x, limbs := r.point(), make([]big.Word, 1+r.IntN(5))
		low := x.Exponent() - 64*int64(len(limbs))
		if back := FromLimbs(limbs, low, x.Limbs(limbs, low), MagPow2(low), 400); !back.Contains(x) {
			t.Fatalf("%v comes back from limbs as %v", x, back)
		}
		want := new(big.Rat).Quo(rat(x), new(big.Rat).Add(rat(r.point().Abs()), big.NewRat(1, 3)))
		if z := FromRat(want, r.prec); !holds(z, want) || z.AccurateBits() < int(r.prec)-4 {
			t.Fatalf("FromRat(%v) = %v at %d bits", want, z, r.prec)
		}
	})
}
