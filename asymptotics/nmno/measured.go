package nmno

import (
	"context"
	"math/big"
	"slices"

	"specverify/asymptotics"
	"specverify/asymptotics/internal/ladder"
	"specverify/bignum"
	"specverify/bignum/num"
)

// measuredLoss returns the loss on the n largest eigenvalues of a finite spectrum, or on all if it has fewer.
// Where n ends inside an eigenspace, each of its modes counts by the same fraction.
func measuredLoss(ctx context.Context, a num.Arith, h asymptotics.Profile, spectrum asymptotics.Measured, n *big.Int, noise num.Number) (num.Number, error) {
	spaces, err := eigenspaces(a, spectrum)
	if err != nil {
		return nil, err
	}
	var sum, room num.Number = num.Int(0), num.FromBigInt(n)
	for _, space := range spaces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		kept := a.Min(room, space.dimension)
		if num.IsZero(kept) {
			break
		}
		room = a.Sub(room, kept)
		if num.IsZero(space.eigenvalue) { // the last one, of which nothing can be learned
			h = ladder.Nothing{}
		}
		loss := modeLoss(a, h, space.eigenvalue, a.Quo(space.signal, space.dimension), noise)
		sum = a.Add(sum, a.Round(a.Mul(kept, loss)))
	}
	return num.Result(a.Scale(sum, -1))
}

// eigenspace gathers the modes of one eigenvalue, which no profile can tell apart.
type eigenspace struct {
	eigenvalue, dimension num.Number
	signal                num.Number // the sum of c² over its modes
}

// eigenspaces returns the eigenspaces of a spectrum, largest eigenvalue first.
func eigenspaces(a num.Arith, spectrum asymptotics.Measured) ([]eigenspace, error) {
	modes := slices.Clone(spectrum.Modes)
	slices.SortStableFunc(modes, func(x, y asymptotics.Mode) int {
		order, _ := a.Compare(y.Eigenvalue, x.Eigenvalue)
		return order
	})
	var spaces []eigenspace
	for i, mode := range modes {
		order, ok := 1, true
		if i > 0 {
			order, ok = a.Compare(modes[i-1].Eigenvalue, mode.Eigenvalue)
		}
		switch {
		case !ok || order < 0:
			return nil, bignum.Imprecisef("cannot order the eigenvalues near %v", mode.Eigenvalue)
		case order > 0:
			spaces = append(spaces, eigenspace{mode.Eigenvalue, num.Int(0), num.Int(0)})
		}
		space := &spaces[len(spaces)-1]
		space.dimension = a.Add(space.dimension, mode.Multiplicity)
		space.signal = a.Add(space.signal, a.Mul(mode.Multiplicity, mode.CoefficientSquared))
	}
	return spaces, nil
}
