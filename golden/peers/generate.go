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

func fixed(p, q int64) generator {
	return func(_ *rand.Rand, prec uint) bignum.Complex { return bignum.Complex{Re: bignum.Ratio(p, q, prec)} }
}

// below gives the integers from 0 to n-1.
func below(n int64) generator {
	return func(rng *rand.Rand, _ uint) bignum.Complex { return bignum.Complex{Re: bignum.Int(rng.Int64N(n))} }
}

func parts(re, im generator) generator {
	return func(rng *rand.Rand, prec uint) bignum.Complex {
		return bignum.Complex{Re: re(rng, prec).Re, Im: im(rng, prec).Re}
	}
}

func inSquare(size float64) generator { return parts(uniform(-size, size), uniform(-size, size)) }

// near gives complex numbers whose parts are within 1% of these.
func near(re, im float64) generator {
	return parts(uniform(0.99*re, 1.01*re), uniform(0.99*im, 1.01*im))
}

// absolute moves the midpoint to the right of 0.
func absolute(g generator) generator {
	return func(rng *rand.Rand, prec uint) bignum.Complex {
		x := g(rng, prec).Re
		return bignum.Complex{Re: x.Mid().Abs().Widen(x.Rad())}
	}
}

// moderate is anyReal without the sizes on which FLINT would work for long.
func moderate(rng *rand.Rand, prec uint) bignum.Complex {
	for {
		if x := balltest.Point(rng, prec); x.Exponent() > -100 && x.Exponent() < 8 {
			return bignum.Complex{Re: balltest.Around(rng, x, prec)}
		}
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
