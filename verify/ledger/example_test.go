package ledger_test

import (
	"context"
	"fmt"
	"log"

	"specverify/verify"
	"specverify/verify/ledger"
)

func Example() {
	all, err := ledger.Claims()
	if err != nil {
		log.Fatal(err)
	}
	chosen, err := verify.Select(all, "data.arithmetic")
	if err != nil {
		log.Fatal(err)
	}
	results, err := verify.Run(context.Background(), chosen, verify.Options{Routes: ledger.Routes(), Known: all})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Verdict, results[0].Evidence)
	// Output: holds proof
}
