package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"specverify/verify/formula"
	"specverify/verify/table"
)

func newFunctions() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "functions [NAME]",
		Short: "Describe the functions of the formula language",
		Long:  "List the functions of the formula language, or describe one of them, or one group.",
		Example: `  specverify functions
  specverify functions hurwitz
  specverify functions wishart`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return formula.Names(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	format := addFormat(cmd, "text", "markdown")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		entries, write := formula.Reference(), listEntries
		if len(args) > 0 {
			write = describeEntries
			entries = slices.DeleteFunc(entries, func(e formula.Entry) bool { return !e.Matches(args[0]) })
		}
		if len(entries) == 0 {
			return fmt.Errorf("unknown function %s%s", args[0], formula.Suggestion(args[0], formula.Names()))
		}
		if *format == "markdown" {
			write = writeReferencePage
		}
		var text strings.Builder
		write(&text, entries)
		var out output
		_ = out.open() // standard output is open
		_, err := io.WriteString(&out, text.String())
		return err
	}
	return cmd
}

func startsGroup(entries []formula.Entry, i int) bool {
	return i == 0 || entries[i].Group != entries[i-1].Group
}

func listEntries(w io.Writer, entries []formula.Entry) {
	const column, width = 24, 100
	for i, e := range entries {
		if startsGroup(entries, i) {
			fmt.Fprintf(w, "%s\n", e.Group)
		}
		gap := "\n" + strings.Repeat(" ", column)
		if len(e.Signature) < column-3 {
			gap = strings.Repeat(" ", column-2-len(e.Signature))
		}
		fmt.Fprintf(w, "  %s%s%s\n", e.Signature, gap, wrap(e.Help, column, width))
		if i+1 == len(entries) || startsGroup(entries, i+1) {
			fmt.Fprintln(w)
		}
	}
	fmt.Fprintln(w, "Run 'specverify functions NAME' for the domain and an example.")
}

func describeEntries(w io.Writer, entries []formula.Entry) {
	const column, width = 13, 100
	for i, e := range entries {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s\n  %s\n", e.Signature, wrap(e.Help, 2, width))
		for _, field := range [][2]string{{"Also", e.Alias}, {"Arguments", e.Arguments}, {"Value", e.Result}, {"Domain", e.Domain}} {
			if field[1] != "" {
				fmt.Fprintf(w, "  %-*s%s\n", column-2, field[0]+":", wrap(field[1], column, width))
			}
		}
		if e.Example != "" {
			fmt.Fprintf(w, "  Example:   specverify eval '%s'\n", e.Example)
		}
	}
}

// wrap breaks text that starts at the column indent into lines that fit width.
func wrap(text string, indent, width int) string {
	var out strings.Builder
	at := indent
	for word := range strings.FieldsSeq(text) {
		length := len([]rune(word))
		if at > indent && at+1+length > width {
			out.WriteString("\n" + strings.Repeat(" ", indent))
			at = indent
		} else if at > indent {
			out.WriteString(" ")
			at++
		}
		out.WriteString(word)
		at += length
	}
	return out.String()
}

//go:generate sh -c "go run . functions --format markdown > ../../docs/functions.md"

func writeReferencePage(w io.Writer, entries []formula.Entry) {
	fmt.Fprint(w, "# Functions\n\nEverything that a [formula](language.md) may contain. `specverify functions NAME` also gives the types.\n"+
		"This page is made from the registry by `go generate ./cmd/specverify`.\n")
	for i, e := range entries {
		if startsGroup(entries, i) {
			fmt.Fprintf(w, "\n## %s\n\n| Name | Meaning | Domain | Example |\n|---|---|---|---|\n", e.Group)
		}
		name, example := "`"+e.Signature+"`", ""
		if e.Alias != "" {
			name += ", or `" + e.Alias + "`"
		}
		if e.Example != "" {
			example = "`" + e.Example + "`"
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", name, table.EscapeMarkdown(e.Help), table.EscapeMarkdown(e.Domain), example)
	}
}
