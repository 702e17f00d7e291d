package special

import (
	"slices"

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
	return append([]jet{z.rows[0].plus(z.a, z.residue.overLinear(z.a, z.gap))}, z.rows[1:]...)
}

// entire returns the jet of (s-1) ζ(s, x), which has no pole.
func (z doubleSeries) entire() jet { return z.rows[0].timesLinear(z.a, z.gap).plus(z.a, z.residue) }

// eulerMaclaurin expands ζ about real or complex scalars, in rows of n coefficients.
// With y = x + N it differentiates
//
//	Σ_{k<N} (x+k)^-s + y^(1-s) [1/(s-1) + 1/(2y) + Σ_{m=1..M} B_2m/(2m)! (s)_(2m-1) y^-2m],
//
// or only the first sum if M = 0. Each row has its own M.
func eulerMaclaurin(a num.Arith, s, x num.Number, rows, n int) doubleSeries {
	z := doubleSeries{rows: make([]jet, rows), residue: constantJet(num.Exact{}, n), start: x, a: a, gap: a.Sub(s, one)}
	cut, err := chooseCut(a.Complex(s), a.Complex(x), rows, n, a.Prec)
	if err != nil {
		for j := range z.rows {
			z.rows[j] = num.Repeat(num.Fail(err), n)
		}
		return z
	}
	a = a.WithPrec(cut.prec)
	s, x = a.Round(s), a.Round(x)
	y := a.Add(x, integer(cut.terms))
	z.a, z.start = a, y
	leading, u := powerJet(a, y, a.Sub(one, s), n), a.Inv(y)
	if cut.corrections[0] > 0 {
		z.residue = leading
	}
	rising := risingJets(a, s, cut.longestProduct(), n)
	weights := bernoulliWeights(a, u, slices.Max(cut.corrections))
	bounds := newRemainders(a.Complex(s), a.Complex(y), cut.longestProduct(), n > 1)
	isComplex, size := num.IsComplex(s) || num.IsComplex(x), num.Norm(leading[0])
	head := newHead(a, s, x, cut.terms, n)

	var scale num.Number = one // (-1)^j/j!
	for j, m := range cut.corrections {
		row := head.sum(a)
		if j > 0 {
			row = row.times(a, rising[j])
		}
		if m > 0 {
			row = row.plus(a, leading.times(a, bracket(a, rising, weights[:m], u, j)))
		}
		z.rows[j] = row.widened(a, bounds.after(j, m).MulUp(size), bounds.reach, isComplex).scaled(a, scale)
		if j+1 < rows {
			head.shift(a)
			leading, scale = leading.scaled(a, u), a.Quo(scale, integer(-j-1))
		}
	}
	return z
}

// risingJets expands (s)_r for r <= last.
func risingJets(a num.Arith, s num.Number, last, n int) []jet {
	rising := []jet{constantJet(one, n)}
	for r := range last {
		rising = append(rising, rising[r].timesLinear(a, a.Add(s, integer(r))))
	}
	return rising
}

// bernoulliWeights returns B_2m/(2m)! u^2m = -2ζ(2m) (-(u/2π)²)^m for m = 1..count.
func bernoulliWeights(a num.Arith, u num.Number, count int) []num.Number {
	step := a.Neg(a.Sqr(a.Quo(u, a.Scale(a.Pi(), 1))))
	weights, power := make([]num.Number, count), num.Number(integer(-2))
	for m, zeta := range evenZeta(count, a.Prec)[:count] {
		power = a.Mul(power, step)
		weights[m] = a.Mul(power, zeta)
	}
	return weights
}

// bracket returns (s)_(j-1) + (s)_j u/2 + Σ_m weight_m (s)_(j+2m-1), without the first term if j = 0.
func bracket(a num.Arith, rising []jet, weights []num.Number, u num.Number, j int) jet {
	sum, column := rising[j].scaled(a, a.Scale(u, -1)), make([]num.Number, len(weights))
	for i := range sum {
		for m := range column {
			column[m] = rising[j+2*m+1][i]
		}
		sum[i] = a.Add(sum[i], a.Dot(weights, column))
	}
	if j == 0 {
		return sum
	}
	return sum.plus(a, rising[j-1])
}

// A head is the sum of (x+k)^-(s+j+δ) over k < N, for one j after another.
type head struct {
	bases, powers []num.Number
	logs          [][]num.Number // logs[i-1][k] = (-log(x+k))^i / i!
}

func newHead(a num.Arith, s, x num.Number, terms, n int) head {
	h := head{make([]num.Number, terms), make([]num.Number, terms), make([][]num.Number, n-1)}
	exponent := a.Neg(s)
	for k := range terms {
		h.bases[k] = a.Add(x, integer(k))
		h.powers[k] = a.Pow(h.bases[k], exponent)
	}
	for i := range h.logs {
		h.logs[i] = make([]num.Number, terms)
		inverse := a.Inv(integer(i + 1))
		for k, base := range h.bases {
			if i == 0 {
				h.logs[0][k] = a.Neg(a.Log(base))
			} else {
				h.logs[i][k] = a.Product(h.logs[i-1][k], h.logs[0][k], inverse)
			}
		}
	}
	return h
}

func (h head) sum(a num.Arith) jet {
	sum := jet{a.Sum(h.powers...)}
	for _, logs := range h.logs {
		sum = append(sum, a.Dot(h.powers, logs))
	}
	return sum
}

func (h head) shift(a num.Arith) {
	for k, base := range h.bases {
		h.powers[k] = a.Quo(h.powers[k], base)
	}
}
