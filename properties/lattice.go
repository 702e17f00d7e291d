package properties

import "fmt"

func latticeProperties() []Property {
	l, m, d := Real("l", "0.05", "5"), Integer("m", 1, 9), Integer("d", 1, 3)
	student := OneOf("student", "laplace(0.3)", "matern(d + 2.5, l)", "matern(d + 0.01, 2)", "gaussian(0.4)")
	// The Fourier coefficients of two Laplace kernels on the circle, and their sums over the class of q.
	const t, s = "(2*l/(1 + (2*pi*l*(q + m*j))^2))", "(1/(1 + (pi*(q + m*j))^2))"
	class := func(f string) string { return "sum(j -> " + f + ", -inf, inf)" }
	byClasses := fmt.Sprintf("sum(q -> %[1]s - 2*%[2]s/(%[3]s + eta) + (%[1]s + sigma2/m)*%[4]s/(%[3]s + eta)^2, 0, m - 1)",
		class(t), class(t+"*"+s), class(s), class(s+"^2"))
	return []Property{
		Equal("lattice.laplace-on-the-circle", "lattice.loss(laplace(l), laplace(l), 1, m)", "1/tanh(1/(l*m)) - l*m", l, m).Costly(5),
		Equal("lattice.by-classes", "lattice.loss(laplace(l), laplace(1/2), 1, m, eta, sigma2)", byClasses,
			l, Integer("m", 1, 3), Real("eta", "0.01", "1"), Real("sigma2", "0.01", "3")).Costly(20),
		// A student who learns nothing loses the teacher's variance, a sum over translates.
		Holds("lattice.variance", "abs(lattice.loss(laplace(l), laplace(1), 2, m, 1e40) - sum(j -> sum(k -> exp(-sqrt(j^2 + k^2)/l), -20, 20), -20, 20)) < 1e-20",
			Real("l", "0.1", "0.3"), m).Costly(10),
		Holds("lattice.gaussian-variance", "abs(lattice.loss(gaussian(l), laplace(1), d, m, 1e40) - sum(j -> exp(-(j/l)^2), -20, 20)^d) < 1e-20",
			Real("l", "0.1", "1"), d, Integer("m", 1, 4)).Costly(4),
		Holds("lattice.constant", "abs(lattice.loss(matern(alpha, l), laplace(1), 1, 300) * 300^4 / lattice.constant(matern(alpha, l), laplace(1), 1) - 1) < 0.001",
			Real("alpha", "7", "12"), Real("l", "0.5", "2")).Costly(20),
		Holds("lattice.teacher-is-the-best-student",
			"lattice.loss(matern(d + gap, l), matern(d + gap, l), d, m) <= lattice.loss(matern(d + gap, l), student, d, m)",
			l, m, d, Real("gap", "0.1", "8"), student).Costly(20),
	}
}
