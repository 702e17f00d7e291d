package series

import (
	"fmt"
	"slices"

	"specverify/bignum/num"
)

// A Space is a set of variables whose functions carry their partial derivatives
// of first order, and if asked of second order too.
type Space struct {
	level     num.Level
	dimension int
	second    bool
}

// NewSpace returns a space of the given number of variables, with derivatives up to order 1 or 2.
func NewSpace(dimension, order int) Space { return Space{num.NewLevel(), dimension, order > 1} }

// size counts the parts of a Gradient: the value, the ∂_i, and the ∂_i∂_j for j <= i.
func (s Space) size() int {
	if s.second {
		return s.index(s.dimension, 0)
	}
	return 1 + s.dimension
}

func (s Space) index(i, j int) int { return 1 + s.dimension + i*(i+1)/2 + j }

// Variable returns variable i at center. If the centers are wide balls, the
// parts of any result enclose the derivatives on the whole box.
func (s Space) Variable(i int, center num.Number) num.Number {
	parts := num.Repeat(num.Exact{}, s.size())
	parts[0], parts[1+i] = center, num.Int(1)
	return s.gradient(parts)
}

func (s Space) gradient(parts []num.Number) num.Number {
	if !parts[0].IsFinite() && num.LevelOf(parts[0]) == 0 {
		return parts[0]
	}
	for i := 1; i < len(parts); i++ {
		if num.Err(parts[i]) != nil {
			parts[i] = num.Indeterminate()
		}
	}
	return Gradient{s, parts}
}

// part returns part i of y, which was computed from the variables.
func (s Space) part(y num.Number, i int) num.Number {
	if g, ok := y.(Gradient); ok && g.space == s {
		return g.parts[i]
	}
	if i == 0 || !y.IsFinite() {
		return y
	}
	return num.Exact{}
}

// Value returns the value of y.
func (s Space) Value(y num.Number) num.Number { return s.part(y, 0) }

// Partial returns ∂y/∂x_i.
func (s Space) Partial(y num.Number, i int) num.Number { return s.part(y, 1+i) }

// SecondPartial returns ∂²y/∂x_i∂x_j, in a space of order 2.
func (s Space) SecondPartial(y num.Number, i, j int) num.Number {
	return s.part(y, s.index(max(i, j), min(i, j)))
}

// A Gradient is a value with its partial derivatives in a Space. It implements [num.Structure].
type Gradient struct {
	space Space
	parts []num.Number
}

// IsFinite reports whether all parts are.
func (g Gradient) IsFinite() bool { return !slices.ContainsFunc(g.parts, notFinite) }

func (g Gradient) String() string { return fmt.Sprint("gradient", g.parts) }

// Level implements num.Structure.
func (g Gradient) Level() num.Level { return g.space.level }

// Value implements num.Structure.
func (g Gradient) Value(num.Arith) num.Number { return g.parts[0] }

// Sign implements num.Structure.
func (g Gradient) Sign(a num.Arith) (int, bool) { return strictSign(a, g.parts[0]) }

// Map implements num.Structure.
func (g Gradient) Map(f func(num.Number) num.Number) num.Number {
	return g.space.gradient(mapped(g.parts, f))
}

// Add implements num.Structure.
func (g Gradient) Add(a num.Arith, y num.Number) num.Number {
	sum := slices.Clone(g.parts)
	for i, part := range sum {
		if other := g.space.part(y, i); !num.IsZero(other) {
			sum[i] = a.Add(part, other)
		}
	}
	return g.space.gradient(sum)
}

// Mul implements num.Structure, by the product rule.
func (g Gradient) Mul(a num.Arith, y num.Number) num.Number {
	s := g.space
	if num.LevelOf(y) != s.level {
		return g.Map(func(part num.Number) num.Number { return a.Mul(part, y) })
	}
	u, v := g.parts, y.(Gradient).parts
	product := make([]num.Number, len(u))
	product[0] = a.Mul(u[0], v[0])
	for i := range s.dimension {
		product[1+i] = a.Dot([]num.Number{u[1+i], u[0]}, []num.Number{v[0], v[1+i]})
		for j := 0; s.second && j <= i; j++ {
			k := s.index(i, j)
			product[k] = a.Dot([]num.Number{u[k], u[1+i], u[1+j], u[0]}, []num.Number{v[0], v[1+j], v[1+i], v[k]})
		}
	}
	return s.gradient(product)
}

// Compose implements num.Structure.
func (g Gradient) Compose(a num.Arith, f num.Taylor, n int) []num.Number {
	length := 2
	if g.space.second {
		length = 3
	}
	outer := a.Coefficients(f, g.parts[0], n+length-1)
	results := make([]num.Number, n)
	for j := range results {
		results[j] = g.substitute(a, a.Differentiate(outer, j)[:length])
	}
	return results
}

// substitute applies the chain rule to the Taylor coefficients of the outer function.
func (g Gradient) substitute(a num.Arith, outer []num.Number) num.Number {
	s, u := g.space, g.parts
	if dependsOn(outer, s.level) {
		return a.Horner(outer, s.gradient(slices.Concat([]num.Number{num.Exact{}}, u[1:])))
	}
	parts := make([]num.Number, len(u))
	parts[0] = outer[0]
	for i := range s.dimension {
		parts[1+i] = a.Mul(outer[1], u[1+i])
		for j := 0; s.second && j <= i; j++ {
			cross := a.Mul(u[1+i], u[1+j])
			if i == j {
				cross = a.Sqr(u[1+i])
			}
			k := s.index(i, j)
			parts[k] = a.Add(a.Mul(outer[1], u[k]), a.Scale(a.Mul(outer[2], cross), 1))
		}
	}
	return s.gradient(parts)
}
