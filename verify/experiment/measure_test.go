package experiment

import (
	"cmp"
	"errors"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
	"specverify/verify/experiment/dataset"
)

// onSphere has the sign of the first coordinate as its label.
func onSphere(d, train, test int) dataset.Split {
	samples := func(n int) dataset.Samples {
		s := dataset.Samples{X: Sphere{D: d}.points(n, stream(1, n, 0))}
		for i := range n {
			s.Y = append(s.Y, math.Copysign(1, s.X.At(i, 0)))
		}
		return s
	}
	return dataset.Split{Train: samples(train), Test: samples(test)}
}

func TestMeasureOnASphere(t *testing.T) {
	data := onSphere(2, 512, 1000)
	m, err := Measure(t.Context(), data, Plan{Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}
	near(t, "d_eff", m.Dimension.Value, 2, 4*m.Dimension.Error)
	near(t, "the beta of a jump, 1/d", m.Curves[0].Beta.Value, 0.5, 0.1)
	near(t, "the trace of K/n", floats.Sum(m.Projections[1].Eigenvalues), 1, 1e-12)
	near(t, "the mean of y²", floats.Sum(m.Projections[1].Squares), 1, 1e-12)
	if len(m.Curves) != 1 || len(m.Notes) != 1 || !strings.Contains(m.Notes[0], "gaussian(1)") {
		t.Errorf("the singular Gaussian kernel was not left out with a note: %q", m.Notes)
	}
	if again, _ := Measure(t.Context(), data, Plan{Jobs: 3}); !reflect.DeepEqual(m, again) {
		t.Error("the result depends on the number of jobs")
	}
}

func TestMeasureRefuses(t *testing.T) {
	data := onSphere(1, 200, 10)
	huge := dataset.Samples{X: mat.NewDense(1e5, 1, nil), Y: make([]float64, 1e5)}
	for _, c := range []struct {
		data dataset.Split
		plan Plan
		kind error
		want string
	}{
		{data, Plan{Kernels: []Kernel{Gaussian(1)}}, bignum.ErrUndecided, "singular"},
		{data, Plan{Sizes: []int{10, 201}}, bignum.ErrDomain, "the size 201"},
		{data, Plan{Sizes: []int{10, 10}}, bignum.ErrDomain, "two sizes"},
		{onSphere(1, 20, 10), Plan{}, bignum.ErrDomain, "at least 32"},
		{dataset.Split{Train: huge, Test: data.Test}, Plan{Sizes: []int{10, 1e5}}, bignum.ErrDomain, "GiB of memory"},
	} {
		if _, err := Measure(t.Context(), c.data, c.plan); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// A spectrum measured on some samples predicts the test error on others.
func TestPrediction(t *testing.T) {
	for _, ridge := range []float64{0, 0.01} {
		plan := Plan{Kernels: []Kernel{Laplace(1)}, Sizes: []int{32, 64, 128, 256}, Projections: []int{400}, Ridge: ridge}
		m, err := Measure(t.Context(), onSphere(6, 1024, 500), plan)
		if err != nil || len(m.Predicted) != 3 {
			t.Fatal(m.Predicted, err)
		}
		for i, predicted := range m.Predicted {
			near(t, "the prediction", predicted/m.Curves[0].Errors[i].Value, 1, 0.15)
		}
	}
}

// TestImages compares with values from an independent implementation. Debian's
// dataset-fashion-mnist supplies one folder, and SPECVERIFY_MNIST may name the other.
func TestImages(t *testing.T) {
	if os.Getenv("SPECVERIFY_THOROUGH") == "" {
		t.Skip("set SPECVERIFY_THOROUGH=1")
	}
	for name, want := range map[string]struct {
		folder    string
		dimension float64
		nearest   [2]float64    // at n = 256 and 4096
		errors    [2][5]float64 // by kernel
		beta      [2]float64
		decays    [2][3]float64 // by the size of the projection
	}{
		"Fashion-MNIST": {
			cmp.Or(os.Getenv("SPECVERIFY_FASHION_MNIST"), "/usr/share/datasets/fashion-mnist"), 13.2036, [2]float64{5.257592, 4.262485},
			[2][5]float64{{0.173022, 0.146245, 0.126296, 0.111977, 0.098958}, {0.175902, 0.151901, 0.137402, 0.125193, 0.113663}},
			[2]float64{0.1997, 0.1539}, [2][3]float64{{1.1159, 1.6254, 1.0795}, {1.1179, 1.5278, 1.0729}},
		},
		"MNIST": {
			os.Getenv("SPECVERIFY_MNIST"), 15.7375, [2]float64{5.771050, 4.836764},
			[2][5]float64{{0.432708, 0.353915, 0.282722, 0.223625, 0.177415}, {0.392924, 0.311150, 0.247389, 0.200809, 0.161715}},
			[2]float64{0.3235, 0.3193}, [2][3]float64{{1.4193, 1.2088, 0.7760}, {1.3672, 1.2039, 0.9933}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(want.folder); err != nil {
				t.Skip("the data set is not installed")
			}
			data, err := dataset.Selection{}.Open(dataset.Source{Points: want.folder}, dataset.Source{})
			if err != nil {
				t.Fatal(err)
			}
			m, err := Measure(t.Context(), data, Plan{})
			if err != nil {
				t.Fatal(err)
			}
			near(t, "d_eff", m.Dimension.Value, want.dimension, 1e-3)
			for i := range 2 {
				near(t, "delta", m.Neighbours[4*i].Value, want.nearest[i], 2e-6)
				near(t, "beta", m.Curves[i].Beta.Value, want.beta[i], 1e-3)
				for j, e := range want.errors[i] {
					near(t, "the test error", m.Curves[i].Errors[j].Value, e, 2e-6)
				}
				for j, c := range want.decays[i] {
					near(t, "c", m.Projections[i].Decays[j].Value, c, 5e-3)
				}
			}
		})
	}
}
