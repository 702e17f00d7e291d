package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"specverify/verify/experiment"
	"specverify/verify/experiment/dataset"
	"specverify/verify/table"
)

// A namedFit is an exponent, with what it was fitted to.
type namedFit struct {
	experiment.Fit
	quantity, kernel, over string
}

func namedFits(m experiment.Measurement) (fits []namedFit) {
	for _, curve := range m.Curves {
		fits = append(fits, namedFit{curve.Beta, "beta", curve.Kernel.String(), "n"})
	}
	fits = append(fits, namedFit{m.Dimension, "effective_dimension", "", "n"})
	var smoothness []namedFit
	for _, p := range m.Projections {
		for _, decay := range p.Decays {
			over := fmt.Sprintf("%d samples, ranks", len(p.Squares))
			if decay.Octaves {
				over += " by octaves"
			}
			fits = append(fits, namedFit{decay.Fit, "c", p.Kernel.String(), over})
			smoothness = append(smoothness, namedFit{m.Smoothness(decay.Fit), "smoothness_2s", p.Kernel.String(), over})
		}
	}
	return append(fits, smoothness...)
}

func (f namedFit) span() string { return fmt.Sprintf("%s %d..%d", f.over, f.From, f.To) }

// predictedCell is empty beyond the sizes that the spectrum predicts.
func predictedCell(m experiment.Measurement, size int) string {
	if size >= len(m.Predicted) {
		return ""
	}
	return estimateCells(experiment.Estimate{Value: m.Predicted[size]})[0]
}

// writeMeasurementTable writes one row for each number, in a form that plot reads.
func writeMeasurementTable(w io.Writer, format table.Format, m experiment.Measurement) error {
	out := table.NewWriter(w, format, []string{"quantity", "kernel", "n", "fitted_over", "measured", "standard_error", "predicted"})
	write := func(keys []string, e experiment.Estimate, predicted string) {
		_ = out.Write(slices.Concat(keys, estimateCells(e), []string{predicted})) // Close reports the error
	}
	for k, curve := range m.Curves {
		for i, p := range curve.Errors {
			predicted := ""
			if k == 0 {
				predicted = predictedCell(m, i)
			}
			write([]string{"test_error", curve.Kernel.String(), strconv.Itoa(p.N), ""}, p.Estimate, predicted)
		}
	}
	for _, p := range m.Neighbours {
		write([]string{"neighbour_distance", "", strconv.Itoa(p.N), ""}, p.Estimate, "")
	}
	for _, fit := range namedFits(m) {
		write([]string{fit.quantity, fit.kernel, "", fit.span()}, fit.Estimate, "")
	}
	return out.Close()
}

func writeMeasurementText(w io.Writer, data dataset.Split, m experiment.Measurement) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	samples, dimension := data.Train.X.Dims()
	fmt.Fprintf(out, "An experiment in float64, not certified. After +/- stands a standard error.\n")
	fmt.Fprintf(out, "%d training and %d test samples of %d coordinates.\nThe target is %s.\n\n", samples, len(data.Test.Y), dimension, data.Target)
	line := func(cells ...string) { fmt.Fprintln(out, strings.TrimRight(strings.Join(cells, "\t"), "\t")) }
	header := []string{"n", "nearest neighbour"}
	for _, curve := range slices.Backward(m.Curves) {
		header = append(header, "error of "+curve.Kernel.String())
	}
	line(append(header, "its prediction")...)
	for i, p := range m.Neighbours {
		cells := []string{strconv.Itoa(p.N), withError(p.Estimate, experimentDigits)}
		for _, curve := range slices.Backward(m.Curves) {
			cells = append(cells, withError(curve.Errors[i].Estimate, experimentDigits-1))
		}
		line(append(cells, predictedCell(m, i))...)
	}
	line()
	line("exponent", "value", "kernel", "fitted over")
	for _, fit := range namedFits(m) {
		line(strings.ReplaceAll(fit.quantity, "_", " "), fmt.Sprintf("%.4f +/- %.2g", fit.Value, fit.Error), fit.kernel, fit.span())
	}
	fmt.Fprintf(out, "\nThe prediction comes from wishart.loss, on the spectrum of %d samples.\n", len(m.Spectrum().Squares))
	for _, note := range m.Notes {
		fmt.Fprintln(out, note)
	}
	return out.Flush()
}

func withError(e experiment.Estimate, digits int) string {
	return fmt.Sprintf("%#.*g +/- %.2g", digits, e.Value, e.Error)
}
