package experiment

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
)

// A Torus is teacher-student regression on the grid of M^D points of [0,1)^D,
// done in real space with explicit Gram matrices. Kernels are summed over their translates.
type Torus struct {
	D, M             int
	Teacher, Student Kernel
	Ridge, Sigma2    float64 // as in a Sphere
}

const (
	torusNodes     = 48 // of the Gauss rule on each axis of a cell
	maxTorusPoints = 64
)

// Loss returns the mean squared error. All cells of the grid are alike, so the test point runs over one.
func (m Torus) Loss(ctx context.Context) (float64, error) {
	n := int(math.Pow(float64(m.M), float64(m.D)))
	if m.D < 1 || m.D > 2 || m.M < 1 || n > maxTorusPoints {
		return 0, bignum.Domainf("the grid must have 1 or 2 dimensions and at most %d points", maxTorusPoints)
	}
	// covariances returns k between the point (x, y) and each sample.
	covariances := func(k Kernel, x, y float64) []float64 {
		row := make([]float64, n)
		for j := range row {
			row[j] = m.periodic(k, x-float64(j%m.M)/float64(m.M), y-float64(j/m.M)/float64(m.M))
		}
		return row
	}
	gram := func(k Kernel, diagonal float64) *mat.Dense {
		values := mat.NewDense(n, n, nil)
		for i := range n {
			values.SetRow(i, covariances(k, float64(i%m.M)/float64(m.M), float64(i/m.M)/float64(m.M)))
		}
		addToDiagonal(values, diagonal)
		return values
	}
	teacher, variance := gram(m.Teacher, m.Sigma2), m.periodic(m.Teacher, 0, 0)
	student, ok := factorize(gram(m.Student, float64(n)*m.Ridge))
	if !ok {
		return 0, bignum.Undecidedf("the student's Gram matrix is singular in float64")
	}
	errorAt := func(x, y float64) float64 {
		weights := covariances(m.Student, x, y)
		student.solve(weights)
		return variance - 2*floats.Dot(weights, covariances(m.Teacher, x, y)) + floats.Dot(weights, apply(teacher, weights))
	}
	// The substitution u²(3-2u) flattens the cusps that kernels have at the samples.
	mean := func(f func(float64) float64) float64 {
		return quad.Fixed(func(u float64) float64 { return 6 * u * (1 - u) * f(u*u*(3-2*u)/float64(m.M)) }, 0, 1, torusNodes, nil, 0)
	}
	return mean(func(x float64) float64 {
		if m.D == 1 || ctx.Err() != nil {
			return errorAt(x, 0)
		}
		return mean(func(y float64) float64 { return errorAt(x, y) })
	}), ctx.Err()
}

// periodic sums k over the translates of (x, y) within 45 lengths, where the others add less than 1e-15.
func (m Torus) periodic(k Kernel, x, y float64) float64 {
	reach := math.Ceil(45*k.Length) + 1
	across, sum := reach*float64(m.D-1), 0.0
	for i := -reach; i <= reach; i++ {
		for j := -across; j <= across; j++ {
			sum += k.At(math.Hypot(x+i, y+j))
		}
	}
	return sum
}
