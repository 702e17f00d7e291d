package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"specverify/verify/table"
)

// writeFile streams the rows, as CSV, to a journal beside the output, which
// outlives a run that is stopped. A complete journal becomes the output.
func (j *tableJob) writeFile(ctx context.Context, resume bool) error {
	path := j.out.target + ".partial"
	var start bytes.Buffer
	if err := table.NewWriter(&start, table.CSV, j.header).Close(); err != nil {
		return err
	}
	journal, err := j.openJournal(ctx, path, start.Bytes(), resume)
	if err != nil {
		return err
	}
	var complete atomic.Bool
	j.atExit(func() {
		if info, err := os.Stat(path); err != nil || complete.Load() {
			return
		} else if info.Size() > int64(start.Len()) {
			printError(fmt.Errorf("the finished rows are in %s; add --resume to continue from them", path))
			return
		}
		_ = errors.Join(journal.Close(), os.Remove(path)) // nothing in it is worth keeping
	})
	if err := j.stream(ctx, table.NewWriter(journal, table.CSV, nil)); err != nil {
		return j.out.failure(err)
	}
	if info, err := journal.Stat(); err != nil || !isAt(info, path) {
		return fmt.Errorf("another run has replaced %s", path)
	}
	if j.format == table.CSV {
		j.out.adopt(journal)
	} else if err := j.convert(journal, int64(start.Len())); err != nil {
		return err
	}
	complete.Store(true)
	return nil
}

// openJournal returns the journal, ready for the row j.from, which it moves past the rows that are kept.
func (j *tableJob) openJournal(ctx context.Context, path string, start []byte, resume bool) (*os.File, error) {
	var old *os.File
	var kept int64
	if resume {
		var err error
		if old, err = os.OpenFile(path, os.O_RDWR, 0); errors.Is(err, fs.ErrNotExist) && j.format == table.CSV {
			old, err = os.Open(j.out.target)
		}
		if err == nil {
			kept, err = j.skipFinished(ctx, old, start)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if kept > 0 && old.Name() == path {
		_, err := old.Seek(kept, io.SeekStart)
		return old, j.out.failure(errors.Join(err, old.Truncate(kept)))
	}
	var content io.Reader = bytes.NewReader(start)
	if kept > 0 {
		content = io.NewSectionReader(old, 0, kept)
	}
	defer old.Close()
	_ = os.Remove(path) // if that fails, so does the next step
	journal, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		if _, err = io.Copy(journal, content); err != nil {
			_ = errors.Join(journal.Close(), os.Remove(path))
		}
	}
	return journal, j.out.failure(err)
}

// skipFinished checks that a file is the beginning of this table, and returns the length of its whole lines.
func (j *tableJob) skipFinished(ctx context.Context, file *os.File, start []byte) (int64, error) {
	foreign := fmt.Errorf("cannot resume: %s has other formulas, values or digits; leave out --resume to start again", file.Name())
	reader := bufio.NewReader(file)
	header := make([]byte, len(start))
	n, _ := io.ReadFull(reader, header)
	if !bytes.HasPrefix(start, header[:n]) {
		return 0, foreign
	} else if n < len(start) {
		return 0, nil
	}
	for length := int64(n); ; j.from++ {
		line, err := reader.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil {
			return 0, err
		}
		cells := splitRow(line)
		if j.from == j.to || !j.table.Fits(j.from, cells) {
			return 0, foreign
		}
		// An empty cell must be reported again, and without a header only a value can show the formula.
		if length == 0 || slices.Contains(cells, "") {
			row := j.table.Row(ctx, j.from)
			if ctx.Err() != nil {
				return 0, context.Cause(ctx)
			} else if !slices.Equal(row.Cells, cells) {
				return 0, foreign
			}
			j.report(row)
		}
		length += int64(len(line))
	}
}

// splitRow splits a row of the journal, which holds only numbers and so no quotes.
func splitRow(line string) []string { return strings.Split(strings.TrimSuffix(line, "\n"), ",") }

// convert writes the journal's rows to the output in the format asked for, and removes the journal.
func (j *tableJob) convert(journal *os.File, firstRow int64) error {
	if _, err := journal.Seek(firstRow, io.SeekStart); err != nil {
		return err
	}
	w := table.NewWriter(&j.out, j.format, j.header)
	for reader := bufio.NewReader(journal); ; {
		line, err := reader.ReadString('\n')
		if errors.Is(err, io.EOF) {
			break
		} else if err == nil {
			err = w.Write(splitRow(line))
		}
		if err != nil {
			return err
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	return errors.Join(journal.Close(), os.Remove(journal.Name()))
}
