// Package ledger holds the claims of two sources on kernel regression, as claim files,
// and the uncertified routes that some of them observe.
package ledger

import (
	"bytes"
	"embed"
	"io/fs"
	"slices"

	"specverify/verify"
)

//go:embed claims/*.toml
var files embed.FS

// Claims returns the ledger, file by file in the order of their names, which puts the main finding first.
func Claims() ([]verify.Claim, error) {
	names, err := fs.Glob(files, "claims/*.toml")
	if err != nil {
		return nil, err
	}
	var all []verify.Claim
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		claims, err := verify.Parse("verify/ledger/"+name, bytes.NewReader(text))
		if err != nil {
			return nil, err
		}
		for _, claim := range claims {
			claim.BuiltIn = true
			all = append(all, claim)
		}
	}
	return all, nil
}

// Routes returns the routes that the ledger's claims observe.
func Routes() []verify.Route {
	return slices.Concat(
		directRoutes(),
		experimentRoutes(),
		latticeRoutes(),
		wishartRoutes(),
	)
}
