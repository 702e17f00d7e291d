// Package ladder adds up a loss over a strictly falling sequence of eigenvalues.
// It is the part that the Circle model and the naive noisy model have in common.
package ladder

import (
	"context"
	"math/big"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

// Ladder is a sequence of modes k = First, ..., Last whose eigenvalues fall strictly.
type Ladder struct {
	First, Last *big.Int
	// HalveFirst and HalveLast give the weight 1/2 to an end.
	HalveFirst, HalveLast bool
	// Eigenvalue is called at exact integers, and is exact where it can be, so that ties are decided.
	Eigenvalue num.Func
	Terms      Terms
	// DirectTerms is passed on to calculus.Options.
	DirectTerms int
}

// Folded returns the ladder of the n frequencies -n/2 < k <= n/2 of a circle, folded onto k >= 0 and
// counted from first. Its sum is half of theirs: all come in pairs but k = 0 and, for even n, k = n/2.
func Folded(n *big.Int, first int64) Ladder {
	return Ladder{First: big.NewInt(first), Last: step(new(big.Int).Rsh(n, 1), first), HalveFirst: true, HalveLast: n.Bit(0) == 0}
}

// Sum returns the weighted sum of the terms under the profile h.
func (l Ladder) Sum(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	above, below := h, h
	split := l.First // the first mode that takes the profile below
	var err error
	var poleBits uint // what cancels in λ + η next to a pole
	switch h := h.(type) {
	case asymptotics.Cutoff:
		above, below = asymptotics.Interpolation{}, Nothing{}
		split, _, err = l.firstBelow(ctx, a, h.Threshold, "the threshold")
	case asymptotics.KRR:
		if split, err = l.firstPastPole(ctx, a, h.Eta); err == nil && split.Cmp(l.Last) <= 0 {
			poleBits = uint(split.BitLen())
		}
	}
	if err != nil {
		return nil, err
	}
	a, options := Budget(a, h, l.Terms, l.Last)
	options.DirectTerms = l.DirectTerms
	term := l.Terms(a.More(poleBits))
	head, err := l.sumRange(ctx, a, options, term(above), l.First, step(split, -1))
	if err != nil {
		return nil, err
	}
	tail, err := l.sumRange(ctx, a, options, term(below), split, l.Last)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Add(head, tail))
}

// Nothing is the profile h = 0.
type Nothing struct{}

// At returns h = 0 and the residual 1.
func (Nothing) At(num.Arith, num.Number) (h, residual num.Number) { return num.Int(0), num.Int(1) }

// Validate has nothing to check.
func (Nothing) Validate(num.Arith) error { return nil }

// sumRange returns the weighted sum of term over from <= k <= to.
func (l Ladder) sumRange(ctx context.Context, a num.Arith, options calculus.Options, term num.Func, from, to *big.Int) (num.Number, error) {
	var ends num.Number = num.Int(0)
	if l.HalveFirst && from.Cmp(l.First) == 0 && from.Cmp(to) <= 0 {
		ends, from = term(a, num.FromBigInt(from)), step(from, 1)
	}
	if l.HalveLast && to.Cmp(l.Last) == 0 && from.Cmp(to) <= 0 {
		ends, to = a.Add(ends, term(a, num.FromBigInt(to))), step(to, -1)
	}
	ends = a.Scale(ends, -1)
	if from.Cmp(to) > 0 {
		return num.Result(ends)
	}
	if !ends.IsFinite() {
		return num.Result(num.Lost(ends))
	}
	inner, err := options.Sum(ctx, a, term, num.FromBigInt(from), num.FromBigInt(to))
	if err != nil {
		return nil, err
	}
	return a.Add(ends, inner), nil
}

// firstPastPole returns the first mode below -eta for a negative ridge, and First for any other.
func (l Ladder) firstPastPole(ctx context.Context, a num.Arith, eta num.Number) (*big.Int, error) {
	if a.Ball(eta).IsNonNegative() {
		return l.First, nil
	}
	k, tie, err := l.firstBelow(ctx, a, a.Neg(eta), "the pole -eta of the ridge")
	if tie {
		return nil, bignum.Domainf("krr has a pole at the eigenvalue %s, which is -eta", asymptotics.Describe(a.Neg(eta)))
	}
	return k, err
}

// firstBelow returns the first mode whose eigenvalue is less than level, or Last + 1, and whether the
// one before it equals level.
func (l Ladder) firstBelow(ctx context.Context, a num.Arith, level num.Number, name string) (first *big.Int, tie bool, err error) {
	// Modes before lo are at least level and modes from hi on are less. The last mode is tried first,
	// since a level below the whole ladder is common.
	lo, hi, k := l.First, step(l.Last, 1), l.Last
	for lo.Cmp(hi) < 0 {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		order, ok := l.compare(a, k, level, new(big.Int).Sub(hi, lo))
		switch {
		case !ok:
			return nil, false, bignum.Imprecisef("cannot tell %s from an eigenvalue, %s", name, asymptotics.Describe(l.Eigenvalue(a, num.FromBigInt(k))))
		case order == 0:
			return step(k, 1), true, nil
		case order > 0:
			lo = step(k, 1)
		default:
			hi = k
		}
		k = new(big.Int).Add(lo, hi)
		k.Rsh(k, 1)
	}
	return lo, false, nil
}

// compare orders eigenvalue k and level. It first tries the bits that resolve a bracket of the given width,
// and then enough for neighbours at the flat end of a circle's ladder, which differ by a part in Last².
func (l Ladder) compare(a num.Arith, k *big.Int, level num.Number, width *big.Int) (order int, ok bool) {
	for _, prec := range []int{48 + max(k.BitLen()-width.BitLen(), 0), int(a.Prec) + 2*l.Last.BitLen()} {
		a := a.WithPrec(uint(prec))
		if order, ok = a.Compare(l.Eigenvalue(a, num.FromBigInt(k)), level); ok {
			break
		}
	}
	return order, ok
}

func step(k *big.Int, by int64) *big.Int { return new(big.Int).Add(k, big.NewInt(by)) }
