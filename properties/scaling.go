package properties

func scalingProperties() []Property {
	nu, kappa, share := Real("nu", "1.01", "10"), Real("kappa", "0.01", "30"), Real("share", "0", "1")
	noisy, family := OneOf("noisy", "true", "false"), OneOf("family", "krr", "gf", "cutoff", "optimal")
	return []Property{
		Holds("scaling.rate-is-best", "scaling.loss(family, nu, kappa, noisy, share*nu) <= scaling.rate(family, nu, kappa, noisy)",
			nu, kappa, share, noisy, family),
		Equal("scaling.qualification", "scaling.rate(scaling.family(u -> max(u, 0), u -> max(-order*u, 0)), nu, kappa)",
			"min(kappa, 2*order*nu) / (min(kappa, 2*order*nu) + 1)", nu, kappa, Integer("order", 1, 5)),
	}
}
