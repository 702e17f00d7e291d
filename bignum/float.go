package bignum

import (
	"cmp"
	"math/bits"
	"slices"

	"specverify/bignum/internal/limb"
)

type word = limb.Word

// A float is the exact number ±0.mant·2^exp. The top bit of mant is set and its
// lowest limb is not zero; 0 is the zero value. The limbs never change once the
// float is in a Ball that has been handed out.
//
// Operations on floats put their limbs in buf, or allocate if it is too short,
// and return a bound on their error.
type float struct {
	mant []word
	exp  int64
	neg  bool
}

func (x *float) isZero() bool { return len(x.mant) == 0 }

func (x *float) top() uint64 { return uint64(x.mant[len(x.mant)-1]) }

// lowExp is the weight of the last bit of the lowest limb.
func (x *float) lowExp() int64 { return x.exp - limb.Bits*int64(len(x.mant)) }

// lastBit is the weight of the lowest set bit of x, which must not be zero.
func (x *float) lastBit() int64 {
	return x.lowExp() + int64(bits.TrailingZeros64(uint64(x.mant[0])))
}

func (x *float) sign() int {
	switch {
	case x.isZero():
		return 0
	case x.neg:
		return -1
	}
	return 1
}

func (x *float) negated() float { return float{x.mant, x.exp, !x.neg && !x.isZero()} }

// magUp returns |x| rounded up.
func (x *float) magUp() Mag {
	if x.isZero() {
		return Mag{}
	}
	top := x.top()
	if len(x.mant) > 1 {
		top |= 1
	}
	return magUp(top, x.exp-limb.Bits)
}

// magDown returns |x| rounded down.
func (x *float) magDown() Mag {
	if x.isZero() {
		return Mag{}
	}
	return magDown(x.top(), x.exp-limb.Bits)
}

// cmpMag compares |x| with m exactly.
func (x *float) cmpMag(m Mag) int {
	switch {
	case x.isZero() || m.man == 0:
		return cmp.Compare(uint64(len(x.mant)), m.man)
	case x.exp != m.exp:
		return cmp.Compare(x.exp, m.exp)
	}
	return cmp.Or(cmp.Compare(x.top(), m.man<<(limb.Bits-magBits)), min(1, len(x.mant)-1))
}

// wordFloat returns ±w·2^e.
func wordFloat(buf []word, w uint64, e int64, neg bool) float {
	if w == 0 {
		return float{}
	}
	zeros := bits.LeadingZeros64(w)
	mant := limb.Scratch(buf, 1)
	mant[0] = word(w << zeros)
	return float{mant, e + int64(limb.Bits-zeros), neg}
}

// float returns ±x, which must be finite.
func (x Mag) float(buf []word, neg bool) float { return wordFloat(buf, x.man, x.exp-magBits, neg) }

// ulp is the weight of the last bit of n limbs that lie below 2^exp.
func ulp(exp int64, n int) Mag { return Mag{magHalf, exp - limb.Bits*int64(n) + 1}.limitUp() }

// pack returns ±src·2^low, for any integer src, truncated to n limbs. The error
// is 0 or one ulp. inexact says that the true magnitude is larger by less than
// 2^low; src must then have n limbs or more.
func pack(buf, src []word, low int64, neg, inexact bool, n int) (float, Mag) {
	for len(src) > 0 && src[len(src)-1] == 0 {
		src = src[:len(src)-1]
	}
	if len(src) == 0 {
		return float{}, Mag{}
	}
	zeros := uint(bits.LeadingZeros64(uint64(src[len(src)-1]))) & 63
	exp := low + limb.Bits*int64(len(src)) - int64(zeros)
	var below word
	if cut := len(src) - n; cut > 0 {
		below = src[cut-1]
		inexact = inexact || below<<zeros != 0 || !limb.IsZero(src[:cut-1])
		src = src[cut:]
	}
	mant := limb.Scratch(buf, len(src))
	for i, w := range src {
		mant[i] = w<<zeros | below>>1>>(63-zeros)
		below = w
	}
	for mant[0] == 0 {
		mant = mant[1:]
	}
	if inexact {
		return float{mant, exp, neg}, ulp(exp, n)
	}
	return float{mant, exp, neg}, Mag{}
}

// truncate returns the top n limbs of x, which it shares.
func (x *float) truncate(n int) (float, Mag) {
	if len(x.mant) <= n {
		return *x, Mag{}
	}
	mant := x.mant[len(x.mant)-n:]
	for mant[0] == 0 {
		mant = mant[1:]
	}
	return float{mant, x.exp, x.neg}, ulp(x.exp, n)
}

// truncateAt rounds x toward zero to a multiple of 2^e.
func (x *float) truncateAt(e int64) float {
	if x.isZero() || e <= x.lowExp() {
		return *x
	}
	if e >= x.exp {
		return float{}
	}
	t := make([]word, limb.Count(uint(x.exp-e)))
	limb.Extract(t, x.mant, e-x.lowExp())
	z, _ := pack(t, t, e, x.neg, false, len(t))
	return z
}

// addFloats returns x + y, or x - y, rounded toward zero to n limbs. With a
// zero operand the result shares the limbs of the other.
func addFloats(buf []word, x, y *float, subtract bool, n int) (float, Mag) {
	if y.isZero() {
		return x.truncate(n)
	}
	neg, otherNeg := x.neg, y.neg != subtract
	if x.isZero() {
		z, err := y.truncate(n)
		z.neg = otherNeg
		return z, err
	}
	if x.exp < y.exp {
		x, y, neg, otherNeg = y, x, otherNeg, neg
	}
	// The sum is formed in w limbs below 2^x.exp and one above. Bits of y fall
	// off only if it is far below x, and then at most one leading bit cancels.
	gap := x.exp - y.exp
	w := max(len(x.mant), len(y.mant)+int(min((gap+limb.Bits-1)/limb.Bits, int64(n)+2)))
	low := x.exp - limb.Bits*int64(w)
	var stack [24]word
	t := limb.Scratch(stack[:], w+1)
	limb.Extract(t, y.mant, low-y.lowExp())
	dropped := limb.HasBitsBelow(y.mant, low-y.lowExp())
	under := t[w-len(x.mant) : w]
	if neg == otherNeg {
		t[w] = limb.Add(under, under, x.mant)
	} else if limb.Sub(under, under, x.mant) == 0 {
		neg = otherNeg
	} else {
		limb.Neg(t[:w], t)
		if dropped {
			limb.SubWord(t, 1)
		}
	}
	return pack(buf, t, low, neg, dropped, n)
}

// mulFloats returns x·y to prec bits.
func mulFloats(buf []word, x, y *float, prec uint) (float, Mag) {
	if x.isZero() || y.isZero() {
		return float{}, Mag{}
	}
	n, nx, ny := limb.Count(prec), len(x.mant), len(y.mant)
	neg, exp := x.neg != y.neg, x.exp+y.exp
	var stack [24]word
	if nx+ny <= n+1 || min(nx, ny) <= (n+1)/2 { // the product may fit, or is cheap
		t := limb.Scratch(stack[:], nx+ny)
		limb.Mul(t, x.mant, y.mant)
		return pack(buf, t, exp-limb.Bits*int64(nx+ny), neg, false, n)
	}
	// Cutting the factors to m limbs loses under 2 ulps, and MulHigh under m.
	m := limb.Count(prec + uint(bits.Len(uint(n+2))))
	t := limb.Scratch(stack[:], m)
	if nx >= m && ny >= m {
		limb.MulHigh(t, x.mant[nx-m:], y.mant[ny-m:])
	} else {
		var other [24]word
		u := limb.Scratch(other[:], m)
		limb.SetFraction(t, x.mant)
		limb.SetFraction(u, y.mant)
		limb.MulHigh(t, t, u)
	}
	low := exp - limb.Bits*int64(m)
	z, err := pack(buf, t, low, neg, false, n)
	return z, err.AddUp(magUp(uint64(m+2), low))
}

// quoFloats returns x/y to n limbs, for y other than 0.
func quoFloats(x, y *float, n int) (float, Mag) {
	if x.isZero() {
		return float{}, Mag{}
	}
	// The numerator is x/2 or x, whichever puts the quotient in [1/2, 1).
	var exp int64
	if cmpMantissas(x.mant, y.mant) >= 0 {
		exp = 1
	}
	var stack [64]word
	size := n + len(y.mant)
	t := limb.Scratch(stack[:], size+n)
	u, q := t[:size], t[size:]
	shift := limb.Bits*int64(len(x.mant)-size) + exp
	limb.Extract(u, x.mant, shift)
	limb.DivRem(q, u, y.mant)
	inexact := !limb.IsZero(u[:len(y.mant)]) || limb.HasBitsBelow(x.mant, shift)
	return pack(nil, q, exp+x.exp-y.exp-limb.Bits*int64(n), x.neg != y.neg, inexact, n)
}

// sqrtFloat returns the square root of x > 0 to n limbs.
func sqrtFloat(x *float, n int) (float, Mag) {
	var stack [64]word
	t := limb.Scratch(stack[:], 3*n)
	u, root := t[:2*n], t[2*n:]
	odd := x.exp & 1
	shift := limb.Bits*int64(len(x.mant)-2*n) + odd
	limb.Extract(u, x.mant, shift)
	inexact := limb.SqrtRem(root, u) != 0 || !limb.IsZero(u[:n]) || limb.HasBitsBelow(x.mant, shift)
	return pack(nil, root, (x.exp+odd)/2-limb.Bits*int64(n), false, inexact, n)
}

func cmpMantissas(x, y []word) int {
	n := min(len(x), len(y))
	return cmp.Or(limb.Cmp(x[len(x)-n:], y[len(y)-n:]), cmp.Compare(len(x), len(y)))
}

// cmp compares x with y.
func (x *float) cmp(y *float) int {
	sign := x.sign()
	if sign != y.sign() {
		return cmp.Compare(sign, y.sign())
	}
	return sign * cmp.Or(cmp.Compare(x.exp, y.exp), cmpMantissas(x.mant, y.mant))
}

// signOfSum returns the exact sign of a sum of up to five terms, in a time that
// does not depend on their exponents.
func signOfSum(terms ...float) int {
	for {
		terms = slices.DeleteFunc(terms, func(t float) bool { return t.isZero() })
		if len(terms) == 0 {
			return 0
		}
		slices.SortFunc(terms, func(a, b float) int { return cmp.Compare(b.exp, a.exp) })
		if len(terms) == 1 || terms[0].exp > terms[1].exp+2 {
			return terms[0].sign()
		}
		terms[1], _ = addFloats(nil, &terms[0], &terms[1], false, max(len(terms[0].mant), len(terms[1].mant))+1)
		terms = terms[1:]
	}
}
