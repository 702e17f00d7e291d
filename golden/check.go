package golden

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// Options say how to check a table.
type Options struct {
	// Columns give the formulas behind headers, each as HEADER=FORMULA. A formula
	// that is just a new name makes its column the parameter of that name.
	Columns []string
	Lets    []formula.Let
	// Dir is where file(...) looks first.
	Dir  string
	Jobs int
	// Digits, if not 0, makes Update write every cell again with this many.
	Digits int
	// Progress, if not nil, is called after each row.
	Progress func()
}

// A Finding is a cell that is not right, or that Update has changed.
type Finding struct {
	Line, Column int    // as in table.Edit
	Header       string // of its column
	Point        string // such as " at a=0.5", or empty
	Cell         string
	Correct      string // the true value, with as many digits as the cell
	Err          error  // why the cell could not be checked; Correct is empty then
}

// A Summary counts the cells of a table.
type Summary struct {
	Right, Wrong, Empty, Failed int64
	// Unchecked lists the headers that are neither a formula nor a parameter of one.
	Unchecked []string
}

// Check recomputes a CSV table and reports, in order, each cell that is wrong or
// cannot be checked. A cell is right if it is within one unit of its own last digit.
func Check(ctx context.Context, source io.Reader, o Options, report func(Finding)) (Summary, error) {
	return (&checker{Options: o}).run(ctx, source, report)
}

// Update checks a table, and returns it with the wrong cells put right and the
// empty ones filled. All else in the file stays as it is.
func Update(ctx context.Context, file []byte, o Options, report func(Finding)) ([]byte, Summary, error) {
	sheet, err := table.Read(bytes.NewReader(file))
	if err != nil {
		return nil, Summary{}, err
	}
	c := &checker{Options: o, fillDigits: make([]int, len(sheet.Header))}
	for _, row := range sheet.Rows {
		for i := range c.fillDigits {
			if table.IsNumber(row.Cells[i]) {
				c.fillDigits[i] = max(c.fillDigits[i], significantDigits(row.Cells[i]))
			}
		}
	}
	var edits []table.Edit
	summary, err := c.run(ctx, bytes.NewReader(file), func(f Finding) {
		if report(f); f.Err == nil {
			edits = append(edits, table.Edit{Line: f.Line, Column: f.Column, Number: f.Correct})
		}
	})
	if err == nil && len(edits) > 0 {
		file, err = table.Rewrite(file, edits)
	}
	return file, summary, err
}

type checker struct {
	Options
	*layout
	// fillDigits is set in an update: the digits of the longest cell of each column.
	fillDigits []int
}

type rowResult struct {
	findings     []Finding
	right, empty int64
}

func (c *checker) run(ctx context.Context, source io.Reader, report func(Finding)) (summary Summary, err error) {
	reader, err := table.NewReader(source)
	if err != nil {
		return summary, err
	}
	if c.layout, err = newLayout(reader.Header, c.Options); err != nil {
		return summary, err
	}
	summary.Unchecked = c.unchecked
	var readErr error
	rows := func(yield func(table.Row) bool) {
		for {
			var row table.Row
			if row, readErr = reader.Next(); readErr != nil || !yield(row) {
				return
			}
		}
	}
	err = table.Map(ctx, c.Jobs, rows, c.checkRow, func(result rowResult) error {
		summary.Right += result.right
		summary.Empty += result.empty
		for _, finding := range result.findings {
			if report(finding); finding.Err != nil {
				summary.Failed++
			} else {
				summary.Wrong++
			}
		}
		if c.Progress != nil {
			c.Progress()
		}
		return nil
	})
	if errors.Is(readErr, io.EOF) {
		readErr = nil
	}
	return summary, cmp.Or(err, readErr)
}

func (c *checker) checkRow(ctx context.Context, row table.Row) (result rowResult) {
	args, texts := make([]num.Number, len(c.params)), make([]string, len(c.params))
	var badParam error
	for k, i := range c.paramColumns {
		texts[k] = row.Cells[i]
		if q, err := table.ParseValue(texts[k]); err != nil {
			badParam = fmt.Errorf("the parameter %s: %w", c.params[k], err)
		} else {
			args[k] = num.FromRat(q)
		}
	}
	for _, column := range c.values {
		cell, correct, err := row.Cells[column.index], "", badParam
		if table.IsMissing(cell) && c.fillDigits == nil {
			result.empty++
			continue
		}
		if err == nil {
			correct, err = c.correction(ctx, column, args, cell)
		}
		if err == nil && correct == cell {
			result.right++
			continue
		}
		result.findings = append(result.findings, Finding{
			Line: row.Line, Column: column.index, Header: column.header, Point: describePoint(c.params, texts),
			Cell: cell, Correct: correct, Err: formula.Brief(err),
		})
	}
	return result
}

// correction returns what the cell should hold, which is the cell itself if it is right.
func (c *checker) correction(ctx context.Context, column column, args []num.Number, cell string) (string, error) {
	digits, isWrong := 0, false
	if c.fillDigits != nil {
		digits = c.Digits
	}
	if digits == 0 && !table.IsMissing(cell) {
		right, err := isRight(ctx, column.formula, args, cell)
		if err != nil {
			return "", err
		} else if right {
			return cell, nil
		}
		if isWrong = true; table.IsNumber(cell) {
			digits = significantDigits(cell)
		}
	}
	if digits == 0 && c.fillDigits != nil {
		digits = c.fillDigits[column.index]
	}
	value, err := column.formula.Certify(ctx, cmp.Or(digits, formula.DefaultDigits), args)
	if (isWrong || cell == "0") && errors.Is(err, formula.ErrNearZero) && value.Real.Radius.Cmp(bignum.MagPow2(0)) <= 0 {
		return "0", nil // within one unit of its last digit
	} else if err != nil {
		return "", err
	}
	return value.Real.String(), nil
}
