// Package golden makes reference tables and checks them, ours or anyone's.
//
// In a golden table a parameter's header is its name and a value's header is its
// formula, so the file says how to recompute it. The folder tables holds the
// project's own, which go test checks.
package golden

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// A Table computes formulas at the points of a grid. It is safe for concurrent use.
type Table struct {
	grid     table.Grid
	params   []string
	header   []string
	formulas []*formula.Formula
	digits   int
}

// NewTable compiles the formulas. The lets are written out in the header, so that it stands alone.
func NewTable(formulas []string, grid table.Grid, lets []formula.Let, digits int) (*Table, error) {
	t := &Table{grid: grid, params: grid.Names(), header: grid.Names(), digits: digits}
	if i := slices.IndexFunc(t.params, isConstant); i >= 0 {
		return nil, bignum.Domainf("%s is a constant; give the parameter another name", t.params[i])
	}
	scope := formula.Scope{Params: t.params, Slow: grid.Slow(), Lets: lets}
	for _, text := range formulas {
		f, err := formula.Compile(text, scope)
		if err != nil {
			return nil, err
		}
		if text, err = f.Standalone(); err != nil {
			return nil, err
		}
		if t.formulas = append(t.formulas, f); f.IsComplex() {
			t.header = append(t.header, "re("+text+")", "im("+text+")")
		} else {
			t.header = append(t.header, text)
		}
	}
	return t, nil
}

// isConstant reports whether a header that is a name stands for a value and not for a parameter.
func isConstant(name string) bool { return formula.CanonicalName(name) == "pi" }

// Header returns the names of the parameters, then the formulas.
func (t *Table) Header() []string { return slices.Clone(t.header) }

// A Row is one row of a Table. A cell that could not be computed is empty, and has a problem.
type Row struct {
	Cells    []string
	Problems []error
}

// Row computes the row at the grid's point of index i.
func (t *Table) Row(ctx context.Context, i int64) Row {
	row := Row{Cells: make([]string, 0, len(t.header))}
	args := make([]num.Number, len(t.params))
	for k, x := range t.grid.At(i) {
		row.Cells, args[k] = append(row.Cells, table.FormatExact(x)), x
	}
	for _, f := range t.formulas {
		value, err := f.Certify(ctx, t.digits, args)
		if err != nil {
			row.Problems = append(row.Problems, cellProblem(f.String(), describePoint(t.params, row.Cells), err))
		}
		if row.Cells = append(row.Cells, cellText(value.Real, err)); f.IsComplex() {
			row.Cells = append(row.Cells, cellText(value.Imag, err))
		}
	}
	return row
}

func cellText(part bignum.Decimal, err error) string {
	if err != nil {
		return ""
	}
	return part.String()
}

// Fits reports whether cells could be the row of index i: it has that row's
// parameters, and values of the right length. It computes no value.
func (t *Table) Fits(i int64, cells []string) bool {
	if len(cells) != len(t.header) {
		return false
	}
	for k, x := range t.grid.At(i) {
		if cells[k] != table.FormatExact(x) {
			return false
		}
	}
	return !slices.ContainsFunc(cells[len(t.params):], func(cell string) bool {
		return cell != "" && cell != "0" && (!table.IsNumber(cell) || significantDigits(cell) != t.digits)
	})
}

// describePoint writes " at a=1, b=2", or nothing if there are no names.
func describePoint(names, values []string) string {
	var text strings.Builder
	for k, name := range names {
		if k == 0 {
			text.WriteString(" at ")
		} else {
			text.WriteString(", ")
		}
		text.WriteString(name + "=" + values[k])
	}
	return text.String()
}

// cellProblem says in one line why a cell has no value.
func cellProblem(header, point string, err error) error {
	return fmt.Errorf("%s%s: %w", header, point, formula.Brief(err))
}
