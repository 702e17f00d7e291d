package verify

import (
	"context"
	"fmt"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
)

// admit returns errExcluded if the site is outside the check's where.
func (s site) admit(ctx context.Context) error {
	for _, condition := range s.where {
		met, _, err := s.compare(ctx, condition)
		if err != nil {
			return fmt.Errorf("where: %w", err)
		}
		if !met {
			return errExcluded
		}
	}
	return nil
}

// compare decides a comparison, and returns its two sides.
func (s site) compare(ctx context.Context, c formula.Comparison) (met bool, sides []num.Number, err error) {
	err = s.refine(ctx, shownDigits, []*formula.Formula{c.Left, c.Right}, func(a num.Arith, values []num.Number) error {
		sign, certain := a.Compare(values[0], values[1])
		if !certain {
			return bignum.Imprecisef("%v and %v cannot be told apart", c.Left, c.Right)
		}
		met, sides = sign < 0 || sign == 0 && !c.Strict, values
		return nil
	})
	return met, sides, err
}

func (s site) proveAtPoint(ctx context.Context) (Outcome, error) {
	outcome := Outcome{Finding: Finding{Verdict: Holds, Evidence: Proof, Summary: s.success()}}
	var doubt error // a later relation may still give a counterexample
	for _, c := range s.relations {
		met, sides, err := s.compare(ctx, c)
		if err != nil {
			doubt = err
			continue
		}
		values := s.show([]*formula.Formula{c.Left, c.Right}, sides, digitsToTell(sides[0], sides[1]))
		if !met {
			relation := map[bool]string{true: "<", false: "<="}[c.Strict]
			summary := contrast("%s "+relation+" %s is false", sides[0], sides[1])
			return Outcome{Finding: Finding{Verdict: Fails, Evidence: Proof, Summary: summary}, Values: values}, nil
		}
		outcome.Values = append(outcome.Values, values...)
	}
	return outcome, doubt
}

// equal compares each later side with the first.
func (s site) equal(ctx context.Context) (outcome Outcome, err error) {
	err = s.refine(ctx, s.Digits, s.formulas, func(a num.Arith, sides []num.Number) error {
		var doubt error
		for _, side := range sides[1:] {
			allowed, err := s.allowance(ctx, a, sides[0], side)
			if err != nil {
				return err
			}
			difference := size(a, a.Sub(sides[0], side))
			switch sign, certain := a.Compare(difference, allowed); {
			case num.IsZero(difference) || certain && sign < 0:
			case certain:
				outcome = s.unequal(sides, side, max(digitsToTell(sides[0], side), min(s.Digits, 30)))
				return nil
			case s.tolerance == nil && a.Ball(allowed).ContainsZero():
				doubt = bignum.Imprecisef("this needs an absolute tolerance: neither side can be told from zero")
			default:
				doubt = bignum.Imprecisef("the difference cannot be told from the largest that is allowed")
			}
		}
		outcome = Outcome{Finding: Finding{Verdict: Holds, Evidence: Points, Summary: s.success()}, Values: s.show(s.formulas, sides, s.Digits)}
		return doubt
	})
	return outcome, err
}

// unequal is the counterexample in which other differs from the first side.
func (s site) unequal(sides []num.Number, other num.Number, digits int) Outcome {
	summary := contrast("%s against %s", sides[0], other)
	return Outcome{Finding: Finding{Verdict: Fails, Evidence: Proof, Summary: summary}, Values: s.show(s.formulas, sides, digits)}
}

// allowance returns the tolerance, or else 10^-Digits of the larger side.
func (s site) allowance(ctx context.Context, a num.Arith, x, y num.Number) (num.Number, error) {
	if s.tolerance != nil {
		return s.positive(ctx, a, "tolerance", s.tolerance)
	}
	return a.Mul(a.Max(size(a, x), size(a, y)), a.PowInt(num.Int(10), -int64(s.Digits))), nil
}

func (s site) positive(ctx context.Context, a num.Arith, key string, f *formula.Formula) (num.Number, error) {
	x, err := f.Eval(ctx, a, s.args)
	if err != nil {
		return nil, err
	}
	switch sign, certain := a.SignOf(x); {
	case !certain:
		return nil, bignum.Imprecisef("%s cannot be told from zero", key)
	case sign <= 0 || !x.IsFinite():
		return nil, bignum.Domainf("%s must be positive and finite", key)
	}
	return x, nil
}

func (s site) exact(ctx context.Context) (outcome Outcome, err error) {
	err = s.refine(ctx, shownDigits, s.formulas, func(a num.Arith, sides []num.Number) error {
		var inexact []string
		for i, side := range sides {
			if sign, certain := a.SignOf(size(a, a.Sub(side, sides[0]))); certain && sign != 0 {
				outcome = s.unequal(sides, side, digitsToTell(sides[0], side))
				return nil
			}
			if _, ok := side.(num.Exact); !ok {
				inexact = append(inexact, s.Formulas[i])
			}
		}
		if len(inexact) > 0 {
			return bignum.Imprecisef("not known as a fraction: %s; use equal to compare digits", strings.Join(inexact, ", "))
		}
		outcome = Outcome{Finding: Finding{Verdict: Holds, Evidence: Proof, Summary: s.success()}, Values: s.show(s.formulas, sides, shownDigits)}
		return nil
	})
	return outcome, err
}

// size returns the absolute value of a real or complex number.
func size(a num.Arith, x num.Number) num.Number {
	if num.IsComplex(x) {
		return a.Modulus(x)
	}
	return a.Abs(x)
}
