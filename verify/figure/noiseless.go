package figure

import (
	"math/big"

	"specverify/verify/plot"
)

// An algorithm is one of the four of Figure 3, which has ν = 1.5.
type algorithm struct {
	name   string
	colour int
	family string // of its profile; empty if it has no parameter to tune
	fixed  string // its profile, where there is nothing to tune
	tuning string // the bracket of the parameter
}

const noiselessNu = "nu=1.5"

func noiselessCircle(b *builder) plot.Figure {
	profiles := plot.Axis{Label: "λ N^{ν}", Min: "0", Max: "50"}
	panels := []plot.Panel{
		{Title: "loss at finite N, κ = 0.1", X: plot.Axis{Label: "N", Log: true}, Y: plot.Axis{Label: "loss", Log: true}},
		{
			Title: "constant in loss ≈ C N^{−κ}", X: plot.Axis{Label: "κ", Min: "0", Max: "3.05"}, Y: plot.Axis{Label: "C", Log: true},
			Marks: []plot.Mark{{X: "0.5", Label: "overlearning, κ = ν − 1"}, {X: "3", Label: "saturation, κ = 2ν"}},
		},
		{Title: "profiles, κ = 0.25", X: profiles, Y: plot.Axis{Label: "h"}},
		{Title: "profiles, κ = 1.5", X: profiles, Y: plot.Axis{Label: "h"}},
	}
	for _, alg := range []algorithm{
		{"interpolation", plot.Grey, "", "interpolation", ""},
		{"optimally stopped GF", plot.Green, "gf", "interpolation", "0.005, 0.5"},
		{"optimally regularized KRR", plot.Vermilion, "krr", "", "-9, 100"},
		{"the optimal algorithm", plot.Blue, "", "optimal", ""},
	} {
		add := func(panel int, name string, style plot.Style, points []plot.Point) {
			s := series(name, style, alg.colour, points)
			s.Unlisted = panel == 0
			panels[panel].Series = append(panels[panel].Series, s)
		}
		style := plot.Line
		if alg.family == "gf" { // it coincides with interpolation past the transition
			style = plot.Dashed
		}
		_, kappas := b.along("kappa=0.1..0.4:0.1,0.5..2.9:0.2")
		add(1, alg.name, style, b.points(kappas, func(kappa *big.Rat) plot.Point {
			return plot.Point{X: exactly(kappa), Y: b.certify(b.compile("circle.constant(h, nu, kappa)", "kappa", alg.lets(b, kappa, "1")), kappa)}
		}))
		small := big.NewRat(1, 10)
		add(0, alg.name+", asymptote", style, b.curve("n", "circle.constant(h, nu, 0.1) * n^-0.1", "n=1,1024", alg.lets(b, small, "1")...))
		add(0, alg.name+", exact", plot.Markers, b.curve("n", "circle.loss(h, nu, 0.1, n)", "n=1..1024:x2", alg.lets(b, small, "n^nu")...))
		for i, kappa := range []*big.Rat{big.NewRat(1, 4), big.NewRat(3, 2)} {
			h := "h(symzeta(nu, tau))"
			if alg.fixed == "optimal" {
				h = "circle.limit_optimal(tau, nu, " + kappa.RatString() + ")"
			}
			add(2+i, alg.name, style, b.curve("symzeta(nu, tau)", h, "tau=0.07..0.5:0.01", alg.lets(b, kappa, "1")...))
		}
	}
	return plot.Figure{Panels: panels, Columns: 2, Width: 3.6, Height: 2.7}
}

// lets defines nu, and the profile h that is best at kappa, acting on eigenvalues times unit.
func (alg algorithm) lets(b *builder, kappa *big.Rat, unit string) []string {
	h := alg.fixed
	if overlearns := kappa.Cmp(big.NewRat(1, 2)) >= 0; alg.family == "krr" || alg.family == "gf" && !overlearns {
		best := b.certify(b.compile("argmin(p -> circle.constant("+alg.family+"(p), nu, kappa), "+alg.tuning+")", "kappa", []string{noiselessNu}), kappa)
		h = alg.family + "(" + string(best) + map[string]string{"krr": " / ", "gf": " * "}[alg.family] + unit + ")"
	}
	return []string{noiselessNu, "h=" + h}
}
