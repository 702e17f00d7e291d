package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"specverify/verify"
)

// The plotting area, in the units of the SVG's view box.
const (
	plotLeft, plotRight = 62.0, 380.0
	plotTop, plotBottom = 12.0, 200.0
)

// A chart is what page.html needs to draw one figure.
type chart struct {
	Caption string
	X, Y    axis
	Shapes  []shape
}

// A shape is an SVG path and its CSS class.
type shape struct{ Class, Path string }

// An axis maps values from low to high onto the view box.
type axis struct {
	Name                string
	Ticks               []tick
	low, high, from, to float64
}

type tick struct {
	At          string
	Label, Tens string // Tens is a superscript
}

func (a axis) place(value float64) string {
	return strconv.FormatFloat(a.from+(a.to-a.from)*(value-a.low)/(a.high-a.low), 'f', 1, 64)
}

// newAxis has about four ticks at round values. If tens is set, values are exponents of ten.
func newAxis(name string, low, high, from, to float64, tens bool) axis {
	a := axis{Name: name, low: low, high: high, from: from, to: to}
	rough := (high - low) / 5
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough {
			step *= factor
		}
	}
	if tens {
		step = max(1, step)
	}
	for k := range 7 {
		value := (math.Ceil(low/step-1e-9)+float64(k))*step + 0 // never -0
		if !(value <= high+step*1e-9) {
			break
		}
		t := tick{At: a.place(value), Label: strings.Replace(strconv.FormatFloat(value, 'g', 6, 64), "-", "−", 1)}
		if tens {
			t.Label, t.Tens = "10", t.Label
		}
		a.Ticks = append(a.Ticks, t)
	}
	return a
}

// A curve is points (x, y), of which those with an infinite y are not drawn.
type curve [][2]float64

// curveChart draws curves against a logarithmic x. The first series are numbered, the rest dashed.
func curveChart(caption, xName, yName string, curves []curve, series int, tens bool) (chart, bool) {
	var xs, ys []float64
	for i, c := range curves {
		curves[i] = slices.DeleteFunc(c, func(p [2]float64) bool { return math.IsInf(p[1], 0) || math.IsNaN(p[1]) })
		for _, p := range curves[i] {
			xs, ys = append(xs, p[0]), append(ys, p[1])
		}
	}
	if len(xs) < 2 || slices.Min(xs) == slices.Max(xs) {
		return chart{}, false
	}
	low, high := math.Floor(slices.Min(ys)), math.Floor(slices.Max(ys))+1
	if !tens {
		low, high = 0, max(1.2, 1.05*slices.Max(ys))
	}
	figure := chart{
		Caption: caption,
		X:       newAxis(xName, math.Floor(slices.Min(xs)+1e-9), math.Ceil(slices.Max(xs)-1e-9), plotLeft, plotRight, true),
		Y:       newAxis(yName, low, high, plotBottom, plotTop, tens),
	}
	for i, c := range slices.Backward(curves) {
		var line, dots []string
		for _, p := range c {
			at := figure.X.place(p[0]) + " " + figure.Y.place(p[1])
			line, dots = append(line, at), append(dots, "M"+at+"h0")
		}
		if len(line) == 0 {
			continue
		}
		if path := "M" + strings.Join(line, "L"); i >= series {
			figure.Shapes = append(figure.Shapes, shape{"guide", path})
		} else {
			class := fmt.Sprint("series", i)
			figure.Shapes = append(figure.Shapes, shape{"line " + class, path}, shape{"dots " + class, strings.Join(dots, "")})
		}
	}
	return figure, true
}

// convergenceCharts draws the gaps of a limit, and their ratios to the stated order.
func convergenceCharts(c verify.Check, outcomes []verify.Outcome) []chart {
	var gaps, guides, ratios []curve
	for _, o := range outcomes {
		var gap, guide, ratio curve
		if o.Sequence != nil {
			terms := o.Sequence.Terms
			middle := terms[len(terms)/2]
			anchor := middle.LogGap - middle.LogOrder
			for _, t := range terms {
				gap, guide = append(gap, [2]float64{t.LogAt, t.LogGap}), append(guide, [2]float64{t.LogAt, t.LogOrder + anchor})
				ratio = append(ratio, [2]float64{t.LogAt, t.LogGap - t.LogOrder - anchor})
			}
		}
		gaps, guides, ratios = append(gaps, gap), append(guides, guide), append(ratios, ratio)
	}
	var charts []chart
	add := func(figure chart, ok bool) {
		if ok {
			charts = append(charts, figure)
		}
	}
	if c.Order+c.Bound == "" {
		add(curveChart("Distance from the stated limit.", c.Along.Name, "|gap|", gaps, len(gaps), true))
		return charts
	}
	add(curveChart("Distance from the stated limit. Dashed: the stated order.", c.Along.Name, "|gap|", append(gaps, guides...), len(gaps), true))
	wide := slices.ContainsFunc(slices.Concat(ratios...), func(p [2]float64) bool { return math.Abs(p[1]) > 1 })
	if !wide {
		for _, ratio := range ratios {
			for i := range ratio {
				ratio[i][1] = math.Pow(10, ratio[i][1])
			}
		}
	}
	add(curveChart("The same over the stated order, relative to its middle value. It levels off if the order is exact.",
		c.Along.Name, "gap / order", ratios, len(ratios), wide))
	return charts
}

// regionChart draws the boxes of a proof over its first two variables. With more, it shows
// the slice through the witness, or else through a box that is left, or else near the centre.
func regionChart(r *verify.Region) (chart, bool) {
	for _, side := range r.Box {
		if size := side[1] - side[0]; !(size > 0) || math.IsInf(size, 0) {
			return chart{}, false
		}
	}
	figure := chart{
		Caption: "The domain as the prover split it. Green boxes are proved.",
		X:       newAxis(r.Names[0], r.Box[0][0], r.Box[0][1], plotLeft, plotRight, false),
		Y:       axis{high: 1, from: plotBottom, to: plotBottom - 40},
	}
	height := func(verify.Box) [2]float64 { return [2]float64{0, 1} }
	if len(r.Names) > 1 {
		figure.Y = newAxis(r.Names[1], r.Box[1][0], r.Box[1][1], plotBottom, plotTop, false)
		height = func(b verify.Box) [2]float64 { return b[1] }
	}
	through := slicePoint(r)
	for k := 2; k < len(r.Names); k++ {
		figure.Caption += fmt.Sprintf(" Slice at %s = %.4g.", r.Names[k], through[k])
	}
	draw := func(class string, boxes []verify.Box) {
		var paths []string
		for _, b := range boxes {
			if meets(b, through) {
				x, y := b[0], height(b)
				left := figure.X.place(x[0])
				paths = append(paths, "M"+left+" "+figure.Y.place(y[0])+"H"+figure.X.place(x[1])+"V"+figure.Y.place(y[1])+"H"+left+"z")
			}
		}
		slices.Sort(paths)
		figure.Shapes = append(figure.Shapes, shape{class, strings.Join(slices.Compact(paths), "")})
	}
	draw("proved", r.Proved)
	if len(r.Left) > 0 {
		figure.Caption += " Amber ones are left."
		draw("left", r.Left)
	}
	if r.Witness != nil {
		figure.Caption += " The red dot is the counterexample."
		y := 0.5
		if len(r.Names) > 1 {
			y = r.Witness[1]
		}
		figure.Shapes = append(figure.Shapes, shape{"witness", "M" + figure.X.place(r.Witness[0]) + " " + figure.Y.place(y) + "h0"})
	}
	return figure, true
}

func slicePoint(r *verify.Region) []float64 {
	if r.Witness != nil {
		return r.Witness
	}
	box := r.Box
	if len(r.Left) > 0 {
		box = r.Left[0]
	}
	var point []float64
	for _, side := range box {
		point = append(point, 0.6*side[0]+0.4*side[1]) // off the cuts, which halve
	}
	return point
}

// meets reports whether the box contains the point in every variable after the second.
func meets(box verify.Box, point []float64) bool {
	for k := 2; k < len(box); k++ {
		if point[k] < box[k][0] || point[k] > box[k][1] {
			return false
		}
	}
	return true
}
