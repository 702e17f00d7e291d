package plot

import (
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// scripts is a handler of one line of text with ^{superscripts} and _{subscripts}.
type scripts struct{ text.Plain }

func textStyle(size vg.Length) text.Style {
	return text.Style{Color: palette(Black), Font: font.From(plot.DefaultFont, size), Handler: scripts{text.Plain{Fonts: font.DefaultCache}}}
}

// A run is a piece of text at one level.
type run struct {
	text string
	face font.Face
	rise vg.Length
}

func (h scripts) runs(line string, f font.Font) (runs []run) {
	line = strings.Map(printable, line)
	plain, small := h.Fonts.Lookup(f, f.Size), h.Fonts.Lookup(f, 0.72*f.Size)
	for {
		before, after, _ := strings.Cut(line, "{")
		script, rest, closed := strings.Cut(after, "}")
		switch {
		case closed && strings.HasSuffix(before, "^"):
			runs = append(runs, run{before[:len(before)-1], plain, 0}, run{script, small, 0.38 * f.Size})
		case closed && strings.HasSuffix(before, "_"):
			runs = append(runs, run{before[:len(before)-1], plain, 0}, run{script, small, -0.18 * f.Size})
		default:
			return append(runs, run{line, plain, 0})
		}
		line = rest
	}
}

// printable blanks what XML cannot hold.
func printable(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return ' '
}

// Lines implements text.Handler.
func (scripts) Lines(line string) []string { return []string{line} }

// Box implements text.Handler.
func (h scripts) Box(line string, f font.Font) (width, height, depth vg.Length) {
	for _, r := range h.runs(line, f) {
		width += r.face.Width(r.text)
	}
	return width, 0.95 * f.Size, 0.25 * f.Size
}

// Draw implements text.Handler.
func (h scripts) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(at)
	c.Rotate(style.Rotation)
	width, height, depth := h.Box(line, style.Font)
	pen := vg.Point{X: vg.Length(style.XAlign) * width, Y: vg.Length(style.YAlign)*(height+depth) + depth/3} // gonum lifts labels by the rest
	for _, r := range h.runs(line, style.Font) {
		shown := strings.TrimLeft(r.text, " ") // SVG would drop the spaces without advancing
		if shown != "" {
			c.FillString(r.face, pen.Add(vg.Point{X: r.face.Width(r.text) - r.face.Width(shown), Y: r.rise}), shown)
		}
		pen.X += r.face.Width(r.text)
	}
}

// outlined is a canvas that draws text as paths. gonum's PDF fonts hold no Greek.
type outlined struct{ vg.CanvasWriterTo }

// FillString implements vg.Canvas.
func (c outlined) FillString(face font.Face, at vg.Point, line string) {
	const em = 2048
	var buffer sfnt.Buffer
	var path vg.Path
	for i, r := range line {
		origin := at.Add(vg.Point{X: face.Width(line[:i]+string(r)) - face.Width(string(r))})
		point := func(p fixed.Point26_6) vg.Point {
			return origin.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / em))
		}
		glyph, _ := face.Face.GlyphIndex(&buffer, r) // a missing glyph is drawn as a box
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		var pen vg.Point
		for _, s := range segments {
			next := point(s.Args[0])
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(next)
			case sfnt.SegmentOpQuadTo: // PDF has only cubic curves, and TrueType only quadratic ones
				control := next.Scale(2.0 / 3)
				next = point(s.Args[1])
				path.CubeTo(pen.Scale(1.0/3).Add(control), next.Scale(1.0/3).Add(control), next)
			default:
				path.Line(next)
			}
			pen = next
		}
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
