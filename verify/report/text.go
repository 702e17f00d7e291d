package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"specverify/verify"
)

const (
	width           = 80
	explainedPoints = 3
)

// A page is text for a terminal.
type page struct{ strings.Builder }

// line writes one line unbroken, as a command must be. Control characters become spaces.
func (p *page) line(text string) {
	p.WriteString(strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text), " ") + "\n")
}

// wrap writes text after head, and continues it below with the given indent.
// Further lines of the text, such as a caret under a formula, are kept as they are.
func (p *page) wrap(head string, indent int, text string) {
	text, verbatim, _ := strings.Cut(text, "\n")
	text = strings.ReplaceAll(text, " = ", "\x00=\x00") // no break there; line restores the spaces
	line, empty := head, true
	for word := range strings.FieldsSeq(text) {
		if !empty && utf8.RuneCountInString(line+" "+word) > width {
			p.line(line)
			line, empty = strings.Repeat(" ", indent), true
		}
		if !empty {
			line += " "
		}
		line, empty = line+word, false
	}
	p.line(line)
	for more := range strings.Lines(verbatim) {
		p.line(strings.Repeat(" ", indent) + more)
	}
}

func (p *page) send(w io.Writer) error {
	_, err := io.WriteString(w, p.String())
	return err
}

// Text writes a report for a terminal of 80 columns: what went wrong, the errata, and
// then the other claims by model.
func Text(w io.Writer, results []verify.Result) error {
	var p page
	for _, s := range sections(results) {
		p.line(s.Title)
		for _, r := range s.Results {
			p.row(r)
		}
		p.line("")
	}
	for _, sentence := range count(results).Sentences() {
		p.wrap("", 0, sentence)
	}
	return p.send(w)
}

func (p *page) row(r verify.Result) {
	const verdictWidth, below = len("holds simulation "), "      "
	verdict := string(r.Verdict)
	if r.Evidence != verify.NoEvidence {
		verdict += " " + r.Evidence.String()
	}
	head := fmt.Sprintf("  %-*s%s", verdictWidth, verdict, r.Claim.ID)
	if r.Surprising() {
		head += " (expected: " + string(r.Claim.Expect) + ")"
	}
	if line := head + ": " + r.Summary; utf8.RuneCountInString(line) <= width && r.Verdict == verify.Holds {
		p.line(line)
		return
	}
	p.line(head)
	if r.Verdict == verify.Fails && r.Claim.Statement != "" {
		p.wrap(below, len(below), `"`+r.Claim.Statement+`"`)
	}
	p.wrap(below, len(below), r.Summary)
}

// Explain writes one claim in full: its source, statement, domain and method, the numbers
// behind its verdict, and the commands that print them.
func Explain(w io.Writer, r verify.Result) error {
	var p page
	p.line(r.Claim.ID)
	p.field("Statement", r.Claim.Statement)
	p.field("Source", r.Claim.Source)
	p.field("Note", r.Claim.Note)
	for _, step := range r.Assumed {
		p.field("Assumes", fmt.Sprintf("%s, which %s. %s", step.Claim.ID, verdictPhrase(step.Finding), step.Claim.Statement))
	}
	p.field("Verdict", verdictPhrase(r.Finding)+"; expected: "+string(r.Claim.Expect))
	p.line("  Run        " + r.Command.String())
	for _, c := range r.Checks {
		p.describe(c.Check, "")
		p.field("Method", c.Method)
		p.field("Result", verdictPhrase(c.Finding)+": "+c.Summary)
		shown := sample(c, explainedPoints)
		for _, o := range shown {
			p.outcome(c.Check, o)
		}
		if more := len(c.Outcomes) - len(shown); more > 0 {
			p.line("")
			p.line("  And " + plural(more, "more point.", "more points."))
		}
	}
	for _, c := range r.LeftOut {
		p.describe(c, " (slow: run it with --thorough)")
	}
	return p.send(w)
}

func verdictPhrase(f verify.Finding) string {
	switch f.Verdict {
	case verify.Holds, verify.Fails:
		return fmt.Sprintf("%s (%v)", f.Verdict, f.Evidence)
	}
	return "is " + string(f.Verdict)
}

// field writes a name and its lines, unless they are empty.
func (p *page) field(name string, lines ...string) {
	const indent = len("  Statement  ")
	for _, text := range lines {
		if text != "" {
			p.wrap(fmt.Sprintf("  %-*s", indent-2, name), indent, text)
			name = ""
		}
	}
}

func (p *page) describe(c verify.Check, remark string) {
	p.line("")
	p.line(strings.TrimSuffix("Check: "+c.Label, ": ") + remark)
	p.field("Claim", statements(c)...)
	p.field("Domain", domain(c)...)
}

func (p *page) outcome(c verify.Check, o verify.Outcome) {
	p.line("")
	if len(o.At) > 0 {
		p.wrap("  At ", 5, verify.Describe(o.At)+":")
	}
	if o.Sequence != nil {
		p.line("  $ " + o.Sequence.Command.String())
		columns := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
		for _, row := range termRows(c, o.Sequence) {
			_, _ = fmt.Fprintln(columns, "  "+strings.Join(row, "\t")) // a page cannot fail
		}
		_ = columns.Flush()
	}
	if o.Region != nil {
		p.line("  $ " + o.Region.Command.String())
		p.wrap("  ", 2, string(o.Verdict)+": "+o.Summary)
	}
	for _, v := range computed(o) {
		if v.Command == nil {
			p.line("  " + v.Formula + ":")
		} else {
			p.line("  $ " + v.Command.String())
		}
		p.line("  " + v.Text)
	}
}

// TextTests writes a line for each test, those that did not pass first, and then a count.
func TextTests(w io.Writer, name string, tests []Test) error {
	var p page
	passed := 0
	for _, status := range []Status{Failed, Errored, Skipped, Passed} {
		for _, t := range tests {
			if t.Status != status {
				continue
			}
			label := [...]string{Passed: "ok", Failed: "FAIL", Errored: "OPEN", Skipped: "skip"}[status]
			p.wrap(fmt.Sprintf("%-5s%-36s ", label, t.Name), 7, t.Details)
			if status == Passed {
				passed++
			}
		}
	}
	p.line("")
	p.line(fmt.Sprintf("Passed: %d of %d %s.", passed, len(tests), name))
	return p.send(w)
}
