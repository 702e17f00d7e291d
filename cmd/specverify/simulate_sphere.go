package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"specverify/asymptotics"
	"specverify/verify/experiment"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// A sphereStudy simulates learning curves, one for each setting of all parameters but n.
type sphereStudy struct {
	*study
	teacherText, studentText string
	teacher, student         *formula.Object[asymptotics.Kernel]
}

// A sphereCurve gathers the rows that differ only in n.
type sphereCurve struct {
	points []experiment.Point
	theory string
}

func newSphere() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sphere",
		Short: "Teacher-student regression at random points of a sphere",
		Long: `Teacher-student regression at random points of the unit sphere in d+1 dimensions.

A kernel is matern(alpha, length), laplace(length) or gaussian(length). The column simulated_loss, the mean
squared error, is an experiment and is not certified. The exponent in loss ~ n^-beta is fitted over all n,
and shown beside the exact one for noiseless interpolation on a lattice.`,
		Example: "  specverify simulate sphere --teacher 'matern(d+3, 1)' --student 'laplace(1)' --d 2,3 --n 64..512:x2",
		Args:    cobra.NoArgs,
	}
	sp := &sphereStudy{study: newStudy(cmd, 10,
		parameter{"d", "the dimension of the sphere", ""}, parameter{"ridge", "the student's ridge", "0"},
		parameter{"sigma2", "the variance of the noise", "0"}, parameter{"n", "the number of samples", ""})}
	cmd.Flags().StringVar(&sp.teacherText, "teacher", "laplace(1)", "the `KERNEL` that draws the target")
	cmd.Flags().StringVar(&sp.studentText, "student", "laplace(1)", "the `KERNEL` that learns it")
	return computing(cmd, sp.run)
}

func (sp *sphereStudy) run(ctx context.Context, s *session, _ []string) error {
	if err := sp.start(s); err != nil {
		return err
	}
	var teacherErr, studentErr error
	sp.teacher, teacherErr = formula.CompileAs[asymptotics.Kernel](sp.teacherText, sp.scope)
	sp.student, studentErr = formula.CompileAs[asymptotics.Kernel](sp.studentText, sp.scope)
	exponent, err := formula.Compile("lattice.exponent("+sp.teacherText+", "+sp.studentText+", d)", sp.scope)
	if err := cmp.Or(sp.require("d", "n"), teacherErr, studentErr, err); err != nil {
		return err
	}
	var rows [][]string
	var curveOfRow []*sphereCurve
	curves := map[string]*sphereCurve{}
	for i := int64(0); i < sp.grid.Len() && ctx.Err() == nil; i++ {
		p := sp.at(i)
		model, point, err := sp.simulate(ctx, p)
		p.report(ctx, err)
		key := sp.curveKey(p)
		curve := cmp.Or(curves[key], &sphereCurve{})
		cells := []string{"", ""}
		if err == nil {
			curve.points, cells = append(curve.points, point), estimateCells(point.Estimate)
			if curve.theory == "" && model.HasLatticeExponent() {
				curve.theory = p.certify(ctx, exponent)
			}
		}
		curves[key], curveOfRow, rows = curve, append(curveOfRow, curve), append(rows, append(p.cells, cells...))
	}
	out := table.NewWriter(&s.out, *sp.format,
		append(sp.grid.Names(), "simulated_loss", "standard_error", "fitted_beta", "beta_error", "certified_lattice_beta"))
	for i, row := range rows {
		beta := []string{"", ""}
		if fit, err := experiment.FitDecay(curveOfRow[i].points); err == nil {
			beta = estimateCells(fit.Estimate)
		}
		_ = out.Write(slices.Concat(row, beta, []string{curveOfRow[i].theory})) // finish reports the error
	}
	return sp.finish(ctx, out)
}

func (sp *sphereStudy) curveKey(p *setting) string {
	cells := slices.Clone(p.cells)
	if i := slices.Index(sp.grid.Names(), "n"); i >= 0 {
		cells[i] = ""
	}
	return strings.Join(cells, ",")
}

func (sp *sphereStudy) simulate(ctx context.Context, p *setting) (model experiment.Sphere, point experiment.Point, err error) {
	model = experiment.Sphere{D: p.count(ctx, "d"), Ridge: p.float(ctx, "ridge"), Sigma2: p.float(ctx, "sigma2")}
	teacher, student := valueAt(ctx, p, sp.teacher), valueAt(ctx, p, sp.student)
	if point.N = p.count(ctx, "n"); p.err != nil {
		return model, point, p.err
	}
	if model.Teacher, err = experiment.KernelOf(teacher, model.D); err != nil {
		return model, point, err
	}
	if model.Student, err = experiment.KernelOf(student, model.D); err != nil {
		return model, point, err
	}
	point.Estimate, err = model.Loss(ctx, sp.sampling, point.N)
	return model, point, err
}
