package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/participle/v2/lexer"

	"specverify/bignum"
)

// An Error is a failure at a known place in a formula.
type Error struct {
	Err        error
	Text       string // the formula
	Let        string // the name that Text defines, if any
	Start, End int    // the place, as offsets in bytes
}

func (e *Error) Unwrap() error { return e.Err }

// reason gives the cause and the place in one line.
func (e *Error) reason() string {
	place := fmt.Sprintf("column %d", len([]rune(e.Text[:e.Start]))+1)
	if e.Let != "" {
		place += " of " + e.Let
	}
	return fmt.Sprintf("%v (%s)", e.Err, place)
}

// Error gives the reason, then the formula with the place marked under it.
func (e *Error) Error() string {
	const margin, longest = 40, 100
	before, marked, after := visible(e.Text[:e.Start]), visible(e.Text[e.Start:e.End]), visible(e.Text[e.End:])
	if len(before)+len(marked)+len(after) > longest {
		if len(before) > margin {
			before = append([]rune("..."), before[len(before)-margin:]...)
		}
		if len(marked) > margin {
			marked, after = marked[:margin], []rune("...")
		} else if len(after) > margin {
			after = append(after[:margin], []rune("...")...)
		}
	}
	return fmt.Sprintf("%s\n  %s\n  %s%s", e.reason(), string(slices.Concat(before, marked, after)),
		strings.Repeat(" ", len(before)), strings.Repeat("^", max(1, len(marked))))
}

// Brief returns err with a message of one line, which does not show the formula.
func Brief(err error) error {
	if err == nil {
		return nil
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	return &reworded{err, line}
}

type reworded struct {
	cause   error
	message string
}

func (r *reworded) Unwrap() error { return r.cause }
func (r *reworded) Error() string { return r.message }

func visible(text string) []rune {
	return []rune(strings.Map(func(c rune) rune {
		if !unicode.IsGraphic(c) {
			return ' '
		}
		return c
	}, text))
}

// A source is the text of a formula or of a let.
type source struct{ text, let string }

// A span is a part of a source.
type span struct {
	source     *source
	start, end int
}

func (s *source) span(from, to lexer.Position) span { return span{s, from.Offset, to.Offset} }

func (s span) through(last span) span { return span{s.source, s.start, last.end} }

func (s span) text() string {
	return strings.TrimRightFunc(s.source.text[s.start:s.end], unicode.IsSpace)
}

func (s span) errorf(format string, args ...any) error {
	return s.locate(bignum.Domainf(format, args...))
}

// locate places err here, unless it has a place already. What was said around
// such an error, as by an integral about its integrand, joins its cause.
func (s span) locate(err error) error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return &Error{Err: err, Text: s.source.text, Let: s.source.let, Start: s.start, End: s.start + len(s.text())}
	}
	if errors.Is(inner, err) {
		return err
	}
	outer := *inner
	outer.Err = &reworded{err, strings.Replace(err.Error(), inner.Error(), inner.Err.Error(), 1)}
	return &outer
}

// Suggestion returns "; did you mean NAME?" for the candidate nearest to a
// misspelt name, or "" if none is near.
func Suggestion(name string, candidates []string) string {
	const longest = 100
	if len(name) > longest {
		return ""
	}
	lower := strings.ToLower(name)
	nearest, least := "", min(max(2, len(name)/3), max(0, len(name)-1))+1
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(lower, strings.ToLower(candidate))
		if strings.HasSuffix(candidate, "."+lower) || distance == 2 && sameLetters(lower, candidate) {
			distance = 1
		}
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return "; did you mean " + nearest + "?"
}

func sameLetters(x, y string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]rune(x))), slices.Sorted(slices.Values([]rune(y))))
}
