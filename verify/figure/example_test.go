package figure_test

import (
	"context"
	"fmt"
	"log"

	"specverify/verify/figure"
)

// In the saturated panel of Figure 2 the error localizes at two scales.
func ExampleRecipe_Compute() {
	recipe, err := figure.Find("2")
	if err != nil {
		log.Fatal(err)
	}
	diagrams, err := recipe.Compute(context.Background(), figure.Options{Digits: 4})
	if err != nil {
		log.Fatal(err)
	}
	series := diagrams.Panels[2].Series
	for _, point := range series[len(series)-1].Points {
		fmt.Println(point.X, point.Y)
	}
	// Output:
	// 0 0.7059
	// 0.3529 0.7059
}
