package experiment

import (
	"context"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// Symmetric matrices are held in the lower triangle of a mat.Dense, where
// gonum's routines run along rows and are half as fast again as in the upper.

// resolution is the least ratio of two eigenvalues, or of two squared pivots,
// at which float64 still gives the smaller to a digit or two.
const resolution = 1e-14

func lower(m *mat.Dense) blas64.Symmetric {
	raw := m.RawMatrix()
	return blas64.Symmetric{Uplo: blas.Lower, N: raw.Rows, Stride: raw.Stride, Data: raw.Data}
}

// rowsOf returns the rows from, ..., to-1 of m, without copying.
func rowsOf(m *mat.Dense, from, to int) *mat.Dense {
	return blockOf(m, from, to, 0, m.RawMatrix().Cols)
}

func blockOf(m *mat.Dense, top, bottom, left, right int) *mat.Dense {
	return m.Slice(top, bottom, left, right).(*mat.Dense) //nolint:forcetypeassert // a slice of a Dense is one
}

// outer returns the lower triangle of x xᵀ.
func outer(x *mat.Dense) *mat.Dense {
	n, _ := x.Dims()
	product := mat.NewDense(n, n, nil)
	blas64.Syrk(blas.NoTrans, 1, x.RawMatrix(), 0, lower(product))
	return product
}

func addToDiagonal(m *mat.Dense, x float64) {
	for i := range m.RawMatrix().Rows {
		m.Set(i, i, m.At(i, i)+x)
	}
}

// distances returns the distance from each row of x to each row of y.
func distances(x, y *mat.Dense) *mat.Dense {
	var products mat.Dense
	products.Mul(x, y.T())
	productsToDistances(&products, x, y, false)
	return &products
}

// selfDistances returns the lower triangle of distances(x, x), at half the cost.
func selfDistances(x *mat.Dense) *mat.Dense {
	products := outer(x)
	productsToDistances(products, x, x, true)
	return products
}

// productsToDistances applies |x-y|² = |x|² + |y|² - 2x·y in place. Where that
// would cancel more than three digits it subtracts the points instead.
func productsToDistances(products, x, y *mat.Dense, triangle bool) {
	xNorms, yNorms := squaredNorms(x), squaredNorms(y)
	for i, xNorm := range xNorms {
		row := products.RawRowView(i)
		if triangle {
			row = row[:i+1]
		}
		for j, product := range row {
			if sum := xNorm + yNorms[j]; sum-2*product > sum/1000 {
				row[j] = math.Sqrt(sum - 2*product)
			} else {
				row[j] = floats.Distance(x.RawRowView(i), y.RawRowView(j), 2)
			}
		}
	}
}

func squaredNorms(x *mat.Dense) []float64 {
	norms := make([]float64, x.RawMatrix().Rows)
	for i := range norms {
		norms[i] = floats.Dot(x.RawRowView(i), x.RawRowView(i))
	}
	return norms
}

// A cholesky is the factor L of a matrix L Lᵀ.
type cholesky struct{ factor blas64.Triangular }

// factorize overwrites a symmetric matrix with its Cholesky factor.
// It reports false if the matrix is singular as far as float64 can tell.
func factorize(m *mat.Dense) (cholesky, bool) {
	factor, ok := lapack64.Potrf(lower(m))
	least, greatest := math.Inf(1), 0.0
	for i := range factor.N {
		least, greatest = min(least, m.At(i, i)), max(greatest, m.At(i, i))
	}
	return cholesky{factor}, ok && square(least/greatest) > 100*resolution
}

// solve overwrites b with (L Lᵀ)⁻¹ b.
func (c cholesky) solve(b []float64) {
	vector := blas64.Vector{N: len(b), Inc: 1, Data: b}
	blas64.Trsv(blas.NoTrans, c.factor, vector)
	blas64.Trsv(blas.Trans, c.factor, vector)
}

// solveColumns overwrites b with (L Lᵀ)⁻¹ b, a cache-sized strip at a time.
func (c cholesky) solveColumns(ctx context.Context, b *mat.Dense) error {
	const strip = 128
	rows, columns := b.Dims()
	for left := 0; left < columns && ctx.Err() == nil; left += strip {
		block := blockOf(b, 0, rows, left, min(left+strip, columns))
		packed := mat.DenseCopyOf(block)
		lapack64.Potrs(c.factor, packed.RawMatrix())
		block.Copy(packed)
	}
	return ctx.Err()
}

// apply returns m x.
func apply(m mat.Matrix, x []float64) []float64 {
	var product mat.VecDense
	product.MulVec(m, mat.NewVecDense(len(x), x))
	return product.RawVector().Data
}
