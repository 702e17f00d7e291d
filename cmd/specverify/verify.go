package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"specverify/verify"
	"specverify/verify/report"
	"specverify/verify/table"
)

func newVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [ID-GLOB | FILE.toml]...",
		Short: "Check the papers' claims, or your own claim files",
		Long: `Check the built-in ledger of the papers' claims, or the claims in the given files.
Ids and globs choose among them; a claim named by its exact id runs in full.

Each verdict names its evidence: proof (the whole domain, or a certified
counterexample), points (certified at the listed points), numeric or simulation.
The status is 0 if every claim came out as expected; an erratum is expected to fail.`,
		Example: `  specverify verify
  specverify verify 'circle.*' --thorough
  specverify verify mine.toml --format junit --output claims.xml
  specverify verify --format html --output report.html`,
		ValidArgsFunction: completeClaims,
		Annotations:       map[string]string{reportsAtTimeout: "yes"},
	}
	writers := map[string]func(io.Writer, []verify.Result) error{
		"text": report.Text, "json": report.JSON, "junit": report.JUnit, "html": report.HTML,
	}
	format, shard, flags := addFormat(cmd, "text", "json", "junit", "html"), addShard(cmd), addClaimFlags(cmd)
	return computing(cmd, func(ctx context.Context, s *session, args []string) error {
		claims, options, err := flags.load(s, args)
		if err == nil {
			err = verify.Validate(claims, options) // all of them, so that every shard refuses a bad file
		}
		if err != nil {
			return err
		}
		options.Full = func(c verify.Claim) bool { return flags.thorough || slices.Contains(args, c.ID) }
		claims = dealt(claims, *shard)
		bar := s.progress("claims", int64(len(claims)))
		options.Progress = func() { bar.add(1) }
		results, err := verify.Run(ctx, claims, options)
		bar.finish()
		if err != nil {
			return err
		}
		if err := writers[*format](&s.out, results); err != nil {
			return err
		}
		return statusOfClaims(s, results)
	})
}

// dealt returns every N-th claim from the K-th, since neighbours tend to cost alike.
func dealt(claims []verify.Claim, shard table.Shard) (share []verify.Claim) {
	for i, claim := range claims {
		if shard.N == 0 || int64(i)%shard.N == shard.K-1 {
			share = append(share, claim)
		}
	}
	return share
}

func statusOfClaims(s *session, results []verify.Result) exitStatus {
	status := statusOK
	for _, r := range results {
		switch {
		case r.Invalid:
			s.warn(fmt.Errorf("%s: %s", r.Claim.ID, r.Summary))
			status = status.worse(statusBadInput)
		case r.Surprising():
			status = status.worse(statusWrong)
		case r.Verdict == verify.Undecided:
			status = status.worse(statusUndecided)
		}
	}
	return status
}
