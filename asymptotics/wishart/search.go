package wishart

import (
	"specverify/bignum"
	"specverify/bignum/num"
)

// Nothing in this file is certified: it finds the guesses that certify examines.

var downRight = bignum.Complex{Re: bignum.Int(1), Im: bignum.Int(-1)}

// search guesses the physical root at a z with Im z >= 0.
func (s *system) search(a num.Arith, z, hint num.Number) (num.Number, bool) {
	z = mid(a, z)
	if x, ok := s.newton(a, z, s.start(a, z, hint)); ok {
		return x, true
	}
	// The physical sheet maps onto the upper half-plane, which is convex: from any
	// point of it, short enough steps lead to z.
	from, x, ok := s.anchor(a, z)
	for step := uint(0); ok && step < a.Prec+maxLogN; step++ {
		if found, ok := s.newton(a, z, x); ok {
			return found, true
		}
		gap := num.Norm(a.Sub(from, z))
		if atMost(gap, num.Norm(z).Scale(guardBits/2-int64(a.Prec))) {
			break
		}
		from, x, ok = s.advance(a, from, x, mid(a, a.Add(z, bignum.Complex{Im: gap.Scale(-4).Ball()})))
	}
	return nil, false
}

// start returns the hint, or without one a point from which Newton's method mostly converges.
func (s *system) start(a num.Arith, z, hint num.Number) num.Number {
	if hint == nil {
		hint = a.Sub(a.Mul(s.scale, downRight), z)
		if !num.IsComplex(z) && !a.Ball(z).Mid().IsPositive() {
			hint = a.Re(hint)
		}
	}
	return mid(a, hint)
}

// anchor returns a point above z and its physical root.
func (s *system) anchor(a num.Arith, z num.Number) (from, x num.Number, ok bool) {
	shift := a.Mul(num.Norm(z).AddUp(num.Norm(s.scale)).Ball(), downRight)
	for range maxLogN {
		x = mid(a, a.Sub(shift, z))
		image := a.Complex(s.mapTaylor(a, x, 1)[0])
		if !image.IsFinite() || s.ctx.Err() != nil {
			break
		}
		if image.Im.IsPositive() {
			return image.Mid(), x, true
		}
		shift = a.Scale(shift, 2)
	}
	return nil, nil, false
}

// advance moves the root x at from as far towards goal as Newton's method will follow.
func (s *system) advance(a num.Arith, from, x, goal num.Number) (to, found num.Number, ok bool) {
	const halvings = 24
	for range halvings {
		if found, ok = s.newton(a, goal, x); ok {
			return goal, found, true
		}
		goal = mid(a, a.Scale(a.Add(from, goal), -1))
	}
	return nil, nil, false
}

// newton iterates from x in the lower half-plane for as long as the residual falls.
func (s *system) newton(a num.Arith, z, x num.Number) (num.Number, bool) {
	const convergedBits = 24
	last := bignum.MagInf()
	for range 2 * a.Prec {
		f := s.expand(a, z, x, 3)
		if !f.isFinite() || s.ctx.Err() != nil {
			break
		}
		residual, slope := mid(a, f.coeffs[0]), mid(a, f.coeffs[1])
		step := f.towardsRoot(a)
		if !step.IsFinite() {
			break
		}
		next := a.Complex(a.Sub(x, step)).Mid()
		if next.Im.IsPositive() {
			next = next.Conj()
		}
		x = mid(a, next)
		if a.Complex(f.coeffs[0]).ContainsZero() || atMost(num.Norm(step), f.reach().Scale(-convergedBits)) {
			if !atMost(next.Im.AbsUpper(), f.reach().Scale(-convergedBits/2)) {
				return x, true
			}
			// A root this near its mirror image is real if z is, and physical only where z falls.
			if !num.IsComplex(z) {
				x = next.Re
			}
			return x, a.Complex(slope).Re.IsNegative()
		}
		if !atMost(num.Norm(residual), last.MulUp(bignum.MagFloat(0.875))) {
			break
		}
		last = num.Norm(residual)
	}
	return nil, false
}

// towardsRoot returns what to subtract from x. Next to an edge, where two roots are close, a parabola tells
// them apart at once: the physical one is the lower, or on the axis the one with a negative slope.
func (f local) towardsRoot(a num.Arith) num.Number {
	residual, slope, bend := mid(a, f.coeffs[0]), mid(a, f.coeffs[1]), mid(a, f.coeffs[2])
	step, square, turn := a.Quo(residual, slope), a.Sqr(slope), a.Scale(a.Mul(residual, bend), 2)
	if atMost(num.Norm(turn), num.Norm(square).Scale(-1)) {
		return step
	}
	rootSlope := a.Sqrt(a.Complexify(mid(a, a.Sub(square, turn))))
	if offset := a.Complex(a.Quo(rootSlope, bend)); offset.Im.Mid().IsPositive() || atMost(offset.Im.AbsUpper(), offset.Re.AbsUpper().Scale(-2)) {
		rootSlope = a.Neg(rootSlope)
	}
	if curved := a.Quo(a.Sub(slope, rootSlope), a.Scale(bend, 1)); atMost(num.Norm(curved), f.radius) {
		return curved
	}
	return step
}
