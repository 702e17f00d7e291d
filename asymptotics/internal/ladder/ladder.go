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

// MaxDecades limits the size of a model: N is at most 10^MaxDecades.
const MaxDecades = 1000

// Size returns the number of observations n as an integer, or why it is not one in range.
func Size(a num.Arith, n num.Number) (*big.Int, error) {
	size, err := Integer(a, "n", n)
	if err != nil {
		return nil, err
	}
	if size.Sign() < 1 {
		return nil, bignum.Domainf("n must be >= 1, but is %s", asymptotics.Describe(n))
	}
	if size.BitLen() > 3*MaxDecades && size.Cmp(new(big.Int).Exp(big.NewInt(10), big.NewInt(MaxDecades), nil)) > 0 {
		return nil, bignum.Domainf("n must be at most 1e%d", MaxDecades)
	}
	return size, nil
}

// Integer returns the argument x, which is called name, as an integer.
func Integer(a num.Arith, name string, x num.Number) (*big.Int, error) {
	if x == nil {
		return nil, bignum.Domainf("%s is missing", name)
	}
	if err := num.Err(x); err != nil {
		return nil, err
	}
	switch x := x.(type) {
	case num.Exact:
		if n, ok := x.BigInt(); ok {
			return n, nil
		}
	case bignum.Ball:
		if n, ok := x.BigInt(); ok {
			return n, nil
		}
		if !x.IsFinite() || bignum.Floor(x.Upper(a.Prec), a.Prec).Overlaps(x) {
			return nil, bignum.Imprecisef("%s must be an exact integer, but is %s", name, asymptotics.Describe(x))
		}
	}
	return nil, bignum.Domainf("%s must be an integer, but is %s", name, asymptotics.Describe(x))
}

// Ladder is a sequence of modes k = 0, 1, ..., Last whose eigenvalues fall strictly.
type Ladder struct {
	Last *big.Int
	// HalveFirst and HalveLast give the weight 1/2 to an end.
	HalveFirst, HalveLast bool
	// Eigenvalue is called at exact integers, and is exact where it can be, so that ties are decided.
	Eigenvalue num.Func
	Terms      Terms
	// DirectTerms is passed on to calculus.Options.
	DirectTerms int
}

// Folded returns the ladder of the n frequencies -n/2 < k <= n/2 of a circle, folded onto k >= 0:
// its sum is half of theirs. All come in pairs but k = 0 and, for even n, k = n/2.
func Folded(n *big.Int) Ladder {
	return Ladder{Last: new(big.Int).Rsh(n, 1), HalveFirst: true, HalveLast: n.Bit(0) == 0}
}

// Sum returns the weighted sum of the terms under the profile h.
func (l Ladder) Sum(ctx context.Context, a num.Arith, h asymptotics.Profile) (num.Number, error) {
	above, below := h, h
	split := new(big.Int) // the number of modes that take the profile above
	var err error
	switch h := h.(type) {
	case asymptotics.Cutoff:
		above, below = asymptotics.Interpolation{}, Nothing{}
		split, _, err = l.countFrom(ctx, a, h.Threshold, "the threshold")
	case asymptotics.KRR:
		split, err = l.countAbovePole(ctx, a, h.Eta)
	}
	if err != nil {
		return nil, err
	}
	a, options := Budget(a, h, l.Terms, l.Last)
	options.DirectTerms = l.DirectTerms
	term := l.Terms(a)
	head, err := l.sumRange(ctx, a, options, term(above), new(big.Int), step(split, -1))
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
	if l.HalveFirst && from.Sign() == 0 && to.Sign() >= 0 {
		ends, from = term(a, num.Int(0)), step(from, 1)
	}
	if l.HalveLast && to.Cmp(l.Last) == 0 && from.Cmp(to) <= 0 {
		ends, to = a.Add(ends, term(a, num.FromBigInt(to))), step(to, -1)
	}
	ends = a.Scale(ends, -1)
	if from.Cmp(to) > 0 || !ends.IsFinite() {
		return num.Result(ends)
	}
	inner, err := options.Sum(ctx, a, term, num.FromBigInt(from), num.FromBigInt(to))
	if err != nil {
		return nil, err
	}
	return a.Add(ends, inner), nil
}

// countAbovePole returns the number of eigenvalues above -eta for a negative ridge, and 0 for any other.
func (l Ladder) countAbovePole(ctx context.Context, a num.Arith, eta num.Number) (*big.Int, error) {
	if a.Ball(eta).IsNonNegative() {
		return new(big.Int), nil
	}
	count, tie, err := l.countFrom(ctx, a, a.Neg(eta), "the pole -eta of the ridge")
	if tie {
		return nil, bignum.Domainf("krr has a pole at the eigenvalue %s, which is -eta", asymptotics.Describe(a.Neg(eta)))
	}
	return count, err
}

// countFrom returns the number of eigenvalues that are at least level, and whether the last one equals it.
func (l Ladder) countFrom(ctx context.Context, a num.Arith, level num.Number, name string) (count *big.Int, tie bool, err error) {
	// Modes below lo are at least level and modes from hi on are less. The last mode is tried first,
	// since a level below the whole ladder is common.
	lo, hi, k := new(big.Int), step(l.Last, 1), l.Last
	for lo.Cmp(hi) < 0 {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		order, ok := l.compare(a, k, level)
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

// compare orders eigenvalue k and level. Neighbours differ by a part in k, hence the extra bits.
func (l Ladder) compare(a num.Arith, k *big.Int, level num.Number) (order int, ok bool) {
	for _, a := range []num.Arith{a.WithPrec(64), a.More(uint(2 * l.Last.BitLen()))} {
		if order, ok = a.Compare(l.Eigenvalue(a, num.FromBigInt(k)), level); ok {
			break
		}
	}
	return order, ok
}

func step(k *big.Int, by int64) *big.Int { return new(big.Int).Add(k, big.NewInt(by)) }
