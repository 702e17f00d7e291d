package formula

import (
	"errors"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// A ball around π cannot show that sin(pi*x) is exactly 0 at x = 1, which an integral
// that is singular there must know. So the compiler tracks which values are written
// as π times something, and keeps that cofactor in [expr.overPi].

func (c *compiler) pi(at span) expr { return c.invoke(builtins().byName["pi"], nil, at, want{}) }

// binary compiles x operator y.
func (c *compiler) binary(operator string, x, y expr, w want) expr {
	e := c.operation(operator, x, y, w)
	if e.kind != realKind {
		return e
	}
	if operator == "+" || operator == "-" {
		c.keepZeroAtOrigin(&e)
	}
	switch left, right := x.overPi != nil, y.overPi != nil; {
	case left && !right && (operator == "*" || operator == "/"):
		e.overPi = new(c.operation(operator, *x.overPi, y, w))
	case right && !left && operator == "*":
		e.overPi = new(c.operation(operator, x, *y.overPi, w))
	case left && right && (operator == "+" || operator == "-"):
		cofactor := c.operation(operator, *x.overPi, *y.overPi, w)
		if e.uses.level() > rowLevel {
			e.run = c.operation("*", c.pi(e.at), cofactor, w).run
		}
		e.overPi = &cofactor
	}
	return e
}

// A halfTurns gives a trigonometric function of πx from sin πx and cos πx.
type halfTurns func(a num.Arith, sin, cos num.Number) num.Number

func sine(_ num.Arith, sin, _ num.Number) num.Number        { return sin }
func cosine(_ num.Arith, _, cos num.Number) num.Number      { return cos }
func cotangent(a num.Arith, sin, cos num.Number) num.Number { return a.Quo(cos, sin) }

// inHalfTurns makes the call e of f, whose argument is π times cofactor, keep its exact zeros.
func (e *expr) inHalfTurns(f *function, cofactor expr) {
	at, plain := e.at, e.run
	e.run = func(frame *frame, a num.Arith) num.Number {
		if frame.mode == symbolic {
			return plain(frame, a)
		}
		switch x := cofactor.run(frame, a); x.(type) {
		case num.Exact, num.Structure:
			sin, cos := special.SinCosPi(a, x)
			return at.mark(frame, f.halfTurns(a, sin, cos))
		default:
			return at.mark(frame, f.body.onReal(a, a.Mul(a.Pi(), x)))
		}
	}
}

// retryOverPi gives the integral e a second try, in the variable x/π, if an end is a multiple of π.
func (c *compiler) retryOverPi(e *expr, f *function, args []*given, values []expr, w want) {
	if !slices.ContainsFunc(values[1:], func(end expr) bool { return end.overPi != nil }) {
		return
	}
	integrand := args[0].compile(want{real: w.real, piVariable: true})
	if integrand.variable == nil || !integrand.variable.timesPi {
		return
	}
	operands := []given{{at: e.at, compile: func(want) expr { return integrand }}}
	for _, end := range values[1:] {
		operands = append(operands, given{at: e.at, compile: func(want) expr {
			if end.overPi != nil {
				return *end.overPi
			}
			return c.convert(end, realKind, func(a num.Arith, x num.Number) num.Number {
				if _, infinite := x.(num.Infinity); infinite {
					return x
				}
				return a.Quo(x, a.Pi())
			})
		}})
	}
	first, second := e.run, c.operation("*", c.invoke(f, operands, e.at, w), c.pi(e.at), w).run
	e.run = func(frame *frame, a num.Arith) num.Number {
		x := first(frame, a)
		if errors.Is(num.Err(x), bignum.ErrImprecise) && !a.Analytic {
			if y := second(frame, a); y.IsFinite() {
				return y
			}
		}
		return x
	}
}
