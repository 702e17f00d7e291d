package main

import "github.com/spf13/cobra"

func commands() []*cobra.Command {
	return []*cobra.Command{
		newVerify(),
		newExplain(),
		newProperties(),

		newEval(),
		newTable(),
		newCheck(),
		newProve(),
		newFunctions(),

		newSimulate(),
		newMeasure(),
		newPlot(),
		newFigure(),
	}
}
