package bignum

import (
	"context"
	"errors"
)

// MaxDigits is the largest number of digits that [Certify] accepts.
const MaxDigits = 1_000_000

// A Ladder is the range of working precisions, in bits, that a computation may try.
type Ladder struct{ Start, Ceiling uint }

// LadderFor returns the usual ladder for a number of digits. Lower its Ceiling
// for a costly computation, and raise it for a cheap one.
func LadderFor(digits int) Ladder {
	start := DigitsToBits(digits) + 14
	return Ladder{Start: start, Ceiling: 4*start + 8192}
}

// shortfall is an [ErrImprecise] that knows about how many bits were missing.
type shortfall struct {
	error
	bits int
}

func (s shortfall) Unwrap() error { return s.error }

// ShortBy returns an [ErrImprecise] which tells [Ladder.Climb] that about this
// many more bits should do. A count that is not positive means unknown.
func ShortBy(bits int, format string, args ...any) error {
	return shortfall{Imprecisef(format, args...), bits}
}

// Climb is the precision loop. It calls try at rising precisions for as long as
// it returns an [ErrImprecise], and returns its first other result. Failure at the
// ceiling is an [ErrUndecided] with the last reason.
//
// The precision doubles, unless the error comes from [ShortBy] and such hints have
// been paying off. The steps depend on nothing but what try returns.
func (l Ladder) Climb(ctx context.Context, try func(prec uint) error) error {
	const maxHints = 3
	prec, hints := max(l.Start, 2), 0
	for {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		err := try(prec)
		if !errors.Is(err, ErrImprecise) {
			return err
		}
		if prec >= l.Ceiling {
			return Undecidedf("%v, even at %d bits of working precision", err, prec)
		}
		step := max(prec, 64)
		if short, ok := errors.AsType[shortfall](err); ok && short.bits > 0 {
			hinted := uint(short.bits+short.bits/8) + 32
			if hints++; hints <= maxHints || hinted > step {
				step = hinted
			}
		}
		prec = min(prec+step, l.Ceiling)
	}
}

// A Certified is a value with proven digits.
type Certified struct {
	Re, Im    Decimal
	Enclosure Complex // from the last attempt that gave one
	Prec      uint    // of that attempt
}

// Certify raises the precision until f, which encloses one value, gives this many
// significant digits of each part. For a real value leave Im at 0.
//
// Digits are rounded to nearest, or to within a unit if the enclosure keeps
// straddling a tie. A part that cannot be told from zero beside the other is
// given as zero. If the whole value cannot be told from zero, the error is an
// [ErrUndecided] and the result, for which [Certified.NearZero] holds, still has its radii.
func (l Ladder) Certify(ctx context.Context, digits int, f func(prec uint) (Complex, error)) (Certified, error) {
	result := Certified{Enclosure: indeterminateComplex()}
	if digits < 1 || digits > MaxDigits {
		return result, Domainf("the number of digits must be between 1 and %d, not %d", MaxDigits, digits)
	}
	ties := 0
	err := l.Climb(ctx, func(prec uint) error {
		z, err := f(prec)
		switch {
		case err != nil:
			return err
		case !z.IsFinite():
			return Imprecisef("no finite enclosure: the value may be undefined, or beyond the exponent range")
		}
		result.Re, result.Im, result.Enclosure, result.Prec = z.Re.Decimal(digits), z.Im.Decimal(digits), z, prec
		if result.Re.Rounding == Nearest && result.Im.Rounding == Nearest {
			return nil
		}
		if z.ContainsZero() && !z.IsZero() {
			return Imprecisef("the value cannot be told from zero")
		}
		return l.judge(&result, digits, &ties)
	})
	return result, err
}

// judge returns nil if both parts are good enough, and otherwise what is missing.
func (l Ladder) judge(c *Certified, digits int, ties *int) error {
	const maxTies = 2
	need := int(DigitsToBits(digits))
	last := c.Prec >= l.Ceiling
	missing, vanishing := 0, false
	for i, part := range []Ball{c.Enclosure.Re, c.Enclosure.Im} {
		switch rounding := []Rounding{c.Re.Rounding, c.Im.Rounding}[i]; {
		case rounding == Nearest:
		case part.ContainsZero():
			negligible := part.AbsUpper().Cmp(c.Enclosure.AbsLower().Scale(-int64(need))) < 0
			vanishing = !negligible || !last && c.Prec < 2*l.Start+512
		case rounding == Uncertain:
			missing = max(missing, need-part.AccurateBits(), 1)
		case !last && *ties < maxTies:
			missing = max(missing, 1+*ties*need)
			*ties++
		}
	}
	switch {
	case vanishing:
		return Imprecisef("one part of the value cannot be told from zero")
	case missing > 0:
		return ShortBy(missing, "fewer than %d digits are certain", digits)
	}
	return nil
}

// NearZero reports whether the value was enclosed, but could not be told from zero.
func (c Certified) NearZero() bool {
	return c.Enclosure.IsFinite() && c.Enclosure.ContainsZero() && !c.Enclosure.IsZero()
}
