package wishart

import (
	"iter"
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// A powerLaw has eigenvalues l^-ν and squared coefficients l^(-κ-1). Kappa may be nil.
type powerLaw struct{ nu, kappa num.Number }

// decay returns the p for which the weights are l^(-1-p).
func (p powerLaw) decay(a num.Arith, of weights) num.Number {
	if of == eigenvalues {
		return a.Sub(p.nu, one)
	}
	return p.kappa
}

// exponent returns the e for which the weights have the density λ^e/ν.
func (p powerLaw) exponent(a num.Arith, of weights) num.Number {
	if of == eigenvalues {
		return a.Neg(a.Inv(p.nu))
	}
	return a.Sub(a.Quo(p.kappa, p.nu), one)
}

// constant returns C = (π/ν)/sin(π/ν), for which ∫₀^∞ dl/(1 + x·l^ν) = C·x^(-1/ν).
func (p powerLaw) constant(a num.Arith) num.Number { return a.Inv(a.Sinc(a.Quo(a.Pi(), p.nu))) }

// scale solves T(x) = N with the lesser of the bounds C·x^(-1/ν) and about 1/((ν-1)x) for T.
func (p powerLaw) scale(a num.Arith, n num.Number) num.Number {
	nu := mid(a, p.nu)
	if v, m := a.Ball(nu).Float64(), a.Ball(n).Float64(); v > 1.001 && v*math.Abs(math.Log(m)) < 500 { // float64 will do
		return bignum.FromFloat(min(math.Pow(math.Pi/v/math.Sin(math.Pi/v)/m, v), v/((v-1)*m)))
	}
	return a.Min(a.Pow(a.Quo(powerLaw{nu: nu}.constant(a), n), nu), a.Quo(nu, a.Mul(a.Sub(nu, one), n)))
}

// neighbours yields nothing, as is right for a continuum.
func (powerLaw) neighbours(num.Arith, num.Number) iter.Seq2[num.Number, num.Number] {
	return func(func(upper, lower num.Number) bool) {}
}

// continuous is the power law on real l >= 1, whose transforms are F_e(x)/ν.
type continuous struct {
	powerLaw
	taylor [2]num.Taylor // by weights
	share  num.Number    // 1/ν
}

func newContinuous(a num.Arith, nu, kappa num.Number) continuous {
	c := continuous{powerLaw: powerLaw{nu, kappa}, share: a.Round(a.Inv(nu))}
	c.taylor[eigenvalues] = special.FaTaylor(c.exponent(a, eigenvalues))
	if kappa != nil {
		c.taylor[target] = special.FaTaylor(c.exponent(a, target))
	}
	return c
}

func (c continuous) transform(a num.Arith, of weights, x num.Number, n int) []num.Number {
	coeffs := c.taylor[of](a, x, n)
	for k, f := range coeffs {
		coeffs[k] = a.Mul(f, c.share)
	}
	return coeffs
}

func (continuous) distance(a num.Arith, x num.Number) bignum.Mag {
	return segmentDistance(a, a.Complex(x).Neg(), zero, one)
}

func (c continuous) extent(a num.Arith) extent {
	e := extent{lowest: zero, highest: one, unlearnable: zero}
	if c.kappa != nil {
		e.signal = a.Inv(c.kappa)
	}
	return e
}

// scaleFree is the power law on all real l > 0. At N = 1 it is the limit of the
// others, with eigenvalues in units of N^-ν. Its v diverges for κ >= ν, but only by
// a constant, and the loss depends on differences of v alone.
type scaleFree struct {
	powerLaw
	c num.Number
}

func newScaleFree(a num.Arith, nu, kappa num.Number) scaleFree {
	law := powerLaw{nu, kappa}
	return scaleFree{law, law.constant(a)}
}

// transform gives T = C·x^(-1/ν), and v from v' = -x^(e-1)/(ν·sinc πe) and v(1) = 0.
func (p scaleFree) transform(a num.Arith, of weights, x num.Number, n int) []num.Number {
	e := p.exponent(a, of)
	coeffs := make([]num.Number, n)
	if of == eigenvalues {
		coeffs[0] = a.Mul(p.c, a.Pow(x, e))
	} else {
		factor := a.Neg(a.Inv(a.Mul(p.nu, a.Sinc(a.Mul(a.Pi(), e)))))
		coeffs[0] = a.Mul(factor, a.Log(x))
		if !num.IsZero(e) {
			coeffs[0] = a.Mul(factor, a.Quo(a.Expm1(a.Mul(e, a.Log(x))), e))
		}
		if n > 1 {
			coeffs[1] = a.Mul(factor, a.Pow(x, a.Sub(e, one)))
		}
	}
	for k := 1 + int(of); k < n; k++ {
		ratio := a.Quo(a.Sub(e, num.Int(int64(k-1))), num.Int(int64(k)))
		coeffs[k] = a.Quo(a.Mul(coeffs[k-1], ratio), x)
	}
	return coeffs
}

func (scaleFree) distance(a num.Arith, x num.Number) bignum.Mag {
	return segmentDistance(a, a.Complex(x).Neg(), zero, nil)
}

func (p scaleFree) scale(a num.Arith, _ num.Number) num.Number {
	return a.Pow(mid(a, p.c), mid(a, p.nu))
}

func (scaleFree) extent(num.Arith) extent { return extent{lowest: zero, unlearnable: zero} }
