package experiment

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
)

// A Kernel is an isotropic covariance with K(0) = 1.
type Kernel struct {
	// Smoothness is the ν of a Matérn kernel, whose Fourier transform falls like
	// |w|^-(d+2ν) in d dimensions: 1/2 for Laplace, and +Inf for the Gaussian.
	Smoothness float64
	Length     float64
}

// Laplace returns the kernel exp(-r/length).
func Laplace(length float64) Kernel { return Kernel{0.5, length} }

// Gaussian returns the kernel exp(-r²/length²).
func Gaussian(length float64) Kernel { return Kernel{math.Inf(1), length} }

// At returns K(r). For a Matérn kernel that is 2^(1-ν)/Γ(ν) x^ν K_ν(x), x = r/length.
func (k Kernel) At(r float64) float64 {
	x := r / k.Length
	switch nu := k.Smoothness; {
	case x == 0:
		return 1
	case x > 1e6:
		return 0
	case nu == 0.5:
		return math.Exp(-x)
	case nu == 1.5:
		return (1 + x) * math.Exp(-x)
	case nu == 2.5:
		return (1 + x + x*x/3) * math.Exp(-x)
	case math.IsInf(nu, 1):
		return math.Exp(-x * x)
	default:
		return matern(nu, x)
	}
}

// matern sums 2 K_ν(x) = ∫ exp(νt - x cosh t) dt by the trapezoid rule, outwards
// from the peak at sinh t = ν/x, where the curvature is hypot(ν, x).
func matern(nu, x float64) float64 {
	curvature := math.Hypot(nu, x)
	step := 0.65 / math.Sqrt(curvature+9)
	rising, falling := (curvature+nu)/2, x*x/(curvature+nu)/2 // x e^t/2 and x e^-t/2 at the peak
	sum := 1.0
	for _, h := range []float64{step, -step} {
		growth, ratio := 1.0, math.Exp(h)
		for t, term := h, 1.0; term > 1e-17; t += h {
			growth *= ratio
			term = math.Exp(nu*t - rising*(growth-1) - falling*(1/growth-1))
			sum += term
		}
	}
	logGamma, _ := math.Lgamma(nu)
	return step * sum * math.Exp(nu*math.Log(rising)-curvature-logGamma)
}

// String names the kernel, a Matérn one by its α - d = 2ν.
func (k Kernel) String() string {
	switch {
	case k.Smoothness == 0.5:
		return fmt.Sprintf("laplace(%g)", k.Length)
	case math.IsInf(k.Smoothness, 1):
		return fmt.Sprintf("gaussian(%g)", k.Length)
	default:
		return fmt.Sprintf("matern(d+%g, %g)", 2*k.Smoothness, k.Length)
	}
}

// of applies the kernel to a matrix of distances.
func (k Kernel) of(distances *mat.Dense) *mat.Dense {
	var values mat.Dense
	values.Apply(func(_, _ int, r float64) float64 { return k.At(r) }, distances)
	return &values
}

// gram applies the kernel to a lower triangle of distances, and fills both triangles.
func (k Kernel) gram(distances *mat.Dense) *mat.Dense {
	n, _ := distances.Dims()
	values := make([]float64, n*n)
	for i := range n {
		for j, r := range distances.RawRowView(i)[:i+1] {
			values[i*n+j] = k.At(r)
			values[j*n+i] = values[i*n+j]
		}
	}
	return mat.NewDense(n, n, values)
}

// factor returns the Cholesky factor of the Gram matrix plus n·ridge.
func (k Kernel) factor(distances *mat.Dense, ridge float64) (cholesky, error) {
	n, _ := distances.Dims()
	gram := k.gram(distances)
	addToDiagonal(gram, float64(n)*ridge)
	factor, ok := factorize(gram)
	if !ok {
		return cholesky{}, bignum.Undecidedf("the Gram matrix of %v on %d points is singular in float64: add a ridge, or use a shorter or rougher kernel", k, n)
	}
	return factor, nil
}
