package calculus_test

import (
	"errors"
	"strings"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
)

type (
	arith  = num.Arith
	number = num.Number
)

var (
	zero, one, two = num.Int(0), num.Int(1), num.Int(2)
	// Results are computed in work and compared with closed forms in exact.
	work, exact = num.At(128), num.At(400)
)

func decimal(text string) number {
	x, err := num.Parse(text, exact)
	if err != nil {
		panic(err)
	}
	return x
}

func power(exponent string) num.Func {
	return func(a arith, x number) number { return a.Pow(x, decimal(exponent)) }
}

// A problem is a function on a range, with its answer or the error to expect.
type problem struct {
	name    string
	f       num.Func
	lo, hi  number
	want    number
	err     error
	message string
}

func (p problem) check(t *testing.T, got number, err error) {
	t.Helper()
	if p.err != nil {
		if !errors.Is(err, p.err) || !strings.Contains(err.Error(), p.message) {
			t.Errorf("%s: got %v, %v; want an error of the kind %q that says %q", p.name, got, err, p.err, p.message)
		}
		return
	}
	if err != nil {
		t.Errorf("%s: %v", p.name, err)
		return
	}
	requireClose(t, p.name, got, p.want, int64(work.Prec)-24)
}

// requireClose checks that got encloses want, and to the given relative accuracy.
func requireClose(t *testing.T, name string, got, want number, bits int64) {
	t.Helper()
	if !got.IsFinite() || !exact.Complex(got).Overlaps(exact.Complex(want)) {
		t.Errorf("%s = %v, which misses %v", name, got, want)
	} else if num.Radius(got).Cmp(num.Norm(want).Scale(-bits)) > 0 {
		t.Errorf("%s = %v, which has fewer than %d bits", name, got, bits)
	}
}

// counted wraps f and counts its calls.
func counted(f num.Func, calls *int) num.Func {
	return func(a arith, x number) number {
		*calls++
		return f(a, x)
	}
}

var imaginaryUnit = bignum.Complex{Im: bignum.Int(1)}
