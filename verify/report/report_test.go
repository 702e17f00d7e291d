package report

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"log"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"specverify/verify"
)

// markup is a user's text that must stay text.
const markup = `<script>alert("&")</script>`

const sampleClaims = `
[[claim]]
id = "a.limit"
statement = '` + markup + `'
source = "bell \u0007"
for = { x = "1,2" }
limit = "(1 + x/n)^n"
along = { n = "1e2..1e10:x100" }
to = "exp(x)"
order = "1/n"

[[claim]]
id = "b.erratum"
expect = "fails"
for = { x = "1..2", y = "0..1", z = "0..1" }
prove = "x*y + z < 2.9"

[[claim]]
id = "b.erratum.corrected"
for = { x = "1..2" }
prove = "x < exp(x)"

[[claim]]
id = "b.surprise"
label = '` + markup + `'
equal = ["pi", "22/7"]

[[claim]]
id = "b.open"
equal = ["sin(pi)", "0"]

[[claim]]
id = "b.slow"
thorough = true
exact = ["1 + 1", "2"]
`

func results(text string) []verify.Result {
	claims, err := verify.Parse("mine.toml", strings.NewReader(text))
	if err != nil {
		log.Fatal(err)
	}
	all, err := verify.Run(context.Background(), claims, verify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return all
}

func written(t *testing.T, write func(io.Writer, []verify.Result) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, results(sampleClaims)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in\n%s", part, text)
		}
	}
}

func TestTextFitsATerminalAndPutsTroubleFirst(t *testing.T) {
	text := written(t, Text)
	wantInOrder(t, text, "b.surprise", "b.open", "b.erratum", "b.erratum.corrected", "a.limit", "b.slow", "1 not as expected")
	for line := range strings.Lines(text) {
		if utf8.RuneCountInString(line) > width+1 {
			t.Errorf("too long: %s", line)
		}
	}
}

func TestJSON(t *testing.T) {
	var got struct {
		Claims []struct{ ID, Statement, Verdict, Expect, Evidence string }
	}
	if err := json.Unmarshal([]byte(written(t, JSON)), &got); err != nil {
		t.Fatal(err)
	}
	if c := got.Claims[1]; got.Claims[0].Statement != markup || c.ID != "b.erratum" || c.Verdict != "fails" || c.Expect != "fails" || c.Evidence != "proof" {
		t.Errorf("got %+v", got)
	}
}

func TestJUnitPassesAnErratumAndIsWellFormed(t *testing.T) {
	text := written(t, JUnit)
	wantInOrder(t, text, `tests="6" failures="1" errors="1" skipped="1"`, `name="b.surprise"`, "<failure")
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

func TestHTMLIsSelfContainedAndEscapesText(t *testing.T) {
	page := written(t, HTML)
	wantInOrder(t, page, `id="b.erratum"`, `class="witness"`, `class="proved"`, `id="a.limit"`, "&lt;script&gt;", `class="guide"`, "specverify table")
	for _, banned := range []string{"<script", "src=", "http", "NaN", "Inf", "ZgotmplZ"} {
		if strings.Contains(page, banned) {
			t.Errorf("the page contains %q", banned)
		}
	}
}

func ExampleText() {
	err := Text(os.Stdout, results(`
[[claim]]
id = "mine.archimedes"
prove = "223/71 < pi < 22/7"`))
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// mine
	//   holds proof      mine.archimedes: certified
	//
	// 1 claim: 1 holds (proof 1).
	// All as expected.
}
