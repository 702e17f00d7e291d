package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/term"
)

// An output is standard output, or a file that is written under another name and
// renamed when complete, so that no failure can damage an older file.
type output struct {
	path string // as the user gave it; "" and "-" mean standard output

	mu     sync.Mutex
	target string   // the regular file to replace, if that is where the output goes
	file   *os.File // nil until the first write to a regular file
	closed bool
	err    error // the first failure, so that commands need not check each write
}

// open finds out at once whether the output can be written, but leaves no file behind.
func (o *output) open() (err error) {
	if o.path == "" || o.path == "-" || o.path == "/dev/stdout" {
		o.file = os.Stdout
		return nil
	}
	if info, statErr := os.Stat(o.path); statErr == nil {
		file, err := os.OpenFile(o.path, os.O_WRONLY, 0)
		if err != nil || !info.Mode().IsRegular() { // a device or a pipe is written directly
			o.file = file
			return o.failure(err)
		}
		_ = file.Close() // nothing was written
	}
	if o.target, err = filepath.EvalSymlinks(o.path); err != nil {
		o.target = o.path
	}
	probe, err := o.createTemporary()
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	return o.failure(err)
}

func (o *output) createTemporary() (*os.File, error) {
	name := filepath.Join(filepath.Dir(o.target), ".specverify-"+rand.Text()[:8])
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// failure words an error in terms of the user's path.
func (o *output) failure(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", cmp.Or(o.path, "the output"), err)
}

// ready returns the file to write to, creating it if need be.
func (o *output) ready() (*os.File, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return nil, fs.ErrClosed
	}
	if o.file == nil && o.err == nil {
		o.file, o.err = o.createTemporary()
	}
	return o.file, o.err
}

// Write writes without buffering. A failure is reported again by commit.
func (o *output) Write(p []byte) (n int, err error) {
	file, err := o.ready()
	if err != nil {
		return 0, o.failure(err)
	}
	if n, err = file.Write(p); err != nil { // not under the lock: a full pipe may block
		o.mu.Lock()
		defer o.mu.Unlock()
		o.err = err
	}
	return n, o.failure(err)
}

func (o *output) isTerminal() bool { return o.target == "" && term.IsTerminal(int(o.file.Fd())) }

// spares refuses an output that would replace one of the command's inputs.
func (o *output) spares(inputs ...string) error {
	for _, path := range inputs {
		if info, err := os.Stat(path); err == nil && isAt(info, o.target) {
			return fmt.Errorf("the result would replace the input %s", path)
		}
	}
	return nil
}

func isAt(file fs.FileInfo, path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(file, info)
}

func (o *output) isUnwritten() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.file == nil
}

// adopt makes a file that is already written the output's content.
func (o *output) adopt(file *os.File) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.file = file
}

// commit puts the complete file in place, with the permissions of the one it replaces.
func (o *output) commit() error {
	defer o.discard()
	file, err := o.ready()
	if err != nil || o.target == "" {
		return o.failure(err)
	}
	if old, statErr := os.Stat(o.target); statErr == nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err = cmp.Or(file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), o.target)
	}
	return o.failure(err)
}

// discard removes what has been written to a file and not committed.
func (o *output) discard() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closed && o.target != "" && o.file != nil {
		_ = o.file.Close()
		_ = os.Remove(o.file.Name())
	}
	o.closed = true
}
