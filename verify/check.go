package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/verify/formula"
)

// errExcluded marks a point that the check's where rules out.
var errExcluded = errors.New("excluded")

func (r runner) check(ctx context.Context, p *plan) CheckResult {
	result := CheckResult{Check: p.Check, Method: p.method()}
	if data := p.route.Data; data != nil && r.Data[data.Name] == "" {
		result.Finding = Finding{Verdict: Skipped, Summary: fmt.Sprintf("needs --data %s=PATH (%s)", data.Name, data.Obtain)}
		return result
	}
	outcomes := make([]Outcome, p.points())
	r.each(len(outcomes), func(i int) {
		s := p.site(i)
		outcome, err := r.visit(ctx, s)
		if errors.Is(err, errExcluded) {
			return
		}
		if err != nil {
			outcome.Finding = p.undecided(ctx, err)
		}
		outcome.At = s.at()
		if p.PointsOnly || outcome.Verdict == Holds && len(outcome.At) > 0 {
			outcome.Evidence = min(outcome.Evidence, Points)
		}
		outcomes[i] = outcome
	})
	result.Outcomes = slices.DeleteFunc(outcomes, func(o Outcome) bool { return o.Verdict == "" })
	if len(result.Outcomes) == 0 {
		result.Finding = p.undecided(ctx, bignum.Domainf("where rules out the whole domain"))
		return result
	}
	outcome := result.Decisive()
	result.Finding = outcome.Finding
	result.success = p.success()
	if outcome.Evidence == Simulation {
		result.success = "within " + p.simulationMargin()
	}
	switch {
	case outcome.Verdict == Holds && (len(result.Outcomes) > 1 || p.Kind == Limit):
		result.Summary = successes(result)
	case len(outcome.At) > 0:
		result.Summary = "at " + Describe(outcome.At) + ": " + outcome.Summary
	}
	return result
}

// successes sums up checks that hold, with those of one sort counted together.
func successes(checks ...CheckResult) string {
	var phrases []string
	points := map[string]int{}
	for _, c := range checks {
		if !slices.Contains(phrases, c.success) {
			phrases = append(phrases, c.success)
		}
		if c.Check.Kind != Limit && (c.Outcomes[0].Region == nil || len(c.Outcomes) > 1) {
			points[c.success] += len(c.Outcomes)
		}
	}
	for i, phrase := range phrases {
		if n := points[phrase]; n > 1 && strings.HasPrefix(phrase, "proved") {
			phrases[i] += fmt.Sprintf(", in %d cases", n)
		} else if n > 1 {
			phrases[i] += fmt.Sprintf(" at %d points", n)
		}
	}
	return strings.Join(phrases, "; ")
}

// Decisive returns the outcome that gave the check its verdict. There must be outcomes.
func (c CheckResult) Decisive() Outcome {
	return c.Outcomes[decisive(len(c.Outcomes), func(i int) Finding { return c.Outcomes[i].Finding })]
}

func (r runner) visit(ctx context.Context, s site) (outcome Outcome, err error) {
	if s.Kind == Limit {
		return r.limit(ctx, s)
	}
	err = r.compute(ctx, func() error {
		if len(s.intervals) > 0 {
			outcome, err = s.proveOnBox(ctx, r.Jobs)
			return err
		}
		if err := s.admit(ctx); err != nil {
			return err
		}
		switch s.Kind {
		case Prove:
			outcome, err = s.proveAtPoint(ctx)
		case Exact:
			outcome, err = s.exact(ctx)
		case Observe:
			outcome, err = s.observe(ctx, r.Options)
		default:
			outcome, err = s.equal(ctx)
		}
		return err
	})
	return outcome, err
}

// undecided words the error that kept a point from a verdict.
func (p *plan) undecided(ctx context.Context, err error) Finding {
	switch {
	case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))):
		return Finding{Verdict: Undecided, Summary: context.Cause(ctx).Error()}
	case errors.Is(err, bignum.ErrUndecided), errors.Is(err, bignum.ErrImprecise):
		return Finding{Verdict: Undecided, Summary: formula.Brief(err).Error()}
	}
	return Finding{Verdict: Undecided, Invalid: true, Summary: fmt.Sprintf("%v: %v", p.place(string(p.Kind)), formula.Brief(err))}
}

// success says in a few words what it means for the check to hold at a point.
func (p *plan) success() string {
	agreement := "agree to " + strconv.Itoa(p.Digits) + " digits"
	if p.Tolerance != "" {
		agreement = "agree within " + p.Tolerance
	}
	switch {
	case p.Kind == Equal, p.Kind == Observe:
		return agreement
	case p.Kind == Exact:
		return "equal as fractions"
	case len(p.intervals) > 0:
		return strings.TrimSuffix("proved on "+Describe(p.box())+" where "+strings.Join(p.Where, " and "), " where ")
	case p.Kind == Prove:
		return "certified"
	}
	what := "limit"
	if p.Order != "" {
		what = "limit and order"
	} else if p.Bound != "" {
		what = "limit and bound"
	}
	return what + " as far as " + p.Along.Name + " = " + compact(p.along[len(p.along)-1])
}

// method says how the check is decided.
func (p *plan) method() string {
	switch {
	case p.Kind == Equal:
		return "Each side is enclosed in ball arithmetic, and the precision rises until it is certain whether they " + p.success() + "."
	case p.Kind == Exact:
		return "Each side is computed in exact rational arithmetic."
	case p.Kind == Observe:
		return "The certified theory is compared with an uncertified number. " + p.route.Method
	case len(p.intervals) > 0:
		return "Branch and bound: the box is split until an enclosure decides the relation on each piece, or a point certainly violates it."
	case p.Kind == Prove:
		return "Each side is enclosed in ball arithmetic, and the precision rises until their order is certain."
	case p.Order != "":
		return "The gap to the limit, divided by the stated order, is certified at each value. It must settle on a nonzero constant."
	case p.Bound != "":
		return "The gap to the limit, divided by the stated bound, is certified at each value. It must settle or vanish."
	}
	return "The gap to the limit is certified at each value. It must fall steadily, to a millionth."
}
