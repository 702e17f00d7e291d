package ledger

import (
	"context"
	"math"

	"specverify/bignum"
	"specverify/verify"
	"specverify/verify/experiment"
)

func latticeRoutes() []verify.Route {
	return []verify.Route{{
		Name: "lattice.gram-loss",
		Method: "Regression with explicit Gram matrices of the periodic kernels, and Gauss quadrature over the test point, in float64. " +
			"An alpha of 0 stands for a Gaussian kernel.",
		Params: []string{"d", "m", "alpha_t", "length_t", "alpha_s", "length_s", "ridge", "sigma2"},
		Run:    estimator(gramLoss).observe,
	}}
}

func gramLoss(ctx context.Context, in verify.Input) (experiment.Estimate, error) {
	var kernels [2]experiment.Kernel
	for i, role := range []string{"_t", "_s"} {
		k := experiment.Kernel{Smoothness: (in.Float("alpha"+role) - in.Float("d")) / 2, Length: in.Float("length" + role)}
		if in.Float("alpha"+role) == 0 {
			k.Smoothness = math.Inf(1)
		}
		if !(k.Smoothness > 0 && k.Length > 0 && k.Length <= 1) {
			return experiment.Estimate{}, bignum.Domainf("each alpha must be 0 or above d, and each length from 0 to 1")
		}
		kernels[i] = k
	}
	loss, err := experiment.Torus{
		D: in.Int("d"), M: in.Int("m"), Teacher: kernels[0], Student: kernels[1], Ridge: in.Float("ridge"), Sigma2: in.Float("sigma2"),
	}.Loss(ctx)
	return experiment.Estimate{Value: loss}, err
}
