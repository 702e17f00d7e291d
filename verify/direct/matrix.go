package direct

import (
	"errors"
	"math/big"
)

// ErrSingular reports a linear system with no unique solution.
var ErrSingular = errors.New("the regularised kernel matrix is singular")

// A matrix is square, and stored by rows.
type matrix [][]*big.Float

func newMatrix(n int, entry func(i, j int) *big.Float) matrix {
	m := make(matrix, n)
	for i := range m {
		m[i] = make([]*big.Float, n)
		for j := range n {
			m[i][j] = entry(i, j)
		}
	}
	return m
}

func (m matrix) transpose() matrix {
	return newMatrix(len(m), func(i, j int) *big.Float { return m[j][i] })
}

// scalar returns c times the identity.
func (p precision) scalar(n int, c *big.Float) matrix {
	return newMatrix(n, func(i, j int) *big.Float {
		if i == j {
			return c
		}
		return p.zero()
	})
}

// addScaled returns a + c b.
func (p precision) addScaled(a matrix, c *big.Float, b matrix) matrix {
	return newMatrix(len(a), func(i, j int) *big.Float { return p.add(a[i][j], p.mul(c, b[i][j])) })
}

func (p precision) product(first matrix, rest ...matrix) matrix {
	for _, next := range rest {
		left := first
		first = newMatrix(len(left), func(i, j int) *big.Float {
			sum := p.zero()
			for k := range left {
				sum.Add(sum, p.mul(left[i][k], next[k][j]))
			}
			return sum
		})
	}
	return first
}

func (p precision) trace(m matrix) *big.Float {
	sum := p.zero()
	for i := range m {
		sum.Add(sum, m[i][i])
	}
	return sum
}

// solve returns a⁻¹b, by Gauss-Jordan elimination with partial pivoting.
func (p precision) solve(a, b matrix) (matrix, error) {
	n := len(a)
	rows := make([][]*big.Float, n)
	for i := range rows {
		rows[i] = append(append(rows[i], a[i]...), b[i]...)
	}
	for k := range n {
		for i := k + 1; i < n; i++ {
			if p.zero().Abs(rows[i][k]).Cmp(p.zero().Abs(rows[k][k])) > 0 {
				rows[i], rows[k] = rows[k], rows[i]
			}
		}
		if rows[k][k].Sign() == 0 {
			return nil, ErrSingular
		}
		for i, row := range rows {
			if i == k {
				continue
			}
			factor := p.quo(row[k], rows[k][k])
			for j := range row {
				row[j] = p.sub(row[j], p.mul(factor, rows[k][j]))
			}
		}
	}
	return newMatrix(n, func(i, j int) *big.Float { return p.quo(rows[i][n+j], rows[i][i]) }), nil
}
