package figure

import (
	"fmt"
	"math"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/verify/experiment"
	"specverify/verify/plot"
)

// A noisyCase is a panel of Figure 1, which has ν = 1.5 and σ² = 1.
type noisyCase struct {
	title  string
	kappa  float64
	family string  // krr or gf
	power  float64 // the family's parameter is N^power
}

const noisyNu = 1.5

func noisyModels(b *builder) plot.Figure {
	figure := plot.Figure{Columns: 2, Width: 3.6, Height: 2.7}
	for _, c := range []noisyCase{
		{"κ = 0.5, KRR with η = N^{−ν/(κ+1)}", 0.5, "krr", -noisyNu / (0.5 + 1)},
		{"κ = 0.5, GF with t = N^{ν/(κ+1)}", 0.5, "gf", noisyNu / (0.5 + 1)},
		{"κ = 5, KRR with η = N^{−ν/(2ν+1)} (saturated)", 5, "krr", -noisyNu / (2*noisyNu + 1)},
		{"κ = 5, GF with t = N^{ν/(κ+1)}", 5, "gf", noisyNu / (5 + 1)},
	} {
		figure.Panels = append(figure.Panels, c.panel(b))
	}
	return figure
}

func (c noisyCase) panel(b *builder) plot.Panel {
	const sizes = "n=4..1048576:x2"
	curve := func(y, along string) []plot.Point {
		return b.curve("n", y, along, fmt.Sprint("nu=", noisyNu), fmt.Sprint("kappa=", c.kappa),
			fmt.Sprintf("h=%s(n^%g)", c.family, c.power), "unit="+c.family+"(1)", "decay=n^-scaling.rate("+c.family+", nu, kappa)")
	}
	return plot.Panel{
		Title: c.title, X: plot.Axis{Label: "N", Log: true}, Y: plot.Axis{Label: "loss", Log: true},
		Series: []plot.Series{
			series("NMNO, discrete spectrum", plot.Line, plot.Blue, curve("nmno.loss(h, nu, kappa, n, 1, discrete)", sizes)),
			series("its asymptote", plot.Dashed, plot.Blue, curve("nmno.constant(unit, nu, kappa, 1, discrete) * decay", "n=4,1048576")),
			series("NMNO, circle", plot.Line, plot.Vermilion, curve("nmno.loss(h, nu, kappa, n, 1, circle, 2)", sizes)),
			series("its asymptote on the circle", plot.Dotted, plot.Vermilion, curve("nmno.constant(unit, nu, kappa, 1, circle, 2) * decay", "n=4,1048576")),
			series("Circle, exact", plot.Markers, plot.Vermilion, curve("circle.loss(h, nu, kappa, n, 1, 2)", "n=4..1048576:x4")),
			series("Wishart, theory", plot.Markers, plot.Sky, curve("wishart.loss(h, nu, kappa, n, 1, discrete)", "n=256..1048576:x4")),
			series("Wishart, simulated", plot.Markers, plot.Blue, c.simulate(b, experiment.Wishart)),
			series("Cosine Wishart, simulated", plot.Markers, plot.Green, c.simulate(b, experiment.Cosine)),
		},
	}
}

func (c noisyCase) simulate(b *builder, model experiment.Model) (points []plot.Point) {
	spectrum := asymptotics.Discrete{Nu: bignum.FromFloat(noisyNu), Kappa: bignum.FromFloat(c.kappa)}
	for n := 4; n <= 128 && b.ok(nil); n *= 2 {
		parameter := bignum.FromFloat(math.Pow(float64(n), c.power))
		var h asymptotics.Profile = asymptotics.KRR{Eta: parameter}
		if c.family == "gf" {
			h = asymptotics.GF{Time: parameter}
		}
		regression := experiment.Regression{Model: model, Spectrum: spectrum, N: n, Sigma2: 1, RandomSigns: true}
		if losses, err := regression.Loss(b.ctx, b.sampling(1024/n), h); b.ok(err) {
			points = append(points, withBar(float64(n), losses[0]))
		}
	}
	return points
}

// scaleDiagrams draws the two terms of (18) for a ridge of scale s0.
func scaleDiagrams(b *builder) plot.Figure {
	figure := plot.Figure{Width: 2.6, Height: 2.7}
	for _, c := range []struct{ title, kappa, s0, localized string }{
		{"κ = 1, ridge too small", "1", "0.85", "u=1"},
		{"κ = 1, best ridge", "1", "nu/(kappa + 1)", "u=1"},
		{"κ = 5, best ridge (saturated)", "5", "nu/(2*nu + 1)", "u=0,1"},
	} {
		// As u runs over 0, 1, 2, the scale s runs over the break points 0, s0, ν.
		curve := func(y, along string) []plot.Point {
			return b.curve("s", y, along, "nu=1.2", "kappa="+c.kappa, "s0="+c.s0, "s=s0*min(u, 1) + (nu - s0)*max(u - 1, 0)",
				"noise=1 - s/nu + 2*max(s - s0, 0)", "signal=kappa*s/nu + 2*max(s0 - s, 0)")
		}
		figure.Panels = append(figure.Panels, plot.Panel{
			Title: c.title,
			X:     plot.Axis{Label: "eigenvalue scale s"}, Y: plot.Axis{Label: "error scale", Min: "0", Max: "2"},
			Series: []plot.Series{
				series("total", plot.Band, plot.Grey, curve("min(noise, signal)", "u=0..2:0.02")),
				series("noise before learning", plot.Dotted, plot.Vermilion, curve("1 - s/nu", "u=0,2")),
				series("noise after learning", plot.Line, plot.Vermilion, curve("noise", "u=0..2")),
				series("signal before learning", plot.Dotted, plot.Blue, curve("kappa*s/nu", "u=0,2")),
				series("signal after learning", plot.Line, plot.Blue, curve("signal", "u=0..2")),
				series("where the error localizes", plot.Markers, plot.Black, curve("min(noise, signal)", c.localized)),
			},
		})
	}
	return figure
}
