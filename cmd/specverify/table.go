package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"specverify/golden"
	"specverify/verify/table"
)

func newTable() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table EXPR... --for name=VALUES...",
		Short: "Make a reference table",
		Long: `Compute formulas at every combination of the parameters' values, the last varying fastest.
A cell that cannot be computed is left empty, with its reason on standard error.

With --output, finished rows are kept in FILE.partial until the table is complete,
and --resume continues from them.`,
		Example: `  specverify table 'hurwitz(s, a)' --for s=2,3 --for a=0.1..0.9:0.1 --digits 50
  specverify table 'circle.loss(krr(1/n), nu=1.5, kappa=1, n=n)' --for n=1e2..1e12:x10 --format latex
  specverify table 'gamma(x)' --for x=1..2:1e-6 --output gamma.csv --resume`,
		Args:        needs("a formula", "specverify table 'sqrt(n)' --for n=1..10"),
		Annotations: map[string]string{takesFormulas: "yes"},
	}
	ranges, lets, format, shard := addRanges(cmd), addLets(cmd), addTableFormat(cmd), addShard(cmd)
	resume := cmd.Flags().Bool("resume", false, "keep the rows that an unfinished run with the same --output completed")
	return computing(cmd, func(ctx context.Context, s *session, args []string) error {
		grid, err := table.NewGrid(*ranges...)
		if err != nil {
			return err
		}
		job := &tableJob{session: s, format: *format}
		if job.table, err = golden.NewTable(args, grid, *lets, s.digits); err != nil {
			return err
		}
		if job.from, job.to = shard.Span(grid.Len()); shard.K <= 1 || *format != table.CSV {
			job.header = job.table.Header()
		}
		switch {
		case s.out.target != "":
			err = job.writeFile(ctx, *resume)
		case *resume:
			err = errors.New("--resume needs --output FILE")
		default:
			err = job.stream(ctx, table.NewWriter(&s.out, *format, job.header))
		}
		if err != nil {
			return err
		}
		return job.status
	})
}

// A tableJob computes the rows from <= i < to.
type tableJob struct {
	*session
	table    *golden.Table
	format   table.Format
	header   []string // nil for a shard that continues a CSV table
	from, to int64
	status   exitStatus
}

// stream writes each row as soon as those before it are done.
func (j *tableJob) stream(ctx context.Context, w *table.Writer) error {
	bar := j.progress("rows", j.to-j.from)
	if j.out.isTerminal() {
		bar.finish() // the rows show the progress
	}
	defer bar.finish()
	err := table.MapBatches(ctx, j.jobs, table.Indices(j.from, j.to), j.table.Row, func(rows []golden.Row) error {
		for _, row := range rows {
			j.report(row)
			if err := w.Write(row.Cells); err != nil {
				return err
			}
		}
		bar.add(int64(len(rows)))
		return w.Flush()
	})
	if err != nil {
		return err
	}
	return w.Close()
}

func (j *tableJob) report(row golden.Row) {
	for _, problem := range row.Problems {
		j.warn(problem)
		j.status = j.status.worse(statusOf(problem))
	}
}
