package experiment

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	lapack "gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
)

// diagonalize writes the symmetric m as U diag(values) Uᵀ, largest value first,
// and returns the values and Uᵀb. It destroys m and b.
//
// mat.EigenSym always forms U, and rotates its columns against the grain of the
// memory. Here gonum reduces m to a tridiagonal matrix, and the rotations then act
// on rows of b, which is ten times faster when b is one column.
func diagonalize(ctx context.Context, m, b *mat.Dense) ([]float64, *mat.Dense, error) {
	const block = 64 // the most that LAPACK asks for
	n, columns := b.Dims()
	values, beside, reflectors := make([]float64, n), make([]float64, n), make([]float64, n-1)
	if raw := m.RawMatrix(); n == 1 {
		values[0] = raw.Data[0]
	} else {
		below, work := rowsOf(b, 1, n).RawMatrix(), make([]float64, block*(max(n, columns)+block))
		lapack.Implementation{}.Dsytrd(blas.Lower, n, raw.Data, raw.Stride, values, beside, reflectors, work, len(work))
		lapack.Implementation{}.Dormqr(blas.Left, blas.Trans, n-1, columns, n-1,
			raw.Data[raw.Stride:], raw.Stride, reflectors, below.Data, below.Stride, work, len(work))
	}
	if err := diagonalizeTridiagonal(ctx, values, beside, b); err != nil {
		return nil, nil, err
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	sorted, rotated := make([]float64, n), mat.NewDense(n, columns, nil)
	for rank, i := range order {
		sorted[rank] = values[i]
		rotated.SetRow(rank, b.RawRowView(i))
	}
	return sorted, rotated, nil
}

// diagonalizeTridiagonal turns the diagonal d into the eigenvalues, by symmetric
// QR steps (Golub and Van Loan, section 8.3). e[i] couples rows i and i+1.
func diagonalizeTridiagonal(ctx context.Context, d, e []float64, b *mat.Dense) error {
	coupled := func(i int) bool { return math.Abs(e[i]) > 0x1p-53*(math.Abs(d[i])+math.Abs(d[i+1])) }
	for last, steps := len(d)-1, 0; last > 0 && ctx.Err() == nil; {
		first := last
		for first > 0 && coupled(first-1) {
			first--
		}
		if first == last {
			last--
			continue
		}
		if steps++; steps > 30*len(d) {
			return bignum.Undecidedf("the eigenvalues of the Gram matrix did not converge in float64")
		}
		qrStep(d[first:last+1], e[first:last], rowsOf(b, first, last+1))
	}
	return ctx.Err()
}

// qrStep chases the bulge of Wilkinson's shift down an unreduced tridiagonal matrix.
func qrStep(d, e []float64, b *mat.Dense) {
	row := func(i int) blas64.Vector {
		return blas64.Vector{N: b.RawMatrix().Cols, Inc: 1, Data: b.RawRowView(i)}
	}
	last := len(e)
	half, corner := (d[last-1]-d[last])/2, e[last-1]
	shift := d[last] - corner*(corner/(half+math.Copysign(math.Hypot(half, corner), half)))
	x, bulge := d[0]-shift, e[0]
	for k := range last {
		c, s, r := lapack.Implementation{}.Dlartg(x, bulge)
		if k > 0 {
			e[k-1] = r
		}
		t := s*(d[k+1]-d[k]) + 2*c*e[k]
		d[k], d[k+1], e[k] = d[k]+s*t, d[k+1]-s*t, c*t-e[k]
		if k+1 < last {
			x, bulge = e[k], s*e[k+1]
			e[k+1] *= c
		}
		blas64.Rot(row(k), row(k+1), c, s)
	}
}

func identity(n int) *mat.Dense {
	m := mat.NewDense(n, n, nil)
	addToDiagonal(m, 1)
	return m
}
