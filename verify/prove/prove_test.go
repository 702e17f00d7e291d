package prove_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/prove"
	"specverify/verify/table"
)

func Example() {
	result, _ := prove.Prove(context.Background(), prove.Problem{
		Relation: "gamma(x) > 0.8857",
		Scope:    formula.Scope{Params: []string{"x"}},
		Box:      []prove.Interval{{Lo: big.NewRat(1, 1), Hi: big.NewRat(2, 1)}},
	})
	fmt.Println(result.Verdict, result.Witness[0].FloatString(2))
	// Output: fails 1.45
}

// problem reads "RELATION; x=0..1; y=0..2; where CONDITION".
func problem(t testing.TB, text string) prove.Problem {
	t.Helper()
	parts := strings.Split(text, "; ")
	p := prove.Problem{Relation: parts[0], Jobs: 2, MaxBoxes: 3000}
	for _, part := range parts[1:] {
		if condition, ok := strings.CutPrefix(part, "where "); ok {
			p.Where = append(p.Where, condition)
			continue
		}
		r, err := table.ParseRange(part)
		if err != nil {
			t.Fatal(err)
		}
		lo, hi, _ := r.Interval()
		p.Scope.Params, p.Box = append(p.Scope.Params, r.Name), append(p.Box, prove.Interval{Lo: lo, Hi: hi})
	}
	return p
}

func TestVerdicts(t *testing.T) {
	for want, texts := range map[prove.Verdict][]string{
		prove.Holds: {
			"gamma(x) > 0.8856; x=1..2", "pi < 22/7", "exp(x) - 1 - x > -1e-60; x=-1..1.3",
			"x*y*z*w <= (x^4 + y^4 + z^4 + w^4)/4 + 0.1; x=0..1; y=0..1; z=0..1; w=0..1",
			// The sides meet on a face, at a simple point, or along a line.
			"0 <= sin(x) <= x; x=0..1", "1 - x^2/2 <= cos(x); x=-1..2", "log(x) <= x - 1; x=1e-10..1e10", "gamma(x) <= 1; x=1..2",
			"sqrt(x) >= x; x=0..1", "sqrt(x - 0.3) >= 0; x=0.3..1", "exp(x) <= exp(1); x=0..1", "zeta(s) <= zeta(1.5); s=1.5..3",
			"(1 + x)^n >= 1 + n*x; x=0..1; n=1..5", "sin(x*y) <= x*y; x=0..1; y=0..1", "x*y <= (x^2 + y^2)/2; x=0..1; y=0..2",
			"exp(x + y) >= exp(y)*(1 + x); x=0..1; y=0..1", "hurwitz(s, a) <= hurwitz(s, 1); s=2..3; a=1..2", "gf(t)(x) <= t*x; t=0..2; x=0..1",
			"gf(t)(x) >= krr(1/t)(x); x=0..1; t=1..3", "wishart.eta_eff(eta, 1.5, n) > eta; eta=0..1; n=5..10",
			"sin(x)/x < 1; x=0..1; where x > 0", "sin(x) < x; x=0..1; where x > 0", "x^2 <= x; x=0..2; where x <= 1",
			"x*y <= 0.25; x=0..1; y=0..1; where x + y <= 1", "x + y < 1.42; x=0..1; y=0..1; where x^2 + y^2 <= 1",
			"pi*x*(1 - x) <= sin(pi*x); x=0..1", "x <= sin(pi*x/2); x=0..1", "sinc(pi*x) >= 0; x=0..1",
			// They meet on a diagonal, or on the edge of an affine constraint.
			"sqrt(x*y) <= (x + y)/2; x=0.1..1; y=0.1..1", "exp(x) >= exp(y)*(1 + x - y); x=-1..1; y=0..2", "x/y + y/x >= 2; x=0.5..3; y=0.5..3",
			"gamma((x + y)/2)^2 <= gamma(x)*gamma(y); x=1..2; y=1..2", "sin(x) + sin(y) <= 2*sin((x + y)/2); x=1..2; y=1..2",
			"hurwitz(s, a) > hurwitz(s, b); s=1.5..3; a=0.5..2; b=0.5..2; where a < b", "atan(2*x) <= atan(1 - y); x=0..1; y=0..1; where 2*x + y <= 1",
			"wishart.eta_eff(x, 2, 100) < wishart.eta_eff(y, 2, 100); x=0.01..1; y=0.01..1; where x < y",
			// They meet at a kink, or where a power that varies is singular.
			"abs(sin(x) - x) <= abs(x)^3/6; x=-3..3", "abs(x + y) <= abs(x) + abs(y); x=-1..1; y=-1..1", "max(sin(x), x^2) <= x; x=0..1",
			"krr(e)(x) >= min(1, x/e)/2; x=0..2; e=0.5..1", "abs(sin(x) - sin(y)) <= abs(x - y); x=0..1; y=0..1", "x^p <= x; x=0..1; p=1.5..2",
		},
		prove.Fails: {
			"gamma(x) > 0.8857; x=1..2", "1 - 2*exp(-1e12*(x - 0.123456)^2) > 0; x=0..1", "sin(x) < x; x=0..1", "(x - 1/3)^2 > 0; x=0..1",
			"pi > 22/7", "0 < cos(x) < 1; x=-0.3..1", "sin(x) <= x - 1e-90; x=0..1", "sin(x) <= x - x^3/6 + x^5/121; x=0..1",
			"x + y < 1.414; x=0..1; y=0..1; where x^2 + y^2 <= 1", "x^2 < x; x=0.5..2; where x <= 1", "log(x) > -1; x=-1..1",
			"floor(x) < 1; x=0..1", "floor(x) <= 0; x=0..1", "cutoff(1)(x) < 1; x=0..1", "abs(x - 0.7) + abs(y - 0.1) > 1e-30; x=0..1; y=0..1",
			"sqrt(x^2) <= x; x=-0.01..3", "x^3 < y^3; x=0..1; y=0.1..1.3; where x <= y", "exp(x) <= exp(y); x=0..1; y=0..1",
			"gamma(x) >= gamma(y); x=1..1.47; y=1..1.47; where x < y", "abs(x - y) + abs(y - x) <= 3*(x - y)^2; x=0..1; y=0..1",
			"atan(2*x) <= atan(1 - y); x=0..1; y=0..1; where 2*x + y <= 1.001", "sin(x - y) <= x - y; x=0..1; y=0.999..2",
			"abs(x - 0.001) <= x - 0.001; x=0..1", "min(x, 0.999) >= x; x=0..1", "max(x, 0.001) <= x; x=0..1", "abs(abs(x) - 0.001) <= abs(x); x=0..1",
		},
		prove.Undecided: {
			"1/(x - 0.3)^2 > 0; x=0..1", "1/(x^2 - 2)^2 > 0; x=1..2", "sin(x)/x <= 1; x=0..1", "sqrt(x) >= 0; x=-1e-40..1", "x/x >= 1; x=0..1",
			"0*log(x) >= 0; x=0..1", "log(x) - log(x) >= 0; x=-1..1", "sin(x)^2 + cos(x)^2 <= 1; x=0..1", "max(1, -1/x^2) > 0; x=-1..1",
			"exp(-1/x^2) >= 0; x=-1..1", "atan(1/(x - y)) < 2; x=0..1; y=0.5..1",
			"min(x, 2 + 1/x^2) <= x; x=0..1", "max(x, -1 - sqrt(x - 1e-9)) >= x; x=0..1", "tan(pi*x) >= 0; x=0..0.5", "krr(0)(x) >= 1; x=-1..1", "circle.constant(cutoff(1/x), 2, 6) > 0; x=-1..1",
		},
	} {
		for _, text := range texts {
			p := problem(t, text)
			got, err := prove.Prove(t.Context(), p)
			if err != nil || got.Verdict != want || (got.Reason != "") != (want == prove.Undecided) {
				t.Errorf("%s: %s %v (%s, %v), want %s", text, got.Verdict, got.Witness, got.Reason, err, want)
			} else if want == prove.Fails {
				confirm(t, text, got)
			}
		}
	}
}

func confirm(t *testing.T, text string, result prove.Result) {
	t.Helper()
	a, point := num.At(2000), make([]num.Number, len(result.Witness))
	for i, x := range result.Witness {
		point[i] = num.FromRat(x)
	}
	left, leftErr := result.Violated.Left.Eval(t.Context(), a, point)
	right, rightErr := result.Violated.Right.Eval(t.Context(), a, point)
	if err := errors.Join(leftErr, rightErr); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if sign, ok := a.Compare(left, right); !ok || sign < 0 || sign == 0 && !result.Violated.Strict {
		t.Errorf("%s: the witness %v gives %v and %v", text, result.Witness, left, right)
	}
}

func TestResultDoesNotDependOnJobs(t *testing.T) {
	for _, text := range []string{"x^2 <= y^2; x=0..1; y=0..1; where x <= y", "sin(9*x)*cos(7*y) < 0.999; x=0..3; y=0.1..3"} {
		p := problem(t, text)
		p.MaxBoxes = 200
		var results [2]prove.Result
		for i := range results {
			p.Jobs = 1 + 4*i
			results[i], _ = prove.Prove(t.Context(), p)
			results[i].Violated = formula.Comparison{}
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Errorf("%s: %v, but %v", text, results[0], results[1])
		}
	}
}

func TestProvedShare(t *testing.T) {
	got, _ := prove.Prove(t.Context(), problem(t, "sqrt(x - 0.25) >= 0; x=0..1"))
	if got.Verdict != prove.Undecided || got.Proved.Cmp(big.NewRat(3, 4)) != 0 {
		t.Errorf("%s with %v proved, want 3/4", got.Verdict, got.Proved)
	}
	if got, _ := prove.Prove(t.Context(), problem(t, "x < 0; x=0..1; where x > 2")); !got.Empty {
		t.Error("an empty domain went unnoticed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, _ := prove.Prove(ctx, problem(t, "x < 2; x=0..1")); got.Verdict != prove.Undecided {
		t.Errorf("without time: %s", got.Verdict)
	}
	if _, err := prove.Prove(t.Context(), problem(t, "x + 1; x=0..1")); !errors.Is(err, bignum.ErrDomain) {
		t.Errorf("no relation: %v", err)
	}
}
