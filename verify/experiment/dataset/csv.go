package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"specverify/bignum"
	"specverify/verify/table"
)

// parseCSV reads one sample a row. The labels are in the given column. Without
// one they are in a column with a usual name or, if they are needed, in the last.
func parseCSV(data []byte, column string, needLabels bool) (*set, error) {
	reader, err := table.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	s := &set{}
	var values []float64
	var label, skipped int
	for {
		row, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if s.lines == nil {
			if label, err = labelColumn(reader.Header, len(row.Cells), column, needLabels); err != nil {
				return nil, err
			}
			skipped = firstColumn(reader.Header, "id", "index")
			s.columns = coordinateNames(reader.Header, label, skipped)
		}
		for j, cell := range row.Cells {
			var x float64
			switch j {
			case label:
				s.labels, err = append(s.labels, canonical(cell)), checkPresent(cell)
			case skipped:
			default:
				x, err = parseCell(cell)
				values = append(values, x)
			}
			if err != nil {
				return nil, fmt.Errorf("line %d, column %s: %w", row.Line, columnName(reader.Header, j), err)
			}
		}
		s.lines = append(s.lines, row.Line)
		if err := CheckMemory("reading it", copies*8*float64(len(values))); err != nil {
			return nil, err
		}
	}
	if len(values) == 0 {
		return nil, bignum.Domainf("it holds no points: each row needs at least one coordinate beside its label")
	}
	columns := len(values) / len(s.lines)
	s.points = array{rows: len(s.lines), columns: columns, at: func(i, j int) float64 { return values[i*columns+j] }}
	return s, nil
}

// labelColumn returns -1 if the file holds no labels.
func labelColumn(header []string, width int, name string, needed bool) (int, error) {
	if name == "" {
		usual := firstColumn(header, "label", "labels", "target", "class")
		if usual < 0 && needed {
			return width - 1, nil
		}
		return usual, nil
	}
	if j := table.Column(header, name); j >= 0 {
		return j, nil
	}
	if j, err := strconv.Atoi(name); err == nil && 1 <= j && j <= width {
		return j - 1, nil
	}
	return 0, bignum.Domainf("it has no column %q: give a name from its header, or a number from 1 to %d", name, width)
}

func firstColumn(header []string, names ...string) int {
	for _, name := range names {
		if j := table.Column(header, name); j >= 0 {
			return j
		}
	}
	return -1
}

func columnName(header []string, j int) string {
	if header == nil {
		return strconv.Itoa(j + 1)
	}
	return table.Quote(header[j])
}

func coordinateNames(header []string, label, skipped int) (names []string) {
	for j, name := range header {
		if j != label && j != skipped {
			names = append(names, name)
		}
	}
	return names
}

func checkPresent(cell string) error {
	if table.IsMissing(cell) {
		return bignum.Domainf("a value is missing: fill it in or drop the row")
	}
	return nil
}

func parseCell(cell string) (float64, error) {
	if !table.IsNumber(cell) {
		if err := checkPresent(cell); err != nil {
			return 0, err
		}
		return 0, bignum.Domainf("%s is not a number", table.Quote(cell))
	}
	x, _ := strconv.ParseFloat(cell, 64) // out of range is infinite, which is refused
	return x, checkValue(x)
}

// parseCSVLabels reads one label a line. A first word that never comes again is a header.
func parseCSVLabels(data []byte) ([]string, error) {
	sheet, err := table.Read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var labels []string
	for _, row := range sheet.Rows {
		if len(row.Cells) != 1 {
			return nil, bignum.Domainf("line %d has %d cells, and a file of labels has one a line", row.Line, len(row.Cells))
		}
		if err := checkPresent(row.Cells[0]); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		labels = append(labels, canonical(row.Cells[0]))
	}
	if len(sheet.Header) == 1 && slices.Contains(labels, sheet.Header[0]) {
		labels = slices.Insert(labels, 0, sheet.Header[0])
	}
	return labels, nil
}
