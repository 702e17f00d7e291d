package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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

// needs makes a command ask for at least one argument.
func needs(what, example string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs %s, as in: %s", cmd.Name(), what, example)
		}
		return nil
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for its flags", err, cmd.CommandPath())
}

// takesFormulas, among a command's annotations, lets its arguments start with a minus sign.
const takesFormulas = "formulas"

// protectFormulas moves the arguments of a command that takes formulas behind
// "--", so that -2^2 is not read as flags.
func protectFormulas(root *cobra.Command, args []string) []string {
	if len(args) == 0 {
		return args
	}
	cmd, _, err := root.Find(args[:1])
	if err != nil || cmd.Annotations[takesFormulas] == "" {
		return args
	}
	cmd.InitDefaultHelpFlag()
	flags, formulas := []string{args[0]}, []string{"--"}
	for i := 1; i < len(args); i++ {
		var flag *pflag.Flag
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, formulas, args[i+1:])
		case strings.HasPrefix(arg, "--"):
			flag = cmd.Flags().Lookup(arg[2:])
		case isShortFlag(cmd, arg):
			if len(arg) == 2 {
				flag = cmd.Flags().ShorthandLookup(arg[1:])
			}
		default:
			formulas = append(formulas, arg)
			continue
		}
		flags = append(flags, args[i])
		if flag != nil && flag.NoOptDefVal == "" {
			if i++; i == len(args) {
				return flags // the parser reports the missing value
			}
			flags = append(flags, args[i])
		}
	}
	return append(flags, formulas...)
}

// isShortFlag reports whether arg is like -j, -j4 or -o=file, with a flag of cmd.
func isShortFlag(cmd *cobra.Command, arg string) bool {
	return len(arg) >= 2 && arg[0] == '-' && cmd.Flags().ShorthandLookup(arg[1:2]) != nil &&
		(strings.Trim(arg[2:], "0123456789") == "" || arg[2] == '=')
}
