package asymptotics

import (
	"math/big"
	"strconv"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A Relation is how a parameter must stand to a bound.
type Relation int

// The relations that Require checks.
const (
	Above Relation = iota
	AtLeast
	Below
	AtMost
)

func (r Relation) String() string { return [...]string{">", ">=", "<", "<="}[r] }

// holds reports whether every point of gap = x - bound satisfies the relation.
func (r Relation) holds(gap bignum.Ball) bool {
	return [...]bool{gap.IsPositive(), gap.IsNonNegative(), gap.IsNegative(), gap.IsNonPositive()}[r]
}

// opposite returns the negation of r.
func (r Relation) opposite() Relation { return [...]Relation{AtMost, Below, AtLeast, Above}[r] }

// Require checks the parameter x against a bound. The error wraps
// [bignum.ErrDomain] if x is certainly outside, and [bignum.ErrImprecise] if it
// is not certainly inside. Of a complex x the real part is checked.
func Require(a num.Arith, name string, x num.Number, rel Relation, bound int64) error {
	if x == nil {
		return bignum.Domainf("%s is missing", name)
	}
	difference := a.Sub(x, num.Int(bound))
	if err := num.Err(difference); err != nil {
		return err
	}
	gap := a.Complex(difference).Re
	if sign, ok := a.SignOf(difference); ok {
		gap = bignum.Int(int64(sign))
	}
	switch {
	case rel.holds(gap):
		return nil
	case rel.opposite().holds(gap):
		return bignum.Domainf("%s must be %s %d, but is %s", name, rel, bound, Describe(x))
	}
	return bignum.Imprecisef("cannot tell whether %s %s %d", name, rel, bound)
}

// Describe writes the value of x briefly, for a message.
func Describe(x num.Number) string {
	ball := num.At(64).Complex(x).Re
	value := ball.Float64()
	text := strconv.FormatFloat(value, 'g', 12, 64)
	written, ok := new(big.Rat).SetString(text)
	if !ok || value == 0 && !ball.IsZero() {
		return ball.Round(40).String()
	}
	if q, isExact := x.(num.Exact); isExact && q.Cmp(num.FromRat(written)) == 0 {
		return text
	}
	return "about " + text
}
