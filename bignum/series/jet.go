package series

import (
	"fmt"
	"slices"

	"specverify/bignum/num"
)

// A Space is a set of variables whose functions carry their Taylor coefficients up to a total order.
type Space struct {
	level num.Level
	*basis
}

// NewSpace returns a space of dimension >= 1 variables, with coefficients up to order >= 1.
// Make it after the Structures that those coefficients may hold.
func NewSpace(dimension, order int) Space { return Space{num.NewLevel(), basisOf(dimension, order)} }

// Variable returns variable i, expanded about center. If the centers are wide
// balls, each coefficient of a result is enclosed on the whole box.
func (s Space) Variable(i int, center num.Number) num.Number {
	coeffs := num.Repeat(num.Exact{}, len(s.monomials))
	coeffs[0], coeffs[1+i] = center, num.Int(1)
	return s.jet(coeffs)
}

func (s Space) jet(coeffs []num.Number) num.Number {
	if !coeffs[0].IsFinite() && num.LevelOf(coeffs[0]) == 0 {
		return coeffs[0]
	}
	for i := 1; i < len(coeffs); i++ {
		if num.Err(coeffs[i]) != nil {
			coeffs[i] = num.Indeterminate()
		}
	}
	return Jet{s, coeffs}
}

// Coefficients returns those of y, which was computed from the variables, in the
// order of Monomials: the value first, then the gradient. They must not be changed.
func (s Space) Coefficients(y num.Number) []num.Number {
	if j, ok := y.(Jet); ok && j.space == s {
		return j.coeffs
	}
	coeffs := num.Repeat(num.Exact{}, len(s.monomials))
	if !y.IsFinite() {
		coeffs = num.Repeat(num.Lost(y), len(s.monomials))
	}
	coeffs[0] = y
	return coeffs
}

// A Jet is a truncated Taylor series in the variables of a Space. It implements [num.Structure].
type Jet struct {
	space  Space
	coeffs []num.Number
}

// IsFinite reports whether all coefficients are.
func (j Jet) IsFinite() bool { return !slices.ContainsFunc(j.coeffs, notFinite) }

func (j Jet) String() string { return fmt.Sprint("jet", j.coeffs) }

// Level implements num.Structure.
func (j Jet) Level() num.Level { return j.space.level }

// Value implements num.Structure.
func (j Jet) Value(num.Arith) num.Number { return j.coeffs[0] }

// Sign implements num.Structure.
func (j Jet) Sign(a num.Arith) (int, bool) { return strictSign(a, j.coeffs[0]) }

// Map implements num.Structure.
func (j Jet) Map(f func(num.Number) num.Number) num.Number { return j.space.jet(mapped(j.coeffs, f)) }

// Add implements num.Structure.
func (j Jet) Add(a num.Arith, y num.Number) num.Number {
	sum := slices.Clone(j.coeffs)
	for i, c := range j.space.Coefficients(y) {
		if !num.IsZero(c) {
			sum[i] = a.Add(sum[i], c)
		}
	}
	return j.space.jet(sum)
}

// Mul implements num.Structure.
func (j Jet) Mul(a num.Arith, y num.Number) num.Number {
	if num.LevelOf(y) != j.space.level {
		return j.Map(func(c num.Number) num.Number { return a.Mul(c, y) })
	}
	return j.space.jet(j.space.product(a, j.coeffs, y.(Jet).coeffs))
}

func (s Space) product(a num.Arith, u, v []num.Number) []num.Number {
	product := make([]num.Number, len(u))
	left, right := make([]num.Number, 0, len(u)), make([]num.Number, 0, len(u))
	uKinds, vKinds := factorKinds(u), factorKinds(v)
	for k, pairs := range s.factors {
		left, right = left[:0], right[:0]
		for _, pair := range pairs {
			if uKinds[pair[0]]|vKinds[pair[1]] != zeroFactor {
				left, right = append(left, u[pair[0]]), append(right, v[pair[1]])
			}
		}
		product[k] = a.Dot(left, right)
	}
	return product
}

// A product is 0 if the union of the kinds of its factors is zeroFactor.
const zeroFactor, unboundedFactor = 1, 2

func factorKinds(coeffs []num.Number) []uint8 {
	kinds := make([]uint8, len(coeffs))
	for i, c := range coeffs {
		if num.IsZero(c) {
			kinds[i] = zeroFactor
		} else if !c.IsFinite() {
			kinds[i] = unboundedFactor
		}
	}
	return kinds
}

// Compose implements num.Structure.
func (j Jet) Compose(a num.Arith, f num.Taylor, n int) []num.Number {
	return compose(a, f, j.coeffs[0], n, j.space.order+1, j.substitute)
}

// substitute returns Σ_k outer[k]·(j - j₀)^k. Term k has no part below order k.
func (j Jet) substitute(a num.Arith, outer []num.Number) num.Number {
	s := j.space
	step := slices.Concat([]num.Number{num.Exact{}}, j.coeffs[1:])
	if dependsOn(outer, s.level) {
		return a.Horner(outer, s.jet(step))
	}
	sum, power := num.Repeat(num.Exact{}, len(step)), step
	sum[0] = outer[0]
	for k := 1; k <= s.order; k++ {
		if k > 1 {
			power = s.product(a, power, step)
		}
		finite := outer[k].IsFinite()
		for i, m := range s.monomials {
			if m.Order >= k && (!finite || !num.IsZero(power[i])) {
				sum[i] = a.Add(sum[i], a.Mul(outer[k], power[i]))
			}
		}
	}
	return s.jet(sum)
}
