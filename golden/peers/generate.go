package main

import (
	"math/rand/v2"

	"specverify/bignum"
	"specverify/bignum/balltest"
)

// A generator draws one argument.
type generator func(rng *rand.Rand, prec uint) bignum.Complex

func draw(generators []generator, rng *rand.Rand, prec uint) arguments {
	args := make(arguments, len(generators))
	for i, generate := range generators {
		args[i] = generate(rng, prec)
	}
	return args
}

// uniform gives reals as a computation leaves them: all bits in use, and rounded.
func uniform(lo, hi float64) generator {
	const prime = 1_000_000_007
	return func(rng *rand.Rand, prec uint) bignum.Complex {
		return bignum.Complex{Re: bignum.Ratio(int64((lo+(hi-lo)*rng.Float64())*prime), prime, prec)}
	}
}

// inSquare gives complex numbers with both parts in [-size, size].
func inSquare(size float64) generator {
	part := uniform(-size, size)
	return func(rng *rand.Rand, prec uint) bignum.Complex {
		return bignum.Complex{Re: part(rng, prec).Re, Im: part(rng, prec).Re}
	}
}

func anyReal(rng *rand.Rand, prec uint) bignum.Complex {
	return bignum.Complex{Re: balltest.Around(rng, balltest.Point(rng, prec), prec)}
}

func anyComplex(rng *rand.Rand, prec uint) bignum.Complex {
	z := anyReal(rng, prec)
	if rng.IntN(10) > 0 {
		z.Im = anyReal(rng, prec).Re
	}
	return z
}
