package num

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"specverify/bignum"
)

// An Exact is a rational number. The zero value is 0.
type Exact struct {
	// Unless large is set the value is num/(extra+1), in lowest terms, with both below smallLimit.
	num, extra int64
	large      *big.Rat
}

const smallLimit = 1 << 62

// Int returns the integer n.
func Int(n int64) Exact {
	if n <= -smallLimit || n >= smallLimit {
		return Exact{large: new(big.Rat).SetInt64(n)}
	}
	return Exact{num: n}
}

// Ratio returns p/q. It panics if q is 0.
func Ratio(p, q int64) Exact {
	if q <= 0 || q >= smallLimit || p <= -smallLimit || p >= smallLimit {
		return adopt(big.NewRat(p, q))
	}
	divisor, rest := q, max(p, -p)
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return Exact{num: p / divisor, extra: q/divisor - 1}
}

// FromRat returns the value of q.
func FromRat(q *big.Rat) Exact {
	x := adopt(q)
	if x.large != nil {
		x.large = new(big.Rat).Set(q)
	}
	return x
}

// FromBigInt returns the value of n.
func FromBigInt(n *big.Int) Exact { return adopt(new(big.Rat).SetInt(n)) }

// adopt wraps q, which nobody may change afterwards.
func adopt(q *big.Rat) Exact {
	if q.Num().BitLen() <= 62 && q.Denom().BitLen() <= 62 {
		return Exact{num: q.Num().Int64(), extra: q.Denom().Int64() - 1}
	}
	return Exact{large: q}
}

// Parse reads a decimal literal. It stays exact unless its exponent is huge.
func Parse(text string, a Arith) (Number, error) {
	ball, err := bignum.Parse(text, a.Prec)
	if err != nil {
		return nil, err
	}
	if ball.IsZero() {
		return Exact{}, nil
	}
	if math.Abs(ball.Log2()) <= float64(a.integerBudget()) {
		if q, ok := new(big.Rat).SetString(strings.TrimSpace(text)); ok {
			return adopt(q), nil
		}
	}
	return ball, nil
}

// Rat returns x as a new big.Rat.
func (x Exact) Rat() *big.Rat { return new(big.Rat).Set(x.rat()) }

// rat returns x as a big.Rat that must not be changed.
func (x Exact) rat() *big.Rat {
	switch {
	case x.large != nil:
		return x.large
	case x.extra == 0:
		return new(big.Rat).SetInt64(x.num)
	}
	return big.NewRat(x.num, x.extra+1)
}

// BigInt returns x as a new big.Int, if it is an integer.
func (x Exact) BigInt() (*big.Int, bool) {
	if !x.IsInteger() {
		return nil, false
	}
	return new(big.Int).Set(x.rat().Num()), true
}

// Int64 returns x, if it is an integer below 2^62 in magnitude.
func (x Exact) Int64() (int64, bool) { return x.num, x.large == nil && x.extra == 0 }

// Fraction returns x as p/q in lowest terms with q > 0, if both are below 2^62 in magnitude.
func (x Exact) Fraction() (p, q int64, ok bool) { return x.num, x.extra + 1, x.large == nil }

// IsInteger reports whether x is an integer.
func (x Exact) IsInteger() bool {
	if x.large != nil {
		return x.large.IsInt()
	}
	return x.extra == 0
}

// IsFinite is true.
func (Exact) IsFinite() bool { return true }

// Sign returns -1, 0 or 1.
func (x Exact) Sign() int {
	if x.large != nil {
		return x.large.Sign()
	}
	return cmp.Compare(x.num, 0)
}

// Cmp returns the sign of x - y.
func (x Exact) Cmp(y Exact) int {
	if left, right, ok := crossProducts(x, y); ok {
		return cmp.Compare(left, right)
	}
	return x.rat().Cmp(y.rat())
}

// String returns x as an integer or a fraction, such as "3/4".
func (x Exact) String() string {
	if n, ok := x.Int64(); ok {
		return strconv.FormatInt(n, 10)
	}
	return x.rat().RatString()
}

// Neg returns -x.
func (x Exact) Neg() Exact {
	if x.large != nil {
		return Exact{large: new(big.Rat).Neg(x.large)}
	}
	return Exact{num: -x.num, extra: x.extra}
}

// Add returns x + y, however long.
func (x Exact) Add(y Exact) Exact {
	if y.Sign() == 0 {
		return x
	}
	if left, right, ok := crossProducts(x, y); ok {
		if den, ok := smallProduct(x.extra+1, y.extra+1); ok {
			return Ratio(left+right, den)
		}
	}
	return adopt(new(big.Rat).Add(x.rat(), y.rat()))
}

// Sub returns x - y, however long.
func (x Exact) Sub(y Exact) Exact { return x.Add(y.Neg()) }

// Mul returns x·y, however long.
func (x Exact) Mul(y Exact) Exact {
	if x.large == nil && y.large == nil {
		num, numFits := smallProduct(x.num, y.num)
		den, denFits := smallProduct(x.extra+1, y.extra+1)
		if numFits && denFits {
			return Ratio(num, den)
		}
	}
	return adopt(new(big.Rat).Mul(x.rat(), y.rat()))
}

// Quo returns x/y, however long. It panics if y is 0.
func (x Exact) Quo(y Exact) Exact { return x.Mul(y.inv()) }

func (x Exact) inv() Exact {
	if x.large != nil || x.num == 0 {
		return Exact{large: new(big.Rat).Inv(x.rat())}
	}
	return Exact{num: int64(x.Sign()) * (x.extra + 1), extra: max(x.num, -x.num) - 1}
}

// Floor returns the greatest integer not above x.
func (x Exact) Floor() Exact {
	q := x.rat()
	return FromBigInt(new(big.Int).Div(q.Num(), q.Denom()))
}

// crossProducts returns the numerators of x and y over the product of their denominators, if they are small.
func crossProducts(x, y Exact) (left, right int64, ok bool) {
	left, leftFits := smallProduct(x.num, y.extra+1)
	right, rightFits := smallProduct(y.num, x.extra+1)
	return left, right, leftFits && rightFits && x.large == nil && y.large == nil
}

func smallProduct(m, n int64) (int64, bool) {
	high, low := bits.Mul64(uint64(max(m, -m)), uint64(max(n, -n)))
	return m * n, high == 0 && low < smallLimit
}

func (x Exact) ball(prec uint) bignum.Ball {
	switch {
	case x.large != nil:
		return bignum.FromRat(x.large, prec)
	case x.extra == 0:
		return bignum.Int(x.num)
	}
	return bignum.Ratio(x.num, x.extra+1, prec)
}

// BitLen returns the length in bits of the numerator or the denominator, whichever is longer.
func (x Exact) BitLen() int {
	num, den := x.lengths()
	return max(num, den)
}

// lengths returns the bit lengths of the numerator and the denominator.
func (x Exact) lengths() (num, den int) {
	if x.large != nil {
		return x.large.Num().BitLen(), x.large.Denom().BitLen()
	}
	return bits.Len64(uint64(max(x.num, -x.num))), bits.Len64(uint64(x.extra + 1))
}

// The budgets, in bits, within which results stay exact. They grow with the
// precision, so that raising it also decides exact ties. Fractions get less,
// since each operation on them pays for a gcd.
func (a Arith) integerBudget() int  { return 1<<16 + 8*int(a.Prec) }
func (a Arith) fractionBudget() int { return 1<<12 + 8*int(a.Prec) }

func (a Arith) budget(x Exact) int {
	if x.IsInteger() {
		return a.integerBudget()
	}
	return a.fractionBudget()
}

// keep returns x while it is within its budget, and a ball around it after that.
func (a Arith) keep(x Exact) Number {
	if x.large != nil {
		if num, den := x.lengths(); num+den > a.budget(x) {
			return x.ball(a.Prec)
		}
	}
	return x
}
