package verify

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size in bytes of the largest claim file that Parse reads.
const MaxFileSize = 1 << 20

var (
	claimKeys  = []string{"id", "statement", "source", "note", "expect", "assumes", "check"}
	domainKeys = []string{"for", "cases", "let", "where", "label", "digits", "thorough", "quick", "evidence"}
	kinds      = []Kind{Equal, Exact, Prove, Limit, Observe}
	// kindKeys lists the keys that make sense only with some kinds.
	kindKeys = map[Kind][]string{
		Equal:   {"tolerance"},
		Limit:   {"along", "to", "order", "bound"},
		Observe: {"theory", "tolerance", "sigmas"},
	}
	validID = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)
)

func checkKeys() []string {
	keys := slices.Clone(domainKeys)
	for _, kind := range kinds {
		keys = append(append(keys, string(kind)), kindKeys[kind]...)
	}
	return keys
}

// Parse reads a claim file, which error messages call file. Paths in its formulas are
// relative to that file's folder. It checks the structure; [Run] checks ranges and formulas.
func Parse(file string, r io.Reader) ([]Claim, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, MaxFileSize+1))
	if err != nil {
		return nil, Place{File: file}.errorf("%v", err)
	}
	if len(text) > MaxFileSize {
		return nil, Place{File: file}.errorf("a claim file may have at most %d bytes", MaxFileSize)
	}
	root, err := parseDocument(file, text)
	if err != nil {
		return nil, err
	}
	p := parser{file: file}
	claims := p.claims(root)
	if p.err != nil {
		return nil, p.err
	}
	return claims, nil
}

// A parser turns nodes into claims, and keeps its first error. A nil node is a key left out.
type parser struct {
	file string
	err  error
}

func (p *parser) fail(n *node, format string, args ...any) {
	if p.err == nil {
		p.err = Place{p.file, n.line}.errorf(format, args...)
	}
}

func (p *parser) claims(root *node) []Claim {
	for _, n := range root.children {
		if slices.Contains(claimKeys, n.key) || slices.Contains(checkKeys(), n.key) {
			p.fail(n, "%q stands outside any claim: start each with a line [[claim]]", n.key)
		}
	}
	p.allow(root, []string{"claim"})
	var claims []Claim
	places := map[string]Place{}
	for _, table := range p.tables(root.child("claim")) {
		claim := p.claim(table)
		if earlier, taken := places[claim.ID]; taken && p.err == nil {
			p.err = duplicate(claim, earlier)
		}
		claims, places[claim.ID] = append(claims, claim), claim.Place
	}
	if len(claims) == 0 {
		p.fail(root, "no claims: start each with a line [[claim]]")
	}
	return claims
}

func (p *parser) claim(table *node) Claim {
	p.allow(table, append(checkKeys(), claimKeys...))
	claim := Claim{
		ID:        p.text(table.child("id")),
		Statement: p.text(table.child("statement")),
		Source:    p.text(table.child("source")),
		Note:      p.text(table.child("note")),
		Expect:    Holds,
		Assumes:   p.texts(table.child("assumes")),
		Place:     Place{p.file, table.line},
	}
	if id := table.child("id"); id == nil {
		p.fail(table, "this claim has no id")
	} else if !validID.MatchString(claim.ID) || strings.HasSuffix(claim.ID, ".toml") {
		p.fail(id, "id %q: use letters, digits, '.', '-' and '_', and do not end in .toml", claim.ID)
	}
	if expect := table.child("expect"); expect != nil {
		claim.Expect = Verdict(p.choice(expect, string(Holds), string(Fails)))
	}
	own := p.tables(table.child("check"))
	if len(own) == 0 {
		own = []*node{table}
	}
	for _, check := range own {
		if check != table {
			p.allow(check, checkKeys())
		}
		claim.Checks = append(claim.Checks, p.check(check, inherit(check, table)))
	}
	if !slices.ContainsFunc(claim.Checks, func(c Check) bool { return !c.Quick }) {
		p.fail(table, "every check of %s is quick, so a full run would check nothing", claim.ID)
	}
	return claim
}

// inherit returns the keys of own with those of parent that it lacks, parent's first.
func inherit(own, parent *node) *node {
	merged := &node{kind: unstable.Table, key: own.key, line: own.line}
	for _, n := range parent.children {
		switch override := own.child(n.key); {
		case override == nil:
		case (n.key == "for" || n.key == "let") && n.kind == unstable.Table && override.kind == unstable.Table:
			n = inherit(override, n)
		default:
			n = override
		}
		merged.add(n)
	}
	for _, n := range own.children {
		if parent.child(n.key) == nil {
			merged.add(n)
		}
	}
	return merged
}

// check reads a check from its own keys and from all, which adds the inherited ones.
func (p *parser) check(own, all *node) Check {
	c := Check{
		Kind:      p.kind(own, all),
		Label:     p.text(all.child("label")),
		For:       p.bindings(all.child("for"), p.values),
		Let:       p.bindings(all.child("let"), p.text),
		Where:     p.texts(all.child("where")),
		Tolerance: p.text(all.child("tolerance")),
		Thorough:  p.flag(all.child("thorough")),
		Quick:     p.flag(all.child("quick")),
		Place:     Place{p.file, own.line},
		lines:     map[string]int{},
	}
	for _, n := range all.children {
		c.lines[n.key] = n.line
	}
	for _, table := range p.tables(all.child("cases")) {
		c.Cases = append(c.Cases, p.bindings(table, p.text))
	}
	if n := all.child("evidence"); n != nil {
		c.PointsOnly = p.choice(n, Points.String()) != ""
	}
	if n := all.child("digits"); n != nil {
		var err error
		if c.Digits, err = strconv.Atoi(p.text(n)); err != nil || c.Digits < 1 {
			p.fail(n, "digits must be a positive whole number")
		}
	}
	if c.Thorough && c.Quick {
		p.fail(all.child("quick"), "a check cannot be both thorough and quick")
	}
	if p.err == nil {
		p.readKind(&c, all)
	}
	return c
}

func (p *parser) kind(own, all *node) Kind {
	given := slices.DeleteFunc(slices.Clone(kinds), func(k Kind) bool { return all.child(string(k)) == nil })
	if len(given) == 0 {
		p.fail(own, "nothing to check: give one of equal, exact, prove, limit or observe")
		return ""
	}
	kind := given[0]
	if len(given) > 1 {
		p.fail(all.child(string(given[1])), "both %s and %s: put each in a [[claim.check]] of its own", kind, given[1])
	}
	for _, other := range kinds {
		for _, key := range kindKeys[other] {
			if n := own.child(key); n != nil && !slices.Contains(kindKeys[kind], key) {
				p.fail(n, "%s goes with %s, not with %s", key, other, kind)
			}
		}
	}
	return kind
}

func (p *parser) readKind(c *Check, all *node) {
	head := all.child(string(c.Kind))
	needed := func(key, example string) *node {
		if all.child(key) == nil {
			p.fail(head, "%s needs %s = %s", c.Kind, key, example)
		}
		return all.child(key)
	}
	switch c.Kind {
	case Equal, Exact:
		if c.Formulas = p.texts(head); len(c.Formulas) < 2 {
			p.fail(head, `%s needs two sides: %[1]s = ["LEFT", "RIGHT"]`, c.Kind)
		}
	case Prove:
		if c.Formulas = p.texts(head); len(c.Formulas) == 0 {
			p.fail(head, "prove needs a relation")
		}
	case Limit:
		c.Formulas = []string{p.text(head)}
		c.To, c.Order, c.Bound = p.text(all.child("to")), p.text(all.child("order")), p.text(all.child("bound"))
		if along := p.bindings(needed("along", `{ n = "1e2..1e20:x1e3" }`), p.values); len(along) == 1 {
			c.Along = along[0]
		} else if p.err == nil {
			p.fail(all.child("along"), "along takes one variable; the others go under for")
		}
		if c.Order != "" && c.Bound != "" {
			p.fail(all.child("bound"), "give order or bound, not both")
		}
	case Observe:
		c.Route, c.Sigmas = p.text(head), p.text(all.child("sigmas"))
		c.Formulas = []string{p.text(needed("theory", `"FORMULA"`))}
	}
}
