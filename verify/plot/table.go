package plot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/verify/table"
)

// MaxSeries is the most series that a table is drawn as.
const MaxSeries = 48

// AddTable adds the series of a table to the panel, and names the axes that have no label.
// It skips empty cells. It also skips the points that a logarithmic axis has no
// place for, and returns their number.
func (p *Panel) AddTable(source *table.Sheet, columns Columns) (skipped int, err error) {
	if len(source.Rows) == 0 {
		return 0, bignum.Domainf("the table has no rows")
	}
	s := sheet{*source}
	for j := len(s.Header); j < len(s.Rows[0].Cells); j++ {
		s.Header = append(s.Header, "column "+strconv.Itoa(j+1))
	}
	r, err := s.resolve(columns)
	if err != nil {
		return 0, err
	}
	if count := s.distinct(r.by...) * len(r.y); count > MaxSeries {
		return 0, bignum.Domainf("the table makes %d series, and the limit is %d: choose the columns to draw", count, MaxSeries)
	}
	names, groups := s.groups(r.by)
	for g, rows := range groups {
		for k, y := range r.y {
			series := Series{Name: names[g], Colour: g}
			if len(r.y) > 1 {
				series.Name = strings.TrimSuffix(s.Header[y]+", "+names[g], ", ")
			}
			if len(groups) == 1 {
				series.Colour = k
			}
			for _, row := range rows {
				point, placed, err := p.point(row, r, y)
				switch {
				case err != nil:
					return 0, fmt.Errorf("line %d: %w", row.Line, err)
				case placed:
					series.Points = append(series.Points, point)
				case point != Point{}:
					skipped++
				}
			}
			p.add(series, len(groups) > 1, k)
		}
	}
	p.X.Label = cmp.Or(p.X.Label, s.Header[r.x])
	if len(r.y) == 1 {
		p.Y.Label = cmp.Or(p.Y.Label, s.Header[r.y[0]])
	}
	return skipped, p.checkUnderflow()
}

// groups splits the rows by their values in some columns, in order of appearance.
func (s sheet) groups(by []int) (names []string, groups [][]table.Row) {
	for _, row := range s.Rows {
		var parts []string
		for _, j := range by {
			if _, err := Number(row.Cells[j]).parse(); err == nil {
				parts = append(parts, s.Header[j]+" = "+row.Cells[j])
			} else if row.Cells[j] != "" {
				parts = append(parts, row.Cells[j])
			}
		}
		name := strings.Join(parts, ", ")
		g := slices.Index(names, name)
		if g < 0 {
			g, names, groups = len(names), append(names, name), append(groups, nil)
		}
		groups[g] = append(groups[g], row)
	}
	return names, groups
}

// point returns the zero Point for an empty cell, and reports whether the axes have a place for it.
func (p *Panel) point(row table.Row, r roles, y int) (point Point, placed bool, err error) {
	if table.IsMissing(row.Cells[r.x]) || table.IsMissing(row.Cells[y]) {
		return Point{}, false, nil
	}
	value, radius, _ := strings.Cut(row.Cells[y], " +/- ")
	point = Point{Number(row.Cells[r.x]), Number(value), Number(radius)}
	if j, ok := r.errors[y]; ok && !table.IsMissing(row.Cells[j]) {
		point.Error = Number(row.Cells[j])
	}
	xSize, xErr := point.X.parse()
	ySize, yErr := point.Y.parse()
	if err := cmp.Or(xErr, yErr); err != nil || p.X.Log && xSize.sign <= 0 || p.Y.Log && ySize.sign <= 0 {
		return point, false, err
	}
	_, xErr = p.X.position(point.X)
	_, yErr = p.Y.position(point.Y)
	_, _, err = p.Y.errorBar(point)
	return point, true, cmp.Or(xErr, yErr, err)
}

// add sorts a series and picks its style. If colours tell groups apart, dashes tell their columns apart.
func (p *Panel) add(s Series, grouped bool, column int) {
	const mostMarkers = 25
	slices.SortStableFunc(s.Points, func(a, b Point) int {
		x, _ := p.X.position(a.X)
		y, _ := p.X.position(b.X)
		return cmp.Compare(x, y)
	})
	switch {
	case len(s.Points) == 0:
		return
	case len(s.Points) == 1 || s.Points[0].Error != "":
		s.Style = Markers
	case grouped && column > 0 || s.Colour > Black:
		s.Style = []Style{Line, Dashed, Dotted}[(column+s.Colour/(Black+1))%3]
	case len(s.Points) <= mostMarkers && (len(p.Series) == 0 || p.Series[0].Style != Markers):
		s.Style = LineWithMarkers
	}
	p.Series = append(p.Series, s)
}

// checkUnderflow refuses a linear axis on which every value would be drawn as 0.
func (p *Panel) checkUnderflow() error {
	var tiny [2]Number
	var visible [2]bool
	for _, series := range p.Series {
		for _, point := range series.Points {
			for i, n := range [2]Number{point.X, point.Y} {
				if m, _ := n.parse(); m.log > -linearLimit {
					visible[i] = true
				} else if m.sign != 0 {
					tiny[i] = n
				}
			}
		}
	}
	for i, axis := range [2]Axis{p.X, p.Y} {
		if !axis.Log && !visible[i] && tiny[i] != "" {
			return bignum.Domainf("values such as %s are too small for a linear axis: use a logarithmic one", table.Quote(string(tiny[i])))
		}
	}
	return nil
}
