package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// needs makes a command ask for at least one argument.
func needs(what, example string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs %s, as in: %s", cmd.Name(), what, example)
		}
		return nil
	}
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

func oneFormula(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one formula, but got %d; put it in quotes, as in: %s '2 * pi'", cmd.Name(), len(args), cmd.CommandPath())
	}
	return nil
}
