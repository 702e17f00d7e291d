package calculus_test

import (
	"testing"

	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

func TestRuleIsExactUpToItsDegree(t *testing.T) {
	for _, c := range []struct {
		n    int
		prec uint
	}{{1, 64}, {2, 10}, {3, 200}, {17, 64}, {64, 1500}, {255, 300}, {1000, 64}} {
		nodes, weights := calculus.GaussLegendre(c.n, c.prec)
		for _, degree := range []int64{0, int64(c.n) / 2 * 2, 2*int64(c.n) - 2} {
			powers := make([]bignum.Ball, c.n)
			for i, x := range nodes {
				powers[i] = bignum.PowInt(x, degree, c.prec+64)
			}
			if degree < 2*int64(c.n) {
				got := bignum.Dot(weights, powers, c.prec+64)
				if want := bignum.Ratio(2, degree+1, 2*c.prec+64); !got.Overlaps(want) || got.AccurateBits() < int(c.prec)-16 {
					t.Errorf("rule %v on x^%d gives %v", c, degree, got)
				}
			}
		}
	}
}

func TestRuleEnclosesKnownNodes(t *testing.T) {
	nodes, weights := calculus.GaussLegendre(3, 128)
	requireClose(t, "node", nodes[2], exact.Sqrt(num.Ratio(3, 5)), 125)
	requireClose(t, "weight", weights[0], num.Ratio(5, 9), 125)
	if !nodes[1].ContainsZero() || !nodes[0].Less(nodes[1]) {
		t.Errorf("nodes = %v", nodes)
	}
}
