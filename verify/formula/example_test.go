package formula_test

import (
	"context"
	"fmt"
	"log"

	"specverify/bignum/num"
	"specverify/verify/formula"
)

func ExampleFormula_Certify() {
	f, err := formula.Compile("h(sqrt(x))", formula.Scope{
		Params: []string{"x"},
		Lets:   []formula.Let{{Name: "h", Text: "krr(1)"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	value, err := f.Certify(context.Background(), 25, []num.Number{num.Int(2)})
	fmt.Println(value, err)
	// Output: 0.5857864376269049511983113 <nil>
}

func ExampleCompile_mistake() {
	_, err := formula.Compile("1 + sqtr(2)", formula.Scope{})
	fmt.Println(err)
	// Output:
	// unknown function sqtr; did you mean sqrt? (column 5)
	//   1 + sqtr(2)
	//       ^^^^
}
