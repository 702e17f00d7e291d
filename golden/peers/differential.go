package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"specverify/bignum"
	"specverify/bignum/balltest"
)

// A finding is the outcome of one input.
type finding int

const (
	agrees    finding = iota
	unchecked         // one side has no finite value, and need not
	loose             // right, but far wider than FLINT's enclosure of the same input
	missed            // does not contain the value
)

const (
	// looseBits is how much wider than FLINT's an enclosure must be to count as loose.
	looseBits = 16
	// examples is the number of misses, and of loose results, that are shown for each case.
	examples = 2
)

// differential tries random balls on each case in turn. It fails if an enclosure misses.
func differential(w io.Writer, peer *flint, cases []testCase, inputs int, seed uint64) error {
	counts := make([][missed + 1]int, len(cases))
	var total [missed + 1]int
	for i := range inputs {
		c, count := cases[i%len(cases)], &counts[i%len(cases)]
		outcome, detail, err := compare(peer, c, rand.New(rand.NewPCG(seed, uint64(i))))
		if err != nil {
			return err
		}
		total[outcome]++
		if count[outcome]++; outcome >= loose && count[outcome] <= examples {
			fmt.Fprintf(w, "input %d: %s\n", i, detail())
		}
	}
	for i, c := range cases {
		if counts[i][loose]+counts[i][missed] > 0 {
			fmt.Fprintf(w, "%s: %d loose, %d missed\n", c.title(), counts[i][loose], counts[i][missed])
		}
	}
	fmt.Fprintf(w, "%d inputs: %d agree, %d agree but are loose, %d have no finite value to compare, %d missed\n",
		inputs, total[agrees], total[loose], total[unchecked], total[missed])
	if total[missed] > 0 {
		return fmt.Errorf("%d enclosures miss", total[missed])
	}
	return nil
}

// randomPrec is mostly low, often at a limb's edge, and now and then past the kernels.
func randomPrec(rng *rand.Rand) uint {
	switch n := rng.IntN(200); {
	case n == 0:
		return 2 + rng.UintN(8000)
	case n < 20:
		return 2 + rng.UintN(1500)
	case n < 60:
		return 64*(1+rng.UintN(5)) - rng.UintN(16)
	}
	return 2 + rng.UintN(300)
}

// compare evaluates a case on random balls, and FLINT, far more precisely, at a point of them.
func compare(peer *flint, c testCase, rng *rand.Rand) (finding, func() string, error) {
	prec := randomPrec(rng)
	if c.maxPrec > 0 {
		prec = min(prec, c.maxPrec)
	}
	balls := draw(c.random, rng, prec)
	point := make(arguments, len(balls))
	for i, z := range balls {
		point[i] = bignum.Complex{Re: balltest.In(rng, z.Re), Im: balltest.In(rng, z.Im)}
	}
	got := c.ours(balls, prec)
	truth, err := peer.value(c.name, point, 3*prec+200)
	if err != nil {
		return 0, nil, err
	}
	theirs, err := peer.value(c.name, balls, prec)
	describe := func(what string, reference bignum.Complex, at arguments) func() string {
		return func() string {
			return fmt.Sprintf("%s: %s%v at %d bits is %v; FLINT has %v at %v", what, c.name, balls, prec, got, reference, at)
		}
	}
	switch {
	case !truth.IsFinite() && slices.ContainsFunc(point, isExtreme): // FLINT gives up on these
		return unchecked, nil, err
	case got.IsFinite() && !truth.IsFinite():
		return missed, describe("FINITE WHERE UNDEFINED", truth, point), err
	case got.IsFinite() && !got.Overlaps(truth):
		return missed, describe("MISS", truth, point), err
	case !got.IsFinite() && (!theirs.IsFinite() || theirs.AccurateBits() < looseBits):
		return unchecked, nil, err
	case !isExtreme(theirs) && got.Rad().Cmp(theirs.Rad().Max(theirs.AbsUpper().Scale(-int64(prec))).Scale(looseBits)) > 0:
		return loose, describe("loose", theirs, nil), err
	}
	return agrees, nil, err
}

func isExtreme(z bignum.Complex) bool {
	return !z.IsZero() && math.Abs(z.AbsUpper().Log2()) > 50_000
}
