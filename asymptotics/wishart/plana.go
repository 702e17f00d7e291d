package wishart

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
	"specverify/bignum/special"
)

// The sum of f(l) = l^-s/(1 + x·l^ν) over l >= 1 exceeds its integral from 1 by
//
//	Δ[f] = ∫_½^1 f + ∫₊ f(l)/(e^(-2πil) - 1) dl + ∫₋ f(l)/(e^(2πil) - 1) dl + poles,
//
// the Abel-Plana formula on two rays from ½, one above and one below the axis. The
// right side is entire in u for f = l^-u, so there it is ζ(u) - 1/(u-1) for every u. Write
//
//	f = Σ_(k<K) (-x)^k·l^(kν-s) + g,   g = (-x)^K·l^m/(1 + x·l^ν),   m = Kν - s >= 1.
//
// As g vanishes at 0 its rays may start there, at the angles ±ψ/ν. Take ψ = π/4 if
// Re x >= 0, and otherwise ψ = 3π/4, when the rays enclose the pole p = (-1/x)^(1/ν) and no other.
// Either way x·l^ν stays π/4 away from the negative axis. For all x within an eighth
// of its modulus of the given one, |1 + x·l^ν| > 1/2 on the rays, and on [0, 1] if
// |x| <= 1/4. With β = 2π·sin(ψ/ν) the kernels are below 1/(e^(β|l|) - 1), so
//
//	|Δ[g] - poles| <= (9|x|/8)^K·2·(1 + 2ζ(m+1)·Γ(m+1)/β^(m+1)),   ζ(m+1) < 2,
//
// and by Cauchy's estimate its Taylor coefficient j is at most (8/|x|)^j times that.

// enclosesPole reports which rays serve x, which must be narrow enough for the margins above.
func enclosesPole(a num.Arith, x num.Number) bool { return a.Complex(x).Re.Mid().IsNegative() }

// offset returns s.
func (d *discrete) offset(a num.Arith, of weights) num.Number {
	return a.Sub(a.Add(d.decay(a, of), one), d.nu)
}

// rayAngle returns ψ/π.
func rayAngle(a num.Arith, x num.Number) num.Exact {
	if enclosesPole(a, x) {
		return num.Ratio(3, 4)
	}
	return num.Ratio(1, 4)
}

// correctionOrder chooses K, if there is one for which the remainder is below the precision.
func (d *discrete) correctionOrder(a num.Arith, of weights, x num.Number, n int) (int, bool) {
	size := num.Norm(x)
	// A relative width of 1/32 and the eighth turn x by less than 0.18, and sin(π/4 - 0.18) > 1/2.
	if !atMost(size, bignum.MagPow2(-2)) || num.IsComplex(x) && !atMost(num.Radius(x), size.Scale(-5)) {
		return 0, false
	}
	nu, s := a.Ball(d.nu).Float64(), a.Ball(d.offset(a, of)).Float64()
	logX := (size.Log2() + 0.17) * math.Ln2
	logBeta := math.Log(2 * math.Pi * math.Sin(a.Ball(rayAngle(a, x)).Float64()*math.Pi/nu))
	// Coefficient j of the transform is at least about |x|^-j·|x|^(s/ν), or of order 1 once j <= s/ν.
	goal := -float64(a.Prec)*math.Ln2 + logX*max(0, min(float64(n-1), s/nu))
	first := max(1, int(math.Ceil(min((s+2)/nu, 1e6))))
	for order := first; order < 4*int(a.Prec); order++ {
		m := float64(order)*nu - s
		logGamma, _ := math.Lgamma(m + 1)
		if float64(order)*logX+max(0, logGamma-(m+1)*logBeta)+2 < goal {
			return order, true
		}
		if logX+nu*(math.Log(m)-logBeta) > 0 {
			break
		}
	}
	return 0, false
}

// byIntegral evaluates the formula above with K = order.
func (d *discrete) byIntegral(a num.Arith, of weights, x num.Number, n, order int) []num.Number {
	if z := a.Complex(x); z.IsReal() && z.Re.IsNegative() {
		return d.betweenPoles(a, of, z.Re, n, order)
	}
	sum := d.continuous.transform(a, of, x, n)
	terms := geometricTerms(a, d.corrections(of, order), a.Neg(x))
	rest, inverse := d.remainder(of, x, order), a.Inv(x)
	var poles []num.Number
	if enclosesPole(a, x) {
		poles = d.poleTerm(a, of, x, n)
	}
	var factor num.Number = one
	for j := range sum {
		accumulateBackwards(a, terms)
		if j < order {
			sum[j] = a.Add(sum[j], a.Mul(terms[j], factor))
		}
		if poles != nil {
			sum[j] = a.Add(sum[j], poles[j])
		}
		sum[j] = a.Add(sum[j], disc(rest, num.IsComplex(x)))
		factor, rest = a.Mul(factor, inverse), rest.QuoUp(least(x)).Scale(3)
	}
	return sum
}

// corrections returns ζ(u) - 1/(u-1) at u = s - kν, for k < count. At u = 1 it is Euler's constant.
func (d *discrete) corrections(of weights, count int) []num.Number {
	a, tables := d.a, &d.tables[of]
	for k := len(tables.correction); k < count; k++ {
		u := a.Sub(d.offset(a, of), a.Mul(num.Int(int64(k)), d.nu))
		value := a.Neg(special.Digamma(a, one))
		if gap := a.Sub(u, one); !num.IsZero(gap) {
			value = a.Sub(special.Zeta(a, u), a.Inv(gap))
		}
		tables.correction = append(tables.correction, a.Round(value))
	}
	return tables.correction[:count]
}

// remainder bounds |Δ[g] - poles| near x.
func (d *discrete) remainder(of weights, x num.Number, order int) bignum.Mag {
	a := num.At(roughBits)
	above := a.Round(a.Add(a.Sub(a.Mul(num.Int(int64(order)), d.nu), d.offset(a, of)), one)) // m + 1
	beta := a.Product(num.Int(2), a.Pi(), a.Sin(a.Quo(a.Mul(a.Pi(), rayAngle(a, x)), d.nu)))
	if !below(a, num.Int(2), above) {
		return bignum.MagInf()
	}
	rays := num.Norm(a.Quo(special.Gamma(a, above), a.Pow(beta, above))).Scale(2)
	return num.Norm(x).MulUp(bignum.MagFloat(1.125)).PowUp(uint64(order)).MulUp(rays.AddUp(unit)).Scale(1)
}

// poleTerm returns the Taylor coefficients of the contribution of the pole, where f has
// the residue -p^(1-s)/ν. For Im x < 0 it lies below the axis and gives
// 2πi·p^(1-s)/(ν·(e^(2πip) - 1)); for Im x > 0 all is conjugate.
func (d *discrete) poleTerm(a num.Arith, of weights, x num.Number, n int) []num.Number {
	turn := bignum.Complex{Im: bignum.Pi(a.Prec).Scale(1)}
	if a.Complex(x).Im.IsPositive() {
		turn = turn.Neg()
	}
	return series.Taylor(a, func(a num.Arith, x num.Number) num.Number {
		logP := a.Mul(a.Log(a.Neg(x)), a.Neg(d.share))
		wave := a.Exp(a.Mul(turn.Neg(), a.Exp(logP)))
		amplitude := a.Product(turn, d.share, a.Exp(a.Mul(logP, a.Sub(one, d.offset(a, of)))))
		return a.Quo(a.Mul(amplitude, wave), a.Sub(one, wave))
	}, x, n)
}

// betweenPoles takes a negative x, where the integral has its cut, from just below the axis.
//
// Error bound: with |λ+x| >= d, a move by iε changes coefficient j by at most
// (j+1)·ε·Σw/d^(j+2), and Σw = ζ(1+p) <= 1 + 1/p for weights l^(-1-p).
func (d *discrete) betweenPoles(a num.Arith, of weights, x bignum.Ball, n, order int) []num.Number {
	distance := d.distance(a, x)
	if distance.IsZero() {
		return num.Repeat(num.Indeterminate(), n)
	}
	epsilon := distance.PowUp(uint64(n + 1)).Scale(-2 * int64(a.Prec))
	coeffs := d.byIntegral(a, of, bignum.Complex{Re: x, Im: epsilon.Ball().Neg()}, n, order)
	change := epsilon.MulUp(unit.AddUp(num.Norm(a.Inv(d.decay(a, of))))).QuoUp(distance)
	for j, c := range coeffs {
		change = change.QuoUp(distance)
		coeffs[j] = a.Complex(c).Re.Widen(change.MulUp(bignum.MagFloat(float64(j + 1))))
	}
	return coeffs
}
