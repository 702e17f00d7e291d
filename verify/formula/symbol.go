package formula

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"specverify/bignum/num"
)

// Limits beyond which a polynomial becomes indeterminate.
const (
	maxSymbolTerms = 200
	maxSymbolText  = 10_000
	maxSymbolPower = 64
)

// symbolLevel lies below that of every series.
var symbolLevel = num.NewLevel()

// A polynomial is a sum of products of integer powers of atoms, each keyed by its text. It implements [num.Elementary].
type polynomial map[string]symbolTerm

type symbolTerm struct {
	coefficient num.Exact
	powers      map[string]int64 // never changed once made
}

func atom(name string) num.Number {
	if len(name) > maxSymbolText {
		return num.Indeterminate()
	}
	return collect(symbolTerm{num.Int(1), map[string]int64{name: 1}})
}

// collect adds terms. The result is an Exact if no atom is left.
func collect(terms ...symbolTerm) num.Number {
	sum := polynomial{}
	for _, t := range terms {
		t = t.reduced()
		key := fmt.Sprint(t.powers) // in the order of the keys
		t.coefficient = t.coefficient.Add(sum[key].coefficient)
		if sum[key] = t; t.coefficient.Sign() == 0 {
			delete(sum, key)
		}
	}
	constant, hasConstant := sum[fmt.Sprint(map[string]int64{})]
	switch {
	case len(sum) == 0, len(sum) == 1 && hasConstant:
		return constant.coefficient
	case len(sum) > maxSymbolTerms:
		return num.Indeterminate()
	}
	return sum
}

// reduced leaves at most one factor sqrt(q) for each fraction q, as its square is q.
func (t symbolTerm) reduced() symbolTerm {
	for name, k := range t.powers {
		text, isRoot := strings.CutPrefix(name, "sqrt(")
		if !isRoot || k == 1 {
			continue
		}
		if q, ok := new(big.Rat).SetString(strings.TrimSuffix(text, ")")); ok && q.Sign() > 0 {
			if factor, exact := num.At(64).PowInt(num.FromRat(q), k>>1).(num.Exact); exact {
				t = symbolTerm{t.coefficient.Mul(factor), maps.Clone(t.powers)}
				if t.powers[name] = 1; k&1 == 0 {
					delete(t.powers, name)
				}
			}
		}
	}
	return t
}

func termsOf(x num.Number) ([]symbolTerm, bool) {
	if q, ok := x.(num.Exact); ok {
		return []symbolTerm{{coefficient: q}}, true
	}
	p, ok := x.(polynomial)
	return slices.Collect(maps.Values(p)), ok
}

func (polynomial) IsFinite() bool             { return true }
func (polynomial) Level() num.Level           { return symbolLevel }
func (polynomial) Value(num.Arith) num.Number { return num.Indeterminate() }
func (polynomial) Sign(num.Arith) (int, bool) { return 0, false }

func (p polynomial) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(p)) {
		fmt.Fprintf(&text, "+%v*%s", p[key].coefficient, key)
	}
	return text.String()
}

func (p polynomial) Map(f func(num.Number) num.Number) num.Number {
	terms, _ := termsOf(p)
	for i, t := range terms {
		var exact bool
		if terms[i].coefficient, exact = f(t.coefficient).(num.Exact); !exact {
			return num.Indeterminate()
		}
	}
	return collect(terms...)
}

func (p polynomial) Add(_ num.Arith, y num.Number) num.Number {
	others, ok := termsOf(y)
	if !ok {
		return num.Indeterminate()
	}
	return collect(slices.AppendSeq(others, maps.Values(p))...)
}

func (p polynomial) Mul(a num.Arith, y num.Number) num.Number {
	others, ok := termsOf(y)
	var products []symbolTerm
	for _, t := range p {
		for _, u := range others {
			powers := map[string]int64{}
			maps.Copy(powers, t.powers)
			for name, n := range u.powers {
				powers[name] += n
				ok = ok && max(powers[name], -powers[name]) <= maxSymbolPower
			}
			maps.DeleteFunc(powers, func(_ string, n int64) bool { return n == 0 })
			coefficient, exact := a.Mul(t.coefficient, u.coefficient).(num.Exact)
			products, ok = append(products, symbolTerm{coefficient, powers}), ok && exact
		}
	}
	if !ok {
		return num.Indeterminate()
	}
	return collect(products...)
}

func (p polynomial) Pow(a num.Arith, y num.Number) num.Number {
	q, _ := y.(num.Exact)
	n, isInteger := q.Int64()
	switch terms, _ := termsOf(p); {
	case isInteger && 0 < n && n <= maxSymbolPower:
		return a.Product(num.Repeat(p, int(n))...)
	case isInteger && -maxSymbolPower <= n && n < 0 && len(terms) == 1:
		inverse := symbolTerm{num.Int(1).Quo(terms[0].coefficient), map[string]int64{}}
		for name, k := range terms[0].powers {
			inverse.powers[name] = -k
		}
		return a.PowInt(collect(inverse), -n)
	case len(terms) == 1 && q.Sign() != 0:
		if root, ok := terms[0].root(a, q); ok {
			return root
		}
	}
	return p.inside("^", y)
}

// root returns t^q, if t is a product of Symbols that are not negative and the powers come out whole.
func (t symbolTerm) root(a num.Arith, q num.Exact) (num.Number, bool) {
	coefficient, ok := a.Pow(t.coefficient, q).(num.Exact)
	root := symbolTerm{coefficient, map[string]int64{}}
	for name, k := range t.powers {
		n, whole := q.Mul(num.Int(k)).Int64()
		root.powers[name], ok = n, ok && whole && strings.HasPrefix(name, nonNegativeSymbol) && max(n, -n) <= maxSymbolPower
	}
	return collect(root), ok
}

func (p polynomial) inside(name string, others ...num.Number) num.Number {
	symbol, _ := applied(name, append([]num.Number{p}, others...)...)
	return symbol
}

func (p polynomial) Exp(num.Arith) num.Number   { return p.inside("exp") }
func (p polynomial) Expm1(num.Arith) num.Number { return p.inside("expm1") }
func (p polynomial) Log(num.Arith) num.Number   { return p.inside("log") }
func (p polynomial) Log1p(num.Arith) num.Number { return p.inside("log1p") }

func (polynomial) Compose(_ num.Arith, _ num.Taylor, n int) []num.Number {
	return num.Repeat(num.Indeterminate(), n)
}
