package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"specverify/verify/formula"
	"specverify/verify/table"
)

// parsedFlag is a flag whose text goes through a function.
type parsedFlag struct {
	text, kind string
	parse      func(text string) error
}

func (f *parsedFlag) String() string { return f.text }
func (f *parsedFlag) Type() string   { return f.kind }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// countFlag accepts a whole number from 1 to limit, also written as 1e4.
func countFlag(target *int, kind string, limit int) *parsedFlag {
	return &parsedFlag{text: strconv.Itoa(*target), kind: kind, parse: func(text string) error {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || n < 1 || n > float64(limit) || n != float64(int(n)) {
			return fmt.Errorf("want a whole number from 1 to the limit of %d", limit)
		}
		*target = int(n)
		return nil
	}}
}

// durationFlag accepts 90s or 2h30m, and takes a bare number as seconds.
func durationFlag(target *time.Duration) *parsedFlag {
	return &parsedFlag{kind: "TIME", parse: func(text string) (err error) {
		if table.IsNumber(text) {
			text += "s"
		}
		if *target, err = time.ParseDuration(text); err != nil || *target < 0 {
			return errors.New("want a time such as 90s, 5m or 2h")
		}
		return nil
	}}
}

// addChoice adds a flag that takes one of the choices; the first is the default.
func addChoice[T ~string](cmd *cobra.Command, name, usage string, choices ...T) *T {
	chosen := choices[0]
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	cmd.Flags().Var(&parsedFlag{text: names[0], kind: strings.Join(names, "|"), parse: func(text string) error {
		if chosen = T(strings.ToLower(text)); !slices.Contains(choices, chosen) {
			return fmt.Errorf("want one of %s", strings.Join(names, ", "))
		}
		return nil
	}}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return &chosen
}

// addFormat adds --format; the first choice is the default.
func addFormat[T ~string](cmd *cobra.Command, choices ...T) *T {
	return addChoice(cmd, "format", "how to write the result", choices...)
}

// addTableFormat adds --format with the formats of a table.
func addTableFormat(cmd *cobra.Command) *table.Format {
	return addFormat(cmd, table.CSV, table.JSON, table.Markdown, table.LaTeX)
}

// addShard adds --shard.
func addShard(cmd *cobra.Command) *table.Shard {
	var shard table.Shard
	cmd.Flags().Var(&parsedFlag{kind: "K/N", parse: func(text string) (err error) {
		shard, err = table.ParseShard(text)
		return err
	}}, "shard", "do only the K-th of N parts of the work")
	return &shard
}

func explainFlagError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for its flags", err, cmd.CommandPath())
}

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
