package properties

import (
	"context"
	"errors"
	"fmt"
	"math/rand"
	"os"
	"strings"
	"testing"

	"specverify/bignum"
	"specverify/verify"
	"specverify/verify/table"
)

// TestProperties has a fixed seed. Search further with "specverify properties --seed".
func TestProperties(t *testing.T) {
	runs := 40
	if os.Getenv("SPECVERIFY_THOROUGH") != "" {
		runs = 400
	}
	names := map[string]bool{}
	for _, p := range All() {
		if names[p.Name] {
			t.Errorf("two properties are called %s", p.Name)
		}
		names[p.Name] = true
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			if result := p.Run(t.Context(), 1, runs); result.Verdict != verify.Holds {
				t.Error(result)
			}
		})
	}
}

func TestFalseLawsFail(t *testing.T) {
	x := Real("x", "1", "9")
	for _, p := range []Property{
		Equal("in the 25th digit", "exp(x)", "exp(x) + 1e-25", x),
		Equal("at an end only", "min(x, 9 - 1e-40)", "x", x),
		Equal("undefined", "log(x - 2)", "log(x - 2)", x),
		Holds("strict at an end", "1 < x", x),
		Holds("second link", "0 < x < 8.9", x),
		Encloses("not tight", "(1e60 + exp(x)) - 1e60", x),
		Custom("panic", "x", func(context.Context, Sample) error { panic("oops") }, x),
	} {
		if result := p.Run(t.Context(), 1, 300); result.Verdict != verify.Fails {
			t.Errorf("%s: %v", p.Name, result)
		}
	}
}

func TestAPropertyThatDecidesNothingDoesNotPass(t *testing.T) {
	p := Custom("open", "1", func(context.Context, Sample) error { return bignum.Undecidedf("no method") })
	if result := p.Run(t.Context(), 1, 20); result.Verdict != verify.Undecided || !strings.Contains(result.Reason, "no method") {
		t.Error(result)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("out of time"))
	if result := All()[0].Run(ctx, 1, 20); result.Verdict != verify.Undecided || result.Reason != "out of time" {
		t.Error(result)
	}
}

func TestGeneratorsStayInRangeAndFavourEdges(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for _, v := range []Var{Real("x", "-2.5", "1000"), Integer("n", 1, 1e9), Magnitude("t", -6, 2)} {
		drawn := map[string]int{}
		for range 1000 {
			text := v.draw(rng)
			if drawn[text]++; !v.contains(exact(text)) {
				t.Fatalf("%s = %s is out of range", v.name, text)
			}
		}
		for _, edge := range []string{table.FormatExact(v.lo), table.FormatExact(v.hi), "1"} {
			if drawn[edge] < 10 {
				t.Errorf("%s was %s only %d times in 1000", v.name, edge, drawn[edge])
			}
		}
	}
}

func ExampleHolds() {
	wishful := Holds("mine.wishful", "x^2 < 2^x + n", Real("x", "0", "10"), Integer("n", 1, 3))
	result := wishful.Run(context.Background(), 1, 1000)
	fmt.Println(result.Verdict)
	fmt.Println(result.Command)
	// Output:
	// fails
	// specverify eval '(2^x + n) - (x^2)' --let x=3 --let n=1 --digits 5
}
