// Package table holds what surrounds a table of numbers: ranges of parameters
// and their grids, a CSV reader that accepts what other programs save, writers
// for four formats, and an ordered parallel map. It computes no formula.
package table

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
)

// MaxValueDigits limits the numerator and the denominator of a parameter's value.
const MaxValueDigits = 100_000

// ParseValue reads an exact number: 12, -0.25, 1e-6, 2^10 or 3/2.
func ParseValue(text string) (*big.Rat, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	x, err := parsePower(top, text)
	if err != nil || !isFraction {
		return x, err
	}
	y, err := parsePower(bottom, text)
	if err != nil {
		return nil, err
	}
	if y.Sign() == 0 {
		return nil, bignum.Domainf("%s divides by zero", Quote(text))
	}
	return x.Quo(x, y), nil
}

// parsePower reads a decimal with an optional integer power. Errors name whole.
func parsePower(text, whole string) (*big.Rat, error) {
	base, powerText, isPower := strings.Cut(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"), "^")
	if rest, hasDigits := cutDigits(cutSign(powerText)); !IsNumber(base) || isPower && (!hasDigits || rest != "") {
		return nil, bignum.Domainf("%s is not an exact number such as 12, 0.25, 1e-6, 2^10 or 3/2", Quote(whole))
	}
	digits, exponentText, _ := strings.Cut(strings.ToLower(cutSign(base)), "e")
	exponent, power := integerOr(exponentText, 0), integerOr(powerText, 1)
	if (float64(len(digits))+math.Abs(float64(exponent)))*max(1, math.Abs(float64(power))) > MaxValueDigits {
		return nil, bignum.Domainf("%s passes the limit of %d digits for an exact value", Quote(whole), MaxValueDigits)
	}
	x, _ := new(big.Rat).SetString(cutSign(base))
	if power < 0 && x.Sign() == 0 {
		return nil, bignum.Domainf("%s divides by zero", Quote(whole))
	}
	if power != 1 {
		x = powRat(x, power)
	}
	if base[0] == '-' {
		x.Neg(x)
	}
	return x, nil
}

// integerOr reads a string of digits, saturating, or gives fallback for none.
func integerOr(digits string, fallback int64) int64 {
	if digits == "" {
		return fallback
	}
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

func powRat(x *big.Rat, n int64) *big.Rat {
	power := new(big.Int).Abs(big.NewInt(n))
	top, bottom := new(big.Int).Exp(x.Num(), power, nil), new(big.Int).Exp(x.Denom(), power, nil)
	if n < 0 {
		top, bottom = bottom, top
	}
	return new(big.Rat).SetFrac(top, bottom)
}

// FormatValue writes x exactly, so that [ParseValue] reads it back: as a decimal
// if it has one, with an exponent in place of many zeros, and otherwise as p/q.
func FormatValue(x *big.Rat) string {
	const mostLeadingZeros, mostTrailingZeros = 5, 15
	if x.IsInt() {
		text := x.Num().String()
		if short := strings.TrimRight(text, "0"); len(text)-len(short) > mostTrailingZeros {
			return scientific(x.Sign(), strings.TrimPrefix(short, "-"), len(strings.TrimPrefix(text, "-"))-1)
		}
		return text
	}
	places, isDecimal := x.FloatPrec()
	if !isDecimal {
		return x.String()
	}
	text := x.FloatString(places)
	if digits := strings.TrimLeft(text, "-0."); places-len(digits) > mostLeadingZeros {
		return scientific(x.Sign(), digits, len(digits)-places-1)
	}
	return text
}

// FormatExact is [FormatValue] for a num.Exact.
func FormatExact(x num.Exact) string {
	// Decimals of at most 15 digits are float64's shortest forms, and small integers divide with correct rounding.
	const scale = 1_000_000_000
	if p, q, small := x.Fraction(); small && scale%q == 0 {
		if f := float64(p) / float64(q); 1e-5 <= math.Abs(f) && math.Abs(f) < 1e6 {
			return strconv.FormatFloat(f, 'f', -1, 64)
		}
	}
	return FormatValue(x.Rat())
}

func scientific(sign int, digits string, exponent int) string {
	text := strings.TrimSuffix(digits[:1]+"."+digits[1:], ".") + "e" + strconv.Itoa(exponent)
	if sign < 0 {
		return "-" + text
	}
	return text
}

// Quote quotes a user's text for a message, shortened if it is long.
func Quote(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return strconv.Quote(text)
}
