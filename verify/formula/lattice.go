package formula

import (
	"specverify/asymptotics"
	"specverify/asymptotics/lattice"
	"specverify/bignum/num"
)

func latticeFunctions() []function {
	type kernel = asymptotics.Kernel
	teacher, student, d := kernelType.arg("teacher"), kernelType.arg("student"), countType.arg("d")
	m, ridge, sigma2 := countType.arg("m"), realType.arg("ridge").or("0"), realType.arg("sigma2").or("0")
	alpha, length := realType.arg("alpha"), realType.arg("length")
	model := func(c *call) lattice.Model {
		return lattice.Model{Teacher: teacher.of(c), Student: student.of(c), D: d.of(c)}
	}
	const asymptotic = "d >= 1; not two Gaussian kernels"
	return []function{
		{
			name: "lattice.loss", params: params{teacher, student, d, m, ridge, sigma2}, cost: moderate,
			help:   "The mean squared error of a student on a Gaussian field, sampled on a grid of m^d points of the torus.",
			domain: "d from 1 to 4, m >= 1, ridge >= 0, sigma2 >= 0", example: "lattice.loss(laplace(0.5), laplace(0.5), d=2, m=8)",
			body: realType.from(func(c *call) (num.Number, error) {
				return model(c).Loss(c.ctx, c.a, lattice.Sample{M: int64(m.of(c)), Ridge: ridge.of(c), Sigma2: sigma2.of(c)})
			}),
		},
		{
			name: "lattice.exponent", params: params{teacher, student, d}, cost: cheap,
			help:   "The exponent beta in loss ~ C n^-beta log(n)^k, where n = m^d.",
			domain: asymptotic, example: "lattice.exponent(gaussian(0.5), laplace(0.5), d=3)",
			body: realType.from(func(c *call) (num.Number, error) { return model(c).Exponent(c.a) }),
		},
		{
			name: "lattice.log_power", params: params{teacher, student, d}, cost: cheap,
			help:   "The power k in that law: 1 if the teacher's alpha - d is twice the student's alpha, and otherwise 0.",
			domain: asymptotic, example: "lattice.log_power(matern(5, 0.5), laplace(0.5), d=1)",
			body: realType.from(func(c *call) (num.Number, error) { return model(c).LogPower(c.a) }),
		},
		{
			name: "lattice.constant", params: params{teacher, student, d},
			help:   "The constant C in that law.",
			domain: "d from 1 to 4; not two Gaussian kernels", example: "lattice.constant(gaussian(0.5), laplace(0.5), d=2)",
			body: realType.from(func(c *call) (num.Number, error) { return model(c).Constant(c.ctx, c.a) }),
		},
		{
			name: "matern", params: params{alpha, length}, cost: cheap, domain: "alpha > d, length > 0",
			help: "The Matérn kernel whose Fourier transform falls like frequency^-alpha.",
			body: kernelType.from(func(c *call) (kernel, error) {
				return asymptotics.Matern{Alpha: alpha.of(c), Length: length.of(c)}, nil
			}),
		},
		{
			name: "laplace", params: params{length}, cost: cheap, domain: "length > 0",
			help: "The kernel exp(-r/length), which is matern with alpha = d + 1.",
			body: kernelType.from(func(c *call) (kernel, error) { return asymptotics.Laplace{Length: length.of(c)}, nil }),
		},
		{
			name: "gaussian", params: params{length}, cost: cheap, domain: "length > 0",
			help: "The kernel exp(-(r/length)^2).",
			body: kernelType.from(func(c *call) (kernel, error) { return asymptotics.Gaussian{Length: length.of(c)}, nil }),
		},
	}
}
