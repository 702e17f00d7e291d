package wishart

import (
	"errors"
	"slices"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// A profile that is holomorphic piece by piece gets a contour round each piece. The path
// comes down to the axis at each kink or jump, and what lies right next to that goes into the error.

// An interval has exact ends.
type interval struct{ lo, hi bignum.Ball }

// maxBreaks limits the kinks and jumps of a profile.
const maxBreaks = 12

// breakBits is the extra precision that resolves the breaks of findBreaks.
func breakBits(goal uint) uint { return goal + guardBits }

// errBreak says that a path was stopped on the real axis.
var errBreak = bignum.Undecidedf("the profile must be holomorphic on the support of the empirical spectrum, but for at most %d kinks or jumps", maxBreaks)

func errUnbounded(near bignum.Ball) error {
	return bignum.Undecidedf("the profile cannot be bounded at %s, in the support of the empirical spectrum; a pole there makes the loss infinite",
		asymptotics.Describe(near))
}

func isBreak(err error) bool { return errors.Is(err, errBreak) }

// closeness is how many bits near the path comes to a break. What it leaves out goes like the
// root of that distance, which must also be small beside Im x, and that may be |x|/N.
func (c *contour) closeness() int64 {
	return max(2*int64(c.goal), int64(num.Norm(c.n).Log2())+int64(c.goal))
}

// findBreaks finds intervals, of relative length about 2^-closeness, outside which q is holomorphic between lo and hi.
func (c *contour) findBreaks(lo, hi bignum.Ball) error {
	a := c.q.a
	budget := (maxBreaks + 4) * 4 * int(c.closeness())
	for pending := []interval{{lo, hi}}; len(pending) > 0; budget-- {
		span := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		whole := bignum.Hull(span.lo, span.hi, a.Prec)
		width := whole.Rad().Scale(1)
		switch middle := whole.Mid(); {
		case budget < 0 || len(c.breaks) > maxBreaks:
			return errBreak
		case c.q.onBox(vertex(whole, bignum.Ball{}.Widen(width.Min(span.lo.AbsLower()).Scale(-2)))).IsFinite():
		case !atMost(width, span.lo.AbsLower().Scale(-c.closeness())):
			if span.lo.Scale(3).Less(span.hi) { // then this power of two lies strictly between
				middle = pow2(int(span.lo.Exponent()+span.hi.Exponent())/2 - 1)
			}
			pending = append(pending, interval{middle, span.hi}, interval{span.lo, middle})
		case !c.q.at(whole).IsFinite():
			return errUnbounded(middle)
		default:
			c.addBreak(whole.Widen(width.Scale(3)))
		}
	}
	return nil
}

func (c *contour) addBreak(around bignum.Ball) {
	next := interval{around.Lower(c.a.Prec), around.Upper(c.a.Prec)}
	if last := len(c.breaks) - 1; last >= 0 && !c.breaks[last].hi.Less(next.lo) {
		next.lo, c.breaks = c.breaks[last].lo, c.breaks[:last]
	}
	c.breaks = append(c.breaks, next)
}

// nextStation steps from x by doubling, but nears and leaves a break by factors of 4. It reports whether the step crosses one.
func (c *contour) nextStation(x, end bignum.Ball) (next bignum.Ball, crosses bool) {
	prec := c.a.Prec
	next = bignum.Min(x.Scale(1), end, prec)
	for _, b := range c.breaks {
		width, ahead, behind := bignum.Sub(b.hi, b.lo, prec), bignum.Sub(b.lo, x, prec), bignum.Sub(x, b.hi, prec)
		switch {
		case ahead.IsZero():
			return b.hi, true
		case behind.IsNonNegative():
			next = bignum.Min(next, bignum.Add(b.hi, bignum.Max(width, behind.Scale(2), prec), prec).Mid(), prec)
		case ahead.LessEq(width):
			next = bignum.Min(next, b.lo, prec)
		default:
			next = bignum.Min(next, bignum.Sub(b.lo, ahead.Scale(-2), prec).Mid(), prec)
		}
	}
	return next, false
}

// bridges reports whether a side of the path spans a break.
func (c *contour) bridges(from, to bignum.Complex) bool {
	return slices.ContainsFunc(c.breaks, func(b interval) bool { return b.lo.Contains(from.Re) && b.hi.Contains(to.Re) })
}

// skip takes into the error a break I of width at most w, and the drops to the axis from the
// vertices above its ends, which extend puts at most w high.
//
// Let |q| <= M on I and on the drops. On the box that reaches w beyond I and w up, let
// |x/z| <= X and Im ṽ <= B, so that dm <= B·dλ/π there. Q is linear in q, and the drops
// close the contour round the pieces on either side. What is left is the Q of the q on I,
//
//	-q(λ)·Re x(λ)/λ - (1/π)·PV ∫ f(t)/(λ-t) dt,   f = q·Im x/t on I and 0 elsewhere,
//
// as a contour round I shows when it is pressed onto the axis. Recall that ‖1/(λ-z)‖² = Im ṽ/Im z.
// In units of M·X·√(B·w) the norms are at most:
//
//   - 2/π for each drop with its mirror image, from (2/2π)·∫ M·X·√(B/y) dy over 0 < y < w;
//   - 1/√π for the first term, which is at most M·X and lives on I;
//   - 1/√π for the second within w of I, since the Hilbert transform keeps ∫ f² dt <= M²·X²·w;
//   - 2/π for the second beyond. At a distance d >= w it is at most M·X·w/(π·d), and |λ-ζ| < 2d
//     for the ζ at height w above the middle of I, where ‖1/(λ-ζ)‖ <= √(B/w).
//
// Their sum is below 4.
func (c *contour) skip(from, to bignum.Complex) error {
	a := c.a
	span := bignum.Hull(from.Re, to.Re, c.q.a.Prec)
	width := span.Rad().Scale(1)
	drop := func(top bignum.Complex) num.Number {
		return c.q.onBox(vertex(top.Re, bignum.Hull(bignum.Ball{}, top.Im, a.Prec)))
	}
	q := a.Sum(num.Noise(c.q.at(span), unit, false), drop(from), drop(to))
	r, err := c.solve(a, vertex(span.Widen(width), bignum.Hull(bignum.Ball{}, width.Ball(), a.Prec)), nil)
	if err != nil {
		return err
	}
	factor := greatest(a.Quo(r.x, r.z)).MulUp(width.MulUp(c.imTarget(r).AbsUpper()).SqrtUp()).Scale(2)
	c.slack = a.Add(c.slack, num.Noise(q, factor, false))
	return nil
}

// cutoffSquare returns ∫ Q² dm for the profile that keeps λ >= θ. Then q is 1 inside a
// contour that crosses the support at θ, and the panels shrink towards that point.
func (s *system) cutoffSquare(a num.Arith, threshold num.Number, goal uint) (num.Number, error) {
	if isStructure(threshold) || num.IsComplex(threshold) {
		return nil, bignum.Undecidedf("the loss has no certified derivatives in the threshold of a cutoff")
	}
	theta := a.Ball(threshold)
	lowest, err := s.outerEdge(a, left)
	if err != nil {
		return nil, err
	}
	if theta.LessEq(a.Ball(lowest.z)) {
		return s.ridgeSquare(a, zero)
	}
	if s.extent.highest != nil {
		highest, err := s.outerEdge(a, right)
		if err != nil || a.Ball(highest.z).LessEq(theta) {
			return a.Add(s.extent.signal, s.sigma2), err
		}
	}
	c := &contour{system: s, a: a, q: newResidual(a, asymptotics.GF{Time: zero}), goal: goal, centre: theta, lo: zero, size: zero}
	side := theta.Upper(guardBits)
	path := []bignum.Complex{vertex(side.Scale(1).Neg(), bignum.Ball{}), vertex(side.Scale(1).Neg(), side)}
	for k := range c.closeness()/2 + 1 {
		path = append(path, vertex(bignum.Ball{}, side.Scale(-2*k)))
	}
	// On the rest, of length ε, ‖1/(λ-z)‖ = √(Im ṽ/Im z) integrates to at most 2√(ε·max Im ṽ).
	epsilon := path[len(path)-1].Im
	r, err := s.solve(a, vertex(theta, bignum.Hull(bignum.Ball{}, epsilon, a.Prec)), nil)
	if err != nil {
		return nil, err
	}
	rest := epsilon.AbsUpper().MulUp(c.imTarget(r).AbsUpper()).SqrtUp().Scale(1)
	c.slack = c.norm(a.Quo(r.x, r.z), rest)
	return c.along(path)
}
