package wishart

import (
	"iter"
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// discrete is the power law on the integers l >= 1. Its transforms are
// Σ f(l), with f(l) = l^-s/(1 + x·l^ν). The terms turn from one power law to
// another near the pole p = (-1/x)^(1/ν) of f. If that comes early they are summed
// to beyond it; otherwise the sum is the integral, corrected. So the cost is bounded for all x.
type discrete struct {
	continuous
	a      num.Arith // for the tables below
	tables [2]discreteTables
	lambda []num.Number // l^-ν, from l = 1
}

// discreteTables hold what does not depend on x, as far as it has been needed.
type discreteTables struct {
	weights    []num.Number         // from l = 1
	tails      map[int][]num.Number // the moments of all l beyond a count
	correction []num.Number         // ζ(s-kν) - 1/(s-kν-1)
}

// maxDiscreteNu limits ν, since the number of terms that are summed grows with it.
const maxDiscreteNu = 1000

func newDiscrete(a num.Arith, nu, kappa num.Number) *discrete {
	return &discrete{continuous: newContinuous(a, nu, kappa), a: num.At(a.Prec)}
}

func (d *discrete) extent(a num.Arith) extent {
	e := d.continuous.extent(a)
	if d.kappa != nil {
		e.signal = special.Zeta(a, a.Add(d.kappa, one))
	}
	return e
}

// neighbours stops at l = ν·√n, from where λ_l - λ_(l+1) < λ_l/√n.
func (d *discrete) neighbours(a num.Arith, n num.Number) iter.Seq2[num.Number, num.Number] {
	return func(yield func(upper, lower num.Number) bool) {
		last := a.Ball(a.Min(a.Mul(d.nu, a.Sqrt(n)), a.Add(n, one))).Float64()
		for l := 1; float64(l) <= last; l++ {
			if d.lambda = d.extendPowers(d.lambda, d.nu, l+1); !yield(d.lambda[l-1], d.lambda[l]) {
				return
			}
		}
	}
}

// distance looks at the eigenvalues on either side of -Re x, if that lies among them.
func (d *discrete) distance(a num.Arith, x num.Number) bignum.Mag {
	z, crude := a.Complex(x).Neg(), d.continuous.distance(a, x)
	if !z.Re.IsPositive() || !z.Re.Less(bignum.Int(1)) || atMost(z.Re.AbsUpper(), crude.Scale(1)) {
		return crude
	}
	// The eigenvalues fall with l, so any integer l >= 1 divides them into these two segments.
	l := a.Max(a.Floor(mid(a, a.Pow(z.Re, a.Neg(d.share)))), one)
	if !a.Ball(l).IsInteger() {
		return crude
	}
	upper, lower := a.Pow(l, a.Neg(d.nu)), a.Pow(a.Add(l, one), a.Neg(d.nu))
	return crude.Max(segmentDistance(a, z, upper, one).Min(segmentDistance(a, z, zero, lower)))
}

func (d *discrete) transform(a num.Arith, of weights, x num.Number, n int) []num.Number {
	if isStructure(d.nu) || isStructure(d.decay(a, of)) {
		return num.Repeat(num.Fail(bignum.Undecidedf("the discrete spectrum has no certified derivatives in nu or kappa")), n)
	}
	nu := a.Ball(d.nu).Float64()
	if nu > maxDiscreteNu {
		return num.Repeat(num.Fail(bignum.Undecidedf("the discrete spectrum is limited to nu <= %d", maxDiscreteNu)), n)
	}
	if !x.IsFinite() || least(x).IsZero() {
		return num.Repeat(num.Indeterminate(), n)
	}
	if order, ok := d.correctionOrder(a, of, x, n); ok {
		return d.byIntegral(a, of, x, n, order)
	}
	const maxHead = 1 << 20
	logCount := math.Ceil((multipoleBits + 1 - least(x).Log2()) / nu)
	if logCount > math.Log2(maxHead) {
		return num.Repeat(num.Indeterminate(), n)
	}
	return d.bySum(a, of, x, n, 1<<int(max(logCount, 2)))
}

// bySum adds count terms, and the rest as a multipole about 0 whose moments are Hurwitz zeta values.
func (d *discrete) bySum(a num.Arith, of weights, x num.Number, n, count int) []num.Number {
	tables, power := &d.tables[of], d.a.Add(d.decay(d.a, of), one)
	d.lambda, tables.weights = d.extendPowers(d.lambda, d.nu, count), d.extendPowers(tables.weights, power, count)
	sum := num.Repeat(zero, n)
	for l := range count {
		addPole(a, sum, tables.weights[l], d.lambda[l], x)
	}
	if tables.tails == nil {
		tables.tails = map[int][]num.Number{}
	}
	tail := multipole{zero, num.Norm(d.lambda[count-1]), func(needed int) []num.Number {
		for k := len(tables.tails[count]); k < needed; k++ {
			s := d.a.Add(power, d.a.Mul(num.Int(int64(k)), d.nu))
			tables.tails[count] = append(tables.tails[count], special.Hurwitz(d.a, s, num.Int(int64(count+1))))
		}
		return tables.tails[count]
	}}
	if !tail.isFar(a, x) {
		return num.Repeat(num.Indeterminate(), n)
	}
	tail.addTo(a, sum, x)
	return sum
}

// extendPowers extends a table of l^-s to l = count.
func (d *discrete) extendPowers(table []num.Number, s num.Number, count int) []num.Number {
	for l := len(table) + 1; l <= count; l++ {
		table = append(table, d.a.Round(d.a.Pow(bignum.Int(int64(l)), d.a.Neg(s))))
	}
	return table
}
