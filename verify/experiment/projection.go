package experiment

import (
	"context"
	"io"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"specverify/verify/experiment/dataset"
	"specverify/verify/table"
)

// A Projection is the kernel PCA of the labels y of ñ samples. It is also a
// spectrum: that of the kernel and the target on those samples.
type Projection struct {
	Kernel      Kernel
	Eigenvalues []float64 // of K/ñ, largest first; none is below what float64 resolves
	Squares     []float64 // q² = (y·φ)²/ñ for each unit eigenvector φ
	Decays      []Decay   // as many of the three fits as ñ allows
}

// A Decay is a fit of c in q_ρ² ~ ρ^-c.
type Decay struct {
	Fit
	Octaves bool // the fit is to the means over ranks r to 2r-1, not to single ranks
}

func project(ctx context.Context, samples dataset.Samples, kernel Kernel) (Projection, error) {
	n := len(samples.Y)
	labels := mat.DenseCopyOf(mat.NewVecDense(n, samples.Y))
	values, rotated, err := diagonalize(ctx, kernel.gram(selfDistances(samples.X)), labels)
	if err != nil {
		return Projection{}, err
	}
	p := Projection{Kernel: kernel}
	var ranks []Point
	for i, value := range values {
		q2 := square(rotated.At(i, 0)) / float64(n)
		p.Eigenvalues = append(p.Eigenvalues, max(value, resolution*values[0])/float64(n))
		p.Squares = append(p.Squares, q2)
		ranks = append(ranks, Point{i + 1, Estimate{Value: q2}})
	}
	if fit, err := FitDecay(ranks); err == nil {
		p.Decays = append(p.Decays, Decay{Fit: fit})
	}
	for _, first := range []int{4, 16} {
		if fit, err := FitDecay(octaves(p.Squares, first)); err == nil {
			fit.To = 2*fit.To - 1
			p.Decays = append(p.Decays, Decay{fit, true})
		}
	}
	return p, nil
}

// octaves averages over the ranks r to 2r-1, for r = first, 2 first, ..., up to an eighth of all.
func octaves(squares []float64, first int) []Point {
	var points []Point
	for r := first; r <= len(squares)/8; r *= 2 {
		octave := squares[r-1 : 2*r-1]
		points = append(points, Point{r, Mean(octave)})
	}
	return points
}

// WriteSpectrum writes the CSV file that spectrum=file(...) reads.
func (p Projection) WriteSpectrum(w io.Writer) error {
	out := table.NewWriter(w, table.CSV, []string{"eigenvalue", "coefficient_squared"})
	for i, lambda := range p.Eigenvalues {
		if err := out.Write([]string{strconv.FormatFloat(lambda, 'g', -1, 64), strconv.FormatFloat(p.Squares[i], 'g', -1, 64)}); err != nil {
			return err
		}
	}
	return out.Close()
}
