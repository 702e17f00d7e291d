package properties

func specialProperties() []Property {
	above, below := Real("s", "1.001", "40"), Real("s", "-40", "0.999")
	a, tau := Magnitude("a", -8, 8), Real("tau", "0.001", "0.999")
	x, y, order := Real("x", "0.001", "150"), Real("y", "0.001", "20"), Integer("m", 0, 4)
	return []Property{
		Equal("special.hurwitz-step", "hurwitz(s, a, deriv=m)", "hurwitz(s, a + 1, deriv=m) + (-log(a))^m * a^-s", above, a, order),
		Equal("special.hurwitz-duplication", "hurwitz(s, a) + hurwitz(s, a + 1/2)", "2^s * hurwitz(s, 2*a)", above, a),
		Equal("special.hurwitz-continuation", "hurwitz(s, a) + hurwitz(s, a + 1/2) + 1", "2^s * hurwitz(s, 2*a) + 1", below, a),
		Equal("special.hurwitz-series", "hurwitz(s, y)", "sum(k -> (y + k)^-s, 0, inf)", Real("s", "1.1", "8"), y).Costly(10),
		Equal("special.hurwitz-slope", "derivative(t -> hurwitz(s, t), a, m + 1)", "-s * derivative(t -> hurwitz(s + 1, t), a, m)", above, a, order),
		Equal("special.continuation-slope", "derivative(t -> hurwitz(tau - m, t), y, m)", "(-1)^m * gamma(tau)/gamma(tau - m) * hurwitz(tau, y)",
			tau, y, order),
		Equal("special.symzeta-cosecant", "symzeta(2, tau)", "(pi / sin(pi*tau))^2", tau),
		Equal("special.symzeta-reflection", "(symzeta(1 - s, 1/3) + 1) * (2*pi)^s",
			"2 * gamma(s) * cos(pi*s/2) * (3^(1 - s) - 1) * zeta(s) + (2*pi)^s", above),
		Equal("special.lerch", "exp(hurwitz(0, x, deriv=1)) * sqrt(2*pi)", "gamma(x)", x),
		Equal("special.gamma-reflection", "gamma(tau - m) * gamma(1 + m - tau)", "pi / sin(pi*(tau - m))", tau, Integer("m", 0, 200)),
		Equal("special.digamma-duplication", "2 * digamma(2*x)", "digamma(x) + digamma(x + 1/2) + 2*log(2)", x),
		Equal("special.beta-step", "beta(a, y)", "beta(a + 1, y) + beta(a, y + 1)", a, y),
		Encloses("special.hurwitz-balls", "hurwitz(s, a, deriv=m)", above, a, order),
		Encloses("special.continuation-balls", "hurwitz(s, y)", Real("s", "-8", "0.999"), y),
		MeanValue("special.hurwitz-mean-value", "hurwitz(s, y, deriv=m)", Real("s", "1.1", "8"), y, order),
		Encloses("special.gamma-balls", "gamma(x)", x),
		Encloses("special.digamma-balls", "digamma(x)", x),
		Encloses("special.beta-balls", "beta(x, y)", x, y),
	}
}
