package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"specverify/verify"
	"specverify/verify/ledger"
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

func newExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FILE.toml] ID",
		Short: "Show one claim, and the commands that reproduce its numbers",
		Long: `Show one claim of the ledger or of a claim file: its source, statement, domain and
method, its verdict, and the numbers behind that with the commands that print them.`,
		Example: `  specverify explain circle.loss-formula
  specverify explain mine.toml mine.reflection`,
		ValidArgsFunction: completeClaims,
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

// claimFlags are the flags that verify and explain share.
type claimFlags struct {
	thorough bool
	data     []string
}

func addClaimFlags(cmd *cobra.Command) *claimFlags {
	var flags claimFlags
	cmd.Flags().BoolVar(&flags.thorough, "thorough", false, "run the slow checks too")
	cmd.Flags().StringArrayVar(&flags.data, "data", nil, "give a data set as `NAME=PATH`; claims that need it are otherwise skipped")
	return &flags
}

// load returns the claims that the arguments name, and the options to run them with.
// With files, ids and globs choose among their claims, or failing that in the ledger.
func (f *claimFlags) load(s *session, args []string) (claims []verify.Claim, options verify.Options, err error) {
	options = verify.Options{Digits: s.digits, Jobs: s.jobs, Routes: ledger.Routes(), Full: func(verify.Claim) bool { return f.thorough }}
	if options.Data, err = dataPaths(f.data, options.Routes); err != nil {
		return nil, options, err
	}
	builtIn, err := ledger.Claims()
	if err = cmp.Or(s.out.spares(args...), err); err != nil {
		return nil, options, err
	}
	var own []verify.Claim
	var patterns []string
	for _, arg := range args {
		if !isClaimFile(arg, builtIn) {
			patterns = append(patterns, arg)
			continue
		}
		more, err := readClaims(arg)
		if err != nil {
			return nil, options, err
		}
		own = append(own, more...)
	}
	options.Known = slices.Concat(own, builtIn)
	claims, err = chooseClaims(own, builtIn, patterns)
	return claims, options, err
}

func chooseClaims(own, builtIn []verify.Claim, patterns []string) ([]verify.Claim, error) {
	var ownPatterns, ledgerPatterns []string
	for _, pattern := range patterns {
		_, ownErr := verify.Select(own, pattern)
		if _, ledgerErr := verify.Select(builtIn, pattern); own != nil && (ownErr == nil || ledgerErr != nil) {
			ownPatterns = append(ownPatterns, pattern)
		} else {
			ledgerPatterns = append(ledgerPatterns, pattern)
		}
	}
	if own == nil && patterns == nil {
		return builtIn, nil
	}
	if ownPatterns == nil {
		ownPatterns = []string{"*"}
	}
	chosen, err := verify.Select(builtIn, ledgerPatterns...)
	if err == nil && own != nil {
		own, err = verify.Select(own, ownPatterns...)
	}
	return append(own, chosen...), err
}

func isClaimFile(arg string, builtIn []verify.Claim) bool {
	if strings.HasSuffix(strings.ToLower(arg), ".toml") || strings.ContainsAny(arg, `/\`) {
		return true
	}
	info, err := os.Stat(arg)
	_, unmatched := verify.Select(builtIn, arg)
	return err == nil && !info.IsDir() && unmatched != nil
}

func readClaims(path string) ([]verify.Claim, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return verify.Parse(path, file)
}

func dataPaths(flags []string, routes []verify.Route) (map[string]string, error) {
	var names []string
	for _, route := range routes {
		if route.Data != nil && !slices.Contains(names, route.Data.Name) {
			names = append(names, route.Data.Name)
		}
	}
	paths := map[string]string{}
	for _, flag := range flags {
		name, path, _ := strings.Cut(flag, "=")
		if name = strings.ToLower(name); !slices.Contains(names, name) || path == "" {
			return nil, fmt.Errorf("--data %s: want NAME=PATH, with NAME one of: %s", flag, strings.Join(names, ", "))
		}
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("--data %s: %w", name, err)
		}
		paths[name] = path
	}
	return paths, nil
}

func completeClaims(_ *cobra.Command, _ []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
	claims, _ := ledger.Claims() // with none, the shell completes file names
	for _, claim := range claims {
		if strings.HasPrefix(claim.ID, prefix) {
			ids = append(ids, claim.ID)
		}
	}
	return ids, cobra.ShellCompDirectiveDefault
}
