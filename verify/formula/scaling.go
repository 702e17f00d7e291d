package formula

import (
	"cmp"
	"slices"

	"specverify/asymptotics/scaling"
	"specverify/bignum"
	"specverify/bignum/num"
)

// scalingFamilies returns the families that a bare name stands for.
func scalingFamilies() map[string]scaling.Family {
	return map[string]scaling.Family{"krr": scaling.KRR, "gf": scaling.GF, "cutoff": scaling.Cutoff, "optimal": scaling.Optimal}
}

// scalingArgs are the arguments that the scaling functions share.
type scalingArgs struct {
	family        arg[scaling.Family]
	nu, kappa, s0 arg[num.Number]
	noisy         arg[bool]
}

// rational returns an argument that must be a fraction.
func rational(p arg[num.Number], c *call) (num.Exact, error) {
	q, ok := p.of(c).(num.Exact)
	if !ok {
		return q, bignum.Undecidedf("%s must be a fraction or a decimal: scales are computed in exact arithmetic", p.name)
	}
	return q, nil
}

func (s scalingArgs) model(c *call) (scaling.Model, error) {
	nu, errNu := rational(s.nu, c)
	kappa, errKappa := rational(s.kappa, c)
	noisy := s.noisy.of(c) || !slices.Contains(c.site.names, s.noisy.name)
	return scaling.Model{Nu: nu, Kappa: kappa, Noisy: noisy}, cmp.Or(errNu, errKappa)
}

// at makes the body of a function of the model at the scale s0, which is the best one if it is left out.
func (s scalingArgs) at(eval func(c *call, m scaling.Model, s0 num.Exact) (num.Number, error)) body {
	return realType.from(func(c *call) (num.Number, error) {
		m, err := s.model(c)
		if err != nil {
			return nil, err
		}
		var s0 num.Exact
		if s.s0.of(c) == nil {
			s0, err = m.BestScale(s.family.of(c))
		} else {
			s0, err = rational(s.s0, c)
		}
		if err != nil {
			return nil, err
		}
		return eval(c, m, s0)
	})
}

// ofLoss makes the body of a function of the loss's scale and localization.
func (s scalingArgs) ofLoss(eval func(c *call, loss scaling.Extremum) (num.Number, error)) body {
	return s.at(func(c *call, m scaling.Model, s0 num.Exact) (num.Number, error) {
		loss, err := m.Loss(s.family.of(c), s0)
		if err != nil {
			return nil, err
		}
		return eval(c, loss)
	})
}

func indicator(holds bool) num.Number {
	if holds {
		return num.Int(1)
	}
	return num.Int(0)
}

func scalingFunctions() []function {
	s := scalingArgs{
		family: familyType.arg("family"), nu: realType.arg("nu"), kappa: realType.arg("kappa"),
		s0: realType.arg("s0").optional(), noisy: booleanType.arg("noisy").or("true"),
	}
	index, scale := countType.arg("index").or("1"), realType.arg("s")
	h, residual, g, depth := functionType.arg("h"), functionType.arg("residual"), functionType.arg("g"), realType.arg("depth")
	const domain = "family krr, gf, cutoff, optimal or scaling.family(...); rational nu > 1, kappa > 0"
	const withScale = domain + "; 0 <= s0 <= nu, the best scale if left out"
	value := s.ofLoss(func(_ *call, loss scaling.Extremum) (num.Number, error) { return loss.Value, nil })
	return []function{
		{
			name: "scaling.rate", params: params{s.family, s.nu, s.kappa, s.noisy}, cost: cheap, body: value,
			help:   "The best exponent of 1/N in the loss that a family reaches: with noise, or on the circle without.",
			domain: domain, example: "scaling.rate(krr, nu=3/2, kappa=5, noisy=true)",
		},
		{
			name: "scaling.best_scale", params: params{s.family, s.nu, s.kappa, s.noisy}, cost: cheap,
			help:   "The greatest s0 at which a ridge, threshold or 1/t of order N^-s0 reaches that rate.",
			domain: domain, example: "scaling.best_scale(gf, nu=3/2, kappa=5)",
			body: s.at(func(_ *call, _ scaling.Model, s0 num.Exact) (num.Number, error) { return s0, nil }),
		},
		{
			name: "scaling.loss", params: params{s.family, s.nu, s.kappa, s.noisy, s.s0}, cost: cheap, body: value,
			help:   "The exponent of 1/N in the loss when the family's parameter has the scale s0.",
			domain: withScale, example: "scaling.loss(krr, nu=3/2, kappa=1, s0=1/2)",
		},
		{
			name: "scaling.localization", params: params{s.family, s.nu, s.kappa, s.noisy, s.s0, index}, cost: cheap,
			help:   "The index-th least scale s such that eigenvalues of order N^-s carry the loss.",
			domain: withScale, example: "scaling.localization(krr, nu=3/2, kappa=5, index=2)",
			body: s.ofLoss(func(c *call, loss scaling.Extremum) (num.Number, error) {
				points, err := loss.Where.Points()
				if i := index.of(c); err == nil && 1 <= i && i <= len(points) {
					return points[i-1], nil
				}
				return nil, cmp.Or(err, bignum.Domainf("index must be from 1 to %d: the loss localizes at %v", len(points), loss.Where))
			}),
		},
		{
			name: "scaling.localization_count", params: params{s.family, s.nu, s.kappa, s.noisy, s.s0}, cost: cheap,
			help:   "The number of scales at which the loss localizes.",
			domain: withScale, example: "scaling.localization_count(krr, nu=3/2, kappa=5)",
			body: s.ofLoss(func(_ *call, loss scaling.Extremum) (num.Number, error) {
				points, err := loss.Where.Points()
				return num.Int(int64(len(points))), err
			}),
		},
		{
			name: "scaling.localizes", params: params{scale, s.family, s.nu, s.kappa, s.noisy, s.s0}, cost: cheap,
			help:   "1 if the loss localizes at the scale s, and otherwise 0. At kappa = 2 nu a whole interval of scales may carry it.",
			domain: withScale, example: "scaling.localizes(1/5, krr, nu=3/2, kappa=3)",
			body: s.ofLoss(func(c *call, loss scaling.Extremum) (num.Number, error) {
				at, err := rational(scale, c)
				return indicator(loss.Where.Contains(at)), err
			}),
		},
		{
			name: "scaling.is_optimal", params: params{s.family, s.nu, s.kappa, s.s0}, cost: cheap,
			help:   "1 if the family at the scale s0 meets the two conditions of Proposition 4 for the noisy rate kappa/(kappa+1), and otherwise 0.",
			domain: withScale, example: "scaling.is_optimal(krr, nu=3/2, kappa=5)",
			body: s.at(func(c *call, m scaling.Model, s0 num.Exact) (num.Number, error) {
				meets, err := m.MeetsOptimalConditions(s.family.of(c), s0)
				return indicator(meets), err
			}),
		},
		{
			name: "scaling.family", params: params{h, residual}, cost: cheap,
			help:    "A family of your own, by the scaling profiles of h and 1 - h as functions of u = s - s0.",
			domain:  "piecewise linear functions, from +, -, rational factors, min, max and abs",
			example: "scaling.rate(scaling.family(u -> max(u, 0), u -> max(-2*u, 0)), nu=3/2, kappa=9)",
			body:    familyType.from(func(c *call) (scaling.Family, error) { return scaling.Custom(h.of(c), residual.of(c)), nil }),
		},
		{
			name: "scaling.integral", params: params{g, depth}, cost: cheap, body: scaleOver(g, depth, scaling.Integral),
			help:   "The scale of the integral from N^-depth to 1 of a function whose scaling profile is g (Proposition 2).",
			domain: "g piecewise linear, rational depth > 0", example: "scaling.integral(s -> 1 - 2*s, 3/2)",
		},
		{
			name: "scaling.sum", params: params{g, s.nu}, cost: cheap, body: scaleOver(g, s.nu, scaling.Sum),
			help:   "The scale of the sum over the N greatest eigenvalues l^-nu of a function whose scaling profile is g (Proposition 5).",
			domain: "g piecewise linear, rational nu > 0", example: "scaling.sum(s -> abs(s - 1), nu=2)",
		},
	}
}

// scaleOver makes the body of a function that takes a scaling profile on the scales from 0 to end.
func scaleOver(g arg[num.Func], end arg[num.Number], scale func(scaling.Function, num.Exact) (scaling.Extremum, error)) body {
	return realType.from(func(c *call) (num.Number, error) {
		to, err := rational(end, c)
		if err != nil {
			return nil, err
		}
		profile, err := scaling.Trace(g.of(c), scaling.Interval{To: to})
		if err != nil {
			return nil, err
		}
		result, err := scale(profile, to)
		return result.Value, err
	})
}
