package series

import (
	"fmt"
	"slices"
	"strings"

	"specverify/bignum/num"
)

// An Expansion describes a function of t on an [End] as a sum of terms c·m(t),
// where the monomials m are positive: powers of t and of log(1/t), and
// exponentials of those. For each t the function equals such a sum with every c
// somewhere in its enclosure. So the remainder needs no place of its own: it
// widens the coefficient of the last term.
//
// It implements [num.Elementary] and [num.Asymptotic].
type Expansion struct {
	end   End
	terms []term // the largest as t → 0 first; all finite, none 0
}

type term struct {
	coefficient num.Number
	monomial
}

// termsOf returns the terms of y, which is an Expansion on e or free of t.
func (e End) termsOf(y num.Number) []term {
	if x, ok := y.(Expansion); ok && x.end == e {
		return x.terms
	}
	return []term{{coefficient: y}}
}

// expansion sums the terms, in any order, and keeps the largest.
func (e End) expansion(a num.Arith, terms []term) num.Number {
	var sorted []term
	at := 0
	for _, t := range terms {
		sorted, at = insert(a, sorted, t, at+1)
	}
	sorted = slices.DeleteFunc(sorted, func(t term) bool { return num.IsZero(t.coefficient) })
	if len(sorted) > e.terms {
		sorted = e.truncate(a, sorted)
	}
	return e.wrap(sorted)
}

// insert adds t to terms that are in order, and says where. Terms that cannot be compared stay
// apart, in either order. The likely place is tried first, as the terms of a product come in runs.
func insert(a num.Arith, sorted []term, t term, likely int) ([]term, int) {
	i := len(sorted)
	if likely < i {
		if trend, certain := t.against(sorted[likely].monomial); certain && trend == 0 {
			i = likely + 1
		}
	}
	for ; i > 0; i-- {
		trend, certain := t.against(sorted[i-1].monomial)
		if certain && trend == 0 {
			sorted[i-1].coefficient = a.Add(sorted[i-1].coefficient, t.coefficient)
			return sorted, i - 1
		}
		if certain && trend < 0 {
			break
		}
	}
	return slices.Insert(sorted, i, t), i
}

// truncate folds each surplus term c·m into the last kept monomial n that bounds it, as c·span(m/n)·n.
func (e End) truncate(a num.Arith, sorted []term) []term {
	kept := sorted[:e.terms:e.terms]
	for _, t := range sorted[e.terms:] {
		folded := false
		for i := len(kept) - 1; i >= 0 && !folded; i-- {
			ratio := e.span(t.over(kept[i].monomial))
			if folded = ratio.IsFinite(); folded {
				kept[i].coefficient = a.Add(kept[i].coefficient, a.Mul(t.coefficient, ratio))
			}
		}
		if !folded {
			return []term{{coefficient: num.Indeterminate()}}
		}
	}
	return kept
}

// wrap returns the Number of terms that are in order.
func (e End) wrap(terms []term) num.Number {
	for _, t := range terms {
		if num.Err(t.coefficient) != nil {
			return t.coefficient
		}
		if !t.coefficient.IsFinite() {
			return num.Indeterminate()
		}
	}
	terms = slices.DeleteFunc(terms, func(t term) bool { return num.IsZero(t.coefficient) })
	if len(terms) == 0 {
		return num.Exact{}
	}
	if trend, certain := terms[0].trend(); len(terms) == 1 && certain && trend == 0 {
		return terms[0].coefficient
	}
	return Expansion{e, terms}
}

// IsFinite is true: the function is defined on the whole End, though it may be unbounded.
func (Expansion) IsFinite() bool { return true }

func (x Expansion) String() string {
	texts := make([]string, len(x.terms))
	for i, t := range x.terms {
		texts[i] = fmt.Sprintf("%v·t^%v·L^%v", t.coefficient, t.power, t.logPower)
		for _, f := range t.factors {
			g := f.base
			texts[i] += fmt.Sprintf("·exp(%v·%v·t^%v·L^%v)", f.exponent, g.coefficient, g.order.power, g.order.logPower)
		}
	}
	return strings.Join(texts, " + ")
}

// Level implements num.Structure.
func (x Expansion) Level() num.Level { return x.end.level }

// Value encloses the function on the whole End.
func (x Expansion) Value(a num.Arith) num.Number { return x.end.relative(a, x.terms, monomial{}) }

// relative encloses the sum of the terms, divided by m, on the whole End.
func (e End) relative(a num.Arith, terms []term, m monomial) num.Number {
	var sum num.Number = num.Exact{}
	for _, t := range terms {
		sum = a.Add(sum, a.Mul(t.coefficient, e.span(t.over(m))))
	}
	return sum
}

// amplitude encloses x divided by its leading monomial.
func (x Expansion) amplitude(a num.Arith) num.Number {
	return x.end.relative(a, x.terms, x.terms[0].monomial)
}

// Sign implements num.Structure.
func (x Expansion) Sign(a num.Arith) (int, bool) { return a.SignOf(x.amplitude(a)) }

// Bounded implements num.Asymptotic.
func (x Expansion) Bounded() bool { return x.trendsBelow(1) }

// Vanishes implements num.Asymptotic.
func (x Expansion) Vanishes() bool { return x.trendsBelow(0) }

func (x Expansion) trendsBelow(limit int) bool {
	return !slices.ContainsFunc(x.terms, func(t term) bool {
		trend, certain := t.trend()
		return !certain || trend >= limit
	})
}

// Plain implements num.Asymptotic.
func (x Expansion) Plain() bool {
	return !slices.ContainsFunc(x.terms, func(t term) bool { return !isReal(t.coefficient) })
}

func isReal(x num.Number) bool { return num.IsScalar(x) && !num.IsComplex(x) }

// Map implements num.Structure.
func (x Expansion) Map(f func(num.Number) num.Number) num.Number {
	terms := slices.Clone(x.terms)
	for i, t := range terms {
		terms[i].coefficient = f(t.coefficient)
	}
	return x.end.wrap(terms)
}

// Add implements num.Structure.
func (x Expansion) Add(a num.Arith, y num.Number) num.Number {
	return x.end.expansion(a, slices.Concat(x.terms, x.end.termsOf(y)))
}

// Mul implements num.Structure.
func (x Expansion) Mul(a num.Arith, y num.Number) num.Number {
	others := x.end.termsOf(y)
	products := make([]term, 0, len(x.terms)*len(others))
	for _, t := range x.terms {
		for _, u := range others {
			products = append(products, term{a.Mul(t.coefficient, u.coefficient), t.times(u.monomial)})
		}
	}
	return x.end.expansion(a, products)
}

// split returns the terms that may be unbounded, the constant, and the terms that tend to 0.
func (x Expansion) split() (large []term, constant num.Number, small []term) {
	constant = num.Exact{}
	for _, t := range x.terms {
		switch trend, certain := t.trend(); {
		case certain && trend < 0:
			small = append(small, t)
		case certain && trend == 0 && num.IsZero(constant):
			constant = t.coefficient
		default:
			large = append(large, t)
		}
	}
	return large, constant, small
}

// Compose implements num.Structure for a bounded x = c + u, where u tends to 0.
//
// By Taylor's theorem f(c+u) = Σ_(k<K) f_k(c)·u^k + r·u^K, where r is a mean of
// f_K over the segment from c to c+u, and so lies in any ball that encloses f_K there.
func (x Expansion) Compose(a num.Arith, f num.Taylor, n int) []num.Number {
	results := num.Repeat(num.Indeterminate(), n)
	large, constant, small := x.split()
	if len(large) > 0 {
		return results
	}
	u := x.end.wrap(small)
	segment := a.Add(constant, a.Hull(num.Exact{}, x.end.relative(a, small, monomial{})))
	atCenter := a.Coefficients(f, constant, n+x.end.terms)
	onSegment := a.Coefficients(f, segment, n+x.end.terms)
	for j := range results {
		remainders := a.Differentiate(onSegment, j)[:x.end.terms+1]
		if bad := slices.IndexFunc(remainders, notFinite); bad >= 0 {
			remainders = remainders[:max(bad, 1)]
		}
		last := len(remainders) - 1
		results[j] = a.Horner(slices.Concat(a.Differentiate(atCenter, j)[:last], remainders[last:]), u)
	}
	return results
}
