package nmno

import (
	"context"
	"math/big"

	"specverify/asymptotics"
	"specverify/asymptotics/internal/ladder"
	"specverify/bignum"
	"specverify/bignum/num"
)

// powerLaw gives the rank x the eigenvalue (scale·x)^-ν and the squared coefficient (scale·x)^-a, a = κ + 1.
type powerLaw struct{ nu, kappa, a, scale num.Number }

func newPowerLaw(a num.Arith, spectrum asymptotics.Spectrum) (powerLaw, error) {
	law := powerLaw{scale: num.Int(1)}
	switch s := spectrum.(type) {
	case asymptotics.Continuous:
		law.nu, law.kappa = s.Nu, s.Kappa
	case asymptotics.Discrete:
		law.nu, law.kappa = s.Nu, s.Kappa
	case asymptotics.Circle:
		law.nu, law.kappa, law.scale = s.Nu, s.Kappa, s.Scale
	default:
		return law, bignum.Domainf("the spectrum must be a power law: continuous, discrete or circle")
	}
	if err := asymptotics.Require(a, "kappa", law.kappa, asymptotics.Above, 0); err != nil {
		return law, err
	}
	law.a = a.Add(law.kappa, num.Int(1))
	return law, nil
}

func (l powerLaw) eigenvalue(a num.Arith, rank num.Number) num.Number {
	return a.Pow(a.Mul(l.scale, rank), a.Neg(l.nu))
}

// loss returns the loss of one mode as a function of its rank.
func (l powerLaw) loss(h asymptotics.Profile, noise num.Number) num.Func {
	return func(a num.Arith, rank num.Number) num.Number {
		x := a.Mul(l.scale, a.Round(rank))
		return modeLoss(a, h, a.Pow(x, a.Neg(l.nu)), a.Pow(x, a.Neg(l.a)), noise)
	}
}

func (l powerLaw) terms(noise num.Number) ladder.Terms {
	return func(a num.Arith) func(asymptotics.Profile) num.Func {
		return func(h asymptotics.Profile) num.Func { return l.loss(h, a.Round(noise)) }
	}
}

// continuousLoss returns half the integral of the loss over the ranks from 1 to N + 1.
func (l powerLaw) continuousLoss(ctx context.Context, a num.Arith, h asymptotics.Profile, n *big.Int, noise num.Number) (num.Number, error) {
	first, last := num.Int(1), a.Add(num.FromBigInt(n), num.Int(1))
	switch h := h.(type) {
	case asymptotics.Cutoff:
		// split is the rank at which the eigenvalues pass the threshold, held within the spectrum.
		if side, ok := a.Compare(h.Threshold, l.eigenvalue(a, last)); ok && side <= 0 {
			return a.Scale(a.Mul(noise, a.Sub(last, first)), -1), nil
		}
		split := a.Max(first, a.Min(last, a.Pow(h.Threshold, a.Neg(a.Inv(l.nu)))))
		signal := a.Quo(a.Sub(a.Pow(split, a.Neg(l.kappa)), a.Pow(last, a.Neg(l.kappa))), l.kappa)
		return num.Result(a.Scale(a.Add(signal, a.Mul(noise, a.Sub(split, first))), -1))
	case asymptotics.KRR:
		if err := poleOutside(a, a.Neg(h.Eta), l.eigenvalue(a, last)); err != nil {
			return nil, err
		}
	}
	terms := l.terms(noise)
	a, options := ladder.Budget(a, h, terms, n)
	integral, err := options.Integral(ctx, a, terms(a)(h), first, last)
	if err != nil {
		return nil, err
	}
	return a.Scale(integral, -1), nil
}

// poleOutside returns an error unless pole is certainly outside [least, 1].
func poleOutside(a num.Arith, pole, least num.Number) error {
	left, leftKnown := a.Compare(pole, least)
	right, rightKnown := a.Compare(pole, num.Int(1))
	switch {
	case leftKnown && left < 0, rightKnown && right > 0:
		return nil
	case leftKnown && rightKnown:
		return bignum.Domainf("the loss is infinite: the pole -eta of krr lies in the spectrum, which runs from %s to 1", asymptotics.Describe(least))
	}
	return bignum.Imprecisef("cannot tell the pole -eta of the ridge from an edge of the spectrum")
}
