package bignum

import (
	"errors"
	"fmt"
)

// The three ways in which a computation can fail. Test for them with [errors.Is].
var (
	// ErrDomain is bad input: outside a function's domain, or past a stated limit.
	ErrDomain = errors.New("outside the domain")
	// ErrUndecided means no certified method, or no budget left: more precision will not help.
	ErrUndecided = errors.New("undecided")
	// ErrImprecise means that this precision, or this wide an input, did not suffice.
	ErrImprecise = errors.New("not enough precision")
)

// kindError is a message that belongs to one of the kinds above.
type kindError struct{ kind, message error }

func (e kindError) Error() string   { return e.message.Error() }
func (e kindError) Unwrap() []error { return []error{e.kind, e.message} }

// Domainf returns an [ErrDomain] whose message is the formatted text alone.
func Domainf(format string, args ...any) error {
	return &kindError{ErrDomain, fmt.Errorf(format, args...)}
}

// Undecidedf returns an [ErrUndecided] whose message is the formatted text alone.
func Undecidedf(format string, args ...any) error {
	return &kindError{ErrUndecided, fmt.Errorf(format, args...)}
}

// Imprecisef returns an [ErrImprecise] whose message is the formatted text alone.
func Imprecisef(format string, args ...any) error {
	return &kindError{ErrImprecise, fmt.Errorf(format, args...)}
}
