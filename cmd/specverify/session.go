package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"specverify/bignum"
	"specverify/verify/formula"
)

const (
	maxJobs = 1024
	// gracePeriod is how long a command may take to end by itself once it is told to stop.
	gracePeriod = 400 * time.Millisecond
	// reportPeriod is the same at a timeout, for a command that then reports what it did decide.
	reportPeriod = 5 * time.Second
)

// headroom is never used, but the collector counts it. With
// the tiny heap of most jobs it would otherwise run hundreds of times a second.
var headroom [][]byte

// growHeadroom adds a megabyte, and again after each collection up to a limit,
// since for a short job fresh pages cost more than collections.
func growHeadroom(left int) {
	if headroom = append(headroom, make([]byte, 1<<20)); left > 1 {
		runtime.AddCleanup(new([16]byte), growHeadroom, left-1)
	}
}

var errInterrupted = errors.New("interrupted")

// reportsAtTimeout, among a command's annotations, gives it reportPeriod to end.
const reportsAtTimeout = "reports"

// A session is one run of a command that computes.
type session struct {
	digits  int
	jobs    int
	timeout time.Duration
	// out receives the result. A file is replaced only if the command finishes.
	out output
	// reports tells that the command has a report to write when its time is up.
	reports bool
	// clash is set once a formula has named the file that out would replace.
	clash atomic.Pointer[error]

	mu       sync.Mutex
	bar      *progress
	cleanups []func()
}

// computing gives cmd the flags --digits, --jobs, --output and --timeout, and makes it call run.
// If run returns nil or an exitStatus its output is kept; any other error is printed.
func computing(cmd *cobra.Command, run func(ctx context.Context, s *session, args []string) error) *cobra.Command {
	s := &session{digits: formula.DefaultDigits, jobs: runtime.GOMAXPROCS(0), reports: cmd.Annotations[reportsAtTimeout] != ""}
	flags := cmd.Flags()
	flags.VarP(countFlag(&s.digits, "D", bignum.MaxDigits), "digits", "d", "significant digits")
	flags.VarP(countFlag(&s.jobs, "J", maxJobs), "jobs", "j", "how many cores to use (default all)")
	flags.Lookup("jobs").DefValue = ""
	flags.StringVarP(&s.out.path, "output", "o", "", "write the result to `FILE`, replacing it only when done")
	flags.Var(durationFlag(&s.timeout), "timeout", "give up with status 3 after this long, such as 90s")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if s.jobs < runtime.GOMAXPROCS(0) {
			runtime.GOMAXPROCS(s.jobs)
		}
		if err := s.out.open(); err != nil {
			return err
		}
		err := s.supervise(formula.GuardReads(cmd.Context(), s.spares), func(ctx context.Context) error { return run(ctx, s, args) })
		s.cleanUp()
		if clash := s.clash.Load(); clash != nil {
			err = *clash
		}
		if !isFinished(err) || statusOf(err) != statusOK && s.out.isUnwritten() {
			s.out.discard()
			return err
		}
		if failure := s.out.commit(); failure != nil {
			return failure
		}
		return err
	}
	return cmd
}

// spares refuses a file that a formula names if the result would replace it.
func (s *session) spares(path string) error {
	err := s.out.spares(path)
	if err != nil {
		s.clash.Store(&err)
	}
	return err
}

// supervise runs work until it ends, the time is up or the user interrupts.
// Work that does not notice, being inside one long multiplication, is left behind.
func (s *session) supervise(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeUp := bignum.Undecidedf("out of time after %v; allow a longer --timeout, or ask for fewer digits", s.timeout)
	if s.timeout > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, s.timeout, timeUp)
		defer stop()
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	growHeadroom(16)
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()

	var err error
	select {
	case err = <-done:
		if ctx.Err() == nil {
			return err
		}
		done <- err
	case <-signals:
		cancel(errInterrupted)
	case <-ctx.Done():
	}
	timedOut, patience := errors.Is(context.Cause(ctx), timeUp), gracePeriod
	if timedOut && s.reports {
		patience = reportPeriod
	}
	select {
	case err = <-done:
		if timedOut && isFinished(err) {
			return err
		}
	case <-signals:
		return errInterrupted
	case <-time.After(patience):
	}
	return context.Cause(ctx)
}

// atExit registers a function to run when the command ends, even if it is left behind.
func (s *session) atExit(cleanup func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

func (s *session) cleanUp() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bar.finish()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
}

// warn prints a problem that does not end the command.
func (s *session) warn(err error) {
	s.hideProgress()
	printError(err)
}

func (s *session) hideProgress() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bar.clear()
}

// createFile starts a further result file, which replaces path only on its commit.
func (s *session) createFile(path string) (*output, error) {
	file := &output{path: path}
	s.atExit(file.discard)
	return file, file.open()
}

// sideFile is createFile for a flag beside --output. It returns nil if the flag is not given.
func (s *session) sideFile(path string, inputs ...string) (*output, error) {
	if path == "" {
		return nil, nil
	}
	if filepath.Clean(path) == filepath.Clean(s.out.path) {
		return nil, fmt.Errorf("two results would go to %s", path)
	}
	file, err := s.createFile(path)
	return file, cmp.Or(err, file.spares(inputs...))
}
