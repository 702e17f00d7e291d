// Package report writes the results of [verify.Run] for a terminal, for other programs,
// for a CI system and as a web page. Only JUnit output holds timings, so the others are
// the same bytes on every run.
package report

import (
	"fmt"
	"slices"
	"strings"

	"specverify/verify"
	"specverify/verify/table"
)

// A section is a heading and the results under it.
type section struct {
	Title   string
	Results []verify.Result
}

// The sections that come before the models.
const (
	surprises = "Not as expected"
	undecided = "Undecided"
	errata    = "Errata: false as stated, as expected"
)

// sections sorts results by what a reader must see first, and the rest by model.
// An erratum is followed by its corrected statement.
func sections(results []verify.Result) []section {
	all := []section{{Title: surprises}, {Title: undecided}, {Title: errata}}
	corrections := map[string]bool{}
	for _, r := range results {
		corrections[r.Claim.ID+".corrected"] = r.Verdict == verify.Fails && !r.Surprising()
	}
	for _, r := range results {
		title := r.Claim.Group()
		switch {
		case r.Surprising():
			title = surprises
		case r.Verdict == verify.Undecided:
			title = undecided
		case r.Verdict == verify.Fails, r.Verdict == verify.Holds && corrections[r.Claim.ID]:
			title = errata
		}
		i := slices.IndexFunc(all, func(s section) bool { return s.Title == title })
		if i < 0 {
			i, all = len(all), append(all, section{Title: title})
		}
		all[i].Results = append(all[i].Results, r)
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.Results) == 0 })
}

// A tally counts results.
type tally struct {
	Claims     int `json:"claims"`
	Holds      int `json:"holds"`
	Fails      int `json:"fails"`
	Undecided  int `json:"undecided"`
	Skipped    int `json:"skipped"`
	Unexpected int `json:"unexpected"`
	LeftOut    int `json:"slow_checks_left_out"`

	holdsBy [verify.Proof + 1]int
}

func count(results []verify.Result) tally {
	t := tally{Claims: len(results)}
	for _, r := range results {
		switch r.Verdict {
		case verify.Holds:
			t.Holds++
			t.holdsBy[r.Evidence]++
		case verify.Fails:
			t.Fails++
		case verify.Undecided:
			t.Undecided++
		case verify.Skipped:
			t.Skipped++
		}
		if r.Surprising() {
			t.Unexpected++
		}
		t.LeftOut += len(r.LeftOut)
	}
	return t
}

// Sentences sums up a run.
func (t tally) Sentences() []string {
	var kinds, parts []string
	for e := verify.Proof; e > verify.NoEvidence; e-- {
		if n := t.holdsBy[e]; n > 0 {
			kinds = append(kinds, fmt.Sprint(e, " ", n))
		}
	}
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, plural(n, one, many))
		}
	}
	by := " (" + strings.Join(kinds, ", ") + ")"
	add(t.Holds, "holds"+by, "hold"+by)
	add(t.Fails, "fails", "fail")
	add(t.Undecided, "undecided", "undecided")
	add(t.Skipped, "skipped", "skipped")
	if t.Claims == 0 {
		return []string{"No claims."}
	}
	sentences := []string{plural(t.Claims, "claim", "claims") + ": " + strings.Join(parts, ", ") + "."}
	if t.LeftOut > 0 {
		sentences = append(sentences, plural(t.LeftOut, "slow check waits", "slow checks wait")+" for --thorough.")
	}
	if t.Unexpected > 0 {
		sentences = append(sentences, fmt.Sprintf("%d not as expected.", t.Unexpected))
	} else if t.Undecided == 0 && t.Skipped < t.Claims {
		sentences = append(sentences, "All as expected.")
	}
	return sentences
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// statements spells out what a check asserts, one line each.
func statements(c verify.Check) []string {
	switch c.Kind {
	case verify.Prove:
		return c.Formulas
	case verify.Observe:
		return []string{c.Formulas[0] + " ≈ the route " + c.Route}
	case verify.Limit:
		to := c.To
		if to == "" {
			to = "0"
		}
		lines := []string{c.Formulas[0] + " → " + to}
		if c.Order != "" {
			lines = append(lines, "with a gap of exactly the order "+c.Order)
		} else if c.Bound != "" {
			lines = append(lines, "with a gap of at most the order "+c.Bound)
		}
		return lines
	}
	lines := []string{c.Formulas[0]}
	for _, side := range c.Formulas[1:] {
		lines = append(lines, "= "+side)
	}
	return lines
}

// domain spells out where a check is made, one line each.
func domain(c verify.Check) []string {
	var lines []string
	for _, given := range c.Cases {
		lines = append(lines, "case "+verify.Describe(given))
	}
	for _, b := range c.For {
		lines = append(lines, "for "+b.String())
	}
	if c.Kind == verify.Limit {
		lines = append(lines, "along "+c.Along.String())
	}
	for _, condition := range c.Where {
		lines = append(lines, "where "+condition)
	}
	for _, b := range c.Let {
		lines = append(lines, "let "+b.String())
	}
	return lines
}

// sample returns at most n of a check's outcomes: the decisive one, then others, evenly spread.
func sample(c verify.CheckResult, n int) []verify.Outcome {
	if len(c.Outcomes) == 0 {
		return nil
	}
	picked := []verify.Outcome{c.Decisive()}
	rest := slices.DeleteFunc(slices.Clone(c.Outcomes), func(o verify.Outcome) bool { return slices.Equal(o.At, picked[0].At) })
	more := min(n-1, len(rest))
	for k := 1; k <= more; k++ {
		picked = append(picked, rest[k*len(rest)/more-1])
	}
	return picked
}

// computed returns the values of an outcome, but for those that were typed as a number.
func computed(o verify.Outcome) []verify.Value {
	return slices.DeleteFunc(slices.Clone(o.Values), func(v verify.Value) bool { return table.IsNumber(v.Formula) })
}

// commands returns the commands that reproduce an outcome.
func commands(o verify.Outcome) []verify.Command {
	var all []verify.Command
	if o.Sequence != nil {
		all = append(all, o.Sequence.Command)
	}
	if o.Region != nil {
		all = append(all, o.Region.Command)
	}
	for _, v := range computed(o) {
		if v.Command != nil {
			all = append(all, v.Command)
		}
	}
	return all
}

// termRows returns the table of a limit, header first, without the columns that would repeat.
func termRows(c verify.Check, sequence *verify.Sequence) [][]string {
	row := func(t verify.Term) []string {
		cells := []string{t.At, t.Value}
		if c.To != "" {
			cells = append(cells, t.Gap)
		}
		if t.Ratio != "" {
			cells = append(cells, t.Ratio)
		}
		return cells
	}
	header := verify.Term{At: c.Along.Name, Value: "value", Gap: "gap"}
	if c.Order+c.Bound != "" {
		header.Ratio = "gap/order"
	}
	rows := [][]string{row(header)}
	for _, t := range sequence.Terms {
		rows = append(rows, row(t))
	}
	return rows
}
