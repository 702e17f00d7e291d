package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"specverify/verify/figure"
)

// figureDigits is enough for a picture, and much quicker than the usual default.
const figureDigits = 6

func newFigure() *cobra.Command {
	var list strings.Builder
	var names []string
	for _, recipe := range figure.Recipes() {
		names = append(names, recipe.Name)
		fmt.Fprintf(&list, "  %-18s%s\n", recipe.Name, recipe.Summary)
	}
	cmd := &cobra.Command{
		Use:   "figure [NAME]",
		Short: "Recompute a figure of the papers, with its data",
		Long: "Recompute a figure, or list the figures:\n\n" + list.String() + `
Points with a standard error are simulations. All others are certified, to 6 digits unless --digits is given.`,
		Example: `  specverify figure 1 -o figure1.pdf --data figure1.csv
  specverify figure wishart-constant --format csv`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
	}
	dataPath := cmd.Flags().String("data", "", "also write the points to `FILE` as CSV")
	seed := cmd.Flags().Uint64("seed", 1, "the `SEED` of the simulations")
	imageFormat := addImageFormat(cmd, dataFormat)
	return computing(cmd, func(ctx context.Context, s *session, args []string) error {
		if len(args) == 0 {
			_, err := io.WriteString(&s.out, list.String())
			return err
		}
		recipe, err := figure.Find(args[0])
		if err != nil {
			return err
		}
		format, err := imageFormat(s)
		if err != nil {
			return err
		}
		data, err := s.sideFile(*dataPath)
		if err != nil {
			return err
		}
		bar := s.progress("points and draws", -1)
		options := figure.Options{Digits: figureDigits, Jobs: s.jobs, Seed: *seed, Progress: func() { bar.add(1) }}
		if cmd.Flags().Changed("digits") {
			options.Digits = s.digits
		}
		result, err := recipe.Compute(ctx, options)
		if bar.finish(); err == nil && data != nil {
			err = errors.Join(result.WriteData(data), data.commit())
		}
		switch {
		case err != nil:
			return err
		case format == dataFormat:
			return result.WriteData(&s.out)
		}
		return result.Render(&s.out, format)
	})
}
