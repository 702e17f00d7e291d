package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"specverify/properties"
	"specverify/verify"
)

// shell runs a printed command line as a user would, and returns its standard output.
func shell(t *testing.T, line string) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	out, _ := exec.CommandContext(t.Context(), "sh", "-c", line).Output() // the callers judge by the output
	return string(out)
}

const claimsToExplain = `
[[claim]]
id = "mine"
let = { twice = "y -> 2*y" }

[[claim.check]]
for = { x = "1/3,-2" }
cases = [{ scale = "1e-40" }]
equal = ["-sin(twice(x))*scale", "-twice(sin(x))*cos(x)*scale"]

[[claim.check]]
equal = ["exp(i)", "cos(1) + i*sin(1)"]

[[claim.check]]
exact = ["1/3 + 1/7", "10/21"]

[[claim.check]]
prove = "355/113 > pi >= 3"

[[claim.check]]
for = { x = "2" }
limit = "(1 + x/n)^n"
along = { n = "1e2..1e18:x1e4" }
to = "exp(x)"
order = "1/n"

[[claim.check]]
for = { x = "0..2", n = "3" }
where = "x >= 1"
prove = "x^n < 7"
`

func TestExplainedCommandsPrintTheExplainedNumbers(t *testing.T) {
	file := filepath.Join(t.TempDir(), "it's mine.toml")
	if err := os.WriteFile(file, []byte(claimsToExplain), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range []verify.Command{{"explain", file}, {"explain", "circle.loss-formula"}} {
		blocks := strings.Split(shell(t, args.String()), "  $ ")[1:]
		if len(blocks) < 5 {
			t.Fatalf("%v shows only %d commands", args, len(blocks))
		}
		for _, block := range blocks {
			block, _, _ = strings.Cut(block, "\n\n")
			lines := strings.Split(strings.TrimSpace(block), "\n")
			command, shown := lines[0], strings.Fields(lines[1])
			got := shell(t, command)
			switch strings.Fields(command)[1] {
			case "table":
				_, got, _ = strings.Cut(strings.ReplaceAll(got, ",", " "), "\n")
				shown = strings.Fields(strings.Join(lines[2:], " "))
			case "prove":
				got, _, _ = strings.Cut(strings.ReplaceAll(got, ":", " "), " ")
				shown = []string{strings.TrimSuffix(shown[0], ":")}
			}
			if strings.Join(strings.Fields(got), " ") != strings.Join(shown, " ") {
				t.Errorf("%s\nprints %q, but explain shows %q", command, got, shown)
			}
		}
	}
}

func TestTheCommandOfAFailedPropertyShowsTheViolation(t *testing.T) {
	wishful := properties.Holds("wishful", "0 < f(x) < 5 + n", properties.Real("x", "1", "9"),
		properties.Integer("n", 0, 2), properties.OneOf("f", "y -> 1/y", "y -> y*log(y)"))
	result := wishful.Run(t.Context(), 7, 100)
	if result.Verdict != verify.Fails || !strings.Contains(result.String(), "--seed 7") {
		t.Fatal(result)
	}
	if margin := shell(t, result.Command.String()); !strings.HasPrefix(margin, "-") && margin != "0\n" {
		t.Errorf("%v\nprints %q, which is no violation", result.Command, margin)
	}
}
