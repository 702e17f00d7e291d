package prove

import (
	"context"
	"slices"

	"specverify/bignum/num"
	"specverify/verify/formula"
)

// maxForks is the number of kinks that may cross a box, as each doubles the work.
const maxForks = 4

// A branching proves a comparison on a box by cases: one for each smooth branch of abs, min and max.
type branching struct {
	ctx context.Context
	a   num.Arith
	box box
}

// holds forces the kinks from number k on. At each point of the box the comparison equals
// one of the branches reached, and the conditions on the way to that branch are true there.
func (b branching) holds(c formula.Comparison, k int, constraints []goal, forks int) bool {
	if k == c.Kinks() {
		return b.holdsSmooth(goalOf(b.ctx, c), constraints)
	}
	fork, first, second := c.Fork(k)
	condition := goalOf(b.ctx, fork)
	opposite := goalOf(b.ctx, formula.Comparison{Left: fork.Right, Right: fork.Left})
	switch {
	case !condition.f.on(b.a, b.box).IsFinite(): // the branch not taken must be defined too
		return false
	case condition.holds(b.a, b.box, maxNesting):
		return b.holds(first, k+1, constraints, forks)
	case opposite.holds(b.a, b.box, maxNesting):
		return b.holds(second, k+1, constraints, forks)
	}
	constraints = slices.Clip(constraints)
	return forks < maxForks && b.holds(first, k+1, append(constraints, condition), forks+1) && b.holds(second, k+1, append(constraints, opposite), forks+1)
}

func (b branching) holdsSmooth(g goal, constraints []goal) bool {
	a, center := b.a, b.box.center()
	if g.holds(a, b.box, maxNesting) {
		return true
	}
	if len(constraints) == 0 {
		return false
	}
	return g.holdsGiven(constraints, newModel(a, g.f, b.box, center, g.f.on(a, center), 2)) ||
		slices.ContainsFunc(findWalls(g, constraints, b.box), func(w wall) bool {
			holds, _ := w.holdsAcross(a, g, constraints, b.box)
			return holds
		})
}
