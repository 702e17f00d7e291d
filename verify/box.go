package verify

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/prove"
	"specverify/verify/table"
)

// box returns the ranges of a check that are intervals.
func (p *plan) box() []Binding {
	return slices.DeleteFunc(slices.Clone(p.For), func(b Binding) bool { return slices.Contains(p.grid.Names(), b.Name) })
}

// proveOnBox hands each relation to the prover, with the listed values as sides of no width.
func (s site) proveOnBox(ctx context.Context, jobs int) (Outcome, error) {
	var box []prove.Interval
	for _, x := range s.args {
		box = append(box, prove.Interval{Lo: x.(num.Exact).Rat(), Hi: x.(num.Exact).Rat()})
	}
	for _, r := range s.intervals {
		lo, hi, _ := r.Interval()
		box = append(box, prove.Interval{Lo: lo, Hi: hi})
	}
	var outcomes []Outcome
	for _, relation := range s.Formulas {
		result, err := prove.Prove(ctx, prove.Problem{Relation: relation, Where: s.Where, Scope: s.scope, Box: box, Jobs: jobs})
		if err != nil {
			return Outcome{}, err
		}
		if result.Empty && result.Verdict == prove.Holds {
			return Outcome{}, errExcluded
		}
		outcome := Outcome{Region: s.region(relation, box, result)}
		switch result.Verdict {
		case prove.Holds:
			outcome.Finding = Finding{Verdict: Holds, Evidence: Proof}
		case prove.Fails:
			return s.refute(ctx, result.Witness, outcome.Region)
		default:
			share, _ := new(big.Rat).Mul(result.Proved, big.NewRat(100, 1)).Float64()
			outcome.Finding = Finding{Verdict: Undecided, Summary: fmt.Sprintf("%d%% of the box is proved; %s", int(share), result.Reason)}
		}
		outcomes = append(outcomes, outcome)
	}
	outcome := outcomes[decisive(len(outcomes), func(i int) Finding { return outcomes[i].Finding })]
	if outcome.Verdict == Holds {
		outcome.Summary = s.success()
	}
	return outcome, nil
}

// refute confirms the prover's witness as a point of its own, which also gives its numbers.
func (s site) refute(ctx context.Context, witness []*big.Rat, region *Region) (Outcome, error) {
	listed := len(s.args)
	for k, r := range s.intervals {
		x := witness[listed+k]
		s = s.with(r.Name, x)
		region.Witness, region.WitnessAt = append(region.Witness, approximate(x)), append(region.WitnessAt, Binding{r.Name, table.FormatValue(x)})
	}
	outcome, err := s.proveAtPoint(ctx)
	if err == nil && outcome.Verdict != Fails {
		err = bignum.Undecidedf("the prover's counterexample %s could not be confirmed", Describe(region.WitnessAt))
	}
	outcome.Region, outcome.Summary = region, "at "+Describe(region.WitnessAt)+": "+outcome.Summary
	return outcome, err
}

func (s site) region(relation string, box []prove.Interval, result prove.Result) *Region {
	var where []string
	for _, condition := range s.Where {
		where = append(where, "--where", condition)
	}
	sides := func(box []prove.Interval) (b Box) {
		for _, side := range box[len(s.args):] {
			b = append(b, [2]float64{approximate(side.Lo), approximate(side.Hi)})
		}
		return b
	}
	region := &Region{Names: s.scope.Params[len(s.args):], Box: sides(box), Command: s.command("prove", []string{relation}, s.box(), where...)}
	for _, b := range result.Cover {
		region.Proved = append(region.Proved, sides(b))
	}
	for _, b := range result.Left {
		region.Left = append(region.Left, sides(b))
	}
	return region
}

func approximate(x *big.Rat) float64 {
	f, _ := x.Float64()
	return f
}
