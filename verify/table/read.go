package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"specverify/bignum"
)

// Limits on what is read. A [Reader] streams a file of any size.
const (
	MaxRowBytes   = 16 << 20
	MaxSheetBytes = 256 << 20
)

const sampleBytes = 256 << 10

// A Row is one row of data. Its cells are trimmed, and each one that is a number
// is in the notation of [IsNumber], whichever notation the file used.
type Row struct {
	Line  int // in the file, counted from 1
	Cells []string
}

// A Reader streams a table as spreadsheets, R, pandas, NumPy and Mathematica save
// one. It accepts UTF-8 and UTF-16 with a byte order mark, any line ending,
// commas, semicolons, tabs, bars or spaces between cells, and decimal commas.
// It leaves out titles above the header, empty rows, comments that start with #,
// and a first column that has no header.
type Reader struct {
	// Header names the columns. It is nil if the file starts with data.
	Header []string

	dialect
	csv    *csv.Reader
	source *rowLimit
	width  int
	held   []string // a row that was read ahead
	record []string // the latest row as the file has it, trimmed
	// numbered tells whether the latest row starts with a number.
	numbered bool
}

// NewReader reads as far as the header.
func NewReader(source io.Reader) (*Reader, error) {
	text := bufio.NewReaderSize(decode(source), sampleBytes)
	sample, err := text.Peek(sampleBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, bignum.Domainf("this is not a text file; save the table as CSV in UTF-8")
	}
	r := &Reader{source: &rowLimit{source: text}}
	if !bytes.Contains(sample, []byte("\n")) { // old Macintosh line endings
		r.source.source = transform.NewReader(text, runes.Map(returnToNewline))
		sample = bytes.Map(returnToNewline, sample)
	}
	if end := bytes.LastIndexByte(sample, '\n'); err == nil && end >= 0 {
		sample = sample[:end]
	}
	r.dialect = sniff(sample)
	r.csv = newCSV(r.source, r.separator)
	return r, r.readHeader()
}

func decode(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

func returnToNewline(c rune) rune {
	if c == '\r' {
		return '\n'
	}
	return c
}

func (r *Reader) readHeader() (err error) {
	var cells []string
	for range r.first + 1 {
		if cells, err = nextRecord(r.csv); errors.Is(err, io.EOF) {
			return bignum.Domainf("the file is empty")
		} else if err != nil {
			return err
		}
	}
	if !r.hasHeader {
		r.held = cells
	} else if r.hasIndex && !r.unnamed {
		cells = cells[1:]
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" && (r.hasHeader || r.trailing) {
		cells = cells[:len(cells)-1]
	}
	if r.width = len(cells); r.hasHeader {
		r.Header = cells
		cells[0] = strings.TrimLeft(cells[0], "# ")
	}
	return nil
}

// Next returns the next row, which is as wide as the header, or io.EOF.
func (r *Reader) Next() (row Row, err error) {
	r.record, r.held = r.held, nil
	for r.record == nil || isComment(r.record) {
		r.source.used = 0
		if r.record, err = nextRecord(r.csv); err != nil {
			return row, err
		}
	}
	row.Line, _ = r.csv.FieldPos(0)
	cells := r.record[r.indexWidth():]
	if len(cells) < r.width || filled(cells[r.width:]) > 0 {
		return row, bignum.Domainf("line %d has %d cells, but the table has %d columns", row.Line, len(cells), r.width)
	}
	if r.numbered && isTotal(r.record[0]) {
		return row, bignum.Domainf("line %d is a summary, %s, and no row of data: remove it", row.Line, Quote(r.record[0]))
	}
	r.numbered = IsNumber(r.record[0])
	row.Cells = make([]string, r.width)
	for i := range row.Cells {
		if row.Cells[i], err = r.plain(cells[i]); err != nil {
			return row, fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	return row, nil
}

func (r *Reader) indexWidth() int {
	if r.hasIndex {
		return 1
	}
	return 0
}

// plain rewrites a number in the notation of IsNumber, and leaves other text alone.
func (r *Reader) plain(cell string) (string, error) {
	if r.mark != ',' && IsNumber(cell) {
		return cell, nil
	}
	s, ok := parseSpelling(cell)
	if !ok {
		return cell, nil
	}
	if s.ambiguous && s.mark != r.mark && (r.mark != 0 || s.mark == ',') {
		return "", bignum.Domainf("in %s the %q could mark decimals or thousands; save the table with decimal points and no thousands separators", cell, s.mark)
	}
	return s.plain, nil
}

// rowLimit fails once too much is read for one row.
type rowLimit struct {
	source io.Reader
	used   int
}

func (l *rowLimit) Read(p []byte) (int, error) {
	if l.used > MaxRowBytes {
		return 0, bignum.Domainf("a row passes the limit of %d MB; is a quote left open?", MaxRowBytes>>20)
	}
	n, err := l.source.Read(p)
	l.used += n
	return n, err
}

// A Sheet is a whole table in memory.
type Sheet struct {
	Header []string // nil if the file starts with data
	Rows   []Row
}

// Read reads a whole table, as a [Reader] does, of at most MaxSheetBytes.
func Read(source io.Reader) (*Sheet, error) {
	r, err := NewReader(source)
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Header: r.Header}
	for r.csv.InputOffset() <= MaxSheetBytes {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return sheet, nil
		} else if err != nil {
			return nil, err
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return nil, bignum.Domainf("the table passes the limit of %d MB", MaxSheetBytes>>20)
}

// ReadFile reads the named file with [Read]. Its errors name the file.
func ReadFile(path string) (*Sheet, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, bignum.Domainf("%v", err)
	}
	defer file.Close()
	sheet, err := Read(file)
	if err != nil {
		return nil, bignum.Domainf("%s: %v", path, err)
	}
	return sheet, nil
}

// Column returns the index of the column with the given header, or -1. Failing an
// exact match it disregards letter case, and takes a space, "-" or "." for "_".
func Column(header []string, name string) int {
	loosely := strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace
	found := -1
	for i, cell := range header {
		if cell == name {
			return i
		}
		if found < 0 && strings.EqualFold(loosely(cell), loosely(name)) {
			found = i
		}
	}
	return found
}

// FindColumn returns the index of the column that a user names: by its header, as
// [Column] reads it, or by its number from 1 to width.
func FindColumn(header []string, width int, name string) (int, error) {
	if j := Column(header, name); j >= 0 {
		return j, nil
	}
	if number, err := strconv.Atoi(name); err == nil && 1 <= number && number <= width {
		return number - 1, nil
	}
	return 0, bignum.Domainf("there is no column %s: give a number from 1 to %d, or a name from the header %s", Quote(name), width, Quote(strings.Join(header, ",")))
}
