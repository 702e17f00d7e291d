package figure

import (
	"cmp"
	"fmt"
	"math/big"

	"specverify/verify/plot"
)

// An algorithm is one of the four of Figure 3, which has ν = 1.5.
type algorithm struct {
	name    string
	style   plot.Style
	colour  int
	profile string // for eigenvalues in units of 1/unit; %s stands for the tuned parameter
	bracket string // of that parameter; empty if there is none
	tunedTo string // the κ at which it is tuned; at the others the algorithm interpolates
}

const (
	noiselessNu  = "nu=1.5"
	underlearned = "kappa=0.1,0.15,0.25,0.35"
	tunedKappas  = underlearned + ",0.75..2.5:0.25,2.65,2.8,2.9" // at κ = ν - 1 interpolation is optimal
	allKappas    = underlearned + ",0.5..2.5:0.25,2.65,2.8,2.9"
)

func noiselessCircle(b *builder) plot.Figure {
	eigenvalues := plot.Axis{Label: "λ N^{ν}", Min: "0", Max: "50"}
	panels := []plot.Panel{
		{Title: "loss (points) and asymptote, κ = 0.1", X: plot.Axis{Label: "N", Log: true}, Y: plot.Axis{Label: "loss", Log: true}},
		{
			Title: "constant in loss ≈ C N^{−κ}", X: plot.Axis{Label: "κ", Min: "0", Max: "3.25"}, Y: plot.Axis{Label: "C", Log: true},
			Marks: []plot.Mark{{X: "0.5", Label: "overlearning, κ = ν − 1"}, {X: "3", Label: "saturation, κ = 2ν"}},
		},
		{Title: "profiles, κ = 0.25", X: eigenvalues, Y: plot.Axis{Label: "h"}},
		{Title: "profiles, κ = 1.5", X: eigenvalues, Y: plot.Axis{Label: "h"}},
	}
	for _, alg := range []algorithm{
		{"interpolation", plot.Line, plot.Grey, "interpolation", "", ""},
		{"the optimal algorithm", plot.Line, plot.Blue, "optimal", "", ""},
		{"optimally regularized KRR", plot.Dashed, plot.Vermilion, "krr(%s / unit)", "-9, 60", tunedKappas},
		{"optimally stopped GF", plot.Dotted, plot.Green, "gf(%s * unit)", "0.005, 0.5", underlearned}, // from κ = ν - 1 on, never stopping is best
	} {
		for i, group := range alg.series(b) {
			panels[i].Series = append(panels[i].Series, group...)
		}
	}
	return plot.Figure{Panels: panels, Columns: 2, Width: 3.6, Height: 2.7}
}

// series returns those of each panel.
func (alg algorithm) series(b *builder) [4][]plot.Series {
	best := alg.tune(b)
	lets := func(kappa plot.Number, unit string) []string {
		return []string{noiselessNu, "unit=" + unit, "h=" + best(kappa)}
	}
	_, kappas := b.along(allKappas)
	constants := b.points(kappas, func(kappa *big.Rat) plot.Point {
		return plot.Point{X: exactly(kappa), Y: b.certify(b.compile("circle.constant(h, nu, kappa)", "kappa", lets(exactly(kappa), "1")), kappa)}
	})
	line := func(points []plot.Point) []plot.Series {
		return []plot.Series{series(alg.name, alg.style, alg.colour, points)}
	}
	profile := func(kappa plot.Number) []plot.Series {
		h := "h(symzeta(nu, tau))"
		if alg.profile == "optimal" {
			h = fmt.Sprintf("circle.limit_optimal(tau, nu, %s)", kappa)
		}
		return line(b.curve("symzeta(nu, tau)", h, "tau=0.07..0.5:0.01", lets(kappa, "1")...))
	}
	return [4][]plot.Series{{
		unlisted(series(alg.name+", asymptote", alg.style, alg.colour, b.curve("n", "circle.constant(h, nu, 0.1) * n^-0.1", "n=1,1024", lets("0.1", "1")...))),
		unlisted(series(alg.name+", exact", plot.Markers, alg.colour, b.curve("n", "circle.loss(h, nu, 0.1, n)", "n=1..1024:x2", lets("0.1", "n^nu")...))),
	}, line(constants), profile("0.25"), profile("1.5")}
}

// tune returns the algorithm's best profile as a function of κ.
func (alg algorithm) tune(b *builder) func(kappa plot.Number) string {
	if alg.bracket == "" {
		return func(plot.Number) string { return alg.profile }
	}
	argmin := fmt.Sprintf("argmin(p -> circle.constant(%s, nu, kappa), %s)", fmt.Sprintf(alg.profile, "p"), alg.bracket)
	best := map[plot.Number]string{}
	for _, p := range b.curve("kappa", argmin, alg.tunedTo, noiselessNu, "unit=1") {
		best[p.X] = fmt.Sprintf(alg.profile, p.Y)
	}
	return func(kappa plot.Number) string { return cmp.Or(best[kappa], "interpolation") }
}
