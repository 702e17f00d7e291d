package calculus_test

import (
	"context"
	"fmt"

	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

func ExampleIntegral() {
	a := num.At(100)
	f := func(a num.Arith, x num.Number) num.Number { return a.Quo(a.Exp(a.Neg(x)), a.Sqrt(x)) }
	value, err := calculus.Integral(context.Background(), a, f, num.Int(0), num.Inf)
	fmt.Println(a.Ball(value).Overlaps(a.Ball(a.Sqrt(a.Pi()))), a.Ball(value).AccurateBits() > 90, err)

	_, err = calculus.Integral(context.Background(), a, num.Arith.Inv, num.Int(0), num.Int(1))
	fmt.Println(err)
	// Output:
	// true true <nil>
	// the integral diverges at 0
}

func ExampleSum() {
	a := num.At(100)
	short, _ := calculus.Sum(context.Background(), a, num.Arith.Inv, num.Int(1), num.Int(10))
	long, _ := calculus.Sum(context.Background(), a, num.Arith.Inv, num.Int(1), num.Int(1e18))
	fmt.Printf("%v %.10f\n", short, a.Ball(long).Float64())
	// Output: 7381/2520 42.0237473388
}

func ExampleRoot() {
	a := num.At(100)
	f := func(a num.Arith, x num.Number) num.Number { return a.Sub(a.Cos(x), x) }
	root, _ := calculus.Root(context.Background(), a, f, num.Int(0), num.Int(1))
	fmt.Printf("%.12f\n", a.Ball(root).Float64())
	// Output: 0.739085133215
}

func ExampleArgmin() {
	f := func(a num.Arith, x num.Number) num.Number { return a.Add(a.Mul(x, num.Int(9)), a.Quo(num.Int(4), x)) }
	fmt.Println(calculus.Argmin(context.Background(), num.At(100), f, num.Int(0), num.Inf))
	// Output: 2/3 <nil>
}
