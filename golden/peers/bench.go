package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/verify/formula"
)

// A bench holds the programs that race.
type bench struct {
	dir, binary  string
	seed         uint64
	flint        *flint
	interpreters [sides]*interpreter // nil for a side that is none, or is not installed
}

const legend = `Each cell gives our processor time, and how many times as long FLINT (F), PARI (P) and mpmath (M) take.
A side drops out where it would take too long.
`

// print times the rows whose "section: title" matches the filter.
func (b *bench) print(ctx context.Context, w io.Writer, r referee, filter *regexp.Regexp) error {
	runtime.GOMAXPROCS(1)
	commands, err := b.commandRows(ctx)
	if err != nil {
		return err
	}
	var warm, cold []row
	for _, c := range slices.Concat(cases(), languageCases(b.dir)) {
		if c.typical == nil && c.ours != nil {
			continue
		}
		warm = append(warm, row{title: c.title(), heat: func(digits int) (heat, error) { return b.warm(ctx, c, digits) }})
		if c.formula != "" {
			cold = append(cold, row{title: c.title(), heat: func(digits int) (heat, error) { return b.cold(ctx, c, digits), nil }})
		}
	}
	fmt.Fprint(w, legend)
	found := false
	for _, section := range []struct {
		name, help string
		rows       []row
		digits     []int
	}{
		{"api", "one call of the Go API, warm, on one thread", warm, r.digits},
		{"eval", "a whole process that prints one value", cold, r.digits},
		{"command", "a whole process on one thread", commands, []int{0}},
	} {
		rows := slices.DeleteFunc(section.rows, func(r row) bool { return !filter.MatchString(section.name + ": " + r.title) })
		if len(rows) == 0 {
			continue
		}
		found = true
		fmt.Fprintf(w, "\n## %s: %s\n\n", section.name, section.help)
		r.digits = section.digits
		if err := r.table(w, rows); err != nil {
			return err
		}
	}
	if filter.MatchString("cores") {
		return b.printSpeedUps(ctx, w, r)
	}
	if !found {
		return fmt.Errorf("no row matches %q", filter)
	}
	return nil
}

// warm races calls within running processes, after checking that FLINT computes the same.
func (b *bench) warm(ctx context.Context, c testCase, digits int) (h heat, err error) {
	rng, prec := rand.New(rand.NewPCG(b.seed, 1)), bignum.DigitsToBits(digits)
	sets := make([]arguments, min(cmp.Or(c.sets, 64), 1+20_000/int(prec)))
	for i := range sets {
		sets[i] = draw(c.typical, rng, prec)
	}
	h.calls, h.timers[ours] = len(sets), apiTimer(c, sets, prec)
	if c.ours == nil {
		h.timers[ours] = formulaTimer(ctx, c.formula, sets, digits)
	}
	if c.name != "" {
		reference, err := b.flint.value(c.name, sets[0], prec)
		if got := c.ours(sets[0], prec); err != nil || !got.IsFinite() || !got.Overlaps(reference) {
			return h, cmp.Or(err, fmt.Errorf("at %v we have %v, but FLINT has %v", sets[0], got, reference))
		}
		h.timers[byFlint] = b.flint.timer(c.name, sets, prec)
	}
	for side, p := range b.interpreters {
		if p != nil && c.portable {
			h.timers[side] = p.timer(c.formula, sets, digits)
		}
	}
	return h, nil
}

func apiTimer(c testCase, sets []arguments, prec uint) timer {
	return func(rounds int) (float64, error) {
		start := processorSeconds()
		for range rounds {
			for _, args := range sets {
				c.ours(args, prec)
			}
		}
		return processorSeconds() - start, nil
	}
}

// formulaTimer compiles and certifies anew each time, since a compiled formula remembers its value.
func formulaTimer(ctx context.Context, text string, sets []arguments, digits int) timer {
	return func(rounds int) (float64, error) {
		start := processorSeconds()
		for range rounds {
			for _, args := range sets {
				f, err := formula.Compile(args.substitute(text), formula.Scope{})
				if err == nil {
					_, err = f.Certify(ctx, digits, nil)
				}
				if err != nil {
					return 0, err
				}
			}
		}
		return processorSeconds() - start, nil
	}
}

var variable = regexp.MustCompile(`\b(` + strings.Join(variables, "|") + `)\b`)

// substitute writes the arguments into a formula.
func (args arguments) substitute(text string) string {
	texts := args.decimals(typedDigits)
	return variable.ReplaceAllStringFunc(text, func(name string) string {
		parts := texts[slices.Index(variables, name)]
		if parts[1] == "0" {
			return "(" + parts[0] + ")"
		}
		return "(" + parts[0] + " + " + parts[1] + "*i)"
	})
}

// cold races new processes that print one value.
func (b *bench) cold(ctx context.Context, c testCase, digits int) heat {
	args := draw(c.typical, rand.New(rand.NewPCG(b.seed, 2)), 64)
	var jobs [sides]job
	jobs[ours] = b.ourJob(digits, 1, "eval", args.substitute(c.formula))
	if c.name != "" {
		jobs[byFlint] = b.flint.showing(c.name, args, digits)
	}
	for side, p := range b.interpreters {
		if p != nil && c.portable {
			jobs[side] = p.showing(c.formula, args, digits)
		}
	}
	return processHeat(ctx, jobs)
}

func (b *bench) ourJob(digits, cores int, args ...string) job {
	if digits > 0 {
		args = slices.Concat(args, []string{"--digits", strconv.Itoa(digits), "--jobs", strconv.Itoa(cores)})
	}
	return job{command: slices.Concat([]string{b.binary}, args), dir: b.dir}
}

var lastNumber = regexp.MustCompile(`([\d.]+(?: ?[eE][-+]?\d+)?)(?:\*i)?\s*$`)

// processHeat races jobs. A peer must end on the number that we do, but for its sign.
func processHeat(ctx context.Context, jobs [sides]job) heat {
	h := heat{calls: 1}
	var answers [sides]float64
	for side, j := range jobs {
		if j.command == nil {
			continue
		}
		h.timers[side] = func(rounds int) (seconds float64, err error) {
			var result outcome
			for range rounds {
				if result, err = j.run(ctx); err != nil {
					return 0, err
				}
				seconds += result.processor
			}
			if match := lastNumber.FindSubmatch(result.output[max(0, len(result.output)-20_000):]); match != nil {
				answers[side], _ = strconv.ParseFloat(strings.ReplaceAll(string(match[1]), " ", ""), 64)
			}
			if math.Abs(answers[side]-answers[ours]) > 1e-9*answers[ours] {
				return 0, fmt.Errorf("we end on %v, but %s on %v", answers[ours], j.command[0], answers[side])
			}
			return seconds, nil
		}
	}
	return h
}
