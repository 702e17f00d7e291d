package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"specverify/verify/formula"
)

// variables name the arguments of a case in its formula. No example of the registry uses them.
var variables = []string{"p", "q", "w"}

// languageCases covers every name of the registry that [cases] leaves out, by a formula here or else by its example.
func languageCases(dir string) []testCase {
	calculus := func(label, text string) testCase {
		return testCase{label: label, formula: text, portable: true, typical: []generator{uniform(1.1, 1.9)}, sets: 2}
	}
	more := []testCase{
		calculus("integral", "integral(t -> exp(-p*t^2)/(1 + t), 0, 1)"),
		calculus("integral, singular", "integral(t -> log(t)^2/(p + t), 0, 1)"),
		calculus("sum", "sum(k -> 1/(k^2 + p), 1, inf)"),
		calculus("root", "root(t -> cos(t) - p*t, 0, 1)"),
		calculus("derivative", "derivative(t -> t^t, p, 3)"),
		varied("circle.loss, n = 1e6", "circle.loss(gf(1e6), nu=1.37, kappa=0.81, n=1e6, sigma2=1)"),
		varied("circle.loss, n = 1e12", "circle.loss(gf(1e6), nu=1.37, kappa=0.81, n=1e12, sigma2=1)"),
		varied("circle.loss, n = 1e100", "circle.loss(gf(1e6), nu=1.37, kappa=0.81, n=1e100, sigma2=1)"),
		varied("continuous", "nmno.loss(gf(100.0), nu=1.5, kappa=0.8, n=1e6, sigma2=1, spectrum=continuous)"),
		varied("discrete", "nmno.loss(gf(100.0), nu=1.5, kappa=0.8, n=1e6, sigma2=1, spectrum=discrete)"),
		varied("circle", "nmno.loss(optimal, nu=1.5, kappa=0.8, n=1e6, sigma2=1, spectrum=circle)"),
		varied("matern", "lattice.loss(matern(3.5, 0.5), gaussian(0.25), d=1, m=8)"),
		varied("laplace", "lattice.constant(laplace(0.5), laplace(0.7), d=2)"),
		varied("true and false", "scaling.rate(krr, nu=1.5, kappa=5, noisy=true) + scaling.rate(krr, nu=1.5, kappa=5, noisy=false)"),
		{label: "file", formula: fmt.Sprintf("nmno.loss(krr(p), n=500, sigma2=1, spectrum=file(%q))", filepath.ToSlash(filepath.Join(dir, spectrumFile))),
			typical: []generator{uniform(0.001, 0.01)}, sets: 2},
	}
	listed := slices.Concat(cases(), more)
	for _, entry := range formula.Reference() {
		calls := func(c testCase) bool { return strings.HasPrefix(c.formula, entry.Name+"(") }
		if entry.Example != "" && !slices.ContainsFunc(listed, calls) {
			more = append(more, varied(entry.Name, entry.Example))
		}
	}
	return more
}

var decimalLiteral = regexp.MustCompile(`\b\d+\.\d+\b`)

// varied makes a case of a formula, whose first decimal fractions are drawn from up to 3% below their values.
func varied(label, text string) testCase {
	c := testCase{label: label, sets: 2}
	c.formula = decimalLiteral.ReplaceAllStringFunc(text, func(literal string) string {
		var value float64
		if _, err := fmt.Sscan(literal, &value); err != nil || len(c.typical) == len(variables) {
			return literal
		}
		c.typical = append(c.typical, uniform(0.97*value, value))
		return variables[len(c.typical)-1]
	})
	return c
}
