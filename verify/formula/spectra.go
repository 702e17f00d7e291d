package formula

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/table"
)

// A SpectrumChoice is what the argument spectrum= names: a power law that still
// lacks its exponents, or the contents of a file.
type SpectrumChoice struct {
	name     string
	measured *asymptotics.Measured
}

// With completes the spectrum and validates it. For a file nu and kappa must be
// nil. Only the circle has a scale; a nil one is 1.
func (s SpectrumChoice) With(a num.Arith, nu, kappa, scale num.Number) (asymptotics.Spectrum, error) {
	scale = cmp.Or[num.Number](scale, num.Int(1))
	if order, ok := a.Compare(scale, num.Int(1)); s.name != "circle" && (!ok || order != 0) {
		return nil, bignum.Domainf("only spectrum=circle has a scale")
	}
	var spectrum asymptotics.Spectrum
	switch s.name {
	case "continuous":
		spectrum = asymptotics.Continuous{Nu: nu, Kappa: kappa}
	case "discrete":
		spectrum = asymptotics.Discrete{Nu: nu, Kappa: kappa}
	case "circle":
		spectrum = asymptotics.Circle{Nu: nu, Kappa: kappa, Scale: scale}
	default:
		if nu != nil || kappa != nil {
			return nil, bignum.Domainf("with a spectrum from a file, leave out nu and kappa, and name the other arguments")
		}
		return *s.measured, nil // validated when it was read
	}
	return spectrum, spectrum.Validate(a)
}

// spectrumArgs are the arguments that together give a spectrum. A function lists those it takes.
type spectrumArgs struct {
	nu, kappa, scale arg[num.Number]
	spectrum         arg[SpectrumChoice]
}

func newSpectrumArgs() spectrumArgs {
	return spectrumArgs{
		nu: realType.arg("nu").optional(), kappa: realType.arg("kappa").optional(),
		scale: realType.arg("scale").or("1"), spectrum: spectrumType.arg("spectrum").or("continuous"),
	}
}

func (s spectrumArgs) of(c *call) (asymptotics.Spectrum, error) {
	choice := s.spectrum.of(c)
	for _, exponent := range [...]arg[num.Number]{s.nu, s.kappa} {
		if choice.measured == nil && exponent.of(c) == nil && slices.Contains(c.site.names, exponent.name) {
			return nil, bignum.Domainf("%s is missing: only a spectrum from a file does without it", exponent.name)
		}
	}
	return choice.With(c.a, s.nu.of(c), s.kappa.of(c), s.scale.of(c))
}

func spectrumFunctions() []function {
	path := textType.arg("path")
	powerLaw := func(name, help string) function {
		return function{name: name, help: help, cost: cheap, body: spectrumType.always(SpectrumChoice{name: name})}
	}
	return []function{
		powerLaw("continuous", "Eigenvalues x^-nu and squared coefficients x^(-kappa-1), for real x >= 1."),
		powerLaw("discrete", "The same power laws at x = 1, 2, 3, ..."),
		powerLaw("circle", "The same power laws at x = scale (abs(l) + 1), for every integer l."),
		{
			name: "file", params: params{path}, cost: cheap,
			help:   "A spectrum from a CSV file, whose numbers are taken as exact. Leave out nu and kappa with it.",
			domain: "columns eigenvalue, then coefficient or coefficient_squared, and optionally multiplicity",
			body: spectrumType.from(func(c *call) (SpectrumChoice, error) {
				measured, err := c.site.files.spectrum(c.ctx, path.of(c))
				return SpectrumChoice{measured: measured}, err
			}),
		},
	}
}

// files reads each spectrum once for all evaluations of a formula.
type files struct {
	dir     string
	spectra sync.Map // of func() (*asymptotics.Measured, error), by path
}

type readGuardKey struct{}

// GuardReads returns a context under which file(...) reads no path for which guard gives an error.
func GuardReads(ctx context.Context, guard func(path string) error) context.Context {
	return context.WithValue(ctx, readGuardKey{}, guard)
}

func (f *files) spectrum(ctx context.Context, path string) (*asymptotics.Measured, error) {
	read, _ := f.spectra.LoadOrStore(path, sync.OnceValues(func() (*asymptotics.Measured, error) {
		if near := filepath.Join(f.dir, path); !filepath.IsAbs(path) {
			if _, err := os.Stat(near); err == nil {
				path = near
			}
		}
		if guard, ok := ctx.Value(readGuardKey{}).(func(string) error); ok {
			if err := guard(path); err != nil {
				return nil, err
			}
		}
		return readSpectrum(path)
	}))
	return read.(func() (*asymptotics.Measured, error))()
}

func readSpectrum(path string) (*asymptotics.Measured, error) {
	sheet, err := table.ReadFile(path)
	if err != nil {
		return nil, err
	}
	columns, err := findModeColumns(sheet.Header)
	if err == nil && len(sheet.Rows) == 0 {
		err = errors.New("there are no rows under the header")
	}
	if err != nil {
		return nil, bignum.Domainf("%s: %v", path, err)
	}
	modes := make([]asymptotics.Mode, len(sheet.Rows))
	for i, row := range sheet.Rows {
		if modes[i], err = columns.mode(row.Cells); err != nil {
			return nil, bignum.Domainf("%s, row %d (line %d): %v", path, i+1, row.Line, err)
		}
	}
	return &asymptotics.Measured{Modes: modes}, nil
}

// modeColumns holds the index of each column of a spectrum file, or -1.
type modeColumns struct {
	header                                         []string
	eigenvalue, coefficient, squared, multiplicity int
}

func findModeColumns(header []string) (modeColumns, error) {
	names := []string{"eigenvalue", "coefficient", "coefficient_squared", "multiplicity"}
	var found [4]int
	for i, name := range names {
		found[i] = table.Column(header, name)
	}
	c := modeColumns{header, found[0], found[1], found[2], found[3]}
	// A misspelt or repeated column would otherwise be passed over in silence.
	for i, name := range header {
		if near := Suggestion(name, names); near != "" && !slices.Contains(found[:], i) {
			if table.Column(names, name) >= 0 {
				return c, fmt.Errorf("the header names %s twice", name)
			}
			return c, fmt.Errorf("unknown column %s%s", table.Quote(name), near)
		}
	}
	if c.eigenvalue < 0 || (c.coefficient < 0) == (c.squared < 0) {
		return c, fmt.Errorf("the header must name the columns eigenvalue and either coefficient or coefficient_squared, but it is %s",
			table.Quote(strings.Join(header, ",")))
	}
	return c, nil
}

func (c modeColumns) mode(cells []string) (asymptotics.Mode, error) {
	values := [3]num.Exact{2: num.Int(1)}
	for i, column := range [...]int{c.eigenvalue, max(c.coefficient, c.squared), c.multiplicity} {
		if column < 0 {
			continue
		}
		if cells[column] == "" {
			return asymptotics.Mode{}, fmt.Errorf("the %s is missing", c.header[column])
		}
		q, err := table.ParseValue(cells[column])
		if err != nil {
			return asymptotics.Mode{}, fmt.Errorf("the %s %w", c.header[column], err)
		}
		values[i] = num.FromRat(q)
	}
	if c.coefficient >= 0 {
		values[1] = values[1].Mul(values[1])
	}
	mode := asymptotics.Mode{Eigenvalue: values[0], CoefficientSquared: values[1], Multiplicity: values[2]}
	return mode, mode.Validate(num.At(64))
}
