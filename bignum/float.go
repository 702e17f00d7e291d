package bignum

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"specverify/bignum/internal/limb"
)

type word = limb.Word

// A float is the exact number ±0.mant·2^exp. The top bit of mant is set and its
// lowest limb is not zero; 0 is the zero value. The limbs never change once the
// float is in a Ball that has been handed out.
//
// The slice mant is kept as its start and length, so that a float and a Ball are
// small enough for the compiler to hold in registers.
type float struct {
	limbs *word
	exp   int64
	size  int // the number of limbs, with the sign of the number
}

// A scratch is room on the stack for a result that is not handed out. Operations
// that take one allocate if it is nil or too short.
type scratch [22]word

func (s *scratch) take(n int) []word {
	if s != nil && n <= len(s) {
		return s[:n]
	}
	return make([]word, n)
}

func newFloat(mant []word, exp int64, neg bool) float {
	for mant[0] == 0 {
		mant = mant[1:]
	}
	return float{&mant[0], exp, len(mant)}.negIf(neg)
}

func (x float) len() int { return max(x.size, -x.size) }

func (x float) mant() []word { return unsafe.Slice(x.limbs, x.len()) }

func (x float) neg() bool { return x.size < 0 }

func (x float) isZero() bool { return x.size == 0 }

func (x float) sign() int { return max(-1, min(x.size, 1)) }

func (x float) negIf(neg bool) float {
	if neg {
		x.size = -x.size
	}
	return x
}

// limb returns limb i of x, which must exist.
func (x float) limb(i int) uint64 { return *(*uint64)(unsafe.Add(unsafe.Pointer(x.limbs), i*8)) }

// top returns the highest limb of x, which must not be zero.
func (x float) top() uint64 { return x.limb(x.len() - 1) }

// stickyTop is top, made odd if more limbs follow, so that it rounds up as x does.
func (x float) stickyTop() uint64 { return x.top() | uint64(min(x.len()-1, 1)) }

// leadUp returns |x|·2^(30-exp) rounded up: 0, or in [2^29, 2^30].
func (x float) leadUp() uint64 {
	if x.isZero() {
		return 0
	}
	return shiftUp(x.stickyTop(), limb.Bits-magBits)
}

// lowExp is the weight of the last bit of the lowest limb.
func (x float) lowExp() int64 { return x.exp - limb.Bits*int64(x.len()) }

// lastBit is the weight of the lowest set bit of x, which must not be zero.
func (x float) lastBit() int64 { return x.lowExp() + int64(bits.TrailingZeros64(uint64(*x.limbs))) }

// copyTo returns x with its limbs in buf.
func (x float) copyTo(buf *scratch) float {
	if x.isZero() {
		return float{}
	}
	mant := buf.take(x.len())
	copy(mant, x.mant())
	return float{&mant[0], x.exp, x.size}
}

// magUp returns |x| rounded up.
func (x float) magUp() Mag {
	return magUp(x.leadUp(), x.exp-magBits)
}

// magDown returns |x| rounded down.
func (x float) magDown() Mag {
	if x.isZero() {
		return Mag{}
	}
	return magDown(x.top(), x.exp-limb.Bits)
}

// cmpMag compares |x| with m exactly.
func (x float) cmpMag(m Mag) int {
	switch {
	case x.isZero() || m.man == 0:
		return cmp.Compare(uint64(x.len()), m.man)
	case x.exp != m.exp:
		return cmp.Compare(x.exp, m.exp)
	}
	return cmp.Compare(x.stickyTop(), m.man<<(limb.Bits-magBits))
}

// wordFloat returns ±w·2^e, with its limb in buf.
func wordFloat(buf *word, w uint64, e int64, neg bool) float {
	if w == 0 {
		return float{}
	}
	zeros := bits.LeadingZeros64(w)
	*buf = word(w << zeros)
	return float{buf, e + int64(limb.Bits-zeros), 1}.negIf(neg)
}

// float returns ±x, which must be finite.
func (x Mag) float(buf *word, neg bool) float { return wordFloat(buf, x.man, x.exp-magBits, neg) }

// ulp is the weight of the last bit of n limbs that lie below 2^exp.
func ulp(exp int64, n int) Mag { return Mag{magHalf, exp - limb.Bits*int64(n) + 1}.limitUp() }

// pack returns ±src·2^low, for any integer src, truncated to n limbs, and its
// error: 0 or one ulp.
func pack(buf *scratch, src []word, low int64, neg bool, n int) (float, Mag) {
	for len(src) > 0 && src[len(src)-1] == 0 {
		src = src[:len(src)-1]
	}
	if len(src) == 0 {
		return float{}, Mag{}
	}
	zeros := bits.LeadingZeros64(uint64(src[len(src)-1])) & 63
	exp := low + limb.Bits*int64(len(src)) - int64(zeros)
	var err Mag
	var below uint64
	if cut := len(src) - n; cut > 0 {
		var lost uint64
		if below, lost = bits.Mul64(uint64(src[cut-1]), 1<<zeros); lost != 0 || !limb.IsZero(src[:cut-1]) {
			err = ulp(exp, n)
		}
		src = src[cut:]
	}
	mant := buf.take(len(src))
	limb.MulWord(mant, src, 1<<zeros)
	mant[0] |= word(below)
	return newFloat(mant, exp, neg), err
}

// truncate returns the top n limbs of x, which it shares.
func (x float) truncate(n int) (float, Mag) {
	if x.len() <= n {
		return x, Mag{}
	}
	return newFloat(x.mant()[x.len()-n:], x.exp, x.neg()), ulp(x.exp, n)
}

// truncateAt rounds x toward zero to a multiple of 2^e.
func (x float) truncateAt(e int64) float {
	if x.isZero() || e <= x.lowExp() {
		return x
	}
	if e >= x.exp {
		return float{}
	}
	n := limb.Count(uint(x.exp - e))
	mant := slices.Clone(x.mant()[x.len()-n:])
	mant[0] &^= 1<<((e-x.exp)&63) - 1
	return newFloat(mant, x.exp, x.neg())
}

func cmpMantissas(x, y []word) int {
	n := min(len(x), len(y))
	return cmp.Or(limb.Cmp(x[len(x)-n:], y[len(y)-n:]), cmp.Compare(len(x), len(y)))
}

// cmp compares x with y.
func (x float) cmp(y float) int {
	sign := x.sign()
	if sign != y.sign() {
		return cmp.Compare(sign, y.sign())
	}
	return sign * cmp.Or(cmp.Compare(x.exp, y.exp), cmpMantissas(x.mant(), y.mant()))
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
		terms[1], _ = addFloats(nil, terms[0], terms[1], max(len(terms[0].mant()), len(terms[1].mant()))+1)
		terms = terms[1:]
	}
}
