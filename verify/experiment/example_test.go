package experiment_test

import (
	"context"
	"fmt"
	"log"

	"specverify/asymptotics"
	"specverify/bignum/num"
	"specverify/verify/experiment"
)

func ExampleRegression_Loss() {
	model := experiment.Regression{
		Model:    experiment.Wishart,
		Spectrum: asymptotics.Discrete{Nu: num.Int(2), Kappa: num.Ratio(1, 4)},
		N:        100,
	}
	losses, err := model.Loss(context.Background(), experiment.Sampling{Draws: 20, Seed: 1}, asymptotics.Interpolation{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f +/- %.2f\n", losses[0].Value, losses[0].Error)
	// Output: 1.26 +/- 0.01
}

func ExampleFitDecay() {
	model := experiment.Sphere{D: 2, Teacher: experiment.Laplace(1), Student: experiment.Laplace(1)}
	var curve []experiment.Point
	for n := 32; n <= 128; n *= 2 {
		loss, err := model.Loss(context.Background(), experiment.Sampling{Draws: 8, Seed: 1}, n)
		if err != nil {
			log.Fatal(err)
		}
		curve = append(curve, experiment.Point{N: n, Estimate: loss})
	}
	beta, err := experiment.FitDecay(curve)
	fmt.Printf("beta = %.1f over n = %d to %d, %v\n", beta.Value, beta.From, beta.To, err)
	// Output: beta = 0.5 over n = 32 to 128, <nil>
}
