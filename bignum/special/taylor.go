package special

import (
	"reflect"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// The functions here choose the method for the Taylor coefficients of ζ(s, x) at a scalar x.

// mixedTaylor returns the first coefficients in x of the derivative in s of the given order, for an s of any kind.
func mixedTaylor(a num.Arith, s, x num.Number, rows, order int) []num.Number {
	// Each row asks for the same expansions, which are made once.
	type expansion struct {
		a    num.Arith
		s    num.Number
		rows []jet
	}
	var made []expansion
	expand := func(a num.Arith, s num.Number, n int) []jet {
		i := slices.IndexFunc(made, func(e expansion) bool { return e.a == a && len(e.rows[0]) == n && reflect.DeepEqual(e.s, s) })
		if i < 0 {
			i, made = len(made), append(made, expansion{a, s, zetaSeries(a, s, x, rows, n)})
		}
		return made[i].rows
	}
	coeffs := make([]num.Number, rows)
	for j := range coeffs {
		var row num.Number
		if j == 0 && num.Vanishes(a.Sub(s, one)) {
			entire := a.Coefficients(func(a num.Arith, s num.Number, n int) []num.Number { return entireJet(a, s, x, n) }, s, order+1)
			row = jetsOf(a).overLinear(entire, a.Sub(s, one))[order]
		} else {
			row = a.Apply(func(a num.Arith, s num.Number, n int) []num.Number {
				return a.Differentiate(expand(a, s, order+n)[j], order)
			}, s)
		}
		coeffs[j] = a.Mul(row, factorial(order))
	}
	return coeffs
}

// taylorInX returns the coefficients (-1)^j (s)_j/j! ζ(s+j, x) for a scalar s.
// The caller needs decay·j bits less of coefficient j.
func taylorInX(a num.Arith, s, x num.Number, n int, decay float64) []num.Number {
	coeffs := make([]num.Number, n)
	if !isReal(s) || !isReal(x) || isWide(a, s, x) {
		for j, row := range zetaSeries(a, s, x, n, 1) {
			coeffs[j] = row[0]
		}
		return coeffs
	}
	// Next to the pole of ζ(s+j, x) the last factor of (s)_j cancels it.
	atPole := -1
	if j, ok := smallInteger(a.Floor(a.Ball(a.Sub(num.Ratio(5, 4), s)).Mid())); ok && 0 < j && j < int64(n) {
		atPole = int(j)
	}
	values := shifts(a, s, x, max(atPole, 0), 0)
	if atPole > 0 {
		values = append(values, entireJet(a, a.Add(s, num.Int(int64(atPole))), x, 1)[0])
	}
	values = append(values, shifts(a, a.Add(s, num.Int(int64(atPole+1))), x, n-atPole-1, decay)...)
	var weight num.Number = one
	for j, value := range values {
		coeffs[j] = a.Mul(weight, value)
		step := num.Ratio(-1, int64(j+1))
		if j+1 == atPole {
			weight = a.Mul(weight, step)
			continue
		}
		if j == atPole {
			weight = a.Mul(weight, a.Add(s, num.Int(int64(j-1))))
		}
		weight = a.Mul(weight, a.Mul(a.Add(s, num.Int(int64(j))), step))
		if j > exactWeights {
			weight = a.Round(weight)
		}
	}
	return coeffs
}

// exactWeights is the number of binomial coefficients that are worth keeping exact.
const exactWeights = 3

// zetaValue returns ζ(s, x) at scalars.
func zetaValue(a num.Arith, s, x num.Number) num.Number {
	if value, ok := fastValue(a, s, x); ok {
		return value
	}
	if value, ok := exactHurwitz(a, s, x); ok {
		return value
	}
	return zetaSeries(a, s, x, 1, 1)[0][0]
}

// zetaSeries returns the rows of the [doubleSeries] at scalars.
func zetaSeries(a num.Arith, s, x num.Number, rows, n int) []jet {
	if bad := outsideDomain(a, s, x); bad != nil {
		return slices.Repeat([]jet{num.Repeat(bad, n)}, rows)
	}
	if isWide(a, s, x) && !bignum.Int(1).Less(a.Ball(s)) && !num.IsZero(a.Sub(s, one)) {
		return taylorForm(a, a.Ball(s), a.Ball(x), rows, n)
	}
	return plainSeries(a, s, x, rows, n)
}

// plainSeries is zetaSeries by ball arithmetic alone. For s > 1 the terms of the
// sum move together, so that is tight on intervals too.
func plainSeries(a num.Arith, s, x num.Number, rows, n int) []jet {
	if table, ok := fourierRows(a, s, x, rows, n); ok {
		return table
	}
	table := eulerMaclaurin(a, s, x, rows, n).zeta()
	if num.IsZero(a.Sub(s, one)) {
		table[0] = num.Repeat(zetaPole(), n)
	}
	return table
}

// entireJet expands (s-1) ζ(s, x) in s, at scalars.
func entireJet(a num.Arith, s, x num.Number, n int) jet {
	if bad := outsideDomain(a, s, x); bad != nil {
		return num.Repeat(bad, n)
	}
	if n == 1 && num.IsZero(a.Sub(s, one)) {
		return jet{one}
	}
	return eulerMaclaurin(a, s, x, 1, n).entire()
}
