package main

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"specverify/properties"
	"specverify/verify"
	"specverify/verify/report"
	"specverify/verify/table"
)

const maxRuns = 100_000_000

func newProperties() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "properties [NAME-GLOB]...",
		Short: "Test the arithmetic and the models on random inputs",
		Long: `Test the laws that the arithmetic and the models must obey, on random inputs that
favour edge values. The same seed gives the same inputs. Each run draws its own digits.
A failure prints its seed and an eval command for the simplest failing input.`,
		Example: `  specverify properties
  specverify properties 'circle.*' --seed 7 --runs 1000
  specverify properties --format junit --output properties.xml`,
		ValidArgsFunction: completeProperties,
		Annotations:       map[string]string{reportsAtTimeout: "yes"},
	}
	runs := 100
	seed := cmd.Flags().Int64("seed", 1, "seed of the random inputs")
	cmd.Flags().Var(countFlag(&runs, "N", maxRuns), "runs", "inputs for each property; costly ones take a part of them")
	format := addFormat(cmd, "text", "junit")
	return computing(cmd, func(ctx context.Context, s *session, patterns []string) error {
		chosen, err := chooseProperties(patterns)
		if err != nil {
			return err
		}
		bar := s.progress("properties", int64(len(chosen)))
		var results []properties.Result
		// Map outlives ctx, so that the properties left at a timeout are reported as undecided.
		err = table.Map(context.WithoutCancel(ctx), s.jobs, slices.Values(chosen),
			func(_ context.Context, p properties.Property) properties.Result {
				defer bar.add(1)
				return p.Run(ctx, *seed, runs)
			},
			func(r properties.Result) error {
				results = append(results, r)
				return nil
			})
		if bar.finish(); err != nil {
			return err
		}
		return writeProperties(s, *format, results)
	})
}

func chooseProperties(patterns []string) ([]properties.Property, error) {
	all := properties.All()
	matches := func(pattern string, p properties.Property) bool {
		matched, _ := path.Match(pattern, p.Name)
		return matched || strings.HasPrefix(p.Name, pattern+".")
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(all, func(p properties.Property) bool { return matches(pattern, p) }) {
			return nil, fmt.Errorf("no property matches %q; 'specverify properties --runs 1' lists them", pattern)
		}
	}
	return slices.DeleteFunc(all, func(p properties.Property) bool {
		return len(patterns) > 0 && !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, p) })
	}), nil
}

func writeProperties(s *session, format string, results []properties.Result) error {
	status := statusOK
	var tests []report.Test
	for _, r := range results {
		message, _, _ := strings.Cut(r.String(), "\n")
		test := report.Test{Name: r.Name, Message: message, Details: r.String(), Elapsed: r.Elapsed}
		switch r.Verdict {
		case verify.Fails:
			test.Status, status = report.Failed, status.worse(statusWrong)
		case verify.Undecided:
			test.Status, status = report.Errored, status.worse(statusUndecided)
		}
		tests = append(tests, test)
	}
	var err error
	if format == "junit" {
		err = report.JUnitTests(&s.out, "specverify properties", tests)
	} else {
		err = report.TextTests(&s.out, fmt.Sprintf("properties with --seed %d", results[0].Seed), tests)
	}
	if err != nil {
		return err
	}
	return status
}

func completeProperties(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, p := range properties.All() {
		names = append(names, p.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
