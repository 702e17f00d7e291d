package experiment

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/experiment/dataset"
)

// A Regression learns the target Σ c_l φ_l from N noisy samples, with the kernel
// Σ λ_l φ_l(x) φ_l(x'). Equation numbers are those of Velikanov et al.
type Regression struct {
	Model    Model
	Spectrum asymptotics.Spectrum // Discrete, Circle or Measured
	N        int
	Sigma2   float64

	// Features is the number of modes that are drawn; the others enter by their
	// averages. Zero means all of a Measured spectrum, and otherwise 10 N, or about 1000 if that is more.
	Features int
	// Truncate drops the other modes, as the paper's simulations do.
	Truncate bool
	// RandomSigns draws the sign of each c_l anew in each draw.
	RandomSigns bool
}

// Loss estimates the loss (3), half the mean squared error, of each profile.
// The test point and the noise are averaged exactly, by (268), so only the
// training inputs are drawn. All profiles see the same draws.
func (r Regression) Loss(ctx context.Context, s Sampling, profiles ...asymptotics.Profile) ([]Estimate, error) {
	switch {
	case r.N < 1 || r.Features < 0:
		return nil, bignum.Domainf("n and the number of features must be positive")
	case !(r.Sigma2 >= 0) || !finite(r.Sigma2):
		return nil, bignum.Domainf("sigma2 must not be negative or infinite")
	case r.Spectrum == nil || len(profiles) == 0:
		return nil, bignum.Domainf("a simulation needs a spectrum and a profile")
	}
	if err := r.Spectrum.Validate(num.At(floatBits)); err != nil {
		return nil, err
	}
	for _, h := range profiles {
		if err := h.Validate(num.At(floatBits)); err != nil {
			return nil, err
		}
	}
	features := r.featureCount()
	size := float64(r.N) * (3*features + 4*float64(r.N))
	if err := dataset.CheckMemory(fmt.Sprintf("a draw of %d samples of %.0f features", r.N, features), 8*size); err != nil {
		return nil, err
	}
	modes, err := populationOf(r.Spectrum, int(features))
	if err != nil {
		return nil, err
	}
	if profiles, err = r.resolveOptimal(profiles); err != nil {
		return nil, err
	}
	if r.Truncate {
		modes.tail = tail{}
	}
	return s.average(ctx, r.N, size, func(ctx context.Context, rng *rand.Rand) ([]float64, error) {
		return r.draw(modes, rng).losses(ctx, profiles)
	})
}

// A sample is one draw of the N × P matrix Φ of features at the training inputs.
type sample struct {
	tail         tail
	coefficients []float64  // c
	noise        float64    // σ² and the target's tail, which acts as noise
	gram         *mat.Dense // (ΦΛΦᵀ + t I)/N, where t is the tail's Σλ
	weighted     *mat.Dense // [ΦΛ | Φc]: the kernel's features, and the labels as a last column
}

func (r Regression) draw(modes population, rng *rand.Rand) sample {
	p := len(modes.eigenvalues)
	s := sample{tail: modes.tail, noise: r.Sigma2 + modes.tail.c2, weighted: mat.NewDense(r.N, p+1, nil)}
	s.coefficients = append(s.coefficients, modes.coefficients...)
	roots := make([]float64, p)
	for l, lambda := range modes.eigenvalues {
		roots[l] = math.Sqrt(lambda)
		// Signs do not move the Circle model's mean, and random ones give its draws a finite variance.
		if (r.RandomSigns || r.Model == Circle) && rng.IntN(2) == 0 {
			s.coefficients[l] *= -1
		}
	}
	features := blockOf(s.weighted, 0, r.N, 0, p)
	r.Model.fill(features, rng)
	for i := range r.N {
		s.weighted.Set(i, p, floats.Dot(features.RawRowView(i), s.coefficients))
		floats.Mul(features.RawRowView(i), roots)
	}
	s.gram = outer(features)
	addToDiagonal(s.gram, s.tail.lambda)
	s.gram.Scale(1/float64(r.N), s.gram)
	for i := range r.N {
		floats.Mul(features.RawRowView(i), roots)
	}
	return s
}

// A predictor describes f = k(x)ᵀ W y, for a symmetric N × N matrix W.
type predictor struct {
	coefficients []float64 // ΛΦᵀ W Φc, those of f in the absence of noise
	weights2     float64   // |W Φc|²
	trace        float64   // tr W
	norm2        float64   // |W|², the sum of its squared entries
	gain2        float64   // |W ΦΛ|²
}

// loss adds the error in the drawn modes, that in the tail, and the learned noise.
func (s sample) loss(f predictor) float64 {
	head := square(floats.Distance(f.coefficients, s.coefficients, 2))
	rest := s.tail.c2 + s.tail.lambda2*f.weights2 - 2*s.tail.lambdaC2*f.trace
	return (head + rest + s.noise*(f.gain2+s.tail.lambda2*f.norm2)) / 2
}

// rank is that of the Gram matrix in exact arithmetic, almost surely.
func (s sample) rank() int {
	n, _ := s.gram.Dims()
	if s.tail.lambda > 0 {
		return n
	}
	return min(n, len(s.coefficients))
}

func (s sample) losses(ctx context.Context, profiles []asymptotics.Profile) ([]float64, error) {
	// One ridge needs no eigenvectors. From two on, sharing them is cheaper.
	if eta, ok := ridgeOf(profiles[0]); ok && len(profiles) == 1 && s.rank() == s.gram.RawMatrix().Rows {
		if f, ok := s.ridge(ctx, eta); ok {
			return []float64{s.loss(f)}, nil
		}
	}
	basis, err := s.eigenbasis(ctx)
	if err != nil {
		return nil, err
	}
	losses := make([]float64, len(profiles))
	for i, h := range profiles {
		f, err := basis.predictor(h)
		if err != nil {
			return nil, err
		}
		losses[i] = s.loss(f)
	}
	return losses, nil
}

// ridge takes W = (gram + η)⁻¹/N. It reports false unless that is positive definite.
func (s sample) ridge(ctx context.Context, eta float64) (predictor, bool) {
	n, p := s.gram.RawMatrix().Rows, len(s.coefficients)
	shifted := mat.DenseCopyOf(s.gram)
	addToDiagonal(shifted, eta)
	shifted.Scale(float64(n), shifted)
	factor, ok := factorize(shifted)
	w, gain := identity(n), mat.DenseCopyOf(s.weighted)
	if !ok || factor.solveColumns(ctx, w) != nil || factor.solveColumns(ctx, gain) != nil {
		return predictor{}, false
	}
	weights := mat.Col(nil, p, gain)
	return predictor{
		coefficients: apply(blockOf(s.weighted, 0, n, 0, p).T(), weights),
		weights2:     floats.Dot(weights, weights),
		trace:        mat.Trace(w),
		norm2:        floats.Sum(squaredNorms(w)),
		gain2:        floats.Sum(squaredNorms(blockOf(gain, 0, n, 0, p))),
	}, true
}

// An eigenbasis is a sample in the eigenvectors U of its Gram matrix, less the null space.
type eigenbasis struct {
	n        int
	values   []float64
	features *mat.Dense // UᵀΦΛ
	norms2   []float64  // of its rows
	labels   []float64  // UᵀΦc
}

func (s sample) eigenbasis(ctx context.Context) (eigenbasis, error) {
	n, p, rank := s.gram.RawMatrix().Rows, len(s.coefficients), s.rank()
	values, vectors, err := diagonalize(ctx, s.gram, identity(n))
	if err != nil {
		return eigenbasis{}, err
	}
	var rotated mat.Dense
	rotated.Mul(rowsOf(vectors, 0, rank), s.weighted)
	features := blockOf(&rotated, 0, rank, 0, p)
	return eigenbasis{n, values[:rank], features, squaredNorms(features), mat.Col(nil, p, &rotated)}, nil
}

// predictor takes W = U diag(h(e)/(N e)) Uᵀ, as in (7).
func (b eigenbasis) predictor(h asymptotics.Profile) (predictor, error) {
	var f predictor
	weights, floor := make([]float64, len(b.values)), resolution*b.values[0]
	for k, e := range b.values {
		learned, err := profileAt(h, max(e, floor))
		if err != nil {
			return predictor{}, err
		}
		if e < floor && math.Abs(learned) > 1e-3 {
			return predictor{}, bignum.Undecidedf("the Gram matrix of %d samples is singular in float64, and the profile learns "+
				"its eigenvalues below %.1e: regularise more, or lower n or nu", b.n, floor)
		}
		d := learned / (float64(b.n) * max(e, floor))
		weights[k] = d * b.labels[k]
		f.trace += d
		f.norm2 += d * d
		f.gain2 += d * d * b.norms2[k]
	}
	f.coefficients, f.weights2 = apply(b.features.T(), weights), floats.Dot(weights, weights)
	return f, nil
}
