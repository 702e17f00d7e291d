package golden

import (
	"fmt"
	"slices"
	"strings"

	"specverify/bignum"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// A column is one whose cells are checked.
type column struct {
	index   int
	header  string
	formula *formula.Formula
}

// A layout says what each column of a file is.
type layout struct {
	params       []string // the names that the formulas use
	paramColumns []int
	values       []column
	unchecked    []string // headers of the other columns
}

// newLayout takes a header that is a name as a parameter, and any other as a formula.
func newLayout(header []string, o Options) (*layout, error) {
	if header == nil {
		return nil, bignum.Domainf("the table has no header; its first row must name the parameters and give the formulas")
	}
	meanings, explained, err := explainColumns(header, o.Columns)
	if err != nil {
		return nil, err
	}
	l, err := interpret(header, meanings, explained, o)
	if err != nil { // some programs change the case of a header
		for i, text := range meanings {
			meanings[i] = strings.ToLower(text)
		}
		if lower, lowerErr := interpret(header, meanings, explained, o); lowerErr == nil {
			return lower, nil
		}
	}
	return l, err
}

// interpret sorts the columns by their meanings: their headers, or the formulas that explain them.
func interpret(header, meanings []string, explained []bool, o Options) (*layout, error) {
	scope := formula.Scope{Lets: o.Lets, Dir: o.Dir}
	paramColumn := map[string]int{}
	var candidates []int
	for i, text := range meanings {
		_, taken := paramColumn[formula.CanonicalName(text)]
		isLet := slices.ContainsFunc(o.Lets, func(let formula.Let) bool { return let.Name == text })
		isCopy := explained[i] && slices.Contains(header, text) && header[i] != text
		if formula.IsName(text) && !isConstant(text) && !taken && !isLet && !isCopy {
			paramColumn[formula.CanonicalName(text)] = i
			scope.Params = append(scope.Params, text)
		} else {
			candidates = append(candidates, i)
		}
	}

	l := &layout{}
	for _, i := range candidates {
		f, err := formula.Compile(meanings[i], scope)
		switch {
		case err != nil && (explained[i] || len(o.Columns) == 0 && header[i] != ""):
			return nil, badHeader(header[i], explained[i], err)
		case err != nil:
			continue
		case f.IsComplex():
			return nil, bignum.Domainf("column %s is complex; give its parts as re(...) and im(...)", table.Quote(header[i]))
		}
		l.values = append(l.values, column{i, header[i], f})
		for _, name := range f.UsedParams() {
			l.paramColumns = append(l.paramColumns, paramColumn[name])
		}
	}
	if len(l.values) == 0 {
		return nil, bignum.Domainf("no header is a formula; say what a column holds with --column '%s=FORMULA'", header[len(header)-1])
	}
	return l, l.finish(header, meanings, scope)
}

// finish compiles the formulas with only the parameters in use, so that other columns may hold any text.
func (l *layout) finish(header, meanings []string, scope formula.Scope) (err error) {
	slices.Sort(l.paramColumns)
	l.paramColumns = slices.Compact(l.paramColumns)
	for i, name := range header {
		if slices.Contains(l.paramColumns, i) {
			l.params = append(l.params, meanings[i])
		} else if !slices.ContainsFunc(l.values, func(c column) bool { return c.index == i }) {
			l.unchecked = append(l.unchecked, name)
		}
	}
	if len(l.params) == len(scope.Params) {
		return nil
	}
	scope.Params = l.params
	for i := range l.values {
		if l.values[i].formula, err = formula.Compile(meanings[l.values[i].index], scope); err != nil {
			break
		}
	}
	return err
}

func badHeader(header string, explained bool, err error) error {
	if explained {
		return fmt.Errorf("the formula for column %s: %w", table.Quote(header), err)
	}
	return fmt.Errorf("a header is neither a name nor a formula (explain it with --column 'HEADER=FORMULA'): %w", err)
}

// explainColumns replaces each header for which there is a HEADER=FORMULA by that formula.
func explainColumns(header, explanations []string) (meanings []string, explained []bool, err error) {
	meanings, explained = slices.Clone(header), make([]bool, len(header))
	for _, text := range explanations {
		i, meaning := findExplained(header, text)
		if i < 0 {
			name, _, _ := strings.Cut(text, "=")
			return nil, nil, bignum.Domainf("--column %s is not HEADER=FORMULA with one of the headers %s%s",
				table.Quote(text), table.Quote(strings.Join(header, ",")), formula.Suggestion(name, header))
		}
		meanings[i], explained[i] = meaning, true
	}
	return meanings, explained, nil
}

// findExplained tries each = in turn, as both a header and a formula may contain one.
func findExplained(header []string, text string) (column int, meaning string) {
	for at, c := range text {
		if c != '=' {
			continue
		}
		if i := table.Column(header, strings.TrimSpace(text[:at])); i >= 0 {
			return i, strings.TrimSpace(text[at+1:])
		}
	}
	return -1, ""
}
