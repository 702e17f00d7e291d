// Package prove proves an inequality on a whole box, or finds a certified counterexample.
//
// It works by branch and bound. A box is settled by a plain enclosure, by Taylor
// forms, by monotonicity or convexity, or, where both sides meet on a plane, by the
// first Taylor coefficient in which they differ. Otherwise it is cut in two.
// Every rule also shows that the relation is defined, so one that is undefined
// anywhere in the domain never holds.
package prove

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
)

const (
	// DefaultMaxBoxes is the number of boxes after which a comparison is left undecided.
	DefaultMaxBoxes = 100_000
	// MaxVariables limits the variables that range over an interval.
	MaxVariables = 16
)

// A Problem is a relation and the domain on which it is to hold.
type Problem struct {
	// Relation is a chain of comparisons, such as "0 < sin(x) <= x".
	Relation string
	// Where holds relations that restrict the box.
	Where []string
	Scope formula.Scope
	// Box has one Interval for each of the Scope's Params.
	Box []Interval
	// Jobs is the number of goroutines. The result does not depend on it.
	Jobs int
	// MaxBoxes replaces DefaultMaxBoxes if it is positive.
	MaxBoxes int
	// Progress, if set, is called after each box.
	Progress func()
}

// A Verdict is the answer to a Problem.
type Verdict string

// The verdicts.
const (
	Holds     Verdict = "holds"
	Fails     Verdict = "fails"
	Undecided Verdict = "undecided"
)

// A Result is a Verdict and what stands behind it.
type Result struct {
	Verdict Verdict
	// Witness is an exact point that meets every Where and at which Violated, one comparison of the relation, is certainly false.
	Witness  []*big.Rat
	Violated formula.Comparison
	// Proved is a lower bound on the share of the box's volume that is proved or excluded.
	Proved *big.Rat
	// Boxes counts the boxes examined.
	Boxes int
	// Cover holds the boxes settled, for the comparison that needed most, and Left those that stayed open.
	Cover, Left [][]Interval
	// Reason says why the verdict is Undecided.
	Reason string
	// Empty is set if no point of the box meets every Where, so that the relation holds for want of points.
	Empty bool
}

// Prove decides a Problem. The end of ctx gives Undecided; an error means bad input.
func Prove(ctx context.Context, p Problem) (Result, error) {
	return OnEach(ctx, p, slices.Values([][]Interval{p.Box}))
}

// OnEach is Prove on the union of several boxes, which replace p.Box. Each counts equally in Proved.
func OnEach(ctx context.Context, p Problem, boxes iter.Seq[[]Interval]) (Result, error) {
	comparisons, err := formula.CompileRelation(p.Relation, p.Scope)
	if err != nil {
		return Result{}, err
	}
	var constraints []goal
	for _, text := range p.Where {
		conditions, err := formula.CompileRelation(text, p.Scope)
		if err != nil {
			return Result{}, err
		}
		for _, c := range conditions {
			constraints = append(constraints, goalOf(ctx, c))
		}
	}
	total := Result{Verdict: Holds, Empty: true}
	var proved, count num.Exact
	for intervals := range boxes {
		domain, err := newDomain(p.Scope.Params, intervals)
		if err != nil {
			return Result{}, err
		}
		count = count.Add(num.Int(1))
		if ctx.Err() != nil && total.Verdict == Undecided {
			proved = num.Exact{} // the boxes still to come are not counted
			break
		}
		share := num.Int(1)
		for _, c := range comparisons {
			g := goalOf(ctx, c)
			run := search{ctx, c, g, domain, findWalls(g, constraints, domain)}.run(ctx, p, constraints)
			share = share.Sub(run.open)
			if total.add(run, p.Scope.Params); total.Verdict == Fails {
				total.Violated, total.Proved = c, new(big.Rat)
				return total, nil
			}
		}
		if share.Sign() > 0 {
			proved = proved.Add(share)
		}
	}
	if count.Sign() == 0 {
		return Result{}, bignum.Domainf("there is no box to prove the relation on")
	}
	total.Proved = proved.Quo(count).Rat()
	return total, nil
}

// goalOf returns Right - Left as a goal.
func goalOf(ctx context.Context, c formula.Comparison) goal {
	difference := func(eval func(*formula.Formula, context.Context, num.Arith, []num.Number) (num.Number, error)) function {
		return func(a num.Arith, xs []num.Number) num.Number {
			left, leftErr := eval(c.Left, ctx, a, xs)
			right, rightErr := eval(c.Right, ctx, a, xs)
			if err := cmp.Or(leftErr, rightErr); err != nil {
				return num.Fail(formula.Brief(err))
			}
			return a.Sub(right, left)
		}
	}
	return goal{difference((*formula.Formula).Eval), difference((*formula.Formula).Expand), c.Strict}
}

func newDomain(names []string, intervals []Interval) (box, error) {
	if len(intervals) != len(names) {
		return nil, bignum.Domainf("the relation has %d variables, but the box has %d sides", len(names), len(intervals))
	}
	domain := make(box, len(names))
	for i, side := range intervals {
		if side.Lo == nil || side.Hi == nil || side.Lo.Cmp(side.Hi) > 0 {
			return nil, bignum.Domainf("the interval of %s is empty", names[i])
		}
		domain[i] = span{num.FromRat(side.Lo), num.FromRat(side.Hi)}
	}
	if len(domain.free()) > MaxVariables {
		return nil, bignum.Domainf("a box may have at most %d intervals", MaxVariables)
	}
	return domain, nil
}
