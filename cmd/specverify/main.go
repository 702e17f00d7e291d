// Command specverify checks the theory of kernel-regression learning curves in
// arbitrary precision. Every digit it prints is proven. Run "specverify help".
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"specverify/bignum"
)

// version is set by the release build.
var version string

func main() {
	root := newRoot()
	root.SetArgs(protectFormulas(root, os.Args[1:]))
	err := root.Execute()
	if !isFinished(err) {
		printError(err)
	}
	os.Exit(int(statusOf(err)))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "specverify",
		Short: "Check the theory of kernel-regression learning curves, with every digit proven",
		Long: `specverify checks the theory of kernel-regression learning curves in arbitrary precision.
Every printed digit is proven, and every verdict names its evidence.

Exit status: 0 done, 1 a claim or a cell is wrong, 2 bad input, 3 undecided.`,
		Example: `  specverify verify
  specverify eval 'zeta(3)' --digits 50
  specverify table 'hurwitz(1.5, a)' --for a=0.1..0.9:0.1`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(commands()...)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}

// An exitStatus, returned as an error, ends a command that has finished and has
// already said what it found: its output is kept, and nothing more is printed.
type exitStatus int

const (
	statusOK          exitStatus = 0
	statusWrong       exitStatus = 1
	statusBadInput    exitStatus = 2
	statusUndecided   exitStatus = 3
	statusInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// worse returns the status that matters more: wrong, then bad input, then undecided.
func (s exitStatus) worse(other exitStatus) exitStatus {
	if s == statusOK || other != statusOK && other < s {
		return other
	}
	return s
}

// isFinished reports whether a command that returned err ran to its end.
func isFinished(err error) bool {
	_, ok := errors.AsType[exitStatus](err)
	return err == nil || ok
}

func statusOf(err error) exitStatus {
	var status exitStatus
	switch {
	case err == nil:
		return statusOK
	case errors.As(err, &status):
		return status
	case errors.Is(err, errInterrupted):
		return statusInterrupted
	case errors.Is(err, bignum.ErrUndecided), errors.Is(err, bignum.ErrImprecise):
		return statusUndecided
	}
	return statusBadInput
}

func printError(err error) { fmt.Fprintln(os.Stderr, "specverify:", err) }
