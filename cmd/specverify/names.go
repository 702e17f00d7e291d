package main

import (
	"github.com/spf13/cobra"

	"specverify/verify/formula"
	"specverify/verify/table"
)

// addList adds a flag that may be repeated, and collects its parsed values.
func addList[T any](cmd *cobra.Command, name, kind, usage string, parse func(string) (T, error)) *[]T {
	var list []T
	cmd.Flags().Var(&parsedFlag{kind: kind, parse: func(text string) error {
		item, err := parse(text)
		list = append(list, item)
		return err
	}}, name, usage)
	return &list
}

// addLets adds --let.
func addLets(cmd *cobra.Command) *[]formula.Let {
	return addList(cmd, "let", "name=EXPR", "name a number, a function or a profile (may be repeated)", formula.ParseLet)
}

// addRanges adds --for.
func addRanges(cmd *cobra.Command) *[]table.Range {
	return addList(cmd, "for", "name=VALUES", "a parameter: 10,20,50 or 1..100 or 0.1..0.9:0.01 or 1e2..1e12:x10 (may be repeated)", table.ParseRange)
}
