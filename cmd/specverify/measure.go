package main

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"strconv"

	"github.com/spf13/cobra"

	"specverify/asymptotics"
	"specverify/bignum/num"
	"specverify/verify/experiment"
	"specverify/verify/experiment/dataset"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// A measurer holds the flags of measure.
type measurer struct {
	train, test  dataset.Source
	selection    dataset.Selection
	plan         experiment.Plan
	kernels      []string
	spectrumPath string
	format       *table.Format
}

const plainText table.Format = "text"

func newMeasure() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "measure DATA [LABELS]",
		Short: "Measure the learning curve, dimension and smoothness of a data set",
		Long: `Measure a data set: its learning curves and their exponent beta, its effective dimension, the kernel-PCA
exponent c and the smoothness. These are experiments in float64 and are not certified; each has a standard error.

DATA is a CSV, .npy, IDX or CIFAR-10 .bin file, gzipped or not, with one sample a row, or a folder that holds
MNIST, Fashion-MNIST or CIFAR-10. Bytes are divided by 255. Without a test set, a random fifth is held out.`,
		Example: `  specverify measure /usr/share/datasets/fashion-mnist --spectrum spectrum.csv
  specverify measure samples.csv --label-column price --kernel 'laplace(5)'
  specverify measure x.npy y.npy --test x-test.npy --test-labels y-test.npy --n 100..1600:x2`,
		Args: cobra.RangeArgs(1, 2),
	}
	m := &measurer{format: addFormat(cmd, plainText, table.CSV, table.JSON, table.Markdown, table.LaTeX)}
	flags := cmd.Flags()
	flags.StringVar(&m.train.Labels, "labels", "", "the `FILE` of labels, if DATA does not hold them")
	flags.StringVar(&m.train.Column, "label-column", "", "the `COLUMN` of labels in a CSV file, by name or number (default label, target, class or the last)")
	flags.StringArrayVar(&m.train.Ignore, "ignore", nil, "a `COLUMN` of a CSV file that is no coordinate (repeatable)")
	flags.StringVar(&m.test.Points, "test", "", "the `FILE` of test samples")
	flags.StringVar(&m.test.Labels, "test-labels", "", "the `FILE` of their labels")
	flags.StringVar(&m.selection.Target, "target", "", "the `RULE` that makes labels numbers: value, parity, or the classes that count as +1, as in 3,5,8")
	flags.Var(countFlag(&m.selection.Train, "COUNT", maxSize), "train-size", "the most training samples to use (default 8192)")
	flags.Var(countFlag(&m.selection.Test, "COUNT", maxSize), "test-size", "the most test samples to use (default 2048)")
	flags.BoolVar(&m.selection.Unique, "unique", false, "skip duplicate points instead of refusing them")
	flags.BoolVar(&m.selection.Shuffle, "shuffle", false, "take the samples in a random order even if there is a test set")
	flags.Uint64Var(&m.selection.Seed, "seed", 1, "the `SEED` of that order")
	flags.StringArrayVar(&m.kernels, "kernel", nil, "a `KERNEL`: laplace(L), gaussian(L) or matern(d+K, L) (repeatable; default the first two, scaled to the data)")
	flags.Float64Var(&m.plan.Ridge, "ridge", 0, "add n times this `ETA` to the diagonal of each Gram matrix")
	flags.VarP(sizesFlag(&m.plan.Sizes), "n", "n", "the sizes of the learning curves (default five powers of two)")
	flags.Var(sizesFlag(&m.plan.Projections), "pca", "the numbers of samples for kernel PCA (default two powers of two, up to 2048)")
	flags.StringVar(&m.spectrumPath, "spectrum", "", "write the measured spectrum to `FILE`, for spectrum=file(...)")
	return computing(cmd, m.run)
}

// sizesFlag accepts whole numbers, written as for --for.
func sizesFlag(sizes *[]int) *parsedFlag {
	return &parsedFlag{kind: "SIZES", parse: func(text string) error {
		const mostSizes = 1000
		values, err := table.ParseValues("n", text)
		if err != nil {
			return err
		}
		for i := range values.Len() {
			n := values.At(i)
			if i == mostSizes || !n.IsInt() || n.Sign() <= 0 || n.Cmp(big.NewRat(maxSize, 1)) > 0 {
				return errors.New("want at most " + strconv.Itoa(mostSizes) + " whole numbers, such as 100,200,400 or 256..4096:x2")
			}
			*sizes = append(*sizes, int(n.Num().Int64()))
		}
		return nil
	}}
}

func (m *measurer) run(ctx context.Context, s *session, args []string) error {
	if m.train.Points, m.test.Column, m.test.Ignore = args[0], m.train.Column, m.train.Ignore; len(args) > 1 {
		m.train.Labels = args[1]
	}
	inputs := []string{m.train.Points, m.train.Labels, m.test.Points, m.test.Labels}
	spectrumFile, err := s.sideFile(m.spectrumPath, inputs...)
	if err = cmp.Or(s.out.spares(inputs...), err); err != nil {
		return err
	}
	data, err := m.selection.Open(m.train, m.test)
	if err != nil {
		return err
	}
	_, dimension := data.Train.X.Dims()
	for _, text := range m.kernels {
		kernel, err := parseKernel(ctx, text, dimension)
		if err != nil {
			return err
		}
		m.plan.Kernels = append(m.plan.Kernels, kernel)
	}
	const steps = 100
	bar := s.progress("measuring", steps)
	m.plan.Jobs, m.plan.Progress = s.jobs, func(share float64) { bar.add(int64(share * steps)) }
	result, err := experiment.Measure(ctx, data, m.plan)
	if err != nil {
		return err
	}
	bar.finish()
	if spectrumFile != nil {
		if err := errors.Join(result.Spectrum().WriteSpectrum(spectrumFile), spectrumFile.commit()); err != nil {
			return err
		}
	}
	if *m.format == plainText {
		return writeMeasurementText(&s.out, data, result)
	}
	for _, note := range result.Notes {
		s.warn(errors.New(note))
	}
	return writeMeasurementTable(&s.out, *m.format, result)
}

// parseKernel lets the formula use d, the number of coordinates.
func parseKernel(ctx context.Context, text string, d int) (experiment.Kernel, error) {
	f, err := formula.CompileAs[asymptotics.Kernel](text, formula.Scope{Params: []string{"d"}})
	if err != nil {
		return experiment.Kernel{}, err
	}
	kernel, err := f.Eval(ctx, num.At(settingBits), []num.Number{num.Int(int64(d))})
	if err != nil {
		return experiment.Kernel{}, err
	}
	return experiment.KernelOf(kernel, d)
}
