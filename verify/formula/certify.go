package formula

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"specverify/bignum"
	"specverify/bignum/num"
)

// DefaultDigits is how many significant digits are given when none are asked for.
const DefaultDigits = 30

// ErrNearZero is the [bignum.ErrUndecided] of a value that cannot be told from zero.
var ErrNearZero = bignum.Undecidedf("the value cannot be told from zero")

// A Value is a number with proven digits.
type Value struct {
	Real, Imag bignum.Decimal
	IsComplex  bool
	Exact      *num.Exact // nil unless the value is known as a fraction
}

// String writes the value so that the language reads it back, or as
// "0 +/- RADIUS" if it cannot be told from zero.
func (v Value) String() string {
	if radius := v.Real.Radius.AddUp(v.Imag.Radius); v.Real.Digits == "" && v.Imag.Digits == "" && !radius.IsZero() {
		return "0 +/- " + radius.String()
	}
	if !v.IsComplex {
		return v.Real.String()
	}
	sign, size := " + ", v.Imag
	if size.Negative {
		sign, size.Negative = " - ", false
	}
	return v.Real.String() + sign + size.String() + "*i"
}

// Ladder returns the precisions worth trying for some digits of the value at args.
// Its ceiling depends only on how costly the formula's functions are, on how many
// operations it has, and on how long its numbers are, never on the clock.
func (f *Formula) Ladder(digits int, args []num.Number) bignum.Ladder {
	const shortFormula = 64 // operations
	ladder := bignum.LadderFor(digits)
	room := [...]struct{ always, forLongNumbers uint }{
		costly:   {384, 1 << 12},
		looping:  {1280, 1 << 12},
		moderate: {1 << 12, 1 << 15},
		cheap:    {1 << 16, 1 << 21},
	}[f.cost]
	extra := room.always
	if long := f.longestNumber(args); long <= float64(room.forLongNumbers) { // or else it is out of reach anyway
		extra += min(uint(3*long), room.forLongNumbers)
	}
	for n := f.operations; n > shortFormula && extra > 2*384; n /= 4 { // time grows like the square of the precision
		extra /= 2
	}
	ladder.Ceiling = 2*ladder.Start + extra
	return ladder
}

// longestNumber measures the literals and the args, in bits.
func (f *Formula) longestNumber(args []num.Number) float64 {
	longest := f.literalBits
	for _, x := range args {
		longest = max(longest, lengthInBits(x))
	}
	return longest
}

// Refine evaluates the formula at rising precisions, starting from what the digits
// need, for as long as it or accept gives a [bignum.ErrImprecise]. The x is finite.
func (f *Formula) Refine(ctx context.Context, digits int, args []num.Number, accept func(a num.Arith, x num.Number) error) error {
	e := evaluation{f: f, args: args}
	return e.placed(f.Ladder(digits, args).Climb(ctx, func(prec uint) error {
		x, err := e.at(ctx, prec)
		if err != nil {
			return err
		}
		return accept(num.At(prec), x)
	}))
}

// Certify returns the value at args with that many significant digits, rounded as
// by [bignum.Ladder.Certify]. With [ErrNearZero] the Value still holds the radii.
func (f *Formula) Certify(ctx context.Context, digits int, args []num.Number) (Value, error) {
	ladder := f.Ladder(digits, args)
	value, err := f.certify(ctx, ladder, digits, args)
	if isLost := func(d bignum.Decimal) bool { return d.Digits == "" && !d.Radius.IsZero() }; err == nil && (isLost(value.Real) || isLost(value.Imag)) {
		// A long number can make one part far smaller than the other, as in log(1 + 1e-300*i).
		const shortNumber = 128
		if long := f.longestNumber(args); long > shortNumber {
			ladder.Start = uint(min(float64(ladder.Start)+2*long, float64(ladder.Ceiling)))
			return f.certify(ctx, ladder, digits, args)
		}
	}
	return value, err
}

const askForMore = "ask for more digits, which raises that ceiling"

var errExact = errors.New("the value is a fraction")

func (f *Formula) certify(ctx context.Context, ladder bignum.Ladder, digits int, args []num.Number) (Value, error) {
	e := evaluation{f: f, args: args}
	value := Value{IsComplex: f.IsComplex()}
	result, err := ladder.Certify(ctx, digits, func(prec uint) (bignum.Complex, error) {
		x, err := e.at(ctx, prec)
		if err != nil {
			return bignum.Complex{}, err
		}
		if q, ok := x.(num.Exact); ok {
			value.Exact = new(num.Exact) // new(q) would put q on the heap for every value
			*value.Exact = q
			return bignum.Complex{}, errExact
		}
		return num.At(prec).Complex(x), nil
	})
	value.Real, value.Imag = result.Re, result.Im
	switch {
	case value.Exact != nil:
		value.Real, value.Imag = bignum.RatDecimal(value.Exact.Rat(), digits), bignum.Decimal{}
	case err == nil:
		if result.Enclosure.IsReal() {
			value.Exact = asFraction(result.Enclosure.Re)
		}
	case result.NearZero() && result.Enclosure.AbsUpper().Cmp(bignum.MagPow2(-bignum.MaxExponent/4)) < 0:
		return value, fmt.Errorf("%w: it is near or below the limit on exponents", ErrNearZero)
	case result.NearZero() && result.Prec >= ladder.Ceiling:
		return value, fmt.Errorf("%w at %d bits of working precision; if it is not 0, %s", ErrNearZero, result.Prec, askForMore)
	default:
		return Value{}, e.placed(err)
	}
	return value, nil
}

// Fraction returns the value at args as a fraction. Since longer fractions stay
// exact at higher precisions, it climbs as far as it would for the digits.
func (f *Formula) Fraction(ctx context.Context, digits int, args []num.Number) (fraction num.Exact, err error) {
	unknown := false
	err = f.Refine(ctx, digits, args, func(_ num.Arith, x num.Number) error {
		q := asFraction(x)
		if unknown = q == nil; unknown {
			return bignum.ErrImprecise
		}
		fraction = *q
		return nil
	})
	if unknown && ctx.Err() == nil {
		err = bignum.Undecidedf("the value is not known as a fraction")
	}
	return fraction, err
}

// asFraction returns nil unless x is a fraction, or a real ball of radius 0 and of printable size.
func asFraction(x num.Number) *num.Exact {
	q, ok := x.(num.Exact)
	if ball := num.At(64).Ball(x); !ok && ball.IsExact() && lengthInBits(ball) < maxIntegerBits {
		var r *big.Rat
		if r, ok = ball.Rat(); ok {
			q = num.FromRat(r)
		}
	}
	if !ok {
		return nil
	}
	return new(q)
}

// An evaluation keeps the place of the latest failure apart, while the precision loop words its own.
type evaluation struct {
	f     *Formula
	args  []num.Number
	place *Error
}

func (e *evaluation) at(ctx context.Context, prec uint) (num.Number, error) {
	x, err := e.f.eval(ctx, num.At(prec), e.args, strict)
	if e.place = nil; err == nil && !x.IsFinite() {
		err = bignum.Imprecisef("cannot bound the value")
	} else if place, ok := errors.AsType[*Error](err); ok {
		e.place, err = place, place.Err
	}
	return x, err
}

func (e *evaluation) placed(err error) error {
	if err == nil || e.place == nil {
		return err
	}
	place := *e.place
	if errors.Is(place.Err, bignum.ErrImprecise) {
		err = fmt.Errorf("%w; %s", err, askForMore)
	}
	place.Err = err
	return &place
}
