package formula_test

import (
	"testing"

	"specverify/bignum/num"
	"specverify/verify/formula"
)

func TestTheBranchThatTheConditionsChooseIsTheComparison(t *testing.T) {
	scope := formula.Scope{Params: []string{"x"}, Lets: []formula.Let{{Name: "u", Text: "abs(x - 1)"}, {Name: "f", Text: "y -> abs(y)"}}}
	chain, err := formula.CompileRelation("min(u, 2, x^2) + u + f(x) - f(1 - x) + abs(-3) <= max(abs(abs(x) - 2), x/2)", scope)
	if err != nil {
		t.Fatal(err)
	}
	whole := chain[0]
	if whole.Kinks() != 6 {
		t.Fatalf("%d kinks, want 6", whole.Kinks())
	}
	for i := range int64(41) {
		x := num.Ratio(i-20, 4)
		gap := func(c formula.Comparison) num.Exact {
			left, _ := c.Left.Eval(t.Context(), num.At(64), []num.Number{x})
			right, _ := c.Right.Eval(t.Context(), num.At(64), []num.Number{x})
			return right.(num.Exact).Sub(left.(num.Exact))
		}
		branch := whole
		for k := range whole.Kinks() {
			condition, first, second := branch.Fork(k)
			if branch = first; gap(condition).Sign() < 0 {
				branch = second
			}
		}
		if got, want := gap(branch), gap(whole); got.Cmp(want) != 0 {
			t.Errorf("at %v the branch gives %v, want %v", x, got, want)
		}
	}
}
