package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A command is a typical use of the binary.
type command struct {
	title   string
	digits  int    // 0 for a command that takes none
	program string // FLINT's, in scripts/programs.c
	args    []string
}

// The inputs of the commands, which [writeInputs] makes.
const spectrumFile, samplesFile, tableFile = "spectrum.csv", "samples.csv", "table.csv"

var (
	tableOverS = command{"table of hurwitz over 5,000 s", 100, "hurwitz_over_s", []string{"table", "hurwitz(s, 0.3)", "--for", "s=1.001..6:0.001"}}
	verify     = command{"verify", 30, "", []string{"verify"}}
	prove      = command{"prove", 30, "", []string{
		"prove", "symzeta(alpha, tau) * symzeta(alpha, tau, deriv=2) > symzeta(alpha, tau, deriv=1)^2", "--for", "alpha=1.2..4", "--for", "tau=0.1..0.5",
	}}
	commands = []command{
		{"table of hurwitz over 20,000 a", 100, "hurwitz_over_a", []string{"table", "hurwitz(1.37, a)", "--for", "a=0.00005..1:0.00005"}},
		tableOverS,
		{"table of fa over 1,000 x", 50, "fa_over_x", []string{"table", "fa(-1/1.37, t + i/2)", "--for", "t=0.004..4:0.004"}},
		{"circle.loss at n = 20,000", 50, "circle_loss", []string{"eval", "circle.loss(gf(1e6), nu=1.37, kappa=0.81, n=20000, sigma2=1)"}},
		tableOfRoots(30), tableOfRoots(100), tableOfRoots(300), tableOfRoots(1000),
		{"eval zeta(3)", 30, "", []string{"eval", "zeta(3)"}},
		verify,
		prove,
		{"check", 30, "", []string{"check", tableFile}},
		{"explain", 0, "", []string{"explain", "circle.log-convexity"}},
		{"functions", 0, "", []string{"functions"}},
		{"properties", 30, "", []string{"properties", "--seed", "1", "--runs", "10"}},
		{"simulate", 30, "", []string{"simulate", "circle", "krr(1/n)", "--nu", "2", "--kappa", "0.5", "--n", "100"}},
		{"measure", 30, "", []string{"measure", samplesFile}},
		{"plot", 30, "", []string{"plot", tableFile, "--output", "plot.svg"}},
		{"figure", 6, "", []string{"figure", "2", "--output", "figure.svg"}},
	}
)

func tableOfRoots(digits int) command {
	return command{"wishart.r over 1,000 z", digits, "wishart_r", []string{"table", "wishart.r(t + i/100, nu=1.37, n=100)", "--for", "t=0.0001..0.1:0.0001"}}
}

// commandRows fails if the binary has a command that is not timed.
func (b *bench) commandRows(ctx context.Context) (rows []row, err error) {
	listing, err := b.ourJob(0, 0, "__complete", "").run(ctx)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(listing.output)) {
		name, _, isCommand := strings.Cut(line, "\t")
		if isCommand && name != "help" && name != "completion" && !slices.ContainsFunc(commands, func(c command) bool { return c.args[0] == name }) {
			return nil, fmt.Errorf("the benchmark has no row for the command %s", name)
		}
	}
	for _, c := range commands {
		title := c.title
		if c.digits > 0 {
			title += fmt.Sprintf(", %d digits", c.digits)
		}
		rows = append(rows, row{title: title, heat: func(int) (heat, error) {
			jobs := [sides]job{ours: b.ourJob(c.digits, 1, c.args...)}
			if c.program != "" {
				jobs[byFlint].command = []string{b.flint.binary, c.program, fmt.Sprint(c.digits)}
			}
			return processHeat(ctx, jobs), nil
		}})
	}
	return rows, b.writeInputs(ctx)
}

func (b *bench) writeInputs(ctx context.Context) error {
	rng := rand.New(rand.NewPCG(b.seed, 3))
	spectrum, samples := []byte("eigenvalue,coefficient\n"), []byte("x,y,z,label\n")
	for k := 1.0; k <= 1000; k++ {
		spectrum = fmt.Appendf(spectrum, "%.8g,%.8g\n", math.Pow(k, -1.5), rng.NormFloat64()/k)
		x, y, z := rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()
		samples = fmt.Appendf(samples, "%.8g,%.8g,%.8g,%.8g\n", x, y, z, math.Sin(x*y)+z)
	}
	_, err := b.ourJob(30, 1, "table", "gamma(x)", "--for", "x=0.001..5:0.001", "--output", tableFile).run(ctx)
	return errors.Join(err, os.WriteFile(filepath.Join(b.dir, spectrumFile), spectrum, 0o600), os.WriteFile(filepath.Join(b.dir, samplesFile), samples, 0o600))
}

// printSpeedUps compares one core with two, by the wall clock. It needs an idle machine.
func (b *bench) printSpeedUps(ctx context.Context, w io.Writer, r referee) error {
	longTable := command{title: "table of hurwitz over 500,000 a", digits: 100, args: []string{"table", "hurwitz(1.37, a)", "--for", "a=2e-6..1:2e-6"}}
	fmt.Fprint(w, "\n## cores: seconds by the wall clock\n\n| | one core | two cores | speed-up |\n|---|---|---|---|\n")
	for _, c := range []command{longTable, tableOverS, verify, prove} {
		h := heat{calls: 1}
		for side := range 2 {
			h.timers[side] = func(rounds int) (seconds float64, err error) {
				for i := 0; i < rounds && err == nil; i++ {
					var result outcome
					result, err = b.ourJob(c.digits, 1+side, c.args...).run(ctx)
					seconds += result.wall
				}
				return seconds, err
			}
		}
		best, _, err := r.race(h)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "| %s | %.3g | %.3g | %.2f |\n", c.title, best[0], best[1], best[0]/best[1])
	}
	return nil
}
