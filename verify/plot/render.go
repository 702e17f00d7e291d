package plot

import (
	"cmp"
	"image/color"
	"io"
	"slices"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"specverify/bignum"
)

// A Format is a kind of image file.
type Format string

// The formats. A PNG has 200 pixels to the inch.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
)

// fixPDFDates makes the same figure give the same bytes.
var fixPDFDates = sync.OnceFunc(func() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
})

func (f Format) canvas(width, height vg.Length) (vg.CanvasWriterTo, error) {
	switch f {
	case SVG:
		return vgsvg.New(width, height), nil
	case PNG:
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(200))}, nil
	case PDF:
		fixPDFDates()
		return outlined{vgpdf.New(width, height)}, nil
	}
	return nil, bignum.Domainf("%q is no image format: use svg, png or pdf", string(f))
}

const margin vg.Length = 8

// Render draws the figure. It writes nothing if the figure cannot be drawn.
func (f Figure) Render(w io.Writer, format Format) error {
	if len(f.Panels) == 0 || f.Columns < 0 || !(min(f.Width, f.Height) >= 1.5 && max(f.Width, f.Height) <= 30) {
		return bignum.Domainf("a figure needs a panel, whose width and height are from 1.5 to 30 inches")
	}
	var grid [][]*plot.Plot
	columns := cmp.Or(f.Columns, len(f.Panels))
	for panels := range slices.Chunk(f.Panels, columns) {
		row := make([]*plot.Plot, columns)
		for i, panel := range panels {
			var err error
			if row[i], err = panel.build(); err != nil {
				return err
			}
		}
		grid = append(grid, row)
	}
	width := vg.Length(f.Width*float64(columns)) * vg.Inch
	legend := f.legend(width - 2*margin)
	for narrower := width - 2*margin; narrower > 0 && len(legend) > 1 && len(f.legend(narrower)) == len(legend); narrower -= margin {
		legend = f.legend(narrower) // evens out the rows
	}
	legendHeight := vg.Length(len(legend)) * legendLine
	canvas, err := format.canvas(width, vg.Length(f.Height*float64(len(grid)))*vg.Inch+legendHeight)
	if err != nil {
		return err
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	tiles := draw.Tiles{
		Rows: len(grid), Cols: columns, PadX: 1.5 * margin, PadY: 1.5 * margin,
		PadLeft: margin, PadRight: margin, PadTop: margin, PadBottom: margin + legendHeight,
	}
	for i, row := range plot.Align(grid, tiles, page) {
		for j, tile := range row {
			if grid[i][j] != nil {
				grid[i][j].Draw(tile)
			}
		}
	}
	for i, line := range legend {
		line.draw(page, legendHeight+margin/2-(vg.Length(i)+0.5)*legendLine)
	}
	_, err = canvas.WriteTo(w)
	return err
}

const (
	legendLine   vg.Length = 14
	legendSample vg.Length = 20
	legendGap    vg.Length = 14
	legendSize   vg.Length = 10
)

// A legendRow is one centred line of the legend.
type legendRow struct {
	entries []Series
	width   vg.Length
}

func entryWidth(s Series) vg.Length {
	return legendSample + 4 + textStyle(legendSize).Width(s.Name) + legendGap
}

// legend fills rows of the given width. A lone name would say nothing, and is left out.
func (f Figure) legend(width vg.Length) (rows []legendRow) {
	seen := map[string]bool{"": true}
	for _, panel := range f.Panels {
		for _, s := range panel.Series {
			if seen[s.Name] || s.Unlisted {
				continue
			}
			seen[s.Name] = true
			if rows == nil || rows[len(rows)-1].width+entryWidth(s)-legendGap > width {
				rows = append(rows, legendRow{})
			}
			last := &rows[len(rows)-1]
			last.entries, last.width = append(last.entries, s), last.width+entryWidth(s)
		}
	}
	if len(seen) <= 2 {
		return nil
	}
	return rows
}

func (r legendRow) draw(c draw.Canvas, y vg.Length) {
	label := textStyle(legendSize)
	label.YAlign = text.YCenter
	x := max(margin, c.Center().X-(r.width-legendGap)/2)
	for _, s := range r.entries {
		if line := s.lineStyle(); line.Width > 0 {
			c.StrokeLine2(line, x, y, x+legendSample, y)
		}
		c.DrawGlyph(s.glyphStyle(), vg.Point{X: x + legendSample/2, Y: y})
		c.FillText(label, vg.Point{X: x + legendSample + 4, Y: y + 2.5}, s.Name)
		x += entryWidth(s)
	}
}
