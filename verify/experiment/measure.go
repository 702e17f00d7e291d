package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"specverify/bignum"
	"specverify/verify/experiment/dataset"
)

// A Plan says what to measure on a data set. The zero value measures everything.
type Plan struct {
	// Kernels holds the students; the first also serves for kernel PCA. Nil means
	// Laplace(10 L) and, unless its Gram matrix is singular, Gaussian(L), where L is
	// the power of ten nearest to the root mean square distance between two points.
	Kernels []Kernel
	// Sizes holds the n of the learning curves. Nil means five powers of two,
	// the largest of which fits twice into the training samples.
	Sizes []int
	// Projections holds the numbers of samples for kernel PCA. Nil means the two
	// largest powers of two that fit, up to 2048.
	Projections []int
	Ridge       float64 // the Gram matrix of n points gains n·Ridge on its diagonal
	Jobs        int     // 0 means one for each processor
	// Progress, if not nil, is told the share of the work that was just done, from any goroutine.
	Progress func(share float64)
}

// A Measurement holds the exponents of a data set, as Spigler, Geiger and Wyart define them.
type Measurement struct {
	Curves      []Curve
	Neighbours  []Point // δ(n), the mean distance to the nearest of n-1 other points
	Dimension   Fit     // d_eff in δ ~ n^(-1/d_eff)
	Projections []Projection
	// Predicted holds the test errors of the first kernel that [Measurement.Spectrum]
	// predicts, for the sizes up to half its samples.
	Predicted []float64
	Notes     []string // what was left out, and why
}

// A Curve is the mean squared test error of one kernel, with its fit error ~ n^-β.
type Curve struct {
	Kernel Kernel
	Errors []Point
	Beta   Fit
}

// Spectrum returns the last and largest projection.
func (m Measurement) Spectrum() Projection {
	if len(m.Projections) == 0 {
		return Projection{}
	}
	return m.Projections[len(m.Projections)-1]
}

// Smoothness returns 2s = d_eff (c - 1) for a fit of c.
func (m Measurement) Smoothness(c Fit) Fit {
	c.Estimate = m.Dimension.times(Estimate{c.Value - 1, c.Error})
	return c
}

// Measure interpolates consecutive blocks of n training samples, without an
// intercept, and averages over the blocks. It involves no randomness.
func Measure(ctx context.Context, data dataset.Split, plan Plan) (Measurement, error) {
	optional := plan.Kernels == nil // then the last kernel may be left out
	if err := plan.complete(data); err != nil {
		return Measurement{}, err
	}
	largest := slices.Max(plan.Sizes)
	batches := make([]batch, len(data.Train.Y)/largest)
	m := Measurement{Projections: make([]Projection, len(plan.Projections))}
	size := float64(max(largest, slices.Max(append(plan.Projections, 0))))
	floatsHeld := size * (2*size + float64(len(data.Test.Y)))
	if err := dataset.CheckMemory(fmt.Sprintf("a Gram matrix of %.0f points", size), 8*floatsHeld); err != nil {
		return Measurement{}, err
	}
	tasks := len(batches) + len(m.Projections)
	err := forEach(ctx, tasks, plan.Jobs, floatsHeld, func(ctx context.Context, i int) (err error) {
		if j := i - len(batches); j >= 0 {
			m.Projections[j], err = project(ctx, data.Train.Slice(0, plan.Projections[j]), plan.Kernels[0])
		} else {
			batches[i], err = plan.measureBatch(ctx, data.Train.Slice(i*largest, (i+1)*largest), data.Test, optional)
		}
		if plan.Progress != nil {
			plan.Progress(1 / float64(tasks))
		}
		return err
	})
	if err != nil {
		return Measurement{}, err
	}
	return m, errors.Join(m.fitDimension(plan, batches), m.fitCurves(plan, batches), m.predict(ctx, plan))
}

func (m *Measurement) predict(ctx context.Context, plan Plan) error {
	spectrum := m.Spectrum()
	for _, n := range plan.Sizes {
		if 2*n > len(spectrum.Eigenvalues) {
			break
		}
		predicted, err := spectrum.Predict(ctx, n, plan.Ridge)
		if err != nil {
			return err
		}
		m.Predicted = append(m.Predicted, predicted)
	}
	return nil
}

// complete fills in the defaults, and checks the plan against the data.
func (p *Plan) complete(data dataset.Split) error {
	samples := len(data.Train.Y)
	if p.Kernels == nil {
		length := math.Pow(10, math.Round(math.Log10(typicalDistance(data.Train.X))))
		p.Kernels = []Kernel{Laplace(10 * length), Gaussian(length)}
	}
	if p.Sizes == nil {
		if p.Sizes = powersOfTwo(4, samples/2, 5); len(p.Sizes) < 3 {
			return bignum.Domainf("a learning curve needs at least 32 training samples, and there are %d", samples)
		}
	}
	if p.Projections == nil {
		p.Projections = powersOfTwo(16, min(samples, 2048), 2)
	}
	p.Sizes = slices.Compact(slices.Sorted(slices.Values(p.Sizes)))
	p.Projections = slices.Sorted(slices.Values(p.Projections))
	for _, n := range slices.Concat(p.Sizes, p.Projections) {
		if n < 2 || n > samples {
			return bignum.Domainf("the size %d is not from 2 to %d, the number of training samples", n, samples)
		}
	}
	switch {
	case len(p.Sizes) < 2:
		return bignum.Domainf("a learning curve needs at least two sizes")
	case len(p.Kernels) == 0 && len(p.Projections) > 0:
		return bignum.Domainf("kernel PCA needs a kernel")
	case !(p.Ridge >= 0):
		return bignum.Domainf("the ridge must not be negative")
	}
	return nil
}

// powersOfTwo returns the largest count of least, 2 least, 4 least, ... up to most.
func powersOfTwo(least, most, count int) []int {
	var powers []int
	for n := least; n <= most; n *= 2 {
		powers = append(powers, n)
	}
	return powers[max(0, len(powers)-count):]
}

// typicalDistance is the root mean square distance between two rows.
func typicalDistance(x *mat.Dense) float64 {
	variance := 0.0
	for j := range x.RawMatrix().Cols {
		variance += stat.Variance(mat.Col(nil, j, x), nil)
	}
	return math.Sqrt(2 * variance)
}

// A batch is as many training samples as the largest size. Its distances are
// computed once, and serve every kernel and the blocks of every size.
type batch struct {
	nearest  [][]float64   // by size and training point
	errors   [][][]float64 // by kernel, size and block × test point: the squared errors
	singular error         // why the optional last kernel has no errors
}

func (p Plan) measureBatch(ctx context.Context, train, test dataset.Samples, optional bool) (batch, error) {
	between, fromTest := selfDistances(train.X), (*mat.Dense)(nil)
	if len(p.Kernels) > 0 {
		fromTest = distances(test.X, train.X)
	}
	b := batch{nearest: make([][]float64, len(p.Sizes)), errors: make([][][]float64, len(p.Kernels))}
	for k := range b.errors {
		b.errors[k] = make([][]float64, len(p.Sizes))
	}
	for s, n := range p.Sizes {
		for from := 0; from+n <= len(train.Y) && ctx.Err() == nil; from += n {
			block := blockOf(between, from, from+n, from, from+n)
			b.nearest[s] = append(b.nearest[s], nearestDistances(block)...)
			for k, kernel := range p.Kernels {
				factor, err := kernel.factor(block, p.Ridge)
				if err != nil && optional && k > 0 {
					b.singular = cmp.Or(b.singular, err)
					continue
				} else if err != nil {
					return batch{}, err
				}
				weights := slices.Clone(train.Y[from : from+n])
				factor.solve(weights)
				b.errors[k][s] = append(b.errors[k][s], squaredErrors(kernel, blockOf(fromTest, 0, len(test.Y), from, from+n), weights, test.Y)...)
			}
		}
	}
	return b, ctx.Err()
}

func squaredErrors(kernel Kernel, distances *mat.Dense, weights, labels []float64) []float64 {
	squares := make([]float64, len(labels))
	for i, residual := range labels {
		for j, r := range distances.RawRowView(i) {
			residual -= weights[j] * kernel.At(r)
		}
		squares[i] = square(residual)
	}
	return squares
}

// nearestDistances takes a lower triangle of distances.
func nearestDistances(distances *mat.Dense) []float64 {
	nearest := slices.Repeat([]float64{math.Inf(1)}, distances.RawMatrix().Rows)
	for i := range nearest {
		for j, r := range distances.RawRowView(i)[:i] {
			nearest[i], nearest[j] = min(nearest[i], r), min(nearest[j], r)
		}
	}
	return nearest
}

func (m *Measurement) fitDimension(plan Plan, batches []batch) error {
	for s, n := range plan.Sizes {
		var nearest []float64
		for _, b := range batches {
			nearest = append(nearest, b.nearest[s]...)
		}
		m.Neighbours = append(m.Neighbours, Point{n, Mean(nearest)})
	}
	fit, err := FitDecay(m.Neighbours)
	if err != nil || !(fit.Value > 0) {
		return bignum.Undecidedf("the distance to the nearest neighbour does not fall with n, so there is no effective dimension: use a wider range of n")
	}
	fit.Estimate = fit.Inverse()
	m.Dimension = fit
	return nil
}

func (m *Measurement) fitCurves(plan Plan, batches []batch) error {
	if i := slices.IndexFunc(batches, func(b batch) bool { return b.singular != nil }); i >= 0 {
		plan.Kernels = plan.Kernels[:len(plan.Kernels)-1]
		m.Notes = append(m.Notes, "One kernel is left out: "+batches[i].singular.Error()+".")
	}
	for k, kernel := range plan.Kernels {
		curve := Curve{Kernel: kernel}
		for s, n := range plan.Sizes {
			var squares []float64
			for _, b := range batches {
				squares = append(squares, b.errors[k][s]...)
			}
			curve.Errors = append(curve.Errors, Point{n, meanOfBlocks(squares, len(batches)*(slices.Max(plan.Sizes)/n))})
		}
		var err error
		if curve.Beta, err = FitDecay(curve.Errors); err != nil {
			return fmt.Errorf("the test error of %v is zero: %w", kernel, err)
		}
		m.Curves = append(m.Curves, curve)
	}
	return nil
}

// meanOfBlocks averages the errors of several blocks on the same test points.
// Its standard error counts the choice of both the blocks and the test points.
func meanOfBlocks(squares []float64, blocks int) Estimate {
	var byBlock []float64
	byPoint := make([]float64, len(squares)/blocks)
	for block := range slices.Chunk(squares, len(byPoint)) {
		floats.AddScaled(byPoint, 1/float64(blocks), block)
		byBlock = append(byBlock, stat.Mean(block, nil))
	}
	mean := Mean(byPoint)
	mean.Error = math.Hypot(mean.Error, Mean(byBlock).Error)
	return mean
}
