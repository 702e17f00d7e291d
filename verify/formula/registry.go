package formula

import (
	"context"
	"slices"
	"sync"

	"specverify/bignum/num"
)

type group struct {
	title     string
	functions func() []function
}

// groups lists the areas of the language, in the order of the reference.
func groups() []group {
	return []group{
		{"Constants", constants},

		{"Elementary", elementaryFunctions},
		{"Special", specialFunctions},
		{"Calculus", calculusFunctions},
		{"Profiles", profileFunctions},
		{"Scaling", scalingFunctions},
		{"Spectra", spectrumFunctions},
		{"Circle", circleFunctions},
		{"NMNO", nmnoFunctions},
		{"Wishart", wishartFunctions},
		{"Lattice", latticeFunctions},
	}
}

// A function is one entry of the registry, which is all that the compiler, its
// messages and the reference know of it. One without params is a constant.
type function struct {
	name, alias           string
	params                params
	help, domain, example string
	cost                  cost
	body                  body
	// principal marks a function that, in a complex formula, is complex at negative numbers.
	principal bool
	// nonNegative marks a function whose real values are never negative.
	nonNegative bool
	// piecewise marks a function that has kinks or jumps inside its domain.
	piecewise bool
	// folds marks a function of two arguments that is associative, and so takes more.
	folds bool
	// halfTurns is set for a trigonometric function.
	halfTurns halfTurns

	group string
}

// A cost is how fast a function slows as the precision rises. It sets how far the precision may go.
type cost int

const (
	costly   cost = iota // models
	looping              // calculus, which is costly when it is inside a function itself
	moderate             // special functions
	cheap                // elementary functions
)

func withCost(c cost, functions []function) []function {
	for i := range functions {
		functions[i].cost = c
	}
	return functions
}

// A body computes a function.
type body struct {
	result kind
	eval   func(c *call) (num.Number, error)
	// A function of one number has these in place of eval, and is called without allocation.
	onReal, onComplex func(a num.Arith, x num.Number) num.Number
}

// from makes the body of a function with a result of this type.
func (t typed[T]) from(eval func(c *call) (T, error)) body {
	return body{result: kind(t), eval: func(c *call) (num.Number, error) {
		value, err := eval(c)
		return box(value), err
	}}
}

// analytic makes the body of a function of one number that is the same for real and complex ones.
func analytic(f num.Func) body { return body{result: numberKind, onReal: f, onComplex: f} }

// always makes the body of a constant.
func (t typed[T]) always(value T) body {
	return t.from(func(*call) (T, error) { return value, nil })
}

// A param describes an argument.
type param struct {
	name      string
	kind      kind
	fallback  string // the default, as a formula
	omissible bool
	mayBeInf  bool // inf and -inf are allowed
}

func (p param) describe() param { return p }

type params []interface{ describe() param }

// An arg is a param that yields a T.
type arg[T any] struct{ param }

func (t typed[T]) arg(name string) arg[T] { return arg[T]{param{name: name, kind: kind(t)}} }

// or gives the argument a default, written as a formula.
func (p arg[T]) or(formula string) arg[T] {
	p.fallback = formula
	return p
}

// optional lets the argument be left out, and be the zero T then.
func (p arg[T]) optional() arg[T] {
	p.omissible = true
	return p
}

// orInf lets a real argument be num.Inf or num.NegInf.
func (p arg[T]) orInf() arg[T] {
	p.mayBeInf = true
	return p
}

// of returns the argument's value in a call, or the zero T if the function does not list it.
func (p arg[T]) of(c *call) (value T) {
	if i := slices.Index(c.site.names, p.name); i >= 0 {
		value = unbox[T](c.args[i])
	}
	return value
}

// A call is one evaluation of a function. No argument is a num.Failure.
type call struct {
	ctx      context.Context
	a        num.Arith
	site     *site
	args     []num.Number
	room     [3]num.Number // for few args
	symbolic bool          // see Formula.Expand
}

type registry struct {
	functions []*function
	byName    map[string]*function
}

var builtins = sync.OnceValue(func() registry {
	r := registry{byName: map[string]*function{}}
	for _, g := range groups() {
		functions := g.functions()
		for i := range functions {
			f := &functions[i]
			f.group = g.title
			r.functions = append(r.functions, f)
			r.byName[f.name] = f
			if f.alias != "" {
				r.byName[f.alias] = f
			}
		}
	}
	return r
})
