package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"specverify/verify"
)

// A Test is one test case of a JUnit report.
type Test struct {
	Name    string // its suite is the part before the first dot
	Status  Status
	Message string // one line
	Details string
	Elapsed time.Duration
}

// A Status is how a Test came out.
type Status int

// The statuses of JUnit.
const (
	Passed Status = iota
	Failed
	Errored
	Skipped
)

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

func (c *junitCounts) add(t Test) {
	c.Tests++
	c.Time += seconds(t.Elapsed)
	switch t.Status {
	case Failed:
		c.Failures++
	case Errored:
		c.Errors++
	case Skipped:
		c.Skipped++
	case Passed:
	}
}

// JUnit writes a test case for each claim. A claim that came out as expected passes,
// an erratum included; an undecided one is an error.
func JUnit(w io.Writer, results []verify.Result) error {
	var tests []Test
	for _, r := range results {
		var details strings.Builder
		if err := Explain(&details, r); err != nil {
			return err
		}
		test := Test{Name: r.Claim.ID, Message: verdictPhrase(r.Finding) + ": " + r.Summary, Details: details.String(), Elapsed: r.Elapsed}
		switch {
		case r.Surprising():
			test.Status, test.Message = Failed, "expected: "+string(r.Claim.Expect)+", but it "+test.Message
		case r.Verdict == verify.Undecided:
			test.Status = Errored
		case r.Verdict == verify.Skipped:
			test.Status = Skipped
		}
		tests = append(tests, test)
	}
	return JUnitTests(w, "specverify verify", tests)
}

// JUnitTests writes any tests as JUnit XML, under the given name.
func JUnitTests(w io.Writer, name string, tests []Test) error {
	all := junitSuites{junitCounts: junitCounts{Name: name}}
	for _, t := range tests {
		group, _, _ := strings.Cut(t.Name, ".")
		i := slices.IndexFunc(all.Suites, func(s junitSuite) bool { return s.Name == group })
		if i < 0 {
			i, all.Suites = len(all.Suites), append(all.Suites, junitSuite{junitCounts: junitCounts{Name: group}})
		}
		c := junitCase{Name: t.Name, Class: group, Time: seconds(t.Elapsed)}
		switch t.Status {
		case Failed:
			c.Failure = &junitProblem{t.Message, t.Details}
		case Errored:
			c.Error = &junitProblem{t.Message, t.Details}
		case Skipped:
			c.Skipped = &junitProblem{Message: t.Message}
		case Passed:
			c.Output = t.Message
		}
		all.add(t)
		all.Suites[i].add(t)
		all.Suites[i].Cases = append(all.Suites[i].Cases, c)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
