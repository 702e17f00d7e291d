// Package series holds the Structures of package num: Taylor series in one
// variable, jets in several, and expansions in powers and logarithms at the
// end of a range. Evaluating a [num.Func] on one of them gives the series, the
// jet or the expansion of that function, with every part enclosed.
package series

import (
	"fmt"
	"slices"

	"specverify/bignum/num"
)

// A Variable is the variable of a family of Taylor series of one length.
type Variable struct {
	level     num.Level
	length    int
	waveLevel num.Level // 0 unless it makes waves
}

// NewVariable returns a variable whose series keep n >= 1 coefficients. Make it
// after the Structures that those coefficients may hold.
func NewVariable(n int) Variable { return Variable{level: num.NewLevel(), length: n} }

// At returns the variable itself, expanded about center. If center is a wide
// ball, coefficient j of any result encloses f^(j)/j! on the whole ball.
func (v Variable) At(center num.Number) num.Number {
	return v.Series([]num.Number{center, num.Int(1)})
}

// Series returns Σ coeffs[j]·t^j, cut to the length of v. It keeps the slice.
func (v Variable) Series(coeffs []num.Number) num.Number {
	coeffs = coeffs[:min(len(coeffs), v.length)]
	// A function that lacks one derivative lacks all later ones.
	switch bad := slices.IndexFunc(coeffs, notFinite); {
	case bad == 0 && num.LevelOf(coeffs[0]) == 0:
		return coeffs[0]
	case bad >= 0:
		keep := max(bad, 1)
		coeffs = slices.Concat(coeffs[:keep], num.Repeat(num.Indeterminate(), v.length-keep))
	}
	for len(coeffs) > 1 && num.IsZero(coeffs[len(coeffs)-1]) {
		coeffs = coeffs[:len(coeffs)-1]
	}
	if len(coeffs) == 1 {
		return coeffs[0]
	}
	return Series{v, coeffs}
}

func notFinite(x num.Number) bool { return !x.IsFinite() }

// Coefficients returns the coefficients of y, which was computed from the variable.
func (v Variable) Coefficients(y num.Number) []num.Number {
	known := v.stored(y)
	if !y.IsFinite() && len(known) == 1 {
		return slices.Concat(known, num.Repeat(num.Lost(y), v.length-1))
	}
	return slices.Concat(known, num.Repeat(num.Exact{}, v.length-len(known)))
}

// stored returns the coefficients of y without trailing zeros.
func (v Variable) stored(y num.Number) []num.Number {
	if s, ok := y.(Series); ok && s.variable == v {
		return s.coeffs
	}
	return []num.Number{y}
}

// Taylor returns f^(j)(at)/j! for j < n.
func Taylor(a num.Arith, f num.Func, at num.Number, n int) []num.Number {
	v := NewVariable(n)
	return v.Coefficients(f(a, v.At(at)))
}

// A Series is a truncated Taylor series. It implements [num.Elementary] and [num.Periodic].
type Series struct {
	variable Variable
	coeffs   []num.Number // at least two, the last not 0
}

// IsFinite reports whether all coefficients are.
func (s Series) IsFinite() bool { return s.coeffs[len(s.coeffs)-1].IsFinite() }

func (s Series) String() string { return fmt.Sprint("series", s.coeffs) }

// Level implements num.Structure.
func (s Series) Level() num.Level { return s.variable.level }

// WithoutConstant returns y, which was computed from the variable of s, with 0 for its constant
// term if that is finite. The caller knows the term to be 0.
func (s Series) WithoutConstant(y num.Number) num.Number {
	coeffs := s.variable.Coefficients(y)
	if num.LevelOf(y) > s.Level() || !coeffs[0].IsFinite() {
		return y
	}
	coeffs[0] = num.Exact{}
	return s.variable.Series(coeffs)
}

// Value returns the constant term.
func (s Series) Value(num.Arith) num.Number { return s.coeffs[0] }

// Sign implements num.Structure.
func (s Series) Sign(a num.Arith) (int, bool) { return strictSign(a, s.coeffs[0]) }

// strictSign refuses a value of 0: a function that passes through 0 has no sign nearby.
func strictSign(a num.Arith, value num.Number) (int, bool) {
	sign, ok := a.SignOf(value)
	return sign, ok && sign != 0
}

// Map implements num.Structure.
func (s Series) Map(f func(num.Number) num.Number) num.Number {
	return s.variable.Series(mapped(s.coeffs, f))
}

func mapped(xs []num.Number, f func(num.Number) num.Number) []num.Number {
	ys := make([]num.Number, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

// Add implements num.Structure.
func (s Series) Add(a num.Arith, y num.Number) num.Number {
	long, short := s.coeffs, s.variable.stored(y)
	if len(long) < len(short) {
		long, short = short, long
	}
	sum := slices.Clone(long)
	for j, c := range short {
		sum[j] = a.Add(sum[j], c)
	}
	return s.variable.Series(sum)
}

// Mul implements num.Structure.
func (s Series) Mul(a num.Arith, y num.Number) num.Number {
	other := s.variable.stored(y)
	if len(other) == 1 {
		return s.Map(func(c num.Number) num.Number { return a.Mul(c, y) })
	}
	reversed := slices.Clone(other)
	slices.Reverse(reversed)
	product := make([]num.Number, min(len(s.coeffs)+len(other)-1, s.variable.length))
	for k := range product {
		first, last := max(0, k-len(other)+1), min(k, len(s.coeffs)-1)
		product[k] = a.Dot(s.coeffs[first:last+1], reversed[len(other)-1-k+first:])
	}
	return s.variable.Series(product)
}

// Compose implements num.Structure, by Σ_k f_k·(s - s₀)^k.
func (s Series) Compose(a num.Arith, f num.Taylor, n int) []num.Number {
	return compose(a, f, s.coeffs[0], n, s.variable.length, s.substitute)
}

// compose hands substitute the first length Taylor coefficients of f^(j)/j! at center, for each j < n.
func compose(a num.Arith, f num.Taylor, center num.Number, n, length int,
	substitute func(num.Arith, []num.Number) num.Number,
) []num.Number {
	outer := a.Coefficients(f, center, n+length-1)
	results := make([]num.Number, n)
	for j := range results {
		results[j] = substitute(a, a.Differentiate(outer[:j+length], j))
	}
	return results
}

// dependsOn reports whether any of coeffs may hold the variable of the given level.
func dependsOn(coeffs []num.Number, level num.Level) bool {
	return slices.ContainsFunc(coeffs, func(c num.Number) bool { return num.LevelOf(c) >= level })
}

// substitute returns Σ_k outer[k]·(s - s₀)^k.
func (s Series) substitute(a num.Arith, outer []num.Number) num.Number {
	v := s.variable
	if dependsOn(outer, v.level) {
		return a.Horner(outer, v.Series(slices.Concat([]num.Number{num.Exact{}}, s.coeffs[1:])))
	}
	if len(s.coeffs) == 2 && s.coeffs[1] == num.Number(num.Int(1)) {
		return v.Series(slices.Clone(outer))
	}
	// With s - s₀ = t·slope, term k starts at t^k and needs only length-k coefficients of slope^k.
	sum := num.Repeat(num.Exact{}, v.length)
	sum[0] = outer[0]
	power := []num.Number{num.Int(1)}
	for k := 1; k < v.length; k++ {
		shorter := Variable{level: v.level, length: v.length - k}
		if slope := shorter.Series(s.coeffs[1:]); k == 2 {
			power = shorter.stored(a.Sqr(slope))
		} else {
			power = shorter.stored(a.Mul(shorter.Series(power), slope))
		}
		for i, c := range power {
			sum[k+i] = a.Add(sum[k+i], a.Mul(outer[k], c))
		}
	}
	if finite := slices.IndexFunc(s.coeffs, notFinite); finite > 0 {
		sum[finite] = num.Indeterminate()
	}
	return v.Series(sum)
}
