package golden_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"specverify/golden"
	"specverify/verify/table"
)

func ExampleTable() {
	grid, err := table.ParseGrid("n=2..3")
	if err != nil {
		log.Fatal(err)
	}
	t, err := golden.NewTable([]string{"sqrt(n)"}, grid, nil, 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Header(), t.Row(context.Background(), 1).Cells)
	// Output: [n sqrt(n)] [3 1.732050808]
}

func ExampleCheck() {
	file := strings.NewReader("n,sqrt(n)\n2,1.414214\n3,1.732015\n")
	summary, err := golden.Check(context.Background(), file, golden.Options{}, func(f golden.Finding) {
		fmt.Printf("line %d: %s should be %s\n", f.Line, f.Cell, f.Correct)
	})
	fmt.Println(summary.Right, "right", err)
	// Output:
	// line 3: 1.732015 should be 1.732051
	// 1 right <nil>
}
