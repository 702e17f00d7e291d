package properties

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/verify/formula"
)

// Equal returns the property that two formulas have the same value: their enclosures
// overlap, and are accurate enough for that to mean something.
// The command of a failure prints their difference.
func Equal(name, left, right string, vars ...Var) Property {
	return Custom(name, difference(left, right), func(ctx context.Context, s Sample) error {
		scope, args := s.scope()
		f, leftErr := formula.Compile(left, scope)
		g, rightErr := formula.Compile(right, scope)
		if err := errors.Join(leftErr, rightErr); err != nil {
			return err
		}
		return s.compare(ctx, f, g, args, func(a num.Arith, x, y num.Number) (bool, error) {
			if gap := a.Sub(x, y); gap.IsFinite() && !a.Complex(gap).ContainsZero() {
				return true, fmt.Errorf("the sides differ: %v and %v", x, y)
			}
			return s.isSharp(a, x) && s.isSharp(a, y), nil
		})
	}, vars...)
}

// Holds returns the property that a relation is true. The sides of a <= may also agree
// to all the digits asked for. The command of a failure prints the greater side minus the lesser.
func Holds(name, relation string, vars ...Var) Property {
	return Custom(name, relation, func(ctx context.Context, s Sample) error {
		scope, args := s.scope()
		comparisons, err := formula.CompileRelation(relation, scope)
		if err != nil {
			return err
		}
		for _, c := range comparisons {
			err := s.compare(ctx, c.Left, c.Right, args, func(a num.Arith, x, y num.Number) (bool, error) {
				sign, certain := a.Compare(x, y)
				if certain && (sign > 0 || sign == 0 && c.Strict) {
					return true, fmt.Errorf("%v is not below %v", x, y)
				}
				return certain || !c.Strict && s.isSharp(a, x) && s.isSharp(a, y), nil
			})
			if err != nil {
				return shownBy{err, difference(c.Right.String(), c.Left.String())}
			}
		}
		return nil
	}, vars...)
}

// A shownBy is a failure with a better formula than its property's.
type shownBy struct {
	error
	formula string
}

func (s shownBy) Unwrap() error { return s.error }

func difference(left, right string) string { return "(" + left + ") - (" + right + ")" }

// attempts is how many precisions, each double the last, a sample gets.
const attempts = 4

// compare evaluates two formulas at rising precision until judge is done.
func (s Sample) compare(ctx context.Context, f, g *formula.Formula, args []num.Number,
	judge func(a num.Arith, x, y num.Number) (done bool, err error),
) error {
	for attempt := range attempts {
		a := num.At((s.Arith().Prec + 32) << attempt)
		x, leftErr := f.Eval(ctx, a, args)
		y, rightErr := g.Eval(ctx, a, args)
		for _, err := range []error{leftErr, rightErr} {
			if err != nil && !errors.Is(err, bignum.ErrImprecise) {
				return err
			}
		}
		if leftErr == nil && rightErr == nil {
			if done, err := judge(a, x, y); done {
				return err
			}
		}
	}
	return bignum.Undecidedf("no precision that was tried decides it")
}

// isSharp reports whether x has the sample's digits, or is as good as zero.
func (s Sample) isSharp(a num.Arith, x num.Number) bool {
	z, bits := a.Complex(x), int64(s.Arith().Prec)
	return z.IsFinite() && (z.Rad().Cmp(z.AbsLower().Scale(-bits)) <= 0 || z.ContainsZero() && z.Rad().Cmp(bignum.MagPow2(-4*bits)) < 0)
}

// reachName is the variable that says how far balls stretch from a point, as a part of the way to an end.
const reachName = "reach"

func withReach(vars []Var) []Var { return append(slices.Clip(vars), Real(reachName, "-1", "1")) }

// Encloses returns the property that a formula keeps the contract of ball arithmetic.
// On balls of any width it encloses its value at their ends, where a short radius shows
// first. And it is tight: on exact arguments, 64 guard bits give all the digits asked
// for, counted from the larger of the value and 1.
func Encloses(name, text string, vars ...Var) Property {
	return Custom(name, text, func(ctx context.Context, s Sample) error {
		scope, args := s.scope()
		f, err := formula.Compile(text, scope)
		if err != nil {
			return err
		}
		a := s.Arith()
		value, err := f.Eval(ctx, a.More(64), args)
		if err != nil {
			return err
		}
		point := a.More(64).Complex(value)
		if !point.IsFinite() || point.Rad().Cmp(point.AbsUpper().Max(bignum.MagPow2(0)).Scale(-int64(a.Prec))) > 0 {
			return fmt.Errorf("%d bits give only %v", a.Prec+64, point)
		}
		balls := s.stretch(func(x, step num.Exact) num.Number { return a.Hull(x, x.Add(step)) })
		wide, err := f.Eval(ctx, a, balls)
		if isUndecided(err) || err == nil && !wide.IsFinite() {
			return nil // it may refuse a wide ball, but not get it wrong
		}
		if err == nil && !a.Complex(wide).Overlaps(point) {
			err = fmt.Errorf("%v misses %v, its value at the ends", wide, point)
		}
		if err != nil {
			return fmt.Errorf("on the balls %v: %w", balls[:len(balls)-1], err)
		}
		return nil
	}, withReach(vars)...)
}

// MeanValue returns the property on which the prover stands: along a segment, a formula's jet encloses
// its values at both ends and the remainders of Taylor's formula, even if it lacks a higher derivative.
// A long segment shows a short radius, and a short one a derivative that is slightly off.
func MeanValue(name, text string, vars ...Var) Property {
	return Custom(name, text, func(ctx context.Context, s Sample) error {
		scope, _ := s.scope()
		f, err := formula.Compile(text, scope)
		if err != nil {
			return err
		}
		a := num.At(64)
		for _, length := range []num.Exact{num.Int(1), num.Ratio(1, 1<<16)} {
			err := checkSegment(a, func(t num.Number) (num.Number, error) {
				return f.Eval(ctx, a, s.stretch(func(x, step num.Exact) num.Number { return a.Add(x, a.Mul(t, step.Mul(length))) }))
			})
			if err != nil {
				return err
			}
		}
		return nil
	}, withReach(vars)...)
}

// checkSegment compares the jet of f on [0, 1] with its values at the ends and its slope at 0.
func checkSegment(a num.Arith, f func(t num.Number) (num.Number, error)) error {
	space := series.NewSpace(1, 2)
	jet, err := f(space.Variable(0, a.Hull(num.Int(0), num.Int(1))))
	if isUndecided(err) {
		return nil // it may refuse a segment
	}
	start, startErr := f(num.Int(0))
	end, endErr := f(num.Int(1))
	tangent, tangentErr := f(space.Variable(0, num.Int(0)))
	if err := cmp.Or(err, startErr, endErr, tangentErr); err != nil {
		return err
	}
	coeffs, rise := space.Coefficients(jet), a.Sub(end, start)
	bend := a.Sub(rise, space.Coefficients(tangent)[1])
	for _, pair := range [][2]num.Number{{coeffs[0], start}, {coeffs[0], end}, {coeffs[1], rise}, {coeffs[2], bend}} {
		if !a.Complex(pair[0]).Overlaps(a.Complex(pair[1])) {
			return fmt.Errorf("from %v to %v it is said to start as %v and go as %v", start, end, tangent, jet)
		}
	}
	return nil
}

// stretch returns the arguments, with each real one replaced by moved. The step leads towards an end of its range.
func (s Sample) stretch(moved func(x, step num.Exact) num.Number) []num.Number {
	var args []num.Number
	reach := s.Number(reachName)
	for i, v := range s.vars {
		if v.choices != nil {
			continue
		}
		x, room := exact(s.values[i]), v.hi
		if room = room.Sub(x); reach.Sign() < 0 {
			room = x.Sub(v.lo)
		}
		if v.integer {
			args = append(args, x)
		} else {
			args = append(args, moved(x, room.Mul(reach.Mul(reach).Mul(reach))))
		}
	}
	return args
}

func isUndecided(err error) bool {
	return errors.Is(err, bignum.ErrUndecided) || errors.Is(err, bignum.ErrImprecise)
}
