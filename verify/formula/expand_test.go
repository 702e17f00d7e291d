package formula_test

import (
	"testing"

	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/verify/formula"
)

func TestExpandCancelsOnlyWhatIsEqual(t *testing.T) {
	for _, c := range []struct {
		text  string // in t, in x of any sign, and in p >= 0
		order int    // of the Taylor coefficient at t = 0
		zero  bool
	}{
		{"exp(x + t) - exp(x)", 0, true},
		{"exp(x + t) - exp(x)", 1, false},
		{"sqrt(4*p^2) - 2*p", 0, true},
		{"sqrt(4*x^2) - 2*x", 0, false},
		{"sqrt(p^3) - p", 0, false},
		{"sin(x + t) + sin(x - t)", 3, true},
		{"sin(x + t) + sin(x - t)", 2, false},
		{"gamma(x + 2*t) - 2*gamma(x + t)", 1, true},
		{"gamma(x + t) - t*gamma(x)", 1, false},
		{"hurwitz(x + t, p + t) - hurwitz(x + t, p) - hurwitz(x, p + t)", 1, true},
		{"hurwitz(x + t, p + t) - hurwitz(x + t, p) - hurwitz(x, p + t)", 2, false},
		{"hurwitz(x + t, p) - hurwitz(x, p + t)", 1, false},
		{"sin(pi*(1 + t)) + pi*t", 1, true},
		{"cos(t - pi/2) - sin(t)", 3, true},
		{"cos(t + pi/2) - sin(t)", 3, false},
		{"sin(5*pi/2) + cos(3*pi) + tan(pi)", 0, true},
		{"sin(pi/3)", 0, false},
		{"sin(pi*x)", 0, false},
		{"abs(x + t) + abs(x - t)", 1, false},
		{"max(x + t, p) + max(x - t, p)", 1, false},
		{"wishart.eta_eff(p, 2, 9) - wishart.eta_eff(p, 2, 9, spectrum=continuous)", 0, true},
		{"wishart.eta_eff(p, 2, 9) - wishart.eta_eff(p, 2, 9, spectrum=discrete)", 0, false},
	} {
		f, err := formula.Compile(c.text, formula.Scope{Params: []string{"t", "x", "p"}})
		if err != nil {
			t.Fatal(err)
		}
		coeffs := series.Taylor(num.At(64), func(a num.Arith, step num.Number) num.Number {
			value, err := f.Expand(t.Context(), a, []num.Number{step, formula.Symbol(0, false), formula.Symbol(1, true)})
			if err != nil {
				return num.Fail(err)
			}
			return value
		}, num.Exact{}, c.order+1)
		if got := coeffs[c.order]; num.IsZero(got) != c.zero {
			t.Errorf("coefficient %d of %s is %v", c.order, c.text, got)
		}
	}
}
