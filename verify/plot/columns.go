package plot

import (
	"slices"
	"strings"

	"specverify/bignum"
	"specverify/verify/table"
)

// Columns says which columns of a table to draw, each by its header or by its
// number from 1. What is left empty is inferred.
//
// The keys of a table are its leading columns, as far as they are needed to tell
// all rows apart. X is the numeric key with the most values, By holds the other
// keys that vary, and Y holds the remaining columns that vary along X. A column
// headed standard_error gives error bars to the one before it.
type Columns struct {
	X     string
	Y     []string
	Error string   // error bars for the first of Y
	By    []string // one series for each combination of their values
}

// A sheet is a table whose header is never nil.
type sheet struct{ table.Sheet }

// roles holds the indices of Columns.
type roles struct {
	x      int
	y, by  []int
	errors map[int]int // by the index of y
}

func (s sheet) find(names ...string) (indices []int, err error) {
	for _, name := range names {
		j, err := table.FindColumn(s.Header, len(s.Header), name)
		if err != nil {
			return nil, err
		}
		indices = append(indices, j)
	}
	return indices, nil
}

func (s sheet) resolve(c Columns) (r roles, err error) {
	if r.y, err = s.find(c.Y...); err != nil {
		return r, err
	}
	if r.by, err = s.find(c.By...); err != nil {
		return r, err
	}
	keys := slices.DeleteFunc(s.keys(), func(j int) bool { return slices.Contains(r.y, j) || slices.Contains(r.by, j) })
	if r.x, err = s.abscissa(c.X, keys); err != nil {
		return r, err
	}
	if c.By == nil && (c.X == "" || slices.Contains(keys, r.x) || len(keys) > 1) {
		r.by = slices.DeleteFunc(keys, func(j int) bool {
			return j == r.x || s.distinct(j) == 1 || s.distinct(j, r.x) == s.distinct(j) && s.distinct(j, r.x) == s.distinct(r.x)
		})
	}
	r.errors = map[int]int{}
	for j := 1; j < len(s.Header); j++ {
		if table.Column(s.Header[j:j+1], "standard_error") == 0 {
			r.errors[j-1] = j
		}
	}
	var bars []int
	if c.Error != "" {
		if bars, err = s.find(c.Error); err != nil {
			return r, err
		}
	}
	if r.y == nil {
		r.y = s.ordinates(r, bars)
	}
	if r.y == nil {
		return r, bignum.Domainf("there is no column of numbers to draw against %s", table.Quote(s.Header[r.x]))
	}
	if bars != nil {
		r.errors[r.y[0]] = bars[0]
	}
	return r, nil
}

// keys never holds the last column, nor an error or the values that it belongs to.
func (s sheet) keys() []int {
	last := len(s.Header) - 1
	if j := table.Column(s.Header, "standard_error"); j > 1 {
		last = j - 1
	}
	keys := []int{0}
	for len(keys) < last && s.distinct(keys...) < len(s.Rows) {
		keys = append(keys, len(keys))
	}
	return keys
}

func (s sheet) abscissa(name string, keys []int) (int, error) {
	if name != "" {
		found, err := s.find(name)
		return append(found, 0)[0], err
	}
	best := -1
	for _, j := range keys {
		if s.numeric(j) && (best < 0 || s.distinct(j) >= s.distinct(best)) {
			best = j
		}
	}
	if best < 0 {
		return 0, bignum.Domainf("no leading column holds numbers: name the one for the horizontal axis")
	}
	return best, nil
}

// ordinates leaves out columns that are constant along each series, unless all are.
func (s sheet) ordinates(r roles, bars []int) []int {
	var varying, constant []int
	for j, name := range s.Header {
		_, isError := r.errors[j-1]
		switch {
		case j == r.x || slices.Contains(r.by, j) || slices.Contains(bars, j) || isError || strings.HasPrefix(name, "deviation") || !s.numeric(j):
		case s.distinct(append([]int{j}, r.by...)...) > s.distinct(r.by...):
			varying = append(varying, j)
		default:
			constant = []int{j}
		}
	}
	if varying == nil {
		return constant
	}
	return varying
}

// distinct counts the combinations of values in some columns.
func (s sheet) distinct(columns ...int) int {
	seen := map[string]bool{}
	for _, row := range s.Rows {
		var key strings.Builder
		for _, j := range columns {
			key.WriteString(row.Cells[j] + "\x00")
		}
		seen[key.String()] = true
	}
	return len(seen)
}

// numeric reports whether a column holds a number.
func (s sheet) numeric(j int) bool {
	return slices.ContainsFunc(s.Rows, func(row table.Row) bool {
		_, err := Number(row.Cells[j]).parse()
		return err == nil
	})
}
