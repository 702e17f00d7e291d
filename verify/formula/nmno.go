package formula

import (
	"specverify/asymptotics/nmno"
	"specverify/bignum/num"
)

func nmnoFunctions() []function {
	h, n, sigma2, sp := profileType.arg("h"), realType.arg("n"), realType.arg("sigma2"), newSpectrumArgs()
	return []function{
		{
			name: "nmno.loss", params: params{h, sp.nu, sp.kappa, n, sigma2, sp.spectrum, sp.scale},
			help:    "The loss of the profile h in the naive noisy model, which keeps the n largest population eigenvalues.",
			domain:  "nu > 1, kappa > 0, sigma2 >= 0, an integer n from 1 to 1e1000",
			example: "nmno.loss(krr(0.01), nu=1.5, kappa=1, n=100, sigma2=1)",
			body: realType.from(func(c *call) (num.Number, error) {
				spectrum, err := sp.of(c)
				if err != nil {
					return nil, err
				}
				return nmno.Model{Spectrum: spectrum, N: n.of(c), Sigma2: sigma2.of(c)}.Loss(c.ctx, c.a, h.of(c))
			}),
		},
		{
			name: "nmno.constant", params: params{h, sp.nu, sp.kappa, sigma2, sp.spectrum, sp.scale},
			help: "The C in nmno.loss ~ C n^(-kappa/(kappa+1)), where h acts on lambda n^(nu/(kappa+1)). " +
				"For krr with kappa > 2 nu, put 2 nu in the place of kappa in both powers.",
			domain:  "nu > 1, kappa > 0, sigma2 > 0, a power law; not interpolation, gd or heavyball, nor krr at kappa = 2 nu",
			example: "nmno.constant(gf(1), nu=1.5, kappa=0.5, sigma2=1)",
			body: realType.from(func(c *call) (num.Number, error) {
				spectrum, err := sp.of(c)
				if err != nil {
					return nil, err
				}
				return nmno.Model{Spectrum: spectrum, Sigma2: sigma2.of(c)}.Constant(c.ctx, c.a, h.of(c))
			}),
		},
	}
}
