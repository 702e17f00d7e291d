package lattice_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/lattice"
	"specverify/bignum"
	"specverify/bignum/num"
)

var (
	half    = num.Ratio(1, 2)
	laplace = asymptotics.Laplace{Length: half}
)

func matern(alpha num.Number) asymptotics.Kernel {
	return asymptotics.Matern{Alpha: alpha, Length: half}
}

func ExampleModel_Loss() {
	a, model := num.At(128), lattice.Model{Teacher: laplace, Student: laplace, D: 2}
	loss, _ := model.Loss(context.Background(), a, lattice.Sample{M: 16})
	exponent, _ := model.Exponent(a)
	fmt.Println(a.Ball(loss).Decimal(9), exponent)
	// Output: 0.0542429722 1/2
}

// Two equal Laplace kernels on the circle lose coth(u) - 1/u, with u = 1/(length·m).
func TestLossOfLaplaceKernelsOnTheCircle(t *testing.T) {
	for _, prec := range []uint{10, 64, 300} {
		for _, m := range []int64{1, 2, 7, 40} {
			for _, length := range []num.Exact{num.Ratio(1, 100), half, num.Int(30)} {
				a, kernel := num.At(prec), asymptotics.Laplace{Length: length}
				got, err := lattice.Model{Teacher: kernel, Student: kernel, D: 1}.Loss(t.Context(), a, lattice.Sample{M: m})
				fine, u := a.More(200), a.Inv(length.Mul(num.Int(m)))
				want := fine.Ball(fine.Sub(fine.Inv(fine.Tanh(u)), fine.Inv(u)))
				if err != nil || !a.Ball(got).Overlaps(want) || a.Ball(got).AccurateBits() < int(prec) {
					t.Errorf("m = %d, length %v, %d bits: %v (%v), want %v", m, length, prec, got, err, want)
				}
			}
		}
	}
}

// Every enclosure at a low precision, where each error term counts, must meet the one at a high precision.
func TestRadiiCoverTheirErrors(t *testing.T) {
	kernels := []asymptotics.Kernel{
		laplace, asymptotics.Matern{Alpha: num.Ratio(301, 100), Length: num.Ratio(1, 10)},
		asymptotics.Matern{Alpha: num.Int(14), Length: num.Int(2)}, asymptotics.Gaussian{Length: num.Ratio(1, 5)},
	}
	sample := lattice.Sample{M: 3, Ridge: num.Ratio(1, 1000), Sigma2: half}
	for d := 1; d <= 3; d += 2 {
		for _, teacher := range kernels {
			for _, student := range kernels {
				model := lattice.Model{Teacher: teacher, Student: student, D: d}
				for name, compute := range map[string]func(num.Arith) (num.Number, error){
					"loss":     func(a num.Arith) (num.Number, error) { return model.Loss(t.Context(), a, sample) },
					"constant": func(a num.Arith) (num.Number, error) { return model.Constant(t.Context(), a) },
				} {
					if _, gaussian := student.(asymptotics.Gaussian); name == "constant" && (d > 1 && !gaussian || teacher == student && gaussian) {
						continue
					}
					a := num.At(2)
					coarse, coarseErr := compute(a)
					fine, err := compute(num.At(60))
					if err != nil || coarseErr != nil || !a.Ball(coarse).Overlaps(a.Ball(fine)) || a.Ball(fine).AccurateBits() < 50 {
						t.Errorf("%s of %+v: %v (%v) and %v (%v)", name, model, coarse, coarseErr, fine, err)
					}
				}
			}
		}
	}
}

// n^β·loss must approach the constant, in each regime and by each method.
func TestLossApproachesItsConstant(t *testing.T) {
	a, gaussian := num.At(12), asymptotics.Gaussian{Length: half}
	for _, c := range []struct {
		model lattice.Model
		m     int64
	}{
		{lattice.Model{Teacher: matern(num.Ratio(5, 2)), Student: matern(num.Ratio(17, 10)), D: 1}, 400},
		{lattice.Model{Teacher: laplace, Student: matern(num.Ratio(9, 2)), D: 2}, 60},
		{lattice.Model{Teacher: laplace, Student: gaussian, D: 2}, 61},
		{lattice.Model{Teacher: matern(num.Int(12)), Student: laplace, D: 2}, 60},
		{lattice.Model{Teacher: gaussian, Student: laplace, D: 3}, 40},
	} {
		loss, lossErr := c.model.Loss(t.Context(), a, lattice.Sample{M: c.m})
		exponent, exponentErr := c.model.Exponent(a)
		constant, err := c.model.Constant(t.Context(), a)
		if err = errors.Join(err, lossErr, exponentErr); err != nil {
			t.Fatal(err)
		}
		ratio := a.Quo(a.Mul(loss, a.Pow(a.PowInt(num.Int(c.m), int64(c.model.D)), exponent)), constant)
		if num.Norm(a.Sub(ratio, num.Int(1))).Cmp(bignum.MagFloat(0.01)) > 0 {
			t.Errorf("%+v: the ratio at m = %d is %v", c.model, c.m, ratio)
		}
	}
}

func TestBadInput(t *testing.T) {
	a, gaussian := num.At(64), asymptotics.Gaussian{Length: half}
	for _, c := range []struct {
		model  lattice.Model
		sample lattice.Sample
	}{
		{lattice.Model{Teacher: laplace, Student: laplace, D: 5}, lattice.Sample{M: 2}},
		{lattice.Model{Teacher: laplace, Student: laplace, D: 1}, lattice.Sample{}},
		{lattice.Model{Teacher: laplace, Student: laplace, D: 4}, lattice.Sample{M: 1e6}},
		{lattice.Model{Teacher: matern(num.Int(2)), Student: laplace, D: 2}, lattice.Sample{M: 2}},
		{lattice.Model{Teacher: laplace, Student: laplace, D: 1}, lattice.Sample{M: 2, Ridge: half.Neg()}},
	} {
		if _, err := c.model.Loss(t.Context(), a, c.sample); !errors.Is(err, bignum.ErrDomain) {
			t.Errorf("%+v: %v", c, err)
		}
	}
	if _, err := (lattice.Model{Teacher: gaussian, Student: gaussian, D: 1}).Constant(t.Context(), a); !errors.Is(err, bignum.ErrDomain) {
		t.Errorf("two Gaussians: %v", err)
	}
}

func BenchmarkLattice(b *testing.B) {
	a := num.At(128)
	for _, c := range []struct {
		d int
		m int64
	}{{1, 512}, {2, 64}, {4, 16}} {
		b.Run(fmt.Sprintf("loss/d=%d", c.d), func(b *testing.B) {
			for b.Loop() {
				_, _ = lattice.Model{Teacher: matern(num.Ratio(11, 2)), Student: laplace, D: c.d}.Loss(b.Context(), a, lattice.Sample{M: c.m})
			}
		})
	}
	b.Run("constant", func(b *testing.B) {
		for b.Loop() {
			_, _ = lattice.Model{Teacher: laplace, Student: laplace, D: 2}.Constant(b.Context(), a)
		}
	})
}
