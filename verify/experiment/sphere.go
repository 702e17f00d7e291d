package experiment

import (
	"context"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
	"specverify/verify/experiment/dataset"
)

// A Sphere is teacher-student regression at uniform points of the unit sphere
// in D+1 dimensions, with chordal distances. The teacher draws a centred Gaussian
// field, and the student fits its samples with another kernel.
type Sphere struct {
	D                int
	Teacher, Student Kernel
	Ridge            float64 // the Gram matrix gains n·Ridge on its diagonal
	Sigma2           float64 // the variance of the noise on the labels
}

// testPoints is the number of fresh points on which each design is tested.
const testPoints = 500

// Loss estimates the mean squared error, without a factor 1/2, after n samples.
// The teacher is averaged exactly: at a test point, with the student's weights
// w = K_S⁻¹ k_S, the error is 1 - 2 w·k_T + w·(K_T + σ²) w.
func (m Sphere) Loss(ctx context.Context, s Sampling, n int) (Estimate, error) {
	if !(m.Ridge >= 0 && m.Sigma2 >= 0) {
		return Estimate{}, bignum.Domainf("the ridge and sigma2 must not be negative")
	}
	return m.average(ctx, s, n, func(ctx context.Context, x *mat.Dense, rng *rand.Rand) (float64, error) {
		between, toTest := selfDistances(x), distances(x, m.points(testPoints, rng))
		student, err := m.Student.factor(between, m.Ridge)
		if err != nil {
			return 0, err
		}
		weights := m.Student.of(toTest)
		if err := student.solveColumns(ctx, weights); err != nil {
			return 0, err
		}
		teacher, overlap := m.Teacher.gram(between), m.Teacher.of(toTest)
		addToDiagonal(teacher, m.Sigma2)
		var terms mat.Dense
		terms.Mul(teacher, weights)
		floats.AddScaled(terms.RawMatrix().Data, -2, overlap.RawMatrix().Data)
		terms.MulElem(&terms, weights)
		loss := 0.0
		for j := range testPoints {
			loss += (1 + mat.Sum(terms.ColView(j))) / testPoints
		}
		if loss < resolution*max(1, floats.Sum(squaredNorms(weights))/testPoints) {
			return 0, bignum.Undecidedf("at n = %d the loss is lost in the rounding of float64: lower n, or shorten the kernels", n)
		}
		return loss, nil
	})
}

// HasLatticeExponent reports whether the same regression on a lattice follows
// the power law of Spigler, Geiger and Wyart.
func (m Sphere) HasLatticeExponent() bool {
	return m.Ridge == 0 && m.Sigma2 == 0 && finite(min(m.Teacher.Smoothness, m.Student.Smoothness))
}

// NeighbourDistance estimates the mean distance from one of n points to the nearest other.
func (m Sphere) NeighbourDistance(ctx context.Context, s Sampling, n int) (Estimate, error) {
	return m.average(ctx, s, n, func(_ context.Context, x *mat.Dense, _ *rand.Rand) (float64, error) {
		return Mean(nearestDistances(selfDistances(x))).Value, nil
	})
}

// ProjectionDecay estimates the c in E q_ρ² ~ ρ^-c, from the octaves of ranks that
// start at 16, 32, ..., n/8. Here q_ρ is the projection of the teacher's field
// on the ρ-th eigenvector of the student's Gram matrix of n points.
func (m Sphere) ProjectionDecay(ctx context.Context, s Sampling, n int) (Estimate, error) {
	return m.average(ctx, s, n, func(ctx context.Context, x *mat.Dense, _ *rand.Rand) (float64, error) {
		between := selfDistances(x)
		_, vectors, err := diagonalize(ctx, m.Student.gram(between), identity(n))
		if err != nil {
			return 0, err
		}
		var images mat.Dense
		images.Mul(rowsOf(vectors, 0, max(1, n/4)), m.Teacher.gram(between))
		squares := make([]float64, n)
		for rank := range n / 4 {
			squares[rank] = floats.Dot(images.RawRowView(rank), vectors.RawRowView(rank)) / float64(n)
		}
		fit, err := FitDecay(octaves(squares, 16))
		return fit.Value, err
	})
}

// average estimates the mean of a statistic of n random points, the rows of x.
func (m Sphere) average(ctx context.Context, s Sampling, n int, statistic func(ctx context.Context, x *mat.Dense, rng *rand.Rand) (float64, error)) (Estimate, error) {
	if n < 1 || m.D < 1 {
		return Estimate{}, bignum.Domainf("n and d must be positive")
	}
	size := float64(n+testPoints) * (4*float64(n) + float64(m.D))
	if err := dataset.CheckMemory(fmt.Sprintf("a draw of %d points", n), 8*size); err != nil {
		return Estimate{}, err
	}
	means, err := s.average(ctx, n, size, func(ctx context.Context, rng *rand.Rand) ([]float64, error) {
		value, err := statistic(ctx, m.points(n, rng), rng)
		return []float64{value}, err
	})
	if err != nil {
		return Estimate{}, err
	}
	return means[0], nil
}

func (m Sphere) points(n int, rng *rand.Rand) *mat.Dense {
	x := mat.NewDense(n, m.D+1, nil)
	Wishart.fill(x, rng)
	for i := range n {
		floats.Scale(1/floats.Norm(x.RawRowView(i), 2), x.RawRowView(i))
	}
	return x
}
