package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"specverify/golden"
	"specverify/verify/table"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Recompute a CSV table and report each cell with a wrong digit",
		Long: `Recompute CSV tables, ours or anyone's. A header that is a name is a parameter, and any
other is a formula. A cell is right if it is within one unit of its own last digit.
The file - is standard input.`,
		Example: `  specverify check zeta.csv
  specverify check theirs.csv --column 'value=hurwitz(s, a)'
  specverify check zeta.csv --update --digits 60`,
		Args: needs("a file", "specverify check table.csv"),
	}
	lets := addLets(cmd)
	columns := cmd.Flags().StringArray("column", nil, "the formula behind a header, or a name for a parameter, as `header=EXPR` (may be repeated)")
	update := cmd.Flags().Bool("update", false, "correct the wrong cells and fill the empty ones; with --digits, write all cells again")
	return computing(cmd, func(ctx context.Context, s *session, paths []string) error {
		if err := s.out.spares(paths...); err != nil {
			return fmt.Errorf("%w; correct a table with --update", err)
		}
		status := statusOK
		for _, path := range paths {
			job := &checkJob{session: s, path: path, update: *update}
			job.options = golden.Options{Columns: *columns, Lets: *lets, Dir: filepath.Dir(path), Jobs: s.jobs}
			if cmd.Flags().Changed("digits") {
				job.options.Digits = s.digits
			}
			err := job.run(ctx)
			if ctx.Err() != nil {
				return context.Cause(ctx)
			} else if err != nil {
				job.fail(fmt.Errorf("%s: %w", path, err))
			}
			status = status.worse(job.status)
		}
		return status
	})
}

// A checkJob checks one file.
type checkJob struct {
	*session
	path    string
	update  bool
	options golden.Options
	status  exitStatus
}

func (j *checkJob) run(ctx context.Context) (err error) {
	file := os.Stdin
	switch {
	case j.path != "-":
		if file, err = os.Open(j.path); err != nil {
			return errors.Unwrap(err)
		}
		defer file.Close()
	case j.update:
		return errors.New("standard input cannot be updated")
	}
	bar := j.progress(j.path, -1)
	j.options.Progress = func() { bar.add(1) }
	var summary golden.Summary
	if j.update {
		summary, err = j.rewrite(ctx, file)
	} else {
		summary, err = golden.Check(ctx, file, j.options, j.report)
	}
	if bar.finish(); err != nil {
		return err
	}
	if summary.Right+summary.Wrong+summary.Failed == 0 {
		return errors.New("there is no value to check")
	}
	fmt.Fprintf(&j.out, "%s: %s\n", j.path, j.describe(summary))
	return nil
}

func (j *checkJob) rewrite(ctx context.Context, file *os.File) (golden.Summary, error) {
	old, err := io.ReadAll(io.LimitReader(file, table.MaxSheetBytes+1))
	if err = cmp.Or(err, file.Close()); err != nil {
		return golden.Summary{}, err
	} else if len(old) > table.MaxSheetBytes {
		return golden.Summary{}, fmt.Errorf("the table passes the limit of %d MB for --update", table.MaxSheetBytes>>20)
	}
	updated, summary, err := golden.Update(ctx, old, j.options, j.report)
	if err != nil || bytes.Equal(updated, old) {
		return summary, err
	}
	replacement, err := j.createFile(j.path)
	if err != nil {
		return summary, err
	}
	_, _ = replacement.Write(updated) // commit reports a failure
	return summary, replacement.commit()
}

func (j *checkJob) report(f golden.Finding) {
	place := fmt.Sprintf("%s:%d: %s%s", j.path, f.Line, f.Header, f.Point)
	switch {
	case f.Err != nil:
		j.fail(fmt.Errorf("%s: %w", place, f.Err))
	case !j.update:
		j.status = statusWrong
		j.hideProgress()
		fmt.Fprintf(&j.out, "%s is %s, not %s\n", place, f.Correct, f.Cell)
	case j.options.Digits == 0:
		j.hideProgress()
		fmt.Fprintf(&j.out, "%s is now %s, was %s\n", place, f.Correct, cmp.Or(f.Cell, "empty"))
	}
}

func (j *checkJob) fail(err error) {
	j.warn(err)
	j.status = j.status.worse(statusOf(err))
}

func (j *checkJob) describe(s golden.Summary) string {
	wrong := "wrong"
	if j.update {
		wrong = "updated"
	}
	counts := []string{fmt.Sprintf("%d right", s.Right)}
	for _, part := range []struct {
		count int64
		what  string
	}{{s.Wrong, wrong}, {s.Failed, "not checked"}, {s.Empty, "empty"}} {
		if part.count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", part.count, part.what))
		}
	}
	text := strings.Join(counts, ", ")
	if len(s.Unchecked) > 0 {
		text += "; columns not used: " + strings.Join(s.Unchecked, ", ")
	}
	return text
}
