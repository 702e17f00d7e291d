package wishart

import (
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A patch is a population with long expansions of its transforms about one x. They
// serve all the nodes of an arc, each of which would otherwise sum over the spectrum several times.
type patch struct {
	population
	centre     num.Number
	expansions [2]local // by weights
	rough      roughTransform
}

// patchAt returns the system with a patch for all x within reach of centre, if that pays.
func (s *system) patchAt(a num.Arith, centre num.Number, reach bignum.Mag) *system {
	centre = mid(a, centre)
	count, ok := patchTerms(a, reach.QuoUp(s.distance(a, centre)), polishOrder)
	if _, isCheap := s.population.(continuous); isCheap || !ok {
		return s
	}
	patched, t, v := *s, s.expandTransform(a, eigenvalues, centre, count), s.expandTransform(a, target, centre, count)
	patched.population = patch{s.population, centre, [2]local{t, v}, roughSeries(t, centre)}
	return &patched
}

// patchTerms is the length of expansion that gives n coefficients at the part u of its radius.
func patchTerms(a num.Arith, u bignum.Mag, n int) (count int, ok bool) {
	if !atMost(u, bignum.MagPow2(-1)) {
		return 0, false
	}
	return int(math.Ceil(float64(a.Prec)/-u.Log2())) + n, true
}

func (p patch) transform(a num.Arith, of weights, x num.Number, n int) []num.Number {
	f, delta := p.expansions[of], a.Sub(x, p.centre)
	count, ok := patchTerms(a, greatest(delta).QuoUp(f.radius), n)
	if !ok || count > len(f.coeffs) || !num.IsComplex(x) || !f.isFinite() {
		return p.population.transform(a, of, x, n)
	}
	f.coeffs = f.coeffs[:count]
	return f.shifted(a, a.Complex(delta), n)
}

func (p patch) distance(a num.Arith, x num.Number) bignum.Mag {
	radius := p.expansions[eigenvalues].radius
	if moved := greatest(a.Sub(x, p.centre)); atMost(moved, radius.Scale(-1)) {
		return radius.SubDown(moved)
	}
	return p.population.distance(a, x)
}

// shifted returns the first n Taylor coefficients about δ, by repeated synthetic division.
//
// Error bound: with K >= n coefficients known and u = |δ|/radius, the others add to coefficient j at most
// size·radius^-j·Σ_(k>=K) C(k,j)·u^(k-j) <= size·radius^-j·C(K,j)·u^(K-j)/(1-u)^(j+1), as in [local.spread].
func (f local) shifted(a num.Arith, delta bignum.Complex, n int) []num.Number {
	known := make([]bignum.Complex, len(f.coeffs))
	for k, c := range f.coeffs {
		known[k] = a.Complex(c)
	}
	u := delta.AbsUpper().QuoUp(f.radius)
	room := unit.SubDown(u)
	coeffs, factor := make([]num.Number, n), f.size.QuoUp(room)
	for j := range coeffs {
		for k := len(known) - 2; k >= j; k-- {
			known[k] = known[k].Add(known[k+1].Mul(delta, a.Prec), a.Prec)
		}
		left := len(known) - j
		coeffs[j] = known[j].Widen(factor.MulUp(u.PowUp(uint64(left))))
		factor = factor.MulUp(bignum.MagFloat(float64(left))).QuoUp(room.MulDown(f.radius).MulDown(bignum.MagFloat(float64(j + 1))))
	}
	return coeffs
}
