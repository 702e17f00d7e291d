package series

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A Column is a list of Numbers, laid out for many linear combinations. It returns
// Σ xs[i]·ys[i] for the first len(xs) of them.
type Column func(xs []bignum.Ball) num.Number

// NewColumn lays out ys. Real series and jets are taken apart once, so that a
// combination costs one [bignum.Dot] for each coefficient.
func NewColumn(a num.Arith, ys []num.Number) Column {
	var top num.Number = num.Exact{}
	for _, y := range ys {
		if num.LevelOf(y) > num.LevelOf(top) {
			top = y
		}
	}
	if !slices.ContainsFunc(ys, notFinite) {
		switch top := top.(type) {
		case Series:
			return byCoefficient(a, ys, top.variable.Coefficients, top.variable.Series)
		case Jet:
			return byCoefficient(a, ys, top.space.Coefficients, top.space.jet)
		}
		if num.IsScalar(top) && !slices.ContainsFunc(ys, num.IsComplex) {
			balls := make([]bignum.Ball, len(ys))
			for i, y := range ys {
				balls[i] = a.Ball(y)
			}
			return func(xs []bignum.Ball) num.Number { return bignum.Dot(xs, balls, a.Prec) }
		}
	}
	return func(xs []bignum.Ball) num.Number {
		var sum num.Number = num.Exact{}
		for i, x := range xs {
			sum = a.Add(sum, a.Mul(x, ys[i]))
		}
		return sum
	}
}

func byCoefficient(a num.Arith, ys []num.Number, split func(num.Number) []num.Number, join func([]num.Number) num.Number) Column {
	rows := make([][]num.Number, len(ys))
	for i, y := range ys {
		rows[i] = split(y)
	}
	parts := make([]Column, len(rows[0]))
	for k := range parts {
		part := make([]num.Number, len(rows))
		for i, row := range rows {
			part[i] = row[k]
		}
		parts[k] = NewColumn(a, part)
	}
	return func(xs []bignum.Ball) num.Number {
		sums := make([]num.Number, len(parts))
		for k, part := range parts {
			sums[k] = part(xs)
		}
		return join(sums)
	}
}
