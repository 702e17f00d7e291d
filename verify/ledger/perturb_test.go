package ledger

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"specverify/verify"
)

// wantPerturbationsToShow narrows a check to its decisive point, changes what it states,
// and wants another verdict. A true statement is made slightly false. A false one is
// weakened until it is true, which shows that it failed on its numbers and not by accident.
func wantPerturbationsToShow(t *testing.T, result verify.CheckResult) {
	t.Helper()
	outcome := result.Decisive()
	check := narrowed(result.Check, outcome)
	perturbed, perturbedOptions := []verify.Check{check}, options()
	switch {
	case result.Verdict == verify.Fails:
		perturbed[0] = weakened(check, outcome)
	case result.Evidence == verify.Simulation:
		perturbedOptions.Routes = biased(perturbedOptions.Routes)
	default:
		perturbed = falsified(check, outcome)
	}
	if !thorough() {
		perturbed = perturbed[:1]
	}
	for _, c := range perturbed {
		got := run(t, verify.Claim{ID: "perturbed", Checks: []verify.Check{c}}, perturbedOptions)
		// The rule for limits, and the prover where two sides touch, may rightly stay undecided.
		mayStayOpen := c.Kind == verify.Limit || c.Kind == verify.Prove
		if got.Verdict == result.Verdict || got.Invalid || got.Verdict == verify.Undecided && !mayStayOpen {
			t.Errorf("%v: perturbed to %q, it %s: %s", c.Place, c.Formulas, got.Verdict, got.Summary)
		}
	}
}

// narrowed fixes the listed values of a check, and a witness, to those of one outcome.
func narrowed(c verify.Check, outcome verify.Outcome) verify.Check {
	fixed := outcome.At
	if outcome.Region != nil {
		fixed = slices.Concat(fixed, outcome.Region.WitnessAt)
	}
	c.Cases, c.Let, c.Thorough, c.Quick = nil, slices.Concat(fixed, c.Let), false, false
	c.For = slices.DeleteFunc(slices.Clone(c.For), func(b verify.Binding) bool {
		return slices.ContainsFunc(fixed, func(f verify.Binding) bool { return f.Name == b.Name })
	})
	return c
}

func withFirstFormula(c verify.Check, format string, args ...any) verify.Check {
	c.Formulas = slices.Concat([]string{fmt.Sprintf(format, append([]any{c.Formulas[0]}, args...)...)}, c.Formulas[1:])
	return c
}

func falsified(c verify.Check, outcome verify.Outcome) []verify.Check {
	switch {
	case c.Kind == verify.Prove:
		reverse := strings.NewReplacer("->", "->", "<=", ">", ">=", "<", "<", ">", ">", "<", "≤", ">", "≥", "<")
		c.Formulas = []string{reverse.Replace(c.Formulas[0])}
	case c.Kind == verify.Limit:
		return falsifiedLimits(c, outcome.Sequence.Terms)
	case c.Tolerance != "":
		c = withFirstFormula(c, "(%s) - 5*(%s)", c.Tolerance)
	default:
		c = withFirstFormula(c, "(%s) * (1 + 1e%d) + 1e-9999", 1-c.Digits)
	}
	return []verify.Check{c}
}

// falsifiedLimits moves the limit by about the last gap, and changes an exact order by a fifth.
func falsifiedLimits(c verify.Check, terms []verify.Term) []verify.Check {
	shift := fmt.Sprintf("1e%.0f", math.Ceil(terms[len(terms)-1].LogGap))
	if c.Order == "" { // a mere bound leaves more room
		shift = fmt.Sprintf("1e%.0f + 1e-4*abs(%s)", math.Ceil(max(terms[len(terms)/2].LogGap, -999)), cmp.Or(c.To, "0"))
	}
	wrong := []verify.Check{withFirstFormula(c, "(%s) + %s", shift)}
	if c.Order != "" {
		c.Order = "(" + c.Order + ")^1.2"
		wrong = append(wrong, c)
	}
	return wrong
}

// biased makes each route's number half as large again. A simulation whose margin hides that tests nothing.
func biased(routes []verify.Route) []verify.Route {
	routes = slices.Clone(routes)
	for i, route := range routes {
		routes[i].Run = func(ctx context.Context, in verify.Input) (verify.Observation, error) {
			seen, err := route.Run(ctx, in)
			if err == nil {
				seen.Value = new(big.Float).Mul(seen.Value, big.NewFloat(1.5))
			}
			return seen, err
		}
	}
	return routes
}

func weakened(c verify.Check, outcome verify.Outcome) verify.Check {
	switch c.Kind {
	case verify.Prove:
		c.Formulas = []string{outcome.Values[0].Formula + " >= " + outcome.Values[1].Formula}
	case verify.Limit: // the same gap, damped
		terms := outcome.Sequence.Terms
		power := math.Copysign(4, terms[0].LogAt-terms[1].LogAt)
		c = withFirstFormula(c, "((%s) - (%s)) * %s^%g", cmp.Or(c.To, "0"), c.Along.Name, power)
		c.To, c.Order, c.Bound = "", "", cmp.Or(c.Order, c.Bound)
	default: // a tolerance of twice the difference
		if c.Tolerance = "0"; c.Kind == verify.Exact {
			c.Kind = verify.Equal
		}
		for _, v := range outcome.Values[1:] {
			other, _, _ := strings.Cut(v.Text, " ±")
			c.Tolerance += fmt.Sprintf(" + 2*abs((%s) - (%s))", outcome.Values[0].Text, other)
		}
	}
	return c
}
