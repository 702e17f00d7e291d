package properties

func wishartProperties() []Property {
	nu, kappa, sigma2, n := Real("nu", "1.05", "6"), Real("kappa", "0.01", "12"), Real("sigma2", "0", "3"), Magnitude("n", 0, 9)
	u, y, eta := Real("u", "-2", "2"), Magnitude("y", -6, 0), Magnitude("eta", -9, 1)
	a, share, phi := Real("a", "0.01", "1.99"), Real("share", "0.01", "0.99"), Real("phi", "0.001", "3.14")
	kind, small := OneOf("kind", "continuous", "discrete"), Integer("n", 1, 6)
	const (
		r     = "wishart.r(u + i*y, nu, n, kind)"
		x     = "(1/wishart.r(u + i*y, nu, n))"
		ridge = "wishart.eta_eff(eta, nu, n, kind)"
	)
	return []Property{
		Holds("wishart.upper-half-plane", "0 < im("+r+") <= 1/y", u, y, nu, n, kind).Costly(4),
		Equal("wishart.conjugate", "im(wishart.r(u - i*y, nu, n, kind))", "-im("+r+")", u, y, nu, n, kind).Costly(4),
		Equal("wishart.fixed-point", x+" * (fa(-1/nu, "+x+")/(nu*n) - 1)", "u + i*y", u, y, nu, n).Costly(2),
		// The transform of a measure of mass m is m/eta to leading order, and these bounds leave only m = 1.
		Holds("wishart.mass", "1/(1 + y/((nu - 1)*n)) <= re(wishart.r(-1/y, nu, n))/y <= 1", y, nu, n).Costly(2),
		Holds("wishart.effective-ridge-rises", "eta < "+ridge+" < wishart.eta_eff(eta + y, nu, n, kind)", eta, y, nu, n, kind).Costly(4),
		MeanValue("wishart.slopes", "f(n)", nu, Real("n", "2", "40"), OneOf("f", "n -> wishart.left_edge(nu, n)", "n -> wishart.right_edge(nu, n)",
			"n -> wishart.eta_eff(0, nu, n)", "n -> wishart.loss(krr(0.1), nu, 1, n)")).Costly(2),
		MeanValue("wishart.flow-slope", "wishart.loss(gf(t), 1.5, 1, n, 1)", Real("t", "0.5", "20"), Integer("n", 1, 1e6)).Costly(20),
		Encloses("wishart.flow-balls", "wishart.loss(gf(t), 1.5, 1, n, 1)", Real("t", "0.5", "20"), Integer("n", 1, 1e6)).Costly(10),
		Encloses("wishart.effective-ridge-balls", "wishart.eta_eff(eta, nu, n)", eta, nu, n).Costly(4),
		Holds("wishart.edges", "0 < wishart.left_edge(nu, n, kind) < wishart.right_edge(nu, n, kind)", nu, n, kind).Costly(4),
		Equal("wishart.ridge-by-contour", "wishart.loss(x -> x/(x + y), nu, kappa, n, sigma2, kind)",
			"wishart.loss(krr(y), nu, kappa, n, sigma2, kind)", y, nu, kappa, n, sigma2, kind).Costly(25),
		Holds("wishart.optimum", "wishart.loss(optimal, nu, kappa, n, sigma2) <= wishart.loss(h, nu, kappa, n, sigma2)",
			nu, kappa, small, sigma2, y, OneOf("h", "krr(y)", "gf(1/y)", "cutoff(y)", "interpolation")).Costly(25),
		Holds("wishart.optimal-constant", "wishart.constant(optimal, nu, a*nu) <= wishart.constant(h, nu, a*nu)",
			nu, a, y, OneOf("h", "krr(y)", "gf(1/y)", "interpolation")).Costly(20),
		Holds("wishart.lemma3", "sign(share + 1 - nu) <= sign(share + 1 - nu) * wishart.limit_optimal(phi, nu, share)", phi, nu, share),
		Holds("wishart.overlearning", "sign(a*nu + 1 - nu) <= sign(a*nu + 1 - nu) * wishart.exact_optimal(phi, nu, a*nu)", phi, nu, a).Costly(20),
	}
}
