package verify

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/table"
)

const (
	fewestDigits = 6  // shown of a number
	shownDigits  = 12 // computed of one that is only compared
	bitsPerDigit = math.Ln10 / math.Ln2
)

// refine evaluates formulas at rising precision for as long as one of them, or judge,
// gives bignum.ErrImprecise. The values that judge gets are finite.
func (s site) refine(ctx context.Context, digits int, formulas []*formula.Formula, judge func(a num.Arith, values []num.Number) error) error {
	ladder := bignum.LadderFor(digits)
	for i, f := range formulas {
		if own := f.Ladder(digits, s.args); i == 0 || own.Ceiling < ladder.Ceiling { // the costliest sets it
			ladder = own
		}
	}
	return ladder.Climb(ctx, func(prec uint) error {
		a, values := num.At(prec), make([]num.Number, len(formulas))
		for i, f := range formulas {
			var err error
			if values[i], err = f.Eval(ctx, a, s.args); err != nil {
				return formula.Brief(err)
			}
			if !values[i].IsFinite() {
				return bignum.Imprecisef("cannot bound %v", f)
			}
		}
		return judge(a, values)
	})
}

// show returns the values of formulas, each with the command that prints the same text.
func (s site) show(formulas []*formula.Formula, values []num.Number, digits int) []Value {
	shown := make([]Value, len(formulas))
	for i, f := range formulas {
		text, proven := decimal(values[i], f.IsComplex(), digits)
		flags := []string{"--digits", strconv.Itoa(proven)}
		if fraction, ok := values[i].(num.Exact); ok && s.Kind == Exact {
			text, flags = fraction.String(), []string{"--exact"}
		}
		shown[i] = Value{Formula: f.String(), Text: text, Command: s.command("eval", []string{f.String()}, nil, flags...)}
	}
	return shown
}

// compact writes an exact value, a round million or more with an exponent.
func compact(x *big.Rat) string {
	text := table.FormatValue(x)
	if head := strings.TrimRight(text, "0"); x.IsInt() && len(text)-len(head) >= 6 {
		return head + "e" + strconv.Itoa(len(text)-len(head))
	}
	return text
}

// brief writes x with at most that many digits.
func brief(x num.Number, digits int) string {
	text, _ := decimal(x, num.IsComplex(x), digits)
	return text
}

// decimal writes x as eval does, with as many of the digits as are certainly rounded to
// nearest. A part without one such digit is written as a bound on its size.
func decimal(x num.Number, isComplex bool, digits int) (text string, proven int) {
	if fraction, ok := x.(num.Exact); ok {
		return formula.Value{Real: bignum.RatDecimal(fraction.Rat(), digits), IsComplex: isComplex}.String(), digits
	}
	z := num.At(trendPrec).Complex(x)
	if z.ContainsZero() && !z.IsZero() {
		return "0 +/- " + z.AbsUpper().String(), digits
	}
	part := func(b bignum.Ball, digits int) (bignum.Decimal, bool) {
		if b.ContainsZero() {
			return bignum.Decimal{}, b.AbsUpper().Cmp(z.AbsLower().Scale(-int64(bignum.DigitsToBits(digits)))) <= 0
		}
		d := b.Decimal(digits)
		return d, d.Rounding == bignum.Nearest
	}
	for proven = digits; proven > 0; proven = min(proven-1, 1+int(float64(z.AccurateBits())/bitsPerDigit)) {
		re, reOK := part(z.Re, proven)
		im, imOK := part(z.Im, proven)
		if reOK && imOK {
			return formula.Value{Real: re, Imag: im, IsComplex: isComplex}.String(), proven
		}
	}
	return "0 +/- " + z.AbsUpper().String(), digits
}

// contrast formats two numbers with the digits that tell them apart, or else adds their difference.
func contrast(format string, x, y num.Number) string {
	if digits := digitsToTell(x, y); digits <= 2*shownDigits {
		return fmt.Sprintf(format, brief(x, digits), brief(y, digits))
	}
	return fmt.Sprintf(format, brief(x, fewestDigits), brief(y, fewestDigits)) + ", by a difference of " + brief(difference(x, y), 2)
}

// digitsToTell returns how many digits show that two numbers differ, and by how much.
func digitsToTell(x, y num.Number) int {
	const most = 1000
	a := num.At(trendPrec)
	shared := a.Complex(x).AbsUpper().Log2() - a.Complex(difference(x, y)).AbsUpper().Log2()
	if !(shared > 0) || math.IsInf(shared, 0) {
		return fewestDigits
	}
	return max(fewestDigits, int(min(shared/bitsPerDigit, most))+3)
}

// difference returns x - y to the full accuracy of whichever is a ball.
func difference(x, y num.Number) num.Number {
	a := num.At(trendPrec)
	bits := 0
	for _, side := range []num.Number{x, y} {
		if z := a.Complex(side); !num.Radius(side).IsZero() {
			bits = max(bits, z.AccurateBits())
		}
	}
	return a.More(uint(bits)).Sub(x, y)
}
