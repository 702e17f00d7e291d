package formula

import (
	"maps"
	"slices"

	"specverify/bignum/num"
)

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
		x := c.variable(len(c.binders)-1, at)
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
			return c.variable(depth, at), true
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

func (c *compiler) variable(depth int, at span) expr {
	l := rowLevel + level(depth)
	x := expr{kind: c.binders[depth].kind, at: at, uses: only(l), trivial: true, run: func(f *frame, _ num.Arith) num.Number {
		return f.at(l).x
	}}
	if c.binders[depth].timesPi {
		return c.binary("*", c.pi(at), x, want{})
	}
	if origin := c.binders[depth].origin; origin != nil {
		return c.operation("+", *origin, x, want{})
	}
	return x
}

// let compiles a named formula once for all its uses, outside any function around them.
func (c *compiler) let(name string, at span, w want) expr {
	if w.origin != nil && w.origin.uses.level() > rowLevel {
		w.origin = nil // its variables are out of sight here
	}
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
	own := &binder{variable: variable, kind: realKind, timesPi: w.piVariable, origin: w.origin}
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
		body: &body, takesComplex: w.complexVariable, variable: own, holdsFrame: true,
		run: func(outer *frame, _ num.Arith) num.Number {
			return opaque{num.Func(func(a num.Arith, x num.Number) num.Number {
				if err := outer.ctx.Err(); err != nil {
					return num.Fail(err)
				}
				a.Analytic = a.Analytic || outer.a.Analytic
				inner := &frame{ctx: outer.ctx, a: a, parent: outer, level: l, x: x, memos: own.newMemos()}
				if outer.mode == symbolic {
					inner.mode = symbolic
				}
				return run(inner, a)
			})}
		},
	}
}
