package verify

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"specverify/verify/formula"
)

// MaxDigits limits the digits of a check.
const MaxDigits = 100_000

// Options says how to run claims. The zero value is a quick run at 30 digits on all cores.
type Options struct {
	Digits   int
	Jobs     int               // the results do not depend on it
	Full     func(Claim) bool  // whether to run a claim's slow checks too; nil for never
	Known    []Claim           // further claims, for Claim.Assumes to name
	Routes   []Route           // for Check.Route to name
	Data     map[string]string // the path of each data set that was given
	Progress func()            // called, maybe concurrently, when a claim is done
}

// Run checks the claims and returns their results in the same order. Before any work it
// reports a repeated id, an unknown assumption, a bad range or a bad formula as an error.
// When ctx ends, what is not yet decided comes out Undecided.
func Run(ctx context.Context, claims []Claim, options Options) ([]Result, error) {
	options.Digits = cmp.Or(options.Digits, formula.DefaultDigits)
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	tasks, err := prepare(claims, options)
	if err != nil {
		return nil, err
	}
	r := runner{Options: options, cores: make(chan struct{}, options.Jobs)}
	results := make([]Result, len(claims))
	r.each(len(tasks), func(i int) {
		results[i] = r.result(ctx, tasks[i])
		if options.Progress != nil {
			options.Progress()
		}
	})
	return results, nil
}

// Validate returns the error that Run would, without checking anything.
func Validate(claims []Claim, options Options) error {
	_, err := prepare(claims, options)
	return err
}

// A task is a claim that is ready to run. It runs once, however many claims assume it.
type task struct {
	claim   Claim
	plans   []*plan
	leftOut []Check
	assumed []*task
	ready   bool // false while its assumptions are being prepared

	once   sync.Once
	result Result
}

// A planner makes the tasks of claims and of all that they assume.
type planner struct {
	options Options
	claims  map[string]Claim
	ids     []string
	tasks   map[string]*task
}

func prepare(claims []Claim, options Options) ([]*task, error) {
	p := planner{options: options, claims: map[string]Claim{}, tasks: map[string]*task{}}
	for i, claim := range slices.Concat(claims, options.Known) {
		if earlier, taken := p.claims[claim.ID]; !taken {
			p.claims[claim.ID], p.ids = claim, append(p.ids, claim.ID)
		} else if i < len(claims) {
			return nil, duplicate(claim, earlier.Place)
		}
	}
	tasks := make([]*task, len(claims))
	for i, claim := range claims {
		var err error
		if tasks[i], err = p.task(claim); err != nil {
			return nil, err
		}
	}
	return tasks, nil
}

func duplicate(claim Claim, earlier Place) error {
	return claim.Place.errorf("the id %s is taken by the claim at %v", claim.ID, earlier)
}

func (p *planner) task(claim Claim) (*task, error) {
	if t, seen := p.tasks[claim.ID]; seen {
		if !t.ready {
			return nil, claim.Place.errorf("%s assumes itself, directly or through other claims", claim.ID)
		}
		return t, nil
	}
	t := &task{claim: claim}
	p.tasks[claim.ID] = t
	full := p.options.Full != nil && p.options.Full(claim)
	for _, check := range claim.Checks {
		plan, err := newPlan(check, p.options)
		switch {
		case err != nil:
			return nil, err
		case check.Thorough && !full:
			t.leftOut = append(t.leftOut, check)
		case !check.Quick || !full:
			t.plans = append(t.plans, plan)
		}
	}
	for _, id := range claim.Assumes {
		step, found := p.claims[id]
		if !found {
			return nil, claim.Place.errorf("%s assumes %q, but no claim has that id; each step needs a claim that checks it%s",
				claim.ID, id, formula.Suggestion(id, p.ids))
		}
		assumed, err := p.task(step)
		if err != nil {
			return nil, err
		}
		t.assumed = append(t.assumed, assumed)
	}
	t.ready = true
	return t, nil
}

// A runner spreads claims, their checks, their points and the terms of their limits over
// goroutines, of which only Jobs at a time compute. So one long claim can use every core.
type runner struct {
	Options
	cores chan struct{}
}

// each calls do(0), ..., do(n-1) on up to Jobs goroutines.
func (r runner) each(n int, do func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(n, r.Jobs) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	group.Wait()
}

// compute does work when a core is free.
func (r runner) compute(ctx context.Context, work func() error) error {
	r.cores <- struct{}{}
	defer func() { <-r.cores }()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return work()
}

func (r runner) result(ctx context.Context, t *task) Result {
	t.once.Do(func() {
		start := time.Now()
		result := Result{Claim: t.claim, LeftOut: t.leftOut, Checks: make([]CheckResult, len(t.plans))}
		r.each(len(t.plans), func(i int) { result.Checks[i] = r.check(ctx, t.plans[i]) })
		result.Elapsed = time.Since(start)
		for _, assumed := range t.assumed {
			result.Assumed = append(result.Assumed, r.result(ctx, assumed))
		}
		result.Finding, result.Command = result.conclude(), r.command(t)
		t.result = result
	})
	return t.result
}

// command returns the run of verify that checks a task's claim in full.
func (r runner) command(t *task) Command {
	command := Command{"verify", t.claim.ID}
	if !t.claim.BuiltIn {
		command = Command{"verify", t.claim.Place.File, t.claim.ID}
	}
	if r.Digits != formula.DefaultDigits {
		command = append(command, "--digits", strconv.Itoa(r.Digits))
	}
	for _, p := range t.plans {
		if data := p.route.Data; data != nil && !slices.Contains(command, data.Name+"=PATH") {
			command = append(command, "--data", data.Name+"=PATH")
		}
	}
	return command
}

func (r Result) conclude() Finding {
	if len(r.Checks) == 0 {
		return Finding{Verdict: Skipped, Summary: "slow: runs under --thorough, or when named by its id"}
	}
	check := r.Checks[decisive(len(r.Checks), func(i int) Finding { return r.Checks[i].Finding })]
	finding := check.Finding
	if finding.Verdict == Holds && len(r.Checks) > 1 {
		finding.Summary = successes(r.Checks...)
	} else if check.Check.Label != "" {
		finding.Summary = check.Check.Label + ": " + check.Summary
	}
	if finding.Verdict != Holds && finding.Verdict != Fails {
		return finding
	}
	for _, step := range r.Assumed {
		if step.Verdict == Skipped {
			return Finding{Verdict: Skipped, Summary: "it assumes " + step.Claim.ID + ": " + step.Summary}
		}
		if step.Verdict != Holds {
			return Finding{Verdict: Undecided, Summary: "it assumes " + step.Claim.ID + ", which came out " + string(step.Verdict)}
		}
	}
	return finding
}
