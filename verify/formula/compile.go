package formula

import (
	"maps"
	"slices"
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
}

// A want is what the surroundings ask of a subexpression.
type want struct {
	real            bool // powers and logarithms stay real, even in a complex formula
	complexVariable bool // a function is about to be applied to a complex number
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

// name resolves a name that is not being called: the innermost meaning wins.
func (c *compiler) name(name string, at span, w want) expr {
	if e, ok := c.userName(name, at, w); ok {
		return e
	}
	f := c.builtin(name, at, "name")
	if len(f.params) == 0 {
		return c.invoke(f, nil, at, w)
	}
	required := 0
	for _, p := range f.params {
		if p := p.describe(); p.fallback == "" && !p.omissible {
			required++
		}
	}
	if result := f.body.result; required != 1 || !result.isNumber() && result != numberKind {
		at.fail("%s needs its arguments: %s", name, f.signature())
	}
	return c.lambda("", at, w, func(w want) expr { // sin stands for x -> sin(x)
		x := c.variable(len(c.binders) - 1)
		x.at = at
		return c.invoke(f, []given{{at: at, compile: func(want) expr { return x }}}, at, w)
	})
}

func (c *compiler) builtin(name string, at span, what string) *function {
	f, ok := builtins().byName[name]
	if ok {
		c.mentionsOf(c.source).free[name] = true
		return f
	}
	if c.open[name] {
		at.fail("%s is defined in terms of itself", name)
	}
	if name == "e" {
		at.fail("unknown name e; Euler's number is exp(1)")
	}
	known := slices.Concat(c.scope.params, slices.Sorted(maps.Keys(c.scope.lets)))
	for _, b := range c.binders[1:] {
		known = append(known, b.variable)
	}
	hint := Suggestion(name, append(known, Names()...))
	switch {
	case what != "name":
	case c.expected == textKind:
		hint = "; text goes in quotes"
	case hint != "":
	case c.expected == functionKind || c.expected == integrandKind:
		hint = "; a function of it is written " + name + " -> ..."
	default:
		hint = "; give it a value with let or for"
	}
	at.fail("unknown %s %s%s", what, name, hint)
	return nil
}

func (c *compiler) userName(name string, at span, w want) (expr, bool) {
	for depth := len(c.binders) - 1; depth > 0; depth-- {
		if c.binders[depth].variable == name {
			return c.variable(depth), true
		}
	}
	if i := slices.Index(c.scope.params, name); i >= 0 {
		c.mentionsOf(c.source).free[name] = true
		l := rowLevel
		if slices.Contains(c.scope.slow, name) {
			l = slowLevel
		}
		return expr{kind: realKind, uses: only(l), trivial: true, run: func(f *frame, _ num.Arith) num.Number {
			return f.at(rowLevel).args[i]
		}}, true
	}
	if _, ok := c.scope.lets[name]; ok && !c.open[name] {
		e := c.let(name, at, w)
		c.mentionLet(at, c.scope.lets[name].source)
		return e, true
	}
	return expr{}, false
}

func (c *compiler) variable(depth int) expr {
	l := rowLevel + level(depth)
	return expr{kind: c.binders[depth].kind, uses: only(l), trivial: true, run: func(f *frame, _ num.Arith) num.Number {
		return f.at(l).x
	}}
}

// let compiles a named formula once for all its uses, outside any function around them.
func (c *compiler) let(name string, at span, w want) expr {
	e, ok := c.lets[letUse{name, w}]
	if ok {
		return e
	}
	if len(c.open) >= MaxNesting {
		at.fail("names defined by other names pass the limit of %d levels", MaxNesting)
	}
	definition := c.scope.lets[name]
	outerSource, outerBinders := c.source, c.binders
	c.source, c.binders, c.open[name] = definition.source, c.binders[:1:1], true
	e = c.expression(definition.tree, w)
	c.hoist(&e)
	c.source, c.binders = outerSource, outerBinders
	delete(c.open, name)
	c.operations += e.work
	e.work = 0
	c.lets[letUse{name, w}] = e
	return e
}

func (c *compiler) lambda(variable string, at span, w want, compileBody func(want) expr) expr {
	own := &binder{variable: variable, kind: realKind}
	if w.complexVariable {
		own.kind = complexKind
	}
	l := rowLevel + level(len(c.binders))
	if l > maxLevel {
		at.fail("functions inside functions pass the limit of %d levels", maxLevel-rowLevel)
	}
	c.binders, c.expected = append(c.binders, own), ""
	body := compileBody(want{real: w.real})
	if body.uses.level() < l {
		c.hoist(&body)
	}
	c.binders = c.binders[:len(c.binders)-1]
	run := body.run
	return expr{
		kind: functionKind, at: at, uses: body.uses &^ only(l), work: 1,
		body: &body, takesComplex: w.complexVariable, holdsFrame: true,
		run: func(outer *frame, _ num.Arith) num.Number {
			return opaque{num.Func(func(a num.Arith, x num.Number) num.Number {
				if err := outer.ctx.Err(); err != nil {
					return num.Fail(err)
				}
				a.Analytic = a.Analytic || outer.a.Analytic
				return run(&frame{ctx: outer.ctx, a: a, parent: outer, level: l, x: x, memos: own.newMemos()}, a)
			})}
		},
	}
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
