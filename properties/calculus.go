package properties

func calculusProperties() []Property {
	p, q, s := Real("p", "0.01", "6"), Real("q", "0.01", "6"), Real("s", "1.01", "8")
	c, w, y := Real("c", "-2", "2"), Real("w", "0.2", "6"), Magnitude("y", -6, 6)
	m, n := Integer("m", 0, 4), Integer("n", 1, 1e15)
	return []Property{
		Equal("calculus.near-pole", "integral(x -> y/(y^2 + (x - c)^2), -1, 1)", "atan((1 - c)/y) + atan((1 + c)/y)", c, y).Costly(2),
		Equal("calculus.singular-ends", "integral(x -> x^(p - 1) * (1 - x)^(q - 1), 0, 1)", "beta(p, q)", p, q).Costly(5),
		Equal("calculus.logarithmic-end", "integral(x -> x^(p - 1) * (-log(x))^m, 0, 1)", "gamma(m + 1) / p^(m + 1)", p, m).Costly(5),
		Equal("calculus.power-tail", "integral(x -> 1/(y + x^s), 0, inf)", "y^(1/s - 1) / sinc(pi/s)", s, y).Costly(5),
		Equal("calculus.exponential-tail", "integral(x -> x^(p - 1) * exp(-y*x), 0, inf)", "gamma(p) / y^p", p, y).Costly(5),
		Equal("calculus.end-at-pi", "integral(x -> sin(x)^(p - 1), 0, pi)", "beta(p/2, 1/2)", p).Costly(10),
		Equal("calculus.irrational-ends", "integral(x -> (w - (x - c)^2)^(p - 1), c - sqrt(w), c + sqrt(w))", "w^(p - 1/2) * beta(p, 1/2)", c, w, p).Costly(10),
		Equal("calculus.cancelling-end", "integral(x -> (exp(x) - exp(c))/(x - c), c, pi)", "exp(c) * integral(t -> expm1(t)/t, 0, pi - c)", c).Costly(10),
		Equal("calculus.oscillating-tail", "integral(x -> x^(-t) * sin(w*x), 0, inf)", "w^(t - 1) * pi / (2 * gamma(t) * sin(pi*t/2))",
			Real("t", "0.1", "1.9"), w).Costly(10),
		Equal("calculus.long-sum", "sum(k -> (k + p)^-s, 1, n)", "hurwitz(s, p + 1) - hurwitz(s, p + n + 1)", p, s, n).Costly(5),
		Equal("calculus.alternating-sum", "sum(k -> (-1)^k * (k + p)^-s, 0, inf)", "(hurwitz(s, p/2) - hurwitz(s, (p + 1)/2)) / 2^s", p, s).Costly(10),
		Equal("calculus.fourier-series", "sum(k -> cos(w*k)/k^2, 1, inf)", "pi^2/6 - pi*w/2 + w^2/4", w).Costly(10),
		Equal("calculus.root", "root(x -> x^s - y, 0, inf)", "y^(1/s)", s, y),
		Equal("calculus.derivative", "derivative(x -> x^-p, y, order=m)", "(-1)^m * gamma(p + m) / gamma(p) * y^(-p - m)", p, y, m),
		Equal("calculus.argmin", "argmin(x -> x^p + y * x^-q, 0, inf)", "(q*y/p)^(1/(p + q))", Real("p", "0.5", "6"), Real("q", "0.5", "6"), y).Costly(2),
		Holds("calculus.minimum", "minimum(x -> sin(w*x) + cos(x^2)/p, -2, 2) <= sin(w*c) + cos(c^2)/p", w, p, c).Costly(2),
		Equal("calculus.lowest-well", "minimum(x -> (x - c)^2/p - cos(w*(x - c)), -2.5, 2.5)", "-1", w, p, c).Costly(2),
		Equal("calculus.minimum-at-an-end", "minimum(x -> exp(x) - p*x, 0, 1)", "(x -> exp(x) - p*x)(max(0, min(1, log(p))))", p).Costly(2),
		Equal("calculus.argmin-at-an-end", "argmin(x -> exp(x) - p*x, 0.1, 1)", "max(0.1, min(1, log(p)))", p).Costly(2),
		MeanValue("calculus.slopes", "f(p)", Real("p", "0.5", "3"), OneOf("f",
			"p -> integral(x -> x^(p - 1)*exp(-x), 0, inf)", "p -> integral(x -> abs(p - 1)*sqrt(x), 0, p)",
			"p -> sum(k -> 1/(k + p)^2, 1, inf)", "p -> root(x -> x*exp(x) - p, 0, 2)", "p -> minimum(x -> x + p/x, 1, 2)")).Costly(2),
		Encloses("calculus.integral-balls", "integral(x -> exp(c*x)/(p + x), 0, q)", c, p, q).Costly(5),
		// With one ball, met once, no other width hides a radius that is short.
		Encloses("calculus.one-ball", "f(p)", p, OneOf("f", "p -> integral(x -> exp(x), -1, p)", "p -> integral(x -> exp(x), p, 7)",
			"p -> integral(x -> p + abs(x - 1/pi), 0, 1)", "p -> integral(x -> p + 1/(1 + 9*x^2), -1, 1)")),
	}
}
