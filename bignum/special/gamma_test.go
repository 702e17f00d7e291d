package special

import (
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A complex argument on the real axis takes the route on plain balls.
func TestGammaRoutesAgree(t *testing.T) {
	trials(t, 300, func(r sampler) {
		a, x := r.arith(), r.positive()
		fine := a.More(200)
		z := fine.Complex(x)
		agree(t, LogGamma(a, x), LogGamma(fine, z), 0, x, a.Prec)
		agree(t, Digamma(a, x), Digamma(fine, z), int(a.Prec)-20, x, a.Prec)
		if a.Ball(x).Exponent() < 40 {
			agree(t, Gamma(a, x), fine.Exp(LogGamma(fine, z)), int(a.Prec)-12, x, a.Prec)
		}
	})
}

// Γ(x)Γ(x+1/2) = 2^(1-2x) √π Γ(2x), as series, on both sides of 0 and off the axis.
func TestDuplication(t *testing.T) {
	trials(t, 100, func(r sampler) {
		a, v := num.At(150), series.NewVariable(1+r.IntN(5))
		var centre num.Number = r.between(-20, 20).Add(num.Ratio(1, 7))
		if r.IntN(2) == 0 {
			centre = bignum.Complex{Re: a.Ball(centre), Im: a.Ball(r.between(-50, 50))}
		}
		x := v.At(centre)
		double, next := a.Scale(x, 1), a.Add(x, half)
		for _, sides := range [][2]num.Number{
			{a.Mul(Gamma(a, x), Gamma(a, next)), a.Product(a.Pow(num.Int(2), a.Sub(one, double)), a.Sqrt(a.Pi()), Gamma(a, double))},
			{a.Add(Digamma(a, x), Digamma(a, next)), a.Scale(a.Sub(Digamma(a, double), a.Log(num.Int(2))), 1)},
			{Beta(a, x, x), a.Mul(a.Pow(num.Int(2), a.Sub(one, double)), Beta(a, x, half))},
		} {
			right := v.Coefficients(sides[1])
			for j, left := range v.Coefficients(sides[0]) {
				agree(t, left, right[j], 100, centre, j)
			}
		}
	})
}

func TestGammaOnWideBalls(t *testing.T) {
	a := num.At(64)
	trials(t, 300, func(r sampler) {
		centre := r.between(0, 6)
		x, point := r.interval(centre, 0.99*a.Ball(centre).Float64())
		height, heightPoint := r.interval(r.between(-3, 3), 0.5)
		for _, f := range []num.Func{Gamma, LogGamma, Digamma, func(a num.Arith, x num.Number) num.Number { return Beta(a, x, half) }} {
			agree(t, f(a, x), f(a.More(64), point), 0, x)
			agree(t, f(a, bignum.Complex{Re: x, Im: height}), f(a.More(64), bignum.Complex{Re: point, Im: heightPoint}), 0, x, height)
		}
	})
	if got := a.Ball(Gamma(a, a.Hull(one, num.Int(2)))); !a.Ball(a.Hull(decimal("0.8856"), decimal("1.0001"))).Contains(got) {
		t.Errorf("Γ([1, 2]) = %v, want little more than [0.88560, 1]", got)
	}
}

// The reference is Euler-Maclaurin summation of ζ(s, x) at s = 0 and s = 1.
func TestComplexStirling(t *testing.T) {
	trials(t, 150, func(r sampler) {
		a := r.arith()
		fine, height := a.More(100), r.positive().Mul(num.Int(int64(1-2*r.IntN(2))))
		x := bignum.Complex{Re: fine.Ball(r.between(-20, 40)).Mid(), Im: fine.Ball(height).Mid()}
		if _, ok := newComplexStirling(a, x); !ok || x.Im.Exponent() > 12 {
			return
		}
		log := fine.Add(generalHurwitz(fine, num.Exact{}, x, 2)[1], fine.Scale(logTwoPi(fine.Prec), -1))
		z := eulerMaclaurin(fine, one, x, 1, 1)
		agree(t, Gamma(a, x), fine.Exp(log), int(a.Prec)-8, x, a.Prec)
		agree(t, LogGamma(a, x), log, int(a.Prec)-8+min(0, int(num.Norm(log).Log2())), x, a.Prec)
		agree(t, Digamma(a, x), z.a.Sub(z.a.Log(z.start), z.rows[0][0]), int(a.Prec)-10, x, a.Prec)
	})
}

func TestRisingByBlocks(t *testing.T) {
	trials(t, 300, func(r sampler) {
		prec, steps := r.arith().Prec*uint(1+r.IntN(3)), 2*r.IntN(150)
		a := num.At(prec)
		x := bignum.Complex{Re: a.Ball(r.positive()).Mid()}
		if r.IntN(3) > 0 {
			x = bignum.Complex{Re: a.Ball(r.between(-40, 40)).Mid(), Im: a.Ball(r.positive().Add(half)).Mid()}
		}
		point, loss := x, 16
		if r.IntN(2) == 0 { // a corner of a box
			rad := x.Re.AbsLower().Min(bignum.MagPow2(0)).Scale(-int64(prec) - 20)
			x.Re, point.Re, loss = x.Re.Widen(rad), bignum.Add(x.Re, rad.Ball(), 4*prec+500), int(prec)
		}
		fine := a.More(400)
		var want, wantSlope num.Number = one, num.Exact{}
		for k := range steps {
			factor := fine.Add(point, integer(k))
			want, wantSlope = fine.Mul(want, factor), fine.Add(want, fine.Mul(wantSlope, factor))
		}
		got, slope := risingByBlocks(x, steps, true, prec)
		agree(t, got, want, int(prec)-loss, x, steps, prec)
		agree(t, slope, wantSlope, int(prec)-loss-8, x, steps, prec)
	})
}

// A narrow ball is to cost little more than its radius times the slope.
func TestGammaOnNarrowBalls(t *testing.T) {
	trials(t, 200, func(r sampler) {
		a := num.At(100 + r.arith().Prec*2)
		rad := bignum.MagPow2(-32 - r.Int64N(int64(a.Prec)-64))
		mid := bignum.Complex{Re: a.Ball(r.between(0.01, 100)).Mid()}
		box, step := bignum.Complex{Re: mid.Re.Widen(rad)}, bignum.Complex{Re: rad.Ball()}
		if r.IntN(2) == 0 {
			mid = bignum.Complex{Re: a.Ball(r.between(-15, 15)).Mid(), Im: a.Ball(r.between(0.5, 30)).Mid()}
			box, step.Im = mid.Widen(rad), step.Re
		}
		scalar := func(z bignum.Complex) num.Number {
			if z.IsReal() {
				return z.Re
			}
			return z
		}
		for i, f := range []num.Func{Gamma, LogGamma, Digamma} {
			got := f(a, scalar(box))
			left, right := f(a, scalar(mid.Sub(step, 2*a.Prec))), f(a, scalar(mid.Add(step, 2*a.Prec)))
			agree(t, got, left, 0, i, box)
			agree(t, got, right, 0, i, box)
			// The slopes of Γ and log Γ have a zero, where the value sets the scale.
			least := num.Norm(a.Sub(left, right)).Max(num.Norm(got).Min(bignum.MagPow2(0)).MulUp(rad).Scale(-3))
			if num.Radius(got).Cmp(least.Scale(8)) > 0 {
				t.Errorf("function %d of %v is %v, though its ends are %v and %v", i, box, got, left, right)
			}
		}
	})
}

func TestGammaOnBroadBoxes(t *testing.T) {
	a := num.At(64)
	nearPole := bignum.Complex{Re: a.Ball(a.Hull(decimal("-0.125"), num.Exact{})), Im: a.Ball(decimal("1e-9"))}
	tall := bignum.Complex{Re: a.Ball(decimal("-7.5")), Im: a.Ball(a.Hull(num.Int(1), num.Int(16)))}
	for _, box := range []bignum.Complex{nearPole, tall} {
		for i, f := range []num.Func{LogGamma, Digamma} {
			got := f(a, box)
			agree(t, got, f(a, box.Mid()), 0, i, box)
			if num.Radius(got).Float64() > 100 && (i == 0 || box.Im.Exponent() > 0) {
				t.Errorf("function %d of %v is %v", i, box, got)
			}
		}
	}
}
