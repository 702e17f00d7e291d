//go:build unix

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(t.Context(), "specverify", args...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stopAfterSomeRows starts an endless table, and signals it once it has saved rows.
func stopAfterSomeRows(t *testing.T, path string, signal os.Signal) *os.ProcessState {
	t.Helper()
	cmd := command(t, "table", "sqrt(n)", "--for", "n=1..1e9", "--output", path, "--timeout", "60s", "--jobs", "1")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for range 30_000 {
		if info, err := os.Stat(path + ".partial"); err == nil && info.Size() > 1000 {
			break
		}
		time.Sleep(time.Millisecond)
	}
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait() // the state tells how it ended
	return cmd.ProcessState
}

func TestStoppedTableResumes(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		path := filepath.Join(t.TempDir(), "roots.csv")
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		if state := stopAfterSomeRows(t, path, signal); signal == os.Interrupt && state.ExitCode() != int(statusInterrupted) {
			t.Errorf("after Ctrl-C: %v", state)
		}
		if got := must(os.ReadFile(path)); string(got) != "old" {
			t.Errorf("%v damaged the old file: %q", signal, got)
		}
		rows := bytes.Count(must(os.ReadFile(path+".partial")), []byte("\n"))
		args := []string{"table", "sqrt(n)", "--for", "n=1.." + strconv.Itoa(rows+100)}
		must(command(t, append(args, "--output", path, "--resume")...).Output())
		if !bytes.Equal(must(os.ReadFile(path)), must(command(t, args...).Output())) {
			t.Errorf("after %v the resumed table differs", signal)
		}
		if left := must(os.ReadDir(filepath.Dir(path))); len(left) != 1 {
			t.Errorf("files left: %v", left)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd := command(t, "table", "n", "--for", "n=1..1e9", "--timeout", "60s")
	var errors strings.Builder
	cmd.Stderr = &errors
	pipe := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	must(bufio.NewReader(pipe).ReadString('\n'))
	_, _ = pipe.Close(), cmd.Wait() // the state tells how it ended
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGPIPE || errors.Len() > 0 {
		t.Errorf("ended by %v, saying %q", cmd.ProcessState, errors.String())
	}
}
