package formula

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"specverify/bignum/num"
)

// The names of Symbols start with these, and no other atom's does.
const realSymbol, nonNegativeSymbol = "#", "#+"

// Symbol returns an unknown real number, for [Formula.Expand]. Symbols of equal arguments are equal.
func Symbol(index int, nonNegative bool) num.Number {
	if nonNegative {
		return atom(fmt.Sprint(nonNegativeSymbol, index))
	}
	return atom(fmt.Sprint(realSymbol, index))
}

// Expand evaluates the formula without rounding. The args are fractions, Symbols, or Taylor
// series of those. The result is a polynomial in the Symbols and in the values and derivatives of functions
// that are not fractions, so equal terms cancel: exp(x+y) - exp(y) at x = 0 is an exact 0, which no
// enclosure can show. It is right wherever its enclosure is finite, and may be indeterminate.
func (f *Formula) Expand(ctx context.Context, a num.Arith, args []num.Number) (num.Number, error) {
	if f.sawComplex {
		return num.Indeterminate(), nil
	}
	return f.eval(ctx, a, args, symbolic)
}

// applied returns the atom name(args), unless an argument has no text that tells it from all others.
func applied(name string, args ...num.Number) (num.Number, bool) {
	texts := make([]string, len(args))
	for i, x := range args {
		switch x := x.(type) {
		case nil, num.Exact, polynomial:
			texts[i] = fmt.Sprint(x)
		case opaque:
			switch x.value.(type) {
			case int, bool, *big.Int, SpectrumChoice:
				texts[i] = fmt.Sprint(x.value)
			default:
				return num.Indeterminate(), false
			}
		default:
			return num.Indeterminate(), false
		}
	}
	return atom(name + "(" + strings.Join(texts, ",") + ")"), true
}

func isPolynomial(x num.Number) bool {
	_, is := x.(polynomial)
	return is
}

func isSeries(x num.Number) bool {
	_, is := x.(num.Structure)
	return is && !isPolynomial(x)
}

// center returns the point about which a series, or a series of series, is expanded.
func center(a num.Arith, x num.Number) num.Number {
	for isSeries(x) {
		x = x.(num.Structure).Value(a)
	}
	return x
}

// expandedElementary returns an elementary function of x in symbolic mode: what compute gives if
// it can work on x, and otherwise an atom or a series of atoms.
func expandedElementary(a num.Arith, f *function, compute num.Func, x num.Number) num.Number {
	switch sin, cos, ok := aboutRightAngle(a, x); {
	case ok && f.halfTurns != nil:
		return f.halfTurns(a, sin, cos)
	case ok && f.name == "sinc":
		return a.Quo(sin, x)
	}
	value := compute(a, x)
	if _, exact := value.(num.Exact); exact || isPolynomial(value) {
		return value
	}
	if isSeries(x) && (value.IsFinite() || f.piecewise || !isPolynomial(center(a, x))) {
		return value
	}
	return f.inAtoms(a, []int{0}, []num.Number{x})
}

// aboutRightAngle returns sin x and cos x, if the center of x is a multiple of π/2.
func aboutRightAngle(a num.Arith, x num.Number) (sin, cos num.Number, ok bool) {
	pi, _ := applied("pi")
	angle := center(a, x)
	if !isPolynomial(angle) {
		return nil, nil, false
	}
	ratio, exact := a.Mul(angle, a.PowInt(pi, -1)).(num.Exact)
	quarters, whole := ratio.Mul(num.Int(2)).Int64()
	if !exact || !whole {
		return nil, nil, false
	}
	rest := a.Sub(x, angle)
	sin, cos = a.Sin(rest), a.Cos(rest)
	for range quarters & 3 {
		sin, cos = cos, a.Neg(sin)
	}
	return sin, cos, true
}

// expandedSpecial is the same for any other function, which can be computed on fractions only.
func expandedSpecial(a num.Arith, f *function, compute func() num.Number, args ...num.Number) num.Number {
	if symbol, ok := applied(f.name, args...); ok && !slices.ContainsFunc(args, isPolynomial) {
		if value, exact := compute().(num.Exact); exact {
			return value
		}
		return symbol
	}
	return f.inAtoms(a, make([]int, len(args)), args)
}

// inAtoms returns the Taylor coefficient of f that has these orders in its args. It is an
// atom, or by Taylor's formula in one argument after another, a series of them.
func (f *function) inAtoms(a num.Arith, orders []int, args []num.Number) num.Number {
	i, name := slices.IndexFunc(args, isSeries), f.name
	if i < 0 || f.piecewise {
		if slices.ContainsFunc(orders, func(k int) bool { return k > 0 }) {
			name += fmt.Sprint(orders)
		}
		symbol, _ := applied(name, args...)
		return symbol
	}
	orders, moved := slices.Clone(orders), slices.Clone(args)
	moved[i] = center(a, args[i])
	return a.Apply(func(a num.Arith, at num.Number, n int) []num.Number {
		coeffs := num.Repeat(num.Indeterminate(), n)
		for k := 0; k < n && num.IsZero(at); k++ {
			orders[i] = k
			coeffs[k] = f.inAtoms(a, orders, moved)
		}
		return coeffs
	}, a.Sub(args[i], moved[i]))
}

// expandedPower returns x^y in symbolic mode.
func expandedPower(a num.Arith, x, y num.Number) num.Number {
	power := func() num.Number { return a.Pow(x, y) }
	if isPolynomial(x) && num.IsScalar(y) || x == num.Number(num.Int(1)) || isSeries(x) || isSeries(y) {
		return power()
	}
	return expandedSpecial(a, &function{name: "^"}, power, x, y)
}
