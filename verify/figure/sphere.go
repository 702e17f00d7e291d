package figure

import (
	"fmt"

	"specverify/verify/experiment"
	"specverify/verify/plot"
)

func learningCurves(b *builder) plot.Figure {
	const smallest, largest = 16, 512
	figure := plot.Figure{Columns: 2, Width: 3.6, Height: 2.7}
	var exponents []plot.Panel
	for _, c := range []struct {
		name, exponent string
		teacher        experiment.Kernel
	}{{"Laplace", "1/d", experiment.Laplace(1)}, {"Gaussian", "2 + 2/d", experiment.Gaussian(1)}} {
		teacher, title := c.teacher, c.name+" teacher, Laplace student"
		beta := fmt.Sprintf("beta=lattice.exponent(%v, laplace(1), d)", teacher)
		curves := plot.Panel{Title: title, X: plot.Axis{Label: "n", Log: true}, Y: plot.Axis{Label: "mean squared error", Log: true}}
		var fitted []plot.Point
		for d := 1; d <= 4; d++ {
			var losses []experiment.Point
			var points []plot.Point
			for n := smallest; n <= largest; n *= 2 {
				loss, err := experiment.Sphere{D: d, Teacher: teacher, Student: experiment.Laplace(1)}.Loss(b.ctx, b.sampling(2048/n), n)
				if !b.ok(err) {
					return figure
				}
				losses, points = append(losses, experiment.Point{N: n, Estimate: loss}), append(points, withBar(float64(n), loss))
			}
			fit, err := experiment.FitDecay(losses[len(losses)-3:])
			b.ok(err)
			fitted = append(fitted, withBar(float64(d), fit.Estimate))
			// The line has the lattice's slope, and passes through the last simulated point.
			slope := b.curve("n", fmt.Sprintf("%s * (n/%d)^-beta", points[len(points)-1].Y, largest), fmt.Sprintf("n=%d,%d", largest/4, largest), beta, fmt.Sprint("d=", d))
			curves.Series = append(curves.Series, unlisted(series(fmt.Sprint("slope of the lattice, d = ", d), plot.Dashed, d-1, slope)), series(fmt.Sprint("d = ", d), plot.Markers, d-1, points))
		}
		figure.Panels = append(figure.Panels, curves)
		exponents = append(exponents, plot.Panel{
			Title: c.name + " teacher: β = " + c.exponent,
			X:     plot.Axis{Label: "dimension d", Min: "0.2", Max: "4.4"}, Y: plot.Axis{Label: "β", Min: "0"},
			Series: []plot.Series{
				series("exponent on a lattice", plot.Dashed, plot.Black, b.curve("d", "beta", "d=1..4", beta)),
				series(fmt.Sprintf("fitted on the sphere, n = %d to %d", largest/4, largest), plot.Markers, plot.Black, fitted),
			},
		})
	}
	figure.Panels = append(figure.Panels, exponents...)
	return figure
}
