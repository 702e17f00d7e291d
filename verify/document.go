package verify

import (
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"specverify/verify/table"
)

// A node is a TOML value. Unlike a decoded map it keeps what claim files need:
// lines, the order of keys, and numbers as they were written.
type node struct {
	kind     unstable.Kind // Table, Array or a scalar's kind
	key      string        // its own, or that of its array
	line     int
	text     string // of a scalar
	children []*node
	byKey    map[string]*node // of a table
}

func (n *node) child(key string) *node { return n.byKey[key] }

// add appends an entry to a table.
func (n *node) add(entry *node) {
	if n.byKey == nil {
		n.byKey = map[string]*node{}
	}
	n.children, n.byKey[entry.key] = append(n.children, entry), entry
}

// items returns the elements of an array, or else the value alone, if there is one.
func (n *node) items() []*node {
	if n == nil {
		return nil
	}
	if n.kind == unstable.Array {
		return n.children
	}
	return []*node{n}
}

// document builds the tree of a TOML text.
type document struct {
	parser   unstable.Parser
	newlines []int // their offsets
}

// parseDocument returns the root table of a TOML text.
func parseDocument(file string, text []byte) (*node, error) {
	var d document
	for offset, b := range text {
		if b == '\n' {
			d.newlines = append(d.newlines, offset)
		}
	}
	// The decoder finds what the parser leaves to it, such as a key given twice.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		return nil, syntaxError(file, text, err)
	}
	root := &node{kind: unstable.Table, line: 1}
	current := root
	for d.parser.Reset(text); d.parser.NextExpression(); {
		switch e := d.parser.Expression(); e.Kind {
		case unstable.Table:
			current = d.descend(root, e)
		case unstable.ArrayTable:
			array := d.descend(root, e)
			current = &node{kind: unstable.Table, key: array.key, line: d.line(e.Child())}
			array.kind, array.children = unstable.Array, append(array.children, current)
		default:
			d.fill(d.descend(current, e), e.Value())
		}
	}
	return root, d.parser.Error()
}

// syntaxError quotes the line at fault, which shows an invisible character for what it is.
func syntaxError(file string, text []byte, err error) error {
	place, message := Place{File: file}, strings.TrimPrefix(err.Error(), "toml: ")
	if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
		place.Line, _ = decoding.Position()
		if lines := strings.Split(string(text), "\n"); place.Line >= 1 && place.Line <= len(lines) {
			message += "\n  in " + table.Quote(strings.TrimSpace(lines[place.Line-1]))
		}
	}
	return place.errorf("not valid TOML: %s\n  Formulas, ranges and huge numbers go in straight quotes.", message)
}

func (d *document) line(key *unstable.Node) int {
	before, _ := slices.BinarySearch(d.newlines, int(key.Raw.Offset))
	return before + 1
}

// descend follows the dotted key of an expression, making the tables that are missing.
func (d *document) descend(from *node, expression *unstable.Node) *node {
	for keys := expression.Key(); keys.Next(); {
		if from.kind == unstable.Array {
			from = from.children[len(from.children)-1]
		}
		key := string(keys.Node().Data)
		next := from.child(key)
		if next == nil {
			next = &node{kind: unstable.Table, key: key, line: d.line(keys.Node())}
			from.add(next)
		}
		from = next
	}
	return from
}

func (d *document) fill(n *node, value *unstable.Node) {
	n.kind, n.text = value.Kind, string(value.Data)
	switch value.Kind {
	case unstable.InlineTable:
		n.kind = unstable.Table
		for pairs := value.Children(); pairs.Next(); {
			d.fill(d.descend(n, pairs.Node()), pairs.Node().Value())
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			item := &node{key: n.key, line: n.line}
			if items.Node().Raw.Length > 0 {
				item.line = d.line(items.Node())
			}
			d.fill(item, items.Node())
			n.children = append(n.children, item)
		}
	case unstable.Integer:
		if i, ok := new(big.Int).SetString(n.text, 0); ok { // 1_000, 0xff
			n.text = i.String()
		}
	case unstable.Float:
		n.text = strings.TrimPrefix(strings.ReplaceAll(n.text, "_", ""), "+")
	}
}
