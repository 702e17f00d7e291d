package bignum_test

import (
	"math"
	"math/big"
	"math/cmplx"
	"testing"

	"github.com/ALTree/bigfloat"

	. "specverify/bignum"
	"specverify/bignum/balltest"
)

var realFunctions = map[string]struct {
	ball  func(Ball, uint) Ball
	float func(float64) float64
}{
	"Sqrt": {Sqrt, math.Sqrt}, "Exp": {Exp, math.Exp}, "Expm1": {Expm1, math.Expm1}, "Log": {Log, math.Log}, "Log1p": {Log1p, math.Log1p},
	"Sin": {Sin, math.Sin}, "Cos": {Cos, math.Cos}, "Tan": {Tan, math.Tan}, "Atan": {Atan, math.Atan},
	"Sinh": {Sinh, math.Sinh}, "Cosh": {Cosh, math.Cosh}, "Tanh": {Tanh, math.Tanh},
	"Inv":  {Inv, func(x float64) float64 { return 1 / x }},
	"Cot":  {Cot, func(x float64) float64 { return 1 / math.Tan(x) }},
	"Sinc": {Sinc, func(x float64) float64 { return math.Sin(x) / x }},
	"SinPi": {func(x Ball, prec uint) Ball { sin, _ := SinCosPi(x, prec); return sin },
		func(x float64) float64 { return math.Sin(math.Pi * x) }},
	"Pow":   {func(x Ball, prec uint) Ball { return Pow(x, FromFloat(-1.37), prec) }, func(x float64) float64 { return math.Pow(x, -1.37) }},
	"Atan2": {func(x Ball, prec uint) Ball { return Atan2(Int(-1), x, prec) }, func(x float64) float64 { return math.Atan2(-1, x) }},
}

func TestFunctionsEncloseEveryPoint(t *testing.T) {
	for name, f := range realFunctions {
		trials(800, func(r trial) {
			x := balltest.Around(r.Rand, balltest.Point(r.Rand, r.prec), r.prec)
			point := r.in(x)
			z, want := f.ball(x, r.prec), f.ball(point, r.prec+200)
			if !z.Overlaps(want) || z.IsFinite() && !want.IsFinite() && point.Exponent() < 1<<16 {
				t.Fatalf("%s(%v) = %v at %d bits misses %v at %v", name, x, z, r.prec, want, point)
			}
			if x.IsExact() && x.Exponent() < 50 && z.IsFinite() && z.AccurateBits() < int(r.prec)-5 {
				t.Fatalf("%s(%v) = %v at %d bits is loose", name, x, z, r.prec)
			}
		})
	}
}

// The kernels and the methods without tables share no code.
func TestKernelsAgreeWithLongMethodsAndFloats(t *testing.T) {
	const long = 7000
	for name, f := range realFunctions {
		for _, x := range []float64{0.3, -0.7, 1.125, 2.6, -11.1, 100.25, 1e-9, 1e-80, 0.99999} {
			want := f.float(x)
			if math.IsNaN(want) {
				continue
			}
			reference := f.ball(FromFloat(x), long)
			for _, prec := range []uint{53, 100, 333, 1000, 3400, 6000, long} {
				z := f.ball(FromFloat(x), prec)
				if !z.Overlaps(reference) || z.AccurateBits() < int(prec)-5 || !(math.Abs(z.Float64()/want-1) < 1e-9) {
					t.Errorf("%s(%g) at %d bits is %g with %d good bits, want %g", name, x, prec, z.Float64(), z.AccurateBits(), want)
				}
			}
		}
	}
}

// Past the kernels come the steps, and past those the plain series.
func TestLongMethods(t *testing.T) {
	const kernel, series = 5800, 1<<17 + 100
	for _, name := range []string{"Exp", "Log", "Sin", "Cos", "Atan"} {
		f, count := realFunctions[name].ball, 0
		trials(150, func(r trial) {
			prec := 6200 + r.UintN(2000)
			x := balltest.Point(r.Rand, []uint{40, 100, prec}[r.IntN(3)])
			if name == "Log" {
				x = x.Abs()
			}
			if x.Exponent() > 50 || x.IsZero() {
				return
			}
			z, finer := f(x, prec), prec+300
			if count++; count <= 3 {
				finer = series
			}
			if !z.Overlaps(f(x, kernel)) || !z.Overlaps(f(x, finer)) || z.AccurateBits() < int(prec)-5 {
				t.Fatalf("%s(%v) at %d bits is %v, with %d good bits", name, x.Round(200), prec, z.Round(200), z.AccurateBits())
			}
		})
	}
}

func TestAgainstBigfloat(t *testing.T) {
	trials(150, func(r trial) {
		prec := min(r.prec, 700)
		x, y := balltest.Mantissa(r.Rand, prec).Scale(r.Int64N(12)-6), balltest.Mantissa(r.Rand, prec).Scale(r.Int64N(6)-3).Neg()
		float := func(x Ball) *big.Float { return new(big.Float).SetPrec(2*prec + 100).SetRat(rat(x)) }
		for name, pair := range map[string]struct {
			ours   Ball
			theirs *big.Float
		}{
			"exp": {Exp(y, prec), bigfloat.Exp(float(y))},
			"log": {Log(x, prec), bigfloat.Log(float(x))},
			"pow": {Pow(x, y, prec), bigfloat.Pow(float(x), float(y))},
		} {
			want, _ := pair.theirs.Rat(nil)
			if slack := pair.ours.AbsUpper().AddUp(MagPow2(0)).Scale(-2*int64(prec) - 80); !holds(pair.ours.Widen(slack), want) {
				t.Fatalf("%s of %v, %v is %v, and bigfloat has %v", name, x, y, pair.ours, pair.theirs)
			}
		}
	})
}

func TestWideBallsGiveNearlyTheRange(t *testing.T) {
	for name, f := range realFunctions {
		for _, ends := range [][2]float64{{0.1, 0.9}, {1e-9, 1.5}, {-0.4, 1.3}, {-1.1, -0.2}, {1.7, 3}, {-0.91, 3.9}, {0.5, 0.51}} {
			lo, hi := math.Inf(1), math.Inf(-1)
			for k := range 2001 {
				y := f.float(ends[0] + (ends[1]-ends[0])*float64(k)/2000)
				lo, hi = min(lo, y), max(hi, y)
			}
			z := f.ball(interval(ends[0], ends[1]), 100)
			if pole := !z.IsFinite() && !(hi-lo < 1000); !pole && !(z.Rad().Ball().Float64() <= 0.51*(hi-lo)) {
				t.Errorf("%s on %v is %v, but the range is [%g, %g]", name, ends, z, lo, hi)
			}
		}
	}
}

func TestWideBallsKeepSignsAndLimits(t *testing.T) {
	unit, positive, within := interval(0, 1), interval(1e-40, 1), interval(-1, 1).Contains
	third := Ratio(1, 3, 128)
	for name, ok := range map[string]bool{
		"hull":          unit.IsNonNegative() && unit.LessEq(Int(1)) && positive.IsPositive(),
		"product":       Mul(positive, positive, 64).IsPositive() && Mul(unit, third, 64).IsNonNegative(),
		"sum":           Add(positive, Mul(unit, third, 64), 64).IsPositive() && positive.Round(2).IsPositive(),
		"inverse":       Inv(positive, 64).IsPositive() && Quo(third, positive.Neg(), 64).IsNegative(),
		"square":        Sqr(interval(-0.3, 0.7), 64).IsNonNegative() && PowInt(interval(-0.3, 0.7), 6, 64).IsNonNegative(),
		"root":          within(Sqrt(unit, 64)) && within(Pow(unit, third, 64)) && !Sqrt(interval(-1e-9, 1), 64).IsFinite(),
		"exp":           Exp(interval(-500, 3), 64).IsPositive() && within(Exp(interval(-1e300, 0), 64)),
		"log":           Log(interval(1, 1.00001), 64).IsNonNegative() && Log1p(interval(0, 1e-30), 64).IsNonNegative(),
		"sine":          Sin(interval(0, 3), 64).IsNonNegative() && Sin(interval(0, 1e-20), 64).IsNonNegative(),
		"within [-1,1]": within(Sin(interval(1e-9, 2), 64)) && within(Cos(interval(-1e-5, 1e-4), 64)) && within(Tanh(interval(-3, 1e9), 64)),
		"huge angle":    within(Sin(Int(1).Scale(1<<40), 64)) && within(Cos(interval(0, 1e300), 64)),
		"sinc":          Sinc(interval(-3, 3), 64).IsPositive() && within(Sinc(interval(-30, 50), 64)),
	} {
		if !ok {
			t.Errorf("%s: a sign or a limit is lost", name)
		}
	}
}

var complexFunctions = map[string]struct {
	ball  func(Complex, uint) Complex
	float func(complex128) complex128
}{
	"Sqrt": {Complex.Sqrt, cmplx.Sqrt}, "Exp": {Complex.Exp, cmplx.Exp}, "Log": {Complex.Log, cmplx.Log}, "Atan": {Complex.Atan, cmplx.Atan},
	"Sin": {Complex.Sin, cmplx.Sin}, "Cos": {Complex.Cos, cmplx.Cos}, "Tan": {Complex.Tan, cmplx.Tan}, "Cot": {Complex.Cot, cmplx.Cot},
	"Sinh": {Complex.Sinh, cmplx.Sinh}, "Cosh": {Complex.Cosh, cmplx.Cosh}, "Tanh": {Complex.Tanh, cmplx.Tanh},
	"Sqr":   {Complex.Sqr, func(z complex128) complex128 { return z * z }},
	"Inv":   {Complex.Inv, func(z complex128) complex128 { return 1 / z }},
	"Expm1": {Complex.Expm1, func(z complex128) complex128 { return cmplx.Exp(z) - 1 }},
	"Log1p": {Complex.Log1p, func(z complex128) complex128 { return cmplx.Log(1 + z) }},
	"Sinc":  {Complex.Sinc, func(z complex128) complex128 { return cmplx.Sin(z) / z }},
	"Mul":   {FromComplex128(2 - 3i).Mul, func(z complex128) complex128 { return (2 - 3i) * z }},
	"Quo":   {FromComplex128(2 - 3i).Quo, func(z complex128) complex128 { return (2 - 3i) / z }},
	"Pow":   power(0.3 - 2i), "PowHalf": power(-1.5), "PowReal": power(-1.37), "PowInt": power(5), "PowNegative": power(-6),
}

func power(w complex128) (f struct {
	ball  func(Complex, uint) Complex
	float func(complex128) complex128
}) {
	f.ball = func(z Complex, prec uint) Complex { return z.Pow(FromComplex128(w), prec) }
	f.float = func(z complex128) complex128 { return cmplx.Pow(z, w) }
	return f
}

func TestComplexFunctions(t *testing.T) {
	for name, f := range complexFunctions {
		for _, z := range []complex128{1 + 2i, -0.1 - 0.03i, -2 + 0.5i, -3, 0.7i, 0.6 - 0.8i, 1e-4 + 1e-5i} {
			if w := f.ball(FromComplex128(z), 200); !(cmplx.Abs(w.Complex128()/f.float(z)-1) < 1e-9) || w.AccurateBits() < 190 {
				t.Errorf("%s%v = %v, want %v", name, z, w, f.float(z))
			}
		}
		trials(400, func(r trial) {
			z := Complex{r.ball(), r.ball()}
			point := Complex{r.in(z.Re), r.in(z.Im)}
			if w, want := f.ball(z, r.prec), f.ball(point, r.prec+200); !w.Overlaps(want) {
				t.Fatalf("%s%v = %v at %d bits misses %v at %v", name, z, w, r.prec, want, point)
			}
		})
	}
}

func TestATinyPartKeepsItsAccuracy(t *testing.T) {
	for name, f := range complexFunctions {
		for _, z := range []complex128{-4 + 1e-60i, -1.5 - 1e-40i, 1e-50 + 0.5i, 1e-70 + 3e-70i} {
			if w := f.ball(FromComplex128(z), 100); min(w.Re.AccurateBits(), w.Im.AccurateBits()) < 90 && name[:3] != "Pow" {
				t.Errorf("%s%v = %v", name, z, w)
			}
		}
	}
	if w := FromComplex128(-1 - 1e-40i).Log(100); w.Re.AccurateBits() < 95 {
		t.Errorf("log near the unit circle is %v", w)
	}
}

func TestFiniteMeansAnalytic(t *testing.T) {
	onCut, touching, across := Complex{Re: interval(-2, -1)}, Complex{interval(-2, -1), interval(0, 1)}, Complex{interval(-2, -1), interval(-1, 1)}
	for _, name := range []string{"Sqrt", "Log", "Pow", "PowHalf", "PowReal"} {
		f := complexFunctions[name].ball
		if !f(onCut, 64).IsFinite() || f(touching, 64).IsFinite() || f(across, 64).IsFinite() {
			t.Errorf("%s mistakes its cut", name)
		}
	}
	around := Complex{interval(-0.1, 0.1), interval(-0.1, 0.1)}
	if around.Inv(64).IsFinite() || around.Cot(64).IsFinite() || across.MulI().Atan(64).IsFinite() {
		t.Error("a pole or a cut goes unnoticed")
	}
	if !around.Sinc(64).Re.IsPositive() || !across.PowInt(-3, 64).IsFinite() {
		t.Error("an analytic function has no useful enclosure")
	}
}
