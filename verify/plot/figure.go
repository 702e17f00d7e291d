// Package plot draws tables of numbers as SVG, PNG or PDF. A logarithmic axis
// takes numbers of any size, far beyond the range of float64.
//
// In titles, labels and names, ^{...} raises text and _{...} lowers it.
package plot

import (
	"io"

	"specverify/verify/table"
)

// A Figure is a grid of panels above one legend, which lists each name once.
type Figure struct {
	Panels  []Panel
	Columns int // panels side by side; 0 means all
	// Width and Height are those of one panel, in inches.
	Width, Height float64
}

// A Panel is one pair of axes.
type Panel struct {
	Title  string
	X, Y   Axis
	Series []Series
	Marks  []Mark
}

// An Axis spans the data, unless Min or Max is set.
type Axis struct {
	Label    string
	Log      bool
	Min, Max Number
}

// A Mark is a labelled vertical line.
type Mark struct {
	X     Number
	Label string
}

// A Series is a curve or a set of markers.
type Series struct {
	Name     string
	Style    Style
	Colour   int // an index into a palette that colour-blind readers can tell apart; it picks the marker too
	Points   []Point
	Unlisted bool // it has no entry in the legend
}

// A Point is drawn with a bar from Y - Error to Y + Error, unless Error is empty.
type Point struct{ X, Y, Error Number }

// A Style is a way to draw a series.
type Style int

// The styles.
const (
	Line Style = iota
	Dashed
	Dotted
	Markers
	LineWithMarkers
	Band // a broad pale line, to lie under others
)

// The colours.
const (
	Blue = iota
	Vermilion
	Green
	Orange
	Purple
	Sky
	Grey
	Black
)

// WriteData writes every point of the figure as a row of CSV.
func (f Figure) WriteData(w io.Writer) error {
	out := table.NewWriter(w, table.CSV, []string{"panel", "series", "x", "y", "standard_error"})
	for _, panel := range f.Panels {
		for _, series := range panel.Series {
			for _, p := range series.Points {
				if err := out.Write([]string{panel.Title, series.Name, string(p.X), string(p.Y), string(p.Error)}); err != nil {
					return err
				}
			}
		}
	}
	return out.Close()
}
