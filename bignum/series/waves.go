package series

import (
	"fmt"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// maxWaves limits the phases that one function may have.
const maxWaves = 64

// NewWaveVariable is [NewVariable] for a variable that is expanded about an
// unbounded [Expansion]. The sine of an unbounded phase has no such series, so it
// is kept as it is, and [Variable.Waves] takes the result apart.
func NewWaveVariable(n int) Variable {
	v := NewVariable(n)
	v.waveLevel = num.NewLevel()
	return v
}

// A Wave is Cos·cos(Phase) + Sin·sin(Phase). All three are series in one
// variable, and the Phase is real and depends on no other.
type Wave struct{ Phase, Cos, Sin num.Number }

// Waves writes y, which was computed from the variable, as a series plus waves.
func (v Variable) Waves(y num.Number) (steady num.Number, waves []Wave) {
	if s, ok := y.(superposition); ok && s.variable == v {
		return s.steady, s.waves
	}
	return y, nil
}

// SinCos implements num.Periodic.
func (s Series) SinCos(num.Arith) (sin, cos num.Number, ok bool) {
	if s.variable.waveLevel == 0 || !num.Unbounded(s) || !s.IsFinite() || slices.ContainsFunc(s.coeffs, notPlain) {
		return nil, nil, false
	}
	zero, one := num.Exact{}, num.Int(1)
	return superposition{s.variable, zero, []Wave{{s, zero, one}}}, superposition{s.variable, zero, []Wave{{s, one, zero}}}, true
}

func notPlain(c num.Number) bool {
	x, ok := c.(Expansion)
	return !isReal(c) && (!ok || !x.Plain())
}

// spiral returns exp(s) by Euler's formula, if the imaginary part of s makes a wave.
func (s Series) spiral(a num.Arith) (num.Number, bool) {
	if s.variable.waveLevel == 0 || !num.IsComplex(s) {
		return nil, false
	}
	phase := a.Im(s)
	if !num.Unbounded(phase) {
		return nil, false
	}
	return a.Mul(a.Exp(a.Re(s)), a.Add(a.Cos(phase), a.Mul(a.Sin(phase), bignum.Complex{Im: bignum.Int(1)}))), true
}

// A superposition is a series plus waves. Sums and products keep that form, and nothing else does.
type superposition struct {
	variable Variable
	steady   num.Number
	waves    []Wave
}

// superpose adds the waves to steady. Those of one phase are merged, and those whose phase is bounded join steady.
func (v Variable) superpose(a num.Arith, steady num.Number, waves []Wave) num.Number {
	var merged []Wave
next:
	for _, w := range waves {
		if !num.Unbounded(w.Phase) {
			steady = a.Sum(steady, a.Mul(w.Cos, a.Cos(w.Phase)), a.Mul(w.Sin, a.Sin(w.Phase)))
			continue
		}
		for i, m := range merged {
			for _, u := range []Wave{w, {a.Neg(w.Phase), w.Cos, a.Neg(w.Sin)}} {
				if num.IsZero(phaseGap(a, m.Phase, u.Phase)) {
					merged[i] = Wave{m.Phase, a.Add(m.Cos, u.Cos), a.Add(m.Sin, u.Sin)}
					continue next
				}
			}
		}
		if merged = append(merged, w); len(merged) > maxWaves {
			return num.Indeterminate()
		}
	}
	return superposition{v, steady, merged}.settled()
}

// phaseGap returns x - y. That is exactly 0 if they are the very same series, whatever its radii.
func phaseGap(a num.Arith, x, y num.Number) num.Number {
	if s, ok := x.(Series); ok && &s.coeffs[0] == &s.variable.stored(y)[0] {
		return num.Exact{}
	}
	return a.Sub(x, y)
}

// settled returns the Number of s, which may have empty waves or parts that are not finite.
func (s superposition) settled() num.Number {
	s.waves = slices.DeleteFunc(s.waves, func(w Wave) bool { return num.IsZero(w.Cos) && num.IsZero(w.Sin) })
	switch {
	case len(s.waves) == 0:
		return s.steady
	case notFinite(s.steady) || slices.ContainsFunc(s.waves, func(w Wave) bool { return notFinite(w.Cos) || notFinite(w.Sin) }):
		return num.Indeterminate()
	}
	return s
}

func (s superposition) Map(f func(num.Number) num.Number) num.Number {
	waves := make([]Wave, len(s.waves))
	for i, w := range s.waves {
		waves[i] = Wave{w.Phase, f(w.Cos), f(w.Sin)}
	}
	return superposition{s.variable, f(s.steady), waves}.settled()
}

func (s superposition) Add(a num.Arith, y num.Number) num.Number {
	steady, waves := s.variable.Waves(y)
	return s.variable.superpose(a, a.Add(s.steady, steady), slices.Concat(s.waves, waves))
}

// Mul writes each product of two waves as waves of the sum and of the difference of their phases.
func (s superposition) Mul(a num.Arith, y num.Number) num.Number {
	steady, waves := s.variable.Waves(y)
	scaled := s.Map(func(part num.Number) num.Number { return a.Mul(part, steady) })
	var products []Wave
	for _, w := range waves {
		products = append(products, Wave{w.Phase, a.Mul(s.steady, w.Cos), a.Mul(s.steady, w.Sin)})
		cos, sin := a.Scale(w.Cos, -1), a.Scale(w.Sin, -1)
		for _, u := range s.waves {
			cc, cs, sc, ss := a.Mul(u.Cos, cos), a.Mul(u.Cos, sin), a.Mul(u.Sin, cos), a.Mul(u.Sin, sin)
			products = append(products,
				Wave{a.Add(u.Phase, w.Phase), a.Sub(cc, ss), a.Add(sc, cs)},
				Wave{phaseGap(a, u.Phase, w.Phase), a.Add(cc, ss), a.Sub(sc, cs)})
		}
	}
	return a.Add(scaled, s.variable.superpose(a, num.Exact{}, products))
}

func (s superposition) Pow(a num.Arith, y num.Number) num.Number {
	if n, ok := a.Ball(y).Int64(); ok && n > 0 && n <= maxWaves {
		return bySquaring(a, s, n)
	}
	return num.Indeterminate()
}

func (superposition) IsFinite() bool             { return true }
func (s superposition) String() string           { return fmt.Sprint(s.steady, " + waves", s.waves) }
func (s superposition) Level() num.Level         { return s.variable.waveLevel }
func (superposition) Value(num.Arith) num.Number { return num.Indeterminate() }
func (superposition) Sign(num.Arith) (int, bool) { return 0, false }
func (superposition) Exp(num.Arith) num.Number   { return num.Indeterminate() }
func (superposition) Expm1(num.Arith) num.Number { return num.Indeterminate() }
func (superposition) Log(num.Arith) num.Number   { return num.Indeterminate() }
func (superposition) Log1p(num.Arith) num.Number { return num.Indeterminate() }

func (superposition) Compose(_ num.Arith, _ num.Taylor, n int) []num.Number {
	return num.Repeat(num.Indeterminate(), n)
}
