package formula

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"specverify/bignum"
	"specverify/bignum/num"
)

// run certifies "FORMULA; name=LET; ..." to 10 digits.
func run(ctx context.Context, text string) (Value, error) {
	parts := strings.Split(text, "; ")
	var scope Scope
	for _, part := range parts[1:] {
		let, err := ParseLet(part)
		if err != nil {
			return Value{}, err
		}
		scope.Lets = append(scope.Lets, let)
	}
	f, err := Compile(parts[0], scope)
	if err != nil {
		return Value{}, err
	}
	return f.Certify(ctx, 10, nil)
}

func TestExactValues(t *testing.T) {
	for text, want := range map[string]string{
		"-2^2":                                    "-4",
		"2^3^2":                                   "512",
		"2**-1":                                   "1/2",
		"2^-1^2 * 3":                              "3/2",
		"1 - 2 - 3 + --4":                         "0",
		"12/3/2 * .5e1":                           "10",
		"0.1 + 0.2":                               "3/10",
		"3 × ν − 2·κ; nu=1e−1; κ=2":               "-37/10",
		"2×10⁻³ − 𝜈²; nu=0.1":                     "-1/125",
		"krr(0.1)(0.3)":                           "3/4",
		"gd(steps=2, rate=0.5)(1)":                "3/4",
		"cutoff(0.3)(0.3) + interpolation(5)":     "2",
		"(x -> y -> x - y)(5)(2)":                 "3",
		"h(1)(1); h=t -> krr(t)":                  "1/2",
		"f(f(2)); f=x -> x^2 + a; a=b + 1; b=0":   "26",
		"(a -> f(a))(3); f=x -> x*a; a=2":         "6",
		"(i -> i^2)(3)":                           "9",
		"max(1, 5, 3) - min(4, 3, 2, 7)":          "3",
		"floor(max); max=max(1.5, 0)":             "1",
		"abs(abs); abs=-2":                        "2",
		"f(4); f=sqrt":                            "2",
		"0" + strings.Repeat(" + 1", 100_000):     "100000",
		strings.Repeat("-", 60_000) + "1":         "1",
		doubling("a", 200, "a%d + a%[1]d") + "=0": "0",
	} {
		value, err := run(t.Context(), text)
		if err != nil || value.Exact == nil || value.Exact.String() != want {
			t.Errorf("%.60s: got %v, %v; want %s", text, value, err, want)
		}
	}
}

// doubling writes a chain of lets, each of which uses the one before twice. The first is left to define.
func doubling(name string, n int, pattern string) string {
	parts := []string{fmt.Sprint(name, n)}
	for ; n > 0; n-- {
		parts = append(parts, fmt.Sprintf("%s%d=", name, n)+fmt.Sprintf(pattern, n-1))
	}
	return strings.Join(append(parts, name+"0"), "; ")
}

func TestDigits(t *testing.T) {
	for text, want := range map[string]string{
		"π":                  "3.141592654",
		"exp(1e-3000) - 1":   "1.000000000e-3000",
		"3*10^10000000/7":    "4.285714286e+9999999",
		"exp(10^-30000) - 1": "1.000000000e-30000",
		"sum(k -> (-300)^k/gamma(k + 1), 0, 1.5e3) * exp(300)": "1.000000000",
		"1/4":                        "0.2500000000",
		"sqrt(-4) + 0*i":             "0 + 2.000000000*i",
		"(-8)^(1/3) - 0*i":           "1.000000000 + 1.732050808*i",
		"log(z); z=-1 + 0*i":         "0 + 3.141592654*i",
		"a + i; a=sqrt(-1)":          "0 + 2.000000000*i",
		"exp(i*pi)":                  "-1.000000000 + 0*i",
		"1/(1 + i)":                  "0.5000000000 - 0.5000000000*i",
		"abs(3 + 4*i)^0.5":           "2.236067977",
		"f(-3 + 4*i); f=x -> abs(x)": "5.000000000",
		"arg(-2)":                    "3.141592654",
	} {
		if value, err := run(t.Context(), text); err != nil || value.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, value, err, want)
		}
	}
}

func TestErrorsNameCauseAndPlace(t *testing.T) {
	for _, c := range [][3]string{ // formula, marked text, part of the message
		{"", "", "empty"},
		{"sqrt(2", "(", "never closed"},
		{"1 + 2)", ")", "closes nothing"},
		{"2 pi", "pi", "operator is missing"},
		{"2(3)", "(", "operator is missing"},
		{"1 + * 2", "*", "value is missing"},
		{"1 +", "", "value is missing"},
		{"1,5", ",", "decimals have a point"},
		{"5!", "!", "gamma"},
		{"1 < 2", "<", "comparison"},
		{"(x, y) -> x", ",", "comma"},
		{"1 + Sin(1)", "Sin", "did you mean sin?"},
		{"kapa; kappa=1", "kapa", "did you mean kappa?"},
		{"gd(0.5, step=3)(1)", "step=3", "did you mean steps?"},
		{"gd(0.5)(1)", "gd(0.5)", "lacks its argument steps"},
		{"gd(0.5, 2.5)(1)", "2.5", "must be an integer"},
		{"gd(0.5, 1e99999999)(1)", "1e99999999", "limit"},
		{"gd(rate=1, 2)(1)", "2", "need names"},
		{"gd(1, rate=2)(1)", "rate=2", "twice"},
		{"sin(1, 2)", "2", "too many"},
		{"krr(0.1)", "krr(0.1)", "but this is a profile"},
		{"1 + krr", "krr", "needs its arguments"},
		{"pi(2)", "pi", "not a function"},
		{"floor(1 + i)", "1 + i", "must be a real number"},
		{"2 + 1/(3 - 3)", "1/(3 - 3)", "division by zero"},
		{"1 + sqrt(-1)", "sqrt(-1)", "negative"},
		{"f(0); f=x -> 1 + log(x)", "log(x)", "of f"},
		{"(x -> 1)(1/0)", "1/0", "division by zero"},
		{"sum(1/k^2, 1, 9)", "k", "k -> "},
		{"sum(k -> 1/(k - 3), 1, 9)", "1/(k - 3)", "sum: division by zero"},
		{"gf(-1)(1)", "-1", "t must be >= 0"},
		{"krr(inf)(1)", "inf", "finite"},
		{"inf", "inf", "not a number"},
		{"a; a=b; b=a", "a", "itself"},
		{"9^9^9^9", "9^9^9^9", "limit"},
		{"exp(1e30)", "exp(1e30)", "limit"},
		{strings.Repeat("1+", 300_000), "1", "limit"},
		{strings.Repeat("(", 60_000), "(", "limit"},
		{strings.Repeat("2^", 60_000) + "2", "^", "limit"},
		{strings.Repeat("x -> ", 100) + "x", strings.Repeat("x -> ", 38) + "x", "limit"},
		{doubling("f", 99, "x -> f%d(f%[1]d(x))") + "=sin", "f21(f21(x))", "limit"},
		{doubling("a", 99, "a%d * a%[1]d") + "=2", "a59 * a59", "limit"},
	} {
		_, err := run(t.Context(), c[0])
		at, ok := errors.AsType[*Error](err)
		if !ok || !errors.Is(err, bignum.ErrDomain) || at.Text[at.Start:at.End] != c[1] || !strings.Contains(Brief(err).Error(), c[2]) {
			t.Errorf("%.60s: got %v\nwant %q at %q", c[0], err, c[2], c[1])
		}
	}
}

func TestUndecided(t *testing.T) {
	for text, isNearZero := range map[string]bool{"sin(pi)": true, "i*sin(pi)": true, "1/sin(pi)": false, "1 + floor(2*sin(pi/6))": false, "(x -> 1)(1/sin(pi))": false} {
		if _, err := run(t.Context(), text); !errors.Is(err, bignum.ErrUndecided) || errors.Is(err, ErrNearZero) != isNearZero {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestEveryExampleRuns(t *testing.T) {
	for _, entry := range Reference() {
		if entry.Help == "" {
			t.Errorf("%s has no help", entry.Name)
		}
		if entry.Example == "" {
			continue
		}
		if _, err := run(t.Context(), entry.Example); err != nil {
			t.Errorf("%s: %v", entry.Name, err)
		}
	}
}

func TestRelation(t *testing.T) {
	chain, err := CompileRelation("0 < sin(x) ≤ x >= -1", Scope{Params: []string{"x"}})
	var got []string
	for _, c := range chain {
		got = append(got, fmt.Sprint(c.Left, "|", c.Right, "|", c.Strict))
	}
	if want := "0|sin(x)|true sin(x)|x|false -1|x|false"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestStandalone(t *testing.T) {
	scope := Scope{Params: []string{"x"}, Lets: []Let{{"a", "x + b"}, {"b", "2"}, {"h", "krr(eta=a)"}}}
	for text, want := range map[string]string{
		" a ":             "x + 2",
		"a^b * sin(a)":    "(x + 2)^2 * sin(x + 2)",
		"h(1)":            "(krr(eta=x + 2))(1)",
		"(a -> a + b)(a)": "(a -> a + 2)(x + 2)",
		"(x -> a)(1)":     "",
	} {
		f, err := Compile(text, scope)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := f.Standalone(); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

// A part of a body that does not contain its variable is no part of a probe, and is computed once.
func TestConstantsLeaveTheBody(t *testing.T) {
	o, err := CompileAs[num.Func]("x -> x * abs(p + 4*i)", Scope{Params: []string{"p"}})
	if err != nil {
		t.Fatal(err)
	}
	a := num.At(64)
	for p, want := range map[int64]int64{3: 5, 0: 4} {
		f, err := o.Eval(t.Context(), a, []num.Number{num.Int(p)})
		if err != nil {
			t.Fatal(err)
		}
		got := f(a.Probing(64), bignum.Complex{Im: bignum.Int(1)})
		if !got.IsFinite() || !a.Complex(got).Im.Contains(bignum.Int(want)) {
			t.Errorf("p = %d: got %v", p, got)
		}
	}
}

func TestSpectrumFiles(t *testing.T) {
	dir := t.TempDir()
	for text, want := range map[string]string{
		"eigenvalue,coefficient\n1,-0.5\n0.1,3\n":                   "{[{1 1/4 1} {1/10 9 1}]}",
		"Multiplicity;Eigenvalue;Coefficient squared\n2;0,5;1E-2\n": "{[{1/2 1/100 2}]}",
		"eigenvalue,coefficient\n1,1\n-0.1,3\n":                     "row 2 (line 3): eigenvalue must be >= 0",
		"eigenvalue,coefficient\n1,big\n":                           `row 1 (line 2): the coefficient "big" is not an exact number`,
		"eigenvalue,coefficient\n1,\n":                              "the coefficient is missing",
		"eigenvalue,coefficient,multiplicty\n1,1,2\n":               "did you mean multiplicity?",
		"eigenvalue,coefficient,coefficient_squared\n1,1,2\n":       "either coefficient or coefficient_squared",
		"1,1\n2,2\n":               "the header must name",
		"eigenvalue,coefficient\n": "no rows",
	} {
		if err := os.WriteFile(filepath.Join(dir, "s.csv"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		o, err := CompileAs[SpectrumChoice](`file("s.csv")`, Scope{Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		choice, err := o.Eval(t.Context(), num.At(64), nil)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(*choice.measured)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"-2^2 + log1p(1e-20)", "f(2); f=x -> krr(eta=0.1)(x)", "sqrt(-4 − π·i)", "max(1, 2, 'a') < 3"} {
		f.Add(seed)
	}
	for _, entry := range Reference() {
		f.Add(entry.Example)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "file") {
			t.Skip("reads a path")
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := run(ctx, text)
		if err != nil && ctx.Err() == nil && (err.Error() == "" || !errors.Is(err, bignum.ErrDomain) && !errors.Is(err, bignum.ErrUndecided)) {
			t.Errorf("an error of no kind: %v", err)
		}
	})
}
