package circle_test

import (
	"context"
	"fmt"

	"specverify/asymptotics"
	"specverify/asymptotics/circle"
	"specverify/bignum/num"
)

func ExampleModel_Loss() {
	a := num.At(128)
	model := circle.Model{Nu: num.Ratio(3, 2), Kappa: num.Int(3), N: num.Int(1e12)}
	loss, err := model.Loss(context.Background(), a, asymptotics.Interpolation{})
	fmt.Printf("%.10g %v\n", a.Ball(loss).Float64(), err)
	// Output: 7.730068689e-34 <nil>
}

func ExampleLimit_Constant() {
	a := num.At(128)
	limit := circle.Limit{Nu: num.Int(2), Kappa: num.Int(1)}
	constant, err := limit.Constant(context.Background(), a, asymptotics.Interpolation{})
	fmt.Printf("%.10f %v\n", a.Ball(constant).Float64(), err) // π²/3
	// Output: 3.2898681337 <nil>
}
