package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"specverify/verify"
	"specverify/verify/ledger"
)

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
