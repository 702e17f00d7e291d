// Package verify checks mathematical claims, and names the evidence behind each verdict.
//
// [Parse] reads a claim file, and [Run] checks the claims it is handed. The format and
// the rule for each kind of check are described in docs/claims.md.
package verify

import (
	"fmt"
	"strings"

	"specverify/bignum"
)

// A Verdict is how a claim, a check or one point of it came out.
type Verdict string

// The verdicts.
const (
	Holds     Verdict = "holds"
	Fails     Verdict = "fails"
	Undecided Verdict = "undecided"
	Skipped   Verdict = "skipped"
)

// Evidence says what stands behind Holds or Fails. Greater is stronger.
type Evidence int

// The kinds of evidence.
const (
	NoEvidence Evidence = iota // for Undecided and Skipped
	Simulation                 // a seeded random experiment, with its standard error
	Numeric                    // an uncertified computation
	Points                     // certified values at the listed points
	Proof                      // the whole domain is covered, or a counterexample is certified
)

func (e Evidence) String() string {
	return [...]string{"none", "simulation", "numeric", "points", "proof"}[e]
}

// A Claim is a statement and the checks that test it.
type Claim struct {
	ID                      string
	Statement, Source, Note string
	Expect                  Verdict  // Holds, or Fails for an erratum
	Assumes                 []string // ids of the claims that check the steps done on paper
	Checks                  []Check
	Place                   Place
	BuiltIn                 bool // the command knows it without being given its file
}

// Group returns the part of the id before the first dot: in the ledger, the model.
// Ids without a dot are in the group "claims".
func (c Claim) Group() string {
	if group, _, found := strings.Cut(c.ID, "."); found {
		return group
	}
	return "claims"
}

// A Kind is a way to check a claim. Its value is its key in a claim file.
type Kind string

// The kinds of check.
const (
	Equal   Kind = "equal"
	Exact   Kind = "exact"
	Prove   Kind = "prove"
	Limit   Kind = "limit"
	Observe Kind = "observe"
)

// A Check is one test of a claim on one domain. Its fields are the keys of a claim file.
type Check struct {
	Kind Kind
	// Formulas holds the sides of Equal and Exact, the relations of Prove,
	// the sequence of Limit, or the theory of Observe.
	Formulas []string
	Label    string

	For   []Binding // ranges
	Cases [][]Binding
	Let   []Binding
	Where []string

	Digits    int    // 0 for Options.Digits
	Tolerance string // absolute; "" for a relative 10^-Digits

	Along        Binding // the variable of a limit, and its range
	To           string
	Order, Bound string // at most one is set

	Route  string
	Sigmas string

	Thorough   bool // run only in full
	Quick      bool // run only when not in full
	PointsOnly bool // never give more than Points

	Place Place
	lines map[string]int // of the keys
}

// place returns where a key of the check was written.
func (c Check) place(key string) Place {
	if line, ok := c.lines[key]; ok {
		return Place{c.Place.File, line}
	}
	return c.Place
}

// A Binding gives a name to a number, a range or a formula.
type Binding struct{ Name, Text string }

func (b Binding) String() string { return b.Name + " = " + b.Text }

// Describe lists bindings as "nu = 2, n = 10".
func Describe(bindings []Binding) string {
	texts := make([]string, len(bindings))
	for i, b := range bindings {
		texts[i] = b.String()
	}
	return strings.Join(texts, ", ")
}

// A Place is a line of a claim file. Line is 0 for the file as a whole.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func (p Place) errorf(format string, args ...any) error {
	return bignum.Domainf("%v: %s", p, fmt.Sprintf(format, args...))
}
