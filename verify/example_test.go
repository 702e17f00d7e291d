package verify_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"specverify/verify"
)

func Example() {
	claims, err := verify.Parse("mine.toml", strings.NewReader(`
[[claim]]
id = "mine.double-angle"
for = { x = "0.1..0.9:0.1" }
equal = ["sin(2*x)", "2*sin(x)*cos(x)"]

[[claim]]
id = "mine.wishful"
prove = "pi >= 22/7"
`))
	if err != nil {
		log.Fatal(err)
	}
	results, err := verify.Run(context.Background(), claims, verify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Printf("%s %s (%v): %s\n", r.Claim.ID, r.Verdict, r.Evidence, r.Summary)
	}
	// Output:
	// mine.double-angle holds (points): agree to 30 digits at 9 points
	// mine.wishful fails (proof): 3.14286 <= 3.14159 is false
}
