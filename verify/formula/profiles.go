package formula

import "specverify/asymptotics"

func profileFunctions() []function {
	type profile = asymptotics.Profile
	eta, t, threshold := realType.arg("eta"), realType.arg("t"), realType.arg("threshold")
	rate, momentum, steps := realType.arg("rate"), realType.arg("momentum"), integerType.arg("steps")
	g := functionType.arg("g")
	validated := func(build func(c *call) profile) body {
		return profileType.from(func(c *call) (profile, error) {
			h := build(c)
			if c.symbolic { // a symbol has no sign, and the result need only be right where it is defined
				return h, nil
			}
			return h, h.Validate(c.a)
		})
	}
	return []function{
		{
			name: "krr", params: params{eta}, cost: cheap,
			help: "Kernel ridge regression: h(λ) = λ/(λ + eta).", domain: "any eta, so long as -eta is no eigenvalue", example: "krr(0.1)(0.3)",
			body: validated(func(c *call) profile { return asymptotics.KRR{Eta: eta.of(c)} }),
		},
		{
			name: "gf", params: params{t}, cost: cheap,
			help: "Gradient flow stopped at time t: h(λ) = 1 - exp(-t λ).", domain: "t >= 0", example: "gf(10)(0.3)",
			body: validated(func(c *call) profile { return asymptotics.GF{Time: t.of(c)} }),
		},
		{
			name: "gd", params: params{rate, steps}, cost: cheap,
			help: "Gradient descent: h(λ) = 1 - (1 - rate λ)^steps.", domain: "steps >= 0", example: "gd(0.5, 20)(0.3)",
			body: validated(func(c *call) profile { return asymptotics.GD{Rate: rate.of(c), Steps: steps.of(c)} }),
		},
		{
			name: "heavyball", params: params{rate, momentum, steps}, cost: moderate,
			help: "Gradient descent with momentum, started at rest.", domain: "steps >= 0", example: "heavyball(0.5, 0.9, 20)(0.3)",
			body: validated(func(c *call) profile {
				return asymptotics.HeavyBall{Rate: rate.of(c), Momentum: momentum.of(c), Steps: steps.of(c)}
			}),
		},
		{
			name: "cutoff", params: params{threshold}, cost: cheap,
			help: "Spectral cutoff: h(λ) is 1 where λ >= threshold, and 0 below.", example: "cutoff(0.3)(0.3)",
			body: validated(func(c *call) profile { return asymptotics.Cutoff{Threshold: threshold.of(c)} }),
		},
		{
			name: "flowpair", params: params{g},
			help:   "Where a gradient flow ends if it follows the gradients of another with the factor 1 + g(t): h(λ) = λ ∫ (1 + g(t)) exp(-λ t) dt.",
			domain: "λ > 0, and the integral from 0 to inf converges", example: "flowpair(t -> exp(-0.1*t) - 1)(0.3)",
			body: profileType.from(func(c *call) (profile, error) { return asymptotics.FlowPair(c.ctx, g.of(c)), nil }),
		},
		{
			name: "interpolation", cost: cheap, help: "The exact fit of the data: h = 1.", example: "interpolation(0.3)",
			body: profileType.always(asymptotics.Interpolation{}),
		},
		{
			name: "optimal", cost: cheap, help: "The profile that minimises the loss or the constant that receives it.",
			body: profileType.always(asymptotics.Optimal{}),
		},
	}
}
