package calculus

import (
	"context"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// The size of an oscillating function says little about its tail. So the function is
// written as a steady part plus waves, and each wave is integrated by parts many times.

// An oscillation is a function of x >= 2^bits, taken apart.
type oscillation struct {
	a        num.Arith
	end      series.End // of 1/x
	bits     int64
	order    int // how often to integrate by parts
	variable series.Variable
	steady   num.Number
	waves    []series.Wave
}

// A waveRule adds up one wave from 2^bits on, but for the integral of rest, an Expansion.
type waveRule func(o oscillation, w series.Wave) (value, rest num.Number)

func newOscillation(a num.Arith, f num.Func, bits int64, order int) oscillation {
	o := oscillation{a: a, end: series.NewEnd(bits, order), bits: bits, order: order, variable: series.NewWaveVariable(order + 2)}
	o.steady, o.waves = o.variable.Waves(f(a, o.variable.At(a.Inv(o.end.T()))))
	return o
}

// tailOrder is the length of the expansions that stand for a whole tail, where
// no value beyond some thousands can be afforded.
func tailOrder(prec uint) int { return min(int(prec)/10+2, 120) }

// oscillates reports whether f has waves that the rule can add up, and that do not die out exponentially.
func oscillates(a num.Arith, f num.Func, rule waveRule) bool {
	o := newOscillation(a.WithPrec(probeBits), f, 256, 4)
	waves := o.total(rule)
	return len(o.waves) > 0 && waves.value.IsFinite() && !waves.steep
}

// total applies the rule to all waves.
func (o oscillation) total(rule waveRule) endValue {
	a := o.a
	var sum, rests num.Number = num.Int(0), num.Int(0)
	for _, w := range o.waves {
		value, rest := rule(o, w)
		sum, rests = a.Add(sum, value), a.Add(rests, rest)
	}
	total := tailIntegral(a, o.end, rests)
	total.value = a.Add(total.value, sum)
	return total
}

// with returns the steady part's tail plus that of the waves.
func (o oscillation) with(steady endValue, rule waveRule) endValue {
	waves := o.total(rule).value
	return endValue{value: o.a.Add(steady.value, waves), diverges: steady.diverges && waves.IsFinite(), steep: true, pace: o.order}
}

// value returns the Expansion of a series.
func (o oscillation) value(y num.Number) num.Number { return o.variable.Coefficients(y)[0] }

// atStart evaluates an Expansion at 2^bits.
func (o oscillation) atStart(y num.Number) num.Number {
	return o.end.At(o.a, y, bignum.MagPow2(-o.bits).Ball())
}

// boundary is atStart for a term of an integration by parts, which must vanish at infinity.
func (o oscillation) boundary(y num.Number) num.Number {
	if !num.IsZero(y) && !num.Vanishes(y) {
		return num.Indeterminate()
	}
	return o.atStart(y)
}

// size encloses a wave with these amplitudes, whatever its phase.
func (o oscillation) size(cos, sin num.Number) num.Number {
	unit := bignum.MagPow2(0)
	return o.a.Add(num.Noise(cos, unit, num.IsComplex(cos)), num.Noise(sin, unit, num.IsComplex(sin)))
}

// slope differentiates a series that has n coefficients, and gives it n-1.
func (o oscillation) slope(y num.Number, n int) num.Number {
	return o.variable.Series(o.a.Differentiate(o.variable.Coefficients(y)[:n], 1))
}

// integrateWave is the waveRule of integrals. With P = A/φ' and Q = B/φ',
//
//	∫ (A·cos φ + B·sin φ) = [P·sin φ - Q·cos φ] + ∫ (Q'·cos φ - P'·sin φ).
//
// Each step spoils the last coefficient of the series, which is then left out.
func integrateWave(o oscillation, w series.Wave) (value, rest num.Number) {
	a, length := o.a, o.order+1
	period := a.Inv(o.slope(w.Phase, length+1))
	var cos, sin num.Number = num.Int(0), num.Int(0)
	for ; length > 1; length-- {
		p, q := a.Mul(w.Cos, period), a.Mul(w.Sin, period)
		cos, sin = a.Add(cos, o.boundary(o.value(q))), a.Sub(sin, o.boundary(o.value(p)))
		w.Cos, w.Sin = o.slope(q, length), a.Neg(o.slope(p, length))
	}
	phase := o.atStart(o.value(w.Phase))
	return a.Add(a.Mul(cos, a.Cos(phase)), a.Mul(sin, a.Sin(phase))), o.size(o.value(w.Cos), o.value(w.Sin))
}

// sumWave is the waveRule of sums over k > N, for a linear phase φ of slope ω.
//
// Poisson's formula turns the sum of g(k)·exp(iφ(k)) into integrals with the slopes ω + 2πn,
// each of which is integrated by parts m >= 2 times. The boundary terms add up to
// exp(iφ(N))·Σ_(j<m) w_j·g^(j)(N), where Σ w_j·D^j = 1/(exp(-iω - D) - 1). The slopes are
// at least δ, δ, 3δ, 3δ, 5δ, ... in size, for δ = |exp(iω) - 1|, which leaves at most 3δ^-m·∫|g^(m)|.
func sumWave(o oscillation, w series.Wave) (value, rest num.Number) {
	a, m := o.a, o.order
	phase := o.variable.Coefficients(w.Phase)
	if !num.IsZero(phase[2]) || !num.IsScalar(phase[1]) {
		return num.Indeterminate(), num.Indeterminate()
	}
	turn := func(angle num.Number) num.Number { return a.Exp(bignum.Complex{Im: a.Ball(angle)}) }
	start, back := turn(o.atStart(phase[0])), turn(a.Neg(phase[1]))
	weights := series.Taylor(a.More(uint(2*m)), func(a num.Arith, d num.Number) num.Number {
		return a.Quo(start, a.Sub(a.Mul(back, a.Exp(a.Neg(d))), num.Int(1)))
	}, num.Int(0), m)
	cos, sin := o.variable.Coefficients(w.Cos), o.variable.Coefficients(w.Sin)
	value = num.Int(0)
	for j, weight := range weights {
		z := a.Complex(a.Mul(weight, factorial(int64(j))))
		value = a.Sum(value, a.Mul(z.Re, o.boundary(cos[j])), a.Mul(z.Im, o.boundary(sin[j])))
	}
	delta := a.Complex(a.Sub(back, num.Int(1))).AbsLower().Ball()
	return value, a.Product(o.size(cos[m], sin[m]), num.Int(3), factorial(int64(m)), a.PowInt(delta, int64(-m)))
}

// waveGuardBits covers the size of a phase, and what cancels among the derivatives.
const waveGuardBits = 32

// oscillatingIntegral encloses the integral of f from 2^bits on.
func oscillatingIntegral(a num.Arith, f num.Func, bits int64) endValue {
	o := newOscillation(a.More(waveGuardBits), f, bits, tailOrder(a.Prec))
	return o.with(tailIntegral(o.a, o.end, o.value(o.steady)), integrateWave)
}

// oscillatingSum encloses the sum of f beyond 2^bits.
func oscillatingSum(ctx context.Context, a num.Arith, f num.Func, bits int64) endValue {
	o := newOscillation(a.More(waveGuardBits), f, bits, tailOrder(a.Prec))
	return o.with(expansionSum(ctx, a, o.end, o.value(o.steady), bits), sumWave)
}

// expansionSum encloses the sum of y(1/k) over k > 2^bits, for an Expansion y on that End.
//
// Monomials are positive, so the sum of c(k)·m(1/k) is a mean of c times the sum of m. That
// makes it the sum of a plain formula. Monomials end up monotone, so it converges as the integral does.
func expansionSum(ctx context.Context, a num.Arith, e series.End, y num.Number, bits int64) endValue {
	tail := tailIntegral(a, e, y)
	if !tail.value.IsFinite() {
		tail.value = num.Lost(tail.value)
		return tail
	}
	if num.IsZero(y) {
		return tail
	}
	s := newSummation(ctx, a, func(a num.Arith, k num.Number) num.Number { return e.At(a, y, a.Inv(k)) }, Options{})
	s.endless = true
	s.addSeries(powerOfTwo(bits).Add(num.Int(1)), s.tail)
	sum, err := s.finish()
	if err != nil {
		sum = num.Indeterminate()
	}
	return endValue{value: sum, pace: tailOrder(a.Prec)}
}
