package wishart

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A local is an analytic function near a point: its first Taylor coefficients
// c_k, and the majorant |c_k| <= size/radius^k for all k >= 1.
type local struct {
	coeffs       []num.Number
	size, radius bignum.Mag
}

func (f local) isFinite() bool {
	return !f.size.IsInf() && !f.radius.IsZero() && !anyOf(func(c num.Number) bool { return !c.IsFinite() }, f.coeffs...)
}

// from encloses Σ_(k>=first) c_k·δ^(k-first).
//
// Error bound: with n coefficients known and u = |δ|/radius, the others sum to δ^n
// times at most size/(radius^n·(1-u)).
func (f local) from(a num.Arith, first int, delta num.Number) num.Number {
	rest := f.size.QuoUp(unit.SubDown(num.Norm(delta).QuoUp(f.radius)))
	rest = rest.MulUp(unit.QuoUp(f.radius).PowUp(uint64(len(f.coeffs))))
	isComplex := num.IsComplex(delta) || anyOf(num.IsComplex, f.coeffs...)
	return a.Horner(append(slices.Clip(f.coeffs[first:]), disc(rest, isComplex)), delta)
}

// derivative returns f'. As k+1 <= 2^k, its coefficients are at most (size/radius)/(radius/2)^k.
func (f local) derivative(a num.Arith) local {
	return local{a.Differentiate(f.coeffs, 1), f.size.QuoUp(f.radius), f.radius.Scale(-1)}
}

// spread bounds |f^(m)/m! - c_m| for |δ| <= ρ, and so the change of every divided difference of order m.
//
// With n coefficients known and u = ρ/radius, the others give at most
// size·radius^-m·Σ_(k>=n) C(k,m)·u^(k-m) <= size·radius^-m·C(n,m)·u^(n-m)/(1-u)^(m+1).
func (f local) spread(m int, rho bignum.Mag) bignum.Mag {
	n, inverse := len(f.coeffs), unit.QuoUp(f.radius)
	binomial := func(k int) bignum.Mag { return bignum.MagFloat(float64(combin.Binomial(k, m))) }
	room := unit.QuoUp(unit.SubDown(rho.MulUp(inverse)))
	sum := f.size.MulUp(inverse.PowUp(uint64(n))).MulUp(room.PowUp(uint64(m + 1))).MulUp(binomial(n))
	for k := n - 1; k > m; k-- {
		sum = sum.MulUp(rho).AddUp(greatest(f.coeffs[k]).MulUp(binomial(k)))
	}
	return sum.MulUp(rho)
}

// change bounds |f - c₀| for |δ| <= ρ.
func (f local) change(rho bignum.Mag) bignum.Mag { return f.spread(0, rho) }

// bound bounds |f| for |δ| <= ρ.
func (f local) bound(rho bignum.Mag) bignum.Mag { return greatest(f.coeffs[0]).AddUp(f.change(rho)) }

// reach is the distance over which f is nearly linear.
func (f local) reach() bignum.Mag {
	return f.radius.Min(least(f.coeffs[1]).MulDown(f.radius).MulDown(f.radius).QuoDown(f.size))
}

// zero encloses the only zero of f in the disc |δ| <= ρ = 2|c₀/c₁|, if ρ <= reach/8.
//
// On that disc u = |δ|/radius <= 1/8, and f' differs from c₁ by at most
// (size/radius)·((1-u)^-2 - 1) < 2.5·u·size/radius < |c₁|/3. So δ - f(δ)/c₁ is a
// contraction of the disc, and of its real diameter if f is real. The zero
// satisfies δ = -c₀/(c₁ + c₂δ + ...), and each use of that narrows its enclosure.
func (f local) zero(a num.Arith) (num.Number, bool) {
	rho := num.Norm(f.coeffs[0]).QuoUp(least(f.coeffs[1])).Scale(1)
	if !f.isFinite() || !atMost(rho, f.reach().Scale(-3)) {
		return nil, false
	}
	delta, negated := disc(rho, anyOf(num.IsComplex, f.coeffs...)), a.Neg(f.coeffs[0])
	// δ can be no more accurate than c₀, which has lost the bits that the guess had.
	goal := min(a.Complex(negated).AccurateBits(), int(a.Prec))
	a = a.WithPrec(uint(max(goal, 0)) + guardBits/2)
	for known := 2; known <= len(f.coeffs) && (known == 2 || a.Complex(delta).AccurateBits() < goal-2); known++ {
		delta = a.Quo(negated, local{f.coeffs[:known], f.size, f.radius}.from(a, 1, delta))
	}
	return delta, delta.IsFinite()
}

// settled reports whether the zero, at δ, is as accurate as the precision or the
// width of c₀ allow, and with it the value of the derivative there.
func (f local) settled(a num.Arith, delta num.Number) bool {
	offset := num.Norm(mid(a, delta)).QuoUp(f.reach())
	return a.Complex(f.coeffs[0]).ContainsZero() ||
		atMost(offset.PowUp(uint64(len(f.coeffs)-1)), bignum.MagPow2(-int64(a.Prec)))
}

// polishOrder is the number of coefficients with which a zero is refined. Each
// evaluation multiplies the accuracy by that much, and derivatives cost little.
const polishOrder = 5

// polish encloses a zero of a function near the guess x. It returns the last
// expansion, its centre, and the offset of the zero from there.
func polish(a num.Arith, expand func(a num.Arith, x num.Number) local, x num.Number) (f local, centre, delta num.Number, ok bool) {
	if a.Prec > polishOrder*roughBits {
		rough := a.WithPrec(a.Prec/(polishOrder-1) + guardBits)
		if _, centre, delta, ok = polish(rough, expand, x); ok {
			x = mid(a, a.Add(centre, delta))
		}
	}
	const attempts = 12
	for range attempts {
		if f = expand(a, x); !f.isFinite() {
			break
		}
		delta, ok = f.zero(a)
		// Next to a pole δ may be too small to move x, and yet not small beside the reach.
		if ok && (f.settled(a, delta) || atMost(num.Norm(delta), num.Norm(x).Scale(-int64(a.Prec)))) {
			return f, x, delta, true
		}
		if !ok {
			if a.Complex(f.coeffs[0]).ContainsZero() {
				break
			}
			delta = a.Neg(a.Quo(f.coeffs[0], f.coeffs[1]))
		}
		x = mid(a, a.Add(x, delta))
	}
	return f, nil, nil, false
}

// secondMoment bounds Σ w/|λ+x|² for a transform f = Σ w/(λ+x) with w >= 0, from
// f(x), f'(x) and a lower bound d of |λ+x|.
//
// The sum is |Im f/Im x|. Near the real axis that is 0/0; but there
// Re (λ+x)^-2 = (1 - 2(Im x)²/|λ+x|²)/|λ+x|², so it is at most -Re f'/(1 - 2(Im x/d)²).
func secondMoment(x, value, slope bignum.Complex, d bignum.Mag) bignum.Mag {
	tilt := x.Im.AbsUpper().QuoUp(d)
	bound := bignum.MagInf()
	if room := unit.SubDown(tilt.MulUp(tilt).Scale(1)); !room.IsZero() {
		bound = slope.Re.AbsUpper().QuoUp(room)
	}
	if !x.Im.ContainsZero() {
		bound = bound.Min(value.Im.AbsUpper().QuoUp(x.Im.AbsLower()))
	}
	return bound
}
