package main

import "github.com/spf13/cobra"

func commands() []*cobra.Command {
	return []*cobra.Command{
		newEval(),
		newTable(),
		newCheck(),
		newFunctions(),

		newPlot(),
	}
}
