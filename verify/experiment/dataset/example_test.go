package dataset_test

import (
	"fmt"
	"log"

	"specverify/verify/experiment/dataset"
)

func ExampleSelection_Open() {
	petals := dataset.Source{Points: "testdata/petals.csv"}
	data, err := dataset.Selection{Target: "setosa"}.Open(petals, petals)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(data.Train.X.RawRowView(1), data.Train.Y)
	fmt.Println(data.Target)
	// Output:
	// [4.7 1.4] [1 -1 1]
	// +1 for class setosa and otherwise -1, from column "species"
}
