package verify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

const (
	defaultSigmas = "4"
	float64Digits = 16
	// farOutside is how many tolerances a numeric difference must pass to refute a claim.
	farOutside = 3
)

func (s site) observe(ctx context.Context, options Options) (outcome Outcome, err error) {
	input := Input{Args: map[string]*big.Rat{}, Digits: s.Digits, Jobs: options.Jobs}
	if s.route.Data != nil {
		input.Path = options.Data[s.route.Data.Name]
	}
	err = s.refine(ctx, shownDigits, s.routeArgs, func(_ num.Arith, values []num.Number) error {
		for i, name := range s.route.Params {
			x, ok := values[i].(num.Exact)
			if !ok {
				return bignum.Domainf("%s needs an exact value for %s", s.Route, name)
			}
			input.Args[name] = x.Rat()
		}
		return nil
	})
	if err != nil {
		return outcome, err
	}
	seen, err := s.route.Run(ctx, input)
	if err != nil {
		return outcome, err
	}
	if seen.Value == nil || seen.Value.IsInf() || !(seen.StandardError >= 0) || math.IsInf(seen.StandardError, 0) {
		return outcome, bignum.Undecidedf("%s found no finite number", s.Route)
	}
	digits, isRough := s.Digits, s.tolerance != nil || seen.StandardError > 0
	if isRough {
		digits = fewestDigits
	}
	err = s.refine(ctx, digits, s.formulas, func(a num.Arith, theory []num.Number) (err error) {
		if isRough {
			digits = min(digitsToTell(theory[0], seen.fraction()), float64Digits)
		}
		outcome.Finding, err = s.weigh(ctx, a, theory[0], seen)
		outcome.Values = append(s.show(s.formulas, theory, digits), Value{Formula: s.Route + " (uncertified)", Text: seen.text(digits)})
		return err
	})
	outcome.Summary = against(outcome.Values) + outcome.Summary
	return outcome, err
}

// against gives the two numbers, if they are short.
func against(values []Value) string {
	if len(values) != 2 || len(values[0].Text) > 2*shownDigits {
		return ""
	}
	return values[1].Text + " observed against " + values[0].Text + ", "
}

func (o Observation) text(digits int) string {
	if o.StandardError > 0 {
		return fmt.Sprintf("%s ± %.2g", brief(o.fraction(), digits), o.StandardError)
	}
	return brief(o.fraction(), digits)
}

func (o Observation) fraction() num.Exact {
	x, _ := o.Value.Rat(nil)
	return num.FromRat(x)
}

func (p *plan) simulationMargin() string {
	return strings.TrimSuffix(cmp.Or(p.Sigmas, defaultSigmas)+" standard errors plus "+p.Tolerance, " plus ")
}

// weigh compares an observation with the theory.
func (s site) weigh(ctx context.Context, a num.Arith, theory num.Number, seen Observation) (Finding, error) {
	observed := seen.fraction()
	difference := size(a, a.Sub(observed, theory))
	allowed, err := s.allowance(ctx, a, observed, theory)
	if err != nil {
		return Finding{}, err
	}
	evidence, refuting := Numeric, a.Mul(allowed, num.Int(farOutside))
	within := s.Tolerance
	if s.tolerance == nil {
		within = fmt.Sprintf("1e-%d of their size", s.Digits)
	}
	if seen.StandardError > 0 {
		sigmas, err := s.positive(ctx, a, "sigmas", s.sigmas)
		if err != nil {
			return Finding{}, err
		}
		allowed = a.Add(allowed, a.Mul(sigmas, bignum.FromFloat(seen.StandardError)))
		evidence, refuting, within = Simulation, allowed, s.simulationMargin()
	}
	inside, insideKnown := a.Compare(difference, allowed)
	outside, outsideKnown := a.Compare(difference, refuting)
	switch {
	case insideKnown && inside <= 0:
		return Finding{Verdict: Holds, Evidence: evidence, Summary: "within " + within}, nil
	case outsideKnown && outside > 0:
		return Finding{Verdict: Fails, Evidence: evidence, Summary: "further apart than " + within}, nil
	case insideKnown && outsideKnown:
		return Finding{Verdict: Undecided, Summary: "further apart than " + within + ", but not by far"}, nil
	}
	return Finding{}, bignum.Imprecisef("the difference cannot be told from the largest that is allowed")
}
