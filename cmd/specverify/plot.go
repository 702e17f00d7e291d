package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"specverify/verify/plot"
	"specverify/verify/table"
)

func newPlot() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plot [FILE]",
		Short: "Draw a CSV table as SVG, PNG or PDF",
		Long: `Draw a CSV table, from FILE or from standard input.

A column is named by its header, or by its number from 1. Without flags, the parameter with the most
values runs along x, the other parameters tell the series apart, and every other column that varies is
drawn. A column headed standard_error gives error bars to the one before it.

A logarithmic axis takes numbers of any size. In titles and labels, ^{...} raises text and _{...} lowers it.`,
		Example: `  specverify table 'hurwitz(s, a)' --for s=2,3 --for a=0.2..2:0.05 | specverify plot --logy -o zeta.svg
  specverify plot curve.csv -x n -y loss --error spread --by kernel --log -o curve.pdf`,
		Args: cobra.MaximumNArgs(1),
	}
	var columns plot.Columns
	var panel plot.Panel
	figure, flags := plot.Figure{}, cmd.Flags()
	flags.StringVarP(&columns.X, "x", "x", "", "the `COLUMN` for the horizontal axis")
	flags.StringArrayVarP(&columns.Y, "y", "y", nil, "a `COLUMN` to draw (repeatable)")
	flags.StringVar(&columns.Error, "error", "", "the `COLUMN` of error bars for the first --y")
	flags.StringArrayVar(&columns.By, "by", nil, "draw one series for each value of this `COLUMN` (repeatable)")
	logLog := flags.Bool("log", false, "make both axes logarithmic")
	addAxis(cmd, "x", &panel.X)
	addAxis(cmd, "y", &panel.Y)
	flags.StringVar(&panel.Title, "title", "", "the `TEXT` above the plot")
	flags.Float64Var(&figure.Width, "width", 5.5, "the width in `INCHES`")
	flags.Float64Var(&figure.Height, "height", 3.6, "the height in `INCHES`, without the legend")
	imageFormat := addImageFormat(cmd)
	return computing(cmd, func(_ context.Context, s *session, args []string) error {
		format, err := imageFormat(s)
		if err = cmp.Or(s.out.spares(args...), err); err != nil {
			return err
		}
		sheet, err := readTableOrInput(args)
		if err != nil {
			return err
		}
		panel.X.Log, panel.Y.Log = panel.X.Log || *logLog, panel.Y.Log || *logLog
		skipped, err := panel.AddTable(sheet, columns)
		if err != nil {
			return err
		}
		if skipped > 0 {
			s.warn(fmt.Errorf("points left out, as a logarithmic axis needs positive values: %d", skipped))
		}
		figure.Panels = []plot.Panel{panel}
		return figure.Render(&s.out, format)
	})
}

func addAxis(cmd *cobra.Command, name string, axis *plot.Axis) {
	flags := cmd.Flags()
	flags.BoolVar(&axis.Log, "log"+name, false, "make the "+name+" axis logarithmic")
	flags.StringVar(&axis.Label, name+"label", "", "the `TEXT` on the "+name+" axis")
	flags.Var(&parsedFlag{kind: "LO..HI", parse: func(text string) error {
		low, high, found := strings.Cut(text, "..")
		if axis.Min, axis.Max = plot.Number(low), plot.Number(high); !found {
			return errors.New("want LO..HI, such as 0..1; either end may be left out")
		}
		return nil
	}}, name+"range", "the limits of the "+name+" axis")
}

// dataFormat stands for the points of a figure instead of its picture.
const dataFormat plot.Format = "csv"

// addImageFormat adds --format, and returns a function that lets the name of the output stand in for it.
func addImageFormat(cmd *cobra.Command, others ...plot.Format) func(*session) (plot.Format, error) {
	chosen := addFormat(cmd, append([]plot.Format{plot.SVG, plot.PNG, plot.PDF}, others...)...)
	flag := cmd.Flags().Lookup("format")
	flag.Usage, flag.DefValue = "the kind of file (default by the name of --output, or else svg)", ""
	return func(s *session) (plot.Format, error) {
		if extension := filepath.Ext(s.out.path); extension != "" && !flag.Changed {
			if err := flag.Value.Set(extension[1:]); err != nil {
				return "", fmt.Errorf("cannot tell the format from the name %s: %w", s.out.path, err)
			}
		}
		if s.out.path == "" && *chosen != dataFormat && term.IsTerminal(int(os.Stdout.Fd())) {
			return "", errors.New("a terminal cannot show an image: name a file, as in --output plot.svg")
		}
		return *chosen, nil
	}
}

func readTableOrInput(args []string) (*table.Sheet, error) {
	if len(args) > 0 && args[0] != "-" {
		return table.ReadFile(args[0])
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return nil, errors.New("name a CSV file, or pipe a table in")
	}
	return table.Read(os.Stdin)
}
