package experiment

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.10g, want %.10g ± %.2g", what, got, want, tolerance)
	}
}

func gaussianMatrix(rows, columns int) *mat.Dense {
	m := mat.NewDense(rows, columns, nil)
	Wishart.fill(m, stream(1, rows, columns))
	return m
}

func TestDiagonalize(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 5}, {7, 3}, {150, 200}, {150, 20}} {
		n, x := size[0], gaussianMatrix(size[0], size[1])
		values, vectors, err := diagonalize(t.Context(), outer(x), identity(n))
		if err != nil {
			t.Fatal(err)
		}
		var rotated, unit mat.Dense
		rotated.Product(vectors, x, x.T(), vectors.T())
		unit.Mul(vectors, vectors.T())
		if !mat.EqualApprox(&rotated, mat.NewDiagDense(n, values), 1e-10) || !mat.EqualApprox(&unit, identity(n), 1e-12) || values[0] < values[n-1] {
			t.Errorf("%v: not an orthonormal eigenbasis in falling order", size)
		}
	}
}

func TestDistancesFarFromTheOrigin(t *testing.T) {
	x := mat.NewDense(2, 2, []float64{1e12, 1e12, 1e12 + 3, 1e12 + 4})
	near(t, "the distance", selfDistances(x).At(1, 0), 5, 1e-14)
	near(t, "the distance to itself", distances(x, x).At(1, 1), 0, 0)
}

func TestMatern(t *testing.T) {
	for _, x := range []float64{1e-12, 1e-3, 0.3, 1, 4, 30} {
		for _, nu := range []float64{0.5, 1.5, 2.5} {
			want := Kernel{nu, 1}.At(x)
			near(t, "the integral beside the closed form", matern(nu, x), want, 5e-14*want)
		}
	}
	near(t, "K_1(1)", Kernel{1, 2}.At(2), 0.60190723019723457, 1e-15) // Abramowitz and Stegun, table 9.8
}

func TestFitDecay(t *testing.T) {
	line := []Point{{1, Estimate{8, 0}}, {2, Estimate{1, 0}}, {3, Estimate{}}, {4, Estimate{0.125, 0}}}
	fit, err := FitDecay(line)
	if err != nil || fit.From != 1 || fit.To != 4 {
		t.Fatal(fit, err)
	}
	near(t, "the exponent", fit.Value, 3, 1e-14)
	near(t, "its error", fit.Error, 0, 1e-14)

	fit, _ = FitDecay([]Point{{1, Estimate{1, 0.03}}, {10, Estimate{0.1, 0.004}}})
	near(t, "the carried error", fit.Error, 0.05/math.Ln10, 1e-14)
	if _, err := FitDecay(line[1:3]); err == nil {
		t.Error("one positive point gave a fit")
	}
}
