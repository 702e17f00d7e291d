package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/experiment"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// A parameter of a simulation gets its values from its own flag, from --for or from --let.
type parameter struct {
	name, usage string
	fallback    string // its value if it is given none; empty if it has no default
}

// A study is a simulation at each point of a grid.
type study struct {
	parameters []parameter
	values     []*string // by parameter
	ranges     *[]table.Range
	lets       *[]formula.Let
	format     *table.Format
	sampling   experiment.Sampling

	session *session
	grid    table.Grid
	scope   formula.Scope
	status  exitStatus
}

func newStudy(cmd *cobra.Command, draws int, parameters ...parameter) *study {
	st := &study{parameters: parameters, ranges: addRanges(cmd), lets: addLets(cmd), format: addTableFormat(cmd)}
	st.sampling.Draws = draws
	for _, p := range parameters {
		usage := p.usage + ": `VALUES` as for --for"
		if p.fallback != "" {
			usage += " (default " + p.fallback + ")"
		}
		st.values = append(st.values, cmd.Flags().StringP(p.name, map[string]string{"n": "n"}[p.name], "", usage))
	}
	cmd.Flags().Var(countFlag(&st.sampling.Draws, "COUNT", experiment.MaxDraws), "draws", "how many training sets to average over")
	cmd.Flags().Uint64Var(&st.sampling.Seed, "seed", 1, "the `SEED` of the random draws")
	return st
}

// start builds the grid and the scope from the flags.
func (st *study) start(s *session) (err error) {
	ranges := slices.Clone(*st.ranges)
	for i, p := range st.parameters {
		if *st.values[i] == "" {
			continue
		}
		values, err := table.ParseValues(p.name, *st.values[i])
		if err != nil {
			return fmt.Errorf("%w; for a formula, use --let %s=FORMULA", err, p.name)
		}
		ranges = append(ranges, values)
	}
	if st.grid, err = table.NewGrid(ranges...); err != nil {
		return err
	}
	if st.grid.Len() > maxSimulations {
		return bignum.Domainf("that is %d simulations, and the limit is %d", st.grid.Len(), maxSimulations)
	}
	st.scope = formula.Scope{Params: st.grid.Names(), Lets: *st.lets}
	for _, p := range st.parameters {
		if p.fallback != "" && !st.defines(p.name) {
			st.scope.Lets = append(st.scope.Lets, formula.Let{Name: p.name, Text: p.fallback})
		}
	}
	st.session, st.sampling.Jobs = s, s.jobs
	bar := s.progress("draws", st.grid.Len()*int64(st.sampling.Draws))
	st.sampling.Progress = func() { bar.add(1) }
	return nil
}

func (st *study) defines(name string) bool {
	is := func(other string) bool { return formula.CanonicalName(other) == name }
	return slices.ContainsFunc(st.scope.Params, is) || slices.ContainsFunc(st.scope.Lets, func(let formula.Let) bool { return is(let.Name) })
}

func (st *study) require(names ...string) error {
	for _, name := range names {
		if !st.defines(name) {
			return bignum.Domainf("%s has no value: give it one or several with --%s", name, name)
		}
	}
	return nil
}

// A setting is one point of a study's grid. It remembers the first error in reading its parameters.
type setting struct {
	*study
	args  []num.Number
	cells []string
	err   error
}

func (st *study) at(i int64) *setting {
	p := &setting{study: st}
	for _, value := range st.grid.At(i) {
		p.args, p.cells = append(p.args, value), append(p.cells, table.FormatExact(value))
	}
	return p
}

// settingBits is the precision of parameters and profiles, which end as float64.
const settingBits = 256

// evaluator is a compiled formula of any type.
type evaluator[T any] interface {
	Eval(ctx context.Context, a num.Arith, args []num.Number) (T, error)
}

func valueAt[T any](ctx context.Context, p *setting, f evaluator[T]) (value T) {
	if p.err == nil {
		value, p.err = f.Eval(ctx, num.At(settingBits), p.args)
	}
	return value
}

// number returns nil for a name that has no value, or after an error.
func (p *setting) number(ctx context.Context, name string) num.Number {
	if p.err != nil || !p.defines(name) {
		return nil
	}
	var f *formula.Formula
	if f, p.err = formula.Compile(name, p.scope); p.err == nil && f.IsComplex() {
		p.err = bignum.Domainf("%s must be real", name)
	}
	return valueAt(ctx, p, f)
}

func (p *setting) float(ctx context.Context, name string) float64 {
	if x := p.number(ctx, name); p.err == nil {
		return experiment.Float(x)
	}
	return 0
}

func (p *setting) count(ctx context.Context, name string) int {
	x := p.float(ctx, name)
	if p.err == nil && (x < 1 || x > maxSize || x != float64(int(x))) {
		p.err = bignum.Domainf("%s must be a whole number from 1 to %d", name, maxSize)
	}
	return int(x)
}

// report says why cells of this row stay empty, unless err is nil.
func (p *setting) report(ctx context.Context, err error) {
	if err == nil || ctx.Err() != nil {
		return
	}
	var place []string
	for i, name := range p.grid.Names() {
		place = append(place, name+"="+p.cells[i])
	}
	p.session.warn(fmt.Errorf("at %s: %w", strings.Join(place, ", "), err))
	p.status = p.status.worse(statusOf(err))
}

// certify returns the digits of a theory, or an empty cell.
func (p *setting) certify(ctx context.Context, f *formula.Formula) string {
	value, err := f.Certify(ctx, p.session.digits, p.args)
	if p.report(ctx, err); err != nil {
		return ""
	}
	return value.String()
}

func estimateCells(e experiment.Estimate) []string {
	return []string{strconv.FormatFloat(e.Value, 'g', experimentDigits, 64), strconv.FormatFloat(e.Error, 'g', 2, 64)}
}

// finish closes the table of a study.
func (st *study) finish(ctx context.Context, out *table.Writer) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := out.Close(); err != nil || st.status == statusOK {
		return err
	}
	return st.status
}
