package nmno_test

import (
	"context"
	"fmt"

	"specverify/asymptotics"
	"specverify/asymptotics/nmno"
	"specverify/bignum/num"
)

func ExampleModel_Loss() {
	a := num.At(128)
	model := nmno.Model{
		Spectrum: asymptotics.Discrete{Nu: num.Ratio(3, 2), Kappa: num.Int(1)},
		N:        num.Int(100),
		Sigma2:   num.Int(1),
	}
	loss, err := model.Loss(context.Background(), a, asymptotics.KRR{Eta: num.Ratio(1, 100)})
	fmt.Printf("%.10f %v\n", a.Ball(loss).Float64(), err)
	// Output: 0.0962106149 <nil>
}

func ExampleModel_Constant() {
	a := num.At(128)
	model := nmno.Model{Spectrum: asymptotics.Continuous{Nu: num.Ratio(3, 2), Kappa: num.Int(1)}, Sigma2: num.Int(1)}
	constant, err := model.Constant(context.Background(), a, asymptotics.Optimal{})
	fmt.Printf("%.10f %v\n", a.Ball(constant).Float64(), err) // π/4
	// Output: 0.7853981634 <nil>
}
