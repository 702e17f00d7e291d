package nmno

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// Constant returns the C in L ~ C N^(-κ/(κ+1)), (270) and (271), where h acts on λN^(ν/(κ+1)). The noise must
// be positive and the spectrum a power law. A ridge saturates for κ > 2ν: it then acts on λN^(ν/(2ν+1)), and
// L ~ C N^(-2ν/(2ν+1)), which is (272).
func (m Model) Constant(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	if err := cmp.Or(m.validateSpectrum(a), asymptotics.Require(a, "sigma2", m.Sigma2, asymptotics.Above, 0)); err != nil {
		return nil, err
	}
	a = a.More(guardBits)
	law, err := newPowerLaw(a, m.Spectrum)
	if err != nil {
		return nil, err
	}
	l := limit{law, m.Spectrum, m.Sigma2}
	switch h := h.(type) {
	case asymptotics.Interpolation:
		return nil, bignum.Domainf("no constant exists for interpolation: its loss is sigma2/2 at every n")
	case asymptotics.GD, asymptotics.HeavyBall:
		return nil, bignum.Domainf("no constant exists for gd or heavyball, which are unbounded on the rescaled spectrum; with a small rate, gd tends to gf(rate*steps)")
	case asymptotics.KRR:
		return l.ridge(a, h.Eta)
	case asymptotics.GF:
		return l.flow(a, h.Time)
	case asymptotics.Cutoff:
		return l.cutoff(a, h.Threshold)
	case asymptotics.Optimal:
		// σ^(2κ/a) π / (2a sin(π/a))
		return l.weigh(a, a.Quo(a.Pow(l.sigma2, a.Sub(num.Int(1), a.Inv(l.a))), a.Sinc(a.Quo(a.Pi(), l.a))))
	}
	return l.integral(ctx, a, h)
}

// limit is a noisy power law as N → ∞. Its constant is w/2 times the integral over x > 0 of
// x^-a (1-h)² + σ² h² at λ = x^-ν, where w is the number of modes in a unit of x. Below, p = κ/ν and q = 1/ν.
type limit struct {
	powerLaw
	spectrum asymptotics.Spectrum
	sigma2   num.Number
}

// weigh returns w/2 times the integral.
func (l limit) weigh(a num.Arith, integral num.Number) (num.Number, error) {
	if _, paired := l.spectrum.(asymptotics.Circle); paired {
		return num.Result(a.Quo(integral, l.scale))
	}
	return num.Result(a.Scale(integral, -1))
}

// integral returns the constant of any profile from its definition.
func (l limit) integral(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	unscaled := l.powerLaw
	unscaled.scale = num.Int(1)
	integral, err := calculus.Integral(ctx, a, unscaled.loss(h, l.sigma2), num.Int(0), num.Inf)
	if errors.Is(err, bignum.ErrDomain) {
		return nil, fmt.Errorf("no constant exists for this profile at the rate kappa/(kappa+1): in the integral over ranks, %w", err)
	}
	if err != nil {
		return nil, err
	}
	return l.weigh(a, integral)
}

// flow uses the integral Γ(p) (2t)^-p / ν + σ² (2 - 2^q) Γ(1-q) t^q.
func (l limit) flow(a num.Arith, time num.Number) (num.Number, error) {
	if err := asymptotics.Require(a, "the time of gf", time, asymptotics.Above, 0); err != nil {
		return nil, err
	}
	p, q := a.Quo(l.kappa, l.nu), a.Inv(l.nu)
	signal := a.Product(q, special.Gamma(a, p), a.Pow(a.Scale(time, 1), a.Neg(p)))
	// 2 - 2^q = -2 expm1(-(1-q) ln 2), which keeps its digits near ν = 1.
	rest := a.Sub(num.Int(1), q)
	gap := a.Mul(num.Int(-2), a.Expm1(a.Mul(rest, bignum.Ln2(a.Prec).Neg())))
	return l.weigh(a, a.Add(signal, a.Product(l.sigma2, gap, special.Gamma(a, rest), a.Pow(time, q))))
}

// cutoff uses the integral θ^p / κ + σ² θ^-q.
func (l limit) cutoff(a num.Arith, threshold num.Number) (num.Number, error) {
	if err := asymptotics.Require(a, "the threshold of cutoff", threshold, asymptotics.Above, 0); err != nil {
		return nil, err
	}
	signal := a.Quo(a.Pow(threshold, a.Quo(l.kappa, l.nu)), l.kappa)
	return l.weigh(a, a.Add(signal, a.Mul(l.sigma2, a.Pow(threshold, a.Neg(a.Inv(l.nu))))))
}

// ridge uses the integral (B(p,2-p) η^p + σ² B(q,2-q) η^-q) / ν. For κ > 2ν the signal's part diverges, and the
// head of the spectrum gives η²/2 times the sum of c²/λ² in its place.
func (l limit) ridge(a num.Arith, eta num.Number) (num.Number, error) {
	if err := asymptotics.Require(a, "the ridge eta", eta, asymptotics.Above, 0); err != nil {
		return nil, err
	}
	p, q := a.Quo(l.kappa, l.nu), a.Inv(l.nu)
	// B(s,2-s) = Γ(s)Γ(2-s) = 1/sinc(π(1-s)), in which s appears once.
	part := func(s, power num.Number) num.Number {
		return a.Quo(a.Mul(q, a.Pow(eta, power)), a.Sinc(a.Mul(a.Pi(), a.Sub(num.Int(1), s))))
	}
	noise := a.Mul(l.sigma2, part(q, a.Neg(q)))
	switch phase, ok := a.Compare(l.kappa, a.Scale(l.nu, 1)); {
	case !ok:
		return nil, bignum.Imprecisef("cannot tell kappa from 2*nu, where krr saturates")
	case phase == 0:
		return nil, bignum.Domainf("no constant exists for krr at kappa = 2*nu: the loss has a logarithmic factor")
	case phase < 0:
		return l.weigh(a, a.Add(part(p, p), noise))
	}
	bulk, err := l.weigh(a, noise)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Add(bulk, a.Scale(a.Mul(a.Sqr(eta), l.head(a)), -1)))
}

// head returns the sum of c²/λ² over the whole spectrum, for κ > 2ν.
func (l limit) head(a num.Arith) num.Number {
	decay := a.Sub(l.a, a.Scale(l.nu, 1))
	switch l.spectrum.(type) {
	case asymptotics.Continuous:
		return a.Inv(a.Sub(decay, num.Int(1)))
	case asymptotics.Circle:
		return a.Mul(a.Pow(l.scale, a.Neg(decay)), a.Sub(a.Scale(special.Zeta(a, decay), 1), num.Int(1)))
	}
	return special.Zeta(a, decay)
}
