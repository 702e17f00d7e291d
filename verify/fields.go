package verify

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"specverify/verify/formula"
)

// allow refuses the keys of table that are not listed.
func (p *parser) allow(table *node, keys []string) {
	for _, n := range table.children {
		switch {
		case slices.Contains(keys, n.key), p.err != nil:
		case slices.Contains(claimKeys, n.key):
			p.fail(n, "%q belongs to the claim: move it above the first [[claim.check]]", n.key)
		default:
			p.fail(n, "unknown key %q%s", n.key, formula.Suggestion(n.key, keys))
		}
	}
}

// text reads a string, or a number as it was written.
func (p *parser) text(n *node) string {
	if n == nil {
		return ""
	}
	if n.kind != unstable.String && n.kind != unstable.Integer && n.kind != unstable.Float {
		p.fail(n, "%s takes a string in quotes, or a number", n.key)
	}
	text := strings.Join(strings.Fields(n.text), " ")
	if text == "" && !slices.Contains([]string{"statement", "source", "note", "label"}, n.key) {
		p.fail(n, "%s is empty", n.key)
	}
	return text
}

// texts reads one text or an array of them.
func (p *parser) texts(n *node) []string {
	var texts []string
	for _, item := range n.items() {
		texts = append(texts, p.text(item))
	}
	return texts
}

// values reads a range, or an array of numbers as the list that it is.
func (p *parser) values(n *node) string { return strings.Join(p.texts(n), ",") }

func (p *parser) flag(n *node) bool {
	if n != nil && n.kind != unstable.Bool {
		p.fail(n, "%s takes true or false, without quotes", n.key)
	}
	return n != nil && n.text == "true"
}

func (p *parser) choice(n *node, choices ...string) string {
	text := strings.ToLower(p.text(n))
	if !slices.Contains(choices, text) {
		p.fail(n, `%s must be "%s", not %q`, n.key, strings.Join(choices, `" or "`), text)
	}
	return text
}

// tables reads one table or an array of them.
func (p *parser) tables(n *node) []*node {
	if n != nil && len(n.items()) == 0 {
		p.fail(n, "%s is empty", n.key)
	}
	for _, item := range n.items() {
		if item.kind != unstable.Table {
			p.fail(item, "%s takes an array of tables: [{ name = value, ... }, ...]", n.key)
			return nil
		}
	}
	return n.items()
}

func (p *parser) bindings(n *node, read func(*node) string) []Binding {
	if n == nil {
		return nil
	}
	if n.kind != unstable.Table {
		p.fail(n, `%s takes a table: { name = "...", ... }`, n.key)
		return nil
	}
	var bindings []Binding
	for _, entry := range n.children {
		bindings = append(bindings, Binding{entry.key, read(entry)})
	}
	return bindings
}
