package properties

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand"
	"slices"
	"strconv"

	"github.com/leanovate/gopter"

	"specverify/bignum/num"
	"specverify/verify/table"
)

// A Var is a named random variable. Its values are exact numbers or formulas, as text.
type Var struct {
	name    string
	lo, hi  num.Exact // unless it has choices
	choices []string
	integer bool
	draw    func(*rand.Rand) string
}

// Real ranges over the rationals from lo to hi. Half of its values are ends, integers,
// halves or powers of two, or lie within 10^-k of one. It panics if an end is not a number.
func Real(name, lo, hi string) Var {
	v := Var{name: name, lo: exact(lo), hi: exact(hi)}
	return v.drawing(func(rng *rand.Rand) num.Exact {
		x := v.lo.Add(v.hi.Sub(v.lo).Mul(num.Ratio(rng.Int63n(1<<53), 1<<53)))
		switch rng.Intn(8) {
		case 0, 1:
			return v.edge(rng, x)
		case 2, 3:
			return v.edge(rng, x).Add(exact(fmt.Sprintf("%de-%d", 2*rng.Intn(2)-1, 1+rng.Intn(25))))
		case 4:
			denominator := num.Int(3 + rng.Int63n(20))
			return x.Mul(denominator).Floor().Quo(denominator)
		}
		return rounded(x, 1+rng.Intn(16))
	})
}

// Integer ranges over the integers from lo to hi, and favours the ends and the neighbours of powers of two.
func Integer(name string, lo, hi int64) Var {
	v := Var{name: name, lo: num.Int(lo), hi: num.Int(hi), integer: true}
	return v.drawing(func(rng *rand.Rand) num.Exact {
		x := num.Int(lo + rng.Int63n(hi-lo+1))
		if rng.Intn(2) == 0 {
			return v.edge(rng, x).Floor().Add(num.Int(rng.Int63n(3) - 1))
		}
		return x
	})
}

// Magnitude ranges from 10^lo to 10^hi, evenly in the logarithm, and favours powers of ten and of two.
func Magnitude(name string, lo, hi int) Var {
	v := Var{name: name, lo: exact(fmt.Sprint("1e", lo)), hi: exact(fmt.Sprint("1e", hi))}
	return v.drawing(func(rng *rand.Rand) num.Exact {
		exponent := lo + rng.Intn(hi-lo+1)
		switch rng.Intn(4) {
		case 0:
			return exact(fmt.Sprint("1e", exponent))
		case 1:
			return v.edge(rng, exact(fmt.Sprint("1e", exponent)))
		}
		return exact(fmt.Sprintf("%.*fe%d", rng.Intn(12), math.Pow(10, rng.Float64()), exponent))
	})
}

// OneOf ranges over formulas, which may use the other variables. Earlier ones count as simpler.
func OneOf(name string, choices ...string) Var {
	return Var{name: name, choices: choices, draw: func(rng *rand.Rand) string { return choices[rng.Intn(len(choices))] }}
}

// drawing returns v with a generator that repeats draw until its value is in range.
func (v Var) drawing(draw func(*rand.Rand) num.Exact) Var {
	v.draw = func(rng *rand.Rand) string {
		for range 100 {
			if x := draw(rng); v.contains(x) {
				return table.FormatExact(x)
			}
		}
		return table.FormatExact(v.lo)
	}
	return v
}

func (v Var) contains(x num.Exact) bool {
	return v.lo.Cmp(x) <= 0 && x.Cmp(v.hi) <= 0 && (x.IsInteger() || !v.integer)
}

// edge returns a value at which code is likely to change its method: an end, or one near x.
func (v Var) edge(rng *rand.Rand, x num.Exact) num.Exact {
	exponent := x.Rat().Num().BitLen() - x.Rat().Denom().BitLen()
	powerOfTwo := exact(fmt.Sprint("2^", exponent)).Mul(num.Int(int64(x.Sign())))
	edges := []num.Exact{v.lo, v.hi, num.Int(0), num.Int(1), x.Floor(), x.Floor().Add(num.Ratio(1, 2)), powerOfTwo}
	return edges[rng.Intn(len(edges))]
}

// simpler returns values of v that are simpler than text, the simplest first.
func (v Var) simpler(text string) []string {
	if v.choices != nil {
		return v.choices[:slices.Index(v.choices, text)]
	}
	x := exact(text)
	candidates := []num.Exact{num.Int(0), num.Int(1), v.lo, v.hi, x.Floor(), x.Floor().Add(num.Int(1)), x.Quo(num.Int(2)).Floor(), x.Sub(num.Int(1))}
	for _, digits := range []int{1, 2, 3, 6, 12} {
		candidates = append(candidates, rounded(x, digits))
	}
	order := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	var texts []string
	for _, candidate := range candidates {
		if v.contains(candidate) && order(table.FormatExact(candidate), text) < 0 {
			texts = append(texts, table.FormatExact(candidate))
		}
	}
	slices.SortFunc(texts, order)
	return slices.Compact(texts)
}

func (v Var) generator() gopter.Gen {
	shrinker := func(value any) gopter.Shrink {
		rest := v.simpler(value.(string))
		return func() (next any, more bool) {
			if len(rest) == 0 {
				return nil, false
			}
			next, rest = rest[0], rest[1:]
			return next, true
		}
	}
	return func(parameters *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(v.draw(parameters.Rng), shrinker)
	}
}

// exact reads a number that this package wrote.
func exact(text string) num.Exact {
	x, err := table.ParseValue(text)
	if err != nil {
		panic("properties: " + strconv.Quote(text) + " is not a number")
	}
	return num.FromRat(x)
}

// rounded returns x with about that many significant digits.
func rounded(x num.Exact, digits int) num.Exact {
	return exact(new(big.Float).SetRat(x.Rat()).Text('e', digits-1))
}
