package prove

import (
	"testing"

	"specverify/bignum/num"
	"specverify/verify/formula"
)

// A search would meet most of these counterexamples by sampling, before the rule could go wrong.
func TestHoldsAcrossTheDiagonal(t *testing.T) {
	goalFor := func(relation string) goal {
		comparisons, err := formula.CompileRelation(relation, formula.Scope{Params: []string{"x", "y"}})
		if err != nil {
			t.Fatal(err)
		}
		return goalOf(t.Context(), comparisons[0])
	}
	diagonal := wall{i: 1, slopes: map[int]num.Exact{0: num.Int(1)}}
	for _, c := range []struct {
		relation, where string
		x, y            [2]int64
		want            bool
	}{
		{"exp(x) <= exp(y)", "", [2]int64{0, 1}, [2]int64{1, 2}, true},
		{"exp(x) <= exp(y)", "", [2]int64{0, 2}, [2]int64{1, 3}, false},
		{"exp(x) >= exp(y)", "", [2]int64{0, 2}, [2]int64{1, 3}, false},
		{"exp(x) < exp(y)", "x < y", [2]int64{0, 1}, [2]int64{0, 1}, true},
		{"exp(x) < exp(y)", "x <= y", [2]int64{0, 1}, [2]int64{0, 1}, false},
		{"exp(x) < exp(y)", "", [2]int64{0, 1}, [2]int64{1, 2}, false},
		{"x^2 <= y^2", "", [2]int64{-3, 1}, [2]int64{1, 2}, false}, // it rises on the box, but not on the way there
		{"sqrt(x*y) <= (x + y)/2", "", [2]int64{1, 2}, [2]int64{1, 2}, true},
	} {
		b := box{{num.Int(c.x[0]), num.Int(c.x[1])}, {num.Int(c.y[0]), num.Int(c.y[1])}}
		var constraints []goal
		if c.where != "" {
			constraints = append(constraints, goalFor(c.where))
		}
		if got, _ := diagonal.holdsAcross(num.At(startPrec), goalFor(c.relation), constraints, b); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
