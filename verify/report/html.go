package report

import (
	_ "embed"
	"html/template"
	"io"

	"specverify/verify"
)

// shownPoints is how many outcomes of one check the page shows. page.css has a colour for each.
const shownPoints = 4

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// HTML writes one page that needs no other file and runs no script: a summary, the errata,
// and for each claim its statement, source, domain, evidence, numbers, figure and commands.
func HTML(w io.Writer, results []verify.Result) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"statements": statements,
		"domain":     domain,
		"describe":   verify.Describe,
		"computed":   computed,
		"commands":   commands,
		"termRows":   termRows,
		"charts":     charts,
		"sample":     func(c verify.CheckResult) []verify.Outcome { return sample(c, shownPoints) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Style    template.CSS
		Tally    tally
		Sections []section
	}{template.CSS(pageStyle), count(results), sections(results)}) //nolint:gosec // our own style sheet
}

func charts(c verify.CheckResult) []chart {
	shown := sample(c, shownPoints)
	if c.Check.Kind == verify.Limit {
		return convergenceCharts(c.Check, shown)
	}
	if len(shown) > 0 && shown[0].Region != nil {
		if figure, ok := regionChart(shown[0].Region); ok {
			if len(c.Check.Where) > 0 {
				figure.Caption += " Boxes that the conditions rule out count as proved."
			}
			return []chart{figure}
		}
	}
	return nil
}
