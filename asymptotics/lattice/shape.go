package lattice

import (
	"slices"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// A shape is the function scale·exp(-decay·x)·Π (x + shift)^-exponent of x = |τ|²,
// with at most two poles. Fourier coefficients of the kernels and their products have this form.
type shape struct {
	scale, decay num.Number
	poles        []pole
}

type pole struct{ exponent, shift num.Number }

// purePower returns |τ|^-alpha.
func purePower(a num.Arith, alpha num.Number) shape {
	return shape{one, zero, []pole{{a.Scale(alpha, -1), zero}}}
}

// matern returns k as a Matern kernel, unless it is a Gaussian.
func matern(k asymptotics.Kernel, d int) (asymptotics.Matern, bool) {
	if laplace, ok := k.(asymptotics.Laplace); ok {
		return laplace.Matern(d), true
	}
	m, ok := k.(asymptotics.Matern)
	return m, ok
}

// transform returns the Fourier transform of k at 2πmτ.
//
// At m = 1 it is (πl²)^(d/2)·exp(-π²l²x) for a Gaussian, and for a Matérn kernel
// (4πl²)^(d/2)·Γ(α/2)/Γ((α-d)/2)·b^(α/2)·(x+b)^(-α/2) with b = (2πl)^-2.
func transform(a num.Arith, k asymptotics.Kernel, d int, m num.Number) shape {
	halfD := num.Ratio(int64(d), 2)
	kernel, ok := matern(k, d)
	if !ok {
		area := a.Mul(a.Pi(), a.Sqr(k.(asymptotics.Gaussian).Length))
		return shape{scale: a.Pow(area, halfD), decay: a.Product(a.Pi(), area, a.Sqr(m))}
	}
	p, area := a.Scale(kernel.Alpha, -1), a.Scale(a.Mul(a.Pi(), a.Sqr(kernel.Length)), 2)
	shift := a.Inv(a.Product(a.Pi(), area, a.Sqr(m)))
	gammas := a.Quo(special.Gamma(a, p), special.Gamma(a, a.Sub(p, halfD)))
	return shape{a.Product(a.Pow(area, halfD), gammas, a.Pow(shift, p)), zero, []pole{{p, shift}}}
}

func (f shape) times(a num.Arith, g shape) shape {
	return shape{a.Mul(f.scale, g.scale), a.Add(f.decay, g.decay), slices.Concat(f.poles, g.poles)}
}

func (f shape) squared(a num.Arith) shape {
	square := shape{scale: a.Sqr(f.scale), decay: a.Scale(f.decay, 1)}
	for _, p := range f.poles {
		square.poles = append(square.poles, pole{a.Scale(p.exponent, 1), p.shift})
	}
	return square
}

func (f shape) at(a num.Arith, x num.Number) num.Number {
	value := a.Mul(f.scale, a.Exp(a.Neg(a.Mul(f.decay, x))))
	for _, p := range f.poles {
		value = a.Mul(value, a.Pow(a.Add(x, p.shift), a.Neg(p.exponent)))
	}
	return value
}

// order returns the sum p of the exponents.
func (f shape) order(a num.Arith) num.Number {
	var sum num.Number = zero
	for _, p := range f.poles {
		sum = a.Add(sum, p.exponent)
	}
	return sum
}

// shifts encloses the shifts of a shape that has poles.
func (f shape) shifts(a num.Arith) bignum.Ball {
	return a.Ball(a.Hull(f.poles[0].shift, f.poles[len(f.poles)-1].shift))
}

// density returns v(t) in Π (x+b)^-p = ∫ t^p·v(t)·exp(-tx) dt/(tΓ(p)).
//
// With one pole v = exp(-bt). With two it is exp(-b₁t)·₁F₁(p₂; p; (b₁-b₂)t), the
// mean of exp(-Bt) over a beta-distributed B between the shifts.
func (f shape) density(a num.Arith, t num.Number) num.Number {
	first, second := f.greaterShiftFirst(a)
	value := a.Exp(a.Neg(a.Mul(first.shift, t)))
	if len(f.poles) == 1 {
		return value
	}
	p, z := f.order(a), a.Round(a.Mul(a.Sub(first.shift, second.shift), t))
	// Term n+1 is at most |z|/(n+1) times term n, as p₂ < p. Once that is below 1/2, the tail is at most twice its first term.
	var sum, term num.Number = zero, one
	for n := int64(0); term.IsFinite(); n++ {
		small := num.Norm(term).Cmp(num.Norm(sum).Scale(-int64(a.Prec))) <= 0
		if small && num.Norm(z).Scale(1).Cmp(bignum.Int(n+1).AbsLower()) <= 0 {
			break
		}
		sum = a.Add(sum, term)
		term = a.Quo(a.Product(term, z, a.Add(second.exponent, num.Int(n))), a.Mul(a.Add(p, num.Int(n)), num.Int(n+1)))
	}
	return a.Mul(value, a.Add(sum, num.Noise(term, bignum.MagPow2(1), false)))
}

// densityCoefficients returns the first n Taylor coefficients of the density at 0.
// They are (-1)^i·E[B^i]/i!, and E[B^i] = Σ_j binomial(i, j)·b₁^(i-j)·(b₂-b₁)^j·(p₂)_j/(p)_j.
func (f shape) densityCoefficients(a num.Arith, n int) []num.Number {
	first, second := f.greaterShiftFirst(a)
	p, gap := f.order(a), a.Sub(first.shift, second.shift)
	decay, kummer := num.Repeat(one, n), num.Repeat(one, n)
	for j := 1; j < n; j++ {
		previous := num.Int(int64(j - 1))
		ratio := a.Quo(a.Add(second.exponent, previous), a.Add(p, previous))
		decay[j] = a.Product(decay[j-1], first.shift, num.Ratio(-1, int64(j)))
		kummer[j] = a.Product(kummer[j-1], gap, ratio, num.Ratio(1, int64(j)))
	}
	slices.Reverse(kummer)
	coeffs := make([]num.Number, n)
	for i := range coeffs {
		coeffs[i] = a.Dot(decay[:i+1], kummer[n-1-i:])
	}
	return coeffs
}

// greaterShiftFirst orders the poles so that ₁F₁ has positive terms. Either order is valid.
func (f shape) greaterShiftFirst(a num.Arith) (first, second pole) {
	first, second = f.poles[0], f.poles[len(f.poles)-1]
	if a.Ball(first.shift).Less(a.Ball(second.shift)) {
		return second, first
	}
	return first, second
}
