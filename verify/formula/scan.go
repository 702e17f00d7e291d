package formula

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"specverify/bignum"
)

// Limits on a formula's text.
const (
	MaxTextBytes = 1 << 20
	// MaxValues limits the numbers and names in it.
	MaxValues = 250_000
	// MaxNesting limits brackets, powers and arrows inside one another.
	MaxNesting = 1000
)

const (
	numberToken lexer.TokenType = iota + 1
	nameToken
	textToken
	operatorToken
)

// tokenKinds names the kinds of token for the grammar. The tokens come from scan.
type tokenKinds struct{}

func (tokenKinds) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Number": numberToken, "Name": nameToken, "Text": textToken}
}

func (tokenKinds) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

type tokenStream struct{ tokens []lexer.Token }

func (s *tokenStream) Next() (lexer.Token, error) {
	token := s.tokens[0]
	s.tokens = s.tokens[1:]
	return token, nil
}

// spellings pairs each way to write an operator with its meaning, longer ones first.
var spellings = [...][2]string{
	{"**", "^"}, {"->", "->"}, {"−>", "->"}, {"<=", "<="}, {">=", ">="},
	{"+", "+"}, {"-", "-"}, {"*", "*"}, {"/", "/"}, {"^", "^"}, {"(", "("}, {")", ")"}, {",", ","}, {"=", "="}, {"<", "<"}, {">", ">"},
	{"−", "-"}, {"–", "-"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∗", "*"}, {"÷", "/"}, {"≤", "<="}, {"≥", ">="}, {"→", "->"}, {"↦", "->"},
}

var greek = [...]string{
	"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu",
	"xi", "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
}

// CanonicalName spells out the Greek letters in a name, so that ν and nu are one name.
func CanonicalName(name string) string {
	var out strings.Builder
	for _, c := range name {
		switch {
		case 'α' <= c && c <= 'ω':
			out.WriteString(greek[c-'α'])
		case c == 'ϕ':
			out.WriteString("phi")
		case c == 'Γ':
			out.WriteString("gamma")
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

// IsName reports whether text can name a parameter.
func IsName(text string) bool { return text != "" && nameLength(text) == len(text) }

func nameLength(text string) int {
	for i, c := range text {
		if !unicode.IsLetter(c) && c != '_' && (i == 0 || c != '.' && (c < '0' || c > '9')) {
			return i
		}
	}
	return len(text)
}

func numberLength(text string) int {
	const digits = "0123456789"
	rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(text, digits), "."), digits)
	if len(rest) == len(text) || text[:len(text)-len(rest)] == "." {
		return 0
	}
	for _, marker := range [...]string{"e", "E", "e-", "E-", "e+", "E+", "e−"} {
		if exponent, found := strings.CutPrefix(rest, marker); found {
			if after := strings.TrimLeft(exponent, digits); len(after) < len(exponent) {
				return len(text) - len(after)
			}
		}
	}
	return len(text) - len(rest)
}

// nextToken reads the token that text starts with. Its length is 0 if there is none.
func nextToken(text string) (token lexer.Token, length int) {
	if n := numberLength(text); n > 0 {
		return lexer.Token{Type: numberToken, Value: strings.Replace(text[:n], "−", "-", 1)}, n
	}
	if n := nameLength(text); n > 0 {
		return lexer.Token{Type: nameToken, Value: CanonicalName(text[:n])}, n
	}
	if strings.HasPrefix(text, "∞") {
		return lexer.Token{Type: nameToken, Value: "inf"}, len("∞")
	}
	if text[0] == '"' || text[0] == '\'' {
		if n := strings.IndexByte(text[1:], text[0]); n >= 0 {
			return lexer.Token{Type: textToken, Value: text[:n+2]}, n + 2
		}
	}
	for _, spelling := range spellings {
		if strings.HasPrefix(text, spelling[0]) {
			return lexer.Token{Type: operatorToken, Value: spelling[1]}, len(spelling[0])
		}
	}
	return token, 0
}

// scan cuts the text into tokens, the last being its end. It finds the commonest
// mistakes itself, as it can word them better than the parser.
func (s *source) scan() ([]lexer.Token, error) {
	if len(s.text) > MaxTextBytes {
		return nil, bignum.Domainf("the formula passes the limit of %d bytes", MaxTextBytes)
	}
	var tokens []lexer.Token
	var shape shape
	for rest := s.text; ; {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		start := len(s.text) - len(rest)
		if rest == "" {
			return append(tokens, lexer.EOFToken(lexer.Position{Offset: start})), shape.end(span{s, start, start})
		}
		token, length := nextToken(rest)
		if length == 0 {
			_, size := utf8.DecodeRuneInString(rest)
			return nil, strayCharacter(span{s, start, start + size})
		}
		token.Pos.Offset = start
		if err := shape.add(token, span{s, start, start + length}); err != nil {
			return nil, err
		}
		tokens, rest = append(tokens, token), rest[length:]
	}
}

func strayCharacter(at span) error {
	switch c := at.text(); c {
	case `"`, "'":
		return at.errorf("this quote is never closed")
	case "[", "{":
		return at.errorf("unexpected %s: only round brackets are used", c)
	case "!":
		return at.errorf("unexpected !: the factorial of n is gamma(n + 1)")
	case "|":
		return at.errorf("unexpected |: the absolute value of x is abs(x)")
	case "²", "³", "⁻":
		return at.errorf("unexpected %s: a power is written x^2", c)
	default:
		return at.errorf("unexpected character %q", c)
	}
}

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
