package verify

import (
	"slices"
	"strings"
	"time"
)

// A Finding is a verdict, its evidence, and a sentence on what was found.
type Finding struct {
	Verdict  Verdict
	Evidence Evidence
	Summary  string
	// Invalid is set, with the verdict Undecided, if the claim itself is at fault:
	// say, a formula is undefined at one of its points.
	Invalid bool
}

// A Result is how a claim came out.
type Result struct {
	Claim Claim
	Finding
	Checks  []CheckResult // of the checks that were run or skipped
	LeftOut []Check       // the slow checks, if the claim was not run in full
	Assumed []Result      // one for each of Claim.Assumes
	Command Command       // gives this result again
	Elapsed time.Duration
}

// Surprising reports whether the claim was decided, and not as expected.
func (r Result) Surprising() bool {
	return (r.Verdict == Holds || r.Verdict == Fails) && r.Verdict != r.Claim.Expect
}

// A CheckResult is how one check came out.
type CheckResult struct {
	Check Check
	Finding
	Method   string    // what was done, in a sentence
	Outcomes []Outcome // in the order of the domain

	success string // what it means to hold at a point
}

// An Outcome is how a check came out at one listed point.
type Outcome struct {
	At []Binding
	Finding
	Values   []Value
	Sequence *Sequence // for a limit
	Region   *Region   // for a box
}

// A Command is the arguments of a run of specverify.
type Command []string

// String returns the command as a line for a POSIX shell.
func (c Command) String() string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-./:=,_"
	words := []string{"specverify"}
	for _, word := range c {
		if word == "" || strings.Trim(word, plain) != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// A Value is a number behind a verdict.
type Value struct {
	Formula string // or, for an uncertified number, a description
	Text    string
	Command Command // prints Text; nil for an uncertified number
}

// A Sequence is the certified values behind a limit.
type Sequence struct {
	Terms   []Term
	Command Command // prints the columns of Terms
}

// A Term is one value of a Sequence.
type Term struct {
	At, Value, Gap, Ratio string
	// Decimal logarithms, for plots: of At, |Gap| and the stated order.
	// LogGap is -Inf if the gap cannot be told from zero.
	LogAt, LogGap, LogOrder float64
}

// A Region shows how a box was covered, in floats that serve for plots only.
type Region struct {
	Names        []string
	Box          Box
	Proved, Left []Box
	Witness      []float64
	WitnessAt    []Binding // the same, exactly
	Command      Command
}

// A Box has the ends of an interval for each of Region.Names.
type Box [][2]float64

// decisive returns the index of the finding that speaks for all: an invalid one, else the
// strongest failure, else one that is undecided or skipped, else the weakest success.
func decisive(n int, finding func(int) Finding) int {
	rank := func(f Finding) int {
		switch {
		case f.Invalid:
			return 0
		case f.Verdict == Fails:
			return 20 - int(f.Evidence)
		case f.Verdict == Undecided:
			return 30
		case f.Verdict == Skipped:
			return 40
		}
		return 50 + int(f.Evidence)
	}
	ranks := make([]int, n)
	for i := range ranks {
		ranks[i] = rank(finding(i))
	}
	return slices.Index(ranks, slices.Min(ranks))
}
