package wishart_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"testing"

	"specverify/asymptotics"
	"specverify/asymptotics/wishart"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

var (
	a    = num.At(48)
	half = num.Ratio(1, 2)
	one  = num.Int(1)
)

type result struct {
	value num.Number
	err   error
}

func got(value num.Number, err error) result { return result{value, err} }

func exactly(value num.Number) result { return result{value: value} }

// agree wants two enclosures that overlap and are accurate enough for that to mean something.
func agree(t *testing.T, what string, x, y result) {
	t.Helper()
	if err := errors.Join(x.err, y.err); err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	p, q := a.Complex(x.value), a.Complex(y.value)
	if !p.Overlaps(q) || min(p.AccurateBits(), q.AccurateBits()) < int(a.Prec)-16 {
		t.Errorf("%s: %v against %v", what, x.value, y.value)
	}
}

func spectrumOf(eigenvalues ...num.Exact) asymptotics.Measured {
	var s asymptotics.Measured
	for _, lambda := range eigenvalues {
		s.Modes = append(s.Modes, asymptotics.Mode{Eigenvalue: lambda, CoefficientSquared: lambda, Multiplicity: num.Int(2)})
	}
	return s
}

// matched returns models whose squared coefficients are their eigenvalues.
func matched() map[string]wishart.Model {
	law, sigma2 := asymptotics.Continuous{Nu: num.Ratio(3, 2), Kappa: half}, num.Ratio(1, 5)
	file := spectrumOf(one, num.Ratio(1, 20), num.Ratio(1, 25))
	return map[string]wishart.Model{
		"continuous": {Spectrum: law, N: num.Int(4), Sigma2: sigma2},
		"large":      {Spectrum: law, N: num.Int(100_000), Sigma2: sigma2},
		"discrete":   {Spectrum: asymptotics.Discrete{Nu: num.Int(3), Kappa: num.Int(2)}, N: num.Int(3), Sigma2: sigma2},
		"few":        {Spectrum: file, N: num.Int(4), Sigma2: sigma2},
		"many":       {Spectrum: file, N: num.Int(50), Sigma2: sigma2},
	}
}

func TestARidgeIsOptimalForAMatchedTarget(t *testing.T) {
	for name, m := range matched() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, ridge := t.Context(), asymptotics.KRR{Eta: a.Quo(m.Sigma2, m.N)}
			least := got(m.Loss(ctx, a, ridge))
			agree(t, "along the support", got(m.Loss(ctx, a, asymptotics.Optimal{})), least)
			h := func(a num.Arith, x num.Number) num.Number { return a.Quo(x, a.Add(x, ridge.Eta)) }
			agree(t, "by contour", got(m.Loss(ctx, a, asymptotics.Custom{H: h})), least)
			if name != "large" {
				agree(t, "profile", got(m.Optimal(ctx, a, one)), exactly(h(a, one)))
			}
		})
	}
}

// For a matched continuous target the off-diagonal part is 0, so two unrelated methods must agree.
func TestTheContourAgreesWithTheRealAxis(t *testing.T) {
	m, limit := matched()["continuous"], wishart.Limit{Nu: num.Ratio(3, 2), Kappa: half}
	for name, h := range map[string]asymptotics.Profile{
		"gf":         asymptotics.GF{Time: num.Int(3)},
		"cutoff":     asymptotics.Cutoff{Threshold: num.Ratio(9, 5)},
		"heavy ball": asymptotics.HeavyBall{Rate: one, Momentum: num.Ratio(19, 20), Steps: big.NewInt(150)},
		"rational":   asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Quo(x, a.Add(x, one)) }},
		"kink":       asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Min(one, a.Mul(x, num.Ratio(5, 9))) }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agree(t, "finite", got(m.Loss(t.Context(), a, h)), got(m.DiagonalLoss(t.Context(), a, h)))
			if name != "heavy ball" {
				agree(t, "limit", got(limit.Constant(t.Context(), a, h)), got(limit.DiagonalConstant(t.Context(), a, h)))
			}
		})
	}
}

// One eigenvalue 1 of multiplicity M gives the law of Marchenko and Pastur, with the ratio q = M/N.
func TestOneEigenvalue(t *testing.T) {
	ctx, sigma2 := t.Context(), num.Ratio(3, 10)
	for _, n := range []num.Exact{half, num.Int(8)} {
		m, q := wishart.Model{Spectrum: spectrumOf(one), N: n, Sigma2: sigma2}, num.Int(2).Quo(n)
		lo, hi := a.Sqr(a.Sub(one, a.Sqrt(q))), a.Sqr(a.Add(one, a.Sqrt(q)))
		agree(t, "left edge", got(m.LeftEdge(ctx, a)), exactly(lo))
		agree(t, "right edge", got(m.RightEdge(ctx, a)), exactly(hi))
		x := num.Int(2)
		agree(t, "density", got(m.Density(ctx, a, x)), exactly(a.Quo(a.Sqrt(a.Mul(a.Sub(x, lo), a.Sub(hi, x))), a.Product(x, num.Int(2), a.Pi()))))
		twice := sigma2.Mul(q).Quo(one.Sub(q))
		if q.Cmp(one) > 0 {
			twice = num.Int(2).Sub(n).Add(sigma2.Quo(q.Sub(one)))
		}
		agree(t, "interpolation", got(m.Loss(ctx, a, asymptotics.Interpolation{})), exactly(twice.Mul(half)))
	}
}

// The discrete transform has several methods. Each root must solve (13) with the sum taken as it stands.
func TestDiscreteRootsSolveTheEquation(t *testing.T) {
	nu := num.Ratio(5, 2)
	for _, c := range []struct {
		n int64
		z complex128
	}{{3, -0.5}, {3, 0.3 + 0.1i}, {40, 0.5}, {40, 0.001}, {1000, 1e-7}, {1000, -1e-8}, {1000, 1e-5 + 1e-6i}, {1000, 3e-6}} {
		z, fine := bignum.FromComplex128(c.z), a.More(32)
		r, err := wishart.Model{Spectrum: asymptotics.Discrete{Nu: nu}, N: num.Int(c.n)}.R(t.Context(), fine, z)
		if err != nil {
			t.Fatal(c, err)
		}
		x := fine.Inv(r)
		const head = 2000 // beyond every pole
		term := func(a num.Arith, l num.Number) num.Number { return a.Inv(a.Add(one, a.Mul(x, a.Pow(l, nu)))) }
		sum, err := calculus.Sum(t.Context(), fine, term, num.Int(head), num.Inf)
		for l := int64(1); err == nil && l < head; l++ {
			sum = fine.Add(sum, term(fine, num.Int(l)))
		}
		agree(t, fmt.Sprint(c), got(sum, err), exactly(fine.Mul(num.Int(c.n), fine.Add(fine.Mul(z, r), one))))
	}
}

// Many transforms of a long file go through the joint moments of its low eigenvalues, and through patches.
func TestTheOptimumOfALongSpectrum(t *testing.T) {
	var eigenvalues []num.Exact
	for l := range int64(500) {
		eigenvalues = append(eigenvalues, num.Ratio(1, (l+1)*(l+1)))
	}
	m := wishart.Model{Spectrum: spectrumOf(eigenvalues...), N: num.Int(8), Sigma2: one}
	agree(t, "the matched ridge", got(m.Loss(t.Context(), a, asymptotics.Optimal{})), got(m.Loss(t.Context(), a, asymptotics.KRR{Eta: num.Ratio(1, 8)})))
}

// A long file is summed through moments.
func TestALongSpectrum(t *testing.T) {
	var eigenvalues []num.Exact
	for l := range int64(3000) {
		eigenvalues = append(eigenvalues, num.Ratio(1, l+1))
	}
	z, n := bignum.FromComplex128(0.002), num.Int(500)
	r, err := wishart.Model{Spectrum: spectrumOf(eigenvalues...), N: n}.R(t.Context(), a, z)
	if err != nil {
		t.Fatal(err)
	}
	var sum num.Number = num.Int(0)
	for _, lambda := range eigenvalues {
		sum = a.Add(sum, a.Quo(a.Scale(lambda, 1), a.Add(lambda, a.Inv(r))))
	}
	agree(t, "the fixed point", exactly(sum), exactly(a.Mul(n, a.Add(a.Mul(z, r), one))))
}

func TestAnEndlessFlowInterpolates(t *testing.T) {
	for name, m := range matched() {
		flow := asymptotics.GF{Time: bignum.Int(1).Scale(3000)}
		agree(t, name, got(m.Loss(t.Context(), a, flow)), got(m.Loss(t.Context(), a, asymptotics.Interpolation{})))
	}
}

// Without noise or a lack of samples, one eigenvalue leaves the mean of exp(-2tλ) over the law of Marchenko and Pastur.
func TestALongFlowKeepsItsDigits(t *testing.T) {
	ctx, time := t.Context(), num.Int(1000)
	loss := func(n int64, time num.Number) result {
		return got(wishart.Model{Spectrum: spectrumOf(one), N: num.Int(n)}.Loss(ctx, a, asymptotics.GF{Time: time}))
	}
	lo, hi := num.Ratio(1, 4), num.Ratio(9, 4)
	agree(t, "more samples than eigenvalues", loss(8, time), got(calculus.Integral(ctx, a.More(16), func(a num.Arith, x num.Number) num.Number {
		density := a.Quo(a.Scale(a.Sqrt(a.Mul(a.Sub(x, lo), a.Sub(hi, x))), 1), a.Mul(x, a.Pi()))
		return a.Mul(density, a.Exp(a.Product(x, time, num.Int(-2))))
	}, lo, hi)))
	endless := bignum.Int(1).Scale(1000)
	agree(t, "as many", loss(2, endless), exactly(a.Inv(a.Sqrt(a.Mul(endless.Scale(1), a.Pi())))))
}

// With endless samples a cutoff loses just the target below it. The discrete threshold lies in a gap.
func TestACutoffAtAHugeN(t *testing.T) {
	loss := func(spectrum asymptotics.Spectrum, threshold num.Exact) result {
		return got(wishart.Model{Spectrum: spectrum, N: bignum.Int(1).Scale(300), Sigma2: one}.Loss(t.Context(), a, asymptotics.Cutoff{Threshold: threshold}))
	}
	agree(t, "continuous", loss(asymptotics.Continuous{Nu: num.Ratio(3, 2), Kappa: half}, num.Ratio(1, 8)), exactly(half))
	agree(t, "discrete", loss(asymptotics.Discrete{Nu: num.Int(2), Kappa: one}, num.Ratio(1, 1001000)),
		exactly(a.Scale(special.Hurwitz(a, num.Int(2), num.Int(1001)), -1)))
}

func TestTheDensityHasMassOne(t *testing.T) {
	m := wishart.Model{Spectrum: spectrumOf(one), N: one}
	agree(t, "mass", got(calculus.Integral(t.Context(), a, func(a num.Arith, x num.Number) num.Number {
		density, err := m.Density(t.Context(), a, x)
		if err != nil {
			return num.Fail(err)
		}
		return density
	}, num.Ratio(1, 10), num.Int(7))), exactly(one))
}

func TestRefusals(t *testing.T) {
	ctx, m := t.Context(), matched()["continuous"]
	square, fine := wishart.Model{Spectrum: spectrumOf(one), N: num.Int(2), Sigma2: one}, matched()["discrete"]
	fine.N = num.Int(1e9)
	pole := asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Inv(a.Sub(x, half)) }}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	for name, c := range map[string]struct {
		result
		want error
	}{
		"a ridge in the support":   {got(m.Loss(ctx, a, asymptotics.KRR{Eta: half.Neg()})), bignum.ErrDomain},
		"the same, diagonal":       {got(m.DiagonalLoss(ctx, a, asymptotics.KRR{Eta: half.Neg()})), bignum.ErrDomain},
		"its effective ridge":      {got(m.EffectiveRidge(ctx, a, half.Neg())), bignum.ErrDomain},
		"a pole":                   {got(m.Loss(ctx, a, pole)), bignum.ErrUndecided},
		"a pole, diagonal":         {got(m.DiagonalLoss(ctx, a, pole)), bignum.ErrUndecided},
		"off the support":          {got(m.Optimal(ctx, a, num.Int(9))), bignum.ErrDomain},
		"the peak of the loss":     {got(square.Loss(ctx, a, asymptotics.Interpolation{})), bignum.ErrDomain},
		"too many intervals":       {got(fine.Loss(ctx, a, asymptotics.Optimal{})), bignum.ErrUndecided},
		"a saturated target":       {got(wishart.Limit{Nu: num.Int(2), Kappa: num.Int(4)}.Constant(ctx, a, asymptotics.Optimal{})), bignum.ErrDomain},
		"a profile that stays low": {got(wishart.Limit{Nu: num.Int(2), Kappa: one}.Constant(ctx, a, asymptotics.GF{Time: num.Int(0)})), bignum.ErrDomain},
		"a cancelled context":      {got(m.Loss(cancelled, a, asymptotics.GF{Time: one})), context.Canceled},
	} {
		if !errors.Is(c.err, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, c.value, c.err, c.want)
		}
	}
}

// As ν nears 1 the support starts far to the right, beyond all that these profiles do.
func TestALimitWithAFarEdge(t *testing.T) {
	for _, nu := range []num.Exact{num.Ratio(11, 10), num.Ratio(1001, 1000)} {
		limit := wishart.Limit{Nu: nu, Kappa: half}
		for name, h := range map[string]asymptotics.Profile{
			"gf":   asymptotics.GF{Time: num.Int(1_000_000)},
			"kink": asymptotics.Custom{H: func(a num.Arith, x num.Number) num.Number { return a.Min(one, x) }},
		} {
			agree(t, name, got(limit.Constant(t.Context(), a, h)), got(limit.Constant(t.Context(), a, asymptotics.Interpolation{})))
		}
	}
}
