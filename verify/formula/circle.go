package formula

import (
	"specverify/asymptotics/circle"
	"specverify/bignum/num"
)

func circleFunctions() []function {
	h, alpha, tau := profileType.arg("h"), realType.arg("alpha"), realType.arg("tau")
	k, n, nu, kappa := realType.arg("k"), realType.arg("n"), realType.arg("nu"), realType.arg("kappa")
	sigma2, scale := realType.arg("sigma2").or("0"), realType.arg("scale").or("1")
	kernel := func(c *call) circle.Model { return circle.Model{Nu: nu.of(c), N: n.of(c), Scale: scale.of(c)} }
	model := func(c *call) circle.Model {
		m := kernel(c)
		m.Kappa, m.Sigma2 = kappa.of(c), sigma2.of(c)
		return m
	}
	limit := func(c *call) circle.Limit { return circle.Limit{Nu: nu.of(c), Kappa: kappa.of(c)} }
	return []function{
		{
			name: "circle.deformation", params: params{alpha, k, n}, cost: moderate,
			help:   "The sum of (abs(k + m n) + 1)^-alpha over all integers m: a power law as n points see it.",
			domain: "alpha > 1, integers k and n >= 1", example: "circle.deformation(1.5, k=3, n=10)",
			body: realType.from(func(c *call) (num.Number, error) {
				build := func(a num.Arith) circle.Curve { return circle.DeformationCurve(a, alpha.of(c), n.of(c)) }
				if curve, ok := reuseAll(c, build, alpha, n); ok {
					return num.Result(curve(k.of(c)))
				}
				return circle.Deformation(c.a, alpha.of(c), k.of(c), n.of(c))
			}),
		},
		{
			name: "circle.eigenvalue", params: params{k, nu, n, scale}, cost: moderate,
			help:   "The eigenvalue of the kernel matrix K/n at the frequency k.",
			domain: "nu > 1, scale > 0, integers k and n >= 1", example: "circle.eigenvalue(2, nu=1.5, n=4)",
			body: realType.from(func(c *call) (num.Number, error) {
				if curve, ok := reuseAll(c, kernel(c).EigenvalueCurve, nu, n, scale); ok {
					return num.Result(curve(k.of(c)))
				}
				return kernel(c).Eigenvalue(c.a, k.of(c))
			}),
		},
		{
			name: "circle.optimal", params: params{k, nu, kappa, n, sigma2, scale}, cost: moderate,
			help:   "The profile that minimises circle.loss, at the eigenvalue of the frequency k.",
			domain: "as circle.loss, and an integer k", example: "circle.optimal(3, nu=1.5, kappa=1, n=10)",
			body: realType.from(func(c *call) (num.Number, error) {
				if curve, ok := reuseAll(c, model(c).OptimalCurve, nu, kappa, n, sigma2, scale); ok {
					return num.Result(curve(k.of(c)))
				}
				return model(c).Optimal(c.a, k.of(c))
			}),
		},
		{
			name: "circle.limit_optimal", params: params{tau, nu, kappa}, cost: moderate,
			help:   "The limit of the noiseless circle.optimal as n grows, at k/n = tau.",
			domain: "0 < tau < 1, nu > 1, kappa > 0", example: "circle.limit_optimal(0.1, nu=1.5, kappa=1.5)",
			body: realType.from(func(c *call) (num.Number, error) {
				if curve, ok := reuseAll(c, limit(c).OptimalCurve, nu, kappa); ok {
					return num.Result(curve(tau.of(c)))
				}
				return limit(c).Optimal(c.a, tau.of(c))
			}),
		},
		{
			name: "circle.loss", params: params{h, nu, kappa, n, sigma2, scale},
			help:    "The generalization error of the profile h on n equally spaced points of a circle.",
			domain:  "nu > 1, kappa > 0, sigma2 >= 0, scale > 0, an integer n from 1 to 1e1000",
			example: "circle.loss(gf(100), nu=1.5, kappa=1, n=1e6, sigma2=1)",
			body:    realType.from(func(c *call) (num.Number, error) { return model(c).Loss(c.ctx, c.a, h.of(c)) }),
		},
		{
			name: "circle.constant", params: params{h, nu, kappa},
			help:    "The C in the noiseless circle.loss ~ C n^-min(kappa, 2 nu), where h acts on lambda n^nu.",
			domain:  "nu > 1, kappa > 0, kappa != 2 nu; not gd or heavyball",
			example: "circle.constant(optimal, nu=1.5, kappa=0.25)",
			body:    realType.from(func(c *call) (num.Number, error) { return limit(c).Constant(c.ctx, c.a, h.of(c)) }),
		},
	}
}
