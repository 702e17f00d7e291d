package bignum

import (
	"fmt"
	"testing"
)

// BenchmarkFunctions is for profiling; golden/peers compares with FLINT.
func BenchmarkFunctions(b *testing.B) {
	for _, prec := range []uint{100, 333, 1000, 3322} {
		var xs [64]Ball
		for i := range xs {
			xs[i] = Ratio(int64(100+61*i), 997, prec)
		}
		run := func(name string, f func(x, y Ball, prec uint) Ball) {
			b.Run(fmt.Sprint(name, "/", prec), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					f(xs[i&63], xs[(7*i+3)&63], prec)
				}
			})
		}
		run("add", Add)
		run("mul", Mul)
		run("quo", Quo)
		run("pow", Pow)
		run("exp", func(x, _ Ball, prec uint) Ball { return Exp(x, prec) })
		run("log", func(x, _ Ball, prec uint) Ball { return Log(x, prec) })
		run("sin", func(x, _ Ball, prec uint) Ball { return Sin(x, prec) })
		run("complex", func(x, y Ball, prec uint) Ball { return Complex{x, y}.Mul(Complex{y, x}, prec).Im })
		run("dot64", func(_, _ Ball, prec uint) Ball { return Dot(xs[:], xs[:], prec) })
		run("decimal", func(x, _ Ball, prec uint) Ball { return Int(x.Decimal(int(prec) * 28 / 100).Exponent) })
	}
}
