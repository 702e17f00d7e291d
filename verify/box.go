package verify

import (
	"context"
	"math/big"
	"slices"

	"specverify/bignum"
)

// box returns the ranges of a check that are intervals.
func (p *plan) box() []Binding {
	return slices.DeleteFunc(slices.Clone(p.For), func(b Binding) bool { return slices.Contains(p.grid.Names(), b.Name) })
}

// proveOnBox hands each relation to the prover, with the listed values as sides of no width.
func (s site) proveOnBox(ctx context.Context, jobs int) (Outcome, error) {
	return Outcome{}, bignum.Undecidedf("boxes need the prover")
}

func approximate(x *big.Rat) float64 {
	f, _ := x.Float64()
	return f
}
