package formula

import (
	"slices"

	"specverify/bignum/num"
)

// A kink is a call of abs, min or max, which has two smooth branches. Only calls that depend on
// parameters alone count, as those have one value in each evaluation. Inner ones come first.

// maxKinks is the number of kinks of a formula that can be told apart.
const maxKinks = 16

// A branch forces some kinks to their first or second branch, by one bit for each.
type branch struct{ first, second uint16 }

// noteKink lets the call e of f be forced to a branch, if it is a kink. The function f is abs, min or max.
func (c *compiler) noteKink(e *expr, f *function, args []expr) {
	l := e.uses.level()
	if l == constantLevel || l > rowLevel || len(c.kinks) == maxKinks || slices.ContainsFunc(args, func(x expr) bool { return x.kind != realKind }) {
		return
	}
	first, second := args[0].run, c.negate(args[0]).run
	if len(args) == 2 {
		second = args[1].run
	}
	bit, plain, sign := uint16(1)<<len(c.kinks), e.run, num.Int(1)
	if f.name == "min" {
		sign = num.Int(-1)
	}
	c.kinks = append(c.kinks, func(f *frame, a num.Arith) num.Number { return a.Mul(sign, a.Sub(first(f, a), second(f, a))) })
	e.run = func(f *frame, a num.Arith) num.Number {
		switch forced := f.at(rowLevel).branch; {
		case forced.first&bit != 0:
			return first(f, a)
		case forced.second&bit != 0:
			return second(f, a)
		}
		return plain(f, a)
	}
}

// Kinks counts the calls of abs, min and max at which [Comparison.Fork] can split.
func (c Comparison) Kinks() int { return len(c.Left.kinks) + len(c.Right.kinks) }

// Fork splits a comparison at kink k. It is the same as first wherever the condition is
// true, and as second wherever that is true with its sides swapped. No later kink is part of the condition.
func (c Comparison) Fork(k int) (condition, first, second Comparison) {
	first, second = c, c
	if n := len(c.Left.kinks); k >= n {
		condition, first.Right, second.Right = c.Right.fork(k - n)
	} else {
		condition, first.Left, second.Left = c.Left.fork(k)
	}
	return condition, first, second
}

func (f Formula) fork(k int) (condition Comparison, first, second *Formula) {
	zero, lead := f, f
	zero.run, lead.run = constant(realKind, num.Exact{}).run, f.kinks[k]
	first, second = new(f), new(f)
	first.branch.first |= 1 << k
	second.branch.second |= 1 << k
	return Comparison{Left: &zero, Right: &lead}, first, second
}
