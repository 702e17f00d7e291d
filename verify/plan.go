package verify

import (
	"cmp"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"

	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// MaxPoints limits the listed points of one check.
const MaxPoints = 100_000

// A plan is a check with its ranges read and its formulas compiled.
// The formulas' parameters are the names of grid, then those of intervals or along.
type plan struct {
	Check
	grid      table.Grid
	intervals []table.Range
	along     []*big.Rat
	route     Route
	variants  []*variant
}

// A variant is the formulas of a plan for one of its cases.
type variant struct {
	given, lets                  []Binding // the case; the case and the check's lets
	scope                        formula.Scope
	formulas                     []*formula.Formula
	relations, where             []formula.Comparison
	tolerance, sigmas, to, order *formula.Formula // nil if not given
	routeArgs                    []*formula.Formula
}

func newPlan(c Check, options Options) (*plan, error) {
	c.Digits = cmp.Or(c.Digits, options.Digits)
	if c.Digits > MaxDigits {
		return nil, c.place("digits").errorf("digits may be at most %d", MaxDigits)
	}
	p := &plan{Check: c}
	params, err := p.readRanges()
	if err != nil {
		return nil, fmt.Errorf("%v: %w", c.place("for"), err)
	}
	switch c.Kind {
	case Limit:
		if p.along, err = readAlong(c.Along); err != nil {
			return nil, fmt.Errorf("%v: %w", c.place("along"), err)
		}
		params = append(params, c.Along.Name)
	case Observe:
		if p.route, err = findRoute(c, options.Routes); err != nil {
			return nil, err
		}
	}
	cases := c.Cases
	if len(cases) == 0 {
		cases = [][]Binding{nil}
	}
	if p.grid.Len()*int64(len(cases))*int64(max(1, len(p.along))) > MaxPoints {
		return nil, c.place("for").errorf("a check may list at most %d points", MaxPoints)
	}
	for _, given := range cases {
		v, err := p.compile(params, given)
		if err != nil {
			return nil, err
		}
		p.variants = append(p.variants, v)
	}
	return p, nil
}

// readRanges sorts the ranges into listed values and intervals, and returns their names.
func (p *plan) readRanges() (params []string, err error) {
	var listed []table.Range
	for _, b := range p.For {
		r, err := table.ParseValues(b.Name, b.Text)
		if err != nil {
			return nil, err
		}
		if _, _, isInterval := r.Interval(); isInterval && p.Kind == Prove {
			p.intervals, params = append(p.intervals, r), append(params, b.Name)
		} else {
			listed = append(listed, r)
		}
	}
	p.grid, err = table.NewGrid(listed...)
	return append(p.grid.Names(), params...), err
}

func findRoute(c Check, routes []Route) (Route, error) {
	var names []string
	for _, route := range routes {
		if route.Name == c.Route {
			return route, nil
		}
		names = append(names, route.Name)
	}
	return Route{}, c.place("observe").errorf("no route is called %q%s", c.Route, formula.Suggestion(c.Route, names))
}

func (p *plan) compile(params []string, given []Binding) (*variant, error) {
	v := &variant{given: given, lets: slices.Concat(given, p.Let)}
	v.scope = formula.Scope{Params: params, Dir: filepath.Dir(p.Place.File)}
	for _, b := range v.lets {
		v.scope.Lets = append(v.scope.Lets, formula.Let{Name: b.Name, Text: b.Text})
	}
	var first error
	note := func(key string, err error) {
		if first == nil && err != nil {
			first = fmt.Errorf("%v: %s: %w", p.place(key), key, err)
		}
	}
	compile := func(key, text string) *formula.Formula {
		f, err := formula.Compile(text, v.scope)
		note(key, err)
		return f
	}
	optional := func(key, text string) *formula.Formula {
		if text == "" {
			return nil
		}
		f := compile(key, text)
		if first == nil && f.IsComplex() {
			first = p.place(key).errorf("%s must be real", key)
		}
		return f
	}
	relations := func(key string, texts []string) (all []formula.Comparison) {
		for _, text := range texts {
			comparisons, err := formula.CompileRelation(text, v.scope)
			note(key, err)
			all = append(all, comparisons...)
		}
		return all
	}

	v.where = relations("where", p.Where)
	switch p.Kind {
	case Prove:
		v.relations = relations("prove", p.Formulas)
	case Observe:
		v.formulas = []*formula.Formula{compile("theory", p.Formulas[0])}
		v.tolerance, v.sigmas = optional("tolerance", p.Tolerance), optional("sigmas", cmp.Or(p.Sigmas, defaultSigmas))
		for _, name := range p.route.Params {
			if !slices.Contains(params, name) && !slices.ContainsFunc(v.lets, func(b Binding) bool { return b.Name == name }) {
				return nil, p.place("observe").errorf("the route %s needs a value for %s, under for or cases", p.Route, name)
			}
			v.routeArgs = append(v.routeArgs, optional("observe", name))
		}
	case Limit:
		v.formulas = []*formula.Formula{compile("limit", p.Formulas[0])}
		v.to = compile("to", cmp.Or(p.To, "0"))
		v.order = cmp.Or(optional("order", p.Order), optional("bound", p.Bound))
	default:
		for _, text := range p.Formulas {
			v.formulas = append(v.formulas, compile(string(p.Kind), text))
		}
		v.tolerance = optional("tolerance", p.Tolerance)
	}
	return v, first
}

// points returns the number of listed points.
func (p *plan) points() int { return len(p.variants) * int(p.grid.Len()) }

// A site is one listed point of a plan.
type site struct {
	*plan
	*variant
	listed []Binding
	args   []num.Number
}

func (p *plan) site(i int) site {
	perCase := int(p.grid.Len())
	s := site{plan: p, variant: p.variants[i/perCase]}
	names := p.grid.Names()
	for k, x := range p.grid.At(int64(i % perCase)) {
		s = s.with(names[k], x.Rat())
	}
	return s
}

// with gives the next parameter a value.
func (s site) with(name string, x *big.Rat) site {
	s.listed = append(slices.Clip(s.listed), Binding{name, table.FormatValue(x)})
	s.args = append(slices.Clip(s.args), num.FromRat(x))
	return s
}

func (s site) at() []Binding { return slices.Concat(s.given, s.listed) }

// command returns the arguments of a subcommand that sees the site's names.
func (s site) command(name string, formulas []string, ranges []Binding, flags ...string) Command {
	command := append(Command{name}, formulas...)
	for _, b := range ranges {
		command = append(command, "--for", b.Name+"="+b.Text)
	}
	for _, b := range slices.Concat(s.listed, s.lets) {
		command = append(command, "--let", b.Name+"="+b.Text)
	}
	return append(command, flags...)
}
