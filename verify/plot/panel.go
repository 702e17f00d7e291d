package plot

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"specverify/bignum"
)

// palette is that of Okabe and Ito.
func palette(colour int) color.NRGBA {
	rgb := [...]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0xcc79a7, 0x56b4e9, 0x999999, 0}[colour&7]
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// lineStyle has no width if the series has no line.
func (s Series) lineStyle() draw.LineStyle {
	line := draw.LineStyle{Color: palette(s.Colour), Width: 1.2}
	switch s.Style {
	case Dashed:
		line.Dashes = []vg.Length{5, 2.5}
	case Dotted:
		line.Dashes = []vg.Length{1.2, 2}
	case Markers:
		line.Width = 0
	case Band:
		line.Color, line.Width = color.Gray{Y: 0xd8}, 5
	case Line, LineWithMarkers:
	}
	return line
}

// glyphStyle has no shape if the series has no markers.
func (s Series) glyphStyle() draw.GlyphStyle {
	if s.Style != Markers && s.Style != LineWithMarkers {
		return draw.GlyphStyle{}
	}
	shapes := [...]draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.BoxGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}, draw.CircleGlyph{},
	}
	return draw.GlyphStyle{Color: palette(s.Colour), Radius: 2.5, Shape: shapes[s.Colour&7]}
}

// A spot is a Point in the coordinates of its axes.
type spot struct{ x, y, below, above float64 }

// A drawing is a Panel in the coordinates of its axes.
type drawing struct {
	Panel
	spots [][]spot  // by series
	marks []float64 // by mark
}

func (p Panel) build() (*plot.Plot, error) {
	d, out := drawing{Panel: p, spots: make([][]spot, len(p.Series))}, plot.New()
	for i, series := range p.Series {
		for _, point := range series.Points {
			x, xErr := p.X.position(point.X)
			y, yErr := p.Y.position(point.Y)
			below, above, barErr := p.Y.errorBar(point)
			if err := cmp.Or(xErr, yErr, barErr); err != nil {
				return nil, err
			}
			d.spots[i] = append(d.spots[i], spot{x, y, below, above})
			out.X.Min, out.X.Max = min(out.X.Min, x), max(out.X.Max, x)
			out.Y.Min, out.Y.Max = min(out.Y.Min, y), max(out.Y.Max, y+above)
			if !math.IsInf(below, 0) {
				out.Y.Min = min(out.Y.Min, y-below)
			}
		}
	}
	if out.X.Min > out.X.Max {
		return nil, bignum.Domainf("there is no point to draw")
	}
	for _, mark := range p.Marks {
		x, err := p.X.position(mark.X)
		if err != nil {
			return nil, err
		}
		d.marks = append(d.marks, x)
	}
	if p.Title != "" { // gonum keeps room for it, and Plot centres it over the data
		out.Title.Text, out.Title.Padding, out.Title.TextStyle = " ", 3, textStyle(11)
	}
	out.Add(d)
	return out, cmp.Or(p.X.apply(&out.X), p.Y.apply(&out.Y))
}

func aligned(style, like text.Style) text.Style {
	style.XAlign, style.YAlign, style.Rotation = like.XAlign, like.YAlign, like.Rotation
	return style
}

// apply styles an axis that spans the data, and gives it a margin or the limits asked for.
func (a Axis) apply(axis *plot.Axis) (err error) {
	size := max(math.Abs(axis.Min), math.Abs(axis.Max))
	margin := (axis.Max - axis.Min) / 25
	switch {
	case a.Log:
		if margin < 1e-13*max(1, size) {
			margin = max(0.5, size/1e12)
		}
	case size < math.Pow10(-linearLimit):
		margin = 1
	case margin < 1e-13*size:
		margin = size / 10
	}
	axis.Min, axis.Max = axis.Min-margin, axis.Max+margin
	if a.Min != "" {
		axis.Min, err = a.position(a.Min)
	}
	if a.Max != "" && err == nil {
		axis.Max, err = a.position(a.Max)
	}
	if err == nil && !(axis.Max-axis.Min > max(1e-13*max(math.Abs(axis.Min), math.Abs(axis.Max)), 1e-305)) {
		err = bignum.Domainf("the range of the axis %q is empty", a.Label)
	}
	axis.Label.Text, axis.Label.Padding, axis.Label.TextStyle = a.Label, 3, aligned(textStyle(11), axis.Label.TextStyle)
	axis.Tick.Label, axis.Tick.Length, axis.Padding = aligned(textStyle(9.5), axis.Tick.Label), 4, 0
	if axis.Tick.Marker = plot.TickerFunc(linearTicks); a.Log {
		axis.Tick.Marker = plot.TickerFunc(logTicks)
	}
	return err
}

// Plot implements plot.Plotter.
func (d drawing) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	at := func(x, y float64) vg.Point { return vg.Point{X: nearby(toX(x)), Y: nearby(toY(y))} }
	title := textStyle(11)
	title.XAlign = text.XCenter
	c.FillText(title, vg.Point{X: c.Center().X, Y: c.Max.Y + 7}, d.Title)
	grid := draw.LineStyle{Color: color.Gray{Y: 0xec}, Width: 0.5}
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		if x := toX(tick.Value); !tick.IsMinor() && x > c.Min.X {
			c.StrokeLine2(grid, x, c.Min.Y, x, c.Max.Y)
		}
	}
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if y := toY(tick.Value); !tick.IsMinor() && y > c.Min.Y {
			c.StrokeLine2(grid, c.Min.X, y, c.Max.X, y)
		}
	}
	for i, x := range d.marks {
		c.StrokeLine2(draw.LineStyle{Color: palette(Grey), Width: 0.6, Dashes: []vg.Length{2, 2}}, toX(x), c.Min.Y, toX(x), c.Max.Y)
		label := textStyle(9)
		label.Rotation, label.XAlign, label.YAlign, label.Color = math.Pi/2, text.XRight, text.YTop, color.Gray{Y: 0x55}
		c.FillText(label, vg.Point{X: toX(x), Y: c.Max.Y - 2}, d.Marks[i].Label)
	}
	for i, series := range d.Series {
		var line []vg.Point
		for _, s := range d.spots[i] {
			line = append(line, at(s.x, s.y))
			if s.above > 0 {
				drawBar(c, palette(series.Colour), at(s.x, s.y-s.below), at(s.x, s.y+s.above))
			}
		}
		if style := series.lineStyle(); style.Width > 0 {
			c.StrokeLines(style, c.ClipLinesXY(line)...)
		}
		for _, point := range line {
			c.DrawGlyph(series.glyphStyle(), point)
		}
	}
}

// nearby keeps a point that is far outside the panel finite, for clipping.
func nearby(x vg.Length) vg.Length { return min(max(x, -1e7), 1e7) }

func drawBar(c draw.Canvas, colour color.Color, low, high vg.Point) {
	wing := vg.Point{X: 2}
	c.StrokeLines(draw.LineStyle{Color: colour, Width: 0.7}, c.ClipLinesXY(
		[]vg.Point{low, high}, []vg.Point{low.Sub(wing), low.Add(wing)}, []vg.Point{high.Sub(wing), high.Add(wing)})...)
}
