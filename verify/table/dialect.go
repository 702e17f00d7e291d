package table

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A dialect is how one file lays out its table, as judged from its beginning.
type dialect struct {
	separator rune
	mark      byte // the decimal mark, or 0 if the file does not show it
	first     int  // how many rows stand above the header, or above the data if there is no header
	hasHeader bool
	hasIndex  bool // the first column only numbers or names the rows
	unnamed   bool // the header has no cell for that column, as in R's write.table
	trailing  bool // every row ends with a separator
}

const sampleRows = 50

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// nextRecord returns the next row that is not empty, with its cells trimmed.
func nextRecord(reader *csv.Reader) ([]string, error) {
	for {
		cells, err := reader.Read()
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if cells[0] == "#" && len(cells) > 1 && reader.Comma == ' ' { // as in "# x y"
			cells = cells[1:]
			cells[0] = "# " + cells[0]
		}
		if filled(cells) > 0 {
			return cells, nil
		}
	}
}

// sniff picks the separator under which most cells are numbers, then finds the header.
func sniff(sample []byte) dialect {
	d, best := dialect{separator: ','}, -1.0
	rows := sampleOf(sample, ',')
	for _, separator := range ",;\t| " {
		if !bytes.ContainsRune(sample, separator) {
			continue
		}
		candidate := sampleOf(sample, separator)
		if share := numericShare(candidate); usualWidth(candidate) > 1 && share > best {
			d.separator, rows, best = separator, candidate, share
		}
	}
	if len(rows) > 0 {
		d.findHeader(rows)
		d.findMark(rows[d.first:])
		d.trailing = !slices.ContainsFunc(rows[d.first:], func(row []string) bool { return row[len(row)-1] != "" })
	}
	return d
}

func sampleOf(sample []byte, separator rune) (rows [][]string) {
	reader := newCSV(bytes.NewReader(sample), separator)
	for len(rows) < sampleRows {
		cells, err := nextRecord(reader)
		if err != nil {
			break
		}
		rows = append(rows, cells)
	}
	return rows
}

func count(cells []string, matches func(string) bool) (n int) {
	for _, cell := range cells {
		if matches(cell) {
			n++
		}
	}
	return n
}

func filled(cells []string) int { return count(cells, func(cell string) bool { return cell != "" }) }

// isComment tells a comment from a row that starts with a label such as #1, or with a spreadsheet's #DIV/0!.
func isComment(cells []string) bool {
	text, marked := strings.CutPrefix(cells[0], "#")
	if !marked || strings.HasPrefix(strings.TrimLeft(text, "#"), " ") {
		return marked
	}
	return !strings.HasSuffix(text, "!") && text != "N/A" && text != "NAME?" && !slices.ContainsFunc(cells, looksNumeric)
}

// usualWidth returns the commonest length of a row; of two such, the later.
func usualWidth(rows [][]string) (width int) {
	seen := map[int]int{}
	for _, row := range rows {
		if isComment(row) {
			continue
		}
		if seen[len(row)]++; seen[len(row)] >= seen[width] {
			width = len(row)
		}
	}
	return width
}

func numericShare(rows [][]string) float64 {
	width, numbers, cells := usualWidth(rows), 0, 1
	for _, row := range rows {
		if len(row) == width && slices.ContainsFunc(row, looksNumeric) {
			numbers += count(row, looksNumeric)
			cells += filled(row)
		}
	}
	return float64(numbers) / float64(cells)
}

// findHeader takes as the header the fullest row above the first row of data.
func (d *dialect) findHeader(rows [][]string) {
	width := usualWidth(rows)
	data := slices.IndexFunc(rows, func(row []string) bool {
		return len(row) >= width && filled(row) >= min(2, width) && !isComment(row) && slices.ContainsFunc(row, looksNumeric)
	})
	if data < 0 {
		data = firstOfWords(rows)
	}
	best := 0
	for i, row := range rows[:data] {
		score := 2 * filled(row)
		if isComment(row) {
			score = 1
		}
		fits := len(row) >= width-1 && !strings.HasPrefix(row[0], "sep=") && filled(row) <= width && (!isComment(row) || filled(row) == width)
		if fits && !looksNumeric(row[0]) && count(row, IsMissing) < len(row) && (score > best || score == best && score <= 2) {
			d.first, d.hasHeader, best = i, true, score
		}
	}
	if !d.hasHeader && data < len(rows) {
		d.first = data
		d.hasHeader = data+1 < len(rows) && namesColumns(rows[data], rows[data+1])
		for !d.hasHeader && d.first > 0 && len(rows[d.first-1]) > 1 && looksNumeric(rows[d.first-1][0]) {
			d.first-- // a damaged row is still data, to be reported
		}
	}
	if d.hasHeader {
		header := rows[d.first]
		d.unnamed = len(header) == width-1 && countsUp(rows[d.first+1:])
		d.hasIndex = d.unnamed || header[0] == "" || header[0] == "Unnamed: 0" && filled(header) > 1
	}
}

// firstOfWords finds where data without numbers starts, such as class labels: at the
// first row that comes again, and otherwise below the first row that is no comment.
func firstOfWords(rows [][]string) int {
	for i, row := range rows {
		if slices.ContainsFunc(rows[i+1:], func(later []string) bool { return slices.Equal(row, later) }) {
			return i
		}
	}
	if usualWidth(rows) > 1 {
		return len(rows)
	}
	return 1 + slices.IndexFunc(rows, func(row []string) bool { return !isComment(row) })
}

// isTotal reports whether a cell is what heads a spreadsheet's row of sums.
func isTotal(cell string) bool {
	switch strings.ToLower(strings.TrimSuffix(cell, ":")) {
	case "total", "totals", "grand total", "subtotal", "sum", "mean", "average":
		return true
	}
	return false
}

// namesColumns reports whether a row that holds numbers is a header all the same:
// it has a word above a number, or it is pandas' ",0,1,2".
func namesColumns(row, below []string) bool {
	numbered := row[0] == ""
	for i, cell := range row {
		if i < len(below) && looksNumeric(below[i]) && !looksNumeric(cell) && !IsMissing(cell) {
			return true
		}
		numbered = numbered && (i == 0 || cell == strconv.Itoa(i-1))
	}
	return numbered
}

func countsUp(rows [][]string) bool {
	for i, row := range rows {
		if row[0] != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// findMark takes the decimal mark from the first number that shows it beyond
// doubt. Failing that, files with semicolons have decimal commas if they have commas.
func (d *dialect) findMark(rows [][]string) {
	for _, row := range rows {
		for _, cell := range row {
			s, ok := parseSpelling(cell)
			switch {
			case ok && s.mark != 0 && !s.ambiguous:
				d.mark = s.mark
				return
			case ok && s.mark == ',' && d.separator == ';':
				d.mark = ','
			}
		}
	}
}
