// Package formula is the language of specverify: it parses a formula, checks its
// types, and evaluates it on any [num.Number] or to any number of proven digits.
//
// One registry describes every function. The compiler, its messages and
// [Reference] all read it, and each area of mathematics has a file in it.
//
// Errors are of type [*Error] where they have a place in the text, and wrap
// [bignum.ErrDomain], [bignum.ErrImprecise] or [bignum.ErrUndecided].
package formula

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/table"
)

// A Scope gives the names that a formula may use beside those of the language, which they hide.
type Scope struct {
	// Params are real numbers, given at each evaluation.
	Params []string
	// Slow lists the Params that keep each value over many evaluations.
	// Work that depends only on them may be shared between those.
	Slow []string
	// Lets may use the Params and one another, in any order.
	Lets []Let
	// Dir is where file(...) looks first.
	Dir string
}

// A Let names a formula of any type.
type Let struct{ Name, Text string }

// ParseLet reads NAME=FORMULA.
func ParseLet(text string) (Let, error) {
	name, definition, found := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !found || !IsName(name) {
		return Let{}, bignum.Domainf("%s is not of the form name=FORMULA", table.Quote(text))
	}
	return Let{name, strings.TrimSpace(definition)}, nil
}

// A scope is a Scope with canonical names and parsed lets.
type scope struct {
	params, slow []string
	lets         map[string]definition
	files        *files
}

type definition struct {
	source *source
	tree   *expression
}

func (s Scope) parse() (*scope, error) {
	parsed := &scope{lets: map[string]definition{}, files: &files{dir: s.Dir}}
	declare := func(name string) (string, error) {
		if !IsName(name) {
			return "", bignum.Domainf("%s is not a name: use letters, then also digits and _", table.Quote(name))
		}
		name = CanonicalName(name)
		if _, isLet := parsed.lets[name]; isLet || slices.Contains(parsed.params, name) {
			return "", bignum.Domainf("%s is defined twice", name)
		}
		return name, nil
	}
	for _, param := range s.Params {
		name, err := declare(param)
		if err != nil {
			return nil, err
		}
		if parsed.params = append(parsed.params, name); slices.Contains(s.Slow, param) {
			parsed.slow = append(parsed.slow, name)
		}
	}
	for _, let := range s.Lets {
		name, err := declare(let.Name)
		if err != nil {
			return nil, err
		}
		d := definition{source: &source{text: let.Text, let: let.Name}}
		if d.tree, err = d.source.parse(); err != nil {
			return nil, err
		}
		parsed.lets[name] = d
	}
	return parsed, nil
}

// A program is compiled code of any type.
type program struct {
	expr
	traits
	root   *binder
	params []string
	branch branch
}

// compile makes a program of kind k. If the text turns out to be complex, it is compiled again as such.
func compile(s *scope, text *source, tree *expression, k kind) (p program, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			failure, ok := problem.(compileError)
			if !ok {
				panic(problem)
			}
			err = failure.error
		}
	}()
	for _, isComplex := range []bool{false, true} {
		p = program{root: &binder{}, params: s.params}
		c := newCompiler(s, text, p.root)
		c.complex = isComplex
		p.expr = c.coerce(c.expression(tree, want{real: k != numberKind}), k, "the formula")
		if p.uses == 0 && len(p.params) > 0 {
			c.hoist(&p.expr)
		}
		p.traits = c.traits
		if p.operations += p.work; !c.sawComplex {
			break
		}
	}
	return p, nil
}

func compileText(text string, s Scope, k kind) (program, error) {
	parsed, err := s.parse()
	if err != nil {
		return program{}, err
	}
	src := &source{text: text}
	tree, err := src.parse()
	if err != nil {
		return program{}, err
	}
	return compile(parsed, src, tree, k)
}

func (p *program) eval(ctx context.Context, a num.Arith, args []num.Number, m mode) (num.Number, error) {
	if len(args) != len(p.params) {
		return nil, bignum.Domainf("the formula has %d parameters, but got %d values", len(p.params), len(args))
	}
	root := p.root.rootFrame(ctx, a, args, m)
	root.branch = p.branch
	x := p.run(root, a)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if _, isInf := x.(num.Infinity); isInf {
		return nil, p.at.errorf("inf is not a number: it can only be an end of an integral or a sum")
	}
	return num.Result(x)
}

// String returns the formula as it was written.
func (p *program) String() string { return p.at.text() }

// A Formula is a compiled formula whose value is a number. It is safe for concurrent use.
type Formula struct{ program }

// Compile parses a formula and checks its types.
func Compile(text string, s Scope) (*Formula, error) {
	p, err := compileText(text, s, numberKind)
	if err != nil {
		return nil, err
	}
	return &Formula{p}, nil
}

// IsComplex reports whether the formula's type is complex. A value of it may still be a real Number.
func (f *Formula) IsComplex() bool { return f.kind == complexKind }

// Eval encloses the formula's value at one precision. The args, one for each of the
// scope's Params, may be wide balls or Structures. The result may be indeterminate.
func (f *Formula) Eval(ctx context.Context, a num.Arith, args []num.Number) (num.Number, error) {
	return f.eval(ctx, a, args, enclosing)
}

// A Comparison states that Left < Right if it is Strict, and otherwise that Left <= Right.
type Comparison struct {
	Left, Right *Formula
	Strict      bool
}

// CompileRelation compiles a chain such as 0 < x <= 1 into one Comparison for each of its links.
func CompileRelation(text string, s Scope) ([]Comparison, error) {
	parsed, err := s.parse()
	if err != nil {
		return nil, err
	}
	src := &source{text: text}
	tree, err := src.parseRelation()
	if err != nil {
		return nil, err
	}
	if len(tree.Rest) == 0 {
		return nil, span{src, 0, len(text)}.errorf("a relation needs one of <, <=, > and >=")
	}
	previous, err := compile(parsed, src, tree.First, realKind)
	if err != nil {
		return nil, err
	}
	var chain []Comparison
	for _, link := range tree.Rest {
		next, err := compile(parsed, src, link.Right, realKind)
		if err != nil {
			return nil, err
		}
		c := Comparison{&Formula{previous}, &Formula{next}, !strings.HasSuffix(link.Operator, "=")}
		if link.Operator[0] == '>' {
			c.Left, c.Right = c.Right, c.Left
		}
		chain, previous = append(chain, c), next
	}
	return chain, nil
}

// An Object is a compiled formula whose value is not a number. It is safe for concurrent use.
type Object[T any] struct{ program }

// CompileAs compiles a formula whose value is an [asymptotics.Profile], an
// [asymptotics.Kernel], a [SpectrumChoice] or a [num.Func].
func CompileAs[T any](text string, s Scope) (*Object[T], error) {
	var k kind
	switch any((*T)(nil)).(type) {
	case *asymptotics.Profile:
		k = profileKind
	case *asymptotics.Kernel:
		k = kind(kernelType)
	case *SpectrumChoice:
		k = kind(spectrumType)
	case *num.Func:
		k = functionKind
	default:
		return nil, bignum.Domainf("no formula has a value of type %v", reflect.TypeFor[T]())
	}
	p, err := compileText(text, s, k)
	if err != nil {
		return nil, err
	}
	return &Object[T]{p}, nil
}

// Eval returns the value, with its parameters enclosed at one precision.
// A function, or a profile made of one, can be used for as long as ctx lasts.
func (o *Object[T]) Eval(ctx context.Context, a num.Arith, args []num.Number) (T, error) {
	x, err := o.eval(ctx, a, args, enclosing)
	return unbox[T](x), err
}
