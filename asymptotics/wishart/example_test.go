package wishart_test

import (
	"context"
	"fmt"

	"specverify/asymptotics"
	"specverify/asymptotics/wishart"
	"specverify/bignum/num"
)

func ExampleModel_Loss() {
	a := num.At(64)
	model := wishart.Model{
		Spectrum: asymptotics.Continuous{Nu: num.Ratio(3, 2), Kappa: num.Ratio(3, 4)},
		N:        num.Int(10), Sigma2: num.Ratio(1, 10),
	}
	loss, err := model.Loss(context.Background(), a, asymptotics.GF{Time: num.Int(20)})
	if err != nil {
		panic(err)
	}
	fmt.Println(a.Ball(loss).Decimal(12))
	// Output: 0.250683038652
}
