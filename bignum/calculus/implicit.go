package calculus

import (
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A zero of g, which is f or f', is a function of the parameters that f closes over.

// isPlain reports whether y has no part that a real ball would lose.
func isPlain(y num.Number) bool { return num.LevelOf(y) == 0 && !num.IsComplex(y) }

// g returns g(x) and g'(x).
func (s *search) g(x num.Number) (value, slope num.Number) {
	coeffs := s.a.Differentiate(series.Taylor(s.a, s.f, x, s.order+2), s.order)
	return coeffs[0], coeffs[1]
}

// continued encloses the analytic continuation of a simple zero of g to complex
// parameters, given the ball x that holds the only real zero x₀ of Re g.
//
// Define it as the end of the path from x₀ along which g falls straight to 0: that
// depends on the parameters alone. Let W hold those values of g. If g' avoids 0 on
// a box Z then g is injective there, and if also m + (W - g(m))/g'(Z) lies in Z then
// g takes every value of W there, by Brouwer's theorem. So the path stays in Z.
func (s *search) continued(x bignum.Ball) num.Number {
	a, m := s.a, x.Mid()
	atMiddle, _ := s.g(m)
	onBall, _ := s.g(x)
	path := bignum.Complex{Im: bignum.Hull(bignum.Ball{}, a.Complex(onBall).Im, a.Prec)}
	gap := path.Sub(a.Complex(atMiddle), a.Prec)
	box := bignum.Complex{Re: x}
	for range 6 {
		_, slope := s.g(box)
		image := a.Complex(a.Add(m, a.Quo(gap, a.Complex(slope))))
		if !image.IsFinite() {
			break
		}
		if box.Contains(image) {
			return image
		}
		box = a.Complex(a.Hull(box, image.Widen(image.Rad().Scale(-3))))
	}
	return num.Indeterminate()
}

// follow gives a simple zero of g its derivatives in the variables that f closes over.
//
// Started at the true zero, k steps of Newton's method get all terms of degree
// below 2^k right, and at each of them the value part of g is exactly 0.
func (s *search) follow(zero num.Number) (num.Number, error) {
	if value, slope := s.g(zero); s.a.Analytic && num.IsComplex(value) {
		if sign, _ := s.a.SignOf(slope); sign == 0 {
			return nil, giveUp(s.a, "the root or minimum is not known to be simple")
		}
		zero = s.continued(s.a.Ball(zero))
	}
	for degree := 1; ; degree *= 2 {
		value, slope := s.g(zero)
		if hasExpansion(value) {
			return nil, bignum.Undecidedf("a root or a minimum has no expansion at a singular or infinite end")
		}
		before := countLeaves(zero)
		zero = s.a.Sub(zero, s.a.Quo(withoutValue(value), slope))
		if !zero.IsFinite() {
			return nil, giveUp(s.a, "the root or minimum is not known to move smoothly with its parameter")
		}
		// No part has a degree as high as the number of parts. So the step changed nothing, and g is 0.
		if max(before, countLeaves(zero)) <= degree {
			return zero, nil
		}
	}
}

// withoutValue sets the first leaf of x, its value, to 0.
func withoutValue(x num.Number) num.Number {
	first := true
	return num.Map(x, func(leaf num.Number) num.Number {
		if first && leaf.IsFinite() {
			leaf = num.Int(0)
		}
		first = false
		return leaf
	})
}

func countLeaves(x num.Number) (count int) {
	num.Map(x, func(leaf num.Number) num.Number {
		count++
		return leaf
	})
	return count
}

func hasExpansion(x num.Number) bool {
	_, found := x.(num.Asymptotic)
	if structure, ok := x.(num.Structure); ok {
		structure.Map(func(part num.Number) num.Number {
			found = found || hasExpansion(part)
			return part
		})
	}
	return found
}
