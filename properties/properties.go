// Package properties states laws that the arithmetic and the models must obey, and tests
// them with gopter on random inputs, half of them edge values. Both "go test" and
// "specverify properties" run them. A failure comes with its seed, and with a
// "specverify eval" command for the simplest failing input that shrinking found.
package properties

import (
	"context"
	"slices"
)

// All returns the properties of every area.
func All() []Property {
	return slices.Concat(
		arithmeticProperties(),
		specialProperties(),
		calculusProperties(),

		circleProperties(),
		nmnoProperties(),
		faProperties(),
		wishartProperties(),
		scalingProperties(),
		latticeProperties(),
		proverProperties(),
	)
}

// A Property is a law that must hold for all values of its variables.
type Property struct {
	Name    string
	formula string // for the command that shows a failure
	vars    []Var
	cost    int
	check   func(context.Context, Sample) error
}

// Custom returns a property that is checked by Go code. An error that wraps
// bignum.ErrUndecided or bignum.ErrImprecise discards the sample; any other is a failure,
// and is reported with a command that evaluates formula on the sample.
func Custom(name, formula string, check func(context.Context, Sample) error, vars ...Var) Property {
	return Property{Name: name, formula: formula, vars: vars, cost: 1, check: check}
}

// Costly returns the property with its runs divided by factor, and at most 30 digits.
func (p Property) Costly(factor int) Property {
	p.cost = max(1, factor)
	return p
}
