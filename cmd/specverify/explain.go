package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"specverify/verify"
	"specverify/verify/report"
)

func newExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FILE.toml] ID",
		Short: "Show one claim, and the commands that reproduce its numbers",
		Long: `Show one claim of the ledger or of a claim file: its source, statement, domain and
method, its verdict, and the numbers behind that with the commands that print them.`,
		Example: `  specverify explain circle.loss-formula
  specverify explain mine.toml mine.reflection`,
		ValidArgsFunction: completeClaims,
		Annotations:       map[string]string{reportsAtTimeout: "yes"},
	}
	flags := addClaimFlags(cmd)
	return computing(cmd, func(ctx context.Context, s *session, args []string) error {
		claims, options, err := flags.load(s, args)
		if err != nil {
			return err
		}
		if len(claims) != 1 {
			return fmt.Errorf("explain takes the id of one claim, such as %s; 'specverify verify' lists them", claims[0].ID)
		}
		results, err := verify.Run(ctx, claims, options)
		if err != nil {
			return err
		}
		if err := report.Explain(&s.out, results[0]); err != nil {
			return err
		}
		if status := statusOfClaims(s, results); status != statusWrong {
			return status
		}
		return nil // a surprise is explained like any other verdict
	})
}
