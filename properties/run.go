package properties

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"strconv"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"specverify/verify"
)

const (
	mostShrinks = 100
	// A property is undecided if it discards more than spareRuns samples beyond one for each run.
	spareRuns = 5
)

// A Result is how a property came out.
type Result struct {
	Name              string
	Verdict           verify.Verdict // Holds if no sample failed
	Passed, Discarded int
	Seed              int64
	Reason            string         // unless it holds
	Command           verify.Command // if it fails
	Elapsed           time.Duration
}

// String describes the result, and for a failure how to see it again.
func (r Result) String() string {
	switch r.Verdict {
	case verify.Holds:
		text := fmt.Sprintf("passed %d runs", r.Passed)
		if r.Discarded > 0 {
			text += fmt.Sprintf(", and %d more were undecided", r.Discarded)
		}
		return text
	case verify.Fails:
		return fmt.Sprintf("failed in run %d of --seed %d: %s\n%v", r.Passed+1, r.Seed, r.Reason, r.Command)
	}
	return fmt.Sprintf("undecided after %d runs of --seed %d: %s", r.Passed, r.Seed, r.Reason)
}

// Run tests the property on that many samples, fewer if it is costly. The samples depend
// only on the seed and the property's name. A panic in the code under test is a failure.
func (p Property) Run(ctx context.Context, seed int64, runs int) Result {
	start := time.Now()
	name := fnv.New32a()
	_, _ = name.Write([]byte(p.Name)) // a hash cannot fail
	parameters := gopter.DefaultTestParametersWithSeed(seed ^ int64(name.Sum32())<<16)
	parameters.MinSuccessfulTests = (runs + p.cost - 1) / p.cost
	parameters.MaxShrinkCount = mostShrinks
	parameters.MaxDiscardRatio = math.Inf(1) // they are counted below, with their reason

	result := Result{Name: p.Name, Verdict: verify.Holds, Seed: seed}
	var doubt error // why the latest sample was not decided
	search := prop.ForAll1(p.generator(), func(drawn any) (any, error) {
		s := p.sample(drawn.([]any))
		if doubt = p.try(ctx, s); doubt == nil || isUndecided(doubt) || ctx.Err() != nil {
			return true, nil //nolint:nilerr // an undecided sample is no failure
		}
		// Shrinking moves on only to a failing sample, so the last failure is the simplest.
		result.Verdict, result.Reason, result.Command = verify.Fails, doubt.Error(), s.command(p.formula)
		if shown, ok := errors.AsType[shownBy](doubt); ok {
			result.Command = s.command(shown.formula)
		}
		return false, nil
	})
	gopter.Prop(func(draw *gopter.GenParameters) *gopter.PropResult {
		outcome := search(draw)
		switch {
		case result.Verdict == verify.Fails:
		case outcome.Error != nil:
			result.Verdict, result.Reason = verify.Undecided, outcome.Error.Error()
		case ctx.Err() != nil:
			result.Verdict, result.Reason, outcome.Status = verify.Undecided, context.Cause(ctx).Error(), gopter.PropError
		case doubt == nil:
			result.Passed++
		case result.Discarded < parameters.MinSuccessfulTests+spareRuns:
			result.Discarded++
			outcome.Status = gopter.PropUndecided
		default:
			result.Verdict, result.Reason, outcome.Status = verify.Undecided, "most samples cannot be decided: "+doubt.Error(), gopter.PropError
		}
		return outcome
	}).Check(parameters)
	result.Elapsed = time.Since(start)
	return result
}

// generator draws the digits, then each variable. The digits lie at and around whole limbs.
func (p Property) generator() gopter.Gen {
	digits := []string{"5", "1", "14", "15", "30"}
	if p.cost == 1 {
		digits = append(digits, "33", "34", "53", "100", "300")
	}
	generators := []gopter.Gen{OneOf("digits", digits...).generator()}
	for _, v := range p.vars {
		generators = append(generators, v.generator())
	}
	return gopter.CombineGens(generators...)
}

func (p Property) sample(drawn []any) Sample {
	s := Sample{vars: p.vars}
	s.digits, _ = strconv.Atoi(drawn[0].(string))
	for _, value := range drawn[1:] {
		s.values = append(s.values, value.(string))
	}
	return s
}

func (p Property) try(ctx context.Context, s Sample) (err error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return p.check(ctx, s)
}
