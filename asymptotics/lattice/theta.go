package lattice

import (
	"math"

	"specverify/bignum"
)

// A gaussian is the function exp(-s·τ²) on one axis, ready to be summed over the aliases τ + j.
type gaussian struct {
	s bignum.Ball
	// For small s, Poisson summation gives Σ_j exp(-s(τ+j)²) = Σ_j dual[j]·cos 2πjτ, up to dualTail.
	dual     []bignum.Ball
	dualTail bignum.Mag
	// For larger s the aliases are summed, using step = exp(-2s).
	step bignum.Ball
}

// dualLimit is the s up to which the dual series is used. Taking the term j = 0
// from it then cancels at most dualLimit·log₂e bits.
const dualLimit = 8

// newGaussian prepares s > 0.
//
// The dual series is √(π/s)·(1 + 2Σ_(j>=1) q^(j²)·cos 2πjτ) with q = exp(-π²/s).
// Error bound: the terms from j = J on sum to at most 2√(π/s)·q^(J²)/(1-q).
func newGaussian(s bignum.Ball, prec uint) gaussian {
	if s.Float64() > dualLimit {
		return gaussian{s: s, step: bignum.Exp(s.Scale(1).Neg(), prec)}
	}
	ratio := bignum.Quo(bignum.Pi(prec), s, prec)
	front, q := bignum.Sqrt(ratio, prec), bignum.Exp(bignum.Mul(ratio, bignum.Pi(prec), prec).Neg(), prec)
	g := gaussian{s: s, dual: []bignum.Ball{front}}
	for j := int64(1); ; j++ {
		term := bignum.Mul(front.Scale(1), bignum.PowInt(q, j*j, prec), prec)
		if len(g.dual) >= dualTerms(prec) || term.AbsUpper().Cmp(bignum.MagPow2(-int64(prec))) <= 0 {
			g.dualTail = term.AbsUpper().QuoUp(bignum.MagPow2(0).SubDown(q.AbsUpper()))
			return g
		}
		g.dual = append(g.dual, term)
	}
}

// dualTerms is the greatest length of a dual series: q^(j²) is below 2^-prec by then.
func dualTerms(prec uint) int {
	return int(math.Sqrt(dualLimit*float64(prec)*math.Ln2)/math.Pi) + 3
}

// An offset is a coordinate 0 <= τ <= 1/2.
type offset struct {
	tau, square bignum.Ball
	cosines     []bignum.Ball // cos 2πjτ
}

func newOffset(tau bignum.Ball, prec uint) offset {
	o := offset{tau: tau, square: bignum.Sqr(tau, prec), cosines: make([]bignum.Ball, dualTerms(prec))}
	_, cos := bignum.SinCosPi(tau.Scale(1), prec)
	o.cosines[0], o.cosines[1] = bignum.Int(1), cos
	for j := 2; j < len(o.cosines); j++ { // cos(a+b) = 2·cos a·cos b - cos(a-b)
		o.cosines[j] = bignum.Sub(bignum.Mul(o.cosines[j/2].Scale(1), o.cosines[j-j/2], prec), o.cosines[j%2], prec)
	}
	return o
}

// sums returns exp(-sτ²), the sum of exp(-s(τ+j)²) over j other than 0, and their total.
func (g gaussian) sums(o offset, prec uint) (own, aliases, total bignum.Ball) {
	own = bignum.Exp(bignum.Mul(g.s, o.square, prec).Neg(), prec)
	if g.dual != nil {
		total = bignum.Dot(g.dual, o.cosines[:len(g.dual)], prec).Widen(g.dualTail)
		return own, bignum.Sub(total, own, prec), total
	}
	// From j to j±1, away from 0, a term is multiplied by exp(-s(1 ± 2τ))·step^|j|.
	inward := bignum.Exp(bignum.Mul(g.s, bignum.AddInt(o.tau.Scale(1), -1, prec), prec), prec)
	outward := bignum.Quo(g.step, inward, prec)
	small := inward.AbsLower().Scale(-int64(prec))
	aliases = bignum.Mul(own, bignum.Add(g.side(inward, small, prec), g.side(outward, small, prec), prec), prec)
	return own, aliases, bignum.Add(own, aliases, prec)
}

// side sums first·(1 + first·step·(1 + first·step²·(1 + ...))) until its terms are small.
//
// Error bound: as first <= 1, the ratio of successive terms is at most step,
// so the tail is at most its first term over 1 - step.
func (g gaussian) side(first bignum.Ball, small bignum.Mag, prec uint) bignum.Ball {
	sum, term, ratio := first, first, first
	for range prec {
		ratio = bignum.Mul(ratio, g.step, prec)
		if term.AbsUpper().MulUp(ratio.AbsUpper()).Cmp(small) <= 0 {
			return sum.Widen(term.AbsUpper().MulUp(ratio.AbsUpper()).QuoUp(bignum.MagPow2(0).SubDown(g.step.AbsUpper())))
		}
		term = bignum.Mul(term, ratio, prec)
		sum = bignum.Add(sum, term, prec)
	}
	return bignum.Indeterminate()
}
