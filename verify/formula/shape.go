package formula

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// A shape follows the brackets of a formula, and the alternation of its values and operators.
type shape struct {
	open       []bracket
	level      bracket // the innermost, or the formula itself
	previous   lexer.Token
	afterValue bool
	values     int
}

type bracket struct {
	at             span
	depth          int // of all that surrounds the bracket
	powers, arrows int // not yet ended inside it
}

func (b bracket) nesting() int { return b.depth + b.powers + b.arrows }

func (s *shape) add(token lexer.Token, at span) error {
	isValue, op := token.Type != operatorToken, token.Value
	switch {
	case s.afterValue && (isValue || op == "(" && s.previous.Type == numberToken):
		return at.errorf("an operator is missing before %s; a product is written with *", at.text())
	case !s.afterValue && !isValue && !strings.Contains("(+-", op) && (op != ")" || s.previous.Value != "("):
		return at.errorf("a value is missing before %s", at.text())
	case op == "(":
		s.open, s.level = append(s.open, s.level), bracket{at: at, depth: s.level.nesting() + 1}
	case op == ")" && len(s.open) == 0:
		return at.errorf("this bracket closes nothing")
	case op == ")":
		s.open, s.level = s.open[:len(s.open)-1], s.open[len(s.open)-1]
	case op == "^":
		s.level.powers++
	case op == "->":
		s.level.arrows++
	case s.afterValue:
		s.level.powers = 0
	}
	if s.level.nesting() > MaxNesting {
		return at.errorf("the formula passes the limit of %d levels of nesting", MaxNesting)
	}
	if isValue {
		s.values++
	}
	if s.values > MaxValues {
		return at.errorf("the formula passes the limit of %d numbers and names; a long sum is written sum(k -> ..., from, to)", MaxValues)
	}
	s.previous, s.afterValue = token, isValue || op == ")"
	return nil
}

func (s *shape) end(at span) error {
	switch {
	case s.previous.Value == "":
		return at.errorf("the formula is empty")
	case len(s.open) > 0:
		return s.level.at.errorf("this bracket is never closed")
	case !s.afterValue:
		return at.errorf("a value is missing at the end")
	}
	return nil
}
