package formula

import (
	"math"
	"math/big"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// maxIntegerBits limits an argument that must be an integer.
const maxIntegerBits = 1 << 16

// argument compiles what is given for the param p of f, which may be nothing.
func (c *compiler) argument(f *function, p param, arg *given, call span, w want) expr {
	what := "the argument " + p.name + " of " + f.name
	switch {
	case arg == nil && p.fallback != "":
		e := c.fallback(p.fallback)
		e.at = call
		return c.coerce(e, p.kind, what)
	case arg == nil && p.omissible:
		return constant(p.kind, nil)
	case arg == nil:
		call.fail("%s lacks its argument %s", f.signature(), p.name)
	case p.kind == familyKind:
		name := arg.bareName
		if let, ok := c.scope.lets[name]; ok {
			name = let.tree.name()
			c.mentionLet(arg.at, let.source)
		}
		if family, ok := scalingFamilies()[name]; ok {
			return constant(familyKind, opaque{family})
		}
	}
	defer func(outer kind) { c.expected = outer }(c.expected)
	if !p.kind.isNumber() && p.kind != numberKind {
		c.expected = p.kind
	}
	// Where a complex argument would be refused, its powers and logarithms stay real.
	mayBeComplex := p.kind == numberKind || p.kind == complexKind || p.kind == integrandKind
	e := arg.compile(want{real: !mayBeComplex || w.real && f.body.result == numberKind})
	e.at = arg.at
	return c.coerce(e, p.kind, what)
}

// fallback compiles a default, which none of the user's names can change.
func (c *compiler) fallback(text string) expr {
	plain := newCompiler(&scope{}, &source{text: text}, c.binders[0])
	tree, err := plain.source.parse()
	if err != nil {
		panic(compileError{err})
	}
	return plain.expression(tree, want{real: true})
}

// coerce checks that e can stand for the kind k, and converts it.
func (c *compiler) coerce(e expr, k kind, what string) expr {
	switch k {
	case numberKind, complexKind:
		e.require(numberKind, what)
	case integerKind, countKind:
		if e.kind != realKind {
			e.mismatch(k, what)
		}
		return c.convert(e, k, func(a num.Arith, x num.Number) num.Number { return toInteger(a, x, k, what) })
	case functionKind, integrandKind:
		if e.kind == profileKind {
			return c.profileAsFunction(e, realKind)
		}
		e.require(functionKind, what)
		e.requireValues(k == integrandKind, what)
	case profileKind:
		if e.kind == functionKind {
			e.requireValues(false, what)
			return c.convert(e, k, func(_ num.Arith, h num.Number) num.Number {
				return opaque{asymptotics.Custom{H: unbox[num.Func](h)}}
			})
		}
		e.require(k, what)
	default:
		e.require(k, what)
	}
	return e
}

func (e expr) requireValues(mayBeComplex bool, what string) {
	if k := e.body.kind; k != realKind && (k != complexKind || !mayBeComplex) {
		e.at.fail("%s must have real values, but this gives %s", what, k.described())
	}
}

func toInteger(a num.Arith, x num.Number, k kind, what string) num.Number {
	n, err := integerValue(a, x, what)
	switch {
	case err != nil:
		return num.Fail(err)
	case k == integerKind:
		return opaque{n}
	case n.Sign() < 0:
		return num.Fail(bignum.Domainf("%s must not be negative", what))
	case !n.IsInt64() || n.Int64() > math.MaxInt32:
		return num.Fail(bignum.Domainf("%s passes its limit", what))
	}
	return opaque{int(n.Int64())}
}

func integerValue(a num.Arith, x num.Number, what string) (*big.Int, error) {
	switch x := x.(type) {
	case num.Exact:
		if n, ok := x.BigInt(); ok {
			return n, nil
		}
	case bignum.Ball:
		if x.AbsLower().Cmp(bignum.MagPow2(maxIntegerBits)) > 0 {
			return nil, bignum.Domainf("%s passes the limit of 2^%d", what, maxIntegerBits)
		}
		if n, ok := x.BigInt(); ok {
			return n, nil
		}
		if floor := bignum.Floor(x, a.Prec); !floor.IsExact() || !floor.Less(x) {
			return nil, bignum.Imprecisef("cannot tell whether %s is an integer", what)
		}
	case num.Infinity:
		return nil, bignum.Domainf("%s must be finite", what)
	default:
		return nil, bignum.Undecidedf("%s must be an integer, so it cannot vary continuously", what)
	}
	return nil, bignum.Domainf("%s must be an integer, but is %s", what, asymptotics.Describe(x))
}
