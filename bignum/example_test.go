package bignum_test

import (
	"context"
	"fmt"

	"specverify/bignum"
)

func Example() {
	const prec = 100
	x := bignum.Mul(bignum.Pi(prec), bignum.Sqrt(bignum.Int(163), prec), prec)
	fmt.Println(bignum.Exp(x, prec).Decimal(31))
	// Output: 262537412640768743.9999999999993
}

// The loop finds the precision that the cancellation in exp(x) - 1 calls for.
func ExampleLadder_Certify() {
	const digits = 20
	value, err := bignum.LadderFor(digits).Certify(context.Background(), digits, func(prec uint) (bignum.Complex, error) {
		x, err := bignum.Parse("1e-60", prec)
		return bignum.Complex{Re: bignum.AddInt(bignum.Exp(x, prec), -1, prec)}, err
	})
	fmt.Println(value.Re, err)
	// Output: 1.0000000000000000000e-60 <nil>
}

// One evaluation on a wide ball bounds a function on a whole interval.
func ExampleHull() {
	x := bignum.Hull(bignum.Int(-3), bignum.Int(3), 64)
	fmt.Println(bignum.Sinc(x, 64).IsPositive(), bignum.Inv(x, 64).IsFinite())
	// Output: true false
}

func ExampleComplex_Log() {
	z := bignum.FromComplex128(-1).Log(64)
	fmt.Println(z.Re.Decimal(10), z.Im.Decimal(10))
	// Output: 0 3.141592654
}
