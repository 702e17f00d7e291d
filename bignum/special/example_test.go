package special_test

import (
	"fmt"

	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/bignum/special"
)

func ExampleHurwitz() {
	a := num.At(128)
	fmt.Println(a.Ball(special.Hurwitz(a, num.Ratio(3, 2), num.Ratio(1, 4))).Decimal(25))
	fmt.Println(special.Hurwitz(a, num.Int(-1), num.Ratio(1, 3)))
	fmt.Println(num.Err(special.Hurwitz(a, num.Int(1), num.Int(2))))
	// Output:
	// 10.21305536046660073888286
	// 1/36
	// zeta has a pole at s = 1
}

func ExampleHurwitzPlan() {
	a := num.At(128)
	plan := special.NewHurwitzPlan(a, num.Int(2))
	var sum num.Number = num.Exact{}
	for k := range int64(1000) {
		sum = a.Add(sum, plan.At(num.Ratio(k+1, 1000)))
	}
	fmt.Println(a.Ball(sum).Decimal(20)) // 1000² ζ(2)
	// Output: 1644934.0668482264365
}

func ExampleGamma() {
	a := num.At(128)
	for _, c := range series.Taylor(a, special.Gamma, num.Ratio(1, 2), 2) {
		fmt.Println(a.Ball(c).Decimal(15))
	}
	// Output:
	// 1.77245385090552
	// -3.48023090691326
}

func ExampleBernoulli() {
	fmt.Println(special.Bernoulli(12))
	// Output: -691/2730
}
