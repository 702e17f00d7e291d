package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/table"
)

// A run is the record of one search.
type run struct {
	boxes       int
	cover, left []box
	open        num.Exact // the share of the domain that is not settled
	witness     box
	obstacle    *obstacle
	inhabited   bool // some box was not excluded
}

var errRefuted = errors.New("a counterexample was found")

// run examines boxes breadth first.
func (s search) run(ctx context.Context, p Problem, constraints []goal) run {
	var r run
	root := task{box: s.domain, region: s.domain, constraints: constraints, prec: startPrec, splits: make([]int, len(s.domain))}
	budget := cmp.Or(max(p.MaxBoxes, 0), DefaultMaxBoxes)
	q := queue{examine: s.examine, budget: budget, record: func(out outcome) error {
		if p.Progress != nil {
			p.Progress()
		}
		return s.record(&r, out)
	}}
	pending, err := q.drain(ctx, p.Jobs, root)
	if errors.Is(err, errRefuted) {
		root.prec = maxPrec / 8
		r.witness = s.simplified(root, r.witness)
		return r
	}
	if err == nil {
		err = fmt.Errorf("the limit of %d boxes was reached: the two sides may touch inside the box", budget)
	}
	for _, t := range pending {
		s.leave(&r, t, &obstacle{reason: err})
	}
	return r
}

func (s search) record(r *run, out outcome) error {
	r.boxes++
	switch {
	case out.witness != nil:
		r.witness, r.inhabited = out.witness, true
		return errRefuted
	case out.obstacle != nil:
		s.leave(r, out.task, out.obstacle)
	case out.covered:
		r.inhabited = r.inhabited || !out.excluded
		if s.share(out.task.region).Sign() > 0 {
			r.cover = append(r.cover, out.task.region)
		}
	}
	return nil
}

// leave gives up on a task. Of all reasons, the first place where the relation is undefined says most.
func (s search) leave(r *run, t task, why *obstacle) {
	r.open, r.inhabited = r.open.Add(s.share(t.region)), true
	if last := len(r.left) - 1; last < 0 || !r.left[last].equal(t.region) { // two boxes may leave the face between them
		r.left = append(r.left, t.region)
	}
	if r.obstacle == nil || errors.Is(why.reason, bignum.ErrDomain) && !errors.Is(r.obstacle.reason, bignum.ErrDomain) {
		r.obstacle = why
	}
}

// share returns the volume of a region over that of the domain.
func (s search) share(region box) num.Exact {
	share := num.Int(1)
	for _, i := range s.domain.free() {
		share = share.Mul(region[i].width()).Quo(s.domain[i].width())
	}
	return share
}

// add merges the record of one comparison on one box into the result.
func (r *Result) add(run run, names []string) {
	r.Boxes += run.boxes
	r.Empty = r.Empty && !run.inhabited
	if len(run.cover) > len(r.Cover) || run.witness != nil {
		r.Cover = intervalsOf(run.cover)
	}
	switch {
	case run.witness != nil:
		r.Verdict, r.Left, r.Reason = Fails, nil, ""
		for _, x := range run.witness {
			r.Witness = append(r.Witness, x.lo.Rat())
		}
	case run.obstacle != nil:
		r.Verdict, r.Left = Undecided, append(r.Left, intervalsOf(run.left)...)
		r.Reason = cmp.Or(r.Reason, run.obstacle.describe(names))
	}
}

func intervalsOf(boxes []box) [][]Interval {
	all := make([][]Interval, len(boxes))
	for i, b := range boxes {
		all[i] = b.intervals()
	}
	return all
}

func (o *obstacle) describe(names []string) string {
	if len(o.at) == 0 {
		return o.reason.Error()
	}
	place := make([]string, len(o.at))
	for i, x := range o.at {
		place[i] = names[i] + " = " + table.FormatValue(x.lo.Rat())
	}
	return "at " + strings.Join(place, ", ") + " " + o.reason.Error()
}
