package golden

import (
	"context"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/table"
)

// significantDigits counts the digits of a number from its first that is not 0.
func significantDigits(number string) int {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	mantissa = strings.TrimLeft(mantissa, "+-0.")
	return len(mantissa) - strings.Count(mantissa, ".")
}

// lastUnit writes one unit of the last digit of a number: 0.01e5 for 1.25e5.
func lastUnit(number string) string {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(number), "e")
	unit := "1"
	if _, fraction, _ := strings.Cut(mantissa, "."); fraction != "" {
		unit = "0." + strings.Repeat("0", len(fraction)-1) + "1"
	}
	if hasExponent {
		unit += "e" + exponent
	}
	return unit
}

// readCell returns the number in a cell and how far the truth may be from it. A fraction must be exact.
func readCell(a num.Arith, cell string) (value, allowed num.Number, err error) {
	if !table.IsNumber(cell) {
		q, err := table.ParseValue(cell)
		if err != nil {
			return nil, nil, bignum.Domainf("%s is not a number", table.Quote(cell))
		}
		return num.FromRat(q), num.Exact{}, nil
	}
	if value, err = num.Parse(cell, a); err == nil {
		allowed, err = num.Parse(lastUnit(cell), a)
	}
	return value, allowed, err
}

// isRight decides whether the cell is within one unit of its last digit of the value of f.
func isRight(ctx context.Context, f *formula.Formula, args []num.Number, cell string) (right bool, err error) {
	digits := significantDigits(cell)
	if digits > bignum.MaxDigits {
		return false, bignum.Domainf("the cell passes the limit of %d digits", bignum.MaxDigits)
	}
	err = f.Refine(ctx, max(1, digits), args, func(a num.Arith, truth num.Number) error {
		value, allowed, err := readCell(a, cell)
		if err != nil {
			return err
		}
		order, certain := a.Compare(a.Abs(a.Sub(truth, value)), allowed)
		if right = order <= 0; !certain {
			return bignum.Imprecisef("cannot tell whether %s is within one unit of its last digit", cell)
		}
		return nil
	})
	return right, err
}
