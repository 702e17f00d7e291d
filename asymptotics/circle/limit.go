package circle

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"specverify/asymptotics"
	"specverify/asymptotics/internal/ladder"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/bignum/special"
)

// Limit is the noiseless Circle model of scale 1 as N → ∞. Its modes are indexed by τ = k/N, and a profile
// acts on the rescaled eigenvalues λN^ν = ζ(ν,τ) + ζ(ν,1-τ), which fill [2(2^ν-1)ζ(ν), ∞).
type Limit struct {
	Nu    num.Number // greater than 1
	Kappa num.Number // positive
}

// Constant returns the C in L ~ C N^-min(κ,2ν): the integral (138) for κ < 2ν, and (22) for κ > 2ν, with
// the limit of λ(1-h(λ)) in the place of the ridge. At κ = 2ν a logarithm appears, and there is no constant.
func (l Limit) Constant(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	fine := a.More(2 * guardBits)
	if err := l.validate(a); err != nil {
		return nil, err
	}
	modes := l.modes(fine, once)
	if err := modes.admits(fine, h); err != nil {
		return nil, err
	}
	switch phase, ok := fine.Compare(l.Kappa, fine.Scale(l.Nu, 1)); {
	case !ok:
		return nil, bignum.Imprecisef("cannot tell kappa from 2*nu, where the rate changes")
	case phase == 0:
		return nil, bignum.Domainf("no constant exists at kappa = 2*nu: the loss is of order log(n) / n^kappa")
	case phase > 0:
		return modes.headConstant(ctx, a.More(guardBits), h)
	}
	return l.modes(fine, often).bulkConstant(ctx, a.More(guardBits), h)
}

func (l Limit) validate(a num.Arith) error {
	return cmp.Or(
		asymptotics.Require(a, "nu", l.Nu, asymptotics.Above, 1),
		asymptotics.Require(a, "kappa", l.Kappa, asymptotics.Above, 0),
	)
}

func (l Limit) modes(a num.Arith, use usage) *modes {
	return newModes(a, l.Nu, l.Kappa, num.Int(0), use)
}

var half = num.Ratio(1, 2)

// admits returns why the named profile h has no constant, if it has none.
func (m *modes) admits(a num.Arith, h asymptotics.Profile) error {
	switch h := h.(type) {
	case asymptotics.GD, asymptotics.HeavyBall:
		return bignum.Domainf("no constant exists for gd or heavyball, which are unbounded on the rescaled spectrum; with a small rate, gd tends to gf(rate*steps)")
	case asymptotics.GF:
		return asymptotics.Require(a, "the time of gf", h.Time, asymptotics.Above, 0)
	case asymptotics.KRR:
		if a.Ball(h.Eta).IsNonNegative() {
			return nil
		}
		edge := m.eigenvalue(a, half)
		switch side, ok := a.SignOf(a.Add(h.Eta, edge)); {
		case !ok:
			return bignum.Imprecisef("cannot tell the pole -eta of the ridge from the edge of the rescaled spectrum")
		case side <= 0:
			return bignum.Domainf("the pole of krr lies in the rescaled spectrum: eta must exceed %s", asymptotics.Describe(a.Neg(edge)))
		}
	}
	return h.Validate(a)
}

// bulkConstant returns the integral of the loss over 0 < τ <= 1/2.
func (m *modes) bulkConstant(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	cutoff, ok := h.(asymptotics.Cutoff)
	if !ok {
		constant, err := calculus.Integral(ctx, a, m.loss(h), num.Int(0), half)
		if errors.Is(err, bignum.ErrDomain) {
			err = fmt.Errorf("no constant exists for this profile: in the integral over tau, %w", err)
		}
		return constant, err
	}
	last, err := m.lastKept(ctx, a, cutoff.Threshold)
	if err != nil {
		return nil, err
	}
	kept, err := calculus.Integral(ctx, a, m.loss(asymptotics.Interpolation{}), num.Int(0), last)
	if err != nil {
		return nil, err
	}
	dropped, err := calculus.Integral(ctx, a, m.loss(ladder.Nothing{}), last, half)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Add(kept, dropped))
}

// lastKept returns the largest τ <= 1/2 whose eigenvalue is at least threshold.
func (m *modes) lastKept(ctx context.Context, a num.Arith, threshold num.Number) (num.Number, error) {
	switch side, ok := a.Compare(threshold, m.eigenvalue(a, half)); {
	case !ok:
		return nil, bignum.Imprecisef("cannot tell the threshold from the edge of the rescaled spectrum")
	case side <= 0:
		return half, nil
	}
	// The eigenvalue falls with τ and exceeds τ^-ν, so the root lies above threshold^(-1/ν).
	below := a.Ball(a.Pow(threshold, a.Neg(a.Inv(m.nu)))).Lower(a.Prec).Scale(-1)
	return calculus.Root(ctx, a, func(a num.Arith, tau num.Number) num.Number {
		return a.Sub(m.eigenvalue(a, tau), threshold)
	}, below, half)
}

// headConstant returns ((b + 2ζ(ν))² + 2ζ(2ν)) (ζ(a-2ν) - 1/2), where b is the ridge that h acts as.
func (m *modes) headConstant(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	zero := num.Int(0)
	bias := m.kernel.at(a, zero) // 2ζ(ν)
	switch h := h.(type) {
	case asymptotics.Optimal:
		bias = zero
	case asymptotics.KRR:
		bias = a.Add(bias, h.Eta)
	case asymptotics.GF, asymptotics.Cutoff, asymptotics.Interpolation:
	default:
		ridge, err := m.equivalentRidge(ctx, a, h)
		if err != nil {
			return nil, err
		}
		bias = a.Add(bias, ridge)
	}
	head := a.Sub(special.Zeta(a, a.Sub(m.a, m.kernelSquared.alpha)), half)
	return num.Result(a.Mul(a.Add(a.Sqr(bias), m.kernelSquared.at(a, zero)), head))
}

// equivalentRidge returns the limit of λ(1-h(λ)) as λ → ∞, having proved h square integrable on the rest of
// the spectrum. The modes there then add only O(N^-κ).
func (m *modes) equivalentRidge(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	end := series.NewEnd(int64(a.Prec), 8)
	lambda := a.Inv(end.T())
	_, residual := h.At(a, lambda)
	const need = "for kappa > 2*nu, x*(1 - h(x)) must have a finite limit as x grows"
	scaled := a.Mul(lambda, residual)
	ridge, err := num.Result(end.Limit(a, scaled))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", need, err)
	case !ridge.IsFinite() && num.Vanishes(a.Inv(scaled)):
		return nil, bignum.Domainf("no constant exists for this profile: %s", need)
	case !ridge.IsFinite():
		return nil, bignum.Imprecisef("%s, and none could be proved", need)
	}
	// Only finiteness matters, so any error will do.
	_, err = calculus.Options{Tolerance: bignum.MagPow2(0)}.Integral(ctx, a.WithPrec(64), func(a num.Arith, tau num.Number) num.Number {
		value, _ := h.At(a, m.eigenvalue(a, tau))
		return a.Sqr(value)
	}, num.Int(0), half)
	if err != nil {
		return nil, fmt.Errorf("the profile must be bounded on the rescaled spectrum: %w", err)
	}
	return ridge, nil
}
