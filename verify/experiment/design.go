package experiment

import (
	"context"
	"math"
	"math/big"

	"specverify/bignum"
)

// A CircleDesign is teacher-student interpolation at given points of the unit
// circle, with chordal distances, in ball arithmetic. It serves where a Gaussian
// student or two close points put the Gram matrix beyond float64.
type CircleDesign struct {
	Teacher, Student Kernel     // Gaussian, or of smoothness 1/2 or 3/2
	Angles           []*big.Rat // distinct, in turns
}

// RegularAngles returns the angles j/n, for j < n.
func RegularAngles(n int) []*big.Rat {
	angles := make([]*big.Rat, n)
	for j := range angles {
		angles[j] = big.NewRat(int64(j), int64(n))
	}
	return angles
}

// RandomAngles returns the given draw of n independent uniform angles.
func RandomAngles(n int, seed uint64, draw int) []*big.Rat {
	rng, angles := stream(seed, n, draw), make([]*big.Rat, n)
	for j := range angles {
		angles[j] = new(big.Rat).SetFloat64(rng.Float64())
	}
	return angles
}

// Loss encloses the squared error, averaged over the teacher and over the test
// angles (j + 1/3)/tests, j < tests, to at least the 53 bits of a float64.
func (d CircleDesign) Loss(ctx context.Context, tests int) (loss bignum.Ball, err error) {
	err = bignum.Ladder{Start: 256, Ceiling: 8192}.Climb(ctx, func(prec uint) error {
		if loss, err = d.enclose(ctx, tests, prec); err == nil && loss.AccurateBits() < 53 {
			return bignum.Imprecisef("the Gram matrix of %v is too near to singular", d.Student)
		}
		return err
	})
	return loss, err
}

func (d CircleDesign) enclose(ctx context.Context, tests int, prec uint) (bignum.Ball, error) {
	var student, teacher [][]bignum.Ball
	for _, angle := range d.Angles {
		s, t := d.covariances(angle, prec)
		student, teacher = append(student, s), append(teacher, t)
	}
	invert(student, prec)
	var total bignum.Ball
	for j := 0; j < tests && total.IsFinite() && ctx.Err() == nil; j++ {
		s, t := d.covariances(big.NewRat(int64(3*j+1), int64(3*tests)), prec)
		w := applyBalls(student, s, prec)
		square := bignum.Sub(bignum.Dot(w, applyBalls(teacher, w, prec), prec), bignum.Dot(w, t, prec).Scale(1), prec)
		total = bignum.Add(total, bignum.AddInt(square, 1, prec), prec)
	}
	return bignum.QuoInt(total, int64(tests), prec), ctx.Err()
}

// covariances returns both kernels between one angle and each point of the design.
func (d CircleDesign) covariances(angle *big.Rat, prec uint) (student, teacher []bignum.Ball) {
	for _, other := range d.Angles {
		sine, _ := bignum.SinCosPi(bignum.FromRat(new(big.Rat).Sub(angle, other), prec), prec)
		chord := sine.Abs().Scale(1)
		student, teacher = append(student, d.Student.enclose(chord, prec)), append(teacher, d.Teacher.enclose(chord, prec))
	}
	return student, teacher
}

func (k Kernel) enclose(r bignum.Ball, prec uint) bignum.Ball {
	x := bignum.Quo(r, bignum.FromFloat(k.Length), prec)
	switch k.Smoothness {
	case 0.5:
		return bignum.Exp(x.Neg(), prec)
	case 1.5:
		return bignum.Mul(bignum.AddInt(x, 1, prec), bignum.Exp(x.Neg(), prec), prec)
	case math.Inf(1):
		return bignum.Exp(bignum.Sqr(x, prec).Neg(), prec)
	}
	return bignum.Indeterminate()
}

// invert inverts a positive definite matrix in place, by Gauss-Jordan elimination.
func invert(m [][]bignum.Ball, prec uint) {
	for k, pivotRow := range m {
		inverse := bignum.Inv(pivotRow[k], prec)
		pivotRow[k] = bignum.Int(1)
		for j, x := range pivotRow {
			pivotRow[j] = bignum.Mul(x, inverse, prec)
		}
		for i, row := range m {
			if i == k {
				continue
			}
			factor := row[k]
			row[k] = bignum.Ball{}
			for j, x := range pivotRow {
				row[j] = bignum.Sub(row[j], bignum.Mul(factor, x, prec), prec)
			}
		}
	}
}

func applyBalls(m [][]bignum.Ball, x []bignum.Ball, prec uint) []bignum.Ball {
	product := make([]bignum.Ball, len(m))
	for i, row := range m {
		product[i] = bignum.Dot(row, x, prec)
	}
	return product
}
