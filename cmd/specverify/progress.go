package main

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay  = 500 * time.Millisecond // quick commands show no bar
	progressPeriod = 100 * time.Millisecond
	// uncounted, as a total, shows only that time passes.
	uncounted = -2
)

// A progress is a bar on standard error. A nil one shows nothing.
type progress struct {
	done atomic.Int64

	mu    sync.Mutex
	bar   *progressbar.ProgressBar // nil once finished
	timer *time.Timer
}

// progress replaces the session's bar by one that counts to total, or without end
// if total is -1. It is shown only on a terminal.
func (s *session) progress(label string, total int64) *progress {
	if total == 0 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	options := []progressbar.Option{
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	}
	if total != uncounted {
		options = append(options, progressbar.OptionShowCount())
	}
	p := &progress{bar: progressbar.NewOptions64(max(total, -1), options...)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bar.finish()
	s.bar = p
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(progressDelay, p.draw)
	return p
}

// add counts n more units of work. It is cheap and safe for concurrent use.
func (p *progress) add(n int64) {
	if p != nil {
		p.done.Add(n)
	}
}

func (p *progress) draw() {
	p.whileShown(func() {
		_ = p.bar.Set64(p.done.Load()) // a bar that cannot be drawn is no failure
		p.timer.Reset(progressPeriod)
	})
}

// clear erases the bar until it is next drawn.
func (p *progress) clear() {
	p.whileShown(func() { _ = p.bar.Clear() })
}

// finish erases the bar for good. Call it before printing a result.
func (p *progress) finish() {
	p.whileShown(func() {
		_ = p.bar.Clear()
		p.bar = nil
	})
}

func (p *progress) whileShown(action func()) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		action()
	}
}
