package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"specverify/verify/formula"
)

var fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")

// TestManual runs the console blocks of README.md and docs/*.md, those of one page in one
// fresh folder. A line "$ ..." is a command for sh, and the lines after it are its output
// and errors, in which "..." stands for any lines, or for any text within a line.
// A block whose fence says file=NAME is saved under that name. One whose fence says slow
// runs only with SPECVERIFY_THOROUGH=1.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no sh")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
				fence, body := block[1], block[2]
				if _, name, found := strings.Cut(fence, "file="); found {
					if err := os.WriteFile(filepath.Join(dir, name), []byte(body), 0o600); err != nil {
						t.Fatal(err)
					}
				} else if fence == "console" || fence == "console slow" && isThorough() {
					runTranscript(t, dir, body)
				}
			}
		})
	}
}

func runTranscript(t *testing.T, dir, transcript string) {
	t.Helper()
	clone, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	status := 0
	for _, step := range strings.Split("\n"+strings.ReplaceAll(transcript, "\\\n", ""), "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		script := strings.Replace(command, "go run ./cmd/specverify", "specverify", 1)
		shell := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", status, script))
		shell.Dir, shell.Env = dir, append(os.Environ(), "SPECVERIFY="+clone)
		got, _ := shell.CombinedOutput()
		status = shell.ProcessState.ExitCode()
		if !matchesTranscript(string(got), want) {
			t.Errorf("$ %s\n%s\nbut the page says:\n%s", command, got, want)
		}
	}
}

func matchesTranscript(got, want string) bool {
	var pattern strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(want, "\n"), "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			literal := regexp.QuoteMeta(strings.TrimRight(line, " "))
			pattern.WriteString(strings.ReplaceAll(literal, `\.\.\.`, `.*`) + ` *\n`)
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n")
}

func TestTranscriptsCanFail(t *testing.T) {
	for want, matches := range map[string]bool{"a\nb\nc": true, "a\n...\nc": true, "...": true, "a\nb": false, "a\n...\nb": false, "": false} {
		if matchesTranscript("a\nb\nc\n", want) != matches {
			t.Errorf("%q: want %v", want, matches)
		}
	}
}

func TestReferencePageIsCurrent(t *testing.T) {
	var want strings.Builder
	writeReferencePage(&want, formula.Reference())
	if got, err := os.ReadFile("../../docs/functions.md"); err != nil || string(got) != want.String() {
		t.Errorf("docs/functions.md is out of date (%v); run: go generate ./cmd/specverify", err)
	}
}
