package special

import (
	"math/big"
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// fastValue returns ζ(s, x), if the fast methods take s and x. Riemann's case has its own short cuts.
func fastValue(a num.Arith, s, x num.Number) (num.Number, bool) {
	if k, ok := smallInteger(x); !ok || k != 1 {
		return fastHurwitz(a, s, x)
	}
	if n, ok := smallInteger(s); ok && 1 < n && n <= maxCachedZeta {
		return integerZeta(n, limb.Count(a.Prec)), true
	}
	switch ball, ok := narrow(s, a.Prec); {
	case ok && ball.Float64() > 4 && ball.AccurateBits() < int(a.Prec)-wideBits: // the first term does not move with s
		rest, ok := fastHurwitz(a, s, num.Int(2))
		if ok {
			return a.Add(one, rest), true
		}
	case ok && ball.Float64() < -1 && !ball.IsInteger():
		a = a.More(uint(max(0, 2*ball.Exponent())) + 4)
		t := a.Sub(one, s)
		sin, _ := SinCosPi(a, a.Scale(s, -1))
		value := a.Product(fourierAmplitude(a, t), sin, Zeta(a, t))
		return value, value.IsFinite()
	}
	return fastHurwitz(a, s, x)
}

// integerPowers returns S(last) = Σ_{k<=last} k^-s. Only a prime needs a power, since S(n) is
// 2^-s·S(n/2) plus the terms of odd k, and the term of a product is the product of the terms.
func (p *powerSum) integerPowers(last int) (sum bignum.Ball) {
	if last < 2 {
		return integer(last)
	}
	prec := p.prec + uint(bits.Len(uint(last)))
	factors := make([]bignum.Ball, last/6+1) // the terms of the odd k <= last/3
	two, odd, k := p.power(integer(2), p.precAt(1)), integer(1), 3
	for shift := bits.Len(uint(last)) - 1; shift >= 0; shift-- {
		for ; k <= last>>shift; k += 2 {
			d := 3
			for d*d <= k && k%d != 0 {
				d += 2
			}
			var term bignum.Ball
			if d*d <= k {
				term = bignum.Mul(factors[d/2], factors[k/d/2], p.precAt(k-1))
			} else {
				term = p.power(integer(k), p.precAt(k-1))
			}
			if odd = bignum.Add(odd, term, prec); 3*k <= last {
				factors[k/2] = term
			}
		}
		sum = bignum.Add(odd, bignum.Mul(two, sum, prec), prec)
	}
	return sum
}

// The constants ζ(2) to ζ(maxCachedZeta) are kept, like π.
const maxCachedZeta = 1000

var integerZetas growingCache[[2]int64, bignum.Ball]

func integerZeta(n int64, limbs int) bignum.Ball {
	return integerZetas.get([2]int64{n, int64(limbs)}, 1, func(int, int) []bignum.Ball {
		prec := uint(limbs * limb.Bits)
		if 8*uint(n) < prec {
			return []bignum.Ball{borweinZeta(n, prec)}
		}
		p, _ := newPowerSum(num.At(prec), num.Int(n), one) // at most 256 terms count
		return []bignum.Ball{p.zeta()}
	})[0]
}

// borweinZeta returns ζ(s) = η(s)/(1 - 2^(1-s)) for an integer s >= 2, by Borwein's
// acceleration of the alternating series η. It needs no table.
//
// Let t_i be the absolute coefficients of the Chebyshev polynomial T_n(1-2x), and d their sum.
// As η is the integral of 1/(1+x) against a positive measure on [0, 1], where |T_n| <= 1,
// d·η is within η < 1 of Σ_{k=1..n} (-1)^(k-1) (t_k + ... + t_n)/k^s. Each floor loses under 1.
func borweinZeta(s int64, prec uint) bignum.Ball {
	n := int64(float64(prec+uint(bits.Len(prec)))/2.54) + 2
	t := new(big.Int).Lsh(big.NewInt(1), uint(2*n-1))
	var partial, sum, term, factor, rest big.Int
	for k, exponent := n, big.NewInt(s); k >= 1; k-- {
		term.QuoRem(partial.Add(&partial, t), factor.Exp(big.NewInt(k), exponent, nil), &rest)
		sum.Sub(&term, &sum)
		term.Mul(t, factor.SetInt64(k*(2*k-1)))
		t.QuoRem(&term, factor.SetInt64(2*(n+k-1)*(n-k+1)), &rest)
	}
	eta := bignum.FromBigInt(&sum).Widen(bignum.MagFloat(float64(n + 1)))
	d := bignum.FromBigInt(partial.Add(&partial, t))
	return bignum.Quo(eta, bignum.Sub(d, d.Scale(1-s), prec), prec)
}
