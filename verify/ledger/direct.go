package ledger

import (
	"context"
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/verify"
	"specverify/verify/direct"
)

// directRoutes pairs each explicit matrix problem with each way to train it.
func directRoutes() []verify.Route {
	type training struct {
		name, method string
		params       []string
		algorithm    func(verify.Input) direct.Algorithm
	}
	var routes []verify.Route
	for _, t := range []training{
		{"ridge", "solving the ridge equations", []string{"eta"}, func(in verify.Input) direct.Algorithm {
			return direct.Ridge{Eta: in.Args["eta"]}
		}},
		{"descent", "gradient steps with momentum", []string{"rate", "momentum", "steps"}, func(in verify.Input) direct.Algorithm {
			return direct.Descent{Rate: in.Args["rate"], Momentum: in.Args["momentum"], Steps: in.Int("steps")}
		}},
	} {
		routes = append(routes, verify.Route{
			Name: "circle.matrix-" + t.name,
			Method: "The kernel's Fourier series is summed by quadrature into explicit matrices, the model is trained by " +
				t.method + ", and its loss is a trace, all on ALTree/bigfloat.",
			Params: slices.Concat([]string{"nu", "kappa", "n", "sigma2"}, t.params),
			Run: func(ctx context.Context, in verify.Input) (verify.Observation, error) {
				model := direct.Circle{Nu: in.Args["nu"], Kappa: in.Args["kappa"], Sigma2: in.Args["sigma2"], N: in.Int("n")}
				return observeDirectly(in, func(prec uint) (*big.Float, error) { return model.Loss(ctx, t.algorithm(in), prec) })
			},
		}, verify.Route{
			Name: "profile.fit-" + t.name,
			Method: "A linear model whose kernel is min(x, x') is trained on the points 1..n by " + t.method +
				", in math/big. The number is its prediction at the point row when the only label is a 1 at the point column.",
			Params: slices.Concat([]string{"n", "row", "column"}, t.params),
			Run: func(_ context.Context, in verify.Input) (verify.Observation, error) {
				return observeDirectly(in, func(prec uint) (*big.Float, error) { return brownianEntry(in, t.algorithm(in), prec) })
			},
		})
	}
	return routes
}

// observeDirectly keeps a computation to a size that ends soon, and gives it guard bits.
func observeDirectly(in verify.Input, compute func(prec uint) (*big.Float, error)) (verify.Observation, error) {
	const guardBits = 64
	for _, limit := range []struct {
		name string
		most int
	}{{"n", 32}, {"row", in.Int("n")}, {"column", in.Int("n")}, {"steps", 1000}} {
		if x := in.Args[limit.name]; x != nil && (!x.IsInt() || x.Sign() < 0 || in.Float(limit.name) > float64(limit.most)) {
			return verify.Observation{}, bignum.Domainf("%s must be a whole number up to %d", limit.name, limit.most)
		}
	}
	value, err := compute(uint(in.Digits*10/3 + guardBits))
	return verify.Observation{Value: value}, err
}

func brownianEntry(in verify.Input, algorithm direct.Algorithm, prec uint) (*big.Float, error) {
	row, column := in.Int("row"), in.Int("column")
	if row < 1 || column < 1 {
		return nil, bignum.Domainf("row and column count from 1")
	}
	fit, err := direct.BrownianFit(algorithm, in.Int("n"), prec)
	if err != nil {
		return nil, err
	}
	return fit[row-1][column-1], nil
}
