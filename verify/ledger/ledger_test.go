package ledger

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"specverify/verify"
)

func thorough() bool { return os.Getenv("SPECVERIFY_THOROUGH") != "" }

// options runs the slow checks only in a thorough test. SPECVERIFY_DATA gives
// data sets, as NAME=PATH separated by commas.
var options = sync.OnceValue(func() verify.Options {
	data := map[string]string{}
	for pair := range strings.SplitSeq(os.Getenv("SPECVERIFY_DATA"), ",") {
		name, path, _ := strings.Cut(pair, "=")
		data[name] = path
	}
	known, _ := Claims() // each test reports the error
	return verify.Options{Routes: remembering(Routes()), Known: known, Data: data, Full: func(verify.Claim) bool { return thorough() }}
})

// remembering returns routes that run only once on each input.
func remembering(routes []verify.Route) []verify.Route {
	for i, route := range routes {
		var runs sync.Map
		routes[i].Run = func(ctx context.Context, in verify.Input) (verify.Observation, error) {
			run, _ := runs.LoadOrStore(fmt.Sprint(in.Args, in.Digits), sync.OnceValues(func() (verify.Observation, error) { return route.Run(ctx, in) }))
			return run.(func() (verify.Observation, error))()
		}
	}
	return routes
}

func claims(t *testing.T) []verify.Claim {
	t.Helper()
	all, err := Claims()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func run(t *testing.T, claim verify.Claim, options verify.Options) verify.Result {
	t.Helper()
	results, err := verify.Run(t.Context(), []verify.Claim{claim}, options)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// TestClaims checks that each claim comes out as expected, and then that it would not
// if it were perturbed: at one point of one check, or in a thorough test of every check.
func TestClaims(t *testing.T) {
	for _, claim := range claims(t) {
		t.Run(claim.ID, func(t *testing.T) {
			t.Parallel()
			result := run(t, claim, options())
			if result.Verdict == verify.Skipped {
				t.Skip(result.Summary)
			}
			if result.Verdict != claim.Expect {
				t.Fatalf("%s, but expected: %s. %s", result.Verdict, claim.Expect, result.Summary)
			}
			for _, check := range result.Checks {
				if check.Verdict != claim.Expect {
					t.Errorf("the check at %v adds nothing: it %s. %s", check.Check.Place, check.Verdict, check.Summary)
				} else if thorough() || check.Check.Place == result.Checks[0].Check.Place {
					wantPerturbationsToShow(t, check)
				}
			}
		})
	}
}

func TestEveryClaimIsDescribedAndComparesTwoThings(t *testing.T) {
	all := claims(t)
	if err := verify.Validate(all, options()); err != nil {
		t.Fatal(err)
	}
	for _, claim := range all {
		if claim.Statement == "" || claim.Source == "" {
			t.Errorf("%v: %s needs a statement and a source", claim.Place, claim.ID)
		}
		if erratum, ok := strings.CutSuffix(claim.ID, ".corrected"); ok {
			if claim.Expect != verify.Holds || !slices.ContainsFunc(all, func(c verify.Claim) bool { return c.ID == erratum && c.Expect == verify.Fails }) {
				t.Errorf("%v: %s must hold, and correct an erratum", claim.Place, claim.ID)
			}
		}
		for _, check := range claim.Checks {
			if slices.Contains(check.Formulas[1:], check.Formulas[0]) || check.To == check.Formulas[0] {
				t.Errorf("%v: %s compares a formula with itself", check.Place, claim.ID)
			}
		}
	}
}
