package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"
)

// A Format is a way to write a table.
type Format string

// The formats. JSON is an array with one object a row, whose numbers are
// strings and whose empty cells are null. LaTeX is a plain tabular environment.
const (
	CSV      Format = "csv"
	JSON     Format = "json"
	Markdown Format = "markdown"
	LaTeX    Format = "latex"
)

// A Writer streams a table, escaping text as its format requires.
type Writer struct {
	out     *bufio.Writer
	csv     *csv.Writer
	format  Format
	keys    []string // the header, escaped
	escaped []string
	rows    int64
}

// NewWriter starts a table with the given header. A CSV table with a nil header
// has no header row, and so continues another. Call Close at the end.
func NewWriter(w io.Writer, format Format, header []string) *Writer {
	t := &Writer{out: bufio.NewWriterSize(w, 1<<16), format: format}
	t.csv = csv.NewWriter(t.out) // shares the buffer
	for _, name := range header {
		t.keys = append(t.keys, t.escape(name))
	}
	switch format {
	case JSON:
		t.print("[")
	case Markdown:
		t.print("| ", strings.Join(t.keys, " | "), " |\n|", strings.Repeat("---:|", len(header)), "\n")
	case LaTeX:
		t.print(`\begin{tabular}{`, strings.Repeat("r", len(header)), "}\n\\hline\n", strings.Join(t.keys, " & "), " \\\\\n\\hline\n")
	case CSV:
		if header != nil {
			_ = t.csv.Write(t.keys) // the buffer keeps the error for Write or Close
		}
	}
	return t
}

// Write adds a row, with one cell for each column.
func (t *Writer) Write(cells []string) error {
	t.escaped = t.escaped[:0]
	for _, cell := range cells {
		t.escaped = append(t.escaped, t.escape(cell))
	}
	t.rows++
	switch t.format {
	case JSON:
		if t.rows > 1 {
			t.print(",")
		}
		for i, key := range t.keys {
			t.escaped[i] = key + ": " + t.escaped[i]
		}
		t.print("\n  {", strings.Join(t.escaped, ", "), "}")
	case Markdown:
		t.print("| ", strings.Join(t.escaped, " | "), " |\n")
	case LaTeX:
		t.print(strings.Join(t.escaped, " & "), " \\\\\n")
	case CSV:
		return t.csv.Write(t.escaped)
	}
	_, err := t.out.Write(nil)
	return err
}

// Flush passes the rows written so far to the underlying writer.
func (t *Writer) Flush() error { return t.out.Flush() }

// Close ends the table and flushes it. It does not close the underlying writer.
func (t *Writer) Close() error {
	switch t.format {
	case JSON:
		t.print("\n]\n")
	case LaTeX:
		t.print("\\hline\n\\end{tabular}\n")
	case CSV, Markdown:
	}
	return t.Flush()
}

func (t *Writer) print(texts ...string) {
	for _, text := range texts {
		_, _ = t.out.WriteString(text) // the buffer keeps the error
	}
}

func (t *Writer) escape(cell string) string {
	switch t.format {
	case JSON:
		return jsonCell(cell)
	case Markdown:
		return EscapeMarkdown(cell)
	case LaTeX:
		return latexCell(cell)
	default:
		return csvCell(cell)
	}
}

// csvCell puts a space before text that a spreadsheet would run as a formula of its own.
func csvCell(cell string) string {
	if cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0 && !looksNumeric(cell) {
		return " " + cell
	}
	return cell
}

func jsonCell(cell string) string {
	if cell == "" {
		return "null"
	}
	if IsNumber(cell) {
		return `"` + cell + `"`
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(cell) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}

// EscapeMarkdown makes text show as itself in a Markdown table or paragraph.
func EscapeMarkdown(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch {
		case c == '\n' || c == '\r':
			c = ' '
		case strings.ContainsRune("\\`*_[]<>|&~$", c):
			out.WriteByte('\\')
		}
		out.WriteRune(c)
	}
	return out.String()
}

func latexCell(cell string) string {
	if IsNumber(cell) {
		if mantissa, exponent, found := strings.Cut(strings.ToLower(cell), "e"); found {
			cell = mantissa + ` \times 10^{` + strings.TrimPrefix(exponent, "+") + "}"
		}
		return "$" + cell + "$"
	}
	if cell == "" {
		return ""
	}
	var out strings.Builder
	for _, c := range cell {
		out.WriteString(latexRune(c))
	}
	return `\texttt{` + out.String() + "}"
}

func latexRune(c rune) string {
	switch c {
	case '#', '$', '%', '&', '_', '{', '}':
		return `\` + string(c)
	case '\\':
		return `\textbackslash{}`
	case '^':
		return `\textasciicircum{}`
	case '~':
		return `\textasciitilde{}`
	case '\n', '\r':
		return " "
	case '−':
		return "-"
	}
	for name := range strings.FieldsSeq(latexSymbols) {
		if command, found := strings.CutPrefix(name, string(c)); found {
			return `$\` + command + "$"
		}
	}
	return string(c)
}

// latexSymbols pairs each symbol that formulas may hold with its command.
const latexSymbols = "×times ·cdot ≤le ≥ge →to ∞infty αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta " +
	"κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau φphi ϕphi χchi ψpsi ωomega"
