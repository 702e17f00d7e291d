package figure

import (
	"fmt"
	"math"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/verify/experiment"
	"specverify/verify/plot"
)

func wishartConstant(b *builder) plot.Figure {
	figure := plot.Figure{Width: 3.7, Height: 3}
	for _, nu := range []float64{2, 1.5} {
		curve := func(y string) []plot.Point { return b.curve("kappa", y, "kappa=0.2..0.9:0.02", fmt.Sprint("nu=", nu)) }
		figure.Panels = append(figure.Panels, plot.Panel{
			Title: fmt.Sprint("ν = ", nu),
			X:     plot.Axis{Label: "target exponent κ"}, Y: plot.Axis{Label: "K in loss ≈ K N^{−κ}"},
			Series: []plot.Series{
				series("interpolation, corrected", plot.Line, plot.Blue, curve("wishart.constant(interpolation, nu, kappa)")),
				series("interpolation, as printed in (263)", plot.Dashed, plot.Blue, curve("wishart.diagonal_constant(interpolation, nu, kappa)")),
				series("optimum, corrected", plot.Line, plot.Vermilion, curve("wishart.constant(optimal, nu, kappa)")),
				series("optimum, as printed", plot.Dashed, plot.Vermilion, curve("wishart.diagonal_constant(optimal, nu, kappa)")),
				series(fmt.Sprint("interpolation, simulated at N = ", simulatedSize), plot.Markers, plot.Black, simulatedConstants(b, nu)),
			},
		})
	}
	return figure
}

const simulatedSize = 100

func simulatedConstants(b *builder, nu float64) (points []plot.Point) {
	for tenths := 2; tenths <= 9 && b.ok(nil); tenths++ {
		kappa := float64(tenths) / 10
		regression := experiment.Regression{Spectrum: asymptotics.Discrete{Nu: bignum.FromFloat(nu), Kappa: bignum.FromFloat(kappa)}, N: simulatedSize}
		if losses, err := regression.Loss(b.ctx, b.sampling(40), asymptotics.Interpolation{}); b.ok(err) {
			scale := math.Pow(simulatedSize, kappa)
			points = append(points, withBar(kappa, experiment.Estimate{Value: scale * losses[0].Value, Error: scale * losses[0].Error}))
		}
	}
	return points
}
