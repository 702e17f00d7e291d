package table

import (
	"regexp"
	"strings"
	"sync"
)

// IsNumber reports whether cell is a plain decimal number, such as -12, .5 or 1.5e-3.
func IsNumber(cell string) bool {
	rest, whole := cutDigits(cutSign(cell))
	rest, fraction := cutDigits(strings.TrimPrefix(rest, "."))
	if !whole && !fraction {
		return false
	}
	if rest == "" {
		return true
	}
	after, exponent := cutDigits(cutSign(rest[1:]))
	return (rest[0] == 'e' || rest[0] == 'E') && exponent && after == ""
}

func cutSign(text string) string {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

func cutDigits(text string) (rest string, found bool) {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return text[n:], n > 0
}

// IsMissing reports whether cell is empty or one of the usual marks of a missing value.
func IsMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-":
		return true
	}
	return false
}

// foreignSyntax matches a number as other programs write it: a sign, digits with
// any marks, Mathematica's precision, and an exponent after E, D (Fortran and
// PARI, perhaps after a space) or *^ (Mathematica).
var foreignSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^([-+]?)([.,]?\\d(?:[\\d.,'’ \u00a0\u202f]*\\d)?\\.?)(?:``?[\\d.]*)?(?:(?: ?[eEdD]|\\*\\^|[*×]10\\^)([-+]?\\d+))?$")
})

var groupedSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^[1-9]\\d{0,2}([.,'’ \u00a0\u202f]\\d{3})+$")
})

// A spelling is a number in any accepted notation, taken apart.
type spelling struct {
	plain     string // in the notation of IsNumber, with mark read as the decimal mark
	mark      byte   // '.' or ',', or 0 if there is none
	ambiguous bool   // as in 1,234: the mark could also separate thousands
}

func parseSpelling(cell string) (s spelling, ok bool) {
	parts := foreignSyntax().FindStringSubmatch(strings.ReplaceAll(cell, "−", "-"))
	if parts == nil {
		return s, false
	}
	whole, fraction := parts[2], ""
	if at := strings.LastIndexAny(whole, ".,"); at >= 0 && strings.IndexByte(whole, whole[at]) == at {
		s.mark = whole[at]
		s.ambiguous = len(whole) <= len("123,456") && parts[3] == "" && groupedSyntax().MatchString(whole)
		whole, fraction = whole[:at], "."+whole[at+1:]
	}
	if groupedSyntax().MatchString(whole) {
		whole = strings.Map(keepDigit, whole)
	}
	s.plain = parts[1] + whole + fraction
	if parts[3] != "" {
		s.plain += "e" + parts[3]
	}
	return s, IsNumber(s.plain)
}

func keepDigit(c rune) rune {
	if '0' <= c && c <= '9' {
		return c
	}
	return -1
}

// looksNumeric reports whether cell is a number in any notation, or a fraction.
func looksNumeric(cell string) bool {
	top, bottom, isFraction := strings.Cut(cell, "/")
	if IsNumber(top) && (!isFraction || IsNumber(bottom)) {
		return true
	}
	_, ok := parseSpelling(cell)
	return ok
}
