package main

import (
	"github.com/spf13/cobra"

	"specverify/bignum"
	"specverify/verify/experiment"
)

const (
	maxSimulations = 100_000 // rows of one table
	maxSize        = 100_000_000
	// experimentDigits is how many digits of an uncertified number are printed.
	experimentDigits = 7
)

func newSimulate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate MODEL",
		Short: "Simulate a model with random matrices, beside its certified theory",
		Long: `Simulate a model with random matrices, and print a table of the mean loss beside the certified theory.

The simulated loss is an experiment in float64: it is not certified, and comes with its standard error.
The same seed gives the same bytes, whatever --jobs is.`,
		Example: `  specverify simulate wishart interpolation 'krr(1/n)' --nu 2 --kappa 0.25 --n 25..100:x2
  specverify simulate sphere --teacher 'matern(d+3, 1)' --student 'laplace(1)' --d 2`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return bignum.Domainf("name a model to simulate: wishart, cosine, circle or sphere")
		},
	}
	cmd.AddCommand(
		newRegression("wishart", experiment.Wishart, "Independent Gaussian features"),
		newRegression("cosine", experiment.Cosine, "Cosine features at random angles"),
		newRegression("circle", experiment.Circle, "Fourier features on a randomly shifted lattice"),
		newSphere())
	return cmd
}
