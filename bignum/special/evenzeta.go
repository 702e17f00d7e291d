package special

import (
	"math"
	"math/big"

	"specverify/bignum"
	"specverify/bignum/num"
)

// evenZetas caches ζ(2), ζ(4), ... by precision. They are the Bernoulli numbers
// in the form that Euler-Maclaurin needs: B_2j/(2j)! = (-1)^(j-1) 2ζ(2j)/(2π)^2j.
var evenZetas growingCache[uint, bignum.Ball]

// evenZeta returns ζ(2j) for j = 1..count at least, with radii below 2^-(prec+8).
// The slice is shared.
func evenZeta(count int, prec uint) []bignum.Ball {
	prec = (prec + 63) / 64 * 64
	return evenZetas.get(prec, count, func(from, to int) []bignum.Ball {
		// From j = direct on, prec/4 terms of the Dirichlet series are enough.
		terms := int64(prec / 4)
		direct := int(float64(prec)/math.Log2(float64(terms))/2) + 3
		values := evenZetaByBernoulli(from+1, min(to+1, direct), prec)
		return append(values, evenZetaBySeries(max(from+1, direct), to+1, terms, prec)...)
	})
}

// evenZetaByBernoulli returns ζ(2j) for from <= j < to.
func evenZetaByBernoulli(from, to int, prec uint) (values []bignum.Ball) {
	if from >= to {
		return nil
	}
	a := num.At(prec + 64)
	step := bignum.Sqr(bignum.Pi(a.Prec).Scale(1), a.Prec)
	scale := bignum.Int(1).Scale(-1) // (2π)^2j / (2·(2j)!)
	for j := 1; j < to; j++ {
		scale = bignum.QuoInt(bignum.Mul(scale, step, a.Prec), int64(2*j*(2*j-1)), a.Prec)
		if j >= from {
			values = append(values, bignum.Mul(a.Ball(Bernoulli(2*j)).Abs(), scale, a.Prec))
		}
	}
	return values
}

// evenZetaBySeries returns ζ(2j) for from <= j < to by adding floor(2^p/k^2j)
// over k <= terms. Each floor loses under one unit, and the rest of the series
// is below its integral, terms^(1-2j).
func evenZetaBySeries(from, to int, terms int64, prec uint) []bignum.Ball {
	if from >= to {
		return nil
	}
	p := prec + 32
	one := new(big.Int).Lsh(big.NewInt(1), p)
	sums := make([]big.Int, to-from)
	var power, rest big.Int
	for k := terms; k >= 1; k-- {
		square := big.NewInt(k * k)
		power.Quo(one, power.Exp(square, big.NewInt(int64(from)), nil))
		for i := 0; i < len(sums) && power.Sign() > 0; i++ {
			sums[i].Add(&sums[i], &power)
			power.QuoRem(&power, square, &rest)
		}
	}
	floors := bignum.MagFloat(float64(terms)).Scale(-int64(p))
	ratio := bignum.MagPow2(0).QuoUp(bignum.MagFloat(float64(terms)))
	values := make([]bignum.Ball, len(sums))
	for i := range sums {
		tail := ratio.PowUp(uint64(2*(from+i) - 1))
		values[i] = bignum.FromBigInt(&sums[i]).Scale(-int64(p)).Widen(floors.AddUp(tail))
	}
	return values
}
