package properties

import (
	"context"
	"fmt"
	"math/big"

	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/prove"
)

// The formulas f and slack of the prover's properties, from which a relation is built that holds but for a planted flaw.
var (
	smoothChoices = []string{"x", "x*y - y^2", "sin(5*x + y)", "exp(x - y)", "atan(x/(1 + y))", "gamma(1 + x)*sqrt(1 + y)"}
	slackChoices  = []string{"1", "x*y", "(x - y)^2", "x - sin(x)", "abs(y - 1/2)", "sqrt(x) - x", "cosh(x + y) - 1"}
)

// proverProperties plant a flaw at the point (p, q) of the unit square, in a relation that is otherwise true.
func proverProperties() []Property {
	p, q, width := Real("p", "0", "1"), Real("q", "0", "1"), Magnitude("w", -30, -1)
	f, slack := surface("f", smoothChoices...), surface("slack", slackChoices...)
	const distance = "(((x - p)^2 + (y - q)^2)/w^2)"
	violation := surface("flaw", "(slack(x)(y) + w)*exp(-"+distance+")", "(slack(x)(y) + w)*max(0, 1 - "+distance+")", "(slack(x)(y) + w)/(1 + "+distance+"^2)")
	hole := surface("flaw", "0/"+distance, "-1/"+distance, "-exp(-1/"+distance+")", "-abs(log("+distance+"))", "-sqrt("+distance+" - 1)")
	// These slacks are 0 on the diagonal, and so is the flaw: it is a step in a monotone function, or a peak in a convex one.
	rising := surface("slack", "(x - y)*(exp(x) - exp(y))", "gamma(1 + x) + gamma(1 + y) - 2*gamma(1 + (x + y)/2)", "(x - y)^2")
	const step, peak = "(t -> atan((t - p)/w)/w)", "(t -> exp(-((t - p)/w)^2)/w)"
	twoPoint := surface("flaw", "(x - y)*("+step+"(x) - "+step+"(y))", "2*"+peak+"((x + y)/2) - "+peak+"(x) - "+peak+"(y)")
	return []Property{
		planted("prove.planted-violation", p, q, width, f, slack, violation),
		planted("prove.planted-hole", p, q, width, f, slack, hole),
		planted("prove.planted-beside-diagonal", Real("p", "0.1", "0.9"), q, width, f, rising, twoPoint),
	}
}

// surface ranges over functions of x and y.
func surface(name string, formulas ...string) Var {
	functions := make([]string, len(formulas))
	for i, text := range formulas {
		functions[i] = "x -> y -> " + text
	}
	return OneOf(name, functions...)
}

// planted checks that the prover never says that f + flaw <= f + slack holds, and that its witness is real.
func planted(name string, vars ...Var) Property {
	const left, right = "f(x)(y) + flaw(x)(y)", "f(x)(y) + slack(x)(y)"
	return Custom(name, "slack(p)(q) - flaw(p)(q)", func(ctx context.Context, s Sample) error {
		scope := formula.Scope{Params: []string{"x", "y"}}
		for _, v := range []string{"p", "q", "w", "f", "slack", "flaw"} {
			scope.Lets = append(scope.Lets, formula.Let{Name: v, Text: s.Text(v)})
		}
		unit := prove.Interval{Lo: new(big.Rat), Hi: big.NewRat(1, 1)}
		result, err := prove.Prove(ctx, prove.Problem{Relation: left + " <= " + right, Scope: scope, Box: []prove.Interval{unit, unit}, MaxBoxes: 150})
		if err != nil || result.Verdict == prove.Undecided {
			return err
		}
		if result.Verdict == prove.Holds {
			return fmt.Errorf("the prover says that %s <= %s holds on the unit square", left, right)
		}
		gap, err := formula.Compile(difference(right, left), scope)
		if err != nil {
			return err
		}
		a := num.At(8192)
		value, err := gap.Eval(ctx, a, []num.Number{num.FromRat(result.Witness[0]), num.FromRat(result.Witness[1])})
		if err != nil || !a.Ball(value).IsNegative() {
			return fmt.Errorf("the witness %v is none: the gap is %v (%v)", result.Witness, value, err) //nolint:errorlint // a failure, not a discard
		}
		return nil
	}, vars...).Costly(4)
}
