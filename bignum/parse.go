package bignum

import (
	"math/big"
	"strconv"
	"strings"
	"sync"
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

// powersOfFive holds the exact powers that printing mostly needs.
var powersOfFive = sync.OnceValue(func() *[256]Ball {
	powers := &[256]Ball{one}
	for k := 1; k < len(powers); k++ {
		powers[k] = MulInt(powers[k-1], 5, 3*uint(k))
	}
	return powers
})

// powerOfTen returns 10^k, which is exact if it fits in prec bits.
func powerOfTen(k uint64, prec uint) Ball {
	if powers := powersOfFive(); k < uint64(len(powers)) {
		return powers[k].Scale(int64(k))
	}
	return PowInt(Int(5), int64(k), prec).Scale(int64(k))
}

// scaleByTen returns x·10^k. It is exact if both x and the result fit in prec bits.
func scaleByTen(x Ball, k int64, prec uint) Ball {
	const longest = 1 << 57 // so that the power is in range
	switch {
	case absInt(k) > longest:
		return scaleByTen(scaleByTen(x, k/2, prec), k-k/2, prec)
	case k < 0:
		return Quo(x, powerOfTen(absInt(k), prec), prec)
	}
	return Mul(x, powerOfTen(uint64(k), prec), prec)
}
