package ledger

import (
	"context"
	"errors"
	"math"
	"math/cmplx"

	"specverify/asymptotics"
	"specverify/asymptotics/wishart"
	"specverify/bignum/num"
	"specverify/bignum/special"
	"specverify/verify"
	"specverify/verify/experiment"
)

func wishartRoutes() []verify.Route {
	return []verify.Route{{
		Name: "wishart.double-integral",
		Method: "The single and the double integral of (8), (15) and (16) over the support, by the trapezoid rule in float64. " +
			"The profile is a gradient flow if t > 0, and else the ridge eta.",
		Params: []string{"nu", "kappa", "n", "sigma2", "eta", "t"},
		Run:    estimator(doubleIntegral).observe,
	}}
}

// A supportNode holds boundary values at λ + i0, g = h/λ, and the weight dλ/π.
type supportNode struct {
	lambda, g, weight float64
	x, u, v           complex128
}

func doubleIntegral(ctx context.Context, in verify.Input) (experiment.Estimate, error) {
	const nodes = 200
	grid, err := supportNodes(ctx, in, nodes)
	if err != nil {
		return experiment.Estimate{}, err
	}
	// Even and odd nodes are two rules, so the double sum never meets its diagonal.
	twice := 1 / in.Float("kappa")
	for i, p := range grid {
		square := math.Pow(cmplx.Abs(p.x), 2)*imag(p.v) - in.Float("sigma2")*imag(p.x)
		twice += (square*p.g - 2*imag(p.u)) * p.g * p.weight
		for j := 1 - i%2; j < len(grid); j += 2 {
			q := grid[j]
			twice += 2 * p.g * p.weight * q.g * q.weight * (imag(q.u)*imag(p.x) - imag(p.u)*imag(q.x)) / (p.lambda - q.lambda)
		}
	}
	return experiment.Estimate{Value: twice / 2}, nil
}

// supportNodes spaces nodes evenly in s, where log λ runs between the edges like sin²(s/2). The integrands are then smooth and periodic.
func supportNodes(ctx context.Context, in verify.Input, count int) ([]supportNode, error) {
	a, nu, kappa := num.At(64), num.FromRat(in.Args["nu"]), num.FromRat(in.Args["kappa"])
	model := wishart.Model{Spectrum: asymptotics.Continuous{Nu: nu, Kappa: kappa}, N: num.FromRat(in.Args["n"])}
	var profile asymptotics.Profile = asymptotics.KRR{Eta: num.FromRat(in.Args["eta"])}
	if in.Float("t") > 0 {
		profile = asymptotics.GF{Time: num.FromRat(in.Args["t"])}
	}
	lo, loErr := model.LeftEdge(ctx, a)
	hi, hiErr := model.RightEdge(ctx, a)
	if err := errors.Join(loErr, hiErr); err != nil {
		return nil, err
	}
	span := a.Log(a.Quo(hi, lo))
	var grid []supportNode
	for i := 1; i < count; i++ {
		s := a.Mul(a.Pi(), num.Ratio(int64(i), int64(count)))
		lambda := a.Mul(lo, a.Exp(a.Mul(span, a.Sqr(a.Sin(a.Scale(s, -1))))))
		r, err := model.R(ctx, a, lambda)
		if err != nil {
			return nil, err
		}
		h, _ := profile.At(a, lambda)
		x := a.Inv(r)
		transform := func(exponent num.Number) complex128 {
			return a.Complex(a.Quo(special.Fa(a, exponent, x), nu)).Complex128()
		}
		grid = append(grid, supportNode{
			lambda: a.Ball(lambda).Float64(), g: a.Ball(a.Quo(h, lambda)).Float64(),
			weight: a.Ball(a.Product(lambda, span, a.Sin(s))).Float64() / float64(2*count),
			x:      a.Complex(x).Complex128(), u: transform(kappa.Quo(nu)), v: transform(kappa.Sub(nu).Quo(nu)),
		})
	}
	return grid, nil
}
