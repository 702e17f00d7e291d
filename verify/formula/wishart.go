package formula

import (
	"context"

	"specverify/asymptotics"
	"specverify/asymptotics/wishart"
	"specverify/bignum/num"
)

func wishartFunctions() []function {
	sp, h := newSpectrumArgs(), profileType.arg("h")
	n, sigma2 := realType.arg("n"), realType.arg("sigma2").or("0")
	z, eta, lambda := complexType.arg("z"), realType.arg("eta"), realType.arg("lambda")
	onModel := func(f func(m wishart.Model, c *call) (num.Number, error)) func(*call) (num.Number, error) {
		return func(c *call) (num.Number, error) {
			spectrum, err := sp.of(c)
			if err != nil {
				return nil, err
			}
			return f(wishart.Model{Spectrum: spectrum, N: n.of(c), Sigma2: sigma2.of(c)}, c)
		}
	}
	type method = func(wishart.Model, context.Context, num.Arith, num.Number) (num.Number, error)
	at := func(f method, x arg[num.Number]) func(*call) (num.Number, error) {
		return onModel(func(m wishart.Model, c *call) (num.Number, error) { return f(m, c.ctx, c.a, x.of(c)) })
	}
	functional := func(f func(wishart.Model, context.Context, num.Arith, asymptotics.Profile) (num.Number, error)) func(*call) (num.Number, error) {
		return onModel(func(m wishart.Model, c *call) (num.Number, error) { return f(m, c.ctx, c.a, h.of(c)) })
	}
	const (
		kernel = "nu > 1, n > 0; spectrum continuous, discrete or file(...)"
		model  = "nu > 1, kappa > 0, n > 0, sigma2 >= 0; spectrum continuous, discrete or file(...)"
	)
	return append([]function{
		{
			name: "wishart.r", params: params{z, sp.nu, n, sp.spectrum}, cost: moderate,
			help:   "The Stieltjes transform of the spectrum of the kernel matrix K/n. A real z means z + i0.",
			domain: kernel, example: "wishart.r(0.3 + 0.2*i, nu=1.5, n=10)",
			body: complexType.from(at(wishart.Model.R, z)),
		},
		{
			name: "wishart.eta_eff", params: params{eta, sp.nu, n, sp.spectrum}, cost: moderate,
			help:   "The effective ridge 1/r(-eta).",
			domain: "eta > -left_edge; " + kernel, example: "wishart.eta_eff(0, nu=1.5, n=10)",
			body: realType.from(at(wishart.Model.EffectiveRidge, eta)),
		},
		{
			name: "wishart.density", params: params{lambda, sp.nu, n, sp.spectrum}, cost: moderate,
			help:   "The density of the eigenvalues of K/n, which is im(r)/pi.",
			domain: kernel, example: "wishart.density(0.1, nu=1.5, n=10)",
			body: realType.from(at(wishart.Model.Density, lambda)),
		},
		{
			name: "wishart.left_edge", params: params{sp.nu, n, sp.spectrum}, cost: moderate,
			help:   "The least positive point of the support of wishart.density.",
			domain: kernel, example: "wishart.left_edge(nu=1.5, n=10)",
			body: realType.from(onModel(func(m wishart.Model, c *call) (num.Number, error) { return m.LeftEdge(c.ctx, c.a) })),
		},
		{
			name: "wishart.right_edge", params: params{sp.nu, n, sp.spectrum}, cost: moderate,
			help:   "The greatest point of the support of wishart.density.",
			domain: kernel, example: "wishart.right_edge(nu=1.5, n=10)",
			body: realType.from(onModel(func(m wishart.Model, c *call) (num.Number, error) { return m.RightEdge(c.ctx, c.a) })),
		},
		{
			name: "wishart.loss", params: params{h, sp.nu, sp.kappa, n, sigma2, sp.spectrum},
			help:   "The generalization error of the profile h: the whole loss functional, its off-diagonal part included.",
			domain: model + "; h without a pole on the support", example: "wishart.loss(gf(20), nu=1.5, kappa=0.75, n=10, sigma2=0.1)",
			body: realType.from(functional(wishart.Model.Loss)),
		},
		{
			name: "wishart.diagonal_loss", params: params{h, sp.nu, sp.kappa, n, sigma2, sp.spectrum},
			help:   "wishart.loss without its off-diagonal part, as the paper uses it from (240) on. It can be negative.",
			domain: model, example: "wishart.diagonal_loss(interpolation, nu=1.5, kappa=2.2, n=10)",
			body: realType.from(functional(wishart.Model.DiagonalLoss)),
		},
		{
			name: "wishart.optimal", params: params{lambda, sp.nu, sp.kappa, n, sigma2, sp.spectrum},
			help:   "The profile that minimises wishart.loss, at the eigenvalue lambda.",
			domain: "lambda inside the support; " + model, example: "wishart.optimal(0.1, nu=1.5, kappa=0.75, n=10, sigma2=0.1)",
			body: realType.from(at(wishart.Model.Optimal, lambda)),
		},
	}, wishartLimitFunctions()...)
}

func wishartLimitFunctions() []function {
	h, phi, nu, kappa := profileType.arg("h"), realType.arg("phi"), realType.arg("nu"), realType.arg("kappa")
	limit := func(c *call) wishart.Limit { return wishart.Limit{Nu: nu.of(c), Kappa: kappa.of(c)} }
	return []function{
		{
			name: "wishart.limit_eigenvalue", params: params{phi, nu}, cost: moderate,
			help:   "The limit of n^nu times the eigenvalue at which r has the phase phi.",
			domain: "0 <= phi < pi, nu > 1", example: "wishart.limit_eigenvalue(1, nu=1.5)",
			body: realType.from(func(c *call) (num.Number, error) {
				return wishart.Limit{Nu: nu.of(c)}.Eigenvalue(c.a, phi.of(c))
			}),
		},
		{
			name: "wishart.limit_optimal", params: params{phi, nu, kappa}, cost: moderate,
			help:   "The paper's profile (262) at the phase phi. It minimises wishart.diagonal_constant.",
			domain: "0 <= phi < pi, nu > 1, 0 < kappa < nu", example: "wishart.limit_optimal(1.5, nu=1.5, kappa=0.25)",
			body: realType.from(func(c *call) (num.Number, error) { return limit(c).DiagonalOptimal(c.a, phi.of(c)) }),
		},
		{
			name: "wishart.constant", params: params{h, nu, kappa},
			help:   "The limit of n^kappa times the noiseless wishart.loss, where h acts on n^nu times the eigenvalue.",
			domain: "nu > 1, 0 < kappa < 2 nu; h tends to 1", example: "wishart.constant(gf(1), nu=1.5, kappa=0.75)",
			body: realType.from(func(c *call) (num.Number, error) { return limit(c).Constant(c.ctx, c.a, h.of(c)) }),
		},
		{
			name: "wishart.exact_optimal", params: params{phi, nu, kappa},
			help:   "The profile that minimises wishart.constant, at the phase phi.",
			domain: "0 < phi < pi, nu > 1, 0 < kappa < 2 nu", example: "wishart.exact_optimal(1.5, nu=1.5, kappa=0.25)",
			body: realType.from(func(c *call) (num.Number, error) { return limit(c).Optimal(c.ctx, c.a, phi.of(c)) }),
		},
		{
			name: "wishart.diagonal_constant", params: params{h, nu, kappa},
			help:   "The paper's constant (263), with the target's mass below the left edge added: the limit of n^kappa times wishart.diagonal_loss.",
			domain: "nu > 1, 0 < kappa < 1; h tends to 1", example: "wishart.diagonal_constant(interpolation, nu=2, kappa=0.25)",
			body: realType.from(func(c *call) (num.Number, error) { return limit(c).DiagonalConstant(c.ctx, c.a, h.of(c)) }),
		},
	}
}
