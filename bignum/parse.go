package bignum

import (
	"math/big"
	"strconv"
	"strings"
)

// maxDecimalExponent keeps a parsed number inside the range of [MaxExponent].
const maxDecimalExponent = 1e17

// Parse returns a ball that contains the decimal number in text, such as
// "-1.25e-400". It is exact if the number fits in prec bits. Other text gives an
// [ErrDomain].
func Parse(text string, prec uint) (Ball, error) {
	mantissa, exponent, scaled := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits, ok := new(big.Int).SetString(whole+fraction, 10)
	power := new(big.Int)
	if ok && scaled {
		_, ok = power.SetString(exponent, 10)
	}
	if !ok || strings.ContainsAny(fraction, "+-") {
		return Indeterminate(), Domainf("%s is not a decimal number", strconv.Quote(text))
	}
	if power.CmpAbs(big.NewInt(maxDecimalExponent)) > 0 {
		return Indeterminate(), Domainf("the exponent of %s is beyond the limit of ±1e17", text)
	}
	work := max(prec, uint(digits.BitLen())) + 8
	return scaleByTen(FromBigInt(digits), power.Int64()-int64(len(fraction)), work).Round(prec), nil
}

// scaleByTen returns x·10^k. It is exact if both x and the result fit in prec bits.
func scaleByTen(x Ball, k int64, prec uint) Ball {
	if k < 0 {
		return Quo(x.Scale(k), PowInt(Int(5), -k, prec), prec)
	}
	return Mul(x.Scale(k), PowInt(Int(5), k, prec), prec)
}
