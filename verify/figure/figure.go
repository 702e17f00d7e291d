// Package figure recomputes the figures of Velikanov, Panov and Yarotsky and of
// Spigler, Geiger and Wyart. Curves are certified formulas, and points with error
// bars are simulations.
package figure

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/experiment"
	"specverify/verify/formula"
	"specverify/verify/plot"
	"specverify/verify/table"
)

// A Recipe computes one figure.
type Recipe struct {
	Name, Summary string
	draw          func(*builder) plot.Figure
}

// Recipes lists the figures.
func Recipes() []Recipe {
	return []Recipe{
		{"1", "Figure 1: with noise, three models approach the NMNO loss", noisyModels},
		{"2", "Figure 2: scale diagrams of ridge regression", scaleDiagrams},
		{"3", "Figure 3: four algorithms on the noiseless Circle model", noiselessCircle},
		{"teacher-student", "Learning curves on a sphere, beside the exponents of the lattice", learningCurves},
		{"wishart-constant", "The noiseless Wishart constant, as printed and as corrected", wishartConstant},
	}
}

// Find returns the recipe of that name. "figure1" and "fig1" stand for "1".
func Find(name string) (Recipe, error) {
	var names []string
	short := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "fig"), "ure"), "-_ ")
	for _, recipe := range Recipes() {
		if names = append(names, recipe.Name); recipe.Name == short {
			return recipe, nil
		}
	}
	return Recipe{}, bignum.Domainf("there is no figure %s: the figures are %s", table.Quote(name), strings.Join(names, ", "))
}

// Options say how to compute a figure.
type Options struct {
	Digits   int // of each certified point
	Jobs     int
	Seed     uint64
	Progress func() // if not nil, called after each point and each draw, from any goroutine
}

// Compute computes the points of the figure.
func (r Recipe) Compute(ctx context.Context, options Options) (plot.Figure, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if options.Progress == nil {
		options.Progress = func() {}
	}
	figure := r.draw(&builder{ctx, fail, options})
	return figure, context.Cause(ctx)
}

// A builder computes series. Its first failure cancels the rest, which then come out empty.
type builder struct {
	ctx  context.Context //nolint:containedctx // it lives for one call of Compute
	fail context.CancelCauseFunc
	Options
}

func (b *builder) ok(err error) bool {
	if err != nil {
		b.fail(err)
	}
	return b.ctx.Err() == nil
}

// along lists the values of a range written as NAME=VALUES.
func (b *builder) along(text string) (name string, values []*big.Rat) {
	r, err := table.ParseRange(text)
	for i := int64(0); b.ok(err) && i < r.Len(); i++ {
		values = append(values, r.At(i))
	}
	return r.Name, values
}

// compile takes lets as NAME=FORMULA.
func (b *builder) compile(text, param string, lets []string) *formula.Formula {
	scope := formula.Scope{Params: []string{param}}
	for _, definition := range lets {
		let, err := formula.ParseLet(definition)
		b.ok(err)
		scope.Lets = append(scope.Lets, let)
	}
	f, err := formula.Compile(text, scope)
	b.ok(err)
	return f
}

func (b *builder) certify(f *formula.Formula, at *big.Rat) plot.Number {
	if !b.ok(nil) {
		return ""
	}
	value, err := f.Certify(b.ctx, b.Digits, []num.Number{num.FromRat(at)})
	if err != nil {
		b.fail(fmt.Errorf("%v at %s: %w", f, table.FormatValue(at), err))
		return ""
	}
	return plot.Number(value.String())
}

// points computes a point for each value, in parallel.
func (b *builder) points(values []*big.Rat, at func(*big.Rat) plot.Point) (points []plot.Point) {
	b.ok(table.Map(b.ctx, b.Jobs, table.Indices(0, int64(len(values))),
		func(_ context.Context, i int64) plot.Point { return at(values[i]) },
		func(p plot.Point) error {
			points = append(points, p)
			b.Progress()
			return nil
		}))
	return points
}

// curve certifies the formulas x and y along a range.
func (b *builder) curve(x, y, along string, lets ...string) []plot.Point {
	param, values := b.along(along)
	xOf, yOf := b.compile(x, param, lets), b.compile(y, param, lets)
	return b.points(values, func(at *big.Rat) plot.Point {
		if x == param {
			return plot.Point{X: exactly(at), Y: b.certify(yOf, at)}
		}
		return plot.Point{X: b.certify(xOf, at), Y: b.certify(yOf, at)}
	})
}

func exactly(x *big.Rat) plot.Number { return plot.Number(table.FormatValue(x)) }

func (b *builder) sampling(draws int) experiment.Sampling {
	return experiment.Sampling{Draws: draws, Seed: b.Seed, Jobs: cmp.Or(b.Jobs, 1), Progress: b.Progress}
}

func withBar(x float64, y experiment.Estimate) plot.Point {
	return plot.Point{X: plot.Float(x), Y: plot.Float(y.Value), Error: plot.Float(y.Error)}
}

func unlisted(s plot.Series) plot.Series {
	s.Unlisted = true
	return s
}

func series(name string, style plot.Style, colour int, points []plot.Point) plot.Series {
	return plot.Series{Name: name, Style: style, Colour: colour, Points: points}
}
