package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"specverify": main})
}

// TestScripts runs the transcripts in testdata/script. Besides the usual commands
// they may use "status N specverify ARGS...", and the condition [thorough].
// With SPECVERIFY_UPDATE=1 a failing cmp rewrites the file it expected.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("SPECVERIFY_UPDATE") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
		Condition: func(name string) (bool, error) {
			if name != "thorough" {
				return false, errors.New("unknown condition " + name)
			}
			return isThorough(), nil
		},
	})
}

func isThorough() bool { return os.Getenv("SPECVERIFY_THOROUGH") != "" }

func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
