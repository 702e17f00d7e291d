package bignum

import (
	"cmp"
	"math"
	"math/bits"
)

// MaxExponent limits binary exponents. A larger number is indeterminate, and a
// number below 2^-MaxExponent becomes a tiny ball around zero.
const MaxExponent = 1 << 60

const (
	magBits = 30
	magHalf = 1 << (magBits - 1)
	// infExp stays above MaxExponent after a product with any finite Mag, and
	// twice it does not overflow.
	infExp = 3 * MaxExponent
)

// A Mag is a non-negative bound with 30 significant bits, or +Inf. Operations
// round in the direction that their name gives, and are exact where they can be.
// The zero value is 0.
type Mag struct {
	man uint64 // 0, or in [2^29, 2^30)
	exp int64  // the value is man·2^(exp-30), in [2^(exp-1), 2^exp)
}

var magOne = Mag{magHalf, 1}

// MagInf returns +Inf.
func MagInf() Mag { return Mag{magHalf, infExp} }

// MagPow2 returns 2^e.
func MagPow2(e int64) Mag { return Mag{magHalf, clampExp(e) + 1}.limitUp() }

// MagFloat returns |f| rounded up; NaN gives +Inf.
func MagFloat(f float64) Mag {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return MagInf()
	}
	return magUp(splitFloat(f))
}

// splitFloat returns m and e with |f| = m·2^e, for a finite f.
func splitFloat(f float64) (m uint64, e int64) {
	const hidden = 1 << 52
	m, e = math.Float64bits(f)%hidden, int64(math.Float64bits(f)>>52&0x7ff)
	if e == 0 {
		return m, -1074
	}
	return m | hidden, e - 1075
}

// clampExp limits a shift so that adding it to an exponent cannot wrap, and
// still leaves the range whenever the full shift would.
func clampExp(e int64) int64 { return max(-infExp, min(e, infExp)) }

// limitUp rounds a non-zero value with any exponent up into the range.
func (x Mag) limitUp() Mag {
	if uint64(x.exp+MaxExponent) <= 2*MaxExponent {
		return x
	}
	if x.exp > 0 {
		return Mag{magHalf, infExp}
	}
	return Mag{magHalf, -MaxExponent}
}

// magUp returns m·2^e rounded up.
func magUp(m uint64, e int64) Mag {
	if m == 0 {
		return Mag{}
	}
	zeros := bits.LeadingZeros64(m)
	man := (m<<(zeros&63)-1)>>(64-magBits) + 1
	carry := man >> magBits
	return Mag{man >> (carry & 1), e + int64(64-zeros) + int64(carry)}.limitUp()
}

// magDown returns m·2^e rounded down.
func magDown(m uint64, e int64) Mag {
	zeros := bits.LeadingZeros64(m)
	e += int64(64 - zeros)
	if m == 0 || e < -MaxExponent {
		return Mag{}
	}
	return Mag{m << (zeros & 63) >> (64 - magBits), min(e, MaxExponent)}
}

// shiftUp returns ceil(m / 2^s) for m > 0 and s >= 0.
func shiftUp(m uint64, s int64) uint64 { return (m-1)>>uint64(s) + 1 }

// A magSum adds up to 7 terms m·2^e, with m about 2^60 at most, rounding up to
// the largest 2^e. It is the fast way to a radius: nothing is normalised until the end.
type magSum struct{ man, exp int64 }

func newMagSum(m uint64, e int64) magSum {
	if m == 0 {
		e = -infExp
	}
	return magSum{int64(m), e}
}

var noSpread = magSum{0, -infExp}

func (x Mag) term() magSum { return newMagSum(x.man<<magBits, x.exp-2*magBits) }

// ulpsTerm returns ulps·2^low, for ulps < 2^40.
func ulpsTerm(ulps uint64, low int64) magSum { return newMagSum(ulps<<20, low-20) }

func (s magSum) plus(t magSum) magSum {
	e := max(s.exp, t.exp)
	return magSum{(s.man-1)>>uint64(e-s.exp) + (t.man-1)>>uint64(e-t.exp) + 2, e}
}

func (s magSum) mag() Mag { return magUp(uint64(s.man), s.exp) }

// IsZero reports whether x is 0.
func (x Mag) IsZero() bool { return x.man == 0 }

// IsInf reports whether x is +Inf.
func (x Mag) IsInf() bool { return x.exp == infExp }

// below reports whether x < 2^e.
func (x Mag) below(e int64) bool { return x.man == 0 || x.exp <= e }

// Cmp returns -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Mag) Cmp(y Mag) int {
	if x.man == 0 || y.man == 0 || x.exp == y.exp {
		return cmp.Compare(x.man, y.man)
	}
	return cmp.Compare(x.exp, y.exp)
}

// Max returns the larger of x and y.
func (x Mag) Max(y Mag) Mag {
	if x.Cmp(y) < 0 {
		return y
	}
	return x
}

// Min returns the smaller of x and y.
func (x Mag) Min(y Mag) Mag {
	if x.Cmp(y) > 0 {
		return y
	}
	return x
}

// AddUp returns x + y rounded up.
func (x Mag) AddUp(y Mag) Mag {
	if y.man == 0 {
		return x
	}
	if x.man == 0 {
		return y
	}
	if x.exp < y.exp {
		x, y = y, x
	}
	sum := x.man + shiftUp(y.man, x.exp-y.exp) // at most 2^31 - 2
	carry := sum >> magBits & 1
	return Mag{(sum + carry) >> carry, x.exp + int64(carry)}.limitUp()
}

// AddDown returns x + y rounded down.
func (x Mag) AddDown(y Mag) Mag {
	if x.Cmp(y) < 0 {
		x, y = y, x
	}
	if y.man == 0 || x.IsInf() {
		return x
	}
	return magDown(x.man+y.man>>uint64(x.exp-y.exp), x.exp-magBits)
}

// SubDown returns max(0, x - y) rounded down.
func (x Mag) SubDown(y Mag) Mag {
	if x.Cmp(y) <= 0 {
		return Mag{}
	}
	if y.man == 0 || x.IsInf() {
		return x
	}
	return magDown(x.man<<32-shiftUp(y.man<<32, x.exp-y.exp), x.exp-magBits-32)
}

// SubUp returns max(0, x - y) rounded up.
func (x Mag) SubUp(y Mag) Mag {
	if y.man == 0 || x.IsInf() {
		return x
	}
	if x.Cmp(y) <= 0 {
		return Mag{}
	}
	return magUp(x.man<<32-y.man<<32>>uint64(x.exp-y.exp), x.exp-magBits-32)
}

// MulUp returns x·y rounded up; 0·Inf is Inf.
func (x Mag) MulUp(y Mag) Mag {
	product := x.man * y.man
	if product == 0 && (x.IsInf() || y.IsInf()) {
		return MagInf()
	}
	return magUp(product, x.exp+y.exp-2*magBits)
}

// MulDown returns x·y rounded down.
func (x Mag) MulDown(y Mag) Mag { return magDown(x.man*y.man, x.exp+y.exp-2*magBits) }

// QuoUp returns x/y rounded up, so y should be a lower bound. x/0 is Inf.
func (x Mag) QuoUp(y Mag) Mag {
	if y.man == 0 || x.IsInf() {
		return MagInf()
	}
	return magUp((x.man<<32+y.man-1)/y.man, x.exp-y.exp-32)
}

// QuoDown returns x/y rounded down, so y should be an upper bound. x/0 is Inf.
func (x Mag) QuoDown(y Mag) Mag {
	switch {
	case y.IsInf():
		return Mag{}
	case y.man == 0:
		return MagInf()
	}
	return magDown(x.man<<32/y.man, x.exp-y.exp-32)
}

// PowUp returns x^n rounded up. The excess is a factor of about 1 + n/2^29.
func (x Mag) PowUp(n uint64) Mag {
	if x.IsInf() {
		return x
	}
	z := magOne
	for i := bits.Len64(n) - 1; i >= 0; i-- {
		if z = z.MulUp(z); n>>i&1 != 0 {
			z = z.MulUp(x)
		}
	}
	return z
}

// root returns floor(sqrt(x)/2^e), of 30 bits or more, and whether it is exact.
func (x Mag) root() (m uint64, e int64, exact bool) {
	shift := magBits + x.exp&1
	square := x.man << shift
	m = uint64(math.Sqrt(float64(square))) + 1 // square converts exactly, so m is too large
	for m*m > square {
		m--
	}
	return m, (x.exp - magBits - shift) / 2, m*m == square
}

// SqrtUp returns the square root of x rounded up.
func (x Mag) SqrtUp() Mag {
	if x.IsInf() {
		return x
	}
	m, e, exact := x.root()
	if !exact {
		m++
	}
	return magUp(m, e)
}

// SqrtDown returns the square root of x rounded down.
func (x Mag) SqrtDown() Mag {
	m, e, _ := x.root()
	return magDown(m, e)
}

// Scale returns x·2^e, rounded up if it leaves the exponent range.
func (x Mag) Scale(e int64) Mag {
	if x.man == 0 || x.IsInf() {
		return x
	}
	return Mag{x.man, x.exp + clampExp(e)}.limitUp()
}

// Log2 estimates the binary logarithm of x.
func (x Mag) Log2() float64 {
	if x.IsInf() {
		return math.Inf(1)
	}
	return math.Log2(float64(x.man)/(1<<magBits)) + float64(x.exp)
}

// Float64 returns x rounded up to a float64 that is not subnormal.
func (x Mag) Float64() float64 {
	if x.exp > 1024 {
		return math.Inf(1)
	}
	return float64(x.man) / magHalf * math.Float64frombits(uint64(max(x.exp, -1021)+1022)<<52)
}

// Ball returns x as an exact ball; Inf gives an indeterminate one.
func (x Mag) Ball() Ball {
	if x.IsInf() {
		return Indeterminate()
	}
	return x.float(new(word), false).ball()
}
