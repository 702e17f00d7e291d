package special

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// fourierRows returns the rows of the [doubleSeries], if fourierJet takes them all.
func fourierRows(a num.Arith, s, x num.Number, rows, n int) ([]jet, bool) {
	table := make([]jet, rows)
	for j := rows - 1; j >= 0; j-- {
		var ok bool
		if table[j], ok = fourierJet(a, a.Add(s, num.Int(int64(j))), x, n); !ok {
			return nil, false
		}
	}
	r := jetsOf(a)
	for j, rising := range r.rising(s, rows-1, n) {
		table[j] = r.scaled(r.times(table[j], rising), a.Quo(num.Int(int64(1-j%2*2)), factorial(j)))
	}
	return table, true
}

// fourierJet expands ζ(s, x) in a very negative real s, where Euler-Maclaurin
// would cancel many digits. It reports false for other arguments, and for an x so
// large that nothing cancels.
func fourierJet(a num.Arith, s, x num.Number, n int) (jet, bool) {
	if !isReal(s) || !isReal(x) {
		return nil, false
	}
	t := lowerEnd(a.Ball(s).Neg()) + 1
	if t < 5 || n > longJet && t < float64(2*n) { // the bound on the tail does not fall along the jet
		return nil, false
	}
	bits := min(float64(a.Prec+10), usefulBits(a.Complex(s), a.Complex(x)))
	if t < 3+bits/math.Log2(bits) || 4*lowerEnd(a.Ball(x)) > t+10 {
		return nil, false
	}
	a = a.More(uint(min(2*math.Log2(t), 128)) + 10)
	// The series needs 0 <= x <= 1. ζ(s, x+1) = ζ(s, x) - x^-s gets there.
	steps, ok := smallInteger(a.Floor(a.Ball(x).Lower(a.Prec)))
	if !ok || steps > maxTerms || num.Radius(x).Cmp(bignum.MagPow2(-2)) > 0 {
		return nil, false
	}
	if steps > 0 && num.IsZero(a.Sub(x, num.Int(steps))) {
		steps--
	}
	base := a.Sub(x, num.Int(steps))
	// If base reaches 1 + η the series gives ζ(s, η), which is larger by η^-s, and that is below η.
	excess := a.Ball(a.Max(a.Sub(base, one), num.Exact{})).AbsUpper()
	terms := int(math.Exp2(bits/(t-3))) + 2
	return series.Taylor(a, func(a num.Arith, s num.Number) num.Number {
		sum := a.Add(fourierSeries(a, a.Sub(one, s), base, terms), a.Apply(cauchyError(func(bignum.Ball) bignum.Mag { return excess }), s))
		for k := range steps {
			sum = a.Sub(sum, a.Pow(a.Add(base, num.Int(k)), a.Neg(s)))
		}
		return sum
	}, s, n), true
}

// fourierSeries returns ζ(1-t, x) = 2Γ(t) (2π)^-t Σ_{k>=1} cos(πt/2 - 2πkx) k^-t,
// for t > 3 and 0 < x <= 1. Beyond K terms the cosine and the sine series are each
// below the integral of k^-t, which is below K^(2-t) on a disc of radius 1 about t.
func fourierSeries(a num.Arith, t, x num.Number, terms int) num.Number {
	tail := a.Apply(cauchyError(func(t bignum.Ball) bignum.Mag {
		return bignum.Pow(integer(terms), bignum.AddInt(t.Neg(), 2, 64), 64).AbsUpper()
	}), t)
	cosines, sines := tail, tail
	if a.Ball(a.Scale(x, 1)).IsInteger() {
		sines = num.Exact{}
	}
	for k := terms; k >= 1; k-- {
		sin, cos := SinCosPi(a, a.Mul(x, num.Int(int64(2*k))))
		power := a.Pow(integer(k), a.Neg(t))
		cosines, sines = a.Add(cosines, a.Mul(cos, power)), a.Add(sines, a.Mul(sin, power))
	}
	sin, cos := SinCosPi(a, a.Scale(t, -1))
	return a.Mul(fourierAmplitude(a, t), a.Add(a.Mul(cos, cosines), a.Mul(sin, sines)))
}

// fourierAmplitude returns 2Γ(t) (2π)^-t.
func fourierAmplitude(a num.Arith, t num.Number) num.Number {
	return a.Scale(expInRange(a, a.Sub(LogGamma(a, t), a.Mul(t, logTwoPi(a.Prec)))), 1)
}

// cauchyError describes an unknown real function that is holomorphic and at most
// bound(at) on the disc of radius 1 about each point of a real ball at.
func cauchyError(bound func(at bignum.Ball) bignum.Mag) num.Taylor {
	return func(a num.Arith, at num.Number, n int) []num.Number {
		ball := a.Ball(at)
		if !ball.IsFinite() {
			return num.Repeat(ball, n)
		}
		return num.Repeat(unknown(bound(ball), false), n)
	}
}

// SinCosPi returns sin πx and cos πx. It subtracts the nearest multiple of 1/2
// first, so that zeros are exact and values next to them accurate.
func SinCosPi(a num.Arith, x num.Number) (sin, cos num.Number) {
	if ball, ok := x.(bignum.Ball); ok {
		return bignum.SinCosPi(ball, a.Prec)
	}
	centre := x
	if _, ok := x.(num.Exact); !ok {
		centre = a.Complex(x).Re.Mid()
	}
	turns, ok := a.Floor(a.Add(a.Scale(centre, 1), half)).(num.Exact)
	if !ok {
		turns = num.Exact{}
	}
	angle := a.Mul(a.Pi(), a.Sub(x, turns.Mul(half)))
	sin, cos = a.Sin(angle), a.Cos(angle)
	quadrant, _ := turns.Sub(turns.Mul(num.Ratio(1, 4)).Floor().Mul(num.Int(4))).Int64()
	for range quadrant {
		sin, cos = cos, a.Neg(sin)
	}
	return sin, cos
}
