package bignum_test

import (
	"math/big"
	"math/rand/v2"
	"os"
	"testing"

	. "specverify/bignum"
	"specverify/bignum/balltest"
)

// A trial is one seeded random test, with a precision that is often at a limb's edge.
type trial struct {
	*rand.Rand
	prec uint
}

func trials(runs int, check func(trial)) {
	if os.Getenv("SPECVERIFY_THOROUGH") == "1" {
		runs *= 20
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for range runs {
		check(trial{rng, []uint{2 + rng.UintN(200), 2 + rng.UintN(400), 64*(1+rng.UintN(4)) - rng.UintN(12), 2 + rng.UintN(1500)}[rng.IntN(4)]})
	}
}

// point returns an exact number small enough to be a big.Rat.
func (t trial) point() Ball {
	for {
		if x := balltest.Point(t.Rand, t.prec); max(x.Exponent(), -x.Exponent()) < 3000 {
			return x
		}
	}
}

func (t trial) ball() Ball     { return balltest.Around(t.Rand, t.point(), t.prec) }
func (t trial) in(x Ball) Ball { return balltest.In(t.Rand, x) }

func rat(x Ball) *big.Rat {
	r, _ := x.Rat()
	return r
}

// ends returns the exact ends of a finite ball.
func ends(x Ball) (lo, hi *big.Rat) {
	mid, rad := rat(x.Mid()), rat(x.Rad().Ball())
	return new(big.Rat).Sub(mid, rad), mid.Add(mid, rad)
}

// holds reports whether x contains r, without relying on the package's predicates.
func holds(x Ball, r *big.Rat) bool {
	if !x.IsFinite() {
		return true
	}
	lo, hi := ends(x)
	return lo.Cmp(r) <= 0 && r.Cmp(hi) <= 0
}

func parse(t *testing.T, text string, prec uint) Ball {
	t.Helper()
	x, err := Parse(text, prec)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func interval(lo, hi float64) Ball { return Hull(FromFloat(lo), FromFloat(hi), 64) }
