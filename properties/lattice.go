package properties

func latticeProperties() []Property {
	l, m, d := Real("l", "0.05", "5"), Integer("m", 1, 9), Integer("d", 1, 3)
	student := OneOf("student", "laplace(0.3)", "matern(d + 2.5, l)", "matern(d + 0.01, 2)", "gaussian(0.4)")
	return []Property{
		Equal("lattice.laplace-on-the-circle", "lattice.loss(laplace(l), laplace(l), 1, m)", "1/tanh(1/(l*m)) - l*m", l, m).Costly(5),
		Holds("lattice.teacher-is-the-best-student",
			"lattice.loss(matern(d + gap, l), matern(d + gap, l), d, m) <= lattice.loss(matern(d + gap, l), student, d, m)",
			l, m, d, Real("gap", "0.1", "8"), student).Costly(20),
	}
}
