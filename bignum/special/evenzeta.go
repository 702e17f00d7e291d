package special

import (
	"math"
	"math/big"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// evenZetas caches ζ(2), ζ(4), ... by precision. They are the Bernoulli numbers
// in the form that Euler-Maclaurin needs: B_2j/(2j)! = (-1)^(j-1) 2ζ(2j)/(2π)^2j.
var evenZetas growingCache[uint, bignum.Ball]

// evenZeta returns ζ(2j) for j = 1..count at least, with radii below 2^-(prec+8).
// The slice is shared.
func evenZeta(count int, prec uint) []bignum.Ball {
	prec = (prec + 63) / 64 * 64
	return evenZetas.get(prec, count, func(from, to int) []bignum.Ball {
		// From j = direct on, so many terms of the Dirichlet series are enough.
		terms := max(16, int64(prec/8))
		direct := int(float64(prec)/math.Log2(float64(terms))/2) + 3
		values := evenZetaByTangents(from+1, min(to+1, direct), prec)
		return append(values, evenZetaBySeries(max(from+1, direct), to+1, terms, prec)...)
	})
}

// evenZetaByTangents returns ζ(2j) = T_j π^2j / (2 (2j-1)! (4^j - 1)) for from <= j < to.
func evenZetaByTangents(from, to int, prec uint) (values []bignum.Ball) {
	if from >= to {
		return nil
	}
	prec += limb.Bits
	step := bignum.Sqr(bignum.Pi(prec), prec)
	scale := step.Scale(-1) // π^2j / (2 (2j-1)!)
	for j := 1; j < to; j++ {
		if j >= from {
			divisor := bignum.AddInt(integer(1).Scale(int64(2*j)), -1, uint(2*j))
			values = append(values, bignum.Quo(bignum.Mul(bignum.FromBigInt(tangents.at(j)), scale, prec), divisor, prec))
		}
		scale = bignum.QuoInt(bignum.Mul(scale, step, prec), int64(2*j*(2*j+1)), prec)
	}
	return values
}

// evenZetaBySeries returns ζ(2j) for 2 <= from <= j < to, as (1 + 4^-j + 16^-j + ...) times the sum over odd k.
//
// Error bound, in ulps. Each floor of k^-2j for k <= terms loses under one, and the rest of that series is
// below its integral, terms^(1-2j)/3. The first factor is below 1.07. Each of its terms loses under one, and
// those that vanish under two in all.
func evenZetaBySeries(from, to int, terms int64, prec uint) []bignum.Ball {
	if from >= to {
		return nil
	}
	n := limb.Count(prec) + 1
	sums, scratch := fractionTable(to-from, n+1), make([]limb.Word, n+1)
	one := new(big.Int).Lsh(big.NewInt(1), uint(n*limb.Bits))
	var first big.Int
	for k := int64(3); k <= terms; k += 2 {
		first.Quo(one, first.Exp(big.NewInt(k*k), big.NewInt(int64(from)), nil))
		for i, power := 0, first.Bits(); i < len(sums) && len(power) > 0; i++ {
			addShort(sums[i], power)
			limb.DivWord(power, 0, power, limb.Word(k*k))
			power = trimmed(power)
		}
	}
	ratio, low := bignum.MagPow2(0).QuoUp(bignum.MagFloat(float64(terms))), -int64(n*limb.Bits)
	values := make([]bignum.Ball, len(sums))
	for i, sum := range sums {
		j, ulps := from+i, terms+2
		sum[n] = 1
		for part := scratch[:copy(scratch, sum)]; len(part) > 0; ulps++ {
			limb.Extract(part, part, int64(2*j))
			part = trimmed(part)
			addShort(sum, part)
		}
		rad := bignum.MagFloat(float64(ulps)).Scale(low).AddUp(ratio.PowUp(uint64(2*j - 1)))
		values[i] = bignum.FromLimbs(sum, low, false, rad, uint(-low))
	}
	return values
}
