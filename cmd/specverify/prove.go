package main

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/prove"
	"specverify/verify/table"
)

// leftShown limits the open boxes that a report lists.
var leftShown = map[string]int{"text": 5, "json": 1000}

func newProve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove RELATION --for name=LO..HI...",
		Short: "Prove an inequality on a whole box, or find a certified counterexample",
		Long: `Prove an inequality at every point of a box, or find an exact point at which it is certainly false.
A bare LO..HI is a closed real interval; a list or a stepped range such as 1..10:1 gives points.
The status is 0 if the relation holds, 1 if it fails and 3 if it is undecided.`,
		Example: `  specverify prove 'gamma(x) > 0.8856' --for x=1..2
  specverify prove '0 <= sin(x) <= x' --for x=0..1
  specverify prove 'x*y < 0.26' --for x=0..1 --for y=0..1 --where 'x + y <= 1'`,
		Args:        oneFormula,
		Annotations: map[string]string{takesFormulas: "yes", reportsAtTimeout: "yes"},
	}
	ranges, lets, format := addRanges(cmd), addLets(cmd), addFormat(cmd, "text", "json")
	cmd.Flags().Lookup("for").Usage = "a variable: the interval 0..1, or the points 10,20,50 or 1..100:1 (may be repeated)"
	where := cmd.Flags().StringArray("where", nil, "prove it only where this `RELATION` holds (may be repeated)")
	maxBoxes := prove.DefaultMaxBoxes
	cmd.Flags().Var(countFlag(&maxBoxes, "N", 100*prove.DefaultMaxBoxes), "max-boxes", "give up after examining this many boxes")
	return computing(cmd, func(ctx context.Context, s *session, args []string) error {
		d, err := newProofDomain(*ranges)
		if err != nil {
			return err
		}
		bar := s.progress("boxes", -1)
		result, err := prove.OnEach(ctx, prove.Problem{
			Relation: args[0], Where: *where, Scope: formula.Scope{Params: d.names, Lets: *lets},
			Jobs: s.jobs, MaxBoxes: maxBoxes, Progress: func() { bar.add(1) },
		}, d.boxes())
		bar.finish()
		if err != nil {
			return err
		}
		if result.Empty {
			return bignum.Domainf("no point of the box meets every --where, so there is nothing to prove")
		}
		report := d.report(ctx, args[0], result, s.digits, leftShown[*format])
		if *format == "json" {
			writeJSON(&s.out, report)
		} else {
			report.writeText(&s.out, d.names)
		}
		return map[prove.Verdict]error{prove.Fails: statusWrong, prove.Undecided: statusUndecided}[result.Verdict]
	})
}

// A proofDomain is a box for each point of a grid.
type proofDomain struct {
	ranges []table.Range
	names  []string
	points table.Grid
}

func newProofDomain(ranges []table.Range) (d proofDomain, err error) {
	d.ranges = ranges
	var listed []table.Range
	for _, r := range ranges {
		d.names = append(d.names, r.Name)
		if _, _, isInterval := r.Interval(); !isInterval {
			listed = append(listed, r)
		}
	}
	d.points, err = table.NewGrid(listed...)
	return d, err
}

func (d proofDomain) boxes() iter.Seq[[]prove.Interval] {
	return func(yield func([]prove.Interval) bool) {
		for i := range d.points.Len() {
			point, box := d.points.At(i), make([]prove.Interval, len(d.ranges))
			for k, r := range d.ranges {
				lo, hi, isInterval := r.Interval()
				if !isInterval {
					lo, hi, point = point[0].Rat(), point[0].Rat(), point[1:]
				}
				box[k] = prove.Interval{Lo: lo, Hi: hi}
			}
			if !yield(box) {
				return
			}
		}
	}
}

type proofReport struct {
	Relation string            `json:"relation"`
	Verdict  prove.Verdict     `json:"verdict"`
	Evidence string            `json:"evidence,omitempty"`
	Boxes    int               `json:"boxes"`
	Witness  map[string]string `json:"witness,omitempty"`
	Sides    []proofSide       `json:"sides,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	// Proved is the share of the domain, rounded down.
	Proved    string              `json:"proved,omitempty"`
	LeftCount int                 `json:"left_count,omitempty"`
	Left      []map[string]string `json:"left,omitempty"`
}

// A proofSide is one side of the comparison that fails at the witness.
type proofSide struct {
	Expr  string `json:"expr"`
	Value string `json:"value"`
}

func (d proofDomain) report(ctx context.Context, relation string, result prove.Result, digits, shown int) proofReport {
	r := proofReport{Relation: relation, Verdict: result.Verdict, Evidence: "proof", Boxes: result.Boxes}
	switch result.Verdict {
	case prove.Holds:
		r.Proved = "1"
	case prove.Fails:
		r.Witness = map[string]string{}
		var point []num.Number
		for i, x := range result.Witness {
			r.Witness[d.names[i]], point = table.FormatValue(x), append(point, num.FromRat(x))
		}
		for _, side := range []*formula.Formula{result.Violated.Left, result.Violated.Right} {
			if value, err := side.Certify(ctx, digits, point); err == nil && !table.IsNumber(side.String()) {
				r.Sides = append(r.Sides, proofSide{side.String(), value.String()})
			}
		}
	case prove.Undecided:
		millionths := num.FromRat(result.Proved).Mul(num.Int(1e6)).Floor()
		r.Evidence, r.Reason, r.LeftCount = "", result.Reason, len(result.Left)
		r.Proved = table.FormatValue(millionths.Quo(num.Int(1e6)).Rat())
		for _, box := range result.Left[:min(shown, len(result.Left))] {
			sides := map[string]string{}
			for i, side := range box {
				if sides[d.names[i]] = table.FormatValue(side.Lo); side.Lo.Cmp(side.Hi) != 0 {
					sides[d.names[i]] += ".." + table.FormatValue(side.Hi)
				}
			}
			r.Left = append(r.Left, sides)
		}
	}
	return r
}

func (r proofReport) writeText(out io.Writer, names []string) {
	place := func(values map[string]string) string {
		parts := make([]string, len(names))
		for i, name := range names {
			parts[i] = name + " = " + values[name]
		}
		return strings.Join(parts, ", ")
	}
	switch r.Verdict {
	case prove.Holds:
		fmt.Fprintf(out, "holds (proof): true on the whole domain; boxes examined: %d\n", r.Boxes)
	case prove.Fails:
		fmt.Fprintln(out, strings.TrimSuffix("fails (proof): certainly false at "+place(r.Witness), " at "))
		for _, side := range r.Sides {
			fmt.Fprintf(out, "  %s = %s\n", side.Expr, side.Value)
		}
	case prove.Undecided:
		share, _ := new(big.Rat).SetString(r.Proved)
		fmt.Fprintf(out, "undecided: %s\n", r.Reason)
		fmt.Fprintf(out, "%s%% of the domain is proved; boxes left: %d\n", table.FormatValue(share.Mul(share, big.NewRat(100, 1))), r.LeftCount)
		for _, box := range r.Left {
			fmt.Fprintf(out, "  %s\n", place(box))
		}
		if r.LeftCount > len(r.Left) {
			fmt.Fprintln(out, "  ...")
		}
	}
}
