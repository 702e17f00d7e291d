package formula

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"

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
	for _, c := range norm.NFKC.String(name) { // also undoes the italics of a typeset formula
		switch {
		case 'α' <= c && c <= 'ω':
			out.WriteString(greek[c-'α'])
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

// superscript reads a raised exponent, such as that of 10⁻³, as the tokens of ^-3.
func superscript(text string) (tokens []lexer.Token, length int) {
	unsigned, isNegative := strings.CutPrefix(text, "⁻")
	rest := strings.TrimLeft(unsigned, "⁰¹²³⁴⁵⁶⁷⁸⁹")
	if len(rest) == len(unsigned) {
		return nil, 0
	}
	tokens = []lexer.Token{{Type: operatorToken, Value: "^"}}
	if isNegative {
		tokens = append(tokens, lexer.Token{Type: operatorToken, Value: "-"})
	}
	digits := norm.NFKC.String(unsigned[:len(unsigned)-len(rest)])
	return append(tokens, lexer.Token{Type: numberToken, Value: digits}), len(text) - len(rest)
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
		next, length := superscript(rest)
		if length == 0 {
			next = make([]lexer.Token, 1)
			next[0], length = nextToken(rest)
		}
		if length == 0 {
			_, size := utf8.DecodeRuneInString(rest)
			return nil, strayCharacter(span{s, start, start + size})
		}
		for _, token := range next {
			token.Pos.Offset = start
			if err := shape.add(token, span{s, start, start + length}); err != nil {
				return nil, err
			}
			tokens = append(tokens, token)
		}
		rest = rest[length:]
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
	case "√":
		return at.errorf("unexpected √: the square root of x is sqrt(x)")
	default:
		return at.errorf("unexpected character %q", c)
	}
}
