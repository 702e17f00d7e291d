package formula

import (
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
)

// BenchmarkBody measures one call of an integrand with decimal constants.
func BenchmarkBody(b *testing.B) {
	o, err := CompileAs[num.Func]("x -> 0.1*x + 0.3*x^2 - (nu + 1)/(x + 0.7)", Scope{Params: []string{"nu"}})
	if err != nil {
		b.Fatal(err)
	}
	a := num.At(128)
	f, err := o.Eval(b.Context(), a, []num.Number{num.Ratio(137, 100)})
	if err != nil {
		b.Fatal(err)
	}
	var x num.Number = bignum.Pi(a.Prec)
	b.ReportAllocs()
	for b.Loop() {
		f(a, x)
	}
}
