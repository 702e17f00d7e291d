package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"specverify/bignum/num"
	"specverify/verify/formula"
)

func TestEveryNameIsTimed(t *testing.T) {
	all := slices.Concat(cases(), languageCases(t.TempDir()))
	for _, name := range formula.Names() {
		word := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
		if !slices.ContainsFunc(all, func(c testCase) bool { return word.MatchString(c.formula) }) {
			t.Errorf("no formula of the benchmark uses %s", name)
		}
	}
}

func TestFormulasCompile(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range languageCases(t.TempDir()) {
		if _, err := formula.Compile(draw(c.typical, rng, 64).substitute(c.formula), formula.Scope{}); err != nil {
			t.Error(err)
		}
	}
}

func TestFormulasAgreeWithTheAPI(t *testing.T) {
	const prec = 80
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range cases() {
		if c.formula == "" || c.typical == nil {
			continue
		}
		args := draw(c.typical, rng, prec)
		f, err := formula.Compile(args.substitute(c.formula), formula.Scope{})
		if err != nil {
			t.Fatal(err)
		}
		for i, z := range args { // so that it holds the typed number
			args[i] = z.Mid()
			if !z.Re.IsInteger() {
				args[i].Re = z.Re.Widen(z.Re.AbsUpper().Scale(-17))
				args[i].Im = z.Im.Widen(z.Im.AbsUpper().Scale(-17))
			}
		}
		a := num.At(prec)
		value, err := f.Eval(t.Context(), a, nil)
		if want := c.ours(args, prec); err != nil || !want.IsFinite() || !want.Overlaps(a.Complex(value)) {
			t.Errorf("%s is %v (%v), but the API gives %v", f, value, err, want)
		}
	}
}
