package special

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A doubleSeries holds the Taylor coefficients of ζ(s+δ, x+ε). Row j is the jet in δ of
// the coefficient of ε^j, which is (-1)^j (s)_j/j! ζ(s+j, x). Only row 0 has a pole,
// residue/(s+δ-1), and that is kept apart.
type doubleSeries struct {
	rows    []jet
	residue jet        // y^(1-s-δ), or 0
	start   num.Number // y
	a       num.Arith  // precise enough for the parts to cancel in
	gap     num.Number // s-1
}

// zeta returns the rows with the pole added.
func (z doubleSeries) zeta() []jet {
	r := jetsOf(z.a)
	return append([]jet{r.plus(z.rows[0], r.overLinear(z.residue, z.gap))}, z.rows[1:]...)
}

// entire returns the jet of (s-1) ζ(s, x), which has no pole.
func (z doubleSeries) entire() jet {
	r := jetsOf(z.a)
	return r.plus(r.timesLinear(z.rows[0], z.gap), z.residue)
}

// eulerMaclaurin expands ζ about real or complex scalars, in rows of n coefficients.
// With y = x + N it differentiates
//
//	Σ_{k<N} (x+k)^-s + y^(1-s) [1/(s-1) + 1/(2y) + Σ_{m=1..M} B_2m/(2m)! (s)_(2m-1) y^-2m],
//
// or only the first sum if M = 0. Each row has its own M.
func eulerMaclaurin(a num.Arith, s, x num.Number, rows, n int) doubleSeries {
	z := doubleSeries{rows: make([]jet, rows), residue: num.Repeat(num.Exact{}, n), start: x, a: a, gap: a.Sub(s, one)}
	cut, err := chooseCut(a.Complex(s), a.Complex(x), rows, n, a.Prec)
	if err != nil {
		for j := range z.rows {
			z.rows[j] = num.Repeat(num.Fail(err), n)
		}
		return z
	}
	z.a = a.WithPrec(cut.prec)
	s, x = z.a.Round(s), z.a.Round(x)
	z.start = z.a.Add(x, integer(cut.terms))
	switch {
	case !isReal(s) || !isReal(x):
		jetsOf(z.a).fill(&z, s, x, cut)
	case cut.rough:
		jets[interval]{intervals{}}.fill(&z, s, x, cut)
	default:
		jets[bignum.Ball]{balls{cut.prec}}.fill(&z, s, x, cut)
	}
	return z
}

// fill sets the rows and the residue of z.
func (r jets[T]) fill(z *doubleSeries, order, x num.Number, cut cut) {
	a, n, s, y := z.a, len(z.residue), r.From(order), r.From(z.start)
	leading, u := r.power(y, r.From(a.Sub(one, order)), n), r.Quo(r.Whole(1), y)
	for i := 0; i < n && cut.corrections[0] > 0; i++ {
		z.residue[i] = r.Number(leading[i])
	}
	step := r.Quo(u, r.From(a.Scale(a.Pi(), 1)))
	step = r.Neg(r.Mul(step, step))
	zetas := evenZeta(slices.Max(cut.corrections), a.Prec)[:slices.Max(cut.corrections)]
	bounds := newRemainders(a.Complex(order), a.Complex(z.start), cut, n > 1)
	isComplex, size := num.IsComplex(order) || num.IsComplex(x), num.Norm(r.Number(leading[0]))
	head := r.newHead(s, r.From(x), cut.terms, n)
	var rising [][]T
	var weights []T
	if len(z.rows) > 1 {
		rising, weights = r.rising(s, cut.longestProduct(), n), r.bernoulliWeights(zetas, step)
	}
	scale, halfU := r.Whole(1), r.over(u, 2) // scale is (-1)^j/j!
	for j, m := range cut.corrections {
		row := head.sum(r)
		if j > 0 {
			row = r.times(row, rising[j])
		}
		switch {
		case m > 0 && rising == nil:
			row = r.plus(row, r.times(leading, r.firstBracket(s, zetas, step, halfU, n)))
		case m > 0:
			row = r.plus(row, r.times(leading, r.bracket(rising, weights[:m], halfU, j)))
		}
		z.rows[j] = r.widened(row, bounds.after(j, m).MulUp(size), bounds.reach, isComplex, scale)
		if j+1 < len(z.rows) {
			head.shift(r)
			leading, scale = r.scaled(leading, u), r.over(scale, -j-1)
		}
	}
}

// bernoulliWeights returns B_2m/(2m)! u^2m = -2ζ(2m) step^m for m = 1, 2, ..., where step = -(u/2π)².
func (r jets[T]) bernoulliWeights(zetas []bignum.Ball, step T) []T {
	weights, power := make([]T, len(zetas)), r.Whole(-2)
	for m, zeta := range zetas {
		power = r.Mul(power, step)
		weights[m] = r.Mul(power, r.From(zeta))
	}
	return weights
}

// bracket returns (s)_(j-1) + (s)_j u/2 + Σ_m weight_m (s)_(j+2m-1), without the first term if j = 0.
func (r jets[T]) bracket(rising [][]T, weights []T, halfU T, j int) []T {
	sum, column := r.scaled(rising[j], halfU), make([]T, len(weights))
	for i := range sum {
		for m := range column {
			column[m] = rising[j+2*m+1][i]
		}
		sum[i] = r.Add(sum[i], r.Dot(weights, column))
	}
	if j == 0 {
		return sum
	}
	return r.plus(sum, rising[j-1])
}

// firstBracket is bracket for j = 0 by Horner's rule, which needs no table of the (s)_k.
func (r jets[T]) firstBracket(s T, zetas []bignum.Ball, step, halfU T, n int) []T {
	sum := r.constant(r.Whole(0), n)
	for m := len(zetas) - 1; m >= 0; m-- {
		sum[0] = r.Add(sum[0], r.From(zetas[m]))
		// Multiply by step·(c + δ)(b + δ), or at the end by step·(s + δ).
		c := r.Add(s, r.Whole(2*m))
		quadratic := [3]T{c, r.Whole(1), r.Whole(0)}
		if m > 0 {
			b := r.Add(s, r.Whole(2*m-1))
			if quadratic[0] = r.Mul(b, c); n > 1 {
				quadratic[1], quadratic[2] = r.Add(b, c), r.Whole(1)
			}
		}
		for i := n - 1; i >= 0; i-- {
			term := r.Mul(sum[i], quadratic[0])
			for k := 1; k <= min(i, 2); k++ {
				term = r.Add(term, r.Mul(sum[i-k], quadratic[k]))
			}
			sum[i] = r.Mul(term, step)
		}
	}
	sum = r.scaled(sum, r.Whole(-2))
	sum[0] = r.Add(sum[0], halfU)
	return sum
}

// A head is the sum of (x+k)^-(s+j+δ) over k < N, for one j after another.
type head[T any] struct {
	bases, powers, logs []T // logs holds -log(x+k), if there are derivatives
	n                   int
}

func (r jets[T]) newHead(s, x T, terms, n int) head[T] {
	h := head[T]{make([]T, terms), make([]T, terms), make([]T, terms), n}
	for k := range terms {
		if h.bases[k] = r.Add(x, r.Whole(k)); n == 1 {
			h.powers[k] = r.Pow(h.bases[k], r.Neg(s))
		} else {
			h.logs[k] = r.Neg(r.Log(h.bases[k]))
			h.powers[k] = r.Exp(r.Mul(s, h.logs[k]))
		}
	}
	return h
}

func (h head[T]) sum(r jets[T]) []T {
	sum, terms, weight := r.constant(r.Whole(0), h.n), slices.Clone(h.powers), r.Whole(1)
	for i := range sum {
		for k, term := range terms {
			if sum[i] = r.Add(sum[i], term); i+1 < h.n {
				terms[k] = r.Mul(term, h.logs[k])
			}
		}
		if i > 1 {
			weight = r.over(weight, i)
			sum[i] = r.Mul(sum[i], weight)
		}
	}
	return sum
}

func (h head[T]) shift(r jets[T]) {
	for k, base := range h.bases {
		h.powers[k] = r.Quo(h.powers[k], base)
	}
}
