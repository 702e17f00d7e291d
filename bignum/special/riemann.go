package special

import (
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
	if ball, ok := narrow(s, a.Prec); ok && ball.Float64() < -1 && !ball.IsInteger() {
		a = a.More(uint(max(0, 2*ball.Exponent())) + 4)
		t := a.Sub(one, s)
		_, cos := sinCosPi(a, a.Scale(t, -1))
		value := a.Product(fourierAmplitude(a, t), cos, Zeta(a, t))
		return value, value.IsFinite()
	}
	return fastHurwitz(a, s, x)
}

// The constants ζ(2) to ζ(maxCachedZeta) are kept, like π.
const maxCachedZeta = 1000

var integerZetas growingCache[[2]int64, bignum.Ball]

func integerZeta(n int64, limbs int) bignum.Ball {
	return integerZetas.get([2]int64{n, int64(limbs)}, 1, func(int, int) []bignum.Ball {
		p, _ := newPowerSum(num.At(uint(limbs*limb.Bits)), num.Int(n), one)
		return []bignum.Ball{p.zeta()}
	})[0]
}
