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

// parseCSV reads one sample a row.
func (src Source) parseCSV(data []byte) (*set, error) {
	reader, err := table.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	s := &set{}
	var values []float64
	var label int
	var coordinates []int
	for {
		row, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if s.lines == nil {
			if label, coordinates, err = src.roles(reader.Header, len(row.Cells)); err != nil {
				return nil, err
			}
			s.describe(reader.Header, label, coordinates)
		}
		failure := func(j int, err error) error {
			return fmt.Errorf("line %d, column %s: %w", row.Line, columnName(reader.Header, j), err)
		}
		for _, j := range coordinates {
			x, err := parseCell(row.Cells[j])
			if err != nil {
				return nil, failure(j, err)
			}
			values = append(values, x)
		}
		if label >= 0 {
			if err := checkPresent(row.Cells[label]); err != nil {
				return nil, failure(label, err)
			}
			s.labels = append(s.labels, canonical(row.Cells[label]))
		}
		s.lines = append(s.lines, row.Line)
		if err := CheckMemory("reading it", copies*8*float64(len(values))); err != nil {
			return nil, err
		}
	}
	if len(values) == 0 {
		return nil, bignum.Domainf("it holds no points: each row needs at least one coordinate beside its label")
	}
	s.points = array{rows: len(s.lines), columns: len(coordinates), at: func(i, j int) float64 { return values[i*len(coordinates)+j] }}
	return s, nil
}

// roles finds the coordinates, and the column of the labels, which is -1 if there is none.
// Unless it is named, that is one with a usual name or, if no other file holds the labels, the last.
func (src Source) roles(header []string, width int) (label int, coordinates []int, err error) {
	ignored := []int{firstColumn(header, "id", "index")}
	for _, name := range src.Ignore {
		j, err := table.FindColumn(header, width, name)
		if err != nil {
			return 0, nil, err
		}
		ignored = append(ignored, j)
	}
	label = labelColumn(header)
	if src.Column != "" {
		label, err = table.FindColumn(header, width, src.Column)
	}
	for j := range width {
		if j != label && !slices.Contains(ignored, j) {
			coordinates = append(coordinates, j)
		}
	}
	if last := len(coordinates) - 1; label < 0 && src.Labels == "" && last >= 0 {
		label, coordinates = coordinates[last], coordinates[:last]
	}
	return label, coordinates, err
}

func (s *set) describe(header []string, label int, coordinates []int) {
	if label >= 0 {
		s.labelColumn = columnName(header, label)
	}
	for i := 0; header != nil && i < len(coordinates); i++ {
		s.columns = append(s.columns, header[coordinates[i]])
	}
}

func labelColumn(header []string) int {
	return firstColumn(header, "label", "labels", "target", "class")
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
		return 0, bignum.Domainf("%s is not a number: mend it, or --ignore its column", table.Quote(cell))
	}
	x, _ := strconv.ParseFloat(cell, 64) // out of range is infinite, which is refused
	return x, checkValue(x)
}

// parseCSVLabels reads one label a line, from the only column or the one with a usual name.
// A first word that never comes again is a header.
func parseCSVLabels(data []byte) (labelFile, error) {
	sheet, err := table.Read(bytes.NewReader(data))
	if err != nil {
		return labelFile{}, err
	}
	var file labelFile
	named := labelColumn(sheet.Header)
	column := max(named, 0)
	for _, row := range sheet.Rows {
		if named < 0 && len(row.Cells) != 1 {
			return file, bignum.Domainf("line %d has %d cells: keep one, or head the labels' column label", row.Line, len(row.Cells))
		}
		if err := checkPresent(row.Cells[column]); err != nil {
			return file, fmt.Errorf("line %d: %w", row.Line, err)
		}
		file.labels = append(file.labels, canonical(row.Cells[column]))
	}
	if len(sheet.Header) == 1 && slices.Contains(file.labels, canonical(sheet.Header[0])) {
		file.labels = slices.Insert(file.labels, 0, canonical(sheet.Header[0]))
	} else if len(sheet.Header) > 0 {
		file.header = sheet.Header[column]
	}
	return file, nil
}
