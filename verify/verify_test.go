package verify

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"specverify/bignum"
)

// testRoutes observe the value and standard error that they are given.
func testRoutes() []Route {
	echo := func(_ context.Context, in Input) (Observation, error) {
		return Observation{Value: new(big.Float).SetPrec(200).SetRat(in.Args["seen"]), StandardError: in.Float("spread")}, nil
	}
	return []Route{
		{Name: "echo", Params: []string{"seen", "spread"}, Run: echo},
		{Name: "hungry", Params: []string{"seen", "spread"}, Run: echo, Data: &DataSet{Name: "digits", Obtain: "ask"}},
	}
}

func runText(ctx context.Context, text string, options Options) ([]Result, error) {
	claims, err := Parse("test.toml", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	options.Routes = testRoutes()
	return Run(ctx, claims, options)
}

// claimText makes a claim of lines that are separated by semicolons, with ' for ".
func claimText(lines string) string {
	return "[[claim]]\nid = \"c\"\n" + strings.NewReplacer("; ", "\n", "'", `"`).Replace(lines) + "\n"
}

func firstResult(t *testing.T, lines string, options Options) Result {
	t.Helper()
	results, err := runText(t.Context(), claimText(lines), options)
	if err != nil {
		t.Fatalf("%s: %v", lines, err)
	}
	return results[0]
}

func (f Finding) short() string {
	switch {
	case f.Invalid:
		return "invalid"
	case f.Evidence == NoEvidence:
		return string(f.Verdict)
	}
	return fmt.Sprint(f.Verdict, " ", f.Evidence)
}

func wantFindings(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if r := firstResult(t, c[1], Options{}); r.short() != c[0] {
			t.Errorf("%s\n\tgot %s (%s), want %s", c[1], r.short(), r.Summary, c[0])
		}
	}
}

func TestEqual(t *testing.T) {
	wantFindings(t, [][2]string{
		{"holds points", "for = {x = '0.1..0.9:0.1'}; equal = ['sin(2*x)', '2*sin(x)*cos(x)']"},
		{"holds points", "equal = ['pi', 'pi * (1 + 0.9e-30)']"},
		{"fails proof", "equal = ['pi', 'pi * (1 + 1.1e-30)']"},
		{"fails proof", "digits = 60; equal = ['pi', 'pi + 1e-50']"},
		{"fails proof", "equal = ['1e-80', '2e-80']"},
		{"fails proof", "equal = ['exp(-1000)', 0]"},
		{"holds points", "equal = ['(exp(1e-200) - 1) * 1e200', 1]"},
		{"fails proof", "equal = ['(1e200 + pi) - 1e200', 3]"},
		{"holds points", "equal = ['sin(pi)', 0]; tolerance = 1e-50"},
		{"undecided", "equal = ['sin(pi)', 0]"},
		{"holds points", "equal = [0, '1 - 1']"},
		{"holds points", "equal = ['1e9', '1e9 + 0.5']; tolerance = 1"},
		{"fails proof", "equal = ['1e90', '1e90 + 2']; tolerance = 1"},
		{"invalid", "equal = [1, 1]; tolerance = -1"},
		{"fails proof", "equal = [1, 1, 2]"},
		{"holds points", "equal = ['exp(i*pi/2)', 'i']"},
		{"fails proof", "equal = ['1 + i', '1 - i']"},
		{"holds points", "for = {x = 0.1}; equal = ['10*x', 1]; digits = 100"},
		{"fails proof", "for = {n = '1..50'}; equal = ['min(n, 49)', 'n']"},
		{"holds points", "for = {n = '1..50'}; where = 'n < 50'; equal = ['min(n, 49)', 'n']"},
		{"invalid", "for = {n = '1..5'}; where = 'n > 5'; equal = ['n', 'n']"},
		{"invalid", "for = {x = [0, 1]}; equal = ['1/x', '1/x']"},
		{"holds points", "cases = [{f = 'x -> 2*x', y = 6}, {f = 'x -> x^2', y = 9}]; equal = ['f(3)', 'y']"},
	})
}

func TestExact(t *testing.T) {
	wantFindings(t, [][2]string{
		{"holds proof", "exact = ['15 * 0.36', 5.4]"},
		{"holds points", "for = {n = '1..9'}; exact = ['(n + 1)^2', 'n^2 + 2*n + 1']"},
		{"fails proof", "exact = ['1/3', '1/3 + 1e-100']"},
		{"fails proof", "exact = ['pi', '355/113']"},
		{"undecided", "exact = ['sqrt(2)^2', 2]"},
	})
}

func TestProveAtPoints(t *testing.T) {
	wantFindings(t, [][2]string{
		{"holds proof", "prove = '3 < pi < 22/7'"},
		{"holds points", "prove = '3 < pi'; evidence = 'points'"},
		{"fails points", "prove = '3 > pi'; evidence = 'points'"},
		{"holds points", "for = {n = '1..4:1'}; prove = 'n <= n^2'"},
		{"fails proof", "for = {n = '1..4:1'}; prove = 'n < n^2'"},
		{"holds proof", "prove = 'exp(1e-300) > 1 + 1e-300'"},
		{"undecided", "prove = 'sqrt(2)^2 <= 2'"},
		{"fails proof", "prove = ['sqrt(2)^2 <= 2', '2 < 1']"},
	})
}

func TestProveOnABox(t *testing.T) {
	wantFindings(t, [][2]string{
		{"holds proof", "for = {x = '0..1'}; prove = ['sin(x) <= x', '0 < exp(x) < 3']"},
		{"fails proof", "for = {x = '0..1'}; prove = ['sin(x) <= x', '0 < exp(x) < 2.7']"},
		{"fails proof", "for = {x = '0..1'}; prove = '1 - 2*exp(-1e12*(x - 0.123456)^2) > 0'"},
		{"holds points", "for = {x = '0..1:1'}; prove = '1 - 2*exp(-1e12*(x - 0.123456)^2) > 0'"},
		{"holds points", "for = {x = '2..3', n = '1,2'}; prove = 'x > n - 0.5'"},
		{"fails proof", "for = {x = '2..3', n = '1,3'}; prove = 'x > n - 0.5'"},
		{"holds points", "for = {x = '2..3'}; cases = [{c = 1}]; prove = 'x > c'"},
		{"holds proof", "for = {x = '2..3'}; let = {c = 1}; prove = 'x > c'"},
		{"holds proof", "for = {x = '0..2', y = '0..2'}; where = 'x + y <= 1'; prove = 'x*y < 0.3'"},
		{"invalid", "for = {x = '0..2'}; where = 'x > 3'; prove = 'x < 0'"},
		{"undecided", "for = {x = '0..1'}; prove = 'x/x > 0'"},
	})
}

func TestObserve(t *testing.T) {
	observing := func(seen, spread, rest string) string {
		return fmt.Sprintf("observe = 'echo'; theory = 'pi'; for = {seen = %s, spread = %s}; %s", seen, spread, rest)
	}
	wantFindings(t, [][2]string{
		{"holds numeric", observing("3.14159265358979323846264338327950288", "0", "")},
		{"fails numeric", observing("3.14159265358979323846", "0", "")},
		{"holds numeric", observing("3.1", "0", "tolerance = 0.05")},
		{"undecided", observing("3.1", "0", "tolerance = 0.02")},
		{"fails numeric", observing("3.1", "0", "tolerance = 0.01")},
		{"holds simulation", observing("3.1", "0.011", "")},
		{"fails simulation", observing("3.1", "0.01", "")},
		{"fails simulation", observing("3.1", "0.011", "sigmas = 3")},
		{"holds simulation", observing("3.1", "0.01", "tolerance = 0.01")},
		{"undecided", observing("3.1", "-1", "")},
	})
	hungry := strings.Replace(observing("3.1", "0.1", ""), "echo", "hungry", 1)
	wantFindings(t, [][2]string{{"skipped", hungry}})
	if r := firstResult(t, hungry, Options{Data: map[string]string{"digits": "."}}); r.Verdict != Holds {
		t.Errorf("with its data set: %+v", r.Finding)
	}
}

func TestSeveralChecks(t *testing.T) {
	const check = "; [[claim.check]]; "
	wantFindings(t, [][2]string{
		{"holds points", check + "prove = '1 < 2'" + check + "equal = [1, 1]"},
		{"fails proof", check + "prove = '1 < 2'" + check + "equal = ['sin(pi)', 0]" + check + "equal = [1, 2]"},
		{"undecided", check + "prove = '1 < 2'" + check + "equal = ['sin(pi)', 0]"},
		{"holds points", "for = {x = 1, y = 2}; equal = ['x', 'y']" + check + "for = {y = 1}" + check + "for.x = 2"},
		{"skipped", "thorough = true; equal = [1, 2]"},
	})
	staged := check + "quick = true; equal = [1, 1]" + check + "thorough = true; exact = [1, 1]"
	if r := firstResult(t, staged, Options{}); r.short() != "holds points" || len(r.LeftOut) != 1 {
		t.Errorf("quick run: %+v", r.Finding)
	}
	if r := firstResult(t, staged, Options{Full: func(Claim) bool { return true }}); r.short() != "holds proof" {
		t.Errorf("full run: %+v", r.Finding)
	}
}

func TestAProofIsOnlyAsGoodAsItsAssumptions(t *testing.T) {
	const lemma = "prove = '1 < 2'; assumes = ['step']; [[claim]]; id = 'step'; "
	wantFindings(t, [][2]string{
		{"holds proof", lemma + "equal = [1, 1]"},
		{"undecided", lemma + "equal = [1, 2]"},
		{"undecided", lemma + "equal = [1, 2]; expect = 'fails'"},
		{"skipped", lemma + "equal = [1, 1]; thorough = true"},
	})
}

func TestTimeoutGivesUndecided(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(bignum.Undecidedf("out of time"))
	results, err := runText(ctx, claimText("for = {x = '1..9'}; equal = ['x', 'x']"), Options{})
	if err != nil || results[0].short() != "undecided" || !strings.Contains(results[0].Summary, "out of time") {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestResultsDoNotDependOnJobs(t *testing.T) {
	const lines = "for = {x = '1..40:1'}; prove = 'sin(x) < 0.9'"
	one, many := firstResult(t, lines, Options{Jobs: 1}), firstResult(t, lines, Options{Jobs: 7})
	if one.Elapsed = many.Elapsed; !reflect.DeepEqual(one, many) || !strings.HasPrefix(one.Summary, "at x = 2:") {
		t.Errorf("1 job: %s\n7 jobs: %s", one.Summary, many.Summary)
	}
}

func TestBadClaimFiles(t *testing.T) {
	const along = "limit = '1/n'; along = {n = "
	for _, c := range [][2]string{
		{`:3: unknown key "equals"; did you mean equal?`, "equals = [1, 1]"},
		{`:3: unknown key "Prove"; did you mean prove?`, "Prove = '1 < 2'"},
		{":1: nothing to check", "source = 'x'"},
		{":4: both equal and prove", "equal = [1, 1]; prove = '1 < 2'"},
		{":3: equal needs two sides", "equal = '1'"},
		{":4: tolerance goes with equal, not with prove", "prove = '1 < 2'; tolerance = 1"},
		{`:4: expect must be "holds" or "fails"`, "equal = [1, 1]; expect = 'true'"},
		{`:4: evidence must be "points"`, "equal = [1, 1]; evidence = 'proof'"},
		{":4: digits must be", "equal = [1, 1]; digits = 0"},
		{":4: digits may be at most", "equal = [1, 1]; digits = 1000000000"},
		{":4: thorough takes true or false", "equal = [1, 1]; thorough = 'yes'"},
		{":4: tolerance is empty", "equal = [1, 1]; tolerance = ''"},
		{":4: not valid TOML", "equal = [1, 1]; equal = [1, 1]"},
		{":3: not valid TOML", "for = {x = 1..2}"},
		{":4: the id c is taken by the claim at test.toml:1", "equal = [1, 1]; [[claim]]; id = 'c'; equal = [1, 1]"},
		{":4: this claim has no id", "equal = [1, 1]; [[claim]]; equal = [1, 1]"},
		{`:5: "source" belongs to the claim`, "[[claim.check]]; equal = [1, 1]; source = 'x'"},
		{":4: for takes a table", "equal = [1, 1]; for = 'x=1'"},
		{":4: cases is empty", "equal = [1, 1]; cases = []"},
		{":4: values of x", "equal = ['x', 1]; for = {x = 'one'}"},
		{":4: values of x: steps of 1", "equal = ['x', 1]; for = {x = '0.1..0.9'}"},
		{":4: a check may list at most", "equal = ['x', 1]; for = {x = '1..1e6'}"},
		{":3: equal: ", "equal = ['sinn(1)', 1]"},
		{":4: equal: ", "thorough = true; equal = ['(1', 1]"},
		{":3: limit needs along", "limit = '1/n'"},
		{":4: along needs from 5", along + "'10,100'}"},
		{":4: along must move by factors that never shrink", along + "'1..100'}"},
		{":4: along must move", along + "'1,10,100,1000,1001'}"},
		{":6: give order or bound", along + "'1..1e9:x10'}; order = '1/n'; bound = '1/n'"},
		{`:3: no route is called "eco"; did you mean echo?`, "observe = 'eco'; theory = 1"},
		{":3: the route echo needs a value for seen", "observe = 'echo'; theory = 1"},
		{`:1: c assumes "d", but no claim has that id`, "equal = [1, 1]; assumes = 'd'"},
		{":1: c assumes itself", "equal = [1, 1]; assumes = 'c'"},
		{":1: every check of c is quick", "equal = [1, 1]; quick = true"},
	} {
		_, err := runText(t.Context(), claimText(c[1]), Options{})
		if !errors.Is(err, bignum.ErrDomain) || !strings.Contains(err.Error(), "test.toml"+c[0]) {
			t.Errorf("%s\n\tgot %v, want %s", c[1], err, c[0])
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := claimText("statement = '''ν is; positive'''; for = {x = 0.1, n = 1000}; equal = ['x*n', 100]")
	utf16 := []byte{0xff, 0xfe}
	for _, r := range clean {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	want, err := Parse("f", strings.NewReader(clean))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM":    "\ufeff" + clean,
		"CRLF":   strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16": string(utf16),
		"quotes": strings.NewReplacer("0.1", `"0.1"`, "1000", "1_000", "100]", `'100']`).Replace(clean),
	} {
		if got, err := Parse("f", strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, lines := range []string{
		"for = {x = '0..1', n = [1, 2]}; where = 'x < n'; prove = ['0 < x + 1', 'x < 2']",
		"cases = [{a = 1}]; let.b = 'a'; [[claim.check]]; equal = ['a', 'b']; tolerance = 1e-3; [[claim.check]]; exact = [1, 1]",
		"limit = '1/n'; to = 0; order = '1/n'; [claim.along]; n = '1..1e9:x10'",
		"observe = 'echo'; theory = 1; for = {seen = 0x10, spread = 1.5}; assumes = ['c']",
	} {
		f.Add(claimText(lines))
	}
	f.Fuzz(func(t *testing.T, text string) {
		claims, err := Parse("fuzz.toml", strings.NewReader(text))
		if err == nil {
			err = Validate(claims, Options{Routes: testRoutes()})
		}
		if err != nil && !strings.HasPrefix(err.Error(), "fuzz.toml") {
			t.Errorf("the error does not name its place: %v", err)
		}
	})
}
