package formula

import (
	"fmt"
	"slices"
	"strings"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// A given is an argument as the user wrote it. How it compiles depends on the param that it meets.
type given struct {
	label    string // of label=VALUE
	bareName string // if the value is just a name
	at       span
	compile  func(want) expr
}

// calls compiles a primary with the lists of arguments that follow it.
func (c *compiler) calls(base *primary, lists []arguments, w want) expr {
	if len(lists) == 0 {
		return c.primary(base, w)
	}
	last := lists[len(lists)-1]
	at := c.source.span(base.Pos, last.EndPos)
	if len(lists) > MaxNesting {
		at.fail("the formula passes the limit of %d levels of nesting", MaxNesting)
	}
	args := make([]given, len(last.List))
	for i, arg := range last.List {
		args[i] = given{arg.Name, arg.Value.name(), c.source.span(arg.Pos, arg.Value.EndPos), func(w want) expr {
			return c.expression(arg.Value, w)
		}}
	}
	if f := c.calledBuiltin(base, w); f != nil && len(lists) == 1 && (len(f.params) > 0 || len(args) == 0) {
		return c.invoke(f, args, at, w)
	}
	if len(args) != 1 || args[0].label != "" {
		c.calls(base, lists[:len(lists)-1], w).requireCallable()
		at.fail("a function or a profile is applied to one value, as in krr(0.1)(x)")
	}
	x := args[0].compile(w)
	x.require(numberKind, "the argument")
	w.complexVariable = x.kind == complexKind
	return c.apply(c.calls(base, lists[:len(lists)-1], w), x, at)
}

// calledBuiltin returns the function that base names when it is called. A
// number does not hide it, so that beta(beta, 1) means what it seems to.
func (c *compiler) calledBuiltin(base *primary, w want) *function {
	if base.Name == "" {
		return nil
	}
	at := c.source.span(base.Pos, base.EndPos)
	if e, ok := c.userName(base.Name, at, want{real: w.real}); ok {
		if e.kind.isNumber() {
			return builtins().byName[base.Name]
		}
		return nil
	}
	return c.builtin(base.Name, at, "function")
}

func (e expr) requireCallable() {
	if e.kind.isNumber() {
		e.at.fail("this is a number, not a function; a product is written with *")
	}
	if e.kind != profileKind {
		e.require(functionKind, "what is applied")
	}
}

// apply compiles f(x) for a function or a profile f.
func (c *compiler) apply(f, x expr, at span) expr {
	f.requireCallable()
	if f.kind == profileKind {
		f = c.profileAsFunction(f, x.kind)
	}
	if x.kind == complexKind && !f.takesComplex {
		x.mismatch(realKind, "the argument")
	}
	e := c.combine(f.body.kind, at, &f, &x)
	e.body, e.nonNegative = f.body.body, f.body.nonNegative
	function, argument, isNumber := f.run, x.run, e.kind.isNumber()
	e.run = func(f *frame, a num.Arith) num.Number {
		g, x := function(f, a), argument(f, a)
		switch {
		case num.Err(g) != nil:
			return g
		case num.Err(x) != nil:
			return x
		case isUnbounded(x) && isNumber:
			return x
		case isUnbounded(x):
			return at.mark(f, num.Fail(bignum.Imprecisef("the argument may be undefined")))
		}
		return at.mark(f, unbox[num.Func](g)(a, x))
	}
	return e
}

// convert returns e with each of its values passed through change.
func (c *compiler) convert(e expr, k kind, change func(a num.Arith, x num.Number) num.Number) expr {
	run, at := e.run, e.at
	e.kind, e.trivial, e.overPi = k, false, nil
	e.run = func(f *frame, a num.Arith) num.Number {
		x := run(f, a)
		if num.Err(x) != nil {
			return x
		}
		return at.mark(f, change(a, x))
	}
	return e
}

func (c *compiler) profileAsFunction(e expr, variable kind) expr {
	e = c.convert(e, functionKind, func(_ num.Arith, x num.Number) num.Number {
		profile := unbox[asymptotics.Profile](x)
		return opaque{num.Func(func(a num.Arith, lambda num.Number) num.Number {
			h, _ := profile.At(a, lambda)
			return h
		})}
	})
	e.body, e.takesComplex = &expr{kind: variable, work: 1}, true
	return e
}

// A site is one place where a formula calls a function of the registry.
type site struct {
	names  []string // of the params
	levels []level  // of the arguments
	level  level
	files  *files
	setUps setUps
}

// invoke compiles a call of a function of the registry.
func (c *compiler) invoke(f *function, args []given, at span, w want) expr {
	if f.folds && len(args) > 2 {
		fold := func(part []given) given {
			if len(part) == 1 {
				return part[0]
			}
			return given{at: at, compile: func(w want) expr { return c.invoke(f, part, at, w) }}
		}
		args = []given{fold(args[:len(args)/2]), fold(args[len(args)/2:])}
	}
	if c.cost = min(c.cost, f.cost); f.cost == looping && len(c.binders) > 1 {
		c.cost = costly
	}
	c.sawComplex = c.sawComplex || f.body.result == complexKind
	s := &site{files: c.scope.files}
	for _, p := range f.params {
		s.names = append(s.names, p.describe().name)
	}
	values := make([]expr, len(f.params))
	operands := make([]*expr, len(values))
	anyComplex := false
	matched := match(f, s.names, args)
	for i, arg := range matched {
		values[i] = c.argument(f, f.params[i].describe(), arg, at, w)
		operands[i], s.levels = &values[i], append(s.levels, values[i].uses.level())
		anyComplex = anyComplex || values[i].kind == complexKind || values[i].body != nil && values[i].body.kind == complexKind
	}
	if f.principal && c.mayLeaveReals(values[0], w) {
		values[0], anyComplex = c.convert(values[0], complexKind, principal), true
	}
	k := f.body.result
	if k == numberKind {
		if k = realKind; anyComplex {
			k = complexKind
		}
	}
	e := c.combine(k, at, operands...)
	e.nonNegative, s.level = f.nonNegative, e.uses.level()
	if unary := f.body.onReal; unary != nil {
		if anyComplex {
			unary = f.body.onComplex
		}
		argument := values[0].run
		e.run = func(frame *frame, a num.Arith) num.Number {
			x := argument(frame, a)
			if frame.mode == symbolic && anyComplex {
				return num.Indeterminate() // re and im would take an atom for real
			}
			if frame.mode == symbolic {
				return expandedElementary(a, f, unary, x)
			}
			return at.mark(frame, unary(a, x))
		}
		if f.halfTurns != nil && values[0].overPi != nil && e.uses.level() > rowLevel {
			e.inHalfTurns(f, *values[0].overPi)
		}
	} else {
		e.run = func(frame *frame, a num.Arith) num.Number { return at.mark(frame, s.call(f, values, frame, a)) }
	}
	switch f.name {
	case "pi":
		e.overPi = new(c.literal("1", at))
		e.overPi.at = at
	case "abs", "min", "max":
		c.noteKink(&e, f, values)
	case "integral":
		c.retryOverPi(&e, f, matched, values, w)
		c.retryFromEnds(&e, matched[0], values, w)
	}
	return e
}

func (s *site) call(f *function, values []expr, frame *frame, a num.Arith) num.Number {
	c := &call{ctx: frame.ctx, a: a, site: s, symbolic: frame.mode == symbolic}
	c.args = slices.Grow(c.room[:0], len(values))[:len(values)]
	for i := range values {
		x := values[i].run(frame, a)
		if num.Err(x) != nil {
			return x
		}
		if _, isInf := x.(num.Infinity); isInf && !f.params[i].describe().mayBeInf {
			return num.Fail(values[i].at.errorf("%s: %s must be finite", f.name, s.names[i]))
		}
		if isUnbounded(x) { // it may be undefined, even if the function would not look at it
			return num.Fail(values[i].at.locate(bignum.Imprecisef("%s: %s may be undefined", f.name, s.names[i])))
		}
		if c.symbolic && values[i].body != nil { // it would be called on enclosures
			return num.Fail(bignum.Imprecisef("%s has no exact form", f.name))
		}
		c.args[i] = x
	}
	if err := c.ctx.Err(); err != nil {
		return num.Fail(err)
	}
	if k := f.body.result; c.symbolic && (k.isNumber() || k == numberKind) {
		return expandedSpecial(a, f, func() num.Number { return f.result(c) }, c.args...)
	}
	x := f.result(c)
	if err := num.Err(x); err != nil {
		// A message such as "nu must be > 1" marks its subject.
		subject, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), f.name+": "), " ")
		if i := slices.Index(s.names, subject); i >= 0 && c.args[i] != nil {
			return num.Fail(values[i].at.locate(err))
		}
	}
	return x
}

// result runs the body, and puts the function's name on an error.
func (f *function) result(c *call) num.Number {
	value, err := f.body.eval(c)
	if err == nil {
		err = num.Err(value)
	}
	if err == nil {
		return value
	}
	if !strings.HasPrefix(err.Error(), f.name) {
		err = fmt.Errorf("%s: %w", f.name, err)
	}
	return num.Fail(err)
}

// match returns the argument given for each param, or nil.
func match(f *function, names []string, args []given) []*given {
	matched := make([]*given, len(names))
	for i := range args {
		arg, place := &args[i], i
		switch {
		case arg.label != "":
			if place = slices.Index(names, arg.label); place < 0 {
				arg.at.fail("%s has no argument %s%s", f.signature(), arg.label, Suggestion(arg.label, names))
			}
		case i >= len(names):
			arg.at.fail("too many arguments for %s", f.signature())
		case i > 0 && args[i-1].label != "":
			arg.at.fail("after a named argument the others need names too: %s", f.signature())
		}
		if matched[place] != nil {
			arg.at.fail("the argument %s is given twice", names[place])
		}
		matched[place] = arg
	}
	return matched
}
