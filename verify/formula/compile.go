package formula

import (
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

// MaxOperations limits the work of one pass through a formula, which functions
// that call one another can make far greater than its length.
const MaxOperations = 10_000_000

// An expr is a compiled subexpression.
type expr struct {
	kind kind
	run  code
	at   span
	uses levelSet
	work int // operations in one run

	body         *expr // of a function
	takesComplex bool  // a function whose variable was compiled as complex
	holdsFrame   bool  // the value keeps a frame, and so cannot outlive one evaluation
	trivial      bool  // nothing is gained by remembering the value
	nonNegative  bool
	literal      *num.Exact // if it is a literal, perhaps with a sign
	overPi       *expr      // if it is written as π times something: that
	variable     *binder    // of a function written with one, which may not be what its want asked for
}

// A want is what the surroundings ask of a subexpression.
type want struct {
	real            bool  // powers and logarithms stay real, even in a complex formula
	complexVariable bool  // a function is about to be applied to a complex number
	piVariable      bool  // the variable of a function is to stand for π times its argument
	origin          *expr // or for this plus its argument
}

// A compiler turns one formula into code. It stops at the first error, by a panic that compile recovers.
type compiler struct {
	scope    *scope
	source   *source
	binders  []*binder // the root, then the functions around the current place
	lets     map[letUse]expr
	open     map[string]bool // the lets being compiled
	complex  bool            // powers and logarithms are principal
	expected kind            // of the argument being compiled, for hints
	traits
}

// traits is what compiling finds out about a formula as a whole.
type traits struct {
	sawComplex  bool
	cost        cost // of the costliest function
	operations  int
	literalBits float64 // of the longest literal
	kinks       []code  // for each, what is >= 0 on its first branch
	mentions    map[*source]mentions
}

type letUse struct {
	name string
	want want
}

func newCompiler(s *scope, text *source, root *binder) *compiler {
	return &compiler{
		scope: s, source: text, binders: []*binder{root}, lets: map[letUse]expr{}, open: map[string]bool{},
		traits: traits{cost: cheap, mentions: map[*source]mentions{}},
	}
}

type compileError struct{ error }

func (s span) fail(format string, args ...any) { panic(compileError{s.errorf(format, args...)}) }

func (c *compiler) expression(e *expression, w want) expr {
	if e.Body != nil {
		return c.lambda(e.Variable, c.source.span(e.Pos, e.EndPos), w, func(w want) expr { return c.expression(e.Body, w) })
	}
	sum := c.term(e.First, w)
	for _, next := range e.Rest {
		sum = c.binary(next.Operator, sum, c.term(next.Term, w), w)
	}
	return sum
}

func (c *compiler) term(t *term, w want) expr {
	product := c.factor(t.First, w)
	for _, next := range t.Rest {
		product = c.binary(next.Operator, product, c.factor(next.Factor, w), w)
	}
	return product
}

func (c *compiler) factor(f *factor, w want) expr {
	e := c.calls(f.Base, f.Calls, w)
	if f.Exponent != nil {
		e = c.binary("^", e, c.factor(f.Exponent, w), w)
	}
	if f.Signs != "" {
		e.require(numberKind, "what follows a sign")
	}
	if strings.Count(f.Signs, "-")%2 == 1 {
		e = c.negate(e)
	}
	e.at = c.source.span(f.Pos, f.EndPos)
	return e
}

func (c *compiler) primary(p *primary, w want) (e expr) {
	at := c.source.span(p.Pos, p.EndPos)
	switch {
	case p.Group != nil:
		e = c.expression(p.Group, w)
	case p.Name != "":
		e = c.name(p.Name, at, w)
	case p.Text != "":
		e = constant(textKind, opaque{p.Text[1 : len(p.Text)-1]})
	default:
		e = c.literal(p.Number, at)
	}
	e.at = at
	return e
}

func constant(k kind, value num.Number) expr {
	return expr{kind: k, trivial: true, run: func(*frame, num.Arith) num.Number { return value }}
}

func (c *compiler) literal(text string, at span) expr {
	value, err := num.Parse(text, num.At(64))
	if err != nil {
		at.fail("%v", err)
	}
	c.literalBits = max(c.literalBits, lengthInBits(value), float64(4*len(text)))
	e := constant(realKind, value)
	if exact, ok := value.(num.Exact); ok {
		e.literal = &exact
	} else {
		e.trivial = false
		e.run = func(_ *frame, a num.Arith) num.Number {
			value, _ := num.Parse(text, a) // it parsed above
			return value
		}
	}
	e.nonNegative = true
	return e
}

// combine starts the expr of an operation, and hoists each operand that changes less often than it.
func (c *compiler) combine(k kind, at span, operands ...*expr) expr {
	e := expr{kind: k, at: at, work: 1}
	for _, x := range operands {
		e.uses |= x.uses
		e.work += x.work
		if x.body != nil {
			e.work += x.body.work
		}
		e.holdsFrame = e.holdsFrame || x.holdsFrame && !k.isNumber()
	}
	if e.work > MaxOperations {
		at.fail("the formula passes the limit of %d operations", MaxOperations)
	}
	for _, x := range operands {
		if l := x.uses.level(); l < e.uses.level() && (l == constantLevel || e.uses.level() > rowLevel) {
			c.hoist(x)
		}
	}
	return e
}

// require fails unless e is of the kind k; numberKind stands for real or complex.
func (e expr) require(k kind, what string) {
	if e.kind != k && (k != numberKind || !e.kind.isNumber()) {
		e.mismatch(k, what)
	}
}

func (e expr) mismatch(k kind, what string) {
	e.at.fail("%s must be %s%s, but this is %s", what, k.described(), k.hint(), e.kind.described())
}

// lengthInBits measures how much precision it may take to tell x from its neighbours 0 and 1.
func lengthInBits(x num.Number) float64 {
	switch x := x.(type) {
	case num.Exact:
		return float64(x.BitLen())
	case bignum.Ball:
		if !x.ContainsZero() {
			return max(x.Log2(), -x.Log2())
		}
	}
	return 0
}
