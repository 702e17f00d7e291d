package nmno_test

import (
	"errors"
	"strings"
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/nmno"
	"specverify/bignum"
	"specverify/bignum/num"
)

var (
	a         = num.At(128)
	one       = num.Int(1)
	nu, kappa = num.Ratio(3, 2), num.Int(2)
	discrete  = asymptotics.Discrete{Nu: nu, Kappa: kappa}
	smooth    = asymptotics.Continuous{Nu: nu, Kappa: kappa}
)

func value(x num.Number, err error) num.Number {
	if err != nil {
		return num.Fail(err)
	}
	return x
}

func loss(t *testing.T, spectrum asymptotics.Spectrum, n int64, h asymptotics.Profile) num.Number {
	t.Helper()
	return value(nmno.Model{Spectrum: spectrum, N: num.Int(n), Sigma2: one}.Loss(t.Context(), a, h))
}

// agree fails unless got and want overlap, and both have 90 accurate bits.
func agree(t *testing.T, name string, got, want num.Number) {
	t.Helper()
	x, y := a.Ball(got), a.Ball(want)
	if !x.Overlaps(y) || min(x.AccurateBits(), y.AccurateBits()) < 90 {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

// disguised hides a named profile, so that it takes the general route.
func disguised(h asymptotics.Profile) asymptotics.Profile { return struct{ asymptotics.Profile }{h} }

// listed writes out the first ranks of a power law, smallest eigenvalue first.
func listed(ranks int64, scale num.Number, multiplicity func(rank int64) int64) (s asymptotics.Measured) {
	for rank := ranks; rank > 0; rank-- {
		x := a.Mul(scale, num.Int(rank))
		s.Modes = append(s.Modes, asymptotics.Mode{
			Eigenvalue: a.Pow(x, nu.Neg()), CoefficientSquared: a.PowInt(x, -3), Multiplicity: num.Int(multiplicity(rank)),
		})
	}
	return s
}

func TestPowerLawsAreTheirListedModes(t *testing.T) {
	two := num.Int(2)
	single := listed(1100, one, func(int64) int64 { return 1 })
	paired := listed(600, two, func(rank int64) int64 { return min(rank, 2) })
	for name, h := range map[string]asymptotics.Profile{
		"krr":           asymptotics.KRR{Eta: num.Ratio(1, 100)},
		"krr with pole": asymptotics.KRR{Eta: num.Ratio(-1, 1001)},
		"gf":            asymptotics.GF{Time: num.Int(300)},
		"cutoff at tie": asymptotics.Cutoff{Threshold: num.Ratio(1, 8)},
		"interpolation": asymptotics.Interpolation{},
		"optimal":       asymptotics.Optimal{},
	} {
		for _, n := range []int64{1, 2, 3, 1000, 1001} {
			agree(t, name+", discrete", loss(t, discrete, n, h), loss(t, single, n, h))
			agree(t, name+", circle", loss(t, asymptotics.Circle{Nu: nu, Kappa: kappa, Scale: two}, n, h), loss(t, paired, n, h))
		}
	}
}

func TestCutoffKeepsATie(t *testing.T) {
	// Rank 4 has the eigenvalue 1/8: four modes are learned, and the fifth is lost.
	agree(t, "loss", loss(t, discrete, 5, asymptotics.Cutoff{Threshold: num.Ratio(1, 8)}), num.Ratio(4*25+1, 250))
}

func TestContinuousCutoff(t *testing.T) {
	for threshold, want := range map[num.Exact]num.Exact{
		num.Int(2):        num.Ratio(99, 400),                        // nothing is learned: (1 - 1/100)/4
		num.Ratio(1, 8):   num.Ratio(1, 6).Add(num.Ratio(21, 400*4)), // 3/(2·9) + (1/16 - 1/100)/4
		num.Ratio(1, 100): num.Ratio(1, 2),
		num.Int(-1):       num.Ratio(1, 2),
	} {
		agree(t, "cutoff at "+threshold.String(), loss(t, smooth, 9, asymptotics.Cutoff{Threshold: threshold}), want)
	}
}

func TestMeasuredEigenspaces(t *testing.T) {
	mode := func(eigenvalue, signal int64) asymptotics.Mode {
		return asymptotics.Mode{Eigenvalue: num.Int(eigenvalue), CoefficientSquared: num.Int(signal), Multiplicity: one}
	}
	spectrum := asymptotics.Measured{Modes: []asymptotics.Mode{mode(0, 5), mode(1, 0), mode(1, 2)}}
	// The pair shares one h, as two modes of c² = 1. The null space is not learned.
	agree(t, "n = 1", loss(t, spectrum, 1, asymptotics.Optimal{}), num.Ratio(1, 4))
	agree(t, "n = 4", loss(t, spectrum, 4, asymptotics.Optimal{}), num.Ratio(1, 5).Add(num.Ratio(5, 2)))
}

func TestClosedFormsAreTheIntegral(t *testing.T) {
	m := nmno.Model{Spectrum: asymptotics.Circle{Nu: nu, Kappa: kappa, Scale: num.Int(3)}, Sigma2: num.Ratio(1, 2)}
	ridge, flow := asymptotics.KRR{Eta: num.Int(2)}, asymptotics.GF{Time: num.Int(3)}
	best := asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Quo(a.Sqr(x), a.Add(a.Sqr(x), m.Sigma2)) }}
	for name, pair := range map[string][2]asymptotics.Profile{
		"krr": {ridge, disguised(ridge)}, "gf": {flow, disguised(flow)}, "optimal": {asymptotics.Optimal{}, best},
	} {
		agree(t, name, value(m.Constant(t.Context(), a, pair[0])), value(m.Constant(t.Context(), a, pair[1])))
	}
}

func TestErrors(t *testing.T) {
	constant := func(kappa int64, sigma2 num.Number, h asymptotics.Profile) num.Number {
		return value(nmno.Model{Spectrum: asymptotics.Discrete{Nu: nu, Kappa: num.Int(kappa)}, Sigma2: sigma2}.Constant(t.Context(), a, h))
	}
	ridge := asymptotics.KRR{Eta: one}
	for text, got := range map[string]num.Number{
		"pole at the eigenvalue 0.125": loss(t, discrete, 1e12, asymptotics.KRR{Eta: num.Ratio(-1, 8)}),
		"lies in the spectrum":         loss(t, smooth, 9, asymptotics.KRR{Eta: num.Ratio(-1, 7)}),
		"kappa is missing":             loss(t, asymptotics.Discrete{Nu: nu}, 9, ridge),
		"spectrum is missing":          loss(t, nil, 9, ridge),
		"sigma2 must be > 0":           constant(1, num.Int(0), ridge),
		"logarithmic":                  constant(3, one, ridge),
		"interpolation":                constant(1, one, asymptotics.Interpolation{}),
		"no constant exists for this":  constant(5, one, disguised(ridge)),
	} {
		if err := num.Err(got); !errors.Is(err, bignum.ErrDomain) || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want a domain error naming %q", got, text)
		}
	}
}
