package calculus

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"specverify/bignum"
	"specverify/bignum/num"
)

// patientBits is the precision from which a failure is no longer put down to precision.
const patientBits = 600

// giveUp reports a failure that more precision might cure, but seldom does.
func giveUp(a num.Arith, format string, args ...any) error {
	if a.Prec < patientBits {
		return bignum.Imprecisef(format, args...)
	}
	return bignum.Undecidedf(format, args...)
}

// undefinedAt explains why y, the value of the function at x, is not finite.
func undefinedAt(a num.Arith, y, x num.Number) error {
	switch err := num.Err(y); {
	case errors.Is(err, bignum.ErrDomain):
		return fmt.Errorf("%w (at %s)", err, place(x))
	case err != nil:
		return err
	}
	return giveUp(a, "the function cannot be bounded near %s", place(x))
}

// place writes a point for a message.
func place(x num.Number) string {
	if !x.IsFinite() {
		return x.String()
	}
	ball := num.At(64).Complex(x).Re
	if !ball.IsFinite() {
		return num.Inf.String() // an expansion at infinity
	}
	if size := ball.Log2(); math.Abs(size) > 1000 && !ball.Mid().IsZero() {
		return fmt.Sprintf("%.0fe%+.0f", math.Copysign(1, ball.Float64()), size*math.Log10(2))
	}
	return fmt.Sprintf("%.10g", ball.Float64())
}

// bitsBetween estimates log2(large/small), or 0 if that is not positive and finite.
func bitsBetween(large, small bignum.Mag) uint {
	if bits := large.Log2() - small.Log2(); bits > 0 && bits < 1<<24 {
		return uint(bits) + 1
	}
	return 0
}

// simplePoint returns the fraction of least denominator q in x, if x is so
// narrow, below 1/(32q²), that the fraction is unlikely to be there by chance.
// Poles and exact roots of typed formulas are mostly found at such points.
func simplePoint(x bignum.Ball, prec uint) (num.Exact, bool) {
	if !x.IsFinite() || x.Rad().Cmp(bignum.MagPow2(-6)) > 0 {
		return num.Exact{}, false
	}
	if x.ContainsZero() {
		return num.Exact{}, true
	}
	lo, loOK := x.Lower(prec).Rat()
	hi, hiOK := x.Upper(prec).Rat()
	if !loOK || !hiOK {
		return num.Exact{}, false
	}
	// Walk the convergents p/q of the midpoint: such a fraction is one of them.
	mid := new(big.Rat).Add(lo, hi)
	rest, divisor := new(big.Int).Set(mid.Num()), new(big.Int).Lsh(mid.Denom(), 1)
	p, pBefore, q, qBefore := big.NewInt(1), big.NewInt(0), big.NewInt(0), big.NewInt(1)
	longest := min(-(x.Rad().Log2()+6)/2+1, float64(prec), 400)
	for divisor.Sign() != 0 {
		digit, remainder := new(big.Int).DivMod(rest, divisor, new(big.Int))
		rest, divisor = divisor, remainder
		p, pBefore = pBefore.Add(pBefore, new(big.Int).Mul(digit, p)), p
		q, qBefore = qBefore.Add(qBefore, digit.Mul(digit, q)), q
		if float64(q.BitLen()) > longest {
			break
		}
		if fraction := new(big.Rat).SetFrac(p, q); lo.Cmp(fraction) <= 0 && fraction.Cmp(hi) <= 0 {
			return num.FromRat(fraction), true
		}
	}
	return num.Exact{}, false
}
