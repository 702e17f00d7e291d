package verify

import (
	"path"
	"slices"

	"specverify/bignum"
	"specverify/verify/formula"
)

// Select returns, in their order, the claims whose id matches one of the patterns.
// A pattern is an id, a glob such as "circle.*", or a group such as "circle".
// One that matches nothing is an error.
func Select(claims []Claim, patterns ...string) ([]Claim, error) {
	matches := func(pattern string, c Claim) bool {
		matched, _ := path.Match(pattern, c.ID)
		return matched || pattern == c.Group()
	}
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, bignum.Domainf("%q is not a valid glob: a bracket is not closed", pattern)
		}
		if !slices.ContainsFunc(claims, func(c Claim) bool { return matches(pattern, c) }) {
			var names []string
			for _, c := range claims {
				names = append(names, c.ID, c.Group()+".*")
			}
			return nil, bignum.Domainf("no claim matches %q%s", pattern, formula.Suggestion(pattern, names))
		}
	}
	return slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, c) })
	}), nil
}
