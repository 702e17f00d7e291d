package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"specverify/asymptotics"
	"specverify/bignum/num"
	"specverify/verify/experiment"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// A regressionStudy simulates several profiles on one model.
type regressionStudy struct {
	*study
	base         experiment.Regression
	spectrumText string
	profileTexts []string
	theoryTexts  []string
	spectrum     *formula.Object[formula.SpectrumChoice]
	profiles     []*formula.Object[asymptotics.Profile]
	theories     [][]*formula.Formula // by profile
}

func newRegression(name string, model experiment.Model, features string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name + " [PROFILE]...",
		Short: features,
		Long: features + `: the loss of each PROFILE, or else of interpolation.

A profile is a formula such as krr(0.01), gf(n) or x -> x^2/(x^2 + 1/n). All profiles see the same draws.
The column simulated_loss is an experiment and is not certified. The column deviation is its distance
from the certified theory, in standard errors.`,
		Example: "  specverify simulate " + name + " 'krr(1/n)' 'gf(n)' --nu 1.5 --kappa 2 --sigma2 1 --n 25..100:x2",
	}
	r := &regressionStudy{base: experiment.Regression{Model: model}, spectrumText: "discrete"}
	parameters := []parameter{
		{"nu", "the exponent of the eigenvalues", ""}, {"kappa", "the exponent of the target", ""},
		{"sigma2", "the variance of the noise", "0"},
	}
	if model == experiment.Circle {
		r.spectrumText, parameters = "circle", append(parameters, parameter{"scale", "the scale of the circle's spectrum", "1"})
	}
	r.study = newStudy(cmd, 100, append(parameters, parameter{"n", "the number of samples", ""})...)
	flags := cmd.Flags()
	flags.StringArrayVar(&r.profileTexts, "profile", nil, "another way to give a `PROFILE` (repeatable)")
	flags.StringVar(&r.spectrumText, "spectrum", r.spectrumText, "the `SPECTRUM`: discrete, circle, or a CSV file")
	flags.StringArrayVar(&r.theoryTexts, "theory", nil, "compare with this `FORMULA` of the profile h instead, or with none (repeatable)")
	flags.Var(countFlag(&r.base.Features, "P", maxSize), "features", "how many modes to draw (default 10 n, at least 1000; all of a file)")
	flags.BoolVar(&r.base.Truncate, "truncate", false, "drop the modes that are not drawn, instead of averaging over them")
	if model == experiment.Cosine {
		flags.BoolVar(&r.base.RandomSigns, "random-signs", false, "give the target's coefficients random signs, which tames the draws at kappa <= 1")
	}
	return computing(cmd, r.run)
}

func (r *regressionStudy) run(ctx context.Context, s *session, args []string) error {
	if r.profileTexts = append(args, r.profileTexts...); len(r.profileTexts) == 0 {
		r.profileTexts = []string{"interpolation"}
	}
	if err := cmp.Or(s.out.spares(r.spectrumText), r.start(s)); err != nil {
		return err
	}
	theoryHeader, err := r.compile()
	if err != nil {
		return err
	}
	header := slices.Concat(r.grid.Names(), []string{"profile", "simulated_loss", "standard_error"}, theoryHeader)
	out := table.NewWriter(&s.out, *r.format, header)
	for i := int64(0); i < r.grid.Len() && ctx.Err() == nil; i++ {
		for _, row := range r.rows(ctx, r.at(i)) {
			if ctx.Err() == nil {
				_ = out.Write(append(row, make([]string, len(header)-len(row))...)) // Flush reports the error
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return r.finish(ctx, out)
}

// compile returns the headers of the theory's columns.
func (r *regressionStudy) compile() (header []string, err error) {
	exponents, required := "nu=nu, kappa=kappa, ", []string{"nu", "kappa", "n"}
	if strings.ContainsAny(r.spectrumText, "./") && !strings.Contains(r.spectrumText, "file(") {
		r.spectrumText = `file("` + r.spectrumText + `")`
	}
	if strings.Contains(r.spectrumText, "file(") {
		exponents, required = "", []string{"n"}
	}
	if r.spectrum, err = formula.CompileAs[formula.SpectrumChoice](r.spectrumText, r.scope); err != nil {
		return nil, err
	}
	if err := r.require(required...); err != nil {
		return nil, err
	}
	names, texts := r.theoryTexts, r.theoryTexts
	switch onCircle := r.base.Model == experiment.Circle; {
	case slices.Equal(texts, []string{"none"}), texts == nil && onCircle != (r.spectrumText == "circle"):
		names, texts = nil, nil
	case texts == nil && onCircle:
		names, texts = []string{"certified_theory"}, []string{"circle.loss(h, nu, kappa, n, sigma2, scale)"}
	case texts == nil:
		names, texts = []string{"certified_theory"}, []string{"wishart.loss(h, " + exponents + "n=n, sigma2=sigma2, spectrum=" + r.spectrumText + ")"}
	}
	for i, name := range names {
		header = append(header, name, strings.TrimSuffix("deviation_"+strconv.Itoa(i+1), "_1"))
	}
	for _, text := range r.profileTexts {
		if err := r.compileProfile(text, texts); err != nil {
			return nil, err
		}
	}
	return header, nil
}

func (r *regressionStudy) compileProfile(text string, theoryTexts []string) error {
	profile, err := formula.CompileAs[asymptotics.Profile](text, r.scope)
	if err != nil {
		return err
	}
	scope := r.scope
	if text != "h" { // which the user has defined
		scope.Lets = append(slices.Clone(scope.Lets), formula.Let{Name: "h", Text: text})
	}
	theories := make([]*formula.Formula, len(theoryTexts))
	for i, theory := range theoryTexts {
		if theories[i], err = formula.Compile(theory, scope); err != nil {
			return err
		}
	}
	r.profiles, r.theories = append(r.profiles, profile), append(r.theories, theories)
	return nil
}

// rows returns one row for each profile. A row stops short where the simulation failed.
func (r *regressionStudy) rows(ctx context.Context, p *setting) (rows [][]string) {
	losses, err := r.simulate(ctx, p)
	p.report(ctx, err)
	for i, text := range r.profileTexts {
		row := append(slices.Clone(p.cells), text)
		if err == nil {
			row = append(row, estimateCells(losses[i])...)
			for _, theory := range r.theories[i] {
				value := p.certify(ctx, theory)
				row = append(row, value, deviation(losses[i], value))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (r *regressionStudy) simulate(ctx context.Context, p *setting) (losses []experiment.Estimate, err error) {
	model := r.base
	model.N, model.Sigma2 = p.count(ctx, "n"), p.float(ctx, "sigma2")
	spectrum, nu, kappa, scale := valueAt(ctx, p, r.spectrum), p.number(ctx, "nu"), p.number(ctx, "kappa"), p.number(ctx, "scale")
	var profiles []asymptotics.Profile
	for _, h := range r.profiles {
		profiles = append(profiles, valueAt(ctx, p, h))
	}
	if p.err != nil {
		return nil, p.err
	}
	if model.Spectrum, err = spectrum.With(num.At(settingBits), nu, kappa, scale); err != nil {
		return nil, err
	}
	return model.Loss(ctx, r.sampling, profiles...)
}

// deviation is empty where the draws hardly differ, as on the noisy Circle model:
// the bias from the modes that are not drawn would then dwarf the standard error.
func deviation(simulated experiment.Estimate, theory string) string {
	value, err := strconv.ParseFloat(theory, 64)
	if err != nil || simulated.Error <= 1e-4*simulated.Value {
		return ""
	}
	return fmt.Sprintf("%.1f", math.Round(10*(simulated.Value-value)/simulated.Error)/10+0) // + 0 turns -0 into 0
}
