package special

import (
	"sync/atomic"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
	"specverify/bignum/num"
)

// At low precision a Taylor polynomial of log Γ is cheap to make and much faster
// than Stirling's series. It is used from the first call on, so that a result never
// depends on earlier ones.
const (
	gammaTableLimbs   = 6
	gammaTableOctaves = 6
)

var gammaTables [gammaTableLimbs][gammaTableOctaves * cellsPerOctave]atomic.Pointer[polynomial]

// fastGamma returns Γ(x), if x is a narrow real that the fast methods take.
func fastGamma(a num.Arith, x num.Number) (bignum.Ball, bool) {
	prec := a.Prec + 10
	ball, ok := narrow(x, prec)
	if !ok || ball.IsZero() {
		return ball, false
	}
	if ball.IsNegative() {
		sin, _ := SinCosPi(a, x)
		mirror, ok := fastGamma(a, a.More(uint(max(0, ball.Exponent()))).Sub(one, x))
		return bignum.Quo(bignum.Pi(prec), bignum.Mul(a.Ball(sin), mirror, prec), prec), ok
	}
	log, ok := tabulatedLogGamma(ball, prec)
	if !ok {
		return stirlingGamma(a, x)
	}
	value := bignum.Exp(log, a.Prec)
	if ball.Exponent() <= 0 {
		value = bignum.Quo(value, ball, a.Prec)
	}
	return value, true
}

// tabulatedLogGamma returns log Γ at a narrow x >= 1, or at x + 1 for a positive x below that, if the tables reach.
func tabulatedLogGamma(x bignum.Ball, prec uint) (bignum.Ball, bool) {
	n := limb.Count(prec)
	if n > gammaTableLimbs || x.Exponent() > gammaTableOctaves {
		return x, false
	}
	var stack [gammaTableLimbs + 1]limb.Word
	log := fixed{limbs: stack[:n+1]}
	ok := onCell(&log, x, x.Exponent() <= 0, func(c cell) *polynomial {
		table := &gammaTables[n-1][c]
		if table.Load() == nil {
			table.Store(logGammaPolynomial(c, uint(n*limb.Bits)))
		}
		return table.Load()
	})
	return log.ball(prec), ok
}

// logGammaPolynomial expands log Γ on a cell. Coefficient j >= 2 is ±ζ(j, x)/j, which falls with x.
func logGammaPolynomial(c cell, prec uint) *polynomial {
	count := c.degree(0, prec-8)
	next := Hurwitz(num.At(boundPrec), num.Int(int64(count)), c.edge())
	value, _ := stirlingLogGamma(num.At(prec), c.centre())
	return c.polynomial(integrated(num.At(prec), value, digammaTaylor, c.centre(), count), num.Norm(next), limb.Count(prec), prec)
}

// fastLogGamma returns log Γ(x), if the fast methods take x.
func fastLogGamma(a num.Arith, x num.Number) (num.Number, bool) {
	prec := a.Prec + 10
	ball, ok := narrowPositive(x, prec)
	if !ok {
		return nil, false
	}
	log, ok := tabulatedLogGamma(ball, prec)
	switch {
	case !ok:
		return stirlingLogGamma(a, x)
	case ball.Exponent() <= 0:
		return bignum.Sub(log, bignum.Log(ball, prec), prec), true
	}
	return log, true
}
