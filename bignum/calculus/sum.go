package calculus

import (
	"context"
	"fmt"

	"specverify/bignum"
	"specverify/bignum/num"
)

// MaxDirectTerms limits the terms of one sum that are added one by one.
const MaxDirectTerms = 10_000_000

// Sum encloses f(from) + f(from+1) + ... + f(to), which is 0 if to < from.
// The ends are integers, or num.NegInf and num.Inf.
//
// A short sum is added term by term, and is exact if its terms are. A long one
// goes by the Euler-Maclaurin formula wherever f is holomorphic and varies slowly,
// at a cost that grows like the logarithm of its length. A series that certainly
// diverges gives [bignum.ErrDomain].
func Sum(ctx context.Context, a num.Arith, f num.Func, from, to num.Number) (num.Number, error) {
	return Options{}.Sum(ctx, a, f, from, to)
}

// Sum is [Sum] with options.
func (o Options) Sum(ctx context.Context, a num.Arith, f num.Func, from, to num.Number) (num.Number, error) {
	first, err := index(a, from)
	if err != nil {
		return nil, err
	}
	last, err := index(a, to)
	if err != nil {
		return nil, err
	}
	switch {
	case from == num.Inf || to == num.NegInf:
		return num.Int(0), nil
	case from == num.NegInf:
		return o.fromNegInf(ctx, a, f, to)
	case to != num.Inf && last.Sub(first).Cmp(num.Int(o.shortSum(a.Prec))) < 0:
		return directSum(ctx, a.More(guardBits), f, block{first, last})
	case alternates(a, f, first):
		if to != num.Inf {
			to = last
		}
		return o.inPairs(ctx, a, f, first, to)
	}
	s := newSummation(ctx, a, f, o)
	if to == num.Inf {
		s.endless = true
		s.addSeries(first, s.bestTail())
	} else {
		s.addBlock(block{first, last})
	}
	return s.finish()
}

// index returns a finite end of a sum as an integer.
func index(a num.Arith, end num.Number) (num.Exact, error) {
	switch x := end.(type) {
	case num.Infinity:
		return num.Exact{}, nil
	case num.Failure:
		return num.Exact{}, x.Err
	case num.Exact:
		if x.IsInteger() {
			return x, nil
		}
	default:
		ball := a.Ball(x)
		if ball.IsFinite() && ball.Log2() > 1<<16 {
			return num.Exact{}, bignum.Domainf("the ends of a sum must be below 2^65536")
		}
		if n, ok := ball.BigInt(); ok && num.IsScalar(x) {
			return num.FromBigInt(n), nil
		}
		if floor := bignum.Floor(ball, a.Prec); !floor.IsExact() || !floor.Less(ball) {
			return num.Exact{}, giveUp(a, "the end %s of the sum is not known to be an integer", place(x))
		}
	}
	return num.Exact{}, bignum.Domainf("the ends of a sum must be integers, but one is %s", place(end))
}

// fromNegInf adds the terms up to 0 in the mirror, and then any others.
func (o Options) fromNegInf(ctx context.Context, a num.Arith, f num.Func, to num.Number) (num.Number, error) {
	mirrored := func(a num.Arith, k num.Number) num.Number { return f(a, a.Neg(k)) }
	pivot := to
	if sign, _ := a.SignOf(to); sign > 0 {
		pivot = num.Int(0)
	}
	left, err := o.Sum(ctx, a, mirrored, a.Neg(pivot), num.Inf)
	if err != nil {
		return nil, fmt.Errorf("with the index negated, %w", err)
	}
	right, err := o.Sum(ctx, a, f, num.Int(1), to)
	if err != nil {
		return nil, err
	}
	return a.Add(left, right), nil
}

// shortSum is the length up to which Euler-Maclaurin would not repay its fixed costs.
func (o Options) shortSum(prec uint) int64 {
	if o.DirectTerms > 0 {
		return int64(o.DirectTerms)
	}
	return max(1000, 4*int64(prec))
}

// A block is the integers from first to last.
type block struct{ first, last num.Exact }

func (b block) count() num.Exact { return b.last.Sub(b.first).Add(num.Int(1)) }

func directSum(ctx context.Context, a num.Arith, f num.Func, b block) (num.Number, error) {
	var total num.Number = num.Int(0)
	for k := b.first; k.Cmp(b.last) <= 0; k = k.Add(num.Int(1)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		term := f(a, k)
		if !term.IsFinite() {
			return nil, undefinedAt(a, term, k)
		}
		total = a.Add(total, term)
	}
	return total, nil
}
