package formula

import (
	"errors"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar, from the loosest construct to the tightest.
type (
	relation struct {
		First *expression `parser:"@@"`
		Rest  []link      `parser:"@@*"`
	}
	link struct {
		Pos, EndPos lexer.Position
		Operator    string      `parser:"@('<' | '<=' | '>' | '>=')"`
		Right       *expression `parser:"@@"`
	}
	expression struct {
		Pos, EndPos lexer.Position
		Variable    string      `parser:"( @Name '->'"`
		Body        *expression `parser:"  @@"`
		First       *term       `parser:"| @@"`
		Rest        []addend    `parser:"  @@* )"`
	}
	addend struct {
		Operator string `parser:"@('+' | '-')"`
		Term     *term  `parser:"@@"`
	}
	term struct {
		First *factor      `parser:"@@"`
		Rest  []multiplier `parser:"@@*"`
	}
	multiplier struct {
		Operator string  `parser:"@('*' | '/')"`
		Factor   *factor `parser:"@@"`
	}
	factor struct {
		Pos, EndPos lexer.Position
		Signs       string      `parser:"@('-' | '+')*"`
		Base        *primary    `parser:"@@"`
		Calls       []arguments `parser:"@@*"`
		Exponent    *factor     `parser:"('^' @@)?"`
	}
	primary struct {
		Pos, EndPos lexer.Position
		Number      string      `parser:"  @Number"`
		Name        string      `parser:"| @Name"`
		Text        string      `parser:"| @Text"`
		Group       *expression `parser:"| '(' @@ ')'"`
	}
	arguments struct {
		EndPos lexer.Position
		List   []argument `parser:"'(' (@@ (',' @@)*)? ')'"`
	}
	argument struct {
		Pos   lexer.Position
		Name  string      `parser:"(@Name '=')?"`
		Value *expression `parser:"@@"`
	}
)

var parser = sync.OnceValue(func() *participle.Parser[relation] {
	return participle.MustBuild[relation](participle.Lexer(tokenKinds{}))
})

// parseRelation reads one expression, or several with comparisons between them.
func (s *source) parseRelation() (*relation, error) {
	tokens, err := s.scan()
	if err != nil {
		return nil, err
	}
	stream, err := lexer.Upgrade(&tokenStream{tokens})
	if err != nil {
		return nil, err
	}
	tree, err := parser().ParseFromLexer(stream)
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		return nil, s.unexpected(s.tokenAt(tokens, syntax.Position().Offset))
	}
	return tree, err
}

func (s *source) parse() (*expression, error) {
	tree, err := s.parseRelation()
	if err != nil {
		return nil, err
	}
	if len(tree.Rest) > 0 {
		at := tree.Rest[0]
		return nil, s.span(at.Pos, at.Right.Pos).errorf("a comparison has no value: it is for prove, and for claims")
	}
	return tree.First, nil
}

func (s *source) tokenAt(tokens []lexer.Token, offset int) span {
	for i, token := range tokens[:len(tokens)-1] {
		if token.Pos.Offset >= offset {
			return s.span(token.Pos, tokens[i+1].Pos)
		}
	}
	return span{s, len(s.text), len(s.text)}
}

func (s *source) unexpected(at span) error {
	switch text := at.text(); {
	case text == "":
		return at.errorf("the formula ends too soon")
	case text == "=":
		return at.errorf("unexpected =, which only follows the name of an argument")
	case text == ",":
		return at.errorf("unexpected comma: it separates a function's arguments, and decimals have a point")
	case strings.HasSuffix(text, ">") && len(text) > 1:
		return at.errorf("unexpected %s: a function is written x -> EXPR, with one variable", text)
	default:
		return at.errorf("unexpected %s", text)
	}
}

// name returns the name that the expression consists of, if it is just a name.
func (e *expression) name() string {
	if e.First == nil || len(e.Rest) > 0 || len(e.First.Rest) > 0 {
		return ""
	}
	if f := e.First.First; f.Signs == "" && len(f.Calls) == 0 && f.Exponent == nil {
		return f.Base.Name
	}
	return ""
}
