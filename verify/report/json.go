package report

import (
	"encoding/json"
	"io"

	"specverify/verify"
)

// listedPoints is how many outcomes of one check the JSON report lists.
const listedPoints = 200

type jsonFinding struct {
	Verdict  verify.Verdict `json:"verdict"`
	Evidence *string        `json:"evidence"` // null unless it holds or fails
	Summary  string         `json:"summary"`
}

type jsonClaim struct {
	ID        string         `json:"id"`
	Source    string         `json:"source"`
	Statement string         `json:"statement"`
	Note      string         `json:"note,omitempty"`
	Expect    verify.Verdict `json:"expect"`
	jsonFinding
	Assumes []string    `json:"assumes,omitempty"`
	Command string      `json:"command"`
	Checks  []jsonCheck `json:"checks"`
	LeftOut int         `json:"slow_checks_left_out,omitempty"`
}

type jsonCheck struct {
	Kind   verify.Kind `json:"kind"`
	Label  string      `json:"label,omitempty"`
	Claim  []string    `json:"claim"`
	Domain []string    `json:"domain,omitempty"`
	Method string      `json:"method"`
	jsonFinding
	Points   int           `json:"points"`
	Outcomes []jsonOutcome `json:"outcomes,omitempty"`
}

type jsonOutcome struct {
	At map[string]string `json:"at,omitempty"`
	jsonFinding
	Witness  map[string]string `json:"witness,omitempty"`
	Values   []jsonValue       `json:"values,omitempty"`
	Terms    []jsonTerm        `json:"terms,omitempty"`
	Commands []string          `json:"commands,omitempty"`
}

type jsonValue struct {
	Formula   string `json:"expr"`
	Value     string `json:"value"`
	Certified bool   `json:"certified"`
}

type jsonTerm struct {
	At    string `json:"at"`
	Value string `json:"value"`
	Gap   string `json:"gap"`
	Ratio string `json:"ratio,omitempty"`
}

// JSON writes {"claims": [...], "summary": {...}}, with the claims in the order given.
// Computed numbers are strings.
func JSON(w io.Writer, results []verify.Result) error {
	claims := []jsonClaim{}
	for _, r := range results {
		claim := jsonClaim{
			ID: r.Claim.ID, Source: r.Claim.Source, Statement: r.Claim.Statement, Note: r.Claim.Note,
			Expect: r.Claim.Expect, jsonFinding: newJSONFinding(r.Finding), Assumes: r.Claim.Assumes,
			Command: r.Command.String(), Checks: []jsonCheck{}, LeftOut: len(r.LeftOut),
		}
		for _, c := range r.Checks {
			claim.Checks = append(claim.Checks, newJSONCheck(c))
		}
		claims = append(claims, claim)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Claims  []jsonClaim `json:"claims"`
		Summary tally       `json:"summary"`
	}{claims, count(results)})
}

func newJSONFinding(f verify.Finding) jsonFinding {
	finding := jsonFinding{Verdict: f.Verdict, Summary: f.Summary}
	if f.Evidence != verify.NoEvidence {
		finding.Evidence = new(f.Evidence.String())
	}
	return finding
}

func newJSONCheck(c verify.CheckResult) jsonCheck {
	check := jsonCheck{
		Kind: c.Check.Kind, Label: c.Check.Label, Claim: statements(c.Check), Domain: domain(c.Check),
		Method: c.Method, jsonFinding: newJSONFinding(c.Finding), Points: len(c.Outcomes),
	}
	for _, o := range sample(c, listedPoints) {
		outcome := jsonOutcome{At: byName(o.At), jsonFinding: newJSONFinding(o.Finding)}
		for _, v := range o.Values {
			outcome.Values = append(outcome.Values, jsonValue{v.Formula, v.Text, v.Command != nil})
		}
		if o.Sequence != nil {
			for _, t := range o.Sequence.Terms {
				outcome.Terms = append(outcome.Terms, jsonTerm{t.At, t.Value, t.Gap, t.Ratio})
			}
		}
		if o.Region != nil {
			outcome.Witness = byName(o.Region.WitnessAt)
		}
		for _, command := range commands(o) {
			outcome.Commands = append(outcome.Commands, command.String())
		}
		check.Outcomes = append(check.Outcomes, outcome)
	}
	return check
}

func byName(bindings []verify.Binding) map[string]string {
	values := map[string]string{}
	for _, b := range bindings {
		values[b.Name] = b.Text
	}
	return values
}
