package properties

func scalingProperties() []Property {
	nu, kappa, share := Real("nu", "1.01", "10"), Real("kappa", "0.01", "30"), Real("share", "0", "1")
	noisy, family := OneOf("noisy", "true", "false"), OneOf("family", "krr", "gf", "cutoff", "optimal")
	return []Property{
		Holds("scaling.rate-is-best", "scaling.loss(family, nu, kappa, noisy, share*nu) <= scaling.rate(family, nu, kappa, noisy)",
			nu, kappa, share, noisy, family),
		Equal("scaling.qualification", "scaling.rate(scaling.family(u -> max(u, 0), u -> max(-order*u, 0)), nu, kappa)",
			"min(kappa, 2*order*nu) / (min(kappa, 2*order*nu) + 1)", nu, kappa, Integer("order", 1, 5)),
		Equal("scaling.power-tails", "scaling.loss(scaling.family(u -> max(rise*u, 0), u -> max(-fall*u, 0)), nu, kappa, true, share*nu)",
			"min(share * min(kappa, 2*fall*nu), (1 - share) * min(1, 2*rise*nu))", nu, kappa, share, Real("rise", "0.01", "1"), Real("fall", "0.01", "5")),
		Equal("scaling.unsaturated-rate", "scaling.rate(family, nu, kappa)", "kappa/(kappa + 1)", nu, kappa, OneOf("family", "gf", "cutoff", "optimal")),
		Equal("scaling.noiseless-rate", "scaling.rate(family, nu, kappa, false)", "min(kappa, 2*nu)", nu, kappa, family),
	}
}
